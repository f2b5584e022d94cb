//! Turning a rock's parts into bodies.

use super::BolideAsteroid2D;
use crate::rocks::outline::{self, Part, Parts};
use crate::support::prelude::*;
use godot::classes::PhysicsServer2D;
use godot::classes::physics_server_2d::BodyState;

/// A fragment with this area has at least the least radius.
const LEAST_AREA: f32 = 1e-5;

impl BolideAsteroid2D {
    pub(super) fn is_dust(&self, facts: &c::BolideFragment) -> bool {
        facts.area < self.dust_area.max(LEAST_AREA).into()
    }

    /// How it moves now, while its outline is still whole.
    fn motion(&self, pose: Transform2D) -> Result<Motion> {
        // The server has the impulses of this step, which the node has not seen yet.
        let state = |state| PhysicsServer2D::singleton().body_get_state(self.base().get_rid(), state);
        Ok(Motion {
            pose,
            center: outline::measure(&self.outline)?.centroid.show(),
            velocity: state(BodyState::LINEAR_VELOCITY).to(),
            spin: state(BodyState::ANGULAR_VELOCITY).to(),
        })
    }

    /// Where the texture of the whole lies.
    fn texture_circle(&self) -> Result<Vector3> {
        Ok(if self.uv_circle.z > 0.0 {
            self.uv_circle
        } else {
            Vector3::new(0.0, 0.0, outline::measure(&self.outline)?.radius)
        })
    }

    /// Makes a copy for each centred part that is not dust.
    fn spawn(&mut self, motion: &Motion, parts: &Parts, burst_speed: f32) -> Result<Array<Gd<Self>>> {
        let (body, seed, circle) = (self.base().clone(), self.seed, self.texture_circle()?);
        let mut parent = required("the rock's parent", body.get_parent())?;
        let reach =
            parts.iter().map(|(_, facts)| motion.arm(facts).length()).fold(f32::MIN_POSITIVE, f32::max);
        let solid: Vec<_> = parts.iter().filter(|(_, facts)| !self.is_dust(facts)).collect();

        let lighting = self.lighting.clone();
        let _reentry = self.base_mut();
        let mut fragments = Array::new();
        for (index, (outline, facts)) in solid.into_iter().enumerate() {
            let mut copy = required("the rock's copy", body.duplicate())?.cast::<Self>();
            let centroid: Vector2 = facts.centroid.show();
            copy.set_mass(body.get_mass() * facts.mass_share);
            copy.set_transform(body.get_transform().translated_local(centroid));
            // A burst in proportion to the distance from the centre of mass adds no momentum.
            copy.set_linear_velocity(motion.velocity_of(facts) + motion.arm(facts) / reach * burst_speed);
            copy.set_angular_velocity(motion.spin);
            {
                let mut copy = copy.bind_mut();
                (copy.fragment, copy.uv_circle) =
                    (outline.clone(), circle - Vector3::new(centroid.x, centroid.y, 0.0));
                copy.lighting = lighting.clone();
                copy.seed = seed.wrapping_mul(1031).wrapping_add(index as i64 + 1);
            }
            parent.add_child(&copy);
            fragments.push(&copy);
        }
        Ok(fragments)
    }

    /// Emits `dusted` for each part that is dust, and then another signal.
    fn announce(&mut self, pose: Transform2D, parts: &Parts, signal: &str, arguments: &[Variant]) {
        let dust: Vec<_> = parts.iter().map(|part| part.1).filter(|facts| self.is_dust(facts)).collect();
        let mut body = self.base_mut();
        for facts in dust {
            let centroid: Vector2 = facts.centroid.show();
            body.emit_signal("dusted", &[(pose * centroid).to_variant(), facts.area.to_variant()]);
        }
        body.emit_signal(signal, arguments);
    }

    pub(super) fn replace(&mut self, pose: Transform2D, parts: Parts) -> Result<Array<Gd<Self>>> {
        let motion = self.motion(pose)?;
        self.is_broken = true;
        let fragments = self.spawn(&motion, &parts, self.burst_speed)?;
        {
            // It stays until the end of the frame, and must not push its fragments meanwhile.
            let mut body = self.base_mut();
            body.set_collision_layer(0);
            body.set_collision_mask(0);
            body.hide();
            body.queue_free();
        }
        self.announce(pose, &parts, "broken", &[fragments.to_variant()]);
        Ok(fragments)
    }

    /// Takes the shape of one part. The `loose` ones are centred.
    pub(super) fn shrink(
        &mut self,
        pose: Transform2D,
        (outline, facts): &Part,
        loose: Parts,
        removed: f64,
    ) -> Result {
        let motion = self.motion(pose)?;
        let fragments = self.spawn(&motion, &loose, 0.0)?;
        (self.uv_circle, self.fragment) = (self.texture_circle()?, outline.clone());
        let mut body = self.base().clone();
        body.set_mass(self.base().get_mass() * facts.mass_share);
        body.set_linear_velocity(motion.velocity_of(facts));
        self.refresh();
        self.announce(pose, &loose, "carved", &[removed.to_variant(), fragments.to_variant()]);
        Ok(())
    }
}

struct Motion {
    pose: Transform2D,
    /// Of mass, in local coordinates.
    center: Vector2,
    velocity: Vector2,
    spin: f32,
}

impl Motion {
    /// From the centre of mass to a part's, in global directions.
    fn arm(&self, facts: &c::BolideFragment) -> Vector2 {
        self.pose.basis_xform(facts.centroid.show() - self.center)
    }

    fn velocity_of(&self, facts: &c::BolideFragment) -> Vector2 {
        self.velocity - self.arm(facts).orthogonal() * self.spin
    }
}
