//! Asking Godot's physics servers about their colliders, in 2D and 3D alike.

use crate::support::convert::number;
use crate::support::prelude::*;
use crate::throws::surface::Material;
use godot::classes::*;

/// One shape of one body.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub body: u64,
    pub index: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Flat(physics_server_2d::ShapeType),
    Solid(physics_server_3d::ShapeType),
}

/// All that is cheap to read of a shape.
pub struct Placed {
    pub shape: Rid,
    pub kind: Kind,
    pub transform: Transform3D,
    pub material: Material,
    pub owner: Option<InstanceId>,
}

/// Queries leave out areas and disabled shapes.
pub trait Queries {
    fn duplicate(&self) -> Box<dyn Queries>;
    fn begin(&mut self, space: Rid, mask: u32) -> Result;
    fn skip(&mut self, bodies: &Array<Rid>);
    fn touching(&mut self, center: Vector3, radius: f32, most: i32) -> Vec<Key>;
    fn ray(&mut self, from: Vector3, to: Vector3) -> Option<Key>;
    /// True for a soft body too.
    fn has_one_shape(&self, body: Rid) -> bool;
    /// `None` for a soft body.
    fn read(&self, key: Key) -> Option<Placed>;
    fn data(&self, shape: Rid) -> Variant;
}

pub fn space(node: &Spatial) -> Option<Rid> {
    match node {
        Spatial::Flat(node) => node.get_world_2d().map(|world| world.get_space()),
        Spatial::Solid(node) => node.get_world_3d().map(|world| world.get_space()),
    }
}

pub fn queries(flat: bool) -> Box<dyn Queries> {
    if flat { Flat::with(CircleShape2D::new_gd()) } else { Solid::with(SphereShape3D::new_gd()) }
}

/// The keys of a query's answer. Making them anew for each hit would take longer than the query.
struct Hits {
    names: [Variant; 3],
    /// Queries find soft bodies, but the servers' calls for bodies don't take them.
    soft: Vec<Rid>,
    last: Rid,
}

impl Hits {
    fn new() -> Self {
        Self {
            names: ["rid", "shape", "collider"].map(|name| name.to_variant()),
            soft: Vec::new(),
            last: Rid::Invalid,
        }
    }

    fn key(&mut self, hit: &VarDictionary) -> Option<Key> {
        let field = |index: usize| hit.get_or_nil(self.names[index].clone());
        let body: Rid = field(0).try_to().ok()?;
        if body != self.last && !self.soft.contains(&body) && field(2).try_to::<Gd<SoftBody3D>>().is_ok() {
            self.soft.push(body);
        }
        self.last = body;
        Some(Key { body: body.to_u64(), index: field(1).try_to().ok()? })
    }
}

pub fn lift(flat: Transform2D) -> Transform3D {
    Transform3D::new(Basis::from_cols(flat.a.lift(), flat.b.lift(), Vector3::BACK), flat.origin.lift())
}

macro_rules! queries {
    ($name:ident, $state:ident, $shape:ident, $ball_query:ident, $ray_query:ident, $transform:ident, $lift:expr,
     $server:ident, $module:ident) => {
        struct $name {
            server: Gd<$server>,
            state: Option<Gd<$state>>,
            /// Queries scale it. Physics on its own thread would get a new radius too late.
            shape: Gd<$shape>,
            ball: Gd<$ball_query>,
            ray: Gd<$ray_query>,
            hits: Hits,
        }

        impl $name {
            fn with(shape: Gd<$shape>) -> Box<dyn Queries> {
                let mut ball = $ball_query::new_gd();
                ball.set_shape(&shape);
                let (server, ray) = ($server::singleton(), $ray_query::new_gd());
                Box::new(Self { server, state: None, shape, ball, ray, hits: Hits::new() })
            }
        }

        impl Queries for $name {
            fn duplicate(&self) -> Box<dyn Queries> {
                Self::with(self.shape.clone())
            }

            fn begin(&mut self, space: Rid, mask: u32) -> Result {
                if in_editor() {
                    // Godot Physics takes in new shapes at a step or an impulse, and the editor has no steps.
                    let body = self.server.body_create();
                    self.server.body_apply_impulse(body, Vector::lower(Vector3::ZERO));
                    self.server.free_rid(body);
                }
                self.ball.set_collision_mask(mask);
                self.ray.set_collision_mask(mask);
                self.state = self.server.space_get_direct_state(space);
                let failure =
                    || Failure::new("physics on its own thread can be used only in _physics_process");
                self.state.as_ref().map(drop).ok_or_else(failure)
            }

            fn skip(&mut self, bodies: &Array<Rid>) {
                self.ball.set_exclude(bodies);
                self.ray.set_exclude(bodies);
            }

            fn touching(&mut self, center: Vector3, radius: f32, most: i32) -> Vec<Key> {
                let Some(state) = &mut self.state else { return Vec::new() };
                let scale = Vector::lower(Vector3::splat(radius / self.shape.get_radius()));
                self.ball.set_transform($transform::IDENTITY.scaled(scale).translated(Vector::lower(center)));
                let hits = state.intersect_shape_ex(&self.ball).max_results(most).done();
                hits.iter_shared().filter_map(|hit| self.hits.key(&hit)).collect()
            }

            fn ray(&mut self, from: Vector3, to: Vector3) -> Option<Key> {
                self.ray.set_from(Vector::lower(from));
                self.ray.set_to(Vector::lower(to));
                self.hits.key(&self.state.as_mut()?.intersect_ray(&self.ray))
            }

            fn has_one_shape(&self, body: Rid) -> bool {
                self.hits.soft.contains(&body) || self.server.body_get_shape_count(body) == 1
            }

            fn read(&self, key: Key) -> Option<Placed> {
                let (server, body) =
                    (&self.server, Some(Rid::new(key.body)).filter(|body| !self.hits.soft.contains(body))?);
                let shape = server.body_get_shape(body, key.index);
                let pose: $transform =
                    server.body_get_state(body, $module::BodyState::TRANSFORM).try_to().ok()?;
                let parameter = |parameter| number(server.body_get_param(body, parameter));
                Some(Placed {
                    shape,
                    kind: Kind::$name(server.shape_get_type(shape)),
                    transform: $lift(pose * server.body_get_shape_transform(body, key.index)),
                    material: Material {
                        friction: parameter($module::BodyParameter::FRICTION),
                        bounce: parameter($module::BodyParameter::BOUNCE),
                    },
                    owner: InstanceId::try_from_i64(server.body_get_object_instance_id(body) as i64),
                })
            }

            fn data(&self, shape: Rid) -> Variant {
                self.server.shape_get_data(shape)
            }
        }
    };
}

queries!(
    Flat,
    PhysicsDirectSpaceState2D,
    CircleShape2D,
    PhysicsShapeQueryParameters2D,
    PhysicsRayQueryParameters2D,
    Transform2D,
    lift,
    PhysicsServer2D,
    physics_server_2d
);
queries!(
    Solid,
    PhysicsDirectSpaceState3D,
    SphereShape3D,
    PhysicsShapeQueryParameters3D,
    PhysicsRayQueryParameters3D,
    Transform3D,
    std::convert::identity,
    PhysicsServer3D,
    physics_server_3d
);
