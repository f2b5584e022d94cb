//! Every call on outlines that have holes, or that touch themselves.

use crate::calls::*;
use crate::colliders::{self, check_pieces};
use crate::shapes::*;
use crate::support::*;
use bolide::*;
use glam::DVec2;

fn perimeter(rings: &[Ring]) -> f64 {
    rings.iter().flat_map(|ring| edges(ring)).map(|[a, b]| a.distance(b)).sum()
}

#[test]
fn a_frame_has_the_measures_rings_and_hits_of_its_two_squares() {
    let square = |half: f64| ring(&[[-half, -half], [half, -half], [half, half], [-half, half]]);
    let mut hole = square(2.0);
    // So that the bridge crosses the hole.
    hole.rotate_left(1);
    let frame = with_hole(&square(3.0), &hole);
    let found = measure(&frame);
    assert!(found.area == 20.0 && (found.inertia - (1296.0 - 256.0) / 6.0).abs() < 1e-9);
    assert_eq!(rings(&frame).iter().map(|ring| area(ring)).collect::<Vec<_>>(), [36.0, -16.0]);

    let (first, count, mut hit, mut inside) =
        (frame.as_ptr(), frame.len() as u32, BolideOutlineHit::default(), 9);
    let [origin, direction] = [DVec2::new(-1.0, 0.5), DVec2::X].map(narrow2);
    ok(unsafe { bolide_outline_cast_ray(first, count, &origin, &direction, 9.0, &mut hit) });
    ok(unsafe { bolide_outline_contains(first, count, &narrow2(DVec2::ZERO), &mut inside) });
    assert_eq!((hit.distance, hit.normal.x, inside), (3.0, -1.0, 0));

    let look = BolideOutlineMeshOptions { stroke_width: 0.25, ..defaults(bolide_outline_mesh_options_init) };
    assert_eq!(outline_mesh(&frame, &look).areas().sum::<f64>(), 0.25 * 40.0);
    let (batch, camera) = (Batch::new(0), defaults(bolide_batch_camera_init));
    let rock = BolideBatchRock {
        shape: batch.add_outline(&frame, None),
        radius: 100.0 * found.radius,
        ..Default::default()
    };
    let stroked = batch.draw(&BolideBatchCamera { stroke_pixels: 2.0, ..camera }, &[rock]);
    assert!((stroked.areas().sum::<f64>() - 2.0 * 4000.0).abs() < 0.1);
    for lod in [BOLIDE_LOD_FULL, BOLIDE_LOD_MEDIUM, BOLIDE_LOD_COARSE] {
        ok(unsafe { bolide_batch_limit_lod(batch.0, rock.shape, lod) });
        assert!((batch.draw(&camera, &[rock]).areas().sum::<f64>() - 200_000.0).abs() < 1.0);
    }
}

#[test]
fn rings_that_overlap_or_go_the_wrong_way_are_refused() {
    let square = |x: f64, side: f64| ring(&[[x, x], [x + side, x], [x + side, x + side], [x, x + side]]);
    let backwards = |ring: Ring| ring.into_iter().rev().collect::<Ring>();
    for outline in [
        with_hole(&square(0.0, 9.0), &backwards(square(2.0, 2.0))),
        with_hole(&square(0.0, 9.0), &square(8.0, 2.0)),
        with_hole(&square(0.0, 9.0), &square(12.0, 2.0)),
        with_hole(&with_hole(&square(0.0, 9.0), &square(2.0, 5.0)), &square(3.0, 1.0)),
        // A figure of eight that crosses at a corner, and one that crosses where a corner meets an edge.
        ring(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0], [2.0, 0.0], [1.0, 1.0], [0.0, 2.0]]),
        ring(&[[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [1.0, 1.0], [0.0, 2.0]]),
    ] {
        let status = unsafe {
            bolide_outline_measure(outline.as_ptr(), outline.len() as u32, &mut Default::default())
        };
        assert!(status == BOLIDE_INVALID_ARGUMENT && last_error().contains("crosses itself"), "{outline:?}");
    }
}

#[test]
fn a_spike_with_no_width_is_ignored_unless_it_would_swallow_the_outlines_digits() {
    let spiked = |tip: f64| ring(&[[0.0, 0.0], [2.0, 0.0], [2.0, 2.0], [2.0, tip], [2.0, 2.0], [0.0, 2.0]]);
    let (near, far) = (measure(&spiked(3.5)), spiked(1e21));
    assert_eq!((near.area, near.centroid.y, near.max.y), (4.0, 1.0, 2.0));
    assert_eq!(unsafe { bolide_outline_measure(far.as_ptr(), 6, &mut { near }) }, BOLIDE_INVALID_ARGUMENT);
    assert!(last_error().contains("outline[3] is far outside"), "{}", last_error());
}

#[test]
fn holes_that_earcut_would_cover_stay_open() {
    let [a, b, c] = [[1.232, 0.496], [3.248, 2.184], [4.68, 0.128]];
    let chain = [a, b, c, [6.792, 3.872], [7.864, 3.096], c, b, [2.272, 1.2], a];
    let outline =
        ring(&[&[[0.0, 8.0], [0.0, 0.0]], &chain[..], &[[0.0, 0.0], [8.0, 0.0], [8.0, 8.0]]].concat());
    let mesh = outline_mesh(&outline, &defaults(bolide_outline_mesh_options_init));
    assert!((mesh.areas().map(f64::abs).sum::<f64>() - area(&outline)).abs() < 1e-9);
}

/// Some triangles of a grid, as one outline whose bridges lie on its edges, on each other and across its holes.
fn tiles(rng: &mut Rng) -> Ring {
    let (size, mut outline) = (2 + rng.below(4), Ring::new());
    for index in 0..2 * size * size {
        let (x, y, half) = (f64::from(index / 2 % size), f64::from(index / 2 / size), f64::from(index % 2));
        if rng.below(4) > 0 || index == 0 {
            let tile = ring(&[[x + 1.0, y], [x, y + 1.0], [x + half, y + half]]);
            outline = match (index, half > 0.0) {
                (0, _) => tile,
                (_, true) => with_hole(&outline, &tile),
                (_, false) => with_hole(&outline, &tile.into_iter().rev().collect::<Ring>()),
            };
        }
    }
    outline
}

/// A block with triangular holes whose corners lie on its edges and on each other's.
fn pierced(rng: &mut Rng) -> Ring {
    let mut outline = ring(&[[0.0, 0.0], [6.0, 0.0], [6.0, 6.0], [0.0, 6.0]]);
    for _ in 0..40 {
        let hole = ring(&[(); 3].map(|()| [(); 2].map(|()| rng.below(7).into())));
        let more = with_hole(&outline, &hole);
        if area(&hole) > 0.0
            && unsafe { bolide_outline_measure(more.as_ptr(), more.len() as u32, &mut Default::default()) }
                == BOLIDE_OK
        {
            outline = more;
        }
    }
    outline
}

fn any_holed(rng: &mut Rng) -> Ring {
    match rng.below(4) {
        0 => tiles(rng),
        1 => pierced(rng),
        _ => (0..8).fold(any_polygon(rng), |outline, _| {
            let mut corners = Ring::new();
            let cut = if rng.below(2) == 0 {
                any_cut(&outline, &mut corners, rng)
            } else {
                circle(near(&outline, rng), 0.3)
            };
            carve(&outline, &cut, 0).0.into_iter().next().map_or(outline, |part| part.0)
        }),
    }
}

#[test]
fn rings_meshes_and_pieces_cover_the_outline_once() {
    let mut rng = Rng::new(1);
    for _ in 0..cases(400) {
        let outline = any_holed(&mut rng);
        let (given, whole) = (untidy(&outline, &mut rng), area(&outline));
        let is_whole = |sum: f64| (sum / whole - 1.0).abs() < 1e-9;
        let rings = rings(&given);
        assert!(is_whole(measure(&given).area) && is_whole(rings.iter().map(|ring| area(ring)).sum()));
        assert!(rings.is_sorted_by_key(|ring| area(ring) < 0.0));

        let mesh = outline_mesh(&given, &defaults(bolide_outline_mesh_options_init));
        assert!(is_whole(mesh.areas().sum()) && is_whole(mesh.areas().map(f64::abs).sum()), "{given:?}");
        let exact = BolideColliderOptions { tolerance: 0.0, min_edge: 0.0, ..colliders::options(1.0) };
        let convex = pieces(&given, &exact);
        check_pieces(&convex, &exact);
        assert!(is_whole(convex.iter().map(|piece| area(piece)).sum()), "{given:?}");
        for _ in 0..10 {
            let point = near(&outline, &mut rng);
            assert_eq!(mesh.layers(point), usize::from(inside(&outline, point)));
        }

        let rules =
            BolideColliderOptions { tolerance: rng.pick(&[0.03, 0.1, 0.5]), ..colliders::options(1.0) };
        let convex = pieces(&given, &rules);
        check_pieces(&convex, &rules);
        let off = (convex.iter().map(|piece| area(piece)).sum::<f64>() - whole).abs();
        assert!(off < perimeter(&rings) * f64::from(rules.tolerance), "{given:?}");
    }
}

#[test]
fn shards_and_slices_tile_the_outline_and_ignore_its_bridges() {
    let mut rng = Rng::new(2);
    for _ in 0..cases(300) {
        let (outline, flags) = (any_holed(&mut rng), rng.below(2));
        let options = BolideBreakOptions {
            flags,
            fragment_count: 1 + rng.below(20),
            ..defaults(bolide_break_options_init)
        };
        let [a, b] = [(); 2].map(|()| wide2(rng.pick(&outline)));
        let line = if a == b || rng.below(2) == 0 { [a, rng.vector(1.0).truncate()] } else { [a, b - a] };
        for parts in [shatter(&outline, a, rng.bits(), &options), slice(&outline, line, &options)] {
            let total: f64 = parts.iter().map(|part| measure(&part.0).area).sum();
            assert!((total - area(&outline)).abs() < 1e-5 * perimeter(&rings(&outline)), "{outline:?}");
            for _ in 0..10 {
                let point = near(&outline, &mut rng);
                let own = |facts: &BolideFragment| point - wide2(facts.centroid) * f64::from(flags);
                let holders = parts.iter().filter(|(part, facts)| inside(part, own(facts))).count();
                let is_close = || parts.iter().any(|(part, facts)| gap(part, own(facts)) < 1e-4);
                assert!(holders == usize::from(inside(&outline, point)) || is_close());
            }
        }
    }
    let frame = with_hole(
        &ring(&[[0.0, 0.0], [9.0, 0.0], [9.0, 9.0], [0.0, 9.0]]),
        &ring(&[[4.0, 4.0], [6.0, 4.0], [5.0, 7.0]]),
    );
    let parts = slice(&frame, [DVec2::new(2.0, 0.0), DVec2::Y], &defaults(bolide_break_options_init));
    assert_eq!(
        parts.iter().map(|part| (part.1.area, rings(&part.0).len())).collect::<Vec<_>>(),
        [(18.0, 1), (60.0, 2)]
    );
}
