//! The nearest point in a stretch, crossings, and places beside a path.

use crate::reference::*;
use crate::support::path::*;
use crate::support::*;
use crate::surfaces::{FRAMES, polyline};
use bolide::*;
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;

fn nearest_between(path: &Path, point: DVec3, start: f64, end: f64) -> BolideNearest {
    let mut nearest = BolideNearest::default();
    ok(unsafe { bolide_path_nearest_between(path.0, &narrow(point), start, end, &mut nearest) });
    nearest
}

pub fn crossings(path: &Path, other: Option<&Path>, up: DVec3) -> Vec<BolideCrossing> {
    let other = other.map_or(std::ptr::null_mut(), |other| other.0);
    listed(|found, capacity, count| unsafe {
        bolide_path_crossings(path.0, other, &narrow(up), found, capacity, count)
    })
}

fn figure_of_eight() -> Path {
    let point = |step| {
        DVec3::new(
            20.0 * libm::sin(TAU * f64::from(step) / 12.0),
            0.0,
            8.0 * libm::sin(TAU * f64::from(step) / 6.0),
        )
    };
    Path::new(BOLIDE_PATH_CATMULL_ROM, true, &(0..12).map(point).collect::<Vec<_>>())
}

#[test]
fn the_nearest_point_in_a_stretch_matches_a_search_of_every_point() {
    each_seed(200, |rng| {
        let (path, twin) = random_path(rng);
        let (length, closed) = (path.length(), path.is_closed());
        for _ in 0..12 {
            let anywhere = rng.between(-1.2, 2.2);
            let start = length * rng.pick(&[0.0, 1.0, -1e-17, anywhere, anywhere, anywhere]);
            let end = start + length * rng.pick(&[0.0, 1e-6, 0.1, 0.6, 0.999_999_9, 1.0, 1e30]);
            let point = wide(narrow(twin.at(rng.between(0.0, length)) + rng.vector(0.5)));
            let (found, slack) = (nearest_between(&path, point, start, end), 3e-5 * length + 1e-6);
            let (from, to) = if closed {
                (start, end.min(start + length))
            } else {
                (start.clamp(0.0, length), end.clamp(0.0, length))
            };
            let gap = |step| {
                let distance = from + (to - from) * f64::from(step) / 1000.0;
                twin.at(if closed { distance.rem_euclid(length) } else { distance }).distance(point)
            };
            let (least, case) = (
                (0..=1000).map(gap).fold(f64::MAX, f64::min),
                format!("{start} to {end} of {length}, closed {closed}: {found:?}"),
            );
            ensure!(
                (least - (to - from) / 1000.0 - slack..least + slack).contains(&f64::from(found.gap)),
                "{least}; {case}"
            );
            ensure!(
                twin.at(found.distance).distance(wide(found.position)) < slack,
                "its distance is off; {case}"
            );
            let laps = if closed { -3..=3 } else { 0..=0 };
            let is_inside = laps
                .map(|lap| found.distance + f64::from(lap) * length)
                .any(|it| from - 1e-12 <= it && it <= to + 1e-12);
            ensure!(is_inside && (0.0..=length).contains(&found.distance), "it is outside {case}");
        }
        Ok(())
    });
}

#[test]
fn a_car_keeps_its_place_on_a_figure_of_eight() {
    let (path, mut last) = (figure_of_eight(), 0.0);
    for distance in (0..1000).map(|step| f64::from(step) * 0.3) {
        let frame = path.at(distance);
        let car = wide(frame.position) + wide(frame.normal).cross(wide(frame.tangent));
        last = nearest_between(&path, car, last - 3.0, last + 3.0).distance;
        assert!(libm::remainder(last - distance, path.length()).abs() < 0.01, "{last} at {distance}");
    }
    let found = crossings(&path, None, DVec3::Y);
    assert!(
        found.len() == 1
            && found[0].distance < 1e-4
            && (found[0].other_distance - path.length() / 2.0).abs() < 1e-3,
        "{found:?}"
    );
}

/// The crossings of the chords of two paths, as seen along z.
fn chord_crossings(paths: [&Path; 2], is_one: bool) -> usize {
    let rows = paths
        .map(|path| path.even_frames(700).iter().map(|it| wide(it.position).truncate()).collect::<Vec<_>>());
    let parts = |a: &[DVec2], b: &[DVec2]| {
        (a[1] - a[0]).perp_dot(b[0] - a[0]) * (a[1] - a[0]).perp_dot(b[1] - a[0]) < 0.0
    };
    let on = |(index, a): (usize, &[DVec2])| {
        rows[1].windows(2).skip(if is_one { index } else { 0 }).filter(|b| parts(a, b) && parts(b, a)).count()
    };
    rows[0].windows(2).enumerate().map(on).sum()
}

#[test]
fn crossings_match_those_of_short_chords() {
    each_seed(60, |rng| {
        let [first, second] =
            [(); 2].map(|()| Path::new(rng.pick(&KINDS), false, &[(); 7].map(|()| rng.vector(10.0))));
        for other in [None, Some(&second)] {
            let (found, to) = (crossings(&first, other, DVec3::Z), other.unwrap_or(&first));
            let clear = |it: &&BolideCrossing| {
                other.is_some() || it.other_distance - it.distance > first.length() / 100.0
            };
            let wanted = chord_crossings([&first, to], other.is_none());
            ensure!(
                (found.iter().filter(clear).count()..=found.len()).contains(&wanted),
                "{} for {wanted}",
                found.len()
            );
            ensure!(found.is_sorted_by_key(|it| it.distance), "they are out of order");
            for it in found {
                let [here, there] =
                    [first.at(it.distance), to.at(it.other_distance)].map(|it| wide(it.position));
                let miss =
                    here.distance(wide(it.position)) + there.distance(here + DVec3::Z * f64::from(it.height));
                ensure!(miss < 3e-3, "{it:?} is {miss} off");
            }
        }
        Ok(())
    });
}

#[test]
fn crossings_on_knots_count_once_and_paths_that_share_a_line_have_none() {
    let (road, up) = (polyline(false, &[[-5, 0, 0], [0, 0, 0], [5, 0, 0]]), DVec3::Y);
    let count = |row: &[[i32; 3]]| crossings(&road, Some(&polyline(false, row)), up).len();
    assert_eq!(
        [
            count(&[[0, 2, -5], [0, 2, 0], [0, 2, 5]]),
            count(&[[2, 0, 0], [2, 0, 5]]),
            count(&[[-2, 0, 0], [9, 0, 0]])
        ],
        [1, 1, 0]
    );
    let square = polyline(true, &[[0, 0, 0], [10, 0, 0], [10, 0, 10], [10, 0, 10], [0, 0, 10]]);
    assert_eq!(crossings(&square, None, up), []);
    assert_eq!(crossings(&figure_of_eight(), Some(&figure_of_eight()), up).len(), 2);
}

#[test]
fn plane_crossings_are_where_the_side_changes() {
    each_seed(300, |rng| {
        let (path, twin) = random_path(rng);
        let (point, normal) = (narrow(twin.at(rng.between(0.0, twin.length()))), narrow(rng.vector(1.0)));
        let found: Vec<f64> = listed(|found, capacity, count| unsafe {
            bolide_path_plane_crossings(path.0, &point, &normal, found, capacity, count)
        });
        let is_ahead = |index: usize| (twin.points[index] - wide(point)).dot(wide(normal)) > 0.0;
        let wanted: Vec<_> = (1..twin.points.len()).filter(|&it| is_ahead(it) != is_ahead(it - 1)).collect();
        let matches = |(&found, &it): (&f64, &usize)| {
            twin.distances[it - 1] - 1e-4 < found && found < twin.distances[it] + 1e-4
        };
        ensure!(
            found.len() == wanted.len() && found.iter().zip(&wanted).all(matches),
            "{found:?} for {wanted:?}"
        );
        Ok(())
    });
}

#[test]
fn places_beside_a_path_map_both_ways() {
    each_seed(100, |rng| {
        let knot = |step: i32| BolideKnot {
            position: narrow((DVec2::from_angle(f64::from(step)) * 30.0).extend(0.0) + rng.vector(4.0)),
            roll: rng.between(-1.0, 1.0) as f32,
            ..Default::default()
        };
        let knots: Vec<_> = (0..6).map(knot).collect();
        let path = Path::from_knots(rng.below(2) == 0, &knots).framed(rng.pick(&FRAMES));
        for _ in 0..20 {
            let (distance, DVec3 { x, y, .. }) = (rng.between(-2.0, path.length() + 2.0), rng.vector(1.5));
            let (place, frame) =
                (BolidePathPoint { distance, side: x as f32, height: y as f32 }, path.at(distance));
            let (mut point, mut back) = Default::default();
            ok(unsafe { bolide_path_to_world(path.0, &place, 1, &mut point) });
            let beyond = if path.is_closed() { 0.0 } else { distance - frame.distance };
            let (tangent, normal) = (wide(frame.tangent), wide(frame.normal));
            let truth = wide(frame.position) + tangent * beyond + normal.cross(tangent) * x + normal * y;
            ok(unsafe { bolide_path_from_world(path.0, &point, 0.0, f64::MAX, &mut back) });
            let off = DVec3::new(
                f64::from(back.side) - x,
                f64::from(back.height) - y,
                libm::remainder(back.distance - distance, path.length()),
            );
            ensure!(
                wide(point).distance(truth) < 1e-4 && off.length() < 5e-3,
                "{place:?} comes back as {back:?}"
            );
        }
        Ok(())
    });
}
