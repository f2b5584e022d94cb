//! The nodes that pull projectiles, as a planet does.

use super::colliders::{lock, space};
use crate::support::convert::vec3;
use crate::support::prelude::*;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use std::sync::Mutex;

/// Those that are in a scene tree.
static WELLS: Mutex<Vec<InstanceId>> = Mutex::new(Vec::new());

macro_rules! well {
    ($(#[doc = $doc:tt])* $class:ident, $node:ident, $virtuals:ident, $notification:ident, $unit:tt, $pull_unit:tt, $meter:tt) => {
        $(#[doc = $doc])*
        ///
        /// It pulls the projectiles of throwers, turrets and grenadiers, and they aim with that. A projectile feels the 8 wells
        /// that pull hardest at its launch, from where they were then. Give a planet a collider too, to make it solid.
        #[derive(GodotClass)]
        #[class(init, tool, base = $node)]
        pub struct $class {
            /// The acceleration at `radius`. A negative one pushes.
            #[export(range = (0.0, 100.0 * $meter, 0.001, or_greater, or_less, suffix = $pull_unit))]
            #[init(val = 9.8 * $meter)]
            surface_gravity: f32,
            /// Beyond it, the pull falls by the inverse square. Within it, the pull falls evenly to nothing at the centre.
            #[export(range = (0.001, 10.0 * $meter, 0.001, or_greater, suffix = $unit))]
            #[init(val = $meter)]
            radius: f32,
            base: Base<$node>,
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notification) {
                shielded(|| match what {
                    $notification::ENTER_TREE => lock(&WELLS).push(self.base().instance_id()),
                    $notification::EXIT_TREE => lock(&WELLS).retain(|id| *id != self.base().instance_id()),
                    _ => {}
                });
            }
        }

        impl $class {
            fn read(id: InstanceId, world: Rid) -> Option<c::BolideWell> {
                let well = Gd::<Self>::try_from_instance_id(id).ok()?;
                let node = Spatial::from(well.clone().upcast::<$node>());
                let Self { surface_gravity, radius, .. } = *well.bind();
                let (position, strength) = (vec3(node.global_position()), surface_gravity * radius * radius);
                (strength != 0.0 && space(&node) == Some(world)).then_some(c::BolideWell { position, strength, radius })
            }
        }
    };
}

well!(
    /// A planet's gravity.
    BolideWell3D, Node3D, INode3D, Node3DNotification, "m", "m/s²", 1.0
);
well!(
    /// A planet's gravity.
    BolideWell2D, Node2D, INode2D, CanvasItemNotification, "px", "px/s²", 100.0
);

/// The wells of a node's world that pull hardest at its place.
pub fn wells_near(node: &Spatial) -> Vec<c::BolideWell> {
    let all = lock(&WELLS);
    let is_wanted = !all.is_empty() && node.node().is_inside_tree();
    let Some(world) = is_wanted.then(|| space(node)).flatten() else { return Vec::new() };
    let read = if node.is_flat() { BolideWell2D::read } else { BolideWell3D::read };
    let mut wells: Vec<_> = all.iter().filter_map(|&id| read(id, world)).collect();
    let place = node.global_position();
    let pull = |well: &c::BolideWell| {
        well.strength.abs() / place.distance_to(well.position.show()).max(well.radius).powi(2)
    };
    if wells.len() > c::BOLIDE_PHYSICS_MAX_WELLS as usize {
        wells.sort_by(|a, b| pull(b).total_cmp(&pull(a)));
        wells.truncate(c::BOLIDE_PHYSICS_MAX_WELLS as usize);
    }
    wells
}
