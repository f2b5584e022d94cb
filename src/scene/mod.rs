//! A level's still surfaces, and what a ball meets among them.

mod heights;
mod hull;
mod material;
mod obstacle;
mod patch;
mod piece;
mod shape;
mod tree;

pub use heights::{Grid, Heights};
pub use material::{Combine, Grip, Material};
pub use obstacle::{Obstacle, Pass};
pub use patch::{Near, Patch};
pub use piece::Rounding;
pub use piece::{Nearest, Piece};
pub use shape::Shape;

use crate::error::{Result, fail, out_of_memory};
use crate::memory::reserve;
use foldhash::fast::FixedState;
use glam::{DMat3, DQuat, DVec3};
use indexmap::IndexMap;
use tree::{Bounds, Reach, Tree};

#[derive(Clone, Copy)]
pub struct Pose {
    position: DVec3,
    axes: DMat3,
}

impl Pose {
    pub fn new(position: DVec3, rotation: DQuat) -> Self {
        Self { position, axes: DMat3::from_quat(rotation) }
    }
}

#[derive(Clone, Copy)]
pub struct Properties {
    /// With none, the ball's values count as they are.
    pub material: Option<Material>,
    pub layers: u32,
    /// Its triangles and segments are not there for a ball whose centre is behind them.
    pub one_sided: bool,
}

pub struct Surface {
    pub id: u32,
    pub shape: Shape,
    pub properties: Properties,
    pose: Pose,
    /// Its place in the tree. A plane has none.
    leaf: Option<u32>,
}

#[derive(Default)]
pub struct Scene {
    surfaces: IndexMap<u32, Surface, FixedState>,
    tree: Tree,
    planes: Vec<u32>,
    last_id: u32,
}

impl Surface {
    #[inline]
    fn local_way(&self, way: DVec3) -> DVec3 {
        self.shape.flatten(self.pose.axes.transpose() * way)
    }

    #[inline]
    fn local_point(&self, point: DVec3) -> DVec3 {
        self.local_way(point - self.pose.position)
    }

    fn local_bounds(&self, bounds: Bounds) -> Bounds {
        let half_size = self.shape.flatten(self.pose.axes.transpose().abs() * bounds.half_size());
        Bounds::with_center(self.local_point(bounds.center()), half_size)
    }

    fn world_bounds(&self, bounds: Bounds) -> Bounds {
        let Pose { position, axes } = self.pose;
        Bounds::with_center(position + axes * bounds.center(), axes.abs() * bounds.half_size())
    }

    /// `None` for a plane.
    fn bounds(&self) -> Option<Bounds> {
        self.shape.bounds().map(|bounds| self.world_bounds(bounds))
    }

    fn bounds_of(&self, piece: &Piece) -> Bounds {
        match *piece {
            Piece::Triangle(corners) => {
                Bounds::around(corners.map(|at| self.pose.position + self.pose.axes * at), 0.0)
            }
            Piece::Segment { ends, radius } => self.world_bounds(shape::deep(Bounds::around(ends, radius))),
            _ => self.bounds().unwrap_or(Bounds::ALL),
        }
    }
}

impl Scene {
    /// Ids start at 1, and none is used twice.
    pub fn add(&mut self, shape: Shape, pose: Pose, properties: Properties) -> Result<u32> {
        let Some(id) = self.last_id.checked_add(1) else {
            return fail!(Limit, "scene has used all of its {} ids; make a new scene", u32::MAX);
        };
        self.surfaces.try_reserve(1).map_err(|_| out_of_memory())?;
        self.tree.make_room()?;
        let (mut surface, planes) = (Surface { id, shape, properties, pose, leaf: None }, self.planes.len());
        match surface.bounds() {
            Some(bounds) => surface.leaf = Some(self.tree.insert(bounds, id)),
            None => reserve(&mut self.planes, planes + 1).map(|()| self.planes.push(id))?,
        }
        self.surfaces.insert(id, surface);
        self.last_id = id;
        Ok(id)
    }

    pub fn place(&mut self, id: u32, pose: Pose) -> Result {
        let Some(surface) = self.surfaces.get_mut(&id) else { return unknown(id) };
        surface.pose = pose;
        if let (Some(leaf), Some(bounds)) = (surface.leaf, surface.bounds()) {
            self.tree.remove(leaf);
            surface.leaf = Some(self.tree.insert(bounds, id));
        }
        Ok(())
    }

    pub fn set_properties(&mut self, id: u32, properties: Properties) -> Result {
        let Some(surface) = self.surfaces.get_mut(&id) else { return unknown(id) };
        surface.properties = properties;
        Ok(())
    }

    pub fn remove(&mut self, id: u32) -> Result {
        let Some(surface) = self.surfaces.swap_remove(&id) else { return unknown(id) };
        match surface.leaf {
            Some(leaf) => self.tree.remove(leaf),
            None => self.planes.retain(|&plane| plane != id),
        }
        Ok(())
    }

    /// Gives each surface on these layers that the reach may meet.
    #[inline]
    fn visit<'a>(&'a self, reach: &Reach, layers: u32, mut each: impl FnMut(&'a Surface)) {
        let mut visit = |id: u32| {
            let surface = &self.surfaces[&id];
            if surface.properties.layers & layers != 0 {
                each(surface);
            }
        };
        self.planes.iter().copied().for_each(&mut visit);
        self.tree.visit(reach, visit);
    }
}

fn unknown(id: u32) -> Result {
    fail!(NotFound, "id is {id}; the scene has no such surface")
}
