//! Streams of what sensors see.

use super::{RockView, check_space};
use crate::asteroid::Detail;
use crate::check;
use crate::error::Result;
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, inputs, list, output, outputs};
use crate::ffi::status::guard;
use crate::ffi::{BOLIDE_LOD_DOT, BOLIDE_LOD_FULL};
use crate::ffi::{BolideField, BolidePoint, BolideRock, BolideSector, BolideStatus, handle};
use crate::field::{Event, EventKind, Sensor, Stream, StreamOptions};
use crate::list::List;
use crate::memory::collect;
use glam::DVec3;

/// What a set of sensors has seen of a field.
pub struct BolideStream {
    inner: Stream,
}

/// How a stream works.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BolideStreamOptions {
    /// Set by the init call.
    pub struct_size: u32,
    /// An update does about as much work as it takes to place this many rocks: 4096. At least 1.
    pub budget: u32,
    /// The most rocks and sectors in and near the sensors' ranges: 1,000,000.
    pub max_items: u32,
    /// 0 to 1: what is in a range stays in until it is this share farther out: 0.1.
    pub hysteresis: f32,
    /// Smaller rocks are not seen, and cost no time: 0.
    pub min_radius: f32,
}

impl Default for BolideStreamOptions {
    fn default() -> Self {
        let struct_size = size_of::<Self>() as u32;
        Self { struct_size, budget: 4096, max_items: 1_000_000, hysteresis: 0.1, min_radius: 0.0 }
    }
}

unsafe impl Options for BolideStreamOptions {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self::default())
    }
}

/// A ship or a probe. Its ranges reach to a rock's bounding circle, and none may be above the one before it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideSensor {
    /// Where it is.
    pub position: BolidePoint,
    /// It detects rocks within this, at `BOLIDE_LOD_DOT`.
    pub range: f64,
    /// Within this they are `BOLIDE_LOD_COARSE`.
    pub coarse_range: f64,
    /// Within this they are `BOLIDE_LOD_MEDIUM`.
    pub medium_range: f64,
    /// Within this they are `BOLIDE_LOD_FULL`.
    pub full_range: f64,
}

/// Event: a rock has come into range, or been added or restored there.
pub const BOLIDE_EVENT_ROCK_ENTERED: u32 = 0;
/// Event: a rock has gone out of range. If it was destroyed, its flags have `BOLIDE_ROCK_DESTROYED`,
/// unless it was pending all along, and only turns out to have been destroyed earlier.
pub const BOLIDE_EVENT_ROCK_LEFT: u32 = 1;
/// Event: a rock has another level of detail.
pub const BOLIDE_EVENT_ROCK_LOD: u32 = 2;
/// Event: a rock has another place, size, outline, tag, data or flags, and perhaps another level of detail too.
pub const BOLIDE_EVENT_ROCK_CHANGED: u32 = 3;
/// Event: part of a sector has come into range.
pub const BOLIDE_EVENT_SECTOR_ENTERED: u32 = 4;
/// Event: all of a sector has gone out of range.
pub const BOLIDE_EVENT_SECTOR_LEFT: u32 = 5;
/// Event: the nearest part of a sector has another level of detail.
pub const BOLIDE_EVENT_SECTOR_LOD: u32 = 6;

/// Something that a stream reports.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideStreamEvent {
    /// One of `BOLIDE_EVENT_*`.
    pub kind: u32,
    /// The finest `BOLIDE_LOD_*` that a sensor has of it. On leaving, the last that one had.
    pub lod: u32,
    /// To the nearest sensor that detects it, or failing that to the nearest of all. `DBL_MAX` with no sensors.
    pub distance: f64,
    /// The sector, or that of the rock's centre.
    pub sector: BolideSector,
    /// All zeros for a sector's event.
    pub rock: BolideRock,
}

pub(super) fn event_kind(event: &Event) -> u32 {
    match (event.kind, event.rock.is_some()) {
        (EventKind::Entered, true) => BOLIDE_EVENT_ROCK_ENTERED,
        (EventKind::Left, true) => BOLIDE_EVENT_ROCK_LEFT,
        (EventKind::Detail, true) => BOLIDE_EVENT_ROCK_LOD,
        (EventKind::Changed, _) => BOLIDE_EVENT_ROCK_CHANGED,
        (EventKind::Entered, false) => BOLIDE_EVENT_SECTOR_ENTERED,
        (EventKind::Left, false) => BOLIDE_EVENT_SECTOR_LEFT,
        (EventKind::Detail, false) => BOLIDE_EVENT_SECTOR_LOD,
    }
}

/// Serves an update. Each array comes with the conversion of its items.
pub(super) unsafe fn update<R: RockView, S, E>(
    stream: *mut BolideStream,
    field: *const BolideField,
    (sensors, sensor_count, sensor): (*const S, u32, impl Fn(&S) -> Sensor),
    (events, max_events, event): (*mut E, u32, impl Fn(&Event, R) -> E),
    count: *mut u32,
    unfinished: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (count, unfinished) =
            (output("count", count)?.write(0), output("unfinished", unfinished)?.write(0));
        let (stream, field) = (&mut handle::change("stream", stream)?.inner, R::field(field)?);
        let sensors = inputs("sensors", sensors, sensor_count)?.iter().map(&sensor);
        let mut events = List::new(outputs("events", events, max_events)?);
        let (found, has_work) = stream.update(field, sensors, max_events as usize)?;
        events.extend(found.iter().map(|it| event(it, R::new(&it.rock.unwrap_or_default()))));
        *unfinished = has_work.into();
        *count = events.count() as u32;
        Ok(())
    })
}

/// Serves a call that ends in `min_lod, max_lod, rocks, capacity, count`.
pub(super) unsafe fn rocks_of<R: RockView>(
    stream: *const BolideStream,
    [min_lod, max_lod]: [u32; 2],
    (rocks, capacity, count): (*mut R, u32, *mut u32),
) -> BolideStatus {
    guard(|| unsafe {
        list("rocks", rocks, capacity, count, |rocks| {
            let finest = check::range("min_lod", min_lod, BOLIDE_LOD_FULL..=BOLIDE_LOD_DOT)?;
            let coarsest = check::range("max_lod", max_lod, finest..=BOLIDE_LOD_DOT)?;
            let (stream, details) = (
                &input("stream", stream)?.inner,
                Detail::ALL[finest as usize]..=Detail::ALL[coarsest as usize],
            );
            check_space("stream", stream.is_3d(), R::IS_3D)?;
            stream.rocks(details).for_each(|rock| rocks.push(R::new(rock)));
            Ok(())
        })
    })
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_stream_options_init(
    options: *mut BolideStreamOptions,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe { options::write("options", options, struct_size, BolideStreamOptions::default()) })
}

/// Makes a stream that has seen nothing. It keeps no pointer to `field`, and works with any field of the same
/// level. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_stream_new(
    field: *const BolideField,
    options: *const BolideStreamOptions,
    stream: *mut *mut BolideStream,
) -> BolideStatus {
    guard(|| unsafe {
        handle::new("stream", stream, || {
            let given =
                if options.is_null() { Default::default() } else { options::read("options", options)? };
            let options = StreamOptions {
                budget: check::at_least("options.budget", given.budget, 1)?,
                max_items: given.max_items,
                hysteresis: check::range("options.hysteresis", given.hysteresis, 0.0..=1.0)?,
                min_radius: check::not_negative("options.min_radius", given.min_radius)?,
            };
            Ok(BolideStream { inner: Stream::new(BolideField::read(field)?, options)? })
        })
    })
}

/// Frees a stream. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_stream_free(stream: *mut BolideStream) {
    unsafe { handle::free(stream) }
}

/// Moves the sensors, and reports what has changed for them, nearest first. It touches no file.
///
/// It writes at most `max_events`, and loses none: `unfinished` is set to 1 if that limit or
/// the budget has left something for the next update, else to 0.
/// `BOLIDE_LIMIT_EXCEEDED` if the ranges hold too much; the stream goes on once they are shorter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_stream_update(
    stream: *mut BolideStream,
    field: *const BolideField,
    sensors: *const BolideSensor,
    sensor_count: u32,
    events: *mut BolideStreamEvent,
    max_events: u32,
    count: *mut u32,
    unfinished: *mut u32,
) -> BolideStatus {
    let sensor = |sensor: &BolideSensor| Sensor {
        position: DVec3::new(sensor.position.x, sensor.position.y, 0.0),
        ranges: [sensor.full_range, sensor.medium_range, sensor.coarse_range, sensor.range],
    };
    let event = |event: &Event, rock| {
        let (kind, lod, sector) = (event_kind(event), event.detail as u32, BolideSector::new(event.sector));
        BolideStreamEvent { kind, lod, distance: event.distance, sector, rock }
    };
    unsafe {
        update(stream, field, (sensors, sensor_count, sensor), (events, max_events, event), count, unfinished)
    }
}

/// The rocks that the stream has reported and that have not left, in no useful order, so that a game need keep no
/// list of its own. It gives those with a level of detail from `min_lod` to `max_lod`: for all, `BOLIDE_LOD_FULL`
/// to `BOLIDE_LOD_DOT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_stream_rocks(
    stream: *const BolideStream,
    min_lod: u32,
    max_lod: u32,
    rocks: *mut BolideRock,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    unsafe { rocks_of(stream, [min_lod, max_lod], (rocks, capacity, count)) }
}

/// The pending sectors in and near the sensors' ranges, and those that a save waits for, nearest first. Answer
/// each, whenever you can, with `bolide_field_read_sector` or `bolide_field_receive_sector`. Without
/// `BOLIDE_FIELD_REMOTE_CHANGES`, a sector whose file has proved bad is not listed again. One whose file could not be
/// read is left out of the next list, then of 2, 4 and so on up to 256, and is then listed again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_stream_wanted_sectors(
    stream: *mut BolideStream,
    field: *const BolideField,
    sectors: *mut BolideSector,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("sectors", sectors, capacity, count, |sectors| {
            let stream = &mut handle::change("stream", stream)?.inner;
            sectors
                .extend(stream.wanted(BolideField::read(field)?, capacity as usize)?.map(BolideSector::new));
            Ok(())
        })
    })
}

/// Frees the changes of the sectors that none of `streams` is near, which makes them pending again. Unsaved
/// sectors stay, and so do those that could not be had again, and those that a client follows.
/// Call it now and then on a long flight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_release_sectors(
    field: *mut BolideField,
    streams: *const *const BolideStream,
    stream_count: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (field, streams) = (BolideField::change(field)?, inputs("streams", streams, stream_count)?);
        for &stream in streams {
            input("one of streams", stream)?.inner.check_level(field)?;
        }
        let holds = collect(streams.iter().map(|&stream| (*stream).inner.holds()))?;
        field.changes.release(&|sector, reach| holds.iter().any(|holds| holds(sector, reach)))
    })
}
