use crate::reference::*;
use crate::support::allocations::{allocations, live_bytes};
use crate::support::path::*;
use crate::support::*;
use bolide::*;
use glam::DVec3;

/// On a coarse grid, so that edits make and mend segments of no length.
fn random_knot(rng: &mut Rng) -> BolideKnot {
    let [position, handle_in, handle_out] =
        [1.5, 1.0, 1.0].map(|size| narrow(rng.vector(size).round().with_z(0.0)));
    let position = BolideVec3 { z: rng.pick(&[0.0, 0.0, 1.0]), ..position };
    let handles = rng.pick(&[
        BOLIDE_HANDLES_AUTOMATIC,
        BOLIDE_HANDLES_LINEAR,
        BOLIDE_HANDLES_LINEAR,
        BOLIDE_HANDLES_FREE,
    ]);
    BolideKnot { position, handle_in, handle_out, roll: rng.between(-4.0, 4.0) as f32, handles }
}

#[test]
fn an_edited_path_equals_one_built_anew() {
    let mut rng = Rng::new(1);
    for _ in 0..cases(200) {
        let (closed, count) = (rng.below(2) == 1, 2 + rng.below(14));
        let mut knots: Vec<_> = (0..count).map(|_| random_knot(&mut rng)).collect();
        let edited = Path::from_knots(closed, &knots);
        for _ in 0..20 {
            let index = rng.below(count) as usize;
            let neighbour = knots[index.saturating_sub(1)];
            knots[index] = if rng.below(3) == 0 {
                BolideKnot { handles: BOLIDE_HANDLES_LINEAR, ..neighbour }
            } else {
                random_knot(&mut rng)
            };
            assert_eq!(
                allocations(|| ok(unsafe { bolide_path_set_knot(edited.0, index as u32, &knots[index]) })),
                0
            );
            let (fresh, point) = (Path::from_knots(closed, &knots), narrow(rng.vector(2.0)));
            assert_eq!((edited.even_frames(40), edited.knots()), (fresh.even_frames(40), fresh.knots()));
            let [a, b] = [&edited, &fresh].map(|path| {
                let mut nearest = BolideNearest::default();
                ok(unsafe { bolide_path_nearest(path.0, &point, &mut nearest) });
                nearest
            });
            assert_eq!(a, b);
        }
    }
}

#[test]
fn tied_handles_follow_the_one_that_moved() {
    for (handles, first_in, then_out) in
        [(BOLIDE_HANDLES_MIRRORED, 2.0, 3.0), (BOLIDE_HANDLES_ALIGNED, 5.0, 2.0)]
    {
        let knot = BolideKnot {
            handle_in: narrow(DVec3::Z * 5.0),
            handle_out: narrow(DVec3::X * 2.0),
            handles,
            ..Default::default()
        };
        let path = Path::from_knots(true, &[knot]);
        assert_eq!(wide(path.knots()[0].handle_in), DVec3::NEG_X * first_in);
        ok(unsafe {
            bolide_path_set_knot(
                path.0,
                0,
                &BolideKnot { handle_in: narrow(DVec3::Y * 3.0), ..path.knots()[0] },
            )
        });
        assert_eq!(wide(path.knots()[0].handle_out), DVec3::NEG_Y * then_out);
    }
}

#[test]
fn a_control_point_of_a_single_bezier_can_be_moved() {
    let mut row = points(&[[0, 0, 0], [1, 5, 0], [2, -5, 1], [3, 5, 0], [4, -5, 0], [5, 0, 2]]);
    let path = Path::new(BOLIDE_PATH_SINGLE_BEZIER, false, &row);
    row[2].z = 9.0;
    ok(unsafe {
        bolide_path_set_knot(path.0, 2, &BolideKnot { position: narrow(row[2]), ..Default::default() })
    });
    assert_eq!(path.even_frames(20), Path::new(BOLIDE_PATH_SINGLE_BEZIER, false, &row).even_frames(20));
}

#[test]
fn a_warm_path_allocates_nothing_and_its_memory_is_linear() {
    let mut rng = Rng::new(2);
    let row: Vec<_> = (0..=10_000).map(|_| narrow(rng.vector(9.0))).collect();
    let [small, large] = [1001, 10_001].map(|count| {
        let (before, path) = (live_bytes(), Path::empty());
        let set =
            |kind: u32, count: u32| ok(unsafe { bolide_path_set(path.0, kind, 0, row.as_ptr(), count) });
        set(BOLIDE_PATH_CATMULL_ROM, count);
        let (mut frames, mut found) = ([BolideFrame::default(); 64], 0);
        let sampling = BolideSampling { end: 5.0, ..sampling(BOLIDE_SAMPLE_TOLERANCE) };
        let frame = || {
            set(BOLIDE_PATH_SINGLE_BEZIER, 16);
            set(BOLIDE_PATH_POLYLINE, count);
            ok(unsafe { bolide_path_frames(path.0, &sampling, frames.as_mut_ptr(), 64, &mut found) });
            ok(unsafe { bolide_path_nearest(path.0, &row[5], &mut BolideNearest::default()) });
        };
        assert_eq!(allocations(frame), 0);
        live_bytes() - before
    });
    println!("{small} bytes for 1,000 segments, {large} for 10,000");
    assert!(large <= 10 * small && large < 1300 * 10_000);
}
