//! The nodes that make a mesh along their parent's curve.

use super::parent::{ParentPath, stretch};
use super::sampling::within;
use super::sweep::{BolideSweepStyle, Shape, Sweep};
use crate::support::convert::vec3;
use crate::support::display::{facing, replace_surface, stock_material};
use crate::support::mesh::Room;
use crate::support::nodes::{keep_fresh, leave_unsaved};
use crate::support::prelude::*;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{ArrayMesh, IMeshInstance2D, IMeshInstance3D, Material, MeshInstance2D, MeshInstance3D};
use godot::meta::PropertyInfo;

/// A ribbon, a tube or a profile along its parent [Path3D].
///
/// The mesh follows the curve as you edit it, and is not saved in the scene. Give it a material with `material_override`.
#[derive(GodotClass)]
#[class(init, tool, base = MeshInstance3D)]
pub struct BolidePathMesh3D {
    /// One of the `SHAPE_` constants.
    #[export(enum = (Ribbon, Tube, Profile, FacingRibbon))]
    #[init(val = 1)]
    shape: i64,
    /// Widths, colours, tiling and joins. Without one, the mesh is white and 1 m wide.
    #[export]
    style: Option<Gd<BolideSweepStyle>>,
    /// The cross-section for `SHAPE_PROFILE`. Looking along the path, +x is right and +y is up.
    #[export]
    profile: PackedVector2Array,
    /// How far the mesh may be from its true surface.
    #[export(range = (0.001, 1.0, 0.001, or_greater, exp, suffix = "m"))]
    #[init(val = 0.01)]
    tolerance: f32,
    /// If this is above 0, cross-sections are this far apart, and `tolerance` is not used. That is quicker to make, which
    /// suits a curve that changes in each frame.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "m"))]
    spacing: f64,
    /// The distance along the path at which it starts.
    #[export(range = (0.0, 100.0, 0.001, or_greater, suffix = "m"))]
    start: f64,
    /// How much of the path it covers, or 0 for all.
    #[export(range = (0.0, 100.0, 0.001, or_greater, suffix = "m"))]
    length: f64,
    /// Keeps the mesh level, as for a road. Turn it off for a path with vertical loops.
    #[export]
    #[init(val = true)]
    upright: bool,
    builder: Builder,
    base: Base<MeshInstance3D>,
}

#[godot_api]
impl IMeshInstance3D for BolidePathMesh3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        keep_fresh(self, what.into(), Self::refresh);
    }

    fn validate_property(&self, property: &mut PropertyInfo) {
        leave_unsaved(property, "mesh");
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.builder.problem.warnings()
    }
}

#[godot_api]
impl BolidePathMesh3D {
    /// A flat band.
    #[constant]
    const SHAPE_RIBBON: i64 = 0;
    /// A round tube.
    #[constant]
    const SHAPE_TUBE: i64 = 1;
    /// Your own cross-section.
    #[constant]
    const SHAPE_PROFILE: i64 = 2;
    /// A band that turns to face the camera.
    #[constant]
    const SHAPE_FACING_RIBBON: i64 = 3;

    /// The mesh has been made again.
    #[signal]
    fn rebuilt();

    /// Brings the mesh up to date now, and not at the end of the frame.
    #[func]
    fn refresh(&mut self) {
        let node = Spatial::Solid(self.base().clone().upcast());
        let recipe = self.recipe(&node);
        if let Some(mesh) = self.builder.update(&node, self.upright, recipe) {
            self.base_mut().set_mesh(&mesh);
            self.base_mut().emit_signal("rebuilt", &[]);
        }
    }
}

impl BolidePathMesh3D {
    fn recipe(&self, node: &Spatial) -> Result<Recipe> {
        let mut sweep = BolideSweepStyle::read(self.style.as_ref())?;
        if !(Self::SHAPE_RIBBON..=Self::SHAPE_FACING_RIBBON).contains(&self.shape) {
            return Err(Failure::new(format!(
                "shape is {}; it must be one of the SHAPE_ constants",
                self.shape
            )));
        }
        let faces = self.shape == Self::SHAPE_FACING_RIBBON && self.base().is_inside_tree();
        let pose = faces.then(|| self.base().get_global_transform());
        // A node that is scaled to nothing has no inverse, and shows nothing either.
        if let Some(pose) = pose.filter(|pose| pose.basis.determinant().is_normal()) {
            let ((facing, camera), inverse) = (facing(node), pose.affine_inverse());
            let camera =
                if facing == c::BOLIDE_FACE_POINT { inverse * camera } else { inverse.basis * camera };
            (sweep.options.facing, sweep.options.camera) = (facing, vec3(camera));
        }
        let sampling = match self.spacing {
            0.0 => within(self.tolerance)?,
            spacing => c::BolideSampling {
                spacing,
                ..init!(bolide_sampling_init(c::BOLIDE_SAMPLE_SPACING_AND_END))?
            },
        };
        let (start, end) = stretch(self.start, self.length)?;
        let sampling = c::BolideSampling { start, end, ..sampling };
        Ok(Recipe { shape: self.shape, profile: self.profile.clone(), sampling, sweep })
    }
}

/// A ribbon along its parent [Path2D].
///
/// The mesh follows the curve as you edit it, and is not saved in the scene. For a tiled `texture`, enable `texture_repeat`.
#[derive(GodotClass)]
#[class(init, tool, base = MeshInstance2D)]
pub struct BolidePathMesh2D {
    /// Widths, colours, tiling and joins. Without one, the ribbon is white and 10 px wide.
    #[export]
    style: Option<Gd<BolideSweepStyle>>,
    /// How far the ribbon's edges may be from their true place.
    #[export(range = (0.01, 10.0, 0.01, or_greater, exp, suffix = "px"))]
    #[init(val = 0.1)]
    tolerance: f32,
    /// The distance along the path at which it starts.
    #[export(range = (0.0, 100.0, 0.001, or_greater, suffix = "px"))]
    start: f64,
    /// How much of the path it covers, or 0 for all.
    #[export(range = (0.0, 100.0, 0.001, or_greater, suffix = "px"))]
    length: f64,
    builder: Builder,
    base: Base<MeshInstance2D>,
}

#[godot_api]
impl IMeshInstance2D for BolidePathMesh2D {
    fn on_notification(&mut self, what: CanvasItemNotification) {
        keep_fresh(self, what.into(), Self::refresh);
    }

    fn validate_property(&self, property: &mut PropertyInfo) {
        leave_unsaved(property, "mesh");
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.builder.problem.warnings()
    }
}

#[godot_api]
impl BolidePathMesh2D {
    /// The mesh has been made again.
    #[signal]
    fn rebuilt();

    /// Brings the mesh up to date now, and not at the end of the frame.
    #[func]
    fn refresh(&mut self) {
        let recipe = BolideSweepStyle::read(self.style.as_ref()).and_then(|mut sweep| {
            if self.style.is_none() {
                (sweep.options.start_width, sweep.options.end_width) = (10.0, 10.0);
            }
            let (start, end) = stretch(self.start, self.length)?;
            Ok(Recipe {
                shape: BolidePathMesh3D::SHAPE_RIBBON,
                profile: PackedArray::new(),
                sampling: c::BolideSampling { start, end, ..within(self.tolerance)? },
                sweep,
            })
        });
        let node = Spatial::Flat(self.base().clone().upcast());
        if let Some(mesh) = self.builder.update(&node, true, recipe) {
            self.base_mut().set_mesh(&mesh);
            self.base_mut().queue_redraw();
            self.base_mut().emit_signal("rebuilt", &[]);
        }
    }
}

#[derive(PartialEq)]
struct Recipe {
    shape: i64,
    profile: PackedVector2Array,
    sampling: c::BolideSampling,
    sweep: Sweep,
}

impl Recipe {
    fn mesh(&self, path: &Handle<c::BolidePath>, room: Room) -> Result<BolideMesh> {
        let shape = match self.shape {
            BolidePathMesh3D::SHAPE_TUBE => Shape::Tube,
            BolidePathMesh3D::SHAPE_PROFILE => Shape::Profile(self.profile.as_slice()),
            _ => Shape::Ribbon,
        };
        self.sweep.mesh(path, shape, &self.sampling, room)
    }
}

#[derive(Default)]
struct Builder {
    parent: ParentPath,
    built: Option<Result<(u64, Recipe)>>,
    mesh: Option<(Gd<ArrayMesh>, Option<Gd<Material>>)>,
    room: Room,
    problem: Problem,
}

impl Builder {
    /// The mesh, if it had to be made again.
    fn update(&mut self, node: &Spatial, upright: bool, recipe: Result<Recipe>) -> Option<Gd<ArrayMesh>> {
        let wanted = self
            .parent
            .update(node, upright)
            .map(drop)
            .and(recipe)
            .map(|recipe| (self.parent.revision, recipe));
        if self.built.as_ref() == Some(&wanted) {
            return None;
        }
        let made = match (&wanted, self.parent.path()) {
            (Err(failure), _) => Err(Failure::new(&failure.message)),
            (Ok((_, recipe)), Some(path)) => recipe.mesh(path, self.room),
            (Ok(_), None) => Ok(BolideMesh::default()),
        };
        self.built = Some(wanted);
        let made = self.problem.note(&mut node.node(), made).unwrap_or_default();
        self.room = made.room();
        let (mesh, material) = self
            .mesh
            .get_or_insert_with(|| (ArrayMesh::new_gd(), (!node.is_flat()).then(|| stock_material(true))));
        replace_surface(mesh, &made.arrays, material.as_ref());
        Some(mesh.clone())
    }
}
