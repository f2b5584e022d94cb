//! The rocks of about one size. Each band has a stream of its own, so that small rocks are placed only nearby.

use super::Camera;
use super::lanes::{Lanes, Turn};
use super::meshes::flock_of;
use crate::error::{Error, Result, fail, out_of_memory};
use crate::field::table::{self, Table};
use crate::field::{EventKind, Field, Id, Rock, Sensor, Stream, StreamOptions};
use crate::memory::{collect, reserve};
use glam::{DQuat, DVec3, Quat, Vec3};
use std::f64::consts::TAU;
use std::ops::Range;

/// The lanes count time from a multiple of this many seconds, so that a float holds it well.
const EPOCH: f64 = 64.0;

/// The most events in one update of the stream.
const SLICE: u32 = 4096;

const MAX_ITEMS: u32 = 1 << 23;

/// The place, the axes and the time from which the lanes count.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Moment {
    origin: DVec3,
    axes: DQuat,
    pub epoch: f64,
}

impl Moment {
    pub fn of(camera: &Camera) -> Self {
        let epoch = libm::floor(camera.time / EPOCH) * EPOCH;
        Self { origin: camera.origin, axes: camera.scene_rotation.as_dquat(), epoch }
    }

    #[inline]
    fn pose(&self, kept: &Kept) -> (Vec3, f32, Turn) {
        let (axis, spin) = kept.spin.as_dvec3().normalize_and_length();
        let (start, turns) = (kept.orientation.as_dquat(), spin / TAU * self.epoch);
        let phase = turns - turns as i64 as f64;
        let phase = if phase.abs() < 1.0 { phase + f64::from(u8::from(phase < 0.0)) } else { 0.0 };
        let quaternions = [start, DQuat::from_vec4(axis.extend(0.0)) * start]
            .map(|it| (self.axes * it).as_quat().to_array());
        let turn = Turn { quaternions, rate: (spin / TAU) as f32, phase: phase as f32 };
        ((self.axes * (kept.position - self.origin)).as_vec3(), kept.radius, turn)
    }
}

/// What a view needs of a rock.
pub struct Kept {
    position: DVec3,
    orientation: Quat,
    spin: Vec3,
    radius: f32,
    pub seed: u64,
    pub style: u32,
    /// It has a mesh of its own.
    pub is_near: bool,
}

/// A band's rocks that have one style and one shape in the pool. So their transforms go to few places at a time.
pub struct Flock {
    /// In the order of the lanes.
    pub rocks: Table<Id, Kept>,
    pub lanes: Lanes,
}

impl Flock {
    /// Adds a rock, or replaces it.
    fn put(&mut self, rock: &Rock, moment: &Moment, growth: f32) -> Result {
        self.rocks.try_reserve(1).map_err(|_| out_of_memory())?;
        self.lanes.reserve(self.rocks.len() + 1)?;
        let &Rock { position, orientation, spin, radius, seed, style, .. } = rock;
        let (index, old) = self
            .rocks
            .insert_full(rock.id, Kept { position, orientation, spin, radius, seed, style, is_near: false });
        match old {
            Some(old) => self.rocks[index].is_near = old.is_near && old.seed == seed,
            None => self.lanes.add(index, growth),
        }
        self.lanes.set(index, moment.pose(&self.rocks[index]));
        Ok(())
    }

    fn remove(&mut self, id: Id) {
        if let Some((index, ..)) = self.rocks.swap_remove_full(&id) {
            self.lanes.swap_remove(index);
        }
    }
}

pub struct Band {
    radii: Range<f32>,
    /// The radius that sets its range.
    typical: f64,
    stream: Stream,
    /// The stream's rocks that have yet to be put in, with their growth, or taken out. The next one is last.
    news: Vec<(Rock, EventKind, Option<f32>)>,
    pub flocks: Vec<Flock>,
    moment: Moment,
    /// At this distance, its rocks have shrunk to nothing.
    pub range: f64,
    pub is_behind: bool,
}

impl Band {
    pub fn new(field: &Field, radii: Range<f32>, typical: f64, flocks: usize) -> Result<Self> {
        let options =
            StreamOptions { budget: 1, max_items: MAX_ITEMS, hysteresis: 0.02, min_radius: radii.start };
        let (stream, (news, moment)) = (Stream::new(field, options)?, Default::default());
        let flocks = collect((0..flocks).map(|_| Flock { rocks: table::new(), lanes: Lanes::default() }))?;
        Ok(Self { radii, typical, stream, news, flocks, moment, range: 0.0, is_behind: true })
    }

    pub fn len(&self) -> usize {
        self.flocks.iter().map(|flock| flock.rocks.len()).sum()
    }

    pub fn follow(
        &mut self,
        field: &Field,
        camera: &Camera,
        squeeze: f64,
        moment: Moment,
        budget: u32,
    ) -> Result {
        if std::mem::replace(&mut self.moment, moment) != moment {
            for Flock { rocks, lanes } in &mut self.flocks {
                rocks.values().enumerate().for_each(|(index, kept)| lanes.set(index, moment.pose(kept)));
            }
        }
        self.range = (f64::from(camera.reach) * self.typical).min(camera.range) * squeeze;
        let sensor = Sensor { position: camera.position, ranges: [self.range; 4] };
        let sensors = Some(sensor).filter(|_| self.radii.end > camera.min_radius);
        let (slices, was_behind) = (budget.div_ceil(SLICE), self.is_behind);
        let room = budget.div_ceil(slices).max(64) as usize;
        self.stream.set_budget(room as u32);
        self.take_news()?;
        reserve(&mut self.news, room)?;
        for _ in 0..slices {
            let (events, is_behind) = match self.stream.update(field, sensors.into_iter(), room) {
                Err(Error::Limit) => {
                    return fail!(
                        Limit,
                        "camera.range and camera.reach take in too many sectors or rocks; lower them"
                    );
                }
                result => result?,
            };
            // While the stream keeps up, a rock comes in at the edge, or because the game wants it there now.
            let growth = if was_behind || is_behind { 0.0 } else { 1.0 };
            for (kind, rock) in events.iter().rev().filter_map(|event| Some((event.kind, event.rock?))) {
                let belongs = !matches!(kind, EventKind::Left) && rock.radius < self.radii.end;
                self.news.push((rock, kind, belongs.then_some(growth)));
            }
            self.is_behind = is_behind;
            self.take_news()?;
            if !is_behind {
                break;
            }
        }
        Ok(())
    }

    /// If memory runs out, the rest wait.
    fn take_news(&mut self) -> Result {
        while let Some((rock, kind, growth)) = self.news.last() {
            let home = flock_of(rock.style, rock.seed);
            // A saved rock may turn out to have another style than the level gave it. One that is too large and leaves
            // unchanged was never here.
            let is_stranger = match kind {
                EventKind::Entered => true,
                EventKind::Left => rock.radius >= self.radii.end && rock.flags == 0,
                _ => false,
            };
            if !is_stranger && !self.flocks[home].rocks.contains_key(&rock.id) {
                self.flocks.iter_mut().for_each(|flock| flock.remove(rock.id));
            }
            let flock = &mut self.flocks[home];
            match *growth {
                Some(growth) => flock.put(rock, &self.moment, growth)?,
                None => flock.remove(rock.id),
            }
            self.news.pop();
        }
        Ok(())
    }
}
