mod breaking;

use super::cut::BolideCut;
use super::lighting::{Lighting, lit_mesh};
use super::outline::{self, Parts};
use super::style::{BolideAsteroidStyle, sized_outline};
use crate::support::convert::rgba8;
use crate::support::display::replace_surface;
use crate::support::prelude::*;
use crate::support::spatial::inverse;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::rigid_body_2d::CenterOfMassMode;
use godot::classes::{
    ArrayMesh, CollisionObject2D, ConvexPolygonShape2D, IRigidBody2D, RigidBody2D, Texture2D,
};

/// In pixels. Godot's physics gives NaN for a body that is much smaller.
pub const LEAST_RADIUS: f64 = 1e-3;

/// One rock, with its collider and its mass.
///
/// It needs no children. When it breaks, each fragment is a copy of this node, with its script, groups and children.
#[derive(GodotClass)]
#[class(init, tool, base = RigidBody2D)]
pub struct BolideAsteroid2D {
    /// The family of the rock. Without one, it is rocky.
    #[export]
    style: Option<Gd<BolideAsteroidStyle>>,
    /// Each seed is another rock, and breaks in another way.
    #[export]
    #[init(val = 1)]
    seed: i64,
    /// How far the rock reaches from its centre.
    #[export(range = (1.0, 1000.0, 0.1, or_greater, exp, suffix = "px"))]
    #[init(val = 64.0)]
    radius: f32,
    /// The mass of a square of 100 px. With 0, the body keeps its own `mass`, and its fragments share that.
    #[export(range = (0.0, 100.0, 0.001, or_greater, suffix = "kg"))]
    #[init(val = 1.0)]
    density: f32,
    /// The rock's colour.
    #[export]
    #[init(val = Color::from_rgb(0.55, 0.52, 0.48))]
    color: Color,
    /// Lies on the rock's bounding circle. Each fragment keeps its part of it.
    #[export]
    texture: Option<Gd<Texture2D>>,
    /// How round it looks to a light. See [member BolideField2D.dome].
    #[export(range = (0.0, 4.0, 0.01))]
    dome: f32,
    /// The width of the edge, for the vector look. 0 fills the rock.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "px"))]
    stroke_width: f32,
    /// The edge's corners: one of the `JOIN_` constants of [BolideSweepStyle].
    #[export(enum = (Miter, Bevel, Round))]
    join: i64,
    /// A mitre that is longer than this many half-widths is bevelled.
    #[export(range = (1.0, 1000.0, 0.01, exp))]
    #[init(val = 4.0)]
    miter_limit: f32,
    /// How far the collider may be from the outline, as a share of the radius. Narrow tunnels need less.
    #[export(range = (0.0, 0.1, 0.001))]
    #[init(val = 0.02)]
    collider_tolerance: f32,
    /// About how many fragments `shatter` makes.
    #[export_group(name = "Breaking")]
    #[export(range = (2.0, 64.0, 1.0, or_greater))]
    #[init(val = 6)]
    fragment_count: i64,
    /// From fragments of one size to much smaller ones at the impact.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.85)]
    focus: f32,
    /// A fragment with less area gets no body, and is reported by `dusted`.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px²"))]
    #[init(val = 30.0)]
    dust_area: f32,
    /// The speed at which the outermost fragment flies off. The burst adds no momentum.
    #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px/s"))]
    #[init(val = 60.0)]
    burst_speed: f32,
    /// A fragment's or a carved rock's own outline, which replaces the style, the seed and the radius. Empty in a whole rock.
    #[export(storage)]
    fragment: PackedVector2Array,
    /// The circle that a fragment's texture lies on: x, y and radius.
    #[export(storage)]
    uv_circle: Vector3,
    built: Option<(Result<c::BolideAsteroidStyle>, Settings)>,
    outline: PackedVector2Array,
    mesh: Option<Gd<ArrayMesh>>,
    lighting: Lighting,
    shape_owner: Option<u32>,
    is_broken: bool,
    problem: Problem,
    base: Base<RigidBody2D>,
}

type Settings = ([i64; 2], [u32; 6], Color, Option<Gd<Texture2D>>, PackedVector2Array);

#[godot_api]
impl IRigidBody2D for BolideAsteroid2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        shielded(|| match what {
            CanvasItemNotification::PARENTED | CanvasItemNotification::INTERNAL_PROCESS => self.refresh(),
            CanvasItemNotification::ENTER_TREE => self.base_mut().set_process_internal(true),
            CanvasItemNotification::READY if self.built.is_none() => self.refresh(),
            CanvasItemNotification::DRAW => {
                if let Some(mesh) = self.mesh.clone() {
                    let (node, has_normals) = (self.base().clone().upcast(), self.dome > 0.0);
                    self.lighting.apply(&node, has_normals);
                    let texture = self.texture.as_ref().map_or(Rid::Invalid, |texture| texture.get_rid());
                    let (item, mut server) =
                        (self.base().get_canvas_item(), godot::classes::RenderingServer::singleton());
                    server.canvas_item_add_mesh_ex(item, mesh.get_rid()).texture(texture).done();
                }
            }
            _ => {}
        });
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problem.warnings()
    }
}

#[godot_api]
impl BolideAsteroid2D {
    /// It has broken into these bodies, and will be freed.
    #[signal]
    fn broken(fragments: Array<Gd<BolideAsteroid2D>>);

    /// A cut has removed this area, and these bodies have come off.
    #[signal]
    fn carved(removed_area: f64, fragments: Array<Gd<BolideAsteroid2D>>);

    /// A fragment was too small for a body. Show some dust at this global position.
    #[signal]
    fn dusted(position: Vector2, area: f64);

    /// The outline, in local coordinates.
    #[func]
    fn get_outline(&mut self) -> PackedVector2Array {
        self.refresh();
        self.outline.clone()
    }

    /// Replaces it with fragments, which share its mass and carry on its motion. `impact` is a global position. You
    /// can call it from a collision's signal. A rock that has already broken gives none.
    #[func]
    fn shatter(&mut self, impact: Vector2) -> Array<Gd<BolideAsteroid2D>> {
        or_report(|| {
            let Some(pose) = self.pose()? else { return Ok(Array::new()) };
            let parts = outline::shatter(
                &self.outline,
                pose.affine_inverse() * impact,
                self.seed,
                self.fragment_count,
                self.focus,
            )?;
            self.replace(pose, parts)
        })
    }

    /// Like `shatter`, along the endless line through two global positions. A miss leaves it whole, and gives none.
    #[func]
    fn slice(&mut self, from: Vector2, to: Vector2) -> Array<Gd<BolideAsteroid2D>> {
        or_report(|| {
            let Some(pose) = self.pose()? else { return Ok(Array::new()) };
            let (from, to) = (pose.affine_inverse() * from, pose.affine_inverse() * to);
            let parts = outline::slice(&self.outline, from, to - from)?;
            if parts.len() > 1 { self.replace(pose, parts) } else { Ok(Array::new()) }
        })
    }

    /// Takes out a cut that is given in global coordinates, and returns the area that was removed. The node keeps the
    /// largest part, and other parts become copies. If only dust is left, it is `broken`.
    #[func]
    fn carve(&mut self, cut: Option<Gd<BolideCut>>) -> f64 {
        or_report(|| {
            let cut = required("cut", cut)?;
            let Some(pose) = self.pose()? else { return Ok(0.0) };
            let cut = cut.bind().transformed(pose.affine_inverse());
            let (parts, removed) = outline::carve(&self.outline, &cut, false)?;
            if removed > 0.0 {
                let kept = parts.first().filter(|(_, facts)| !self.is_dust(facts));
                let is_whole = kept.is_some() && parts.len() == 1;
                let mut loose =
                    if is_whole { Parts::new() } else { outline::carve(&self.outline, &cut, true)?.0 };
                match kept {
                    Some(kept) => {
                        self.shrink(pose, kept, loose.split_off(usize::from(!is_whole)), removed)?
                    }
                    None => self.replace(pose, loose).map(drop)?,
                }
            }
            Ok(removed)
        })
    }

    /// Brings the shape, the collider and the mass up to date now, and not at the end of the frame.
    #[func]
    fn refresh(&mut self) {
        let lengths = [
            self.radius,
            self.density,
            self.stroke_width,
            self.miter_limit,
            self.collider_tolerance,
            self.dome,
        ]
        .map(f32::to_bits);
        let settings =
            ([self.seed, self.join], lengths, self.color, self.texture.clone(), self.fragment.clone());
        let wanted = Some((BolideAsteroidStyle::read(self.style.as_ref()), settings));
        if self.built != wanted {
            self.built = wanted;
            let built = self.build();
            self.problem.note(&mut self.base().clone().upcast(), built);
        }
    }
}

impl BolideAsteroid2D {
    fn build(&mut self) -> Result {
        let mut body = self.base().clone();
        (self.outline, self.mesh) = Default::default();
        let owner = *self.shape_owner.get_or_insert_with(|| body.clone().create_shape_owner(&body));
        body.shape_owner_clear_shapes(owner);
        body.queue_redraw();

        let outline = match self.fragment.is_empty() {
            true => sized_outline(
                &BolideAsteroidStyle::read(self.style.as_ref())?,
                self.seed,
                self.radius,
                c::BOLIDE_LOD_FULL,
            )?,
            false => self.fragment.clone(),
        };
        let measures = outline::measure(&outline)?;
        in_range("radius", measures.centroid_radius, LEAST_RADIUS, 1e8)?;
        in_range("density", self.density, 0.0, 1e9)?;
        let mass =
            if self.density > 0.0 { self.density * (measures.area / 1e4) as f32 } else { body.get_mass() };
        in_range("the mass that radius and density give", mass, 1e-20, 1e20)?;
        in_range("collider_tolerance", self.collider_tolerance, 0.0, 1.0)?;
        let uv_circle = outline::uv_circle(self.uv_circle);
        let plain =
            outline::mesh_options(self.stroke_width, c::BOLIDE_PLANE_XY.into(), self.join, self.miter_limit)?;
        let mesh = outline::mesh(
            &outline,
            &c::BolideOutlineMeshOptions { color: rgba8(self.color), uv_circle, dome: self.dome, ..plain },
            self.dome > 0.0,
        )?;
        match self.dome > 0.0 {
            true => self.mesh = Some(lit_mesh(mesh.arrays)),
            false => replace_surface(self.mesh.insert(ArrayMesh::new_gd()), &mesh.arrays, None),
        }
        add_pieces(&mut body, owner, &outline, measures.centroid_radius * (self.collider_tolerance / 0.02))?;

        body.set_mass(mass);
        body.set_center_of_mass_mode(CenterOfMassMode::CUSTOM);
        body.set_center_of_mass(measures.centroid.show());
        body.set_inertia(mass * (measures.inertia / measures.area) as f32);
        self.outline = outline;
        Ok(())
    }

    /// Where it is. None once it has broken.
    fn pose(&mut self) -> Result<Option<Transform2D>> {
        self.refresh();
        if self.is_broken {
            return Ok(None);
        }
        if !self.base().is_inside_tree() {
            return Err(Failure::new("the rock is not in the scene tree"));
        }
        let pose = self.base().get_global_transform();
        inverse(pose).map(|_| Some(pose)).ok_or_else(|| Failure::new("the rock is scaled to nothing"))
    }
}

/// Gives a body convex shapes that are within 2% of a rock's radius of its outline.
pub fn add_pieces(
    body: &mut CollisionObject2D,
    owner: u32,
    outline: &PackedVector2Array,
    radius: f32,
) -> Result {
    for piece in outline::convex_pieces(outline, (0.02 * radius).max(0.03))? {
        let mut shape = ConvexPolygonShape2D::new_gd();
        shape.set_points(&piece);
        body.shape_owner_add_shape(owner, &shape);
    }
    Ok(())
}
