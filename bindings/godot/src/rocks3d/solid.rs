use crate::curves::bend::Piece;
use crate::support::convert::vec3;
use crate::support::mesh::write;
use crate::support::prelude::*;

/// No hull of the library has more.
pub const MOST_HULL_POINTS: u32 = 1024;

impl Mirror<Quaternion> for c::BolideQuat {
    fn show(self) -> Quaternion {
        Quaternion::new(self.x, self.y, self.z, self.w)
    }

    fn take(_: &str, value: Quaternion) -> Result<Self> {
        Ok(crate::support::convert::quat(value))
    }
}

record!(c::BolideSolidMeasures {
    volume: f64 = volume,
    area: f32 = area,
    center: Vector3 = center,
    radius: f32 = radius,
    inertia: Vector3 = inertia,
    inertia_rotation: Quaternion = inertia_rotation,
});

/// Work on any closed mesh: a rock, a fragment or your own.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct BolideSolid;

#[godot_api]
impl BolideSolid {
    /// Shatters the `arrays` of a surface into about `count` closed fragments, largest first. `focus` goes from fragments
    /// of one size to much smaller ones at `impact`. Each has a `mesh` and the points of a `hull`, both around its centre
    /// of mass, a `mass_share`, and the keys of [method BolideAsteroid3DStyle.measure]. Its `center` is where it was.
    #[func]
    fn shatter(
        arrays: VarArray,
        impact: Vector3,
        seed: i64,
        #[opt(default = 8)] count: i64,
        #[opt(default = 0.85)] focus: f32,
        #[opt(default = 32)] hull_points: i64,
    ) -> Array<VarDictionary> {
        or_report(|| {
            let (options, hull_points) =
                (break_options(count, focus)?, u32::take("hull_points", hull_points)?);
            let records =
                shatter(&arrays, impact, seed, &options, Some(hull_points))?.into_iter().map(|fragment| {
                    let mut record = fragment.facts.measures.record();
                    record.set("mass_share", fragment.facts.mass_share);
                    record.set("hull", fragment.hull);
                    record.set("mesh", Gd::from_object(fragment.mesh));
                    record
                });
            Ok(records.collect())
        })
    }
}

pub struct Fragment {
    pub mesh: BolideMesh,
    pub hull: PackedVector3Array,
    pub facts: c::BolideFragment3D,
}

/// For centred fragments.
pub fn break_options(count: i64, focus: f32) -> Result<c::BolideBreakOptions> {
    let (flags, fragment_count) = (c::BOLIDE_BREAK_CENTERED, u32::take("count", count)?);
    Ok(c::BolideBreakOptions { flags, fragment_count, focus, ..init!(bolide_break_options_init())? })
}

pub fn shatter(
    arrays: &VarArray,
    impact: Vector3,
    seed: i64,
    options: &c::BolideBreakOptions,
    hull_points: Option<u32>,
) -> Result<Vec<Fragment>> {
    let piece = Piece::of(arrays)?;
    let (solid, wanted) = (piece.lend()?, options.fragment_count.min(c::BOLIDE_SHATTER_MAX_FRAGMENTS));
    // Room for the usual case, so that the work is done once.
    let vertices = (solid.index_count / 3).min(c::BOLIDE_SOLID_MAX_TRIANGLES) * 4 + 400 * wanted;
    let (mut count, mut hulls): (u32, c::BolideMesh) = (wanted + 8, init!(bolide_mesh_init())?);
    hulls.vertex_count = count * hull_points.unwrap_or(0).min(MOST_HULL_POINTS);
    let (mut points, mut facts) = (PackedVector3Array::new(), Vec::new());
    let meshes = write(true, (vertices, 2 * vertices), |meshes| {
        points.resize(hulls.vertex_count as usize);
        facts.resize(count as usize, c::BolideFragment3D::default());
        (hulls.positions, hulls.vertex_capacity) = (lend_mut(&mut points).cast(), points.len() as u32);
        let hulls = if hull_points.is_some() { &raw mut hulls } else { std::ptr::null_mut() };
        let (most, impact, list) = (hull_points.unwrap_or(0), vec3(impact), facts.as_mut_ptr());
        unsafe {
            c::bolide_mesh_shatter(
                &solid,
                &impact,
                seed as u64,
                options,
                most,
                meshes,
                hulls,
                list,
                count,
                &mut count,
            )
        }
    })?;
    let fragments = facts.into_iter().take(count as usize).map(|facts| {
        let (first, size) = (facts.hull.first_vertex as usize, facts.hull.vertex_count as usize);
        Fragment { mesh: meshes.part(facts.mesh), hull: points.as_slice()[first..first + size].into(), facts }
    });
    Ok(fragments.collect())
}
