use super::*;
use crate::support::physics;

pub fn calls() -> Vec<Call> {
    let mut calls = vec![
        call!(bolide_aim_init, out(), size::<BolideAim>()),
        call!(bolide_throw_init, out(), size::<BolideThrow>()),
        call!(bolide_taper_init, out(), size::<BolideTaper>()),
    ];
    for engine in BOLIDE_ENGINE_IDEAL..=BOLIDE_ENGINE_GODOT_JOLT {
        let physics = BolidePhysics { damping: 0.1, ..physics(engine) };
        calls.extend([
            call!(bolide_physics_init, out(), size::<BolidePhysics>(), engine),
            call!(bolide_ball_init, out(), size::<BolideBall>(), engine),
            call!(bolide_trajectory_points, one(physics), one(launch()), 2f32, out(), 11),
            call!(bolide_trajectory_motion, one(physics), one(launch()), 2f32, out()),
        ]);
        // With no steps, with whole steps, and with sub-steps and a speed cap.
        if matches!(engine, BOLIDE_ENGINE_IDEAL | BOLIDE_ENGINE_PHYSX | BOLIDE_ENGINE_BOX2D_3) {
            calls.extend(aiming(physics));
        }
        if matches!(engine, BOLIDE_ENGINE_IDEAL | BOLIDE_ENGINE_PHYSX | BOLIDE_ENGINE_BOX2D_2) {
            calls.extend(legs(physics));
        }
    }
    calls.extend(tapers());
    calls
}

pub fn launch() -> BolideMotion {
    BolideMotion { position: v3(0.5, 2.0, 0.25), velocity: v3(3.0, 6.0, 8.0) }
}

pub fn aiming(physics: BolidePhysics) -> Vec<Call> {
    let muzzle = BolideMotion { velocity: v3(0.5, 0.25, 1.0), ..launch() };
    let target = BolideMotion { position: v3(4.0, 1.0, 12.0), velocity: v3(1.0, 0.5, -0.5) };
    let aim = || one(BolideAim { muzzle, target, ..defaults(bolide_aim_init) });
    let request = BolideAimRequest { muzzle, target, speed: 20.0, max_time: 60.0, flags: BOLIDE_AIM_CLOSEST };
    let ahead = BolideThrow {
        muzzle,
        pitch: -0.2,
        radius: 0.1,
        eye: v3(0.0, 1.8, 0.0),
        ..defaults(bolide_throw_init)
    };
    vec![
        call!(bolide_aim_at_speed, one(physics), aim(), 20f32, out(), 5, out()),
        call!(bolide_aim_one_at_speed, one(physics), aim(), 5f32, BOLIDE_AIM_CLOSEST, out()),
        call!(bolide_aim_many, one(physics), many(&[request]).at_most(BOLIDE_AIM_MAX_REQUESTS), 2, out()),
        call!(bolide_aim_in_time, one(physics), aim(), 2f32, out()),
        call!(bolide_aim_with_apex, one(physics), aim(), 5f32, out()),
        call!(bolide_aim_at_angle, one(physics), aim(), 0.7f32, out()),
        call!(bolide_aim_slowest, one(physics), aim(), out()),
        call!(bolide_range_at_angle, one(physics), 20f32, 0.7f32, 2f32, out()),
        call!(bolide_range_longest, one(physics), 20f32, 2f32, out()),
        call!(bolide_throw_solve, one(physics), one(ahead), out()),
        call!(
            bolide_throw_solve,
            one(physics),
            one(BolideThrow { mode: BOLIDE_THROW_CROSSHAIR, ..ahead }),
            out()
        ),
    ]
}

pub fn legs(physics: BolidePhysics) -> Vec<Call> {
    let (up, ball) = (v3(0.0, 1.0, 0.0), preset(bolide_ball_init, physics.engine));
    let ground = BolidePlane { point: v3(1.0, 0.0, 2.0), normal: up };
    let first = made(|leg| unsafe { bolide_leg_first(&physics, &launch(), 3.0, leg) });
    let mut segments = [BolideSegment::default(); 16];
    let count =
        made(|count| unsafe { bolide_leg_segments(&physics, &first, 0.2, segments.as_mut_ptr(), 16, count) });
    let (segment, mut ended) = (segments[count as usize / 2], first);
    let next = made(|next| unsafe { bolide_leg_hit(&physics, &ball, &segment, 0.5, &up, &mut ended, next) });
    // The next leg is left alone if the ball doesn't bounce, so it starts as a sound one.
    let mut calls = vec![
        call!(bolide_leg_to_plane, one(physics), one(launch()), 0.1f32, one(ground), 60f32, out()),
        call!(bolide_leg_first, one(physics), one(launch()), 3f32, out()),
        call!(bolide_leg_segments, one(physics), one(next), 0.05f32, out(), 64, out()),
        call!(bolide_leg_hit, one(physics), one(ball), one(segment), 0.5f32, one(up), one(first), one(first)),
    ];
    let modes = [BOLIDE_SAMPLE_COUNT, BOLIDE_SAMPLE_SPACING, BOLIDE_SAMPLE_TOLERANCE, BOLIDE_SAMPLE_TIME];
    for mode in modes.into_iter().filter(|_| physics.engine != BOLIDE_ENGINE_PHYSX) {
        let legs = many(&[ended, next]).at_most(BOLIDE_PREVIEW_MAX_LEGS);
        calls.push(call!(bolide_preview_points, one(physics), legs, 2, sampling(mode), out(), 64, out()));
    }
    calls
}

fn tapers() -> Vec<Call> {
    let points = || many(&[v3(0.5, 0.25, 1.0), v3(2.0, 1.0, 2.0), v3(4.0, 0.5, 3.0)]);
    let bounce = || many(&[v3(0.5, 2.0, 1.0), v3(2.0, 0.25, 2.0), v3(1.0, 2.0, 3.0)]);
    let plain = defaults(bolide_taper_init);
    let tiled = BolideTaper { facing: BOLIDE_FACE_POINT, tile_length: 2.0, tile_width: 0.5, ..plain };
    vec![
        call!(bolide_preview_widths, one(plain), points().at_most(BOLIDE_MAX_HEAVY_COUNT), 3, out()),
        call!(bolide_preview_ribbon, one(plain), points().at_most(BOLIDE_MAX_HEAVY_COUNT), 3, mesh()),
        call!(bolide_preview_ribbon, one(tiled), points(), 3, mesh()),
        call!(bolide_preview_ribbon, one(plain), bounce(), 3, mesh()),
        call!(
            bolide_preview_ribbon,
            one(BolideTaper { join: BOLIDE_JOIN_ROUND, ..tiled }),
            bounce(),
            3,
            mesh()
        ),
    ]
}
