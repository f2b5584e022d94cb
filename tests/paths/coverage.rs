//! Flat ribbons, seen from above, against the true shape of a wide line.

use crate::support::path::*;
use crate::support::*;
use crate::surfaces::*;
use bolide::*;
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::f64::consts::{PI, TAU};

fn flat(point: DVec2) -> DVec3 {
    DVec3::new(point.x, 0.0, point.y)
}

/// Whether a point is in a leg's rectangle, or in the join outside a corner.
fn is_in_stroke(row: &[DVec2], closed: bool, half: f64, join: u32, point: DVec2) -> bool {
    let legs = row.len() - usize::from(!closed);
    let way = |leg: usize| row[(leg + 1) % row.len()] - row[leg % row.len()];
    let in_leg = |leg: usize| {
        let (offset, unit) = (point - row[leg], way(leg).normalize());
        (0.0..=way(leg).length()).contains(&offset.dot(unit)) && offset.perp_dot(unit).abs() <= half
    };
    let in_join = |leg: usize| {
        let (offset, before, after) =
            (point - row[(leg + 1) % row.len()], way(leg).normalize(), way(leg + 1).normalize());
        let cosine = (before + after).length() / 2.0;
        let is_within = match join {
            BOLIDE_JOIN_ROUND => offset.length() <= half,
            BOLIDE_JOIN_MITER if cosine >= 0.25 => {
                offset.perp_dot(before).abs().max(offset.perp_dot(after).abs()) <= half
            }
            _ => offset.dot((before - after).normalize()) <= half * cosine,
        };
        offset.dot(before) >= 0.0 && offset.dot(after) <= 0.0 && is_within
    };
    (0..legs).any(in_leg) || (0..legs - usize::from(!closed)).any(in_join)
}

/// Tries points round the path that are clearly inside the shape or outside it.
fn check_cover(
    rng: &mut Rng,
    path: &Path,
    mesh: &Mesh,
    half: f64,
    allowed: [u32; 3],
    is_in: impl Fn(DVec2) -> bool,
) -> Result<(), String> {
    ensure!(mesh.faces().all(|face| face.1.y > -1e-5 * half * half), "a face is upside down");
    let (knots, mut wrong) = (path.knots(), [0; 3]);
    for _ in 0..400 {
        let places = [rng.pick(&knots).position, path.at(rng.between(0.0, path.length())).position];
        let point = (wide(rng.pick(&places)) + rng.vector(1.6 * half)).xz();
        let truth = is_in(point);
        let is_clear = (0..8)
            .all(|step| is_in(point + DVec2::from_angle(f64::from(step) * PI / 4.0) * 0.04 * half) == truth);
        let layers = mesh.layers([0, 2], point);
        if is_clear && layers != usize::from(truth) {
            wrong[layers.min(2)] += 1;
        }
    }
    ensure!(
        wrong.iter().zip(allowed).all(|(&wrong, allowed)| wrong <= allowed),
        "{wrong:?} of 400 points are bare, wrongly covered, or covered twice"
    );
    Ok(())
}

fn check_polyline(rng: &mut Rng, row: &[DVec2], closed: bool, width: f64) -> Result<(), String> {
    check_nearly(rng, row, closed, width, [0; 3])
}

fn check_nearly(
    rng: &mut Rng,
    row: &[DVec2],
    closed: bool,
    width: f64,
    allowed: [u32; 3],
) -> Result<(), String> {
    let path = Path::new(BOLIDE_PATH_POLYLINE, closed, &row.iter().copied().map(flat).collect::<Vec<_>>());
    let (path, join) = (path.framed(rng.pick(&FRAMES)), rng.pick(&JOINS));
    let start = if closed { rng.pick(&[0.0, 0.01, 0.4, 0.99]) * path.length() } else { 0.0 };
    let (facing, sampling) =
        (rng.pick(&[BOLIDE_FACE_NORMALS, BOLIDE_FACE_DIRECTION]), rng.pick(&samplings()));
    let look = BolideSweep { facing, camera: narrow(DVec3::Y), ..sized(width, join) };
    let mesh = ribbon(&path, BolideSampling { start, ..sampling }, look);
    check_cover(rng, &path, &mesh, width / 2.0, allowed, |point| {
        is_in_stroke(row, closed, width / 2.0, join, point)
    })
    .map_err(|fault| {
        format!("{fault}: join {join}, mode {}, width {width}, {} points", sampling.mode, row.len())
    })
}

#[test]
fn a_right_angle_is_covered_once() {
    each_seed(30, |rng| check_polyline(rng, &[DVec2::ZERO, DVec2::X * 20.0, DVec2::splat(20.0)], false, 8.0));
}

fn corner(rng: &mut Rng, degrees: f64, lengths: [f64; 2]) -> [DVec2; 3] {
    let first = rng.between(0.0, TAU);
    let second = first + degrees.to_radians() * rng.pick(&[-1.0, 1.0]);
    [DVec2::from_angle(first) * lengths[0], DVec2::ZERO, DVec2::from_angle(second) * lengths[1]]
}

#[test]
fn a_corner_of_any_angle_is_covered_once() {
    each_seed(200, |rng| {
        let degrees = rng.between(1.0, 179.0);
        let degrees = rng.pick(&[1.0, 179.0, 5.0, degrees, degrees, degrees]);
        let lengths = [(); 2].map(|()| rng.between(1.05, 3.0) / libm::tan(degrees.to_radians() / 2.0) + 1.0);
        let row = corner(rng, degrees, lengths);
        check_polyline(rng, &row, false, 2.0)
    });
}

/// Such legs overlap.
#[test]
fn legs_that_end_inside_each_other_keep_their_width() {
    each_seed(200, |rng| {
        let (degrees, lengths) = (rng.between(2.0, 120.0), [(); 2].map(|()| rng.magnitude(-0.5, 1.0)));
        let row = corner(rng, degrees, lengths);
        check_nearly(rng, &row, false, 2.0, [0, 12, 400])
    });
}

/// Legs that turn from +x by the given angles.
fn legs(steps: impl IntoIterator<Item = (f64, f64)>) -> Vec<DVec2> {
    let mut row = vec![DVec2::ZERO];
    steps
        .into_iter()
        .for_each(|(angle, length)| row.push(row[row.len() - 1] + DVec2::from_angle(angle) * length));
    row
}

#[test]
fn zigzags_are_covered_once() {
    each_seed(100, |rng| {
        let row =
            legs((0..6).map(|leg| (rng.between(0.1, 1.2) * [1.0, -1.0][leg % 2], rng.between(4.0, 9.0))));
        check_polyline(rng, &row, false, 2.0)
    });
}

/// Where legs that are shorter than the half-width turn both ways, small parts may overlap or be cut off.
#[test]
fn short_legs_between_long_ones_leave_only_slivers() {
    each_seed(200, |rng| {
        let middle: Vec<_> =
            (0..1 + rng.below(3)).map(|_| (rng.between(-0.9, 0.9), rng.magnitude(-1.3, 0.3))).collect();
        let ends = [(); 2].map(|()| [(rng.between(-0.9, 0.9), 8.0)]);
        check_nearly(rng, &legs([&ends[0][..], &middle, &ends[1]].concat()), false, 2.0, [12, 0, 30])
    });
}

#[test]
fn short_legs_that_turn_one_way_are_covered_once() {
    each_seed(100, |rng| {
        let (mut angle, last) = (0.0, 2 + rng.below(4));
        let leg = |leg| {
            angle += rng.between(0.02, 0.5);
            (angle, if leg % last == 0 { 8.0 } else { rng.magnitude(-2.0, 0.3) })
        };
        let row = legs((0..=last).map(leg));
        check_polyline(rng, &row, false, 2.0)
    });
}

#[test]
fn a_dense_polyline_round_a_tight_bend_is_covered_once() {
    each_seed(60, |rng| {
        let (pieces, turn, radius) =
            (rng.pick(&[3, 10, 40, 150]), rng.between(0.5, 2.5), rng.between(0.1, 1.5));
        let bend = (0..pieces).map(|piece| {
            (turn * (f64::from(piece) + 0.5) / f64::from(pieces), radius * turn / f64::from(pieces))
        });
        check_polyline(rng, &legs([(0.0, 8.0)].into_iter().chain(bend).chain([(turn, 8.0)])), false, 2.0)
    });
}

#[test]
fn a_closed_path_is_covered_once_wherever_it_starts() {
    each_seed(100, |rng| {
        let count = 3 + rng.below(6);
        let point = |index| {
            DVec2::from_angle(TAU * (f64::from(index) + rng.between(-0.2, 0.2)) / f64::from(count))
                * rng.between(7.0, 15.0)
        };
        let row: Vec<_> = (0..count).map(point).collect();
        check_polyline(rng, &row, true, 2.0)
    });
}

/// A point is in a round-joined stroke if it is near the path, and not past an end.
fn check_curve(rng: &mut Rng, path: &Path, half: f64) -> Result<(), String> {
    let sampling = rng.pick(&[within(0.01), within(0.0005), count(300), count(2000)]);
    let mesh = ribbon(path, sampling, sized(2.0 * half, BOLIDE_JOIN_ROUND));
    let is_in = |point: DVec2| {
        let nearest = path.nearest(flat(point));
        f64::from(nearest.gap) <= half
            && (path.is_closed() || (1e-9..path.length() - 1e-9).contains(&nearest.distance))
    };
    check_cover(rng, path, &mesh, half, [0; 3], is_in).map_err(|fault| format!("{fault}: {sampling:?}"))
}

#[test]
fn the_inside_of_a_tight_bend_does_not_fold() {
    each_seed(80, |rng| {
        let degrees = rng.between(25.0, 120.0);
        let [from, _, to] = corner(rng, degrees, [20.0, 20.0]).map(flat);
        let pull = rng.between(0.0, 0.3);
        let path = match rng.below(3) {
            0 => Path::new(BOLIDE_PATH_BEZIER_CHAIN, false, &[from, from * pull, to * pull, to]),
            1 => Path::new(BOLIDE_PATH_CATMULL_ROM, false, &[from, from * 0.05, to * 0.05, to]),
            _ => Path::new(
                BOLIDE_PATH_CATMULL_ROM,
                true,
                &[
                    DVec3::ZERO,
                    to * 2.0,
                    (to - from).cross(DVec3::Y).normalize() * 0.01 + (from + to) * 1.5,
                    from * 2.0,
                ],
            ),
        };
        check_curve(rng, &path, 2.0)
    });
}

#[test]
fn curved_legs_are_covered_once() {
    each_seed(80, |rng| {
        let degrees = rng.between(50.0, 150.0);
        let [from, tip, to] = corner(rng, degrees, [15.0, 15.0]).map(flat);
        let mut near = |point: DVec3| point + rng.vector(1.2).with_y(0.0);
        let row = [from, near(from * 0.6), near(from * 0.3), tip, near(to * 0.3), near(to * 0.6), to];
        check_curve(rng, &Path::new(BOLIDE_PATH_BEZIER_CHAIN, false, &row), 1.5)
    });
}
