//! Edits that must keep a path's shape and frames.

use crate::reference::*;
use crate::support::allocations::allocations;
use crate::support::path::*;
use crate::support::*;
use crate::surfaces::{FRAMES, polyline};
use bolide::*;
use glam::{DQuat, DVec3};

/// Any kind of path, often with roll, repeats, widths and up vectors.
fn any_path(rng: &mut Rng, closed: bool) -> Path {
    let kind = rng.pick(&KINDS);
    let mut row = random_points(rng, kind, closed);
    // A line that goes there and back has the frames that rounding gives it.
    if closed && row.len() == 2 {
        row.push(rng.vector(1.0));
    }
    if rng.below(5) == 0 && row.len() > 3 {
        let index = 1 + rng.below(row.len() as u32 - 1) as usize;
        row[index] = row[index - 1];
    }
    let path = Path::new(kind, closed, &row).framed(rng.pick(&FRAMES));
    ok(unsafe { bolide_path_set_roll_mode(path.0, rng.below(2)) });
    let (roll, has_data) =
        (rng.pick(&[0.0, 1.0, 5.0]), rng.below(3) == 0 && kind != BOLIDE_PATH_SINGLE_BEZIER);
    for (index, knot) in (0..).zip(path.knots()) {
        ok(unsafe {
            bolide_path_set_knot(path.0, index, &BolideKnot { roll: rng.between(-roll, roll) as f32, ..knot })
        });
    }
    if has_data {
        let data = |_| BolideKnotData {
            width: rng.between(0.5, 2.0) as f32,
            up: narrow(rng.vector(1.0) * rng.pick(&[0.0, 1.0])),
            values: BolideVec4 { x: rng.between(0.0, 1.0) as f32, ..Default::default() },
            ..Default::default()
        };
        path.set_data(&path.knots().iter().map(data).collect::<Vec<_>>());
    }
    path
}

/// As a game would save it and load it.
fn reloaded(path: &Path) -> Path {
    let (info, knots) = (path.info(), path.knots());
    let copy = if info.kind == BOLIDE_PATH_SINGLE_BEZIER {
        let copy = Path::new(
            info.kind,
            path.is_closed(),
            &knots.iter().map(|it| wide(it.position)).collect::<Vec<_>>(),
        );
        (0..).zip(&knots).for_each(|(index, knot)| ok(unsafe { bolide_path_set_knot(copy.0, index, knot) }));
        copy
    } else {
        let copy = Path::from_knots(path.is_closed(), &knots);
        copy.set_data(&path.data());
        copy
    };
    ok(unsafe { bolide_path_set_frame_mode(copy.0, info.frame_mode, &info.up) });
    ok(unsafe { bolide_path_set_roll_mode(copy.0, info.roll_mode) });
    copy
}

fn data_at(path: &Path, distance: f64) -> glam::Vec2 {
    let (mut data, wrap) =
        (BolideKnotData::default(), if path.is_closed() { BOLIDE_WRAP_LOOP } else { BOLIDE_WRAP_CLAMP });
    ok(unsafe { bolide_path_data_at(path.0, wrap, &distance, 1, &mut data) });
    glam::Vec2::new(data.width, data.values.x)
}

/// `source` gives the old distance of a new one, and `turn` moves a direction.
fn check_moved(
    old: &Path,
    new: &Path,
    source: impl Fn(f64) -> f64,
    turn: DQuat,
    scale: f64,
) -> Result<(), String> {
    let (info, size) = (old.info(), old.length());
    for (name, new, most) in [("edited", new, 1e-3), ("reloaded", &reloaded(new), 5e-3)] {
        for distance in (0..40).map(|step| new.length() * (f64::from(step) + 0.37) / 40.0) {
            let (was, is) = (old.at(source(distance)), new.at(distance));
            let case = || {
                format!(
                    "{name}, at {:.3} of {} knots: from {} of kind {} flags {} modes {} {} ups {}",
                    distance / new.length(),
                    new.knots().len(),
                    info.knot_count,
                    info.kind,
                    info.flags,
                    info.frame_mode,
                    info.roll_mode,
                    old.data().iter().any(|it| wide(it.up) != DVec3::ZERO)
                )
            };
            let moved = wide(is.position).distance(turn * wide(was.position) * scale) / scale;
            ensure!(moved < 3e-5 * size + 1e-6, "it moved by {moved}; {}", case());
            // Distances have a small error, which shows where the frames change fast.
            let [before, after] = [-3e-5, 3e-5].map(|by| source(distance) + by * size + by / 30.0);
            let slack = wide(old.at(before).normal).distance(wide(old.at(after).normal));
            let twist = wide(is.normal).distance(turn * wide(was.normal));
            ensure!(twist < most + slack, "it twisted by {twist}; {}", case());
            let change = data_at(new, distance).distance(data_at(old, source(distance)));
            ensure!(
                change < 1e-3 + data_at(old, before).distance(data_at(old, after)),
                "its data changed; {}",
                case()
            );
        }
    }
    Ok(())
}

fn check_same(old: &Path, new: &Path, source: impl Fn(f64) -> f64) -> Result<(), String> {
    check_moved(old, new, source, DQuat::IDENTITY, 1.0)
}

/// Often at an end or on a knot.
fn any_distance(rng: &mut Rng, path: &Path) -> f64 {
    let (mut knot, anywhere) = (0.0, rng.between(0.0, path.length()));
    ok(unsafe { bolide_path_distance(path.0, rng.below(5).into(), &mut knot) });
    rng.pick(&[
        anywhere,
        anywhere,
        anywhere,
        knot,
        (knot + 1e-7).min(path.length()),
        f64::from(knot as f32).min(path.length()),
    ])
}

fn inserted(path: &Path, distance: f64) -> u32 {
    let mut index = 0;
    ok(unsafe { bolide_path_insert_knot(path.0, distance, &mut index) });
    index
}

#[test]
fn inserting_knots_changes_nothing() {
    each_seed(600, |rng| {
        let closed = rng.below(2) == 0;
        let old = any_path(rng, closed);
        let new = old.copy();
        for _ in 0..rng.pick(&[1, 1, 4]) {
            let (distance, count) = (any_distance(rng, &new), new.info());
            let knot = inserted(&new, distance) as usize;
            let miss = wide(new.knots()[knot].position).distance(wide(old.at(distance).position));
            ensure!(miss < 3e-5 * old.length() + 1e-6, "the knot is {miss} off");
            ensure!(
                count.kind == BOLIDE_PATH_SINGLE_BEZIER || new.info().knot_count == count.knot_count + 1,
                "no new knot"
            );
        }
        check_same(&old, &new, |distance| distance)
    });
}

#[test]
fn removing_an_inserted_knot_restores_the_path() {
    each_seed(400, |rng| {
        let closed = rng.below(2) == 0;
        let old = any_path(rng, closed);
        let new = old.copy();
        let index = inserted(&new, rng.between(0.0, old.length()));
        ok(unsafe { bolide_path_remove_knot(new.0, index) });
        check_same(&old, &new, |distance| distance)
    });
}

#[test]
fn removing_a_knot_changes_less_than_leaving_it_out() {
    each_seed(100, |rng| {
        let mut row: Vec<_> = (0..7).map(|index| DVec3::X * f64::from(5 * index) + rng.vector(1.5)).collect();
        let (old, index) = (Path::new(BOLIDE_PATH_CATMULL_ROM, false, &row), 1 + rng.below(5));
        let new = old.copy();
        ok(unsafe { bolide_path_remove_knot(new.0, index) });
        row.remove(index as usize);
        let change = |path: &Path| {
            old.even_frames(200).iter().map(|it| path.gap(wide(it.position))).map(|it| it * it).sum::<f64>()
        };
        let (ours, plain) = (change(&new), change(&Path::new(BOLIDE_PATH_CATMULL_ROM, false, &row)));
        ensure!(new.knots().len() == 6 && ours <= plain, "{ours} against {plain}");
        Ok(())
    });
}

#[test]
fn the_halves_of_a_split_keep_their_frames_and_join_again() {
    each_seed(500, |rng| {
        let closed = rng.below(2) == 0;
        let old = any_path(rng, closed);
        let (first, rest, distance) = (old.copy(), Path::empty(), any_distance(rng, &old));
        ok(unsafe { bolide_path_split(first.0, distance, rest.0) });
        let lost = (first.length() - distance).abs() + (rest.length() + distance - old.length()).abs();
        ensure!(lost < 4e-5 * old.length(), "{lost} is lost");
        for (half, start) in [(&first, 0.0), (&rest, distance)].into_iter().filter(|it| it.0.length() > 1e-4)
        {
            check_same(&old, half, |distance| start + distance)?;
        }
        // Two knots at one place may have a step in roll between them, which a join smooths over.
        if old.knots().iter().filter(|knot| knot.position == rest.knots()[0].position).count() > 1 {
            return Ok(());
        }
        ok(unsafe { bolide_path_join(first.0, rest.0) });
        check_same(&old, &first, |distance| distance).map_err(|fault| format!("joined: {fault}"))
    });
}

#[test]
fn a_trimmed_path_is_a_part_of_the_old_one() {
    each_seed(500, |rng| {
        let closed = rng.below(2) == 0;
        let old = any_path(rng, closed);
        let (new, start) = (old.copy(), any_distance(rng, &old).min(0.9 * old.length()));
        let length = old.length() * rng.pick(&[0.05, 0.5, 1.0]);
        ok(unsafe { bolide_path_trim(new.0, start, start + length) });
        let wanted = if closed { length } else { length.min(old.length() - start) };
        ensure!(
            (new.length() - wanted).abs() < 4e-5 * old.length() && !new.is_closed(),
            "{} for {wanted}",
            new.length()
        );
        check_same(&old, &new, |distance| start + distance)
    });
}

#[test]
fn a_reversed_path_has_the_same_normals() {
    each_seed(500, |rng| {
        let closed = rng.below(2) == 0;
        let old = any_path(rng, closed);
        let new = old.copy();
        ok(unsafe { bolide_path_reverse(new.0) });
        check_same(&old, &new, |distance| old.length() - distance)
    });
}

#[test]
fn a_transform_takes_the_frames_along() {
    each_seed(500, |rng| {
        let closed = rng.below(2) == 0;
        let (old, turn, scale) =
            (any_path(rng, closed), DQuat::from_scaled_axis(rng.vector(2.0)), rng.pick(&[1.0, 0.01, 30.0]));
        let (new, [x, y, z, w]) = (old.copy(), turn.as_quat().to_array());
        let (rotation, scales) = (BolideQuat { x, y, z, w }, narrow(DVec3::splat(scale)));
        ok(unsafe { bolide_path_transform(new.0, std::ptr::null(), &rotation, &scales) });
        check_moved(&old, &new, |distance| distance / scale, turn, scale)?;
        let (moved, by, scales) = (old.copy(), rng.vector(3.0), DVec3::new(-2.0, 1.0, 0.5));
        ok(unsafe { bolide_path_transform(moved.0, &narrow(by), std::ptr::null(), &narrow(scales)) });
        let gap = old
            .even_frames(30)
            .iter()
            .map(|it| moved.gap(wide(it.position) * scales + by))
            .fold(0.0, f64::max);
        ensure!(gap < 1e-5, "a stretched path is {gap} off");
        Ok(())
    });
}

#[test]
fn a_join_bridges_a_gap_and_keeps_both_parts() {
    each_seed(300, |rng| {
        let (first, second) = (any_path(rng, false), any_path(rng, false));
        // The joined path has one roll mode, and a single Bézier curve's roll is always linear.
        if [&first, &second].iter().any(|it| it.info().kind == BOLIDE_PATH_SINGLE_BEZIER) {
            ok(unsafe { bolide_path_set_roll_mode(first.0, BOLIDE_ROLL_LINEAR) });
        }
        let info = first.info();
        ok(unsafe { bolide_path_set_frame_mode(second.0, info.frame_mode, &info.up) });
        ok(unsafe { bolide_path_set_roll_mode(second.0, info.roll_mode) });
        let (joined, rest) = (first.copy(), Path::empty());
        ok(unsafe { bolide_path_join(joined.0, second.0) });
        ok(unsafe { bolide_path_split(joined.0, joined.length() - second.length(), rest.0) });
        ok(unsafe { bolide_path_trim(joined.0, 0.0, first.length()) });
        check_same(&first, &joined, |distance| distance)?;
        check_same(&second, &rest, |distance| distance).map_err(|fault| format!("second: {fault}"))
    });
}

#[test]
fn smooth_roll_has_no_jump_in_its_rate_and_a_knot_can_have_its_own_up() {
    let knots = [(0.0, 0.0), (4.0, 1.0), (10.0, 1.2), (12.0, 0.0)].map(|(z, roll)| BolideKnot {
        position: narrow(DVec3::Z * z),
        roll,
        ..Default::default()
    });
    let path = Path::from_knots(false, &knots);
    let roll = |z: f64| libm::atan2(-wide(path.at(z).normal).x, wide(path.at(z).normal).y);
    let jump = |z: f64| (roll(z + 0.01) - 2.0 * roll(z) + roll(z - 0.01)).abs() / 0.01;
    assert!(jump(4.0) > 0.2 && jump(10.0) > 0.6);
    ok(unsafe { bolide_path_set_roll_mode(path.0, BOLIDE_ROLL_SMOOTH) });
    assert!(jump(4.0) < 0.02 && jump(10.0) < 0.02 && (roll(4.0) - 1.0).abs() < 1e-5);
    assert!((0..=120).all(|step| (-1e-5..1.20001).contains(&roll(f64::from(step) / 10.0))));

    let path = polyline(false, &[[0, 0, 0], [0, 0, 4], [0, 0, 10]]);
    path.set_data(
        &[DVec3::Y, DVec3::ZERO, DVec3::new(3.0, 0.0, 1.0)]
            .map(|up| BolideKnotData { up: narrow(up), ..Default::default() }),
    );
    assert!(wide(path.at(10.0).normal).distance(DVec3::X) < 1e-5);
    assert!(wide(path.at(5.0).normal).distance(DVec3::new(1.0, 1.0, 0.0).normalize()) < 1e-5);
}

#[test]
fn a_refused_edit_leaves_the_path_as_it_was() {
    let (path, ring, rest) =
        (polyline(false, &[[0, 0, 0], [9, 0, 0]]), polyline(true, &[[0, 0, 0], [1, 0, 0]]), Path::empty());
    let (before, null) = ((path.knots(), path.data(), path.even_frames(9)), std::ptr::null_mut());
    let (row, huge) = ([DVec3::ZERO, DVec3::NAN].map(narrow), narrow(DVec3::splat(1e37)));
    let calls: [(&str, &dyn Fn() -> BolideStatus); 11] = unsafe {
        [
            ("distance", &|| bolide_path_insert_knot(path.0, 9.1, null)),
            ("distance", &|| bolide_path_insert_knot(path.0, f64::NAN, null)),
            ("index", &|| bolide_path_remove_knot(path.0, 2)),
            ("knots", &|| bolide_path_remove_knot(path.0, 1)),
            ("distance", &|| bolide_path_split(path.0, -1.0, rest.0)),
            ("rest", &|| bolide_path_split(path.0, 1.0, path.0)),
            ("end", &|| bolide_path_trim(path.0, 5.0, 4.0)),
            ("other", &|| bolide_path_join(path.0, ring.0)),
            ("point", &|| bolide_path_transform(path.0, std::ptr::null(), std::ptr::null(), &huge)),
            ("points[1]", &|| bolide_path_fit(path.0, 0, row.as_ptr(), 2, 0.1)),
            ("points[1]", &|| bolide_path_append(path.0, 0, row.as_ptr(), 2)),
        ]
    };
    for (name, call) in calls {
        assert!(call() != BOLIDE_OK && last_error().contains(name), "{name}: {}", last_error());
        assert_eq!((path.knots(), path.data(), path.even_frames(9)), before);
    }
}

#[test]
fn a_trail_equals_the_path_set_anew() {
    each_seed(60, |rng| {
        let kinds = [
            (BOLIDE_HANDLES_AUTOMATIC, BOLIDE_PATH_CATMULL_ROM),
            (BOLIDE_HANDLES_LINEAR, BOLIDE_PATH_POLYLINE),
        ];
        let ((handles, kind), trail, mut row) = (rng.pick(&kinds), Path::empty(), vec![]);
        for _ in 0..40 {
            let last = row.last().copied().unwrap_or(DVec3::ZERO);
            let next = narrow(last + rng.vector(1.0) * rng.pick(&[1.0, 1.0, 1.0, 0.0, 1e-5]));
            ok(unsafe { bolide_path_append(trail.0, handles, &next, 1) });
            row.push(wide(next));
            row.dedup();
            if row.len() == 1 {
                ensure!(trail.length() == 0.0 && trail.at(0.0).position == next, "the first point is lost");
                continue;
            }
            let (fresh, point) = (Path::new(kind, false, &row), rng.vector(3.0));
            ensure!(trail.knots() == fresh.knots(), "the knots differ at {}", row.len());
            ensure!(
                trail.even_frames(30) == fresh.even_frames(30) && trail.gap(point) == fresh.gap(point),
                "they differ at {}",
                row.len()
            );
        }
        Ok(())
    });
}

#[test]
fn a_trail_that_is_trimmed_allocates_nothing_once_warm() {
    let trail = Path::empty();
    let frames = |range: std::ops::Range<i32>| {
        for time in range.map(|frame| f64::from(frame) / 10.0) {
            ok(unsafe {
                bolide_path_append(
                    trail.0,
                    0,
                    &narrow(glam::DVec2::from_angle(time).extend(0.2 * time) * 5.0),
                    1,
                )
            });
            ok(unsafe { bolide_path_trim(trail.0, trail.length() - 20.0, f64::MAX) });
            trail.at(1.0);
        }
    };
    frames(0..100);
    assert_eq!(allocations(|| frames(100..400)), 0);
    assert!((trail.length() - 20.0).abs() < 1e-3 && trail.knots().len() < 45);
}
