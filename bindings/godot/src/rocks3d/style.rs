use crate::support::convert::vec3;
use crate::support::prelude::*;

record!(c::BolideAsteroid3DHit {
    position: Vector3 = point,
    normal: Vector3 = normal,
    distance: f32 = distance
});

/// The look of a family of 3D rocks.
///
/// A style and a seed give the same rock on every platform and in every release. A new style is `PRESET_ROCKY`. A
/// `detail` is from 0 to `MAX_DETAIL`, and its mesh has 20 × 4^detail triangles.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct BolideAsteroid3DStyle {
    /// The version of the generator. The rocks of one version never change.
    #[export(storage)]
    generator: i64,
    /// No point is farther from the centre. Nodes use their own radius.
    #[export(range = (0.01, 100.0, 0.01, or_greater, exp))]
    radius: f32,
    /// The smallest ratio of length to thickness.
    #[export(range = (1.0, 4.0, 0.001))]
    min_aspect: f32,
    /// The largest ratio of length to thickness.
    #[export(range = (1.0, 4.0, 0.001))]
    max_aspect: f32,
    /// The height of wide bulges and hollows.
    #[export(range = (0.0, 1.0, 0.001))]
    lumps: f32,
    /// The share of rocks that have two lobes and a neck.
    #[export(range = (0.0, 1.0, 0.001))]
    two_lobes: f32,
    /// The share of rocks that have a ridge around the equator.
    #[export(range = (0.0, 1.0, 0.001))]
    equator: f32,
    /// The number of flat cuts.
    #[export(range = (0.0, 24.0))]
    cuts: i64,
    /// The largest depth of a cut, as a fraction of the radius.
    #[export(range = (0.0, 0.6, 0.001))]
    cut_depth: f32,
    /// The edges of cuts, from worn round to sharp.
    #[export(range = (0.0, 1.0, 0.001))]
    sharpness: f32,
    /// The number of large craters. Small ones come with them.
    #[export(range = (0.0, 64.0))]
    craters: i64,
    /// The radius of the largest crater, as a fraction of the rock's.
    #[export(range = (0.05, 1.0, 0.001))]
    crater_size: f32,
    /// The depth of craters and the height of their rims.
    #[export(range = (0.0, 1.0, 0.001))]
    crater_depth: f32,
    /// The height of the boulders that lie on the rock.
    #[export(range = (0.0, 1.0, 0.001))]
    boulders: f32,
    /// The height of ridges, and the depth of the scoops between them.
    #[export(range = (0.0, 1.0, 0.001))]
    ridges: f32,
    /// The height of the fine roughness.
    #[export(range = (0.0, 1.0, 0.001))]
    grain: f32,
    /// How much the vertex colours darken hollows.
    #[export(range = (0.0, 1.0, 0.001))]
    darkening: f32,
    /// 0, or for a rock of uneven facets, the detail that shows them all.
    #[export(range = (0.0, 3.0))]
    facets: i64,
    /// With flat normals, each triangle has its own three vertices.
    #[export(enum = (Smooth, Flat))]
    flat: i64,
}

mirror!(
    BolideAsteroid3DStyle,
    c::BolideAsteroid3DStyle {
        generator,
        radius,
        min_aspect,
        max_aspect,
        lumps,
        two_lobes,
        equator,
        cuts,
        cut_depth,
        sharpness,
        craters,
        crater_size,
        crater_depth,
        boulders,
        ridges,
        grain,
        darkening,
        facets,
        flat
    }
);

#[godot_api]
impl IResource for BolideAsteroid3DStyle {
    // Godot saves only what differs from this, so it must stay the same in every release.
    fn init(_: Base<Resource>) -> Self {
        Self::showing(&or_report(|| Self::read(None)))
    }
}

#[godot_api]
impl BolideAsteroid3DStyle {
    /// A battered rock, with fracture faces, craters and boulders.
    #[constant]
    const PRESET_ROCKY: u32 = c::BOLIDE_ASTEROID3D_ROCKY;
    /// An old, rounded rock under dust, with many craters.
    #[constant]
    const PRESET_SMOOTH: u32 = c::BOLIDE_ASTEROID3D_SMOOTH;
    /// A fresh splinter, with flat faces and sharp edges.
    #[constant]
    const PRESET_SHARD: u32 = c::BOLIDE_ASTEROID3D_SHARD;
    /// A rock of 320 uneven facets, with flat shading. Draw it at detail 2.
    #[constant]
    const PRESET_LOW_POLY: u32 = c::BOLIDE_ASTEROID3D_LOW_POLY;
    /// The finest detail.
    #[constant]
    const MAX_DETAIL: u32 = c::BOLIDE_ASTEROID3D_MAX_DETAIL;

    /// The style for one of the `PRESET_` constants.
    #[func]
    fn from_preset(preset: i64) -> Option<Gd<BolideAsteroid3DStyle>> {
        or_report(|| {
            let preset = u32::take("preset", preset)?;
            Ok(Some(Gd::from_object(Self::showing(&init!(bolide_asteroid3d_style_init(preset))?))))
        })
    }

    /// A rock's closed mesh. Its vertex colours are sRGB greys that darken the hollows.
    #[func]
    fn mesh(&self, seed: i64, #[opt(default = 4)] detail: i64) -> Gd<BolideMesh> {
        BolideMesh::or_report(|| mesh(&self.options()?, seed, u32::take("detail", detail)?))
    }

    /// The points for a [ConvexPolygonShape3D]. With 64, the rock stands out of it by 6% of its radius at most.
    #[func]
    fn hull(&self, seed: i64, #[opt(default = 64)] max_points: i64) -> PackedVector3Array {
        or_report(|| hull(&self.options()?, seed, u32::take("max_points", max_points)?))
    }

    /// For each detail, how far it is from the finest, as a fraction of the radius. It is the worst among the rocks of
    /// `seeds`, or of 16 fixed ones if that is empty. That takes milliseconds, so keep the result.
    #[func]
    fn errors(&self, seeds: PackedInt64Array) -> PackedFloat32Array {
        or_report(|| {
            let (style, size, mut errors) =
                (self.options()?, count("the number of seeds", seeds.len())?, Vec::new());
            list!(&mut errors, bolide_asteroid3d_errors(&style, seeds.as_slice().as_ptr().cast(), size))?;
            Ok(errors.as_slice().into())
        })
    }

    /// The `volume`, `area`, `center` of mass and `radius` of a rock's mesh. `inertia` has the principal moments at a
    /// mass of 1, and `inertia_rotation` turns x, y and z to their axes.
    #[func]
    fn measure(&self, seed: i64, #[opt(default = 4)] detail: i64) -> VarDictionary {
        or_report(|| {
            let (style, detail) = (self.options()?, u32::take("detail", detail)?);
            Ok(get!(bolide_asteroid3d_measure(&style, seed as u64, detail))?.record())
        })
    }

    /// Whether a point is inside a rock's mesh.
    #[func]
    fn contains(&self, seed: i64, point: Vector3, #[opt(default = 6)] detail: i64) -> bool {
        or_report(|| {
            let (style, detail) = (self.options()?, u32::take("detail", detail)?);
            get!(bolide_asteroid3d_contains(&style, seed as u64, detail, &vec3(point)))
                .map(|inside: u32| inside != 0)
        })
    }

    /// The `position`, `normal` and `distance` at which a ray first meets a rock's mesh, which is not made for it.
    /// Empty if it misses.
    #[func]
    fn cast_ray(
        &self,
        seed: i64,
        origin: Vector3,
        direction: Vector3,
        max_distance: f32,
        #[opt(default = 6)] detail: i64,
    ) -> VarDictionary {
        or_report(|| {
            let (style, detail) = (self.options()?, u32::take("detail", detail)?);
            let (origin, direction) = (vec3(origin), vec3(direction));
            let hit = get!(bolide_asteroid3d_cast_ray(
                &style,
                seed as u64,
                detail,
                &origin,
                &direction,
                max_distance
            ));
            Ok(found::<c::BolideAsteroid3DHit>(hit)?.record())
        })
    }
}

impl BolideAsteroid3DStyle {
    fn options(&self) -> Result<c::BolideAsteroid3DStyle> {
        self.fill(Self::read(None)?)
    }

    /// Null gives the defaults.
    pub fn read(style: Option<&Gd<Self>>) -> Result<c::BolideAsteroid3DStyle> {
        style.map_or_else(
            || init!(bolide_asteroid3d_style_init(c::BOLIDE_ASTEROID3D_ROCKY)),
            |style| style.bind().options(),
        )
    }
}

pub fn mesh(style: &c::BolideAsteroid3DStyle, seed: i64, detail: u32) -> Result<BolideMesh> {
    mesh!(true, bolide_asteroid3d_mesh(style, seed as u64, detail))
}

pub fn hull(style: &c::BolideAsteroid3DStyle, seed: i64, max_points: u32) -> Result<PackedVector3Array> {
    let room = max_points.min(super::solid::MOST_HULL_POINTS);
    let mut points = packed::<Vector3>(room)?;
    let positions = lend_mut(&mut points).cast();
    let mut mesh = c::BolideMesh { positions, vertex_capacity: room, ..init!(bolide_mesh_init())? };
    call!(bolide_asteroid3d_hull(style, seed as u64, max_points, &mut mesh))?;
    points.resize(mesh.vertex_count as usize);
    Ok(points)
}
