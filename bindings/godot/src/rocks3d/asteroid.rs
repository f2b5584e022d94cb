use super::solid::{self, Fragment};
use super::style::{self, BolideAsteroid3DStyle};
use crate::support::display::{replace_surface, stock_material};
use crate::support::nodes::add_hidden;
use crate::support::prelude::*;
use godot::classes::notify::Node3DNotification;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::classes::{
    ArrayMesh, ConvexPolygonShape3D, IRigidBody3D, Material, MeshInstance3D, PhysicsServer3D, RigidBody3D,
    StandardMaterial3D,
};

/// In metres. Godot's physics can't make a hull that is much smaller.
pub const LEAST_RADIUS: f32 = 0.01;

/// One rock, with its mesh, its collider and its mass.
///
/// It needs no children. When it breaks, each fragment is a copy of this node, with its script, groups and children.
#[derive(GodotClass)]
#[class(init, tool, base = RigidBody3D)]
pub struct BolideAsteroid3D {
    /// The family of the rock. Without one, it is rocky.
    #[export]
    pub style: Option<Gd<BolideAsteroid3DStyle>>,
    /// Each seed is another rock, and breaks in another way.
    #[export]
    #[init(val = 1)]
    pub seed: i64,
    /// No point of the rock is farther from the node.
    #[export(range = (0.01, 1000.0, 0.01, or_greater, exp, suffix = "m"))]
    #[init(val = 1.0)]
    pub radius: f32,
    /// The mesh has 20 × 4^detail triangles, or fewer if the style's facets need no more.
    #[export(range = (0.0, 6.0))]
    #[init(val = 4)]
    pub detail: i64,
    /// The most points of the convex collider. A fragment has half as many.
    #[export(range = (8.0, 256.0))]
    #[init(val = 64)]
    hull_points: i64,
    /// With 0, the body keeps its own `mass`, and its fragments share that.
    #[export(range = (0.0, 8000.0, 0.1, or_greater, suffix = "kg/m³"))]
    #[init(val = 2000.0)]
    density: f32,
    /// The rock's colour, if it has no `material`.
    #[export(color_no_alpha)]
    #[init(val = Color::from_rgb(0.55, 0.52, 0.48))]
    pub color: Color,
    /// To darken the hollows, it must use the vertex colours, which are sRGB.
    #[export]
    pub material: Option<Gd<Material>>,
    /// About how many fragments `shatter` makes.
    #[export_group(name = "Breaking")]
    #[export(range = (2.0, 64.0, 1.0, or_greater))]
    #[init(val = 8)]
    fragment_count: i64,
    /// From fragments of one size to much smaller ones at the impact.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.85)]
    focus: f32,
    /// A fragment with a smaller radius gets no body, and is reported by `dusted`.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.1)]
    dust_radius: f32,
    /// The speed at which the outermost fragment flies off. The burst adds no momentum.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "m/s"))]
    #[init(val = 1.0)]
    burst_speed: f32,
    /// A fragment's own mesh arrays, which replace the style, the seed and the radius. Empty in a whole rock.
    #[export(storage)]
    fragment: VarArray,
    /// A fragment's collider and volume.
    #[export(storage)]
    fragment_hull: PackedVector3Array,
    #[export(storage)]
    fragment_volume: f64,
    built: Option<(Result<c::BolideAsteroid3DStyle>, Settings)>,
    arrays: VarArray,
    view: Option<Gd<MeshInstance3D>>,
    shape_owner: Option<u32>,
    is_broken: bool,
    problem: Problem,
    base: Base<RigidBody3D>,
}

type Settings = ([i64; 3], [u32; 5], Option<Gd<Material>>, u64);

#[godot_api]
impl IRigidBody3D for BolideAsteroid3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        shielded(|| match what {
            Node3DNotification::READY | Node3DNotification::INTERNAL_PROCESS => self.refresh(),
            Node3DNotification::ENTER_TREE => self.base_mut().set_process_internal(true),
            _ => {}
        });
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problem.warnings()
    }
}

#[godot_api]
impl BolideAsteroid3D {
    /// It has broken into these bodies, and will be freed.
    #[signal]
    fn broken(fragments: Array<Gd<BolideAsteroid3D>>);

    /// A fragment was too small for a body. Show some dust at this global position.
    #[signal]
    fn dusted(position: Vector3, volume: f64);

    /// The mesh that it draws, in local coordinates.
    #[func]
    fn get_mesh(&mut self) -> Option<Gd<godot::classes::Mesh>> {
        self.refresh();
        self.view.as_ref()?.get_mesh()
    }

    /// Replaces it with fragments, which share its mass and carry on its motion. `impact` is a global position. You
    /// can call it from a collision's signal. A rock that has already broken gives none.
    #[func]
    pub fn shatter(&mut self, impact: Vector3) -> Array<Gd<BolideAsteroid3D>> {
        or_report(|| {
            self.refresh();
            if self.is_broken {
                return Ok(Array::new());
            }
            if !self.base().is_inside_tree() {
                return Err(Failure::new("the rock is not in the scene tree"));
            }
            in_range("burst_speed", self.burst_speed, 0.0, 1e9)?;
            let pose = self.base().get_global_transform();
            in_range("the rock's scale", pose.basis.determinant().abs(), 1e-18, 1e18)?;
            let options = solid::break_options(self.fragment_count, self.focus)?;
            let hull_points = Some((u32::take("hull_points", self.hull_points)? / 2).max(4));
            let parts = solid::shatter(
                &self.arrays,
                pose.affine_inverse() * impact,
                self.seed,
                &options,
                hull_points,
            )?;
            self.replace(pose, parts)
        })
    }

    /// Brings the mesh, the collider and the mass up to date now, and not at the end of the frame.
    #[func]
    fn refresh(&mut self) {
        let Color { r, g, b, .. } = self.color;
        let (counts, numbers) =
            ([self.seed, self.detail, self.hull_points], [self.radius, self.density, r, g, b]);
        let settings =
            (counts, numbers.map(f32::to_bits), self.material.clone(), self.fragment_volume.to_bits());
        let wanted = Some((BolideAsteroid3DStyle::read(self.style.as_ref()), settings));
        if self.built != wanted {
            self.built = wanted;
            let built = self.build();
            self.problem.note(&mut self.base().clone().upcast(), built);
        }
    }
}

impl BolideAsteroid3D {
    /// The mesh arrays, the hull, the volume and the centre of mass.
    fn parts(&self) -> Result<(VarArray, PackedVector3Array, f64, Vector3)> {
        if self.fragment_hull.len() >= 4 {
            return Ok((
                self.fragment.clone(),
                self.fragment_hull.clone(),
                self.fragment_volume,
                Vector3::ZERO,
            ));
        }
        in_range("radius", self.radius, LEAST_RADIUS.into(), 1e6)?;
        let style = c::BolideAsteroid3DStyle {
            radius: self.radius,
            ..BolideAsteroid3DStyle::read(self.style.as_ref())?
        };
        let detail = u32::take("detail", self.detail)?;
        let detail = if style.facets == 0 { detail } else { detail.min(style.facets) };
        let measures: c::BolideSolidMeasures =
            get!(bolide_asteroid3d_measure(&style, self.seed as u64, detail))?;
        let hull = style::hull(&style, self.seed, u32::take("hull_points", self.hull_points)?)?;
        Ok((style::mesh(&style, self.seed, detail)?.arrays, hull, measures.volume, measures.center.show()))
    }

    fn build(&mut self) -> Result {
        let mut body = self.base().clone();
        let owner = *self.shape_owner.get_or_insert_with(|| body.clone().create_shape_owner(&body));
        body.shape_owner_clear_shapes(owner);
        if self.view.is_none() {
            let view = self.view.insert(MeshInstance3D::new_alloc()).clone();
            add_hidden(&mut self.base_mut().clone().upcast(), &view.upcast());
        }
        let mut mesh = ArrayMesh::new_gd();
        self.view.iter_mut().for_each(|view| view.set_mesh(&mesh));
        self.arrays = VarArray::new();

        let (arrays, hull, volume, center) = self.parts()?;
        in_range("density", self.density, 0.0, 1e9)?;
        let mass = if self.density > 0.0 { self.density * volume as f32 } else { body.get_mass() };
        in_range("the mass that radius and density give", mass, 1e-12, 1e20)?;
        replace_surface(
            &mut mesh,
            &arrays,
            Some(&self.material.clone().unwrap_or_else(|| rock_material(self.color))),
        );
        let mut shape = ConvexPolygonShape3D::new_gd();
        shape.set_points(&hull);
        body.shape_owner_add_shape(owner, &shape);
        body.set_mass(mass);
        body.set_center_of_mass_mode(CenterOfMassMode::CUSTOM);
        body.set_center_of_mass(center);
        self.arrays = arrays;
        Ok(())
    }

    fn replace(&mut self, pose: Transform3D, parts: Vec<Fragment>) -> Result<Array<Gd<Self>>> {
        let mut body = self.base().clone();
        let mut parent = required("the rock's parent", body.get_parent())?;
        // The server has the impulses of this step, which the node has not seen yet.
        let state =
            |state| PhysicsServer3D::singleton().body_get_state(body.get_rid(), state).to::<Vector3>();
        let (velocity, spin) = (state(BodyState::LINEAR_VELOCITY), state(BodyState::ANGULAR_VELOCITY));
        let place = |part: &Fragment| -> Vector3 { part.facts.measures.center.show() };
        let center = body.get_center_of_mass();
        let arm = |part: &Fragment| pose.basis * (place(part) - center);
        let reach = parts.iter().map(|part| arm(part).length()).fold(f32::MIN_POSITIVE, f32::max);
        let (seed, burst_speed, least) = (self.seed, self.burst_speed, self.dust_radius.max(LEAST_RADIUS));
        let (dust, parts): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|part| part.facts.measures.radius < least || part.hull.is_empty());
        self.is_broken = true;

        let _reentry = self.base_mut();
        let mut fragments = Array::new();
        for (index, part) in parts.into_iter().enumerate() {
            let mut copy = required("the rock's copy", body.duplicate())?.cast::<Self>();
            copy.set_mass(body.get_mass() * part.facts.mass_share);
            copy.set_transform(body.get_transform().translated_local(place(&part)));
            // A burst in proportion to the distance from the centre of mass adds no momentum.
            copy.set_linear_velocity(velocity + spin.cross(arm(&part)) + arm(&part) / reach * burst_speed);
            copy.set_angular_velocity(spin);
            {
                let mut copy = copy.bind_mut();
                (copy.fragment, copy.fragment_hull) = (part.mesh.arrays, part.hull);
                copy.fragment_volume = part.facts.measures.volume;
                copy.seed = seed.wrapping_mul(1031).wrapping_add(index as i64 + 1);
            }
            parent.add_child(&copy);
            fragments.push(&copy);
        }
        // It stays until the end of the frame, and must not push its fragments meanwhile.
        body.set_collision_layer(0);
        body.set_collision_mask(0);
        body.hide();
        body.queue_free();
        for part in dust {
            body.emit_signal(
                "dusted",
                &[(pose * place(&part)).to_variant(), part.facts.measures.volume.to_variant()],
            );
        }
        body.emit_signal("broken", &[fragments.to_variant()]);
        Ok(fragments)
    }
}

/// Matt, and darkened by the vertex colours.
pub fn rock_material(color: Color) -> Gd<Material> {
    let mut material = stock_material(true).cast::<StandardMaterial3D>();
    material.set_albedo(color);
    material.set_specular(0.1);
    material.upcast()
}
