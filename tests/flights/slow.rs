//! Flights as a game would step them, written from the manual and with none of the library's code.

use super::*;

/// Each engine's rule as a recipe: Gravity, Damp, Cap, and X to move, with a bar after the sub-step.
pub fn step_slowly(physics: &BolidePhysics, gravity: DVec3, position: &mut DVec3, velocity: &mut DVec3) {
    let linear: fn(f32, f32) -> f32 = |c, h| (1.0 - c * h).max(0.0);
    let pade: fn(f32, f32) -> f32 = |c, h| 1.0 / (1.0 + c * h);
    let (recipe, damp) = match physics.engine {
        BOLIDE_ENGINE_PHYSX | BOLIDE_ENGINE_JOLT => ("GDCX|", linear),
        BOLIDE_ENGINE_BOX2D_2 => ("GDCX|", pade),
        BOLIDE_ENGINE_BOX2D_3 => ("DGCX|", pade),
        BOLIDE_ENGINE_GODOT | BOLIDE_ENGINE_GODOT_JOLT => ("DGCX|", linear),
        BOLIDE_ENGINE_RAPIER => ("GCX|D", pade),
        _ => ("DGCX|", (|c: f32, h: f32| libm::pow(1.0 - f64::from(c), h.into()) as f32) as _),
    };
    let whole = f64::from(physics.time_step);
    let (each, last) = recipe.split_once('|').unwrap();
    let caps = [f64::from(physics.max_speed), f64::from(physics.max_translation) / whole];
    let cap = caps.into_iter().filter(|&cap| cap > 0.0).fold(f64::MAX, f64::min);
    for (actions, times) in [(each, physics.sub_steps), (last, 1)] {
        let h = whole / f64::from(times);
        for action in (0..times).flat_map(|_| actions.chars()) {
            match action {
                'G' => *velocity += gravity * h,
                'D' => *velocity *= f64::from(damp(physics.damping, h as f32)),
                'C' => *velocity = velocity.clamp_length_max(cap),
                _ => *position += *velocity * h,
            }
        }
    }
}

pub fn wells_of(physics: &BolidePhysics) -> Vec<BolideWell> {
    let BolidePhysics { well0, well1, well2, well3, well4, well5, well6, well7, .. } = *physics;
    [well0, well1, well2, well3, well4, well5, well6, well7][..physics.well_count as usize].to_vec()
}

/// For a step of length `h`.
pub fn forces(physics: &BolidePhysics, position: DVec3, velocity: DVec3, time: f64, h: f64) -> DVec3 {
    let air = velocity - wide(physics.wind);
    let spin = wide(physics.spin) * libm::exp(-f64::from(physics.spin_damping) * time);
    let burn = if physics.thrust_time == 0.0 {
        1.0
    } else {
        ((f64::from(physics.thrust_time) - time) / h).clamp(0.0, 1.0)
    };
    let pull = |well: &BolideWell| {
        let way = wide(well.position) - position;
        let distance = way.length().max(well.radius.into());
        way * f64::from(well.strength) / (distance * distance * distance)
    };
    -f64::from(physics.drag) * air.length() * air
        + f64::from(physics.lift) * spin.cross(air)
        + velocity.normalize_or_zero() * f64::from(physics.thrust) * burn
        + if physics.well_count == 0 { DVec3::ZERO } else { wells_of(physics).iter().map(pull).sum() }
}

/// The body's place at each step. The ideal flight takes tiny ones, by the midpoint rule.
pub struct Flown {
    pub points: Vec<DVec3>,
    pub h: f64,
}

impl Flown {
    pub fn new(physics: &BolidePhysics, launch: &BolideMotion, time: f64) -> Self {
        let (mut position, mut velocity, gravity) =
            (wide(launch.position), wide(launch.velocity), wide(physics.gravity));
        if matches!(physics.engine, BOLIDE_ENGINE_JOLT | BOLIDE_ENGINE_GODOT_JOLT) && physics.max_speed > 0.0
        {
            velocity = velocity.clamp_length_max(physics.max_speed.into());
        }
        let h = if physics.engine == BOLIDE_ENGINE_IDEAL { 1.0 / 2400.0 } else { physics.time_step.into() };
        let mut points = vec![position];
        for now in (0..=(time / h) as usize).map(|step| step as f64 * h) {
            let pull = gravity + forces(physics, position, velocity, now, h);
            if physics.engine == BOLIDE_ENGINE_IDEAL {
                let damping = f64::from(physics.damping);
                let half = velocity + (pull - velocity * damping) * (0.5 * h);
                velocity += (gravity - half * damping
                    + forces(physics, position + velocity * (0.5 * h), half, now + 0.5 * h, 1e-9))
                    * h;
                position += half * h;
            } else {
                step_slowly(physics, pull, &mut position, &mut velocity);
            }
            points.push(position);
        }
        Self { points, h }
    }

    pub fn of_shot(physics: &BolidePhysics, aim: &BolideAim, shot: &BolideShot) -> Self {
        let barrel = (wide(shot.velocity) - wide(aim.muzzle.velocity)).normalize_or_zero()
            * f64::from(aim.barrel_length);
        Self::new(physics, &moving(wide(aim.muzzle.position) + barrel, wide(shot.velocity)), shot.time.into())
    }

    pub fn at(&self, time: impl Into<f64>) -> DVec3 {
        let steps = time.into() / self.h;
        self.points[steps as usize].lerp(self.points[steps as usize + 1], steps.fract())
    }
}

pub fn target_at(aim: &BolideAim, time: impl Into<f64>) -> DVec3 {
    let time = time.into();
    wide(aim.target.position)
        + wide(aim.target.velocity) * time
        + wide(aim.target_acceleration) * (0.5 * time * time)
}

pub fn miss(physics: &BolidePhysics, aim: &BolideAim, shot: &BolideShot) -> f64 {
    Flown::of_shot(physics, aim, shot).at(shot.time).distance(target_at(aim, shot.time))
}

/// Evenly spread over all directions.
pub fn any_direction(rng: &mut Rng) -> DVec3 {
    std::iter::repeat_with(|| rng.vector(1.0))
        .find(|it| (0.01..1.0).contains(&it.length_squared()))
        .unwrap()
        .normalize()
}

/// A real engine at its defaults, with drag up to 0.03 and wind up to 12.
pub fn windy(rng: &mut Rng) -> BolidePhysics {
    let wind = narrow(any_direction(rng) * rng.between(0.0, 12.0));
    BolidePhysics { drag: rng.between(0.0, 0.03) as f32, wind, ..physics(rng.pick(&ENGINES).1) }
}

/// Any engine, with some of every force.
pub fn stormy(rng: &mut Rng) -> BolidePhysics {
    let mut physics = BolidePhysics {
        drag: rng.pick(&[0.0, 0.002, 0.02]),
        wind: narrow(rng.vector(7.0)),
        ..physics(any_engine(rng))
    };
    (physics.lift, physics.spin, physics.spin_damping) =
        (rng.pick(&[0.0, 0.004]), narrow(rng.vector(40.0)), rng.pick(&[0.0, 0.3]));
    (physics.thrust, physics.thrust_time) = (rng.pick(&[0.0, 0.0, 6.0]), rng.pick(&[0.0, 0.25, 1.0]));
    physics
}
