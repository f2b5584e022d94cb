use super::node::BolideField3D;
use crate::fields::sensor::{GROUP, sensors_of};
use crate::support::prelude::*;
use godot::classes::notify::Node3DNotification;

/// Has a [BolideField3D] report the rocks around this node, and keep their changes in memory.
///
/// Put one on each ship or probe whose surroundings your game must know. Drawing needs none: it follows the camera.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct BolideSensor3D {
    /// The field that it looks at. Without one, it looks at every field.
    #[export]
    field: NodeRef<BolideField3D>,
    /// A sensor that is off sees nothing.
    #[export]
    #[init(val = true)]
    enabled: bool,
    /// It detects rocks within this many of the level's metres.
    #[export(range = (0.0, 100000.0, 1.0, or_greater, exp, suffix = "m"))]
    #[init(val = 500.0)]
    range: f64,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for BolideSensor3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        shielded(|| {
            if what == Node3DNotification::ENTER_TREE {
                self.base_mut().add_to_group(GROUP);
            }
        });
    }
}

impl BolideSensor3D {
    /// Those that belong to a field, whether they are on or off.
    pub fn all_of(field: Gd<Node>) -> Vec<Gd<Self>> {
        sensors_of(field, |sensor: &Self| sensor.field.get().map(Gd::upcast))
    }

    pub fn at(&self, position: c::BolidePoint3D) -> Option<c::BolideSensor3D> {
        self.enabled.then(|| sensor(position, self.range))
    }
}

pub fn sensor(position: c::BolidePoint3D, range: f64) -> c::BolideSensor3D {
    c::BolideSensor3D { position, range, coarse_range: range, medium_range: range, full_range: range }
}
