use crate::meshes::check_unflipped;
use crate::support::allocations::allocations;
use crate::support::path::*;
use crate::support::slow_cubic::SlowCubic;
use crate::support::*;
use bolide::*;
use glam::{DQuat, DVec3};

fn shot(seed: u64, start: DVec3, target: DVec3) -> BolideTracer {
    BolideTracer {
        seed,
        start: narrow(start),
        target: narrow(target),
        heading: narrow(target - start),
        age: 0.0,
        tint: u32::MAX,
        scale: 1.0,
    }
}

fn curve(style: &BolideTracerStyle, tracer: &BolideTracer) -> [DVec3; 4] {
    let mut curve = BolideCubic::default();
    ok(unsafe { bolide_tracer_curve(style, tracer, &mut curve) });
    assert_eq!((curve.p0, curve.p3), (tracer.start, tracer.target));
    [curve.p0, curve.p1, curve.p2, curve.p3].map(wide)
}

fn mesh(style: &BolideTracerStyle, tracers: &[BolideTracer]) -> Mesh {
    Mesh::new(|mesh| unsafe { bolide_tracer_mesh(style, tracers.as_ptr(), tracers.len() as u32, mesh) })
}

#[test]
fn curves_vary_and_keep_to_their_swing_and_plane() {
    for plane_normal in [DVec3::ZERO, DVec3::Z * 3.0] {
        let style = BolideTracerStyle { swing: 0.3, plane_normal: narrow(plane_normal), ..tracer_style() };
        let (mut widest, mut mean) = (0f64, DVec3::ZERO);
        for seed in 0..500 {
            let slow = SlowCubic::new(curve(&style, &shot(seed, DVec3::ZERO, DVec3::X * 10.0)));
            let out = (0..=100)
                .map(|step| slow.position(f64::from(step) / 100.0).with_x(0.0))
                .max_by(|a, b| a.length().total_cmp(&b.length()))
                .unwrap();
            assert!(
                (0.3..=3.0).contains(&out.length()) && (out.z == 0.0) == (plane_normal != DVec3::ZERO),
                "{out}"
            );
            (widest, mean) = (widest.max(out.length()), mean + out / 500.0);
        }
        assert!(widest > 2.5 && mean.length() < 0.25, "{widest} {mean}");
    }
}

#[test]
fn a_curve_keeps_its_shape_and_turns_smoothly_as_its_target_circles() {
    let (style, mut rng) = (tracer_style(), Rng::new(1));
    for seed in 0..cases(100) {
        let anywhere = rng.vector(1.0).normalize();
        let first = rng.pick(&[DVec3::Y, DVec3::NEG_Y, DVec3::NEG_Z, anywhere]);
        let (tracer, axis) = (shot(seed, DVec3::ZERO, first), first.cross(rng.vector(1.0)).normalize());
        let original = curve(&style, &tracer);
        for degrees in 0..175 {
            let (turn, range) =
                (DQuat::from_axis_angle(axis, f64::from(degrees).to_radians()), 1.0 + f64::from(degrees));
            let moved = curve(&style, &BolideTracer { target: narrow(turn * first * range), ..tracer });
            assert!(
                (1..3).all(|handle| moved[handle].distance(turn * original[handle] * range) < 1e-4 * range)
            );
        }
    }
}

#[test]
fn head_and_tail_fly_at_constant_speed_with_an_even_texture() {
    let mut rng = Rng::new(2);
    for seed in 0..cases(400) {
        let (swing, segments, length) =
            (rng.pick(&[0.0, 0.3, 4.0]), rng.pick(&[1, 8, 32, 127]), rng.magnitude(-1.0, 2.5));
        let style = BolideTracerStyle {
            swing,
            segments,
            length: length as f32,
            camera: narrow(rng.vector(40.0)),
            ..tracer_style()
        };
        let mut tracer = shot(seed, rng.vector(20.0), rng.vector(20.0));
        let slow = SlowCubic::new(curve(&style, &tracer));
        tracer.age = (rng.between(0.0, slow.length() + length) / 60.0) as f32;
        let (flown, slack) = (60.0 * f64::from(tracer.age), 1e-5 * slow.length() + 2e-7 * length + 1e-5);

        let mut head = BolideTracerHead::default();
        ok(unsafe { bolide_tracer_heads(&style, &tracer, 1, &mut head) });
        assert!(wide(head.position).distance(slow.at_distance(flown)) < slack);
        assert!((f64::from(head.remaining) - (slow.length() - flown).max(0.0)).abs() < slack);
        assert_eq!(head.phase == BOLIDE_TRACER_ARRIVED, head.position == tracer.target);

        let mesh = mesh(&style, &[tracer]);
        let (tail, front) = ((flown - length).max(0.0), flown.min(slow.length()));
        for station in 0..=segments as usize {
            let (distance, vertex) =
                (tail + (front - tail) * station as f64 / f64::from(segments), mesh.vertices[2 * station]);
            let (a, b, along) = (
                mesh.position(2 * station),
                mesh.position(2 * station + 1),
                (distance - flown) / length + 1.0,
            );
            assert!(a.midpoint(b).distance(slow.at_distance(distance)) < slack);
            assert!((f64::from(vertex.uv[0]) - along).abs() * length < slack);
            assert!(
                (a.distance(b) - (0.05 + 0.15 * along)).abs() < 1e-3
                    && (f64::from(vertex.color >> 24) - 255.0 * along).abs() < 2.0
            );
        }
    }
}

#[test]
fn many_tracers_make_one_sound_mesh() {
    let mut rng = Rng::new(3);
    let style = BolideTracerStyle { swing: 0.0, head_width: 3.0, ..tracer_style() };
    for style in [style, BolideTracerStyle { swing: 4.0, ..style }] {
        // The camera is at the muzzle. Some shots have no length, and some are not in flight.
        let mut fire = |seed| BolideTracer {
            age: rng.between(-0.1, 0.6) as f32,
            ..shot(seed, DVec3::ZERO, rng.vector(5.0) * rng.pick(&[0.0, 1.0, 1.0]))
        };
        let tracers: Vec<_> = (0..300).map(&mut fire).collect();
        let (all, mut heads) = (mesh(&style, &tracers), [BolideTracerHead::default(); 300]);
        assert_eq!((all.vertices.len(), all.triangles.len()), (300 * 66, 300 * 64));
        check_unflipped(&all, 33, 1.0, |vertex| {
            Some(-all.position(vertex).midpoint(all.position(vertex + 1)))
                .filter(|view| view.length() > 0.01)
                .unwrap_or_default()
        });
        assert_eq!(
            allocations(|| ok(unsafe {
                bolide_tracer_heads(&style, tracers.as_ptr(), 300, heads.as_mut_ptr())
            })),
            0
        );
        for (index, (tracer, head)) in tracers.iter().zip(heads).enumerate() {
            let is_a_point = (0..66)
                .all(|vertex| all.position(66 * index + vertex).distance(all.position(66 * index)) < 1e-5);
            assert_eq!(is_a_point, tracer.age <= 0.0 || head.phase == BOLIDE_TRACER_DONE);
        }
    }
}

#[test]
fn a_guided_tracer_leaves_and_arrives_as_it_is_told() {
    each_seed(200, |rng| {
        let (style, tracer) = (tracer_style(), shot(rng.bits(), rng.vector(9.0), rng.vector(50.0)));
        let ways = [(); 2].map(|()| rng.vector(1.0) * rng.pick(&[0.0, 1e-20, 1.0, 1e20]));
        let (guide, mut found) = (
            BolideTracerGuide { leaving: narrow(ways[0]), arriving: narrow(ways[1]) },
            BolideCubic::default(),
        );
        ok(unsafe { bolide_tracer_guided_curve(&style, &tracer, &guide, &mut found) });
        let ([a, b, c, d], plain) =
            ([found.p0, found.p1, found.p2, found.p3].map(wide), curve(&style, &tracer));
        ensure!([a, d] == [plain[0], plain[3]], "its ends moved");
        for (way, handle, is_plain) in [(ways[0], b - a, b == plain[1]), (ways[1], d - c, c == plain[2])] {
            let is_right =
                way.try_normalize().map_or(is_plain, |way| way.distance(handle.normalize()) < 1e-4);
            ensure!(is_right, "{handle} is not along {way}");
        }
        let (young, mut head) = (BolideTracer { age: 0.02, ..tracer }, BolideTracerHead::default());
        ok(unsafe { bolide_tracer_guided_heads(&style, &guide, 1, &young, 1, &mut head) });
        let mesh = Mesh::new(|mesh| unsafe { bolide_tracer_guided_mesh(&style, &guide, 1, &young, 1, mesh) });
        let path = Path::new(BOLIDE_PATH_BEZIER_CHAIN, false, &[a, b, c, d]);
        for point in [wide(head.position), mesh.position(64).midpoint(mesh.position(65))] {
            ensure!(point.distance(wide(path.at(1.2).position)) < 0.02, "the head is at {point}");
        }
        Ok(())
    });
}

#[test]
fn lightning_keeps_its_ends_its_reach_and_its_plane_and_flickers() {
    each_seed(100, |rng| {
        let (plane, segments) = (rng.pick(&[DVec3::ZERO, DVec3::Z]), rng.pick(&[8, 32, 127]));
        let smooth = BolideTracerStyle {
            plane_normal: narrow(plane),
            segments,
            speed: 1e4,
            length: 1e5,
            ..tracer_style()
        };
        let jagged = BolideTracerStyle { jaggedness: 0.05, ..smooth };
        let tracer = shot(rng.bits(), DVec3::new(1.0, 2.0, 0.0), DVec3::new(30.0, 9.0, 0.0));
        let middles = |style: &BolideTracerStyle, age: f32| {
            let mesh = mesh(style, &[BolideTracer { age, ..tracer }]);
            (0..=segments as usize)
                .map(|it| mesh.position(2 * it).midpoint(mesh.position(2 * it + 1)))
                .collect::<Vec<_>>()
        };
        let strays = |age: f32| {
            middles(&jagged, age).iter().zip(middles(&smooth, age)).map(|(a, b)| *a - b).collect::<Vec<_>>()
        };
        let ([now, soon, later], length) =
            ([0.11, 0.14, 0.16].map(strays), SlowCubic::new(curve(&smooth, &tracer)).length());
        let most = |row: &[DVec3], from: &[DVec3]| {
            row.iter().zip(from).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max)
        };
        let reach = most(&now, &[DVec3::ZERO; 128]) / length;
        ensure!(
            (0.005..0.0501).contains(&reach) && now.iter().all(|it| it.dot(plane).abs() < 1e-5),
            "it strays by {reach}"
        );
        ensure!(now[0].length() + now[segments as usize].length() < 1e-4, "its ends moved");
        ensure!(most(&now, &soon) < 1e-3 && most(&now, &later) > 0.1, "it doesn't change 20 times a second");
        Ok(())
    });
}
