//! Shots at one speed, by flying them.
//!
//! A shot hits when the target enters or leaves the reach. One flight shows roughly when that happens, for every direction.
//! The next is aimed for that time and shows it better. Near the answer this is Newton's method.

use super::fan::Fan;
use super::lanes::Seat;
use super::reach::{Bearing, Reach};
use super::slingshot::home_in;
use super::{Aim, Answer, NoShot, Shot, Shots};
use crate::math::roots::peak;
use glam::DVec3;

/// For each shot that is looked for.
const MAX_FLIGHTS: u32 = 40;
const MAX_LOOKS: u32 = 20_000;
/// The miss that is let pass, as a share of the reach. A float's velocity is hardly finer.
pub const EXACT: f64 = 5e-7;

pub struct Search<'a> {
    aim: &'a Aim<'a>,
    speed: f64,
    horizon: f64,
    pub fan: Fan<'a>,
    bearing: Bearing,
    /// Gravity's and the target's acceleration, by their sizes.
    pull: f64,
    /// 1 while the target is outside the reach, and −1 while it is inside. It stays so until `floor` at least.
    side: f64,
    floor: f64,
    gave_up: bool,
}

enum Event {
    /// The target crosses this much later.
    Crossing(Reach, f64),
    /// It comes so near that a shot in its direction must decide.
    Close(Reach),
}

impl<'a> Search<'a> {
    pub fn new(aim: &'a Aim<'a>, speed: f64, seat: Option<Seat<'a>>) -> Self {
        let (model, now) = (aim.model, aim.target.at(0.0));
        let (gap, drift) = (now.position - aim.muzzle.position, now.velocity - aim.muzzle.velocity);
        let (gravity, drag) =
            (model.physics.gravity, model.forces.as_ref().map_or(0.0, |forces| forces.drag));
        let (distance, pull) = (gap.length(), gravity.length() + aim.target.pull());
        let time = (distance / speed * (1.0 + 0.5 * drag * distance)).min(speed / pull).min(aim.max_time);
        let lead = gap + (drift + (aim.target.acceleration - gravity) * (0.5 * time)) * time;
        let bearing = Bearing::new(lead.normalize_or(model.up(DVec3::ZERO)));
        // Nothing can meet sooner than at the greatest closing speed.
        let more = model.forces.as_ref().map_or(0.0, |it| it.thrust.abs() + it.surface_gravity());
        let closing = speed
            + drift.length()
            + model.forces.as_ref().map_or(0.0, |it| it.wind.length() + 2.0 * aim.muzzle.velocity.length());
        let outside = distance - aim.barrel;
        let floor = if outside == 0.0 {
            0.01 * model.time_step()
        } else {
            0.9 * time_to_close(outside.abs(), -closing, pull + more)
        };
        let (horizon, side) = (aim.horizon(), if outside > 0.0 { 1.0 } else { -1.0 });
        Self {
            aim,
            speed,
            horizon,
            fan: Fan::new(aim, seat),
            bearing,
            pull,
            side,
            floor: floor.min(horizon),
            gave_up: false,
        }
    }

    pub async fn shots(&mut self, most: usize) -> Shots {
        let mut shots = Shots::default();
        if self.aim.barrel == 0.0 && self.aim.target.at(0.0).position == self.aim.muzzle.position {
            shots.all.extend(self.aim.shot(self.aim.model.up(DVec3::ZERO) * self.speed, 0.0));
            self.launch(self.bearing.along);
            let reach = if self.fan.fly_to(self.floor).await { self.reach(self.floor) } else { None };
            self.side = reach.map_or(1.0, |reach| 1f64.copysign(reach.outside));
        }
        while shots.all.len() < most && self.horizon > 0.0 {
            let Some(shot) = self.crossing().await else { break };
            shots.all.push(shot);
            (self.side, self.floor) = (-self.side, shot.time);
        }
        shots.lob_is_later = self.side < 0.0 && self.aim.model.physics.gravity != DVec3::ZERO;
        shots.gave_up = self.gave_up || self.fan.is_spent();
        shots
    }

    fn launch(&mut self, direction: DVec3) {
        self.bearing = Bearing::new(direction);
        self.fan.launch(self.bearing.fan().map(|direction| self.aim.start(direction * self.speed)));
    }

    /// After the fan has been flown to that time.
    #[inline]
    fn reach(&self, time: f64) -> Option<Reach> {
        Reach::new(time, self.fan.snapshot(time), self.aim.target.at(time))
    }

    /// For a search with no seat.
    fn look(&mut self, time: f64) -> Option<Reach> {
        Reach::new(time, self.fan.at(time)?, self.aim.target.at(time))
    }

    /// The next shot after the floor.
    async fn crossing(&mut self) -> Option<Shot> {
        let (floor, mut nearest) = (self.floor, None);
        if let Some(shot) = self.follow_spheres(&mut nearest).await {
            return Some(shot);
        }
        // At the cap, shots that start downwards bunch up, and show little of those that start upwards.
        let (model, up) = (self.aim.model, self.aim.model.up(DVec3::ZERO));
        if self.side > 0.0
            && self.bearing.along.dot(up) < 0.3
            && model.forces.is_none()
            && model.touches_cap(self.bearing.along * self.speed, self.horizon)
        {
            (self.bearing.along, self.floor) =
                ((self.bearing.along.reject_from_normalized(up) * 2.0 + up).normalize(), floor);
            if let Some(shot) = self.follow_spheres(&mut nearest).await {
                return Some(shot);
            }
        }
        // After long at the cap or in a gale, the reach may be so far from round that its spheres lead nowhere.
        let (_, direction, time) = nearest?;
        let found = home_in(self.aim, &mut Fan::new(self.aim, None), self.speed, direction, time)?;
        (self.bearing.along, self.floor, self.gave_up) =
            ((found.velocity - self.aim.muzzle.velocity).normalize(), floor, false);
        self.follow_spheres(&mut None).await
    }

    /// If the spheres stay in doubt, `nearest` has the least miss that was flown, with its direction and time.
    async fn follow_spheres(&mut self, nearest: &mut Option<(f64, DVec3, f64)>) -> Option<Shot> {
        let (mut direction, mut start, mut last_turn, mut doubts) =
            (self.bearing.along, self.floor, DVec3::ZERO, 0);
        for flight in 0..MAX_FLIGHTS {
            self.launch(direction);
            let (reach, later) = match self.scan(start, doubts < 4).await? {
                Event::Crossing(reach, later) => (reach, Some(later)),
                Event::Close(reach) => (reach, None),
            };
            let miss = reach.position.distance(reach.target.position);
            if flight >= 2 && nearest.is_none_or(|nearest| miss < nearest.0) {
                *nearest = Some((miss, direction, reach.time));
            }
            let next = reach.aim(&self.bearing, later.unwrap_or(0.0));
            let turn = next - direction;
            if let Some(later) = later.filter(|&later| self.is_exact(&reach, turn.length(), later)) {
                self.bearing.along = next;
                return self.aim.shot(next * self.speed, reach.time + later).ok();
            }
            // Where the true surface is far from round, the turns may swing to and fro.
            let is_swing = turn.dot(last_turn) < -0.5 * last_turn.length_squared();
            let share =
                if is_swing { last_turn.length() / (last_turn.length() + turn.length()) } else { 1.0 };
            (direction, last_turn) =
                (if is_swing { (direction + turn * share).normalize_or(next) } else { next }, turn * share);
            (start, doubts) = later.map_or((self.floor, doubts + 1), |later| (reach.time + later, doubts));
        }
        self.gave_up = true;
        None
    }

    /// Whether the next shot needn't be flown: what Newton's step leaves out is too small to matter.
    fn is_exact(&self, reach: &Reach, turn: f64, later: f64) -> bool {
        let bend = (reach.acceleration.length() + self.pull) * (later.abs() + self.aim.model.time_step());
        let speed = reach.growth.abs() + reach.gap.velocity.length();
        let left = turn * turn * reach.radius
            + (turn * speed + bend) * later.abs()
            + (reach.outside + reach.slope * later).abs();
        let swerve = || {
            self.aim
                .target
                .at(reach.time + later)
                .position
                .distance(reach.target.position + reach.target.velocity * later)
        };
        let allowed = EXACT * reach.radius + 1e-15 * reach.position.abs().max_element();
        left <= allowed && (self.aim.target.route.is_none() || swerve() <= allowed)
    }

    /// Follows the present flight from `start`, in strides that can't pass over a crossing. `None` if there is none.
    async fn scan(&mut self, start: f64, is_wary: bool) -> Option<Event> {
        let (mut time, mut last, mut least_sure) = (start, None::<Reach>, None::<Reach>);
        for _ in 0..MAX_LOOKS {
            let reach = self.fan.fly_to(time).await.then(|| self.reach(time))??;
            let (left, slope) = (self.side * reach.outside, self.side * reach.slope);
            let forces = reach.acceleration.distance(self.aim.model.physics.gravity);
            let swing =
                reach.gap.velocity.length_squared() / (reach.radius + reach.outside).max(0.1 * reach.radius);
            let later = -left / slope;
            let is_near = slope < 0.0
                && left.abs() * (self.pull + forces + swing) <= 0.5 * slope * slope
                && later.abs() <= 0.2 * time;
            if is_near && time + later >= self.floor && time + later <= self.horizon {
                return Some(Event::Crossing(reach, later));
            }
            match last {
                // It has gone too far.
                Some(last) if left < 0.0 && self.side * last.outside > 0.0 => {
                    return Some(Event::Crossing(
                        reach,
                        (last.time - time) * reach.outside / (reach.outside - last.outside),
                    ));
                }
                None if start > self.floor && (left < 0.0 || slope >= 0.0) => {
                    return Some(Event::Close(reach));
                }
                Some(last) if self.side * last.slope < 0.0 && slope >= 0.0 => {
                    least_sure = None;
                    let nearest = if left < self.side * last.outside { reach } else { last };
                    if is_wary && self.is_doubtful(&nearest) {
                        return Some(Event::Close(nearest));
                    }
                    self.floor = time;
                }
                // The sphere has the target on the wrong side from the start, and further in.
                _ if left < 0.0 && slope < 0.0 && time > self.floor => {
                    return is_wary.then_some(Event::Close(reach));
                }
                _ => {}
            }
            let margin = |reach: &Reach| self.side * reach.outside - reach.doubt();
            if last.is_some()
                && margin(&reach) < least_sure.as_ref().map_or(-0.01 * reach.radius, margin)
                && self.is_doubtful(&reach)
            {
                least_sure = Some(reach);
            }
            if time >= self.horizon || self.is_gone(&reach, last.as_ref()) {
                let at_end = Some(reach).filter(|_| slope < 0.0 && self.is_doubtful(&reach));
                return at_end.or(least_sure).filter(|_| is_wary).map(Event::Close);
            }
            // Drag slows the reach's growth, which brings only a target that is inside nearer to its edge.
            let bend =
                self.pull + if self.side > 0.0 && self.only_slows() { 0.25 * forces } else { forces + swing };
            let mut stride = time_to_close(left.max(0.0), slope, bend).min(time + self.aim.model.time_step());
            if self.aim.target.route.is_some() {
                let fastest =
                    reach.growth.abs() + reach.gap.velocity.length() + 2.0 * reach.target.velocity.length();
                stride =
                    stride.min(time_to_close(left.max(0.0), -fastest, bend).max(self.aim.model.time_step()));
            }
            (time, last) = ((time + stride.max(1e-4 * time)).min(self.horizon), Some(reach));
        }
        self.gave_up = true;
        None
    }

    fn only_slows(&self) -> bool {
        self.aim.model.forces.as_ref().is_none_or(|forces| forces.are_only_drag())
    }

    fn is_doubtful(&self, reach: &Reach) -> bool {
        let is_sphere = self.aim.model.forces.is_none() && self.aim.model.physics.max_speed == f64::INFINITY;
        !is_sphere && self.side * reach.outside < reach.doubt()
    }

    /// Whether the reach has fallen away from the target, and neither will turn back.
    fn is_gone(&self, reach: &Reach, last: Option<&Reach>) -> bool {
        let gravity = self.aim.model.physics.gravity;
        let leads_away =
            |pull: DVec3| reach.gap.position.dot(pull) >= 0.0 && reach.gap.velocity.dot(pull) >= 0.0;
        let wind = self.aim.model.forces.as_ref().map_or(DVec3::ZERO, |forces| forces.wind);
        self.side > 0.0
            && reach.outside > reach.radius
            && last.is_some_and(|last| last.slope > 0.0 && reach.slope > 0.0)
            && self.aim.target.route.is_none()
            && self.only_slows()
            && leads_away(-gravity)
            && leads_away(self.aim.target.acceleration)
            && reach.gap.position.dot(reach.target.velocity - wind)
                >= -0.5 * reach.slope * reach.gap.position.length()
    }

    /// The shot that comes nearest.
    pub fn closest(mut self) -> Answer {
        // First by the spheres of a few flights, and then by the true miss at each time.
        let mut best = (f64::MAX, self.floor);
        for _ in 0..3 {
            self.launch(self.bearing.along);
            let horizon = self.horizon;
            let times = std::iter::successors(Some(0.01 * self.floor), |&time| {
                (time < horizon).then(|| (1.2 * time).min(horizon))
            });
            let (mut last, mut direction) = (None, self.bearing.along);
            best.0 = f64::MAX;
            for time in times.take(256) {
                let Some(reach) = self.look(time).filter(|reach| !self.is_gone(reach, last.as_ref())) else {
                    break;
                };
                if reach.outside.abs() < best.0 {
                    (best, direction) = ((reach.outside.abs(), time), reach.aim(&self.bearing, 0.0));
                }
                last = Some(reach);
            }
            self.bearing.along = direction;
        }
        let times = [best.1 / 1.3, (best.1 * 1.3).min(self.horizon)];
        let time = peak(
            |time| self.nearest_at(time).map(|reach| -reach.position.distance(reach.target.position)),
            times,
        )?;
        let reach = Some(self.nearest_at(time)?)
            .filter(|it| it.position.as_vec3().is_finite())
            .ok_or(NoShot::OutOfReach)?;
        Ok(Shot {
            impact: reach.position,
            misses: true,
            ..self.aim.shot(self.bearing.along * self.speed, time)?
        })
    }

    /// Turns the shot until it is as near to the target at this time as it can be.
    fn nearest_at(&mut self, time: f64) -> Result<Reach, NoShot> {
        let (mut direction, mut share, mut best) = (self.bearing.along, 1.0, None::<(Reach, Bearing)>);
        for _ in 0..12 {
            self.launch(direction);
            let miss = |reach: &Reach| reach.position.distance(reach.target.position);
            match self.look(time) {
                Some(reach) if best.is_none_or(|best| miss(&reach) < miss(&best.0)) => {
                    best = Some((reach, self.bearing))
                }
                _ => share *= 0.5,
            }
            let (reach, bearing) = best.ok_or(NoShot::OutOfReach)?;
            direction = bearing.along.lerp(reach.aim(&bearing, 0.0), share).normalize_or(bearing.along);
            self.bearing = bearing;
            if direction.distance(bearing.along) < 1e-4 {
                break;
            }
        }
        best.map(|best| best.0).ok_or(NoShot::OutOfReach)
    }
}

/// The soonest that a gap which changes at `slope` can close, if that slope falls by at most `bend` in a second.
fn time_to_close(gap: f64, slope: f64, bend: f64) -> f64 {
    let root = (slope * slope + 2.0 * bend * gap).sqrt();
    if slope < 0.0 { 2.0 * gap / (root - slope) } else { (root + slope) / bend.max(f64::MIN_POSITIVE) }
}
