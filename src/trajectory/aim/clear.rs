//! Shots that touch nothing on their way.
//!
//! The shots at a target are one arc inside the next, so a convex piece is in the way for one range of flight times. The search
//! finds the end of that range, and tries the whole scene there. So it doesn't step over a narrow gap.

use super::family::{Family, elevation};
use super::way::{Room, Way};
use super::{Aim, MAX_SHOTS, NoShot, Shot, Shots};
use crate::scene::{Obstacle, Pass, Patch, Rounding, Scene};
use crate::trajectory::{Engine, Flight};
use glam::DVec3;

/// The most pieces that one search steps past.
const MAX_OBSTACLES: u32 = 1024;
/// The quickest time is found to this share of itself.
const FINEST: f64 = 3e-4;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Quickest,
    HighArc,
    /// The quickest of those with the most clearance, up to this much.
    Clearest(f64),
    /// Below the horizontal.
    ArrivalAngle(f64),
    ArrivalTime(f64),
}

/// `BolideShotOptions` describes the fields.
#[derive(Clone, Copy)]
pub struct Wish {
    pub goal: Goal,
    pub speed: f64,
    pub is_fixed_speed: bool,
    pub radius: f64,
    pub target_radius: f64,
    pub layers: u32,
    pub up: DVec3,
}

/// What is in the way.
#[derive(Clone, Copy)]
pub struct Block {
    pub surface: u32,
    pub position: DVec3,
    pub normal: DVec3,
}

#[derive(Clone, Copy)]
pub enum Refusal {
    NoShot(NoShot),
    Blocked(Block),
    MuzzleBlocked(Block),
    TargetBlocked(Block),
}

struct Clearing<'a> {
    scene: Option<&'a Scene>,
    wish: &'a Wish,
    family: Family<'a>,
    way: Way,
    /// As in `Room`.
    margin: f64,
    widening: f64,
    /// Why the first shot that was tried is no good.
    refusal: Option<Refusal>,
    obstacles: u32,
}

impl Engine {
    /// An engine acts on a surface that is this near, and can turn a ball that only passes an edge.
    fn contact_distance(self) -> f64 {
        match self {
            Self::Ideal | Self::Godot => 0.002,
            _ => 0.022,
        }
    }
}

impl Aim<'_> {
    /// The shot, and how much room it is sure to have round the ball.
    pub fn clear_shot(&self, scene: Option<&Scene>, wish: &Wish) -> Result<(Shot, f64), Refusal> {
        let mut search = Clearing::new(self, scene, wish);
        let found = match wish.goal {
            Goal::Quickest => search.quickest(0.0),
            Goal::Clearest(most) => search.clearest(most),
            Goal::HighArc => {
                self.at_speed(search.speed(), MAX_SHOTS).choose(true).and_then(|shot| search.only(shot))
            }
            Goal::ArrivalTime(time) => self.in_time(time).and_then(|shot| search.only(shot)),
            Goal::ArrivalAngle(angle) => search.arriving_at(angle),
        };
        found.map(|shot| (shot, search.margin)).map_err(|miss| match search.refusal {
            Some(refusal) if miss != NoShot::GaveUp => refusal,
            _ => Refusal::NoShot(miss),
        })
    }

    pub(super) fn is_clear(&self, scene: &Scene, wish: &Wish, shot: &Shot) -> bool {
        matches!(Clearing::new(self, Some(scene), wish).obstacle(shot), Ok(None))
    }
}

impl<'a> Clearing<'a> {
    #[inline(always)] // It is large, so it is made in place.
    fn new(aim: &'a Aim<'a>, scene: Option<&'a Scene>, wish: &'a Wish) -> Self {
        let mut family = Family::new(aim);
        family.fastest = family.fastest.min(8.0 * wish.speed);
        let margin = aim.model.physics.engine.contact_distance();
        Self { scene, wish, family, way: Way::new(), margin, widening: 0.02, refusal: None, obstacles: 0 }
    }

    /// Rounding to floats must not take a shot over the limit.
    fn speed(&self) -> f64 {
        let (aim, Wish { speed, is_fixed_speed, .. }) = (self.family.aim, *self.wish);
        if is_fixed_speed {
            speed
        } else {
            speed
                .min(aim.model.physics.max_speed + aim.muzzle.velocity.length())
                .min(0.5 * self.family.fastest)
                * (1.0 - 1.5e-7)
        }
    }

    fn is_slow_enough(&self, shot: &Shot) -> bool {
        shot.velocity.distance(self.family.aim.muzzle.velocity) <= self.wish.speed * (1.0 + 1e-7)
    }

    /// Follows a shot, and gives the room that it must have.
    fn follow(&mut self, scene: &Scene, shot: &Shot) -> Result<Room, NoShot> {
        let steps = self.way.follow(self.family.aim, shot, self.wish.target_radius).ok_or(NoShot::GaveUp)?;
        if !self.family.fan.spend(steps) {
            return Err(NoShot::GaveUp);
        }
        let Wish { radius, layers, .. } = *self.wish;
        let at_ends = self.way.ends().map(|end| {
            let (mut gap, rounding) = (f64::MAX, 1e-5 + 1e-6 * end.abs().max_element());
            Patch::new(scene, layers).near(end, radius + 2.0 * self.margin, Rounding::default(), |near| {
                gap = gap.min(near.distance - radius)
            });
            // A ball may lie on a surface, but not in it.
            gap.max(-rounding) - rounding
        });
        Ok(Room { radius, margin: self.margin, widening: self.widening, at_ends })
    }

    /// Like [`Way::first_touch`], but first for a barrel that pokes through something. One that is mounted in it may.
    fn first_touch<T>(&self, room: &Room, touch: &impl Fn(&Pass) -> Option<(f64, T)>) -> Option<(DVec3, T)> {
        let ends = [self.family.aim.muzzle.position, self.way.ends()[0]];
        let on_barrel =
            (self.family.aim.barrel > 0.0).then(|| touch(&Pass { ends, radius: 1e-9, is_rough: false }));
        match on_barrel.flatten() {
            Some((share, found)) if share > 0.0 => Some((ends[0].lerp(ends[1], share), found)),
            _ => self.way.first_touch(room, touch),
        }
    }

    /// The first piece that is in a shot's way.
    fn obstacle(&mut self, shot: &Shot) -> Result<Option<Obstacle<'a>>, NoShot> {
        let Some(scene) = self.scene else { return Ok(None) };
        let (room, layers) = (self.follow(scene, shot)?, self.wish.layers);
        let Some((center, obstacle)) = self.first_touch(&room, &|pass| scene.first_obstacle(pass, layers))
        else {
            return Ok(None);
        };
        if self.refusal.is_none() {
            let block = |obstacle: Obstacle, center: DVec3| {
                let [position, normal] = obstacle.nearest(center);
                Block { surface: obstacle.surface.id, position, normal }
            };
            let [muzzle, target] = [0, 1].map(|end| {
                let point = self.way.ends()[end];
                let pass = Pass {
                    ends: [point; 2],
                    radius: (room.radius + room.at_ends[end].min(0.0)).max(1e-9),
                    is_rough: false,
                };
                scene.first_obstacle(&pass, layers).map(|(_, obstacle)| block(obstacle, point))
            });
            let at_ends = muzzle.map(Refusal::MuzzleBlocked).or(target.map(Refusal::TargetBlocked));
            self.refusal = at_ends.or(Some(Refusal::Blocked(block(obstacle, center))));
        }
        Ok(Some(obstacle))
    }

    fn only(&mut self, shot: Shot) -> Result<Shot, NoShot> {
        if self.is_slow_enough(&shot) && self.obstacle(&shot)?.is_none() {
            Ok(shot)
        } else {
            Err(NoShot::OutOfReach)
        }
    }

    /// Among the shots that take `from` seconds or more.
    fn quickest(&mut self, from: f64) -> Result<Shot, NoShot> {
        let aim = self.family.aim;
        // The first shot is often clear, and the others cost more to find.
        let first = aim.at_speed(self.speed(), 1);
        if from == 0.0 && self.obstacle(&first.choose(false)?)?.is_none() {
            return first.choose(false);
        }
        let Shots { all, gave_up, .. } =
            if first.all.len() > 1 { first } else { aim.at_speed(self.speed(), MAX_SHOTS) };
        for (index, shot) in all.iter().enumerate() {
            let end = all.get(index + 1).map_or(aim.horizon(), |next| next.time);
            self.family.start_from(shot);
            let start = if shot.time < from {
                self.family.shot(from).ok().filter(|_| from < end && !self.wish.is_fixed_speed)
            } else {
                Some(*shot)
            };
            let mut next = start.filter(|shot| self.is_slow_enough(shot));
            while let Some(shot) = next {
                let Some(obstacle) = self.obstacle(&shot)? else { return Ok(shot) };
                next = if self.wish.is_fixed_speed { None } else { self.past(&obstacle, shot.time, end)? };
            }
        }
        Err(if gave_up { NoShot::GaveUp } else { NoShot::OutOfReach })
    }

    /// The first shot after the time `blocked` that is clear of one piece, up to the time `end`.
    fn past(&mut self, obstacle: &Obstacle, mut blocked: f64, end: f64) -> Result<Option<Shot>, NoShot> {
        self.obstacles += 1;
        let Some(scene) = self.scene.filter(|_| self.obstacles <= MAX_OBSTACLES) else {
            return Err(NoShot::GaveUp);
        };
        // `beyond` is a time with no shot, or with a clear one.
        let (mut stride, mut beyond) =
            (0.04 * blocked.max(self.family.aim.model.time_step()), None::<(f64, Option<Shot>)>);
        while beyond.is_none_or(|beyond| beyond.0 - blocked > FINEST * beyond.0.max(stride)) && blocked < end
        {
            let time = beyond.map_or((blocked + stride).min(end), |beyond| blocked.midpoint(beyond.0));
            let shot = self.family.shot(time).ok().filter(|shot| self.is_slow_enough(shot));
            let room = shot.map(|shot| self.follow(scene, &shot)).transpose()?;
            if room.is_some_and(|room| {
                self.first_touch(&room, &|pass| Some((obstacle.touch(pass)?, ()))).is_some()
            }) {
                (blocked, stride) =
                    (time, if beyond.is_none() { (2.0 * stride).min(0.3 * time) } else { stride });
            } else {
                beyond = Some((time, shot));
            }
        }
        Ok(beyond.and_then(|beyond| beyond.1))
    }

    fn clearest(&mut self, most: f64) -> Result<Shot, NoShot> {
        let (mut best, mut enough, mut too_much) = (self.quickest(0.0)?, self.margin, None::<f64>);
        self.widening = 0.25;
        for _ in 0..10 {
            self.margin = too_much.map_or(most, |too_much| enough.midpoint(too_much));
            if self.margin <= enough * 1.01 {
                break;
            }
            // With more room, no quicker shot can be clear.
            match self.quickest(best.time) {
                Ok(shot) => (best, enough) = (shot, self.margin),
                Err(_) => too_much = Some(self.margin),
            }
        }
        self.margin = enough;
        Ok(best)
    }

    fn arriving_at(&mut self, angle: f64) -> Result<Shot, NoShot> {
        let (aim, up) = (self.family.aim, self.wish.up);
        let off = |start, time| {
            Some(elevation(-Flight::new(aim.model, start, time).motion(time).ok()?.velocity, up) - angle)
        };
        let mut family = Family::new(aim);
        family.fastest = self.family.fastest;
        family.first_with(
            |start, time| off(*start, time),
            |shot| {
                off(aim.start(shot.velocity - aim.muzzle.velocity), shot.time)
                    .is_some_and(|off| off.abs() < 1e-5)
                    && self.only(*shot).is_ok()
            },
        )
    }
}
