//! A field's floating origin.

use crate::support::prelude::*;

/// Nodes in this group move with the origin.
const CARRIED: &str = "bolide_carried";

/// Between a level's metres, with y up, and a node's pixels, with y down.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Origin {
    pub place: c::BolidePoint,
    pub pixels_per_meter: f64,
}

impl Origin {
    pub fn check(self) -> Result {
        in_range("pixels_per_meter", self.pixels_per_meter, 1e-15, 1e6)
    }

    pub fn to_local(self, place: c::BolidePoint) -> Vector2 {
        let pixels = |meters: f64| (meters * self.pixels_per_meter) as f32;
        Vector2::new(pixels(place.x - self.place.x), pixels(self.place.y - place.y))
    }

    pub fn to_level(self, local: Vector2) -> c::BolidePoint {
        let meters = |pixels: f32| f64::from(pixels) / self.pixels_per_meter;
        c::BolidePoint { x: self.place.x + meters(local.x), y: self.place.y - meters(local.y) }
    }

    pub fn transform(self) -> Transform2D {
        Transform2D::IDENTITY.scaled(self.scale())
    }

    /// From metres around the origin to pixels.
    pub fn scale(self) -> Vector2 {
        Vector2::new(1.0, -1.0) * self.pixels_per_meter as f32
    }
}

/// Moves the nodes that go with a field's origin: the given ones, the camera and the group. One that is under another of
/// them moves with that.
pub fn carry(field: &Spatial, given: impl Iterator<Item = Gd<Node>>, shift: Vector3) {
    let (node, viewport) = (field.node(), field.node().get_viewport());
    let flat_camera = viewport.as_ref().filter(|_| field.is_flat()).and_then(|it| it.get_camera_2d());
    let cameras =
        [flat_camera.clone().map(Gd::upcast), viewport.and_then(|it| it.get_camera_3d()).map(Gd::upcast)];
    let group = node.get_tree().map(|mut tree| tree.get_nodes_in_group(CARRIED)).unwrap_or_default();
    let nodes = given.chain(cameras.into_iter().flatten()).chain(group.iter_shared());
    let mut movers: Vec<_> = nodes
        .filter(|mover| !mover.is_ancestor_of(&node))
        .filter_map(Spatial::of)
        .filter(|mover| mover.is_flat() == field.is_flat())
        .map(|mover| (mover.node().get_path().get_name_count(), mover.global_position(), mover))
        .collect();
    // Parents go first, and each node is put at its own place, so none is moved twice.
    movers.sort_by_key(|(depth, ..)| *depth);
    for (_, position, mut mover) in movers {
        if mover.global_position().distance_to(position + shift) > 0.5 * shift.length() {
            mover.set_global_position(position + shift);
            mover.node().reset_physics_interpolation();
        }
    }
    if let Some(mut camera) = flat_camera {
        camera.reset_smoothing();
        camera.force_update_scroll();
    }
}
