//! The hidden child of a projectile, which adds its forces, counts the steps of its fuse and can fly it.

use super::body::{contact, launched};
use super::colliders::{Ignored, Lookout};
use super::forces::{aged, pushes};
use crate::support::convert::motion;
use crate::support::nodes::add_hidden;
use crate::support::prelude::*;
use godot::classes::notify::NodeNotification;
use godot::classes::{Engine, RigidBody2D, RigidBody3D};

pub struct Orders {
    pub thrower: NodeRef<Node>,
    pub physics: c::BolidePhysics,
    /// 0 for no fuse.
    pub fuse_steps: i64,
    pub ignored: Ignored,
    pub pilot: Option<Pilot>,
}

impl Orders {
    pub fn new(thrower: &Spatial, physics: &c::BolidePhysics, ignored: &Ignored) -> Self {
        let thrower = NodeRef::to(Some(&thrower.node()));
        Self { thrower, physics: *physics, fuse_steps: 0, ignored: ignored.clone(), pilot: None }
    }

    pub fn with_fuse(self, seconds: f32) -> Self {
        Self { fuse_steps: ((seconds / self.physics.time_step).round() as i64).max(1), ..self }
    }

    pub fn give_to(self, body: &mut Gd<Node>) {
        self.ignored.add_projectile(body);
        // Jolt caps a velocity when it is set, as the library expects, but not while the body is outside the tree.
        if let Ok(velocity) = body.get("linear_velocity").try_to::<Vector3>()
            && self.physics.max_speed > 0.0
        {
            body.set("linear_velocity", &velocity.limit_length(Some(self.physics.max_speed)).to_variant());
        }
        if self.fuse_steps == 0 && !pushes(&self.physics) {
            return;
        }
        body.set("freeze", &self.pilot.is_some().to_variant());
        // A body that is thrown during a physics frame moves in that frame's step. Nodes see each step a frame later.
        let engine = Engine::singleton();
        let thrown_in = engine.is_in_physics_frame().then(|| engine.get_physics_frames());
        let steps = if thrown_in.is_some() { 0 } else { -1 };
        let escort =
            Gd::from_init_fn(|base| BolideEscort { orders: Some(self), thrown_in, steps, age: 0.0, base });
        add_hidden(body, &escort.upcast());
    }
}

/// Used by the throwers, turrets and grenadiers.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct BolideEscort {
    orders: Option<Orders>,
    thrown_in: Option<u64>,
    steps: i64,
    /// In seconds.
    age: f64,
    base: Base<Node>,
}

#[godot_api]
impl INode for BolideEscort {
    fn on_notification(&mut self, what: NodeNotification) {
        shielded(|| match what {
            NodeNotification::ENTER_TREE => self.base_mut().set_physics_process_internal(true),
            // The first step may come before this node's first turn.
            NodeNotification::READY => self.push(),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => self.step(),
            _ => {}
        });
    }
}

impl BolideEscort {
    /// How a body that a node has launched will fly from now on.
    pub fn physics_of(body: &Gd<Node>) -> Option<c::BolidePhysics> {
        let children = 0..body.get_child_count_ex().include_internal(true).done();
        let child = |index| body.get_child_ex(index).include_internal(true).done()?.try_cast::<Self>().ok();
        let escort = children.rev().find_map(child)?;
        let escort = escort.bind();
        Some(aged(&escort.orders.as_ref()?.physics, escort.age as f32))
    }

    /// Adds the forces for the step that comes next.
    fn push(&mut self) {
        let (body, age) = (self.base().get_parent().and_then(Spatial::of), self.age as f32);
        let Some(physics) = self.orders.as_ref().map(|orders| &orders.physics).filter(|it| pushes(it)) else {
            return;
        };
        let pushed = |position, velocity, mass: f32| {
            let acceleration = get!(bolide_physics_acceleration(physics, &motion(position, velocity), age));
            or_report(|| acceleration.map(|acceleration| Mirror::<Vector3>::show(acceleration) * mass))
        };
        macro_rules! push {
            ($node:ident as $class:ident) => {
                if let Some(mut body) =
                    $node.try_cast::<$class>().ok().filter(|it| !it.is_freeze_enabled() && !it.is_sleeping())
                {
                    let force = pushed(
                        body.get_global_position().lift(),
                        body.get_linear_velocity().lift(),
                        body.get_mass(),
                    );
                    body.apply_central_force(Vector::lower(force));
                }
            };
        }
        match body {
            Some(Spatial::Flat(node)) => push!(node as RigidBody2D),
            Some(Spatial::Solid(node)) => push!(node as RigidBody3D),
            None => {}
        }
    }

    fn step(&mut self) {
        if self.thrown_in == Some(Engine::singleton().get_physics_frames()) {
            return;
        }
        self.steps += 1;
        let body = self.base().get_parent().and_then(Spatial::of).filter(|_| self.steps > 0);
        let (Some(mut body), Some(orders)) = (body, &mut self.orders) else { return };
        let impact = orders.pilot.take().and_then(|mut pilot| {
            if !body.node().get("freeze").booleanize() {
                pilot.give_velocity_to(&body);
                return None;
            }
            let stepped = pilot.step(&mut body, &orders.ignored);
            // After a failure the physics takes over.
            let Ok(impact) = stepped.inspect_err(Failure::push) else {
                body.node().set_deferred("freeze", &false.to_variant());
                return None;
            };
            orders.pilot = Some(pilot);
            impact
        });
        let (thrower, fuse_steps) = (orders.thrower.get(), orders.fuse_steps);
        self.age += self.base().get_physics_process_delta_time();
        self.push();
        // A handler may free the body, and this node with it. Deferred calls still run before the next step.
        let (Some(mut thrower), body) = (thrower, body.node()) else { return };
        if let Some(impact) = impact {
            thrower.call_deferred("emit_signal", vslice!["bounced", body, impact]);
        }
        if self.steps == fuse_steps {
            thrower.call_deferred("emit_signal", vslice!["fuse_ended", body]);
        }
    }
}

pub struct Pilot {
    body: Handle<c::BolideBody>,
    lookout: Option<Lookout>,
    state: c::BolideBodyState,
    physics: c::BolidePhysics,
    radius: f32,
    mask: u32,
}

impl Pilot {
    pub fn new(
        (physics, ball): (&c::BolidePhysics, &c::BolideBall),
        launch: &c::BolideMotion,
        spin: c::BolideVec3,
        mask: u32,
        lookout: Option<&Lookout>,
    ) -> Result<Self> {
        Ok(Self {
            body: launched(physics, ball, launch, &spin, 0.0)?,
            lookout: lookout.map(Lookout::beside),
            state: c::BolideBodyState { motion: *launch, spin, ..Default::default() },
            physics: *physics,
            radius: ball.radius,
            mask,
        })
    }

    /// Moves the node, and gives the step's impact.
    fn step(&mut self, node: &mut Spatial, ignored: &Ignored) -> Result<Option<VarDictionary>> {
        let c::BolideMotion { position, velocity } = self.state.motion;
        let seconds = self.physics.time_step;
        let speed = Vector3::length(velocity.show()) + Vector3::length(self.physics.gravity.show()) * seconds;
        // A bounce can turn spin into speed, and an overlap pushes the ball too.
        let reach = (2.0 * speed * seconds).max(node.meter());
        let lookout = Lookout::of(node, &mut self.lookout)?;
        let mut survey = lookout.survey(self.mask, ignored)?;
        survey.look_around(position.show(), self.radius, reach)?;
        survey.drop_unseen()?;
        self.state = get!(bolide_body_step(self.body.raw, survey.scene()))?;
        drop(survey);
        let impact = contact(&self.state).map(|contact| lookout.impact(node, &contact));

        let (position, turn) =
            (self.state.motion.position.show(), Mirror::<Vector3>::show(self.state.spin) * seconds);
        node.set_global_position(position);
        match (&mut *node, turn.try_normalized()) {
            (Spatial::Flat(node), _) => node.rotate(turn.z),
            (Spatial::Solid(node), Some(axis)) => node.global_rotate(axis, turn.length()),
            (Spatial::Solid(_), None) => {}
        }
        self.give_velocity_to(node);
        Ok(impact)
    }

    fn give_velocity_to(&self, node: &Spatial) {
        let spin: Vector3 = self.state.spin.show();
        node.node().set("linear_velocity", &node.vector(self.state.motion.velocity.show()));
        node.node()
            .set("angular_velocity", &if node.is_flat() { spin.z.to_variant() } else { spin.to_variant() });
    }
}
