//! Aiming in closed form: with no forces, below the speed cap, at a target with a constant velocity.
//!
//! A launch w, relative to the muzzle, moves the body by A(t)·w beyond where it would be if only let go. So
//! it hits at time t if A(t)·w = R(t), the gap from that dropped body to the target. Each way of aiming is a
//! way of choosing t.

use super::arcs::{self, Arcs};
use super::cone::Cone;
use super::{Answer, NoShot, Shot, Shots};
use crate::trajectory::engine::Motion;
use crate::trajectory::formula::Basis;
use crate::trajectory::model::{MAX_ROUNDS, MAX_TIME, Model};
use crate::trajectory::track::Track;

use glam::{DVec3, DVec4};

pub struct Closed<'a> {
    model: &'a Model,
    muzzle: Motion,
    /// R.
    gap: Track<DVec3>,
    target: Motion,
    /// The last tick at which a hit counts.
    last: f64,
}

impl<'a> Closed<'a> {
    pub fn new(model: &'a Model, muzzle: Motion, target: Motion, max_time: f64) -> Self {
        let (dropped, tick) = (model.track(&muzzle), model.formula.tick);
        let (start, n) = (target.position - dropped.start, target.velocity * tick - dropped.n);
        let gap = Track { start, n, p: -dropped.p, q: -dropped.q };
        Self { model, muzzle, gap, target, last: max_time / tick }
    }

    /// Adds the `most` quickest shots at `speed`, and perhaps more. False if the cap may change them.
    #[inline]
    pub fn at_speed(&self, speed: f64, most: usize, shots: &mut Shots) -> bool {
        let mut is_capped = false;
        let mut offer = |shot: Answer| match shot {
            Ok(shot) => _ = shots.all.try_push(shot),
            Err(miss) => is_capped |= miss == NoShot::Capped,
        };
        let is_missed = self.seems_far(speed) && self.reach(speed, 0.0).is_missed(self.first_guess());
        let arcs =
            if is_missed || self.gap.start == DVec3::ZERO { None } else { self.quick_arcs(speed, most > 1) };
        if let Some((low, high)) = arcs {
            for at in [Some(low), high].iter().flatten().filter(|at| at.n <= self.last) {
                offer(self.shot(at.n, self.launch(at)));
            }
            shots.lob_is_later = high.is_some_and(|high| high.n > self.last);
        } else if !is_missed {
            if self.gap.start == DVec3::ZERO {
                offer(self.shot(0.0, self.model.up(DVec3::ZERO) * speed));
            }
            let reach = self.reach(speed, 0.0);
            reach.crossings(|tick| offer(self.hit(tick)));
            if !shots.all.is_empty() && reach.distance_outside(self.last)[0] < 0.0 {
                let later = Cone { last: MAX_TIME / self.model.formula.tick, ..reach };
                shots.lob_is_later = later.distance_outside(later.last)[0] > 0.0;
            }
        }
        let needed = shots.all.get(most - 1).map_or(self.last * self.model.formula.tick, |shot| shot.time);
        !is_capped && !self.cap_matters(speed, needed)
    }

    /// Whether a shot at `speed` that is held back by the cap may hit within `time`, though the closed form doesn't show it.
    #[inline]
    pub fn cap_matters(&self, speed: f64, time: f64) -> bool {
        let (physics, formula) = (&self.model.physics, &self.model.formula);
        if physics.max_speed == f64::INFINITY {
            return false;
        }
        let (pull, fastest) = (physics.gravity.length(), speed + self.muzzle.velocity.length());
        let free_time = (physics.max_speed - fastest) / pull - physics.time_step;
        if free_time >= time
            || (free_time > 0.0 && 1.1 * pull * formula.tick < formula.rate * physics.max_speed)
        {
            return false;
        }
        // Not if every shot is already below the target by then, and falling away from it.
        let (at, up) = (formula.exact(free_time.max(0.0) / formula.tick), physics.gravity / -pull);
        let lead = Track { p: self.gap.p.dot(up) - speed * formula.drift, ..self.gap.along(up) };
        let sinks =
            self.target.velocity.dot(up) * formula.tick * formula.rate < -pull * formula.tick * formula.tick;
        !(free_time > 0.0 && lead.value(&at) > 0.0 && lead.slope(&at) > 0.0 && !sinks)
    }

    /// The launch at `speed` that comes nearest to a target that is out of reach.
    pub fn closest(&self, speed: f64) -> Answer {
        let miss = self.reach(speed, 0.0);
        let tick = self.least(|tick| miss.distance_outside(tick)[0], |miss| self.reach(speed, miss));
        // At tick 0 every launch is as near as any other, and this one points at the target.
        let (formula, at) = (&self.model.formula, self.model.formula.exact(tick));
        let launch = self.gap.value(&at).normalize_or(self.model.up(DVec3::ZERO)) * speed;
        let shot = self.shot(tick, launch)?;
        let impact = shot.impact - self.gap.value(&at) + launch * (formula.drift * at.p);
        Ok(Shot { impact, misses: true, ..shot })
    }

    pub fn in_time(&self, time: f64) -> Answer {
        self.hit(time / self.model.formula.tick)
    }

    pub fn at_least_speed(&self) -> Answer {
        if self.gap.start == DVec3::ZERO {
            return self.shot(0.0, DVec3::ZERO);
        }
        let speed = |tick| self.launch(&self.model.formula.exact(tick)).length();
        self.hit(self.least(speed, |speed| self.reach(speed, 0.0)))
    }

    /// The quickest shot that leaves the muzzle at `angle` above the horizontal.
    pub fn at_angle(&self, angle: f64, up: DVec3) -> Answer {
        let (sin, cos) = libm::sincos(angle);
        let (mut result, upright) = (Err(NoShot::OutOfReach), cos < 1e-6);
        if !upright {
            let lean = if sin < 0.0 { -cos } else { cos };
            let track = self.gap.map(|gap| (gap.reject_from_normalized(up) * sin).extend(gap.dot(up) * lean));
            Cone { formula: &self.model.formula, track, last: self.last }
                .crossings(|tick| result = result.or_else(|_| self.hit(tick)));
        }
        result
    }

    /// The shot whose flight tops out `height` above the muzzle, and which comes down on the target.
    pub fn with_apex(&self, height: f64, up: DVec3) -> Answer {
        let formula = &self.model.formula;
        let (climb, _) = self.model.climb(height, up, self.last).ok_or(NoShot::OutOfReach)?;
        let lead = Track { p: climb * formula.drift, ..self.gap.along(-up) };
        let (top, slack) =
            (lead.apex_tick(formula, self.last), 1e-6 * (height + self.target.position.dot(up).abs()));
        let grazes = lead.value(&formula.exact(top)).abs() <= slack;
        match lead.drops_below_zero(formula, [0.0, self.last]).or(grazes.then_some(top)) {
            Some(0.0) if self.gap.start == DVec3::ZERO => {
                self.shot(0.0, up * (climb - self.muzzle.velocity.dot(up)))
            }
            Some(tick) => self.hit(tick),
            None => Err(NoShot::OutOfReach),
        }
    }

    /// The target is inside this cone while a launch at `speed` can come within `margin` of it.
    #[inline]
    fn reach(&self, speed: f64, margin: f64) -> Cone<'a> {
        let (gap, formula) = (&self.gap, &self.model.formula);
        let (start, p) = (gap.start.extend(margin), gap.p.extend(speed * formula.drift));
        Cone {
            formula,
            track: Track::<DVec4> { start, n: gap.n.extend(0.0), p, q: gap.q.extend(0.0) },
            last: self.last,
        }
    }

    /// The tick of the slowest shot at a still target without damping, and a fair start otherwise.
    #[inline]
    fn first_guess(&self) -> f64 {
        let ratio = self.gap.start.length_squared() / self.model.physics.gravity.length_squared();
        ((2.0 * ratio.sqrt()).sqrt() / self.model.formula.tick).min(self.last)
    }

    /// A rough guess, which only chooses what is tried first: the target is beyond what gravity and damping leave of the range.
    #[inline]
    fn seems_far(&self, speed: f64) -> bool {
        let (formula, gravity, offset) = (&self.model.formula, self.model.physics.gravity, self.gap.start);
        let distance = offset.length();
        let needed = gravity.length() * distance - gravity.dot(offset);
        needed > speed * (speed - 1.1 * distance * formula.rate / formula.tick)
    }

    /// The quick way. With a still muzzle and target, the speed needed falls and rises only once as the flight time
    /// grows, so there is only one low and one high arc. Otherwise that must be shown.
    #[inline]
    fn quick_arcs(&self, speed: f64, with_high: bool) -> Option<Arcs> {
        let formula = &self.model.formula;
        if self.muzzle.velocity == DVec3::ZERO && self.target.velocity == DVec3::ZERO {
            return arcs::to_still_target(
                formula,
                self.model.physics.gravity,
                self.gap.start,
                speed,
                with_high,
            );
        }
        let reach = self.reach(speed, 0.0);
        arcs::through(&reach, with_high).filter(|_| reach.has_one_dip(self.last.max(MAX_TIME / formula.tick)))
    }

    /// The tick at which `cost` is least. `cheaper` gives the cone within which it is below a given cost; its
    /// deepest point is the next try. This is Dinkelbach's method, and finds the global minimum.
    fn least(&self, cost: impl Fn(f64) -> f64, cheaper: impl Fn(f64) -> Cone<'a>) -> f64 {
        let mut best = (self.first_guess(), cost(self.first_guess()));
        for _ in 0..MAX_ROUNDS {
            let before = best.1;
            for &tick in cheaper(before).key_ticks().all() {
                let cost = cost(tick);
                if cost < best.1 {
                    best = (tick, cost);
                }
            }
            if best.1 >= before - 1e-12 * before.abs() || before.is_nan() {
                break;
            }
        }
        best.0
    }

    /// The launch, relative to the muzzle, that hits at that time.
    #[inline(always)]
    fn launch(&self, at: &Basis) -> DVec3 {
        self.gap.value(at) * (1.0 / (self.model.formula.drift * at.p))
    }

    #[inline]
    fn hit(&self, tick: f64) -> Answer {
        self.shot(tick, self.launch(&self.model.formula.exact(tick)))
    }

    fn shot(&self, tick: f64, launch: DVec3) -> Answer {
        let (velocity, time) = (self.muzzle.velocity + launch, tick * self.model.formula.tick);
        let impact = self.target.position + self.target.velocity * time;
        if !(velocity.as_vec3().is_finite() && impact.as_vec3().is_finite()) {
            return Err(NoShot::OutOfReach);
        }
        if self.model.touches_cap(velocity, time) {
            return Err(NoShot::Capped);
        }
        Ok(Shot { velocity, time, impact, misses: false })
    }
}
