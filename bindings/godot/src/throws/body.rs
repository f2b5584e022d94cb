use super::ball::BolideBall;
use super::physics::BolidePhysics;
use super::scene::BolideScene;
use crate::support::convert::{motion, vec3};
use crate::support::prelude::*;

record!(c::BolideBodyState {
    position: Vector3 = motion.position,
    velocity: Vector3 = motion.velocity,
    spin: Vector3 = spin,
    time: f32 = time,
});

/// A ball that you move through a [BolideScene] a step at a time, in place of a rigid body.
///
/// It takes the very steps that its [BolideFlight] was made of, with the same bits on every platform.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct BolideBody {
    body: Handle<c::BolideBody>,
}

#[godot_api]
impl BolideBody {
    /// A body at the start of its flight. `spin` is its angular velocity. A `fuse_time` of 0 is no fuse.
    #[func]
    fn launch(
        physics: Option<Gd<BolidePhysics>>,
        ball: Option<Gd<BolideBall>>,
        position: Vector3,
        velocity: Vector3,
        spin: Vector3,
        #[opt(default = 0.0)] fuse_time: f32,
    ) -> Option<Gd<BolideBody>> {
        or_report(|| {
            let (physics, ball) = (BolidePhysics::read(physics)?, BolideBall::read(ball)?);
            let body = launched(&physics, &ball, &motion(position, velocity), &vec3(spin), fuse_time)?;
            Ok(Some(Gd::from_object(Self { body })))
        })
    }

    /// Takes one physics step, and gives the ball's `position`, `velocity`, `spin` and `time`, and whether it is `asleep`.
    /// Once `fuse_ended` is true, the result is for that very moment, and further steps repeat it.
    /// Its `contact` is like one of [method BolideFlight.get_contacts], or empty if it met no new surface. The whole
    /// result is empty if the ball was launched inside a surface.
    #[func]
    fn step(&mut self, scene: Option<Gd<BolideScene>>) -> VarDictionary {
        or_report(|| {
            let scene = required("scene", scene)?;
            let scene = scene.bind();
            let state = found::<c::BolideBodyState>(get!(bolide_body_step(self.body.raw, scene.raw())))?;
            let mut record = state.record();
            if let Some(state) = state {
                record.set("asleep", state.flags & c::BOLIDE_BODY_ASLEEP != 0);
                record.set("fuse_ended", state.flags & c::BOLIDE_BODY_FUSE_ENDED != 0);
                record.set("contact", contact(&state).record());
            }
            Ok(record)
        })
    }

    /// A copy that goes on by itself. Keep one to roll a game back to an earlier step.
    #[func]
    fn duplicate(&self) -> Option<Gd<BolideBody>> {
        or_report(|| {
            let body = handle!(bolide_body_new(), bolide_body_free)?;
            call!(bolide_body_copy(body.raw, self.body.raw))?;
            Ok(Some(Gd::from_object(Self { body })))
        })
    }
}

pub fn launched(
    physics: &c::BolidePhysics,
    ball: &c::BolideBall,
    launch: &c::BolideMotion,
    spin: &c::BolideVec3,
    fuse_time: f32,
) -> Result<Handle<c::BolideBody>> {
    let body = handle!(bolide_body_new(), bolide_body_free)?;
    call!(bolide_body_launch(body.raw, physics, ball, launch, spin, fuse_time)).map(|()| body)
}

pub fn contact(state: &c::BolideBodyState) -> Option<c::BolideContact> {
    (state.flags & c::BOLIDE_BODY_CONTACT != 0).then_some(state.contact)
}
