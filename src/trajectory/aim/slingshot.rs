//! Shots at one speed among gravity wells. A strong well folds the reach over itself, so that its spheres miss some shots. So shots
//! are also flown in many directions, and those that pass nearest are brought onto the target.

use super::fan::{Fan, step_cost};
use super::lanes::finish;
use super::reach::{Bearing, HAIR};
use super::search::{EXACT, Search};
use super::{Aim, MAX_SEARCH_STEPS, MAX_SHOTS, Shot, Shots};
use arrayvec::ArrayVec;
use glam::{DMat3, DVec2, DVec3};
use std::f64::consts::TAU;

/// Round the plane of the muzzle, the target and the well that matters most, and off it.
const IN_PLANE: usize = 64;
const OFF_PLANE: usize = 32;
/// How many of the passes are followed up, and for how many flights.
const TRIES: usize = 24;
const ROUNDS: u32 = 24;

#[derive(Clone, Copy)]
struct Pass {
    direction: DVec3,
    time: f64,
    /// The miss, over the length of the flight.
    miss: f64,
}

pub fn shots(aim: &Aim, speed: f64) -> Shots {
    // The spheres get a quarter of the work, and the trial flights up to half.
    let quarter = MAX_SEARCH_STEPS / step_cost(aim.model) / 4;
    let (mut search, mut fan) = (Search::new(aim, speed, None), Fan::new(aim, None));
    search.fan.give_up(3 * quarter);
    fan.give_up(quarter);
    let (mut shots, mut passes) = (finish(search.shots(MAX_SHOTS)), ArrayVec::<Pass, { TRIES + 1 }>::new());
    let affordable = f64::from(2 * quarter) / (IN_PLANE + OFF_PLANE) as f64;
    let horizon = aim.horizon().min(affordable * aim.model.time_step());
    for direction in directions(aim) {
        fan.spend((horizon / aim.model.time_step()) as u32);
        fly_past(aim, direction, speed, horizon, |pass| {
            // A late pass is less likely to lead to the quickest shot.
            let rank = |pass: &Pass| (pass.miss + 0.02) * pass.time;
            // Neighbours lead to the same shot.
            let is_beside = |other: &Pass| {
                other.direction.distance(pass.direction) < 0.15
                    && (other.time - pass.time).abs() < 0.1 * pass.time
            };
            if passes.iter().any(|other| is_beside(other) && other.miss <= pass.miss) {
                return;
            }
            passes.retain(|other| !is_beside(other));
            passes.insert(passes.partition_point(|other| rank(other) <= rank(&pass)), pass);
            passes.truncate(TRIES);
        });
    }
    for shot in passes.iter().filter_map(|pass| home_in(aim, &mut fan, speed, pass.direction, pass.time)) {
        let is_same = |other: &Shot| {
            other.velocity.distance(shot.velocity) < 1e-3 * speed
                && (other.time - shot.time).abs() < 1e-3 * shot.time
        };
        let place = shots.all.partition_point(|other| other.time <= shot.time);
        if !shots.all.iter().any(is_same) && place < shots.all.capacity() {
            shots.all.truncate(shots.all.capacity() - 1);
            shots.all.insert(place, shot);
        }
    }
    // One shot alone is the direct one.
    shots.lob_is_later = shots.all.len() == 1;
    shots.gave_up = horizon < aim.horizon() || fan.is_spent();
    shots
}

fn directions(aim: &Aim) -> impl Iterator<Item = DVec3> {
    let (from, to, wells) =
        (aim.muzzle.position, aim.target.at(0.0).position, aim.model.forces.iter().flat_map(|it| &it.wells));
    let x = (to - from).normalize_or(DVec3::X);
    let pulls = wells.map(|well| {
        let way = well.position - from.midpoint(to);
        way.reject_from_normalized(x)
            * (well.strength.abs()
                / (way.length_squared() + well.radius * well.radius)
                / way.length().max(well.radius))
    });
    let aside = pulls
        .chain([aim.model.physics.gravity.reject_from_normalized(x)])
        .max_by(|a, b| a.length().total_cmp(&b.length()));
    let y = aside.and_then(DVec3::try_normalize).unwrap_or(Bearing::new(x).across[0]);
    let mut all = aim.model.forces.iter().flat_map(|it| &it.wells);
    let is_flat =
        all.all(|well| (well.position - from).dot(x.cross(y)).abs() <= 1e-6 * well.position.distance(from));
    let at = move |turns: f64, height: f64| {
        let around = DVec2::from_angle(TAU * turns) * (1.0 - height * height).sqrt();
        x * around.x + y * around.y + x.cross(y) * height
    };
    let off_plane = (0..if is_flat { 0 } else { OFF_PLANE })
        .map(move |it| at(it as f64 * 0.618_034, (2 * it + 1) as f64 / OFF_PLANE as f64 - 1.0));
    (0..IN_PLANE).map(move |it| at(it as f64 / IN_PLANE as f64, 0.0)).chain(off_plane)
}

/// Gives each time at which a shot stops nearing the target.
fn fly_past(aim: &Aim, direction: DVec3, speed: f64, horizon: f64, mut found: impl FnMut(Pass)) {
    let (h, mut body) = (aim.model.time_step(), aim.model.physics.cap_launch(aim.start(direction * speed)));
    let (mut gap, mut flown, mut is_nearing) = (aim.target.at(0.0).position - body.position, 0.0, false);
    let steps = libm::ceil(horizon / h) as u32;
    for step in 0..steps {
        let time = f64::from(step) * h;
        aim.model.take(&mut body, time);
        let next = aim.target.at(time + h).position - body.position;
        let (way, from) = (next - gap, std::mem::replace(&mut gap, next));
        flown += way.length();
        let nears = next.dot(way) < 0.0 && step + 1 < steps;
        if !nears && (is_nearing || from.dot(way) < 0.0) {
            let share = (-from.dot(way) / way.length_squared()).clamp(0.0, 1.0);
            let pass = Pass {
                direction,
                time: (time + share * h).min(horizon),
                miss: (from + way * share).length() / flown,
            };
            pass.miss.is_finite().then(|| found(pass));
        }
        is_nearing = nears;
    }
}

/// Newton's method, in the two angles and the time.
pub fn home_in(aim: &Aim, fan: &mut Fan, speed: f64, mut direction: DVec3, mut time: f64) -> Option<Shot> {
    let (mut best, mut step) = ((f64::MAX, direction, time), (DVec3::ZERO, 0.0));
    for _ in 0..ROUNDS {
        let (bearing, target) = (Bearing::new(direction), aim.target.at(time));
        fan.launch(bearing.fan().map(|direction| aim.start(direction * speed)));
        let [body, first, second, _] = fan.at(time)?.bodies;
        let miss = target.position - body.position;
        if miss.length() <= 0.2 * EXACT * speed * time {
            return aim.shot(direction * speed, time).ok();
        }
        if miss.length() < best.0 {
            let moves = [first, second].map(|other| (other.position - body.position) / HAIR);
            let change =
                DMat3::from_cols(moves[0], moves[1], body.velocity - target.velocity).try_inverse()? * miss;
            let share = (0.2 / change.truncate().length()).min(0.3 * time / change.z.abs()).min(1.0);
            best = (miss.length(), direction, time);
            step = ((bearing.across[0] * change.x + bearing.across[1] * change.y) * share, change.z * share);
        } else {
            step = (step.0 * 0.4, step.1 * 0.4);
        }
        (direction, time) = ((best.1 + step.0).try_normalize()?, (best.2 + step.1).min(aim.horizon()));
    }
    None
}
