use super::field::queries::rocks;
use super::field::{BolideField, pairs};
use super::rock::BolideRock;
use super::space::rock::BolideRock3D;
use crate::support::call::{check, no_memory};
use crate::support::convert::entry;
use crate::support::prelude::*;

/// Reports the rocks that come into and go out of the range of sensors.
///
/// A [BolideField2D] or a [BolideField3D] has one of its own. Use this on a server, or to draw the rocks in your own way.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct BolideStream {
    stream: Stream,
    field: Gd<BolideField>,
}

#[godot_api]
impl BolideStream {
    /// A rock has come into range, or been added or restored there.
    #[constant]
    const EVENT_ROCK_ENTERED: u32 = c::BOLIDE_EVENT_ROCK_ENTERED;
    /// A rock has gone out of range, or been destroyed.
    #[constant]
    const EVENT_ROCK_LEFT: u32 = c::BOLIDE_EVENT_ROCK_LEFT;
    /// A rock has another level of detail.
    #[constant]
    const EVENT_ROCK_LOD: u32 = c::BOLIDE_EVENT_ROCK_LOD;
    /// A rock has another place, size or flags.
    #[constant]
    const EVENT_ROCK_CHANGED: u32 = c::BOLIDE_EVENT_ROCK_CHANGED;
    /// Part of a sector has come into range.
    #[constant]
    const EVENT_SECTOR_ENTERED: u32 = c::BOLIDE_EVENT_SECTOR_ENTERED;
    /// All of a sector has gone out of range.
    #[constant]
    const EVENT_SECTOR_LEFT: u32 = c::BOLIDE_EVENT_SECTOR_LEFT;
    /// The nearest part of a sector has another level of detail.
    #[constant]
    const EVENT_SECTOR_LOD: u32 = c::BOLIDE_EVENT_SECTOR_LOD;

    /// A stream that has seen nothing. It leaves out rocks below `min_radius`, and places about `budget` in an update.
    #[func]
    fn open(
        field: Option<Gd<BolideField>>,
        #[opt(default = 0.0)] min_radius: f32,
        #[opt(default = 4096)] budget: i64,
    ) -> Option<Gd<BolideStream>> {
        or_report(|| {
            let field = required("field", field)?;
            let stream = Stream::of(&field.bind(), min_radius, budget)?;
            Ok(Some(Gd::from_object(Self { stream, field })))
        })
    }

    /// Moves the sensors, and gives at most `max_events`, nearest first. The rest wait for the next update.
    ///
    /// A sensor has `x`, `y`, in a 3D field `z`, and `range`, and if you like `coarse_range`, `medium_range` and
    /// `full_range`. An event has its `kind`, `lod`, `distance`, `sector_x`, `sector_y` and `rock`, which is null
    /// for a sector's event.
    #[func]
    fn update(
        &mut self,
        sensors: Array<VarDictionary>,
        #[opt(default = 1024)] max_events: i64,
    ) -> Array<VarDictionary> {
        or_report(|| {
            let most = count("max_events", max_events)?;
            match self.field.clone().bind().is_3d() {
                true => self.report::<c::BolideStreamEvent3D>(&sensors, sensor_3d, most),
                false => self.report::<c::BolideStreamEvent>(&sensors, sensor, most),
            }
        })
    }

    /// Whether the last update left nothing for the next.
    #[func]
    fn is_finished(&self) -> bool {
        self.stream.is_finished
    }

    /// The rocks that have entered and not left.
    #[func]
    fn get_rocks(&self) -> Array<Gd<BolideRock>> {
        rocks(|rocks| {
            list!(rocks, bolide_stream_rocks(self.stream.handle.raw, c::BOLIDE_LOD_FULL, c::BOLIDE_LOD_DOT))
        })
    }

    /// The same in a 3D field.
    #[func]
    fn get_rocks_3d(&self) -> Array<Gd<BolideRock3D>> {
        let stream = self.stream.handle.raw;
        BolideRock3D::all(|rocks| {
            list!(rocks, bolide_stream_rocks_3d(stream, c::BOLIDE_LOD_FULL, c::BOLIDE_LOD_DOT))
        })
    }

    /// The pending sectors near the sensors, nearest first, as x, y, x, y and so on. Answer each with
    /// [method BolideField.read_sector] or [method BolideField.receive_sector].
    #[func]
    fn wanted_sectors(&mut self) -> PackedInt64Array {
        or_report(|| self.stream.wanted(&self.field.bind()).map(pairs))
    }
}

impl BolideStream {
    fn report<E: Event + Record>(
        &mut self,
        sensors: &Array<VarDictionary>,
        read: fn(&VarDictionary) -> Result<E::Sensor>,
        most: u32,
    ) -> Result<Array<VarDictionary>> {
        let sensors = sensors.iter_shared().map(|one| read(&one)).collect::<Result<Vec<_>>>()?;
        let mut events = Vec::<E>::new();
        self.stream.update(&self.field.bind(), &sensors, most, &mut events)?;
        Ok(events.iter().map(Record::record).collect())
    }
}

fn sensor_3d(given: &VarDictionary) -> Result<c::BolideSensor3D> {
    let c::BolideSensor { position, range, coarse_range, medium_range, full_range } = sensor(given)?;
    let position = c::BolidePoint3D { x: position.x, y: position.y, z: required("z", entry(given, "z")?)? };
    Ok(c::BolideSensor3D { position, range, coarse_range, medium_range, full_range })
}

fn sensor(sensor: &VarDictionary) -> Result<c::BolideSensor> {
    let (needed, optional) = (|key| required(key, entry(sensor, key)?), |key| entry::<f64>(sensor, key));
    let range = needed("range")?;
    let coarse_range = optional("coarse_range")?.unwrap_or(range);
    let medium_range = optional("medium_range")?.unwrap_or(coarse_range);
    let full_range = optional("full_range")?.unwrap_or(medium_range);
    Ok(c::BolideSensor {
        position: c::BolidePoint { x: needed("x")?, y: needed("y")? },
        range,
        coarse_range,
        medium_range,
        full_range,
    })
}

type Update<S, E> = unsafe extern "C" fn(
    *mut c::BolideStream,
    *const c::BolideField,
    *const S,
    u32,
    *mut E,
    u32,
    *mut u32,
    *mut u32,
) -> c::BolideStatus;

/// What a stream reports, in 2D or in 3D.
pub trait Event: Sized {
    type Sensor;
    const UPDATE: Update<Self::Sensor, Self>;

    fn kind(&self) -> u32;
    /// The rock's.
    fn flags(&self) -> u32;
    fn rock(&self) -> Variant;
}

macro_rules! event {
    ($event:ident, $sensor:ident, $update:ident, $rock:ident) => {
        impl Event for c::$event {
            type Sensor = c::$sensor;
            const UPDATE: Update<c::$sensor, Self> = c::$update;

            fn kind(&self) -> u32 {
                self.kind
            }

            fn flags(&self) -> u32 {
                self.rock.flags
            }

            fn rock(&self) -> Variant {
                (self.rock.id != Default::default()).then(|| $rock::of(&self.rock)).to_variant()
            }
        }

        impl Record for c::$event {
            fn record(&self) -> VarDictionary {
                vdict! {
                    "kind": self.kind, "lod": self.lod, "distance": self.distance,
                    "sector_x": self.sector.x, "sector_y": self.sector.y, "rock": self.rock(),
                }
            }
        }
    };
}

event!(BolideStreamEvent, BolideSensor, bolide_stream_update, BolideRock);
event!(BolideStreamEvent3D, BolideSensor3D, bolide_stream_update_3d, BolideRock3D);

pub struct Stream {
    pub handle: Handle<c::BolideStream>,
    pub is_finished: bool,
    wanted: Vec<c::BolideSector>,
}

impl Stream {
    pub fn of(field: &BolideField, min_radius: f32, budget: i64) -> Result<Self> {
        let options = c::BolideStreamOptions {
            min_radius,
            budget: u32::take("budget", budget)?,
            ..init!(bolide_stream_options_init())?
        };
        let handle = handle!(bolide_stream_new(field.field.raw, &options), bolide_stream_free)?;
        Ok(Self { handle, is_finished: false, wanted: Vec::new() })
    }

    pub fn update<E: Event>(
        &mut self,
        field: &BolideField,
        sensors: &[E::Sensor],
        most: u32,
        events: &mut Vec<E>,
    ) -> Result {
        events.clear();
        events.try_reserve(most as usize).map_err(|_| no_memory(most as usize))?;
        let (stream, field, mut count, mut unfinished) = (self.handle.raw, field.field.raw, 0, 0);
        let (first, sensor_count, room) = (sensors.as_ptr(), sensors.len() as u32, events.as_mut_ptr());
        check(unsafe {
            E::UPDATE(stream, field, first, sensor_count, room, most, &mut count, &mut unfinished)
        })?;
        // The library has written that many.
        unsafe { events.set_len(count as usize) };
        self.is_finished = unfinished == 0;
        Ok(())
    }

    pub fn wanted(&mut self, field: &BolideField) -> Result<&[c::BolideSector]> {
        list!(&mut self.wanted, bolide_stream_wanted_sectors(self.handle.raw, field.field.raw))
            .map(|()| &self.wanted[..])
    }
}
