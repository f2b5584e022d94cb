use super::node::BolideField2D;
use crate::support::prelude::*;
use godot::classes::notify::CanvasItemNotification;
use godot::obj::{Bounds, bounds::DeclUser};

pub const GROUP: &str = "_bolide_sensors";

/// Lets a [BolideField2D] show the rocks around this node.
///
/// Put one on each ship or probe. Its ranges are in the level's metres. A range above the one before it is lowered to that.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct BolideSensor2D {
    /// The field that it looks at. Without one, it looks at every field.
    #[export]
    field: NodeRef<BolideField2D>,
    /// A sensor that is off sees nothing.
    #[export]
    #[init(val = true)]
    enabled: bool,
    /// Rocks within this are detected, and shown as dots.
    #[export(range = (0.0, 100000.0, 1.0, or_greater, exp, suffix = "m"))]
    #[init(val = 10000.0)]
    range: f64,
    /// Within this, they have an outline of 12 points.
    #[export(range = (0.0, 100000.0, 1.0, or_greater, exp, suffix = "m"))]
    #[init(val = 5000.0)]
    coarse_range: f64,
    /// Within this, they have 32 points.
    #[export(range = (0.0, 100000.0, 1.0, or_greater, exp, suffix = "m"))]
    #[init(val = 2500.0)]
    medium_range: f64,
    /// Within this, they have their full shape.
    #[export(range = (0.0, 100000.0, 1.0, or_greater, exp, suffix = "m"))]
    #[init(val = 1200.0)]
    full_range: f64,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for BolideSensor2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        shielded(|| {
            if what == CanvasItemNotification::ENTER_TREE {
                self.base_mut().add_to_group(GROUP);
            }
        });
    }
}

/// The sensors of one class that look at a field.
pub fn sensors_of<S>(field: Gd<Node>, chosen: fn(&S) -> Option<Gd<Node>>) -> Vec<Gd<S>>
where
    S: Inherits<Node> + Bounds<Declarer = DeclUser>,
{
    let all = field.get_tree().map(|mut tree| tree.get_nodes_in_group(GROUP)).unwrap_or_default();
    let belongs = |sensor: &Gd<S>| chosen(&sensor.bind()).is_none_or(|own| own == field);
    all.iter_shared().filter_map(|node| node.try_cast().ok()).filter(belongs).collect()
}

impl BolideSensor2D {
    /// Those that belong to a field, whether they are on or off.
    pub fn all_of(field: &Gd<Node2D>) -> Vec<Gd<Self>> {
        sensors_of(field.clone().upcast(), |sensor: &Self| sensor.field.get().map(Gd::upcast))
    }

    pub fn at(&self, position: c::BolidePoint) -> Option<c::BolideSensor> {
        let coarse_range = self.coarse_range.min(self.range);
        let medium_range = self.medium_range.min(coarse_range);
        let full_range = self.full_range.min(medium_range);
        self.enabled.then_some(c::BolideSensor {
            position,
            range: self.range,
            coarse_range,
            medium_range,
            full_range,
        })
    }
}
