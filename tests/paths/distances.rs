use crate::reference::*;
use crate::support::path::*;
use crate::support::*;
use bolide::*;
use glam::DVec3;

/// What rounding a point near here to f32 may add.
fn rounding(point: DVec3) -> f64 {
    point.length() * f64::from(f32::EPSILON)
}

#[test]
fn points_parameters_and_bounds_match_the_twin() {
    let (mut rng, mut worst) = (Rng::new(1), 0f64);
    for _ in 0..cases(400) {
        let (path, twin) = random_path(&mut rng);
        let (length, mut points, mut bounds) =
            (twin.length(), [BolideVec3::default(); 301], BolideBounds::default());
        ok(unsafe { bolide_path_even_points(path.0, points.as_mut_ptr(), 301) });
        assert_eq!([points[0], points[300]], [twin.at(0.0), twin.at(f64::MAX)].map(narrow));
        worst = worst.max((path.length() / length - 1.0).abs());
        for (index, (&point, frame)) in points.iter().zip(path.even_frames(301)).enumerate() {
            let truth = twin.at(length * index as f64 / 300.0);
            worst = worst.max((wide(point).distance(truth) - rounding(truth)) / length);
            assert_eq!(point, frame.position);
        }
        for _ in 0..20 {
            let (chord, mut distance, mut parameter) =
                (rng.below(twin.points.len() as u32) as usize, 0.0, 0.0);
            ok(unsafe {
                bolide_path_distance(
                    path.0,
                    twin.last * chord as f64 / (twin.points.len() - 1) as f64,
                    &mut distance,
                )
            });
            worst = worst.max((distance - twin.distances[chord]).abs() / length);
            ok(unsafe { bolide_path_parameter(path.0, distance, &mut parameter) });
            ok(unsafe { bolide_path_distance(path.0, parameter, &mut distance) });
            worst = worst.max((distance - twin.distances[chord]).abs() / length);
        }
        ok(unsafe { bolide_path_bounds(path.0, &mut bounds) });
        let (low, high) =
            twin.points.iter().fold((DVec3::MAX, DVec3::MIN), |(low, high), &p| (low.min(p), high.max(p)));
        assert!(wide(bounds.min).distance(low) < 1e-6 * length + rounding(low));
        assert!(wide(bounds.max).distance(high) < 1e-6 * length + rounding(high));
    }
    println!("worst error in {} paths: {worst:.2e} of the length", cases(400));
    assert!(worst < 1e-5);
}

#[test]
fn the_nearest_point_is_the_nearest_of_all() {
    let mut rng = Rng::new(2);
    for _ in 0..cases(150) {
        let (path, twin) = random_path(&mut rng);
        for is_ray in [false, true, false, true] {
            let near = twin.at(rng.between(0.0, twin.length()));
            let (origin, direction) =
                (narrow(near + rng.vector(1.0) * rng.magnitude(-2.0, 1.0)), narrow(rng.vector(3.0)));
            let mut nearest = BolideNearest::default();
            ok(match is_ray {
                true => unsafe { bolide_path_nearest_to_ray(path.0, &origin, &direction, &mut nearest) },
                false => unsafe { bolide_path_nearest(path.0, &origin, &mut nearest) },
            });
            let (origin, direction) =
                (wide(origin), wide(direction).normalize() * f64::from(u8::from(is_ray)));
            let gap =
                |point: DVec3| point.distance(origin + direction * (point - origin).dot(direction).max(0.0));
            let (least, slack) = (
                twin.points.iter().map(|&point| gap(point)).fold(f64::MAX, f64::min),
                1e-5 * twin.length() + 2e-6,
            );
            let position = wide(nearest.position);
            assert!(f64::from(nearest.gap) < least + slack);
            assert!(
                (position.distance(origin + direction * nearest.ray_distance) - f64::from(nearest.gap)).abs()
                    < slack
            );
            assert!(position.distance(twin.at(nearest.distance)) < slack);
        }
    }
}

#[test]
fn the_nearest_point_on_ten_thousand_segments_is_found() {
    let mut rng = Rng::new(3);
    let mut place = DVec3::ZERO;
    let walk = (0..=10_000).map(|_| {
        place += rng.vector(1.0);
        place
    });
    let path = Path::new(BOLIDE_PATH_CATMULL_ROM, false, &walk.collect::<Vec<_>>());
    let frames = path.even_frames(100_000);
    for _ in 0..30 {
        let (point, mut nearest) =
            (wide(rng.pick(&frames).position) + rng.vector(5.0), BolideNearest::default());
        ok(unsafe { bolide_path_nearest(path.0, &narrow(point), &mut nearest) });
        let least = frames.iter().map(|frame| wide(frame.position).distance(point)).fold(f64::MAX, f64::min);
        assert!((least - 0.06..least + 1e-4).contains(&f64::from(nearest.gap)));
    }
}

#[test]
fn chords_keep_the_tolerance_and_hardly_a_point_is_spare() {
    let (mut rng, mut all, mut spare) = (Rng::new(4), 0, 0);
    for _ in 0..cases(150) {
        let (path, twin) = random_path(&mut rng);
        let tolerance = twin.length() * rng.magnitude(-4.0, -1.5);
        let frames =
            path.frames(&BolideSampling { tolerance: tolerance as f32, ..sampling(BOLIDE_SAMPLE_TOLERANCE) });
        assert_eq!((frames[0].distance, frames[frames.len() - 1].distance), (0.0, path.length()));
        let stray = |from: &BolideFrame, to: &BolideFrame| {
            let (start, chord) = (wide(from.position), wide(to.position) - wide(from.position));
            let [first, end] =
                [from, to].map(|frame| twin.distances.partition_point(|&distance| distance < frame.distance));
            let gaps = twin.points[first..end].iter().map(|&point| {
                point.distance(
                    start
                        + chord
                            * ((point - start).dot(chord) / chord.length_squared().max(1e-300))
                                .clamp(0.0, 1.0),
                )
            });
            gaps.fold(0.0, f64::max)
        };
        assert!(
            frames.windows(2).all(|pair| stray(&pair[0], &pair[1]) < tolerance + 1e-5 * twin.length() + 1e-6)
        );
        // The search stops at the first chord that doesn't fit. Where a path doubles back, a longer one may.
        spare += frames.windows(3).filter(|three| stray(&three[0], &three[2]) < 0.9 * tolerance).count();
        all += frames.len();
    }
    println!("{spare} of {all} points could be dropped");
    assert!(spare * 1000 < all);
}

#[test]
fn a_tolerance_keeps_corners_and_drops_points_in_a_line() {
    let corners = points(&[[0, 0, 0], [1, 0, 0], [5, 0, 0], [5, 0, 0], [5, 3, 0], [5, 4, 0], [0, 4, 0]]);
    let (path, sampling) =
        (Path::new(BOLIDE_PATH_POLYLINE, true, &corners), sampling(BOLIDE_SAMPLE_TOLERANCE));
    let distances = |sampling| path.frames(&sampling).iter().map(|frame| frame.distance).collect::<Vec<_>>();
    assert_eq!(distances(sampling), [0.0, 5.0, 9.0, 14.0, 18.0]);
    assert_eq!(
        distances(BolideSampling { start: 12.0, end: 24.0, ..sampling }),
        [12.0, 14.0, 18.0, 5.0, 6.0]
    );
    assert_eq!(distances(BolideSampling { end: 9.0, spacing: 3.0, ..sampling }), [0.0, 3.0, 5.0, 8.0, 9.0]);
}

#[test]
fn a_stretch_of_a_closed_path_may_pass_the_seam() {
    let mut rng = Rng::new(5);
    for _ in 0..cases(50) {
        let points = random_points(&mut rng, BOLIDE_PATH_CATMULL_ROM, true);
        let (path, twin) = (
            Path::new(BOLIDE_PATH_CATMULL_ROM, true, &points),
            Twin::new(BOLIDE_PATH_CATMULL_ROM, true, &points),
        );
        let (start, span) = (rng.between(-2.0, 2.0) * twin.length(), rng.between(0.0, 1.0) * twin.length());
        let frames = path.frames(&BolideSampling {
            start,
            end: start + span,
            count: 11,
            ..sampling(BOLIDE_SAMPLE_COUNT)
        });
        for (index, frame) in frames.iter().enumerate() {
            let truth = twin.at((start + span * index as f64 / 10.0).rem_euclid(twin.length()));
            assert!(wide(frame.position).distance(truth) < 1e-5 * twin.length() + 1e-6);
        }
    }
}

#[test]
fn the_most_control_points_make_a_true_curve() {
    // Control points at k/n with heights k(k − 1)/(n(n − 1)) make the parabola y = x² at any degree n.
    let n = f64::from(BOLIDE_PATH_MAX_CONTROL_POINTS - 1);
    let controls = (0..BOLIDE_PATH_MAX_CONTROL_POINTS)
        .map(f64::from)
        .map(|k| DVec3::new(k / n, k * (k - 1.0) / (n * (n - 1.0)), 0.0));
    let path = Path::new(BOLIDE_PATH_SINGLE_BEZIER, false, &controls.collect::<Vec<_>>());
    assert!((path.length() - (5f64.sqrt() / 2.0 + libm::asinh(2.0) / 4.0)).abs() < 1e-6);
    assert!(
        path.even_frames(50)
            .iter()
            .all(|frame| (frame.position.y - frame.position.x * frame.position.x).abs() < 1e-6)
    );
}
