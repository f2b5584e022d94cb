use crate::calls::*;
use crate::colliders::{self, check_pieces};
use crate::shapes::*;
use crate::support::*;
use bolide::*;
use glam::DVec2;
use std::f64::consts::PI;

fn square(low: f64, high: f64) -> Ring {
    ring(&[[low, low], [high, low], [high, high], [low, high]])
}

fn areas(outline: &[BolideVec2], cut: &BolideCut) -> (Vec<f64>, f64) {
    let (parts, removed) = carve(outline, cut, 0);
    (parts.iter().map(|part| part.1.area).collect(), removed)
}

fn assert_near((found, removed): (Vec<f64>, f64), wanted: &[f64], wanted_removed: f64) {
    let is_near = |a: f64, b: f64| (a - b).abs() < 2e-3;
    let is_same = found.len() == wanted.len() && found.iter().zip(wanted).all(|(&a, &b)| is_near(a, b));
    assert!(is_same && is_near(removed, wanted_removed), "{found:?} and {removed}");
}

#[test]
fn each_kind_takes_its_own_area() {
    let (block, at) = (square(0.0, 10.0), DVec2::new);
    assert_near(areas(&block, &circle(at(5.0, 5.0), 2.0)), &[100.0 - 4.0 * PI], 4.0 * PI);
    assert_near(areas(&block, &circle(at(0.0, 0.0), 2.0)), &[100.0 - PI], PI);
    assert_near(areas(&block, &circle(at(5.0, 5.0), 1e30)), &[], 100.0);
    let drill = BolideCut { sides: 256, ..cut(BOLIDE_CUT_CAPSULE, at(-3.0, 5.0), at(4.0, 5.0), 1.0) };
    assert_near(areas(&block, &drill), &[92.0 - PI / 2.0], 8.0 + PI / 2.0);
    assert_near(
        areas(&block, &cut(BOLIDE_CUT_BLADE, at(3.0, -1e20), at(3.0, 1e20), 0.5)),
        &[65.0, 25.0],
        10.0,
    );
    assert_near(areas(&block, &polygon_cut(&square(8.0, 20.0))), &[96.0], 4.0);
    // A cut with a hole leaves an island.
    let band = with_hole(&square(2.0, 8.0), &square(4.0, 6.0));
    assert_near(areas(&block, &polygon_cut(&band)), &[64.0, 4.0], 32.0);
}

#[test]
fn a_part_that_is_too_small_or_too_thin_counts_as_removed() {
    // The smaller part is 2.5 by 10, so its thickness is 2.
    let (block, blade) =
        (square(0.0, 10.0), cut(BOLIDE_CUT_BLADE, DVec2::new(3.0, -1.0), DVec2::new(3.0, 11.0), 0.5));
    let with = |min_area, min_thickness| areas(&block, &BolideCut { min_area, min_thickness, ..blade });
    assert_near(with(24.0, 1.9), &[65.0, 25.0], 10.0);
    assert_near(with(26.0, 0.0), &[65.0], 35.0);
    assert_near(with(0.0, 2.1), &[65.0], 35.0);
    assert_near(with(66.0, 0.0), &[], 100.0);
    // A pinhole leaves a thickness of 4.9, however long its bridge is.
    let pinhole = BolideCut { min_thickness: 4.8, ..circle(DVec2::splat(5.0), 0.1) };
    assert_near(areas(&block, &pinhole), &[100.0 - 0.01 * PI], 0.01 * PI);
}

#[test]
fn a_small_bite_from_a_large_rock_has_its_own_area() {
    for radius in [1e3, 1e4, 2e4, 1e5, 4.7e5] {
        let rock = sized_outline(&style(BOLIDE_ASTEROID_ROCKY), 1, 0, radius);
        let bite = f64::from(radius / 1e5).max(1.0);
        for [from, to] in edges(&rock).step_by(9) {
            let removed = carve(&rock, &circle(from.midpoint(to), bite), 0).1;
            assert!(
                (removed / (PI / 2.0 * bite * bite) - 1.0).abs() < 0.03,
                "{removed} of a rock of {radius}"
            );
        }
    }
}

#[test]
fn a_blade_parts_only_what_it_crosses() {
    let blade = |from: f64, to: f64| cut(BOLIDE_CUT_BLADE, DVec2::new(from, 2.0), DVec2::new(to, 2.0), 0.0);
    assert_near(areas(&comb(3), &blade(-1.0, 3.5)), &[10.0, 2.0, 2.0], 0.0);
    // From edge to edge is enough, and halfway is not.
    assert_near(areas(&comb(3), &blade(2.0, 3.0)), &[12.0, 2.0], 0.0);
    let (nicked, removed) = carve(&comb(3), &blade(-1.0, 0.5), 0);
    assert!(nicked.len() == 1 && removed > 0.0);
    assert_near(areas(&nicked[0].0, &blade(0.5, 1.5)), &[12.0, 2.0], 0.0);
}

#[test]
fn a_cut_that_takes_nothing_changes_nothing() {
    let (rock, at) = (with_hole(&square(0.1, 10.0), &square(3.0, 7.0)), DVec2::new);
    let beside = square(10.0, 12.0);
    for cut in [
        circle(at(20.0, 5.0), 3.0),
        circle(at(5.0, 5.0), 1.9),
        circle(at(1.0, 1.0), 0.0),
        cut(BOLIDE_CUT_BLADE, at(1.0, 1.0), at(1.0, 1.0), 1.0),
        polygon_cut(&beside),
    ] {
        let (parts, removed) = carve(&rock, &cut, 0);
        assert!(removed == 0.0 && parts.len() == 1 && parts[0].0 == rock);
    }
}

/// How far a point is outside a cut, or less than 0 inside it. Near a circle's edge it is 0.
fn clearance(cut: &BolideCut, corners: &Ring, point: DVec2) -> f64 {
    let ([from, to], radius) = ([cut.from, cut.to].map(wide2), f64::from(cut.radius));
    let round = |gap: f64| if (gap / radius - 1.0).abs() < 0.01 { 0.0 } else { gap - radius };
    match cut.kind {
        BOLIDE_CUT_CIRCLE => round(point.distance(from)),
        BOLIDE_CUT_CAPSULE => round(gap_to_edge(point, [from, to])),
        BOLIDE_CUT_BLADE => {
            let (along, offset) = ((to - from).normalize_or_zero(), point - from.midpoint(to));
            (offset.dot(along).abs() - from.distance(to) / 2.0).max(offset.perp_dot(along).abs() - radius)
        }
        _ => gap(corners, point) * if inside(corners, point) { -1.0 } else { 1.0 },
    }
}

#[test]
fn what_is_left_is_what_was_there_and_not_in_the_cut() {
    let (mut rng, mut holes, mut splits) = (Rng::new(1), 0, 0);
    for _ in 0..cases(300) {
        let mut outline = any_polygon(&mut rng);
        for _ in 0..6 {
            let mut corners = Ring::new();
            let cut = any_cut(&outline, &mut corners, &mut rng);
            let (mut parts, removed) = carve(&untidy(&outline, &mut rng), &cut, 0);
            let left: f64 = parts.iter().map(|part| measure(&part.0).area).sum();
            assert!((left + removed - area(&outline)).abs() < 1e-5 * area(&outline).max(1.0));
            assert!(parts.is_sorted_by(|a, b| a.1.area >= b.1.area));
            for _ in 0..12 {
                let point = near(&outline, &mut rng);
                let (clear, holders) =
                    (clearance(&cut, &corners, point), parts.iter().filter(|part| inside(&part.0, point)));
                let is_close = clear.abs() < 0.01 || gap(&outline, point) < 0.01;
                assert!(is_close || holders.count() == usize::from(inside(&outline, point) && clear > 0.0));
            }
            // The same cut again finds nothing.
            for (part, _) in &parts {
                let (again, removed) = carve(part, &cut, 0);
                assert!(again.len() == 1 && removed < 1e-4, "{removed} more of {outline:?} by {cut:?}");
            }
            splits += usize::from(parts.len() > 1);
            if parts.is_empty() {
                break;
            }
            outline = parts.swap_remove(0).0;
            holes += usize::from(rings(&outline).len() > 1);
        }
    }
    assert!(holes > 50 && splits > 100, "{holes} {splits}");
}

#[test]
fn the_same_cut_twice_leaves_a_rock_as_it_is() {
    let (mut rng, options) = (Rng::new(2), defaults(bolide_break_options_init));
    for seed in 0..cases(200) {
        let rock = sized_outline(&style(BOLIDE_ASTEROID_ROCKY), seed, 0, 10.0);
        let (point, direction) = (DVec2::new(0.5, -0.1), rng.vector(1.0).truncate());
        for (part, _) in slice(&rock, [point, direction], &options) {
            let again = slice(&part, [point, direction], &options);
            assert!(again.len() == 1 && (again[0].1.area / area(&part) - 1.0).abs() < 1e-6);
        }
        for (part, facts) in slice(&rock, [point, direction], &BolideBreakOptions { flags: 1, ..options }) {
            assert!(
                facts.mass_share < 0.01
                    || slice(&part, [point - wide2(facts.centroid), direction], &options).len() == 1
            );
        }
        let mut corners = Ring::new();
        let cut = any_cut(&rock, &mut corners, &mut rng);
        if let Some((part, _)) = carve(&rock, &cut, 0).0.first() {
            let (again, removed) = carve(part, &cut, 0);
            assert!(
                removed == 0.0 && again.len() == 1 && again[0].0 == *part,
                "{seed}: {removed} by {cut:?}"
            );
        }
    }
}

/// Bites the largest part again and again, where `aim` says. Returns the most points and rings that it had.
fn mine(max_points: u32, bites: u32, mut aim: impl FnMut(&Ring, &mut Rng) -> (DVec2, f64)) -> [usize; 2] {
    let mut rock = sized_outline(&style(BOLIDE_ASTEROID_ROCKY), 1, 0, 50.0);
    let (mut rng, whole, mut gone, mut most) = (Rng::new(3), area(&rock), 0.0, [0; 2]);
    for bite in 0..bites {
        let (centre, radius) = aim(&rock, &mut rng);
        let (mut parts, removed) = carve(&rock, &BolideCut { max_points, ..circle(centre, radius) }, 0);
        assert!(removed < 1.001 * PI * radius * radius);
        rock = parts.remove(0).0;
        gone += removed + parts.iter().map(|part| area(&part.0)).sum::<f64>();
        most[0] = most[0].max(rock.len());
        if (bite + 1) % (bites / 10) == 0 {
            most[1] = most[1].max(rings(&rock).len());
            let (rules, left) = (colliders::options(10.0), area(&rock));
            let pieces = pieces(&rock, &rules);
            check_pieces(&pieces, &rules);
            assert!((pieces.iter().map(|piece| area(piece)).sum::<f64>() / left - 1.0).abs() < 0.05);
            let mesh = outline_mesh(&rock, &defaults(bolide_outline_mesh_options_init));
            assert!((mesh.areas().map(f64::abs).sum::<f64>() / left - 1.0).abs() < 1e-9);
        }
    }
    let error = (gone + area(&rock)) / whole - 1.0;
    println!(
        "{bites} bites took {:.0}%, and the area is off by {error:.1e}; most points and rings: {most:?}",
        100.0 * gone / whole
    );
    assert!(error.abs() < 1e-4 && gone > 0.02 * whole);
    most
}

#[test]
fn ten_thousand_bites_add_up_and_keep_to_the_points() {
    let at_the_edge = |rock: &Ring, rng: &mut Rng| (wide2(rng.pick(rock)), rng.between(0.1, 0.5));
    assert_eq!(mine(256, 10_000, at_the_edge)[0], 256);
}

#[test]
fn bites_anywhere_keep_their_holes() {
    let [points, rings] = mine(1024, 200, |rock, rng| (near(rock, rng), rng.between(1.5, 2.0)));
    assert!(points == 1024 && rings > 30);
}

#[test]
fn fewer_points_keep_the_area_the_holes_and_the_radius() {
    let (mut rng, mut rock) = (Rng::new(4), sized_outline(&style(BOLIDE_ASTEROID_SMOOTH), 1, 0, 6.0));
    for _ in 0..60 {
        let cut = circle(near(&rock, &mut rng), 0.5);
        let [(exact, _), (fewer, facts)] =
            [4096, 256].map(|max_points| carve(&rock, &BolideCut { max_points, ..cut }, 0).0.remove(0));
        assert!(fewer.len() == exact.len().min(256) && rings(&fewer).len() == rings(&exact).len());
        assert!((facts.area / area(&exact) - 1.0).abs() < 1e-5 && measure(&fewer).radius <= 6.00001);
        assert!(fewer.iter().all(|&point| gap(&exact, wide2(point)) < 0.2));
        rock = fewer;
    }
    assert_eq!(rock.len(), 256);
}

#[test]
fn a_cut_past_a_limit_is_refused() {
    let refusal = |outline: &Ring, cut: &BolideCut| {
        let (options, none) = (defaults(bolide_break_options_init), std::ptr::null_mut());
        let (first, count) = (outline.as_ptr(), outline.len() as u32);
        let status = unsafe {
            bolide_outline_carve(first, count, cut, &options, &mut Default::default(), none, none.cast())
        };
        (status == BOLIDE_LIMIT_EXCEEDED).then(last_error)
    };
    let tall: Ring =
        comb(1000).iter().map(|point| narrow2(wide2(*point) * DVec2::new(1.0, 1000.0))).collect();
    let across: Ring =
        tall.iter().map(|point| BolideVec2 { x: point.y - 1500.5, y: point.x + 1500.5 }).collect();
    assert!(refusal(&tall, &polygon_cut(&across)).unwrap().contains("more than 4096 times"));

    let mut rock = square(0.0, 10.0);
    let message = (1..10).find_map(|x| {
        let cut = BolideCut { max_points: 32, ..circle(DVec2::new(x.into(), 5.0), 0.2) };
        let message = refusal(&rock, &cut);
        if message.is_none() {
            rock = carve(&rock, &cut, 0).0.remove(0).0;
        }
        message
    });
    assert!(message.unwrap().contains("5 holes") && rings(&rock).len() == 5);
}

#[test]
fn every_scale_and_place_can_be_carved() {
    let mut rng = Rng::new(5);
    for _ in 0..cases(300) {
        let (size, shift) = (rng.magnitude(-40.0, 30.0), rng.pick(&[0.0, 0.0, 1e3, 1e6]));
        let outline: Ring =
            any_polygon(&mut rng).iter().map(|point| narrow2((wide2(*point) + shift) * size)).collect();
        if is_simple(&outline) {
            let (from, to) = (near(&outline, &mut rng), rng.pick(&[DVec2::ZERO, DVec2::splat(-9e36)]));
            let cut = cut(rng.below(3), from, to, rng.pick(&[0.0, size, 9e36]));
            for (part, facts) in carve(&outline, &cut, rng.below(2)).0 {
                assert!((measure(&part).area / facts.area - 1.0).abs() < 1e-6);
            }
        }
    }
}
