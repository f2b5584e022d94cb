//! A field, and what holds for its queries whatever its level and its changes.

use crate::{Buffer, Input, call, init, last_error, list, ok};
use bolide::*;
use std::ptr::{null, null_mut};

/// Four by four sectors of 1 km, around the origin.
pub const SAMPLE_LEVEL: &[u8] = include_bytes!("../../tests/fields/sample/level.xml");

const WORLD: f64 = 1e14;

pub struct Field {
    pub handle: *mut BolideField,
    pub info: BolideLevelInfo,
}

/// With limits low enough for many inputs a second.
pub fn field_options() -> BolideFieldOptions {
    let defaults: BolideFieldOptions = init!(bolide_field_options_init);
    BolideFieldOptions { max_pixels: 1 << 20, max_query_rocks: 2000, ..defaults }
}

pub fn centre(rock: &BolideRock) -> BolidePoint {
    BolidePoint { x: rock.x, y: rock.y }
}

pub fn apart(a: BolidePoint, b: BolidePoint) -> f64 {
    ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)).sqrt()
}

/// From a point to a rock's bounding circle.
pub fn gap(point: BolidePoint, rock: &BolideRock) -> f64 {
    (apart(point, centre(rock)) - f64::from(rock.radius)).max(0.0)
}

pub fn square(centre: BolidePoint, reach: f64) -> BolideRect {
    let [min_x, min_y, max_x, max_y] =
        [centre.x - reach, centre.y - reach, centre.x + reach, centre.y + reach]
            .map(|it| it.clamp(-WORLD, WORLD));
    BolideRect { min_x, min_y, max_x, max_y }
}

impl Field {
    pub fn load(
        level: &[u8],
        pictures: &[BolidePicture],
        options: &BolideFieldOptions,
    ) -> Result<Self, BolideStatus> {
        let (mut handle, mut info) = (null_mut(), BolideLevelInfo::default());
        let (size, count) = (level.len() as u32, pictures.len() as u32);
        let (level, pictures) = (level.as_ptr(), pictures.as_ptr());
        let status =
            call!(bolide_field_load_memory(null(), level, size, pictures, count, options, &mut handle));
        assert_eq!(status == BOLIDE_OK, !handle.is_null());
        if status != BOLIDE_OK {
            return Err(status);
        }
        ok!(bolide_field_info(handle, &mut info, size_of::<BolideLevelInfo>() as u32));
        Ok(Self { handle, info })
    }

    pub fn sector_of(&self, point: BolidePoint) -> BolideSector {
        let [x, y] = [point.x, point.y].map(|part| (part / self.info.sector_size).floor() as i64);
        BolideSector { x, y }
    }

    pub fn check(&self, rock: &BolideRock) {
        assert!(rock.id != BolideRockId::default() && rock.style < self.info.style_count, "{rock:?}");
        assert!(rock.x.abs() <= WORLD && rock.y.abs() <= WORLD, "{rock:?}");
        assert!((1e-3..=1e10).contains(&rock.radius), "{rock:?}");
        assert!(rock.rotation.is_finite() && rock.spin.is_finite(), "{rock:?}");
        assert!(rock.flags < 2 * BOLIDE_ROCK_HAS_DATA && rock.flags & BOLIDE_ROCK_DESTROYED == 0, "{rock:?}");
    }

    /// A pending rock is given as far as it is known.
    pub fn rock(&self, id: BolideRockId) -> Result<BolideRock, BolideStatus> {
        let mut rock = BolideRock::default();
        match call!(bolide_field_rock(self.handle, &id, &mut rock)) {
            status @ (BOLIDE_OK | BOLIDE_PENDING) if status == BOLIDE_OK || rock.id == id => {
                assert!(status == BOLIDE_OK || rock.flags & BOLIDE_ROCK_PENDING != 0, "{rock:?} looks final");
                self.check(&rock);
                assert_eq!(rock.id, id);
                Ok(rock)
            }
            status => Err(status),
        }
    }

    /// Sorted by id.
    fn rocks(
        &self,
        call: impl FnMut(*mut BolideRock, u32, *mut u32) -> BolideStatus,
    ) -> Option<Vec<BolideRock>> {
        let mut rocks = list(256, call).ok()?;
        rocks.iter().for_each(|rock| self.check(rock));
        rocks.sort_by_key(|rock| rock.id);
        assert!(rocks.is_sorted_by(|a, b| a.id < b.id), "a rock is there twice");
        Some(rocks)
    }

    pub fn in_rect(&self, area: BolideRect, least: f32) -> Option<Vec<BolideRock>> {
        self.rocks(|out, room, count| {
            call!(bolide_field_rocks_in_rect(self.handle, &area, least, out, room, count))
        })
    }

    pub fn in_circle(&self, centre: BolidePoint, radius: f64, least: f32) -> Option<Vec<BolideRock>> {
        self.rocks(|out, room, count| {
            call!(bolide_field_rocks_in_circle(self.handle, &centre, radius, least, out, room, count))
        })
    }

    pub fn in_sector(&self, sector: BolideSector, least: f32) -> Option<Vec<BolideRock>> {
        self.rocks(|out, room, count| {
            call!(bolide_field_rocks_in_sector(self.handle, &sector, least, out, room, count))
        })
    }

    pub fn sector_bytes(&self, sector: BolideSector) -> Result<Vec<u8>, BolideStatus> {
        list(512, |out, room, count| call!(bolide_field_sector_bytes(self.handle, &sector, out, room, count)))
    }

    pub fn unsaved(&self) -> Vec<BolideSector> {
        list(8, |out, room, count| call!(bolide_field_unsaved_sectors(self.handle, out, room, count)))
            .unwrap()
    }

    pub fn receive(&self, sector: BolideSector, bytes: Option<&[u8]>) -> BolideStatus {
        let (bytes, size) = bytes.map_or((null(), 0), |bytes| (bytes.as_ptr(), bytes.len() as u32));
        call!(bolide_field_receive_sector(self.handle, &sector, bytes, size))
    }

    /// Asks every kind of query about one circle, and compares the answers. Gives the rocks in it.
    pub fn probe(&self, point: BolidePoint, reach: f64, least: f32, input: &mut Input) -> Vec<BolideRock> {
        let mut density = f64::NAN;
        if call!(bolide_field_density(self.handle, &point, &mut density)) == BOLIDE_OK {
            assert!((0.0..=64.0 * 64.0).contains(&density), "the density is {density}");
        }
        self.check_dots(square(point, reach), input.below(64));

        let (mut near, mut hit) = (BolideRock::default(), BolideRock::default());
        let (mut distance, mut along, way) = (f64::NAN, f64::NAN, input.point(1.0));
        let nearest =
            call!(bolide_field_nearest_rock(self.handle, &point, reach, least, &mut near, &mut distance));
        let ray = call!(bolide_field_cast_ray(self.handle, &point, &way, reach, least, &mut hit, &mut along));
        let rounding = 1e-15 * (point.x.abs() + point.y.abs()) + 1e-9 * reach;
        for (status, rock, distance) in [(nearest, near, distance), (ray, hit, along)] {
            if status == BOLIDE_OK {
                self.check(&rock);
                assert!((0.0..=reach).contains(&distance) && rock.radius >= least, "{rock:?} at {distance}");
                assert!(gap(point, &rock) <= distance + rounding + 2e-3 * f64::from(rock.radius));
            }
        }

        let Some(rocks) = self.in_circle(point, reach, least) else { return Vec::new() };
        assert!(rocks.iter().all(|rock| gap(point, rock) <= reach + rounding && rock.radius >= least));
        let least_gap = rocks.iter().map(|rock| gap(point, rock)).reduce(f64::min);
        match nearest {
            BOLIDE_OK => assert_eq!(least_gap, Some(distance)),
            BOLIDE_NOT_FOUND | BOLIDE_PENDING => assert_eq!(least_gap, None),
            _ => {}
        }
        if let Some(around) = self.in_rect(square(point, reach + rounding), least) {
            assert!(rocks.iter().all(|rock| around.binary_search_by_key(&rock.id, |it| it.id).is_ok()));
        }
        for rock in rocks.iter().take(3) {
            match self.rock(rock.id) {
                Ok(found) => assert_eq!(found, *rock),
                Err(status) => assert_eq!(status, BOLIDE_LIMIT_EXCEEDED, "{rock:?}: {}", last_error()),
            }
        }
        if let Some(rock) = rocks.last() {
            self.check_shape(rock, point, input);
            let neighbours = self.in_sector(self.sector_of(centre(rock)), rock.radius);
            assert!(neighbours.is_none_or(|rocks| rocks.contains(rock)), "its sector lacks {rock:?}");
        }
        rocks
    }

    fn check_shape(&self, rock: &BolideRock, origin: BolidePoint, input: &mut Input) {
        let (time, lod, mut pose) = (input.double(1e3), input.below(4), BolideBatchRock::default());
        if call!(bolide_rock_poses(rock, 1, &origin, time, 0, &mut pose)) != BOLIDE_OK {
            return;
        }
        assert!(
            [pose.position.x, pose.position.y, pose.rotation].iter().all(|it| it.is_finite()),
            "{pose:?}"
        );
        let (room, mut count) = (BOLIDE_OUTLINE_MAX_POINTS, 0);
        let mut points = Buffer::new(room);
        ok!(bolide_field_rock_outline(self.handle, rock, lod, time, points.pointer(), room, &mut count));
        for BolideVec2 { x, y } in points.first(count) {
            assert!((x * x + y * y).sqrt() <= rock.radius * 1.002, "({x}, {y}) is outside {rock:?}");
        }
    }

    fn check_dots(&self, view: BolideRect, budget: u32) {
        let (mut dots, mut count, mut per_dot) = (Buffer::new(budget), u32::MAX, 0.0);
        if call!(bolide_field_dots(self.handle, &view, &mut per_dot, dots.pointer(), budget, &mut count))
            == BOLIDE_OK
        {
            assert!(per_dot >= 1.0 && per_dot.is_finite(), "a dot stands for {per_dot} rocks");
            for dot in dots.first(count) {
                assert!(
                    (view.min_x..=view.max_x).contains(&dot.x) && (view.min_y..=view.max_y).contains(&dot.y)
                );
            }
        }
    }
}

impl Drop for Field {
    fn drop(&mut self) {
        unsafe { bolide_field_free(self.handle) }
    }
}
