//! The input is a sequence of calls on one path.

#![no_main]

use bolide::*;
use bolide_fuzz::*;
use std::ptr::{null, null_mut};

const SIZE: f32 = 8.0;

struct Path {
    handle: *mut BolidePath,
    /// The arguments of the last choice of frames that was taken.
    frames: (u32, BolideVec3),
    /// The flags, if the last shape that was taken can be given again as knots.
    flags: Option<u32>,
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (input, mut path) = (&mut Input(data), Path::new());
    for _ in 0..12 {
        match input.below(15) {
            _ if input.is_empty() => break,
            0..4 => path.change(input),
            4 => path.ask_at_distances(input),
            5 => path.ask_nearest(input),
            6 => path.sample(input),
            7 => path.compare_with_a_new_one(),
            8..11 => path.edit(input),
            11 => path.ask_beside(input),
            12 => path.bend(input),
            _ => path.sweep(input),
        }
    }
});

fn knot(input: &mut Input) -> BolideKnot {
    let (position, handle_in, handle_out) = (input.vec3(SIZE), input.vec3(SIZE), input.vec3(SIZE));
    BolideKnot { position, handle_in, handle_out, roll: input.float(8.0), handles: input.choice(5) }
}

fn sampling(length: f64, input: &mut Input) -> BolideSampling {
    let mut sampling: BolideSampling = init!(bolide_sampling_init, input.below(4));
    if input.flag() {
        sampling.start = input.double(2.0 * length);
        sampling.end = sampling.start + input.double(length).abs();
    }
    (sampling.spacing, sampling.tolerance) = (input.double(length).abs(), input.size(length as f32 / 16.0));
    sampling.count = input.choice(40);
    // Millions of points are allowed, but are slow in this build. Fewer, and too many, are still tried.
    if (1e5..=f64::from(BOLIDE_MAX_COUNT)).contains(&(length / sampling.spacing)) {
        sampling.spacing = length / 1e5;
    }
    if (100_000..=BOLIDE_MAX_COUNT).contains(&sampling.count) {
        sampling.count %= 100_000;
    }
    sampling
}

fn check_frame(frame: &BolideFrame, length: f64) {
    assert!(is_finite(frame.position) && frame.curvature.is_finite() && frame.curvature >= 0.0, "{frame:?}");
    assert!((0.0..=length).contains(&frame.distance), "{frame:?} is not within {length}");
    check_unit(frame.tangent);
    check_unit(frame.normal);
    assert!(dot(frame.tangent, frame.normal).abs() < 1e-2, "{frame:?} is not square");
}

impl Path {
    fn new() -> Self {
        let mut handle = null_mut();
        ok!(bolide_path_new(&mut handle));
        Self {
            handle,
            frames: (BOLIDE_FRAMES_LEAST_TWIST, BolideVec3 { x: 0.0, y: 1.0, z: 0.0 }),
            flags: None,
        }
    }

    /// 0 until it has a shape.
    fn length(&self) -> f64 {
        let mut length = 0.0;
        call!(bolide_path_length(self.handle, &mut length));
        assert!(length.is_finite() && length >= 0.0, "the length is {length}");
        length
    }

    fn knots(&self) -> Vec<BolideKnot> {
        list(16, |out, room, count| call!(bolide_path_knots(self.handle, out, room, count))).unwrap()
    }

    fn even_frames(&self) -> Option<Vec<BolideFrame>> {
        let (mut frames, length) = (Buffer::new(5), self.length());
        let status = call!(bolide_path_even_frames(self.handle, frames.pointer(), 5));
        let frames = (status == BOLIDE_OK).then(|| frames.first(5))?;
        frames.iter().for_each(|frame| check_frame(frame, length));
        Some(frames)
    }

    fn change(&mut self, input: &mut Input) {
        let (handle, before) = (self.handle, (self.knots(), self.even_frames()));
        let (mut frames, mut shape) = (self.frames, self.flags);
        let status = match input.below(4) {
            0 => {
                let (kind, flags, points) =
                    (input.choice(4), input.choice(2), input.several(14, |it| it.vec3(SIZE)));
                shape = (kind != BOLIDE_PATH_SINGLE_BEZIER).then_some(flags);
                call!(bolide_path_set(handle, kind, flags, points.as_ptr(), points.len() as u32))
            }
            1 => {
                let (flags, knots) = (input.choice(2), input.several(7, knot));
                shape = Some(flags);
                call!(bolide_path_set_knots(handle, flags, knots.as_ptr(), knots.len() as u32))
            }
            2 => {
                let (index, knot, mut taken) = (input.choice(8), knot(input), BolideKnot::default());
                let status = call!(bolide_path_set_knot(handle, index, &knot));
                if status == BOLIDE_OK {
                    ok!(bolide_path_knot(handle, index, &mut taken));
                    assert_eq!(taken.position, knot.position);
                }
                status
            }
            _ => {
                frames = (input.choice(2), input.vec3(1.0));
                call!(bolide_path_set_frame_mode(handle, frames.0, &frames.1))
            }
        };
        let after = (self.knots(), self.even_frames());
        assert!(
            after
                .0
                .iter()
                .all(|knot| [knot.position, knot.handle_in, knot.handle_out].into_iter().all(is_finite))
        );
        if status == BOLIDE_OK {
            (self.frames, self.flags) = (frames, shape);
        } else {
            assert_eq!(before, after, "a call that failed changed the path");
        }
    }

    fn edit(&mut self, input: &mut Input) {
        let (handle, other, before) = (self.handle, Self::new(), (self.knots(), self.even_frames()));
        let (distance, points) = (input.double(self.length()).abs(), input.several(24, |it| it.vec3(SIZE)));
        let (row, count) = (points.as_ptr(), points.len() as u32);
        let status = match input.below(11) {
            0 => call!(bolide_path_insert_knot(handle, distance, null_mut())),
            1 => call!(bolide_path_remove_knot(handle, input.choice(8))),
            2 => call!(bolide_path_trim(handle, distance, distance + input.double(self.length()))),
            3 => call!(bolide_path_split(handle, distance, other.handle)),
            4 => {
                call!(bolide_path_append(other.handle, input.choice(2), row, count));
                call!(bolide_path_join(handle, other.handle))
            }
            5 => call!(bolide_path_reverse(handle)),
            6 => call!(bolide_path_transform(handle, &input.vec3(SIZE), null(), &input.vec3(2.0))),
            7 => call!(bolide_path_append(handle, input.choice(2), row, count)),
            8 => call!(bolide_path_fit(handle, input.choice(2), row, count, input.size(2.0))),
            9 => call!(bolide_path_set_roll_mode(handle, input.choice(2))),
            _ => {
                let data =
                    BolideKnotData { width: input.size(4.0), up: input.vec3(1.0), ..Default::default() };
                call!(bolide_path_set_knot_data(handle, input.choice(8), &data, 1))
            }
        };
        let after = (self.knots(), self.even_frames());
        assert!(status == BOLIDE_OK || before == after, "a call that failed changed the path");
        other.even_frames();
        self.flags = None;
    }

    fn ask_beside(&self, input: &mut Input) {
        let (handle, length, lane) = (self.handle, self.length(), Self::new());
        let (BolideSampling { start, end, .. }, point, up) =
            (sampling(length, input), input.vec3(SIZE), input.vec3(1.0));
        let (mut nearest, mut place) = Default::default();
        if call!(bolide_path_nearest_between(handle, &point, start, end, &mut nearest)) == BOLIDE_OK {
            assert!((0.0..=length).contains(&nearest.distance), "{nearest:?}");
            ok!(bolide_path_from_world(handle, &point, start, end, &mut place));
            assert!(place.distance.is_finite() && (place.side + place.height).is_finite(), "{place:?}");
        }
        let (side, height, tolerance, join) =
            (input.float(4.0), input.float(1.0), input.size(1.0), input.choice(3));
        let offset = BolideOffset { start, end, side, height, tolerance, join, ..init!(bolide_offset_init) };
        call!(bolide_path_offset(handle, &offset, lane.handle));
        let other = if lane.even_frames().is_some() { lane.handle } else { handle };
        let found =
            list(4, |out, room, count| call!(bolide_path_crossings(handle, other, &up, out, room, count)));
        assert!(found.iter().flatten().all(|it| (0.0..=length).contains(&it.distance)), "{found:?}");
        let found = list(4, |out, room, count| {
            call!(bolide_path_plane_crossings(handle, &point, &up, out, room, count))
        });
        assert!(found.iter().flatten().all(|it| (0.0..=length).contains(it)), "{found:?}");
    }

    fn bend(&self, input: &mut Input) {
        let (mut points, BolideSampling { start, end, .. }) =
            (input.several(6, |it| it.vec3(2.0)), sampling(self.length(), input));
        let (positions, vertex_count) = (points.as_mut_ptr().cast(), points.len() as u32);
        let piece = BolideMesh { positions, vertex_count, ..init!(bolide_mesh_init) };
        let bend = BolideBend {
            start,
            end,
            mode: input.choice(2),
            forward: input.choice(3),
            ..init!(bolide_bend_init)
        };
        _ = Layout::new(input).mesh(|mesh| call!(bolide_path_bend(self.handle, &bend, &piece, mesh)));
    }

    /// An edit measures only some segments again, and must miss none.
    fn compare_with_a_new_one(&self) {
        let (Some(flags), knots, other) = (self.flags, self.knots(), Self::new()) else { return };
        ok!(bolide_path_set_frame_mode(other.handle, self.frames.0, &self.frames.1));
        if call!(bolide_path_set_knots(other.handle, flags, knots.as_ptr(), knots.len() as u32)) == BOLIDE_OK
        {
            let reach =
                |knot: &BolideKnot| knot.position.x.abs() + knot.position.y.abs() + knot.position.z.abs();
            let rounding = knots.iter().map(|knot| f64::from(reach(knot)) * 1e-6 + 1e-42).sum::<f64>();
            let (length, fresh) = (self.length(), other.length());
            assert!((length - fresh).abs() <= 2e-5 * fresh + rounding, "the length is {length}, not {fresh}");
        }
    }

    fn ask_at_distances(&self, input: &mut Input) {
        let (handle, length, wrap) = (self.handle, self.length(), input.choice(3));
        let distances = input.several(11, |input| input.double(2.0 * length));
        let count = distances.len() as u32;
        let (mut points, mut frames, mut turns) =
            (Buffer::new(count), Buffer::new(count), Buffer::new(count));
        let status = call!(bolide_path_points_at(handle, wrap, distances.as_ptr(), count, points.pointer()));
        assert_eq!(
            call!(bolide_path_frames_at(handle, wrap, distances.as_ptr(), count, frames.pointer())),
            status
        );
        if status != BOLIDE_OK {
            return;
        }
        assert!(points.first(count).into_iter().all(is_finite));
        let frames = frames.first(count);
        frames.iter().for_each(|frame| check_frame(frame, length));
        ok!(bolide_frame_rotations(frames.as_ptr(), count, turns.pointer()));
        for BolideQuat { x, y, z, w } in turns.first(count) {
            assert!((x * x + y * y + z * z + w * w - 1.0).abs() < 1e-3);
        }
        for distance in distances {
            let (mut parameter, mut back) = (f64::NAN, f64::NAN);
            ok!(bolide_path_parameter(handle, distance, &mut parameter));
            ok!(bolide_path_distance(handle, parameter, &mut back));
            assert!((0.0..=length).contains(&back), "{back} is not within {length}");
        }
    }

    fn ask_nearest(&self, input: &mut Input) {
        let (point, way, mut found) = (input.vec3(SIZE), input.vec3(1.0), BolideNearest::default());
        let status = match input.flag() {
            true => call!(bolide_path_nearest(self.handle, &point, &mut found)),
            false => call!(bolide_path_nearest_to_ray(self.handle, &point, &way, &mut found)),
        };
        if status == BOLIDE_OK {
            let mut bounds = BolideBounds::default();
            ok!(bolide_path_bounds(self.handle, &mut bounds));
            assert!(
                [found.position, bounds.min, bounds.max].into_iter().all(is_finite),
                "{found:?} {bounds:?}"
            );
            assert!(
                [found.gap.into(), found.ray_distance].iter().all(|it| it.is_finite() && *it >= 0.0),
                "{found:?}"
            );
            assert!((0.0..=self.length()).contains(&found.distance), "{found:?}");
        }
    }

    fn sample(&self, input: &mut Input) {
        let (handle, length) = (self.handle, self.length());
        let (sampling, room) = (sampling(length, input), input.below(64));
        let points =
            list(room, |out, room, count| call!(bolide_path_points(handle, &sampling, out, room, count)));
        let Ok(points) = points else { return };
        let frames =
            list(room, |out, room, count| call!(bolide_path_frames(handle, &sampling, out, room, count)));
        assert_eq!(frames.as_ref().map(Vec::len), Ok(points.len()));
        frames.iter().flatten().for_each(|frame| check_frame(frame, length));
        let mut even = Buffer::new(room + 2);
        ok!(bolide_path_even_points(handle, even.pointer(), room + 2));
        assert!(points.into_iter().chain(even.first(room + 2)).all(is_finite));
        let mut rough = Buffer::new(room + 2);
        ok!(bolide_path_rough_points(handle, rough.pointer(), room + 2));
        assert!(rough.first(room + 2).into_iter().all(is_finite));
    }

    fn sweep(&self, input: &mut Input) {
        let (handle, sampling) = (self.handle, sampling(self.length(), input));
        let mut keys =
            input.several(4, |it| BolideSweepKey { at: it.size(1.0), width: it.size(4.0), color: it.word() });
        keys.sort_by(|a, b| a.at.total_cmp(&b.at));
        let mut sweep: BolideSweep = init!(bolide_sweep_init);
        (sweep.flags, sweep.keys, sweep.key_count) = (input.choice(16), keys.as_ptr(), keys.len() as u32);
        (sweep.facing, sweep.camera, sweep.sides) = (input.choice(3), input.vec3(SIZE), input.choice(12));
        for value in
            [&mut sweep.start_width, &mut sweep.end_width, &mut sweep.tile_length, &mut sweep.u_offset]
        {
            input.vary(value, 4.0);
        }
        sweep.join = input.choice(3);
        input.vary(&mut sweep.miter_limit, 20.0);
        input.vary(&mut sweep.crease_angle, 3.0);
        let (layout, kind) = (Layout::new(input), input.below(3));
        let profile = if kind == 2 { outline(input) } else { Vec::new() };
        let (points, count) = (profile.as_ptr(), profile.len() as u32);
        let mesh = layout.mesh(|mesh| match kind {
            0 => call!(bolide_path_ribbon(handle, &sampling, &sweep, mesh)),
            1 => call!(bolide_path_tube(handle, &sampling, &sweep, mesh)),
            _ => call!(bolide_path_extrusion(handle, &sampling, &sweep, points, count, mesh)),
        });
        if let (Ok(mesh), 0, BOLIDE_SAMPLE_COUNT) = (mesh, kind, sampling.mode) {
            assert!(mesh.vertex_count >= 4 && mesh.index_count >= 6, "{mesh:?}");
        }
    }
}

impl Drop for Path {
    fn drop(&mut self) {
        unsafe { bolide_path_free(self.handle) }
    }
}
