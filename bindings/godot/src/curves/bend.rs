use crate::support::convert::rgba8;
use crate::support::mesh::Room;
use crate::support::prelude::*;
use godot::classes::mesh::ArrayType;
use godot::meta::PackedArrayElement;
use godot::obj::IndexEnum;

/// How a mesh is bent along a path.
///
/// Only vertices move, so a piece needs some along its length to follow a bend. Its +y follows the path's normal.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct BolideBendStyle {
    /// One of the `MODE_` constants.
    #[export(enum = (Repeat, Stretch))]
    mode: i64,
    /// The axis of the piece that follows the path: one of the `FORWARD_` constants.
    #[export(enum = (Z, X, MinusZ))]
    forward: i64,
    /// Where along that axis the piece meets the copy before it. If this and `piece_end` are 0, they are the piece's own
    /// ends. Set them for a piece with parts that overhang, such as a fence's post.
    #[export(range = (-10.0, 10.0, 0.001, or_greater, or_less))]
    piece_start: f32,
    /// Where it meets the copy after it.
    #[export(range = (-10.0, 10.0, 0.001, or_greater, or_less))]
    piece_end: f32,
    /// A corner that turns by more than this ends a leg, and the copies there meet in a mitre.
    #[export(range = (0.0, 180.0, 0.1, radians_as_degrees))]
    corner_angle: f32,
}

mirror!(BolideBendStyle, c::BolideBend { mode, forward, piece_start, piece_end, corner_angle });

#[godot_api]
impl IResource for BolideBendStyle {
    fn init(_: Base<Resource>) -> Self {
        Self::showing(&or_report(|| Self::read(None)))
    }
}

#[godot_api]
impl BolideBendStyle {
    /// Each leg gets the whole number of copies that fits it best, stretched a little to fill it.
    #[constant]
    const MODE_REPEAT: u32 = c::BOLIDE_BEND_REPEAT;
    /// One copy is stretched over each leg.
    #[constant]
    const MODE_STRETCH: u32 = c::BOLIDE_BEND_STRETCH;
    /// The piece's +z follows the path.
    #[constant]
    const FORWARD_Z: u32 = c::BOLIDE_FORWARD_Z;
    /// The piece's +x follows the path.
    #[constant]
    const FORWARD_X: u32 = c::BOLIDE_FORWARD_X;
    /// The piece's -z follows the path. That is the default.
    #[constant]
    const FORWARD_MINUS_Z: u32 = c::BOLIDE_FORWARD_MINUS_Z;
}

impl BolideBendStyle {
    /// Null gives the defaults.
    pub fn read(style: Option<&Gd<Self>>) -> Result<c::BolideBend> {
        let plain = c::BolideBend { forward: c::BOLIDE_FORWARD_MINUS_Z, ..init!(bolide_bend_init())? };
        style.map_or(Ok(plain), |style| style.bind().fill(plain))
    }
}

/// One surface of a mesh, with the library's winding and tangents.
pub struct Piece {
    pub positions: Vec<Vector3>,
    normals: Vec<Vector3>,
    tangents: Vec<f32>,
    uvs: Vec<Vector2>,
    colors: Vec<u32>,
    indices: Vec<i32>,
}

impl Piece {
    pub fn of(arrays: &VarArray) -> Result<Self> {
        let positions: Vec<Vector3> = slot(arrays, ArrayType::VERTEX, "vertices", None)?;
        let size = count("the number of vertices", positions.len())? as usize;
        if size == 0 {
            return Err(Failure::new("the piece has no vertices"));
        }
        let mut indices = slot(arrays, ArrayType::INDEX, "indices", None)?;
        if indices.is_empty() {
            indices.extend(0..size as i32);
        }
        indices.chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
        let mut tangents: Vec<f32> = slot(arrays, ArrayType::TANGENT, "tangents", Some(4 * size))?;
        tangents.chunks_exact_mut(4).for_each(|tangent| tangent[3] = -tangent[3]);
        Ok(Self {
            normals: slot(arrays, ArrayType::NORMAL, "normals", Some(size))?,
            uvs: slot(arrays, ArrayType::TEX_UV, "UVs", Some(size))?,
            colors: slot(arrays, ArrayType::COLOR, "colours", Some(size))?.into_iter().map(rgba8).collect(),
            positions,
            tangents,
            indices,
        })
    }

    pub fn bend(&self, path: &Handle<c::BolidePath>, bend: &c::BolideBend, room: Room) -> Result<BolideMesh> {
        let piece = self.lend()?;
        mesh!(true, room, bolide_path_bend(path.raw, bend, &piece))
    }

    /// It points into this piece.
    pub fn lend(&self) -> Result<c::BolideMesh> {
        Ok(c::BolideMesh {
            positions: buffer(&self.positions),
            normals: buffer(&self.normals),
            tangents: buffer(&self.tangents),
            uvs: buffer(&self.uvs),
            colors: buffer(&self.colors),
            indices: buffer(&self.indices),
            vertex_count: self.positions.len() as u32,
            index_count: count("the number of indices", self.indices.len())?,
            ..init!(bolide_mesh_init())?
        })
    }
}

/// Empty if the arrays lack it.
fn slot<T: PackedArrayElement>(
    arrays: &VarArray,
    slot: ArrayType,
    name: &str,
    size: Option<usize>,
) -> Result<Vec<T>> {
    let Some(value) = arrays.get(slot.to_index()).filter(|value| !value.is_nil()) else {
        return Ok(Vec::new());
    };
    let items = value
        .try_to::<PackedArray<T>>()
        .map_err(|_| Failure::new(format!("the piece's {name} have the wrong type")))?;
    match size {
        Some(size) if !items.is_empty() && items.len() != size => {
            Err(Failure::new(format!("the piece's {name} have {} items; they must have {size}", items.len())))
        }
        _ => Ok(items.to_vec()),
    }
}

/// The library only reads a piece.
fn buffer<T>(items: &[T]) -> *mut std::ffi::c_void {
    if items.is_empty() { std::ptr::null_mut() } else { items.as_ptr().cast_mut().cast() }
}
