//! Rough points, and paths that are measured only when a call needs it.

use crate::reference::*;
use crate::support::path::*;
use crate::support::*;
use bolide::*;
use glam::DVec3;

fn rough(path: &Path, count: usize) -> Vec<BolideVec3> {
    let mut points = vec![narrow(DVec3::NAN); count];
    ok(unsafe { bolide_path_rough_points(path.0, points.as_mut_ptr(), count as u32) });
    points
}

/// The worst error, as a share of what the header allows.
fn error(path: &Path, count: usize) -> f64 {
    let (points, even) = (rough(path, count), path.even_frames(count));
    assert_eq!(points, rough(path, count), "measuring the path changed them");
    assert_eq!([points[0], points[count - 1]], [even[0].position, even[count - 1].position]);
    let distances = (0..=path.knots().len()).map(|knot| {
        let mut distance = 0.0;
        ok(unsafe { bolide_path_distance(path.0, knot as f64, &mut distance) });
        distance
    });
    let longest = distances.collect::<Vec<_>>().windows(2).map(|it| it[1] - it[0]).fold(0.0, f64::max);
    let shares = points.iter().zip(even).map(|(&point, frame)| {
        let (point, truth) = (wide(point), wide(frame.position));
        assert!(point.is_finite());
        (point.distance(truth) - 4e-7 * truth.length()) / (0.04 * longest + 0.02 * path.length() + 1e-30)
    });
    shares.fold(0.0, f64::max)
}

#[test]
fn rough_points_are_on_the_path_and_near_their_even_places() {
    let (mut rng, mut worst) = (Rng::new(1), 0f64);
    for _ in 0..cases(300) {
        let (path, count) = (random_path(&mut rng).0, 2 + rng.below(200) as usize);
        worst = worst.max(error(&path, count)).max(error(&degenerate_path(&mut rng).0, count));
        for point in rough(&path, 7).into_iter().map(wide) {
            assert!(path.gap(point) < 1e-5 * (path.length() + point.length()));
        }
        let cubic = [(); 4].map(|()| rng.vector(1.0) * DVec3::new(1.0, rng.pick(&[0.0, 0.05, 1.0]), 0.0));
        worst = worst.max(error(&Path::new(BOLIDE_PATH_BEZIER_CHAIN, false, &cubic), 200));
    }
    println!("the worst error is {worst:.2} of the bound");
    assert!(worst < 1.0);
}

#[test]
fn on_a_smooth_path_rough_points_are_within_a_few_thousandths_of_a_segment() {
    let mut rng = Rng::new(3);
    for segments in [1, 7, 8, 9, 100, 300] {
        let points: Vec<_> =
            (0..=segments).map(|knot| DVec3::X * (10.0 * f64::from(knot)) + rng.vector(3.0)).collect();
        let path = Path::new(BOLIDE_PATH_CATMULL_ROM, false, &points);
        for (point, even) in rough(&path, 1000).into_iter().zip(path.even_frames(1000)) {
            assert!(wide(point).distance(wide(even.position)) < 0.05, "{segments}");
        }
    }
}

#[test]
fn errors_stay_in_bounds_along_many_cusps_and_a_long_straight() {
    for corners in [
        [(1.0, 1.0), (0.0, 1.0), (1.0, 0.0)],
        [(1.0, 0.0), (1.0, 0.0), (0.0, 0.0)],
        [(2.0, 0.0), (-1.0, 0.0), (1.0, 0.0)],
    ] {
        let mut points = vec![DVec3::ZERO];
        for segment in 0..1000 {
            let (start, line) = (points[3 * segment], [(0.6, 0.0), (1.2, 0.0), (1.8, 0.0)]);
            points.extend(
                if segment < 500 { corners } else { line }.map(|(x, y)| start + DVec3::new(x, y, 0.0)),
            );
        }
        let error = error(&Path::new(BOLIDE_PATH_BEZIER_CHAIN, false, &points), 5000);
        assert!(error < 1.0, "{corners:?}: {error}");
    }
}

#[test]
fn threads_may_take_rough_points_while_one_of_them_measures() {
    let mut rng = Rng::new(2);
    for _ in 0..cases(20) {
        let points: Vec<_> = (0..300).map(|_| rng.vector(10.0)).collect();
        let [path, twin] = [(); 2].map(|()| Path::new(BOLIDE_PATH_CATMULL_ROM, false, &points));
        let (wanted, address) = ((rough(&twin, 50), twin.length()), path.0 as usize);
        let start = std::sync::Barrier::new(3);
        let work = || {
            let shared = std::mem::ManuallyDrop::new(Path(address as *mut BolidePath));
            start.wait();
            for _ in 0..2 {
                assert_eq!((rough(&shared, 50), shared.length()), wanted);
            }
        };
        std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(work))));
    }
}
