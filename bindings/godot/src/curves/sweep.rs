use crate::support::convert::rgba8;
use crate::support::mesh::Room;
use crate::support::prelude::*;

/// How a mesh along a path looks.
///
/// Lengths are in the path's units: metres in 3D, and pixels in 2D. The texture's u runs along the path.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct BolideSweepStyle {
    /// At the start: a ribbon's width, a tube's diameter, or a profile's scale.
    #[export(range = (0.0, 100.0, 0.001, or_greater, exp))]
    start_width: f32,
    /// The same at the end.
    #[export(range = (0.0, 100.0, 0.001, or_greater, exp))]
    end_width: f32,
    /// The colour of the vertices at the start.
    #[export]
    start_color: Color,
    /// The same at the end.
    #[export]
    end_color: Color,
    /// The length of one repeat of the texture, or 0 to stretch it once.
    #[export(range = (0.0, 100.0, 0.001, or_greater))]
    tile_length: f32,
    /// Added to u. Change it with time to scroll the texture.
    #[export(range = (-1.0, 1.0, 0.001, or_greater, or_less))]
    u_offset: f32,
    /// The number of sides of a tube.
    #[export(range = (3.0, 256.0))]
    sides: i64,
    /// Any of the `FLAG_` constants.
    #[export(flags = (WorldAcross = 1, NoCaps = 2, HardEdges = 4, OpenProfile = 8))]
    flags: i64,
    /// The outside of a corner: one of the `JOIN_` constants.
    #[export_group(name = "Corners")]
    #[export(enum = (Miter, Bevel, Round))]
    join: i64,
    /// A mitre that is longer than this many half-widths is bevelled.
    #[export(range = (1.0, 1000.0, 0.01, exp))]
    miter_limit: f32,
    /// An edge of the profile or a corner of the path is hard if it turns by more than this. With 0, the profile's edges
    /// are smooth and the path's corners are hard.
    #[export(range = (0.0, 180.0, 0.1, radians_as_degrees))]
    crease_angle: f32,
    /// Where the keys are, in order, from 0 at the mesh's start to 1 at its end. Two at one place make a step.
    #[export_group(name = "Keys")]
    #[export]
    key_offsets: PackedFloat32Array,
    /// The width at each key. If there are none, the start and end widths are used.
    #[export]
    key_widths: PackedFloat32Array,
    /// The colour at each key. If there are none, the start and end colours are used.
    #[export]
    key_colors: PackedColorArray,
}

mirror!(
    BolideSweepStyle,
    c::BolideSweep { start_width, end_width, start_color, end_color, tile_length, u_offset, sides, flags, join, miter_limit, crease_angle; key_offsets, key_widths, key_colors }
);

#[godot_api]
impl IResource for BolideSweepStyle {
    fn init(_: Base<Resource>) -> Self {
        Self::showing(&or_report(|| init!(bolide_sweep_init())))
    }
}

#[godot_api]
impl BolideSweepStyle {
    /// The texture's v is in the path's units, so it doesn't zigzag on a ribbon that gets narrower.
    #[constant]
    const FLAG_WORLD_ACROSS: u32 = c::BOLIDE_SWEEP_WORLD_ACROSS;
    /// A tube or a profile is left open at its ends.
    #[constant]
    const FLAG_NO_CAPS: u32 = c::BOLIDE_SWEEP_NO_CAPS;
    /// Each side has its own normals, so the edges look sharp.
    #[constant]
    const FLAG_HARD_EDGES: u32 = c::BOLIDE_SWEEP_HARD_EDGES;
    /// A profile's last point is not joined to its first. A road's profile then runs from -x to +x.
    #[constant]
    const FLAG_OPEN_PROFILE: u32 = c::BOLIDE_SWEEP_OPEN_PROFILE;
    /// Both legs go on until their outer edges meet in a point.
    #[constant]
    const JOIN_MITER: u32 = c::BOLIDE_JOIN_MITER;
    /// Both legs end at the corner, and a flat face closes the gap.
    #[constant]
    const JOIN_BEVEL: u32 = c::BOLIDE_JOIN_BEVEL;
    /// Both legs end at the corner, and an arc closes the gap.
    #[constant]
    const JOIN_ROUND: u32 = c::BOLIDE_JOIN_ROUND;
}

impl BolideSweepStyle {
    /// Null gives the defaults.
    pub fn read(style: Option<&Gd<Self>>) -> Result<Sweep> {
        let options = init!(bolide_sweep_init())?;
        let Some(style) = style.map(Gd::bind) else { return Ok(Sweep { options, keys: Vec::new() }) };
        Ok(Sweep { options: style.fill(options)?, keys: style.keys()? })
    }

    fn keys(&self) -> Result<Vec<c::BolideSweepKey>> {
        let offsets = self.key_offsets.as_slice();
        for (name, size) in [("key_widths", self.key_widths.len()), ("key_colors", self.key_colors.len())] {
            if size != 0 && size != offsets.len() {
                let wanted = offsets.len();
                return Err(Failure::new(format!(
                    "{name} has {size} items; it must have none, or {wanted} as key_offsets"
                )));
            }
        }
        let key = |(index, &at): (usize, &f32)| {
            let width = self.start_width + (self.end_width - self.start_width) * at;
            let color = self.start_color.lerp(self.end_color, at.into());
            let (width, color) =
                (self.key_widths.get(index).unwrap_or(width), self.key_colors.get(index).unwrap_or(color));
            c::BolideSweepKey { at, width, color: rgba8(color) }
        };
        Ok(offsets.iter().enumerate().map(key).collect())
    }
}

pub enum Shape<'a> {
    Ribbon,
    Tube,
    Profile(&'a [Vector2]),
}

/// The options don't point to the keys until a mesh is made.
pub struct Sweep {
    pub options: c::BolideSweep,
    keys: Vec<c::BolideSweepKey>,
}

impl PartialEq for Sweep {
    fn eq(&self, other: &Self) -> bool {
        let parts = |s: &c::BolideSweep| {
            let numbers =
                [s.start_width, s.end_width, s.tile_length, s.u_offset, s.miter_limit, s.crease_angle];
            (
                numbers.map(f32::to_bits),
                s.start_color,
                s.end_color,
                s.sides,
                s.flags,
                s.facing,
                s.camera,
                s.join,
            )
        };
        parts(&self.options) == parts(&other.options) && self.keys == other.keys
    }
}

impl Sweep {
    pub fn mesh(
        &self,
        path: &Handle<c::BolidePath>,
        shape: Shape,
        sampling: &c::BolideSampling,
        room: Room,
    ) -> Result<BolideMesh> {
        let key_count = count("the number of keys", self.keys.len())?;
        let sweep = &c::BolideSweep { keys: self.keys.as_ptr(), key_count, ..self.options };
        match shape {
            Shape::Ribbon => mesh!(true, room, bolide_path_ribbon(path.raw, sampling, sweep)),
            Shape::Tube => mesh!(true, room, bolide_path_tube(path.raw, sampling, sweep)),
            Shape::Profile(profile) => {
                // In Godot, +x is on the right of something that looks along the path.
                let count = count("the profile's size", profile.len())?;
                let profile: Vec<_> = profile.iter().map(|p| c::BolideVec2 { x: -p.x, y: p.y }).collect();
                mesh!(true, room, bolide_path_extrusion(path.raw, sampling, sweep, profile.as_ptr(), count))
            }
        }
    }
}
