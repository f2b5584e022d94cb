//! The node that bends a mesh along its parent's curve.

use super::bend::{BolideBendStyle, Piece};
use super::parent::{ParentPath, stretch};
use crate::support::nodes::{keep_fresh, leave_unsaved};
use crate::support::prelude::*;
use godot::classes::mesh::PrimitiveType;
use godot::classes::notify::Node3DNotification;
use godot::classes::{ArrayMesh, IMeshInstance3D, Material, Mesh, MeshInstance3D};
use godot::meta::PropertyInfo;

/// Your own mesh, such as a piece of a fence, repeated or stretched along its parent [Path3D].
///
/// The mesh follows the curve as you edit it, and is not saved in the scene. Each surface keeps its material, normals,
/// tangents, colours and first UVs.
#[derive(GodotClass)]
#[class(init, tool, base = MeshInstance3D)]
pub struct BolidePathBend3D {
    /// What to bend. It needs vertices along its length to follow a bend.
    #[export]
    piece: Option<Gd<Mesh>>,
    /// How it is bent. Without one, it is repeated with its -z along the path.
    #[export]
    style: Option<Gd<BolideBendStyle>>,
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
    parent: ParentPath,
    watch: Watch,
    /// The revisions of the path and the piece, and the options.
    built: Option<Result<(u64, u64, c::BolideBend)>>,
    bent: Option<Gd<ArrayMesh>>,
    problem: Problem,
    base: Base<MeshInstance3D>,
}

#[godot_api]
impl IMeshInstance3D for BolidePathBend3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        keep_fresh(self, what.into(), Self::refresh);
    }

    fn validate_property(&self, property: &mut PropertyInfo) {
        leave_unsaved(property, "mesh");
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problem.warnings()
    }
}

#[godot_api]
impl BolidePathBend3D {
    /// The mesh has been made again.
    #[signal]
    fn rebuilt();

    /// Brings the mesh up to date now, and not at the end of the frame.
    #[func]
    fn refresh(&mut self) {
        let node = Spatial::Solid(self.base().clone().upcast());
        // A primitive mesh applies its changes when it is read.
        self.piece.as_ref().map(|piece| piece.get_surface_count());
        let piece = self.watch.revision(self.piece.clone().map(Gd::upcast));
        let wanted = self.parent.update(&node, self.upright).map(drop).and_then(|()| {
            let (start, end) = stretch(self.start, self.length)?;
            Ok((
                self.parent.revision,
                piece,
                c::BolideBend { start, end, ..BolideBendStyle::read(self.style.as_ref())? },
            ))
        });
        if self.built.as_ref() == Some(&wanted) {
            return;
        }
        let made = match &wanted {
            Ok((_, _, bend)) => self.surfaces(*bend),
            Err(failure) => Err(Failure::new(&failure.message)),
        };
        self.built = Some(wanted);
        let surfaces = self.problem.note(&mut node.node(), made).unwrap_or_default();
        let mut mesh = self.bent.get_or_insert_with(ArrayMesh::new_gd).clone();
        let mut base = self.base_mut();
        mesh.clear_surfaces();
        for (index, (bent, material)) in
            surfaces.iter().filter(|(bent, _)| !bent.arrays.is_empty()).enumerate()
        {
            mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &bent.arrays);
            mesh.surface_set_material(index as i32, material.as_ref());
        }
        mesh.emit_changed();
        base.set_mesh(&mesh);
        base.emit_signal("rebuilt", &[]);
    }
}

impl BolidePathBend3D {
    fn surfaces(&self, mut bend: c::BolideBend) -> Result<Vec<(BolideMesh, Option<Gd<Material>>)>> {
        let mesh = self.piece.as_ref().ok_or_else(|| Failure::new("there is no piece to bend"))?;
        let Some(path) = self.parent.path() else { return Ok(Vec::new()) };
        let piece = |index| {
            let kind =
                mesh.clone().try_cast::<ArrayMesh>().map(|mesh| mesh.surface_get_primitive_type(index));
            if kind.is_ok_and(|kind| kind != PrimitiveType::TRIANGLES) {
                return Err(Failure::new(format!("surface {index} of the piece is not made of triangles")));
            }
            Piece::of(&mesh.surface_get_arrays(index))
        };
        let pieces = (0..mesh.get_surface_count()).map(piece).collect::<Result<Vec<_>>>()?;
        if pieces.len() > 1 && (bend.piece_start, bend.piece_end) == (0.0, 0.0) {
            (bend.piece_start, bend.piece_end) = shared_ends(&pieces, bend.forward);
        }
        let bent = |(piece, index): (&Piece, i32)| {
            Ok((piece.bend(path, &bend, (0, 0))?, mesh.surface_get_material(index)))
        };
        pieces.iter().zip(0..).map(bent).collect()
    }
}

/// All surfaces must repeat at one length.
fn shared_ends(pieces: &[Piece], forward: u32) -> (f32, f32) {
    let along = |point: &Vector3| match forward {
        c::BOLIDE_FORWARD_X => point.x,
        c::BOLIDE_FORWARD_Z => point.z,
        _ => -point.z,
    };
    let places = pieces.iter().flat_map(|piece| &piece.positions).map(along);
    places.fold((f32::MAX, f32::MIN), |(low, high), place| (low.min(place), high.max(place)))
}
