//! What a node launches, and the bodies around it.

use super::settings::Body;
use crate::support::prelude::*;
use crate::support::spatial::any_vector;
use godot::classes::{Engine, PhysicsServer2D, PhysicsServer3D, RigidBody2D, RigidBody3D, Timer};
use godot::classes::{physics_server_2d, physics_server_3d};

/// The settings of a scene's root, which are read once for each scene.
#[derive(Default)]
pub struct Projectile {
    read: Option<(Gd<PackedScene>, u64, Body)>,
}

impl Projectile {
    pub fn body(&mut self, scene: &Option<Gd<PackedScene>>, flat: bool) -> Result<Body> {
        let scene = scene.as_ref().ok_or_else(|| Failure::new("there is no projectile"))?;
        // In the editor the scene can be changed in another tab, so it is read again now and then.
        let round = if in_editor() { Engine::singleton().get_process_frames() / 60 } else { 0 };
        let body = match &self.read {
            Some((known, when, body)) if known == scene && *when == round => *body,
            _ => {
                let root = required("the projectile's root", scene.instantiate())?;
                let body = Body::read(&root);
                root.free();
                self.read.insert((scene.clone(), round, body?)).2
            }
        };
        let class = if flat { "RigidBody2D" } else { "RigidBody3D" };
        (body.flat == flat)
            .then_some(body)
            .ok_or_else(|| Failure::new(format!("the projectile's root must be a {class}")))
    }
}

/// The physics bodies that a node is part of, from the nearest.
pub fn carriers(node: Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node), |node| node.get_parent()).filter(is_body)
}

pub fn is_body(node: &Gd<Node>) -> bool {
    node.is_class("PhysicsBody3D") || node.is_class("PhysicsBody2D")
}

pub fn rid(body: &Gd<Node>) -> Rid {
    body.clone().call("get_rid", &[]).to()
}

/// The velocity of the body that carries a node.
pub fn carried_velocity(node: &Spatial) -> Vector3 {
    let velocity = |body: Gd<Node>| {
        any_vector(&body.get("linear_velocity")).or_else(|| any_vector(&body.get("velocity")))
    };
    carriers(node.node()).find_map(velocity).unwrap_or_default()
}

/// The position and the velocity of a rigid body that is not frozen. Between two steps, its node is a step behind this.
pub fn simulated(node: &Spatial) -> Option<(Vector3, Vector3)> {
    match node.clone() {
        Spatial::Flat(node) => {
            use physics_server_2d::BodyState;
            let body = node.try_cast::<RigidBody2D>().ok().filter(|body| !body.is_freeze_enabled())?;
            let state = |state| PhysicsServer2D::singleton().body_get_state(body.get_rid(), state);
            Some((
                state(BodyState::TRANSFORM).to::<Transform2D>().origin.lift(),
                any_vector(&state(BodyState::LINEAR_VELOCITY))?,
            ))
        }
        Spatial::Solid(node) => {
            use physics_server_3d::BodyState;
            let body = node.try_cast::<RigidBody3D>().ok().filter(|body| !body.is_freeze_enabled())?;
            let state = |state| PhysicsServer3D::singleton().body_get_state(body.get_rid(), state);
            Some((
                state(BodyState::TRANSFORM).to::<Transform3D>().origin,
                state(BodyState::LINEAR_VELOCITY).to(),
            ))
        }
    }
}

pub struct Launch {
    pub scene: Option<Gd<PackedScene>>,
    pub motion: c::BolideMotion,
    /// Seconds, or 0 for ever.
    pub lifetime: f64,
}

impl Launch {
    /// Adds a copy that passes through the bodies that carry `source`, which then emits `signal`. That runs scripts.
    /// `prepare` gets the copy before it enters the tree.
    pub fn from<T: Inherits<Node>>(
        self,
        source: &Spatial,
        signal: &str,
        prepare: impl FnOnce(&mut Gd<Node>),
    ) -> Option<Gd<T>> {
        let body = or_report(|| self.add(source, prepare).map(Some)).filter(Gd::is_instance_valid)?;
        source.node().emit_signal(signal, &[body.to_variant()]);
        Some(body).filter(Gd::is_instance_valid)?.try_cast().ok()
    }

    fn add(self, source: &Spatial, prepare: impl FnOnce(&mut Gd<Node>)) -> Result<Gd<Node>> {
        let (position, velocity): (Vector3, Vector3) =
            (self.motion.position.show(), self.motion.velocity.show());
        let mut root = required("the projectile's root", required("projectile", self.scene)?.instantiate())?;
        let mut parent = home(source.node());
        // It has its place before it enters the tree, so that its scripts and the physics see no other.
        let position = match Spatial::of(parent.clone()) {
            Some(Spatial::Flat(parent)) if source.is_flat() => {
                parent.to_local(Vector::lower(position)).lift()
            }
            Some(Spatial::Solid(parent)) if !source.is_flat() => parent.to_local(position),
            _ => position,
        };
        root.set("position", &source.vector(position));
        root.set("freeze", &false.to_variant());
        root.set("linear_velocity", &source.vector(velocity));
        for carrier in
            carriers(source.node()).filter(|carrier| carrier.is_class("Node2D") == source.is_flat())
        {
            root.call("add_collision_exception_with", &[carrier.to_variant()]);
        }
        if self.lifetime > 0.0 {
            let mut timer = Timer::new_alloc();
            timer.set_wait_time(self.lifetime);
            timer.set_autostart(true);
            timer.connect("timeout", &root.callable("queue_free"));
            crate::support::nodes::add_hidden(&mut root, &timer.upcast());
        }
        prepare(&mut root);
        parent.add_child(&root);
        Ok(root)
    }
}

/// Where projectiles go: into the current scene, so that they end with it, unless the source is elsewhere or in another world.
fn home(source: Gd<Node>) -> Gd<Node> {
    let scene = source.get_tree().and_then(|tree| tree.get_current_scene());
    let viewport = source.get_viewport();
    let scene = scene.filter(|scene| scene.is_ancestor_of(&source) && scene.get_viewport() == viewport);
    scene.or(viewport.map(Gd::upcast)).unwrap_or(source)
}
