use crate::support::allocations::live_bytes;
use crate::support::path::*;
use crate::support::*;
use crate::surfaces::gap_to_line;
use bolide::*;
use glam::{DQuat, DVec2, DVec3};
use std::f64::consts::{PI, TAU};

/// Arcs and lines, each as a corner's turn, a length and a curvature. Returns even points, and the corners.
fn course(parts: &[(f64, f64, f64)], count: usize) -> (Vec<DVec3>, Vec<DVec3>) {
    let length: f64 = parts.iter().map(|part| part.1).sum();
    let at = |mut left: f64| {
        let (mut place, mut heading) = (DVec2::ZERO, 0.0);
        for &(turn, length, curvature) in parts {
            let (gone, half) = (left.clamp(0.0, length), left.clamp(0.0, length) * curvature / 2.0);
            place += DVec2::from_angle(heading + turn + half)
                * if half == 0.0 { gone } else { gone * libm::sin(half) / half };
            (heading, left) = (heading + turn + 2.0 * half, left - length);
        }
        place.extend(0.0)
    };
    let corners = (1..parts.len())
        .filter(|&it| parts[it].0 != 0.0)
        .map(|it| at(parts[..it].iter().map(|part| part.1).sum()));
    ((0..count).map(|index| at(length * index as f64 / (count - 1) as f64)).collect(), corners.collect())
}

fn shaken(rng: &mut Rng, row: &[DVec3], noise: f64, axes: DVec3) -> Vec<DVec3> {
    row.iter().map(|&point| wide(narrow(point + rng.vector(noise) * axes))).collect()
}

const FLAT: DVec3 = DVec3::new(1.0, 1.0, 0.0);

/// The knots at which the path turns by over 5°.
fn corners(path: &Path) -> Vec<DVec3> {
    let turns =
        |it: &&BolideKnot| wide(it.handle_in).normalize().dot(wide(it.handle_out).normalize()) > -0.996;
    path.knots().iter().filter(turns).map(|it| wide(it.position)).collect()
}

fn worst_gap(path: &Path, row: &[DVec3]) -> f64 {
    row.iter().map(|&point| path.gap(point)).fold(0.0, f64::max)
}

fn check_fit(path: &Path, row: &[DVec3], tolerance: f64, length: f64, real: &[DVec3]) -> Result<(), String> {
    let (gap, found, ratio) = (worst_gap(path, row), corners(path), path.length() / length);
    ensure!(gap <= tolerance, "a point is {gap} away, with a tolerance of {tolerance}");
    let misses: Vec<_> = real
        .iter()
        .map(|real| found.iter().map(|it| it.distance(*real) / tolerance).fold(99.0, f64::min))
        .collect();
    ensure!(
        found.len() == real.len() && misses.iter().all(|&miss| miss < 3.0),
        "{} corners for {}, off by {misses:.1?}",
        found.len(),
        real.len()
    );
    ensure!((ratio - 1.0).abs() < 0.01, "the length is {ratio} of the true one");
    Ok(())
}

#[test]
fn six_hundred_shaky_points_need_ten_knots() {
    each_seed(150, |rng| {
        let mut bend = || {
            let length = rng.between(15.0, 25.0);
            (0.0, length, rng.between(0.8, PI) * rng.pick(&[-1.0, 1.0]) / length)
        };
        let (first, second, turn) = (bend(), bend(), rng.between(0.9, 2.3) * rng.pick(&[-1.0, 1.0]));
        let parts = match rng.below(2) {
            0 => [first, second, (turn, 15.0, 0.0)],
            _ => [(0.0, 15.0, 0.0), first, (turn, second.1, second.2)],
        };
        let ((clean, real), length) = (course(&parts, 600), 15.0 + first.1 + second.1);
        // With noise of about the points' spacing, a path through them is a third too long.
        let (noise, axes) = (length / 600.0 * rng.between(0.5, 1.3), rng.pick(&[FLAT, FLAT, DVec3::ONE]));
        let (row, factor) = (shaken(rng, &clean, noise, axes), rng.pick(&[1.1, 1.3, 2.0, 4.0]));
        let tolerance = noise * axes.length() * factor;
        let path = Path::fitted(false, &row, tolerance);
        check_fit(&path, &row, tolerance, length, &real)
            .map_err(|fault| format!("{fault}; factor {factor}, turn {turn:.2}, {axes}"))?;
        ensure!(path.knots().len() <= 10, "{} knots; factor {factor}", path.knots().len());
        Ok(())
    });
}

#[test]
fn a_smooth_stroke_gets_no_corner() {
    each_seed(100, |rng| {
        let parts = [(); 4].map(|()| (0.0, 15.0, rng.between(-0.3, 0.3)));
        let (count, noise) = (rng.pick(&[40, 150, 600, 2000]), rng.pick(&[0.0, 0.02, 0.08]));
        let (row, tolerance) =
            (shaken(rng, &course(&parts, count).0, noise, FLAT), noise * 2.0 + rng.pick(&[0.005, 0.05]));
        check_fit(&Path::fitted(false, &row, tolerance), &row, tolerance, 60.0, &[])
            .map_err(|fault| format!("{fault}; {count} points, noise {noise}, tolerance {tolerance}"))
    });
}

#[test]
fn clean_corners_are_kept_wherever_the_points_fall() {
    each_seed(100, |rng| {
        let parts = [(); 4].map(|()| {
            (
                rng.between(0.6, 2.7) * rng.pick(&[-1.0, 1.0]),
                rng.between(8.0, 20.0),
                rng.pick(&[0.0, 0.1, -0.05]),
            )
        });
        let (count, tolerance) = (rng.pick(&[200, 600, 2000]), rng.pick(&[0.01, 0.05, 0.2]));
        let ((row, real), length) = (course(&parts, count), parts.iter().map(|part| part.1).sum::<f64>());
        let path = Path::fitted(false, &row, tolerance);
        ensure!(worst_gap(&path, &row) <= tolerance, "it is too far");
        let (found, reach) = (corners(&path), tolerance * 2.0 + length / count as f64);
        let is_kept = real.iter().all(|real| found.iter().any(|it| it.distance(*real) < reach));
        let case = format!("{count} points, tolerance {tolerance}, {parts:.2?}");
        ensure!(is_kept && found.len() == 3, "{} corners; {case}", found.len());
        ensure!(
            path.knots().len() <= 9 && (path.length() / length - 1.0).abs() < 0.01,
            "{} knots, {} long; {case}",
            path.knots().len(),
            path.length() / length
        );
        Ok(())
    });
}

#[test]
fn closed_shapes_are_fitted_from_any_start_at_any_scale() {
    each_seed(100, |rng| {
        let is_square = rng.below(2) == 0;
        let parts = [if is_square { (PI / 2.0, 10.0, 0.0) } else { (0.0, 10.0, TAU / 40.0) }; 4];
        let ((mut row, mut real), noise) = (course(&parts, 401), rng.pick(&[0.0, 0.04]));
        row.pop();
        real.extend(is_square.then_some(DVec3::ZERO));
        let start = rng.pick(&[0, 1, 3, 37, 399]);
        row.rotate_left(start);
        let (scale, rotation) =
            (rng.pick(&[1e-12, 1e-3, 1.0, 1e4, 1e15]), DQuat::from_scaled_axis(rng.vector(2.0)));
        let place = |row: &[DVec3]| {
            row.iter().map(|&it| wide(narrow(rotation * (it + 100.0) * scale))).collect::<Vec<_>>()
        };
        let row = place(&shaken(rng, &row, noise, FLAT));
        let path = Path::fitted(true, &row, 0.08 * scale);
        let case = format!("square {is_square}, start {start}, noise {noise}");
        check_fit(&path, &row, 0.08 * scale, 40.0 * scale, &place(&real))
            .map_err(|fault| format!("{fault}; {case}"))?;
        ensure!(path.is_closed() && path.knots().len() <= 6, "{} knots; {case}", path.knots().len());
        Ok(())
    });
}

#[test]
fn pauses_and_repeats_make_no_loop() {
    each_seed(100, |rng| {
        let (clean, real) = course(&[(0.0, 20.0, 0.1), (1.5, 20.0, -0.08)], 301);
        let pauses = [0, 70, 150, 300].map(|index| (index, rng.pick(&[1, 5, 60])));
        let stay = |(index, point): (usize, &DVec3)| {
            vec![*point; pauses.iter().find(|it| it.0 == index).map_or(1, |it| it.1)]
        };
        let noise = rng.pick(&[0.0, 0.01, 0.05]);
        let row = shaken(rng, &clean.iter().enumerate().flat_map(stay).collect::<Vec<_>>(), noise, FLAT);
        let path = Path::fitted(false, &row, 0.15);
        check_fit(&path, &row, 0.15, 40.0, &real).map_err(|fault| format!("{fault}; {pauses:?} {noise}"))?;
        ensure!(path.knots().len() <= 7, "{} knots; {pauses:?} {noise}", path.knots().len());
        Ok(())
    });
}

#[test]
fn any_points_are_within_the_tolerance_and_the_path_stays_near_them() {
    each_seed(400, |rng| {
        let (closed, count, drift) =
            (rng.below(2) == 0, rng.pick(&[2, 3, 4, 7, 30, 100]), rng.pick(&[0.0, 0.5, 3.0]));
        let (axes, is_grid) = (rng.pick(&[DVec3::X, FLAT, DVec3::ONE]), rng.below(3) == 0);
        let mut place = DVec3::ZERO;
        let step = |_| {
            place += rng.vector(1.0) * axes + DVec3::X * drift;
            wide(narrow(if is_grid { place.round() } else { place }))
        };
        let (row, tolerance): (Vec<_>, _) =
            ((0..count).map(step).collect(), rng.pick(&[1e-4, 0.05, 0.5, 20.0]));
        let path = Path::fitted(closed, &row, tolerance);
        let case = format!("{count} points, closed {closed}, tolerance {tolerance}, {axes}, drift {drift}");
        ensure!(worst_gap(&path, &row) <= tolerance, "{} away; {case}", worst_gap(&path, &row));
        let ends = [path.at(0.0), path.at(path.length())].map(|it| wide(it.position));
        ensure!(closed || ends == [row[0], row[count - 1]], "the ends moved; {case}");
        let chords = || (0..count - usize::from(!closed)).map(|it| (row[it], row[(it + 1) % count]));
        let length: f64 = chords().map(|(from, to)| from.distance(to)).sum();
        ensure!(path.length() <= 1.25 * length, "{} times as long; {case}", path.length() / length);
        for point in path.even_frames(100).iter().map(|it| wide(it.position)) {
            let is_near = |(from, to): (DVec3, DVec3)| {
                gap_to_line(point, from, to) <= 1.5 * tolerance + 0.2 * from.distance(to)
            };
            ensure!(chords().any(is_near), "it strays to {point}; {case}");
        }
        Ok(())
    });
}

#[test]
fn the_corners_of_a_polygon_are_kept_with_no_points_between_them() {
    let row = crate::reference::points(&[[0, 0, 0], [10, 0, 0], [10, 10, 0], [20, 10, 0], [20, 0, 5]]);
    let path = Path::fitted(false, &row, 0.05);
    check_fit(&path, &row, 0.05, 30.0 + 125f64.sqrt(), &row[1..4]).unwrap();
}

/// Strokes to compare with other fitters, each with its noise.
fn strokes() -> Vec<(&'static str, Vec<DVec3>, f64)> {
    let curve = |at: &dyn Fn(f64) -> DVec2| {
        (0..600).map(|it| at(f64::from(it) / 599.0).extend(0.0)).collect::<Vec<_>>()
    };
    let clean = [
        ("bends", course(&[(0.0, 20.0, 0.12), (0.0, 20.0, -0.1), (1.6, 15.0, 0.0)], 600).0),
        ("wave", curve(&|t| DVec2::new(60.0 * t, 5.0 * libm::sin(3.0 * TAU * t)))),
        ("spiral", curve(&|t| DVec2::from_angle(3.0 * TAU * t) * (2.0 + 10.0 * t))),
        ("eight", curve(&|t| DVec2::new(20.0 * libm::sin(6.0 * t), 8.0 * libm::sin(12.0 * t)))),
    ];
    clean
        .iter()
        .flat_map(|(name, row)| {
            [0.0, 0.05].map(|noise| (*name, shaken(&mut Rng::new(1), row, noise, FLAT), noise))
        })
        .collect()
}

/// The fewest segments that kurbo's best fitter gives with every point within the tolerance.
fn kurbo_segments(row: &[DVec3], tolerance: f64) -> usize {
    use kurbo::simplify::{SimplifyOptLevel, SimplifyOptions, simplify_bezpath};
    use kurbo::{BezPath, ParamCurveNearest, Point};
    let point = |it: DVec3| Point::new(it.x, it.y);
    // It takes curves, and keeps every corner of a polyline. So it gets the spline through the points.
    let (knots, mut source) = (Path::new(BOLIDE_PATH_CATMULL_ROM, false, row).knots(), BezPath::new());
    source.move_to(point(row[0]));
    for pair in knots.windows(2) {
        let [from, to] = [pair[0].position, pair[1].position].map(wide);
        source.curve_to(
            point(from + wide(pair[0].handle_out)),
            point(to + wide(pair[1].handle_in)),
            point(to),
        );
    }
    let options = SimplifyOptions::default().opt_level(SimplifyOptLevel::Optimize).angle_thresh(0.1);
    let count = |accuracy: f64| {
        let fitted = simplify_bezpath(source.iter(), accuracy * tolerance, &options);
        let is_near = |&it: &DVec3| {
            fitted.segments().any(|part| part.nearest(point(it), 1e-6).distance_sq <= tolerance * tolerance)
        };
        row.iter().all(is_near).then(|| fitted.segments().count())
    };
    [2.0, 1.4, 1.0, 0.7, 0.5].into_iter().find_map(count).unwrap()
}

#[test]
fn no_more_segments_than_kurbo_or_paper_js() {
    // The fewest that `simplify` of Paper.js 0.17 gave, at any setting that kept every point within the tolerance.
    let mut paper = [17, 12, 50, 10, 43, 21, 46, 17, 37, 14, 47, 13, 28, 10, 54, 10].into_iter();
    for (name, row, noise) in strokes() {
        for tolerance in if noise == 0.0 { [0.01, 0.1] } else { [0.1, 0.3] } {
            let path = Path::fitted(false, &row, tolerance);
            let (ours, kurbo, paper) =
                (path.knots().len() - 1, kurbo_segments(&row, tolerance), paper.next().unwrap());
            println!(
                "{name}, noise {noise}, tolerance {tolerance}: {ours} segments; kurbo {kurbo}, Paper.js {paper}"
            );
            assert!(worst_gap(&path, &row) <= tolerance && ours <= kurbo.min(paper));
        }
    }
}

#[test]
fn a_long_drive_keeps_only_its_knots() {
    let mut rng = Rng::new(1);
    let parts: Vec<_> =
        (0..30).map(|part| (if part % 3 == 2 { 1.5 } else { 0.0 }, 20.0, rng.between(-0.15, 0.15))).collect();
    let (clean, real) = course(&parts, 6000);
    let (row, before) = (shaken(&mut rng, &clean, 0.08, FLAT), live_bytes());
    let path = Path::fitted(false, &row, 0.2);
    assert!(path.knots().len() <= 45 && live_bytes() - before < 100_000, "{}", path.knots().len());
    check_fit(&path, &row, 0.2, 600.0, &real).unwrap();
}
