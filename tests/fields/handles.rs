//! Fields and streams that free themselves. The benchmark uses these too.
#![allow(dead_code)]

use crate::support::{call, last_error, ok};
use bolide::*;
use std::ffi::CString;
use std::path::Path;
use std::ptr::{null, null_mut};

pub const AU: f64 = 149_597_870_700.0;

pub type Outcome<T = ()> = Result<T, (BolideStatus, String)>;

pub fn outcome(status: BolideStatus) -> Outcome {
    if status == BOLIDE_OK { Ok(()) } else { Err((status, last_error())) }
}

#[track_caller]
pub fn refused<T>(outcome: Outcome<T>, status: BolideStatus, words: &[&str]) {
    let Err((found, message)) = outcome else { panic!("no failure; expected {words:?}") };
    assert!(found == status && words.iter().all(|word| message.contains(word)), "status {found}: {message}");
}

/// Runs a call that ends in `buffer, capacity, count`, with room enough.
pub fn all<T: Default + Clone>(
    mut call: impl FnMut(*mut T, u32, *mut u32) -> BolideStatus,
) -> Outcome<Vec<T>> {
    let (mut items, mut count) = (vec![T::default(); 1024], 0);
    let mut status = call(items.as_mut_ptr(), 1024, &mut count);
    items.resize(count as usize, T::default());
    if status == BOLIDE_BUFFER_TOO_SMALL {
        status = call(items.as_mut_ptr(), count, &mut count);
    }
    outcome(status).map(|()| items)
}

pub fn point(x: f64, y: f64) -> BolidePoint {
    BolidePoint { x, y }
}

pub fn square(x: f64, y: f64, half: f64) -> BolideRect {
    BolideRect { min_x: x - half, min_y: y - half, max_x: x + half, max_y: y + half }
}

pub fn sensor(x: f64, y: f64, range: f64) -> BolideSensor {
    let (coarse_range, medium_range, full_range) = (range / 2.0, range / 4.0, range / 8.0);
    BolideSensor { position: point(x, y), range, coarse_range, medium_range, full_range }
}

/// From a point to a rock's bounding circle.
pub fn distance(rock: &BolideRock, from: BolidePoint) -> f64 {
    glam::DVec2::new(rock.x - from.x, rock.y - from.y).length() - f64::from(rock.radius)
}

pub fn sorted(mut rocks: Vec<BolideRock>) -> Vec<BolideRock> {
    rocks.sort_by_key(|rock| rock.id);
    rocks
}

pub fn level(body: &str) -> String {
    format!("<level version='1' seed='5' sector-size='1km'>\n{body}\n</level>")
}

pub struct Field(pub *mut BolideField);

unsafe impl Sync for Field {}

impl Drop for Field {
    fn drop(&mut self) {
        unsafe { call!(bolide_field_free(self.0)) }
    }
}

impl Field {
    pub fn load(path: impl AsRef<Path>) -> Outcome<Self> {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        let (path, mut field) = (CString::new(path.to_str().unwrap()).unwrap(), null_mut());
        outcome(unsafe { call!(bolide_field_load(path.as_ptr(), null(), &mut field)) }).map(|()| Self(field))
    }

    pub fn parse(
        xml: impl AsRef<[u8]>,
        pictures: &[BolidePicture],
        options: BolideFieldOptions,
    ) -> Outcome<Self> {
        let (xml, name, count, mut field) =
            (xml.as_ref(), c"test.xml".as_ptr(), pictures.len() as u32, null_mut());
        let (bytes, size) = (xml.as_ptr(), xml.len() as u32);
        outcome(unsafe {
            call!(bolide_field_load_memory(name, bytes, size, pictures.as_ptr(), count, &options, &mut field))
        })
        .map(|()| Self(field))
    }

    pub fn of(body: &str) -> Self {
        Self::parse(level(body), &[], Default::default()).unwrap()
    }

    pub fn stored(xml: &str, folder: Option<&Path>, flags: u32) -> Self {
        Self::try_stored(xml, folder, flags).unwrap()
    }

    pub fn try_stored(xml: &str, folder: Option<&Path>, flags: u32) -> Outcome<Self> {
        let folder = folder.map(|folder| CString::new(folder.to_str().unwrap()).unwrap());
        let cache_folder = folder.as_ref().map_or(null(), |folder| folder.as_ptr());
        Self::parse(xml, &[], BolideFieldOptions { flags, cache_folder, ..Default::default() })
    }

    pub fn info(&self) -> BolideLevelInfo {
        let mut info = BolideLevelInfo::default();
        ok(unsafe { call!(bolide_field_info(self.0, &mut info, size_of_val(&info) as u32)) });
        info
    }

    pub fn try_rect(&self, area: BolideRect, least: f32) -> Outcome<Vec<BolideRock>> {
        all(|rocks, room, count| unsafe {
            call!(bolide_field_rocks_in_rect(self.0, &area, least, rocks, room, count))
        })
    }

    pub fn rect(&self, area: BolideRect) -> Vec<BolideRock> {
        sorted(self.try_rect(area, 0.0).unwrap())
    }

    pub fn circle(&self, at: BolidePoint, radius: f64, least: f32) -> Outcome<Vec<BolideRock>> {
        all(|rocks, room, count| unsafe {
            call!(bolide_field_rocks_in_circle(self.0, &at, radius, least, rocks, room, count))
        })
        .map(sorted)
    }

    pub fn sector(&self, x: i64, y: i64) -> Vec<BolideRock> {
        let sector = BolideSector { x, y };
        all(|rocks, room, count| unsafe {
            call!(bolide_field_rocks_in_sector(self.0, &sector, 0.0, rocks, room, count))
        })
        .map(sorted)
        .unwrap()
    }

    pub fn rock(&self, id: BolideRockId) -> Outcome<BolideRock> {
        let mut rock = BolideRock::default();
        outcome(unsafe { call!(bolide_field_rock(self.0, &id, &mut rock)) }).map(|()| rock)
    }

    /// Pending or not.
    pub fn rock_so_far(&self, id: BolideRockId) -> BolideRock {
        let mut rock = BolideRock::default();
        unsafe { call!(bolide_field_rock(self.0, &id, &mut rock)) };
        rock
    }

    pub fn nearest(&self, at: BolidePoint, within: f64, least: f32) -> Outcome<(BolideRock, f64)> {
        let (mut rock, mut distance) = Default::default();
        outcome(unsafe {
            call!(bolide_field_nearest_rock(self.0, &at, within, least, &mut rock, &mut distance))
        })
        .map(|()| (rock, distance))
    }

    pub fn cast(&self, at: BolidePoint, way: BolidePoint, within: f64) -> Outcome<(BolideRock, f64)> {
        let (mut rock, mut distance) = Default::default();
        outcome(unsafe {
            call!(bolide_field_cast_ray(self.0, &at, &way, within, 0.0, &mut rock, &mut distance))
        })
        .map(|()| (rock, distance))
    }

    pub fn density(&self, x: f64, y: f64) -> f64 {
        let mut density = 0.0;
        ok(unsafe { call!(bolide_field_density(self.0, &point(x, y), &mut density)) });
        density
    }

    pub fn dots(&self, view: BolideRect, scale: &mut f64, budget: u32) -> Vec<BolidePoint> {
        let (mut dots, mut count) = (vec![BolidePoint::default(); budget as usize], 0);
        ok(unsafe { call!(bolide_field_dots(self.0, &view, scale, dots.as_mut_ptr(), budget, &mut count)) });
        dots[..count as usize].into()
    }

    /// Moves `dots` from the first view to the second.
    pub fn pan_dots(
        &self,
        [last, view]: [BolideRect; 2],
        scale: &mut f64,
        budget: u32,
        dots: &mut Vec<BolidePoint>,
    ) {
        let (last_count, mut count) = (dots.len() as u32, 0);
        dots.reserve((budget as usize).saturating_sub(dots.len()));
        let list = dots.as_mut_ptr();
        ok(unsafe {
            call!(bolide_field_pan_dots(
                self.0, &last, list, last_count, &view, scale, list, budget, &mut count
            ))
        });
        unsafe { dots.set_len(count as usize) };
    }

    pub fn destroy(&self, id: BolideRockId) -> Outcome {
        outcome(unsafe { call!(bolide_field_destroy_rock(self.0, &id)) })
    }

    pub fn shift(&self, id: BolideRockId, x: f64, y: f64) -> Outcome {
        outcome(unsafe { call!(bolide_field_move_rock(self.0, &id, &point(x, y), 1.0)) })
    }

    pub fn resize(&self, id: BolideRockId, radius: f32) -> Outcome {
        outcome(unsafe { call!(bolide_field_resize_rock(self.0, &id, radius)) })
    }

    pub fn restore(&self, id: BolideRockId) -> Outcome {
        outcome(unsafe { call!(bolide_field_restore_rock(self.0, &id)) })
    }

    pub fn add(&self, x: f64, y: f64, radius: f32) -> BolideRock {
        let mut rock = BolideRock { x, y, radius, seed: 9, tag: 77, ..Default::default() };
        ok(unsafe { call!(bolide_field_add_rock(self.0, &rock.clone(), &mut rock.id)) });
        BolideRock { flags: BOLIDE_ROCK_ADDED, ..rock }
    }
}

pub struct Stream {
    pub handle: *mut BolideStream,
    pub events: Vec<BolideStreamEvent>,
    pub unfinished: u32,
}

impl Drop for Stream {
    fn drop(&mut self) {
        unsafe { call!(bolide_stream_free(self.handle)) }
    }
}

impl Stream {
    pub fn rocks(&self, min_lod: u32, max_lod: u32) -> Vec<BolideRock> {
        let rocks = all(|rocks, room, count| unsafe {
            call!(bolide_stream_rocks(self.handle, min_lod, max_lod, rocks, room, count))
        });
        sorted(rocks.unwrap())
    }

    pub fn new(field: &Field, options: BolideStreamOptions, capacity: usize) -> Self {
        let mut handle = null_mut();
        ok(unsafe { call!(bolide_stream_new(field.0, &options, &mut handle)) });
        Self { handle, events: vec![Default::default(); capacity], unfinished: 0 }
    }

    pub fn update(&mut self, field: &Field, sensors: &[BolideSensor]) -> Outcome<&[BolideStreamEvent]> {
        let (events, room, mut count) = (self.events.as_mut_ptr(), self.events.len() as u32, 0);
        let (sensors, sensor_count, unfinished) =
            (sensors.as_ptr(), sensors.len() as u32, &mut self.unfinished);
        outcome(unsafe {
            call!(bolide_stream_update(
                self.handle,
                field.0,
                sensors,
                sensor_count,
                events,
                room,
                &mut count,
                unfinished,
            ))
        })?;
        Ok(&self.events[..count as usize])
    }

    pub fn wanted(&self, field: &Field) -> Vec<BolideSector> {
        all(|sectors, room, count| unsafe {
            call!(bolide_stream_wanted_sectors(self.handle, field.0, sectors, room, count))
        })
        .unwrap()
    }
}
