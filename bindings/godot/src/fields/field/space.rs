//! The calls of 3D fields that take or give a place.

use super::queries::search;
use super::*;
use crate::fields::space::rock::BolideRock3D;
use crate::support::convert::{quat, vec3};

#[godot_api(secondary)]
impl BolideField {
    /// Like `get_rock`, in a 3D field.
    #[func]
    fn get_rock_3d(&self, id: Vector4i) -> Option<Gd<BolideRock3D>> {
        let mut rock = c::BolideRock3D::default();
        or_report(|| known(call!(bolide_field_rock_3d(self.field.raw, &rock_id(id), &mut rock))));
        (rock.id != Default::default()).then(|| BolideRock3D::of(&rock))
    }

    /// In a 3D field, every rock of at least `min_radius` whose bounding sphere touches a sphere.
    #[func]
    fn rocks_in_sphere(
        &self,
        x: f64,
        y: f64,
        z: f64,
        radius: f64,
        #[opt(default = 0.0)] min_radius: f32,
    ) -> Array<Gd<BolideRock3D>> {
        self.rocks_in(c::BOLIDE_VOLUME_SPHERE, [x, y, z], min_radius, |sphere| c::BolideVolume {
            radius,
            ..sphere
        })
    }

    /// The same for a box around a place. `half_size` is along its side, `up` and `forward`.
    #[func]
    #[allow(clippy::too_many_arguments)]
    fn rocks_in_box(
        &self,
        x: f64,
        y: f64,
        z: f64,
        half_size: Vector3,
        #[opt(default = Vector3::BACK)] forward: Vector3,
        #[opt(default = Vector3::UP)] up: Vector3,
        #[opt(default = 0.0)] min_radius: f32,
    ) -> Array<Gd<BolideRock3D>> {
        let (half_size, forward, up) = (point(half_size.to_array().map(f64::from)), vec3(forward), vec3(up));
        self.rocks_in(c::BOLIDE_VOLUME_BOX, [x, y, z], min_radius, |it| c::BolideVolume {
            half_size,
            forward,
            up,
            ..it
        })
    }

    /// The same for the view of a camera at a place. `field_of_view` is in radians from bottom to top, and `aspect` is
    /// the width over the height. It may also give rocks that just miss an edge.
    #[func]
    #[allow(clippy::too_many_arguments)]
    fn rocks_in_frustum(
        &self,
        x: f64,
        y: f64,
        z: f64,
        forward: Vector3,
        up: Vector3,
        field_of_view: f32,
        aspect: f32,
        far: f64,
        #[opt(default = 0.0)] min_radius: f32,
    ) -> Array<Gd<BolideRock3D>> {
        let (forward, up) = (vec3(forward), vec3(up));
        let view = |it| c::BolideVolume { forward, up, field_of_view, aspect, radius: far, ..it };
        self.rocks_in(c::BOLIDE_VOLUME_FRUSTUM, [x, y, z], min_radius, view)
    }

    /// Like `nearest_rock`, in a 3D field.
    #[func]
    fn nearest_rock_3d(
        &self,
        x: f64,
        y: f64,
        z: f64,
        max_distance: f64,
        #[opt(default = 0.0)] min_radius: f32,
    ) -> VarDictionary {
        let (raw, place) = (self.field.raw, point([x, y, z]));
        search(BolideRock3D::of, |rock| {
            get!(bolide_field_nearest_rock_3d(raw, &place, max_distance, min_radius, rock))
        })
    }

    /// Like `density`, in a 3D field.
    #[func]
    fn density_3d(&self, x: f64, y: f64, z: f64) -> f64 {
        or_report(|| get!(bolide_field_density_3d(self.field.raw, &point([x, y, z]))))
    }

    /// Like `dots`, in a sphere of a 3D field. `dots` has x, y, z, x, y, z and so on.
    #[func]
    fn dots_3d(
        &self,
        x: f64,
        y: f64,
        z: f64,
        radius: f64,
        max_dots: i64,
        #[opt(default = 0.0)] rocks_per_dot: f64,
    ) -> VarDictionary {
        or_report(|| {
            let sphere = c::BolideVolume { radius, ..volume(c::BOLIDE_VOLUME_SPHERE, [x, y, z])? };
            let (most, mut rocks_per_dot) = (count("max_dots", max_dots)?, rocks_per_dot);
            let mut dots = crate::support::call::zeroed::<c::BolidePoint3D>(most as usize)?;
            let found: u32 = get!(bolide_field_dots_3d(
                self.field.raw,
                &sphere,
                &mut rocks_per_dot,
                dots.as_mut_ptr(),
                most
            ))?;
            let dots: PackedFloat64Array =
                dots[..found as usize].iter().flat_map(|dot| [dot.x, dot.y, dot.z]).collect();
            Ok(vdict! { "dots": dots, "rocks_per_dot": rocks_per_dot })
        })
    }

    /// Like `move_rock`, in a 3D field. `rotation` is the rock's at time 0.
    #[func]
    fn move_rock_3d(&mut self, id: Vector4i, x: f64, y: f64, z: f64, rotation: Quaternion) -> bool {
        done(call!(bolide_field_move_rock_3d(
            self.field.raw,
            &rock_id(id),
            &point([x, y, z]),
            &quat(rotation)
        )))
    }

    /// Like `add_rock`, in a 3D field.
    #[func]
    fn add_rock_3d(&mut self, rock: Option<Gd<BolideRock3D>>) -> Vector4i {
        or_report(|| get!(bolide_field_add_rock_3d(self.field.raw, &BolideRock3D::read(rock)?))).show()
    }

    /// Like `take_conflicts`, in a 3D field.
    #[func]
    pub fn take_conflicts_3d(&mut self) -> Array<Gd<BolideRock3D>> {
        BolideRock3D::all(|rocks| list!(rocks, bolide_field_conflicts_3d(self.field.raw)))
    }
}

impl BolideField {
    pub fn is_3d(&self) -> bool {
        self.info().is_ok_and(|info| info.dimensions == 3)
    }

    fn rocks_in(
        &self,
        kind: u32,
        center: [f64; 3],
        min_radius: f32,
        shape: impl FnOnce(c::BolideVolume) -> c::BolideVolume,
    ) -> Array<Gd<BolideRock3D>> {
        BolideRock3D::all(|rocks| {
            let volume = shape(volume(kind, center)?);
            list!(rocks, bolide_field_rocks_3d(self.field.raw, &volume, min_radius))
        })
    }
}

pub fn point([x, y, z]: [f64; 3]) -> c::BolidePoint3D {
    c::BolidePoint3D { x, y, z }
}

fn volume(kind: u32, center: [f64; 3]) -> Result<c::BolideVolume> {
    Ok(c::BolideVolume { center: point(center), ..init!(bolide_volume_init(kind))? })
}
