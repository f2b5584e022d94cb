use crate::queries::crossings;
use crate::reference::*;
use crate::support::path::*;
use crate::support::*;
use crate::surfaces::*;
use bolide::*;
use glam::{DVec2, DVec3};
use std::f64::consts::{PI, TAU};

fn offset(side: f64, join: u32) -> BolideOffset {
    let mut offset = BolideOffset::default();
    ok(unsafe { bolide_offset_init(&mut offset, size_of_val(&offset) as u32) });
    BolideOffset { side: side as f32, join, ..offset }
}

fn lane(path: &Path, offset: BolideOffset) -> Result<Path, String> {
    let lane = Path::empty();
    ensure!(unsafe { bolide_path_offset(path.0, &offset, lane.0) } == BOLIDE_OK, "{}", last_error());
    Ok(lane)
}

/// A level track round the origin.
fn track(rng: &mut Rng, count: u32) -> Vec<DVec3> {
    let point = |index| {
        let round = DVec2::from_angle(TAU * (f64::from(index) + rng.between(-0.25, 0.25)) / f64::from(count));
        DVec3::new(round.x, 0.0, round.y) * rng.between(14.0, 30.0)
    };
    (0..count).map(point).collect()
}

#[test]
fn a_lane_keeps_its_distance_and_has_no_loop() {
    each_seed(100, |rng| {
        let (kind, count) = (rng.pick(&[BOLIDE_PATH_CATMULL_ROM, BOLIDE_PATH_POLYLINE]), 4 + rng.below(6));
        let path = Path::new(kind, true, &track(rng, count)).framed(rng.pick(&FRAMES));
        let (side, tolerance) =
            (rng.between(0.5, 4.0) * rng.pick(&[-1.0, 1.0]), rng.pick(&[0.002, 0.01, 0.1]));
        let start = rng.pick(&[0.0, 11.0]);
        let lane = lane(&path, BolideOffset { tolerance, start, ..offset(side, BOLIDE_JOIN_ROUND) })?;
        let case = format!("kind {kind}, side {side}, tolerance {tolerance}, start {start}");
        let miss = lane
            .even_frames(500)
            .iter()
            .map(|it| (path.gap(wide(it.position)) - side.abs()).abs())
            .fold(0.0, f64::max);
        ensure!(miss <= f64::from(tolerance) + 1e-5, "it is {miss} off; {case}");
        ensure!(lane.is_closed() && crossings(&lane, None, DVec3::Y).is_empty(), "it has a loop; {case}");
        ensure!(lane.knots().len() < 10 * count as usize, "{} knots; {case}", lane.knots().len());
        for frame in path.even_frames(200) {
            let point = wide(frame.position) + wide(frame.normal).cross(wide(frame.tangent)) * side;
            let gap = lane.gap(point);
            ensure!(
                path.gap(point) < side.abs() - 1e-5 || gap <= f64::from(tolerance) + 1e-4,
                "a part is {gap} off; {case}"
            );
        }
        Ok(())
    });
}

#[test]
fn lanes_round_a_square_have_their_lengths_and_even_spacing() {
    let square = polyline(true, &[[0, 0, 0], [10, 0, 0], [10, 0, 10], [0, 0, 10]]);
    for (join, outside) in [
        (BOLIDE_JOIN_MITER, 56.0),
        (BOLIDE_JOIN_BEVEL, 40.0 + 128f64.sqrt()),
        (BOLIDE_JOIN_ROUND, 40.0 + 4.0 * PI),
    ] {
        let [outer, inner] = [2.0, -2.0].map(|side| lane(&square, offset(side, join)).unwrap());
        assert!(
            (outer.length() - outside).abs() < 0.05 && (inner.length() - 24.0).abs() < 1e-3,
            "{} {}",
            outer.length(),
            inner.length()
        );
        assert!(
            inner
                .even_frames(25)
                .windows(2)
                .all(|it| (wide(it[0].position).distance(wide(it[1].position)) - 1.0).abs() < 1e-3)
        );
    }
    assert_eq!(
        unsafe { bolide_path_offset(square.0, &offset(-6.0, 0), Path::empty().0) },
        BOLIDE_NO_SOLUTION
    );
}

#[test]
fn a_kerb_follows_hills_and_banks() {
    each_seed(40, |rng| {
        let knot = |point: &DVec3| BolideKnot {
            position: narrow(*point * 2.0 + DVec3::Y * rng.between(-4.0, 4.0)),
            roll: rng.between(-0.5, 0.5) as f32,
            ..Default::default()
        };
        let knots: Vec<_> = track(&mut Rng::new(1), 6).iter().map(knot).collect();
        let path = Path::from_knots(rng.below(2) == 0, &knots).framed(rng.pick(&FRAMES));
        let kerb = lane(&path, BolideOffset { height: 0.5, ..offset(-2.0, BOLIDE_JOIN_MITER) })?;
        for frame in path.even_frames(200) {
            let normal = wide(frame.normal);
            let nearest =
                kerb.nearest(wide(frame.position) - normal.cross(wide(frame.tangent)) * 2.0 + normal * 0.5);
            let lean = wide(kerb.at(nearest.distance).normal).distance(normal);
            ensure!(nearest.gap <= 0.0101 && lean < 0.15, "it is {} off, and leans by {lean}", nearest.gap);
        }
        Ok(())
    });
}

#[test]
fn any_path_gives_a_finite_lane_or_a_reason() {
    each_seed(300, |rng| {
        let ((path, scale), lane) = (degenerate_path(rng), Path::empty());
        let side = (scale * rng.pick(&[0.0, 0.1, -0.7, 5.0])).clamp(-1e9, 1e9);
        let given = BolideOffset { tolerance: (0.01 * scale) as f32, ..offset(side, rng.pick(&JOINS)) };
        let status = unsafe { bolide_path_offset(path.0, &given, lane.0) };
        ensure!([BOLIDE_OK, BOLIDE_NO_SOLUTION].contains(&status), "{}", last_error());
        let reach = if status == BOLIDE_OK {
            lane.even_frames(30).iter().map(|it| path.gap(wide(it.position))).sum()
        } else {
            0.0
        };
        ensure!(reach / 30.0 <= 4.0 * side.abs() + 0.02 * scale, "it is {reach} away");
        Ok(())
    });
}

#[test]
fn a_lane_of_too_many_bends_is_refused_by_its_own_tolerance() {
    let zigzag: Vec<_> =
        (0..30_000).map(|index| DVec3::new(f64::from(index), 0.0, f64::from(index % 2)) * 10.0).collect();
    let (path, lane) = (Path::new(BOLIDE_PATH_CATMULL_ROM, false, &zigzag), Path::empty());
    let mut offset = offset(0.5, BOLIDE_JOIN_MITER);
    assert_eq!(unsafe { bolide_path_offset(path.0, &offset, lane.0) }, BOLIDE_LIMIT_EXCEEDED);
    assert!(last_error().starts_with("offset.tolerance is 0.01"), "{}", last_error());
    offset.end = 50.0;
    ok(unsafe { bolide_path_offset(path.0, &offset, lane.0) });
}
