use super::outline::mesh_options;
use crate::support::convert::column;
use crate::support::prelude::*;

record!(c::BolideLodLimits { medium: f32 = medium, coarse: f32 = coarse, dot: f32 = dot });

/// The look of a family of rocks.
///
/// A style and a seed give the same rock on every platform and in every release. A new style is `PRESET_ROCKY`.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct BolideAsteroidStyle {
    /// The version of the generator. The rocks of one version never change.
    #[export(storage)]
    generator: i64,
    /// No point is nearer to the centre.
    #[export(range = (0.0, 1.0, 0.001, or_greater))]
    min_radius: f32,
    /// No point is farther from the centre. Nodes scale the rock to their own radius.
    #[export(range = (0.001, 1.0, 0.001, or_greater))]
    max_radius: f32,
    /// At 0, every rock reaches `max_radius`. At 1, its farthest point may be anywhere between the two radii.
    #[export(range = (0.0, 1.0, 0.001))]
    size_variation: f32,
    /// The number of points at equal angles that each get a random radius.
    #[export(range = (3.0, 64.0))]
    spokes: i64,
    /// The number of points from one spoke to the next. An outline has at most 512.
    #[export(range = (1.0, 170.0))]
    points_per_curve: i64,
    /// How much the spokes differ in length.
    #[export(range = (0.0, 0.5, 0.001))]
    roughness: f32,
    /// How much a spoke is averaged with its neighbours. This turns spikes into lumps.
    #[export(range = (0.0, 1.0, 0.001))]
    blending: f32,
    /// From sharp corners to fully round.
    #[export(range = (0.0, 1.0, 0.001))]
    roundness: f32,
    /// The smallest ratio of length to width.
    #[export(range = (1.0, 4.0, 0.001))]
    min_aspect: f32,
    /// The largest ratio of length to width.
    #[export(range = (1.0, 4.0, 0.001))]
    max_aspect: f32,
    /// The height of two to four wide bulges.
    #[export(range = (0.0, 0.3, 0.001))]
    lobes: f32,
    /// The average number of flat cuts.
    #[export(range = (0.0, 12.0, 0.01))]
    cuts: f32,
    /// The smallest depth of a cut, as a fraction of the radius.
    #[export(range = (0.0, 0.6, 0.001))]
    min_cut_depth: f32,
    /// The largest depth of a cut.
    #[export(range = (0.0, 0.6, 0.001))]
    max_cut_depth: f32,
    /// The average number of craters in the edge.
    #[export(range = (0.0, 6.0, 0.01))]
    craters: f32,
    /// Half the width of the largest crater, as a fraction of the radius.
    #[export(range = (0.01, 1.0, 0.001))]
    crater_size: f32,
    /// Small bumps along the edge.
    #[export(range = (0.0, 0.1, 0.001))]
    grain: f32,
}

mirror!(
    BolideAsteroidStyle,
    c::BolideAsteroidStyle {
        generator,
        min_radius,
        max_radius,
        size_variation,
        spokes,
        points_per_curve,
        roughness,
        blending,
        roundness,
        min_aspect,
        max_aspect,
        lobes,
        cuts,
        min_cut_depth,
        max_cut_depth,
        craters,
        crater_size,
        grain
    }
);

#[godot_api]
impl IResource for BolideAsteroidStyle {
    // Godot saves only what differs from this, so it must stay the same in every release.
    fn init(_: Base<Resource>) -> Self {
        Self::showing(&or_report(|| Self::read(None)))
    }
}

#[godot_api]
impl BolideAsteroidStyle {
    /// A chunky arcade rock.
    #[constant]
    const PRESET_CLASSIC: u32 = c::BOLIDE_ASTEROID_CLASSIC;
    /// A rounded, lumpy rock.
    #[constant]
    const PRESET_SMOOTH: u32 = c::BOLIDE_ASTEROID_SMOOTH;
    /// A realistic rock, with flat faces, craters and a rough edge.
    #[constant]
    const PRESET_ROCKY: u32 = c::BOLIDE_ASTEROID_ROCKY;
    /// The full outline, of over 100 points.
    #[constant]
    const LOD_FULL: u32 = c::BOLIDE_LOD_FULL;
    /// 32 of its points.
    #[constant]
    const LOD_MEDIUM: u32 = c::BOLIDE_LOD_MEDIUM;
    /// 12 of its points.
    #[constant]
    const LOD_COARSE: u32 = c::BOLIDE_LOD_COARSE;
    /// One point, the centre.
    #[constant]
    const LOD_DOT: u32 = c::BOLIDE_LOD_DOT;
    /// Four times the full outline's points, for a rock that is large on screen.
    #[constant]
    const LOD_FINE: u32 = c::BOLIDE_LOD_FINE;
    /// Up to 4,096 points.
    #[constant]
    const LOD_FINEST: u32 = c::BOLIDE_LOD_FINEST;

    /// The style for one of the `PRESET_` constants.
    #[func]
    fn from_preset(preset: i64) -> Option<Gd<BolideAsteroidStyle>> {
        or_report(|| {
            let preset = u32::take("preset", preset)?;
            Ok(Some(Gd::from_object(Self::showing(&init!(bolide_asteroid_style_init(preset))?))))
        })
    }

    /// A rock's outline around (0, 0), between the style's two radii. `lod` is one of the `LOD_` constants.
    #[func]
    fn outline(&self, seed: i64, #[opt(default = 0)] lod: i64) -> PackedVector2Array {
        or_report(|| {
            let (style, lod, mut points) = (self.options()?, u32::take("lod", lod)?, room());
            list!(&mut points, bolide_asteroid_outline(&style, seed as u64, lod))?;
            Ok(column(&points, |point| point.show()))
        })
    }

    /// Like `outline`, scaled so that the full outline just fits in a circle of `radius`.
    #[func]
    fn sized_outline(&self, seed: i64, radius: f32, #[opt(default = 0)] lod: i64) -> PackedVector2Array {
        or_report(|| sized_outline(&self.options()?, seed, radius, u32::take("lod", lod)?))
    }

    /// The mesh of `outline`. The other arguments are as
    /// in [method BolideOutline.mesh].
    #[func]
    #[allow(clippy::too_many_arguments)]
    fn mesh(
        &self,
        seed: i64,
        #[opt(default = 0)] lod: i64,
        #[opt(default = 0.0)] stroke_width: f32,
        #[opt(default = 0)] plane: i64,
        #[opt(default = 0)] join: i64,
        #[opt(default = 4.0)] miter_limit: f32,
        #[opt(default = 0.0)] dome: f32,
    ) -> Gd<BolideMesh> {
        BolideMesh::or_report(|| {
            let (style, lod, options) = (
                self.options()?,
                u32::take("lod", lod)?,
                c::BolideOutlineMeshOptions { dome, ..mesh_options(stroke_width, plane, join, miter_limit)? },
            );
            mesh!(true, bolide_asteroid_mesh(&style, seed as u64, lod, &options))
        })
    }

    /// The largest radius on screen, in pixels, at which each of `medium`, `coarse` and `dot` stays within `max_error`
    /// pixels of the full outline. It makes 64 rocks, so keep the result.
    #[func]
    fn lod_limits(&self, #[opt(default = 1.0)] max_error: f32) -> VarDictionary {
        or_report(|| Ok(get!(bolide_asteroid_lod_limits(&self.options()?, max_error))?.record()))
    }
}

impl BolideAsteroidStyle {
    fn options(&self) -> Result<c::BolideAsteroidStyle> {
        self.fill(Self::read(None)?)
    }

    /// Null gives the defaults.
    pub fn read(style: Option<&Gd<Self>>) -> Result<c::BolideAsteroidStyle> {
        style.map_or_else(
            || init!(bolide_asteroid_style_init(c::BOLIDE_ASTEROID_ROCKY)),
            |style| style.bind().options(),
        )
    }
}

pub fn room() -> Vec<c::BolideVec2> {
    Vec::with_capacity(c::BOLIDE_ASTEROID_MAX_POINTS as usize)
}

pub fn sized_outline(
    style: &c::BolideAsteroidStyle,
    seed: i64,
    radius: f32,
    lod: u32,
) -> Result<PackedVector2Array> {
    let mut points = room();
    list!(&mut points, bolide_asteroid_sized_outline(style, seed as u64, lod, radius))?;
    Ok(column(&points, |point| point.show()))
}
