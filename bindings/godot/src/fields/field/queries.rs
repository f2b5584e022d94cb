//! Questions about a field's rocks.

use super::*;
use crate::rocks::style::room;
use crate::support::convert::column;

#[godot_api(secondary)]
impl BolideField {
    /// The rock that has an id, or null. While it is pending, it is given as far as it is known: see `pending_sector_of`.
    #[func]
    fn get_rock(&self, id: Vector4i) -> Option<Gd<BolideRock>> {
        let mut rock = c::BolideRock::default();
        or_report(|| known(call!(bolide_field_rock(self.field.raw, &rock_id(id), &mut rock))));
        (rock.id != Default::default()).then(|| BolideRock::of(&rock))
    }

    /// Every rock of at least `min_radius` whose bounding circle touches an area.
    #[func]
    fn rocks_in_rect(
        &self,
        min_x: f64,
        min_y: f64,
        max_x: f64,
        max_y: f64,
        #[opt(default = 0.0)] min_radius: f32,
    ) -> Array<Gd<BolideRock>> {
        let area = c::BolideRect { min_x, min_y, max_x, max_y };
        rocks(|rocks| list!(rocks, bolide_field_rocks_in_rect(self.field.raw, &area, min_radius)))
    }

    /// Every rock of at least `min_radius` whose bounding circle touches a circle.
    #[func]
    fn rocks_in_circle(
        &self,
        x: f64,
        y: f64,
        radius: f64,
        #[opt(default = 0.0)] min_radius: f32,
    ) -> Array<Gd<BolideRock>> {
        rocks(|rocks| {
            list!(
                rocks,
                bolide_field_rocks_in_circle(self.field.raw, &c::BolidePoint { x, y }, radius, min_radius)
            )
        })
    }

    /// The `rock` whose bounding circle is nearest, and the `distance` to that. Empty if none is within `max_distance`.
    /// The answer may still change while there are `pending_sectors`.
    #[func]
    fn nearest_rock(
        &self,
        x: f64,
        y: f64,
        max_distance: f64,
        #[opt(default = 0.0)] min_radius: f32,
    ) -> VarDictionary {
        search(BolideRock::of, |rock| {
            get!(bolide_field_nearest_rock(
                self.field.raw,
                &c::BolidePoint { x, y },
                max_distance,
                min_radius,
                rock
            ))
        })
    }

    /// The level's density at a place: the factor on its rocks for each square kilometre.
    #[func]
    fn density(&self, x: f64, y: f64) -> f64 {
        or_report(|| get!(bolide_field_density(self.field.raw, &c::BolidePoint { x, y })))
    }

    /// At most `max_dots` dots that show the density in an area of any size, for a map. `dots` has x, y, x, y and so on.
    /// Pass `rocks_per_dot` back in the next frame, so that the dots stay.
    #[func]
    fn dots(
        &self,
        min_x: f64,
        min_y: f64,
        max_x: f64,
        max_y: f64,
        max_dots: i64,
        #[opt(default = 0.0)] rocks_per_dot: f64,
    ) -> VarDictionary {
        or_report(|| {
            let (view, most) = (c::BolideRect { min_x, min_y, max_x, max_y }, count("max_dots", max_dots)?);
            let (mut dots, mut rocks_per_dot) =
                (vec![c::BolidePoint::default(); most as usize], rocks_per_dot);
            let found: u32 =
                get!(bolide_field_dots(self.field.raw, &view, &mut rocks_per_dot, dots.as_mut_ptr(), most))?;
            dots.truncate(found as usize);
            let dots: PackedFloat64Array = dots.iter().flat_map(|dot| [dot.x, dot.y]).collect();
            Ok(vdict! { "dots": dots, "rocks_per_dot": rocks_per_dot })
        })
    }

    /// A rock's outline in metres from its centre, with y up, turned as it is after `time` seconds. A carved rock's outline
    /// goes when the rock is destroyed, so ask before that.
    #[func]
    fn rock_outline(
        &self,
        rock: Option<Gd<BolideRock>>,
        #[opt(default = 0.0)] time: f64,
    ) -> PackedVector2Array {
        or_report(|| self.outline(&BolideRock::read(rock)?, time, Vector2::ONE))
    }

    /// The circle that the rock's texture fits, in the frame of `rock_outline`. Its centre is x and y, and its radius z.
    #[func]
    fn rock_uv_circle(&self, rock: Option<Gd<BolideRock>>, #[opt(default = 0.0)] time: f64) -> Vector3 {
        or_report(|| self.uv_circle(&BolideRock::read(rock)?, time, Vector2::ONE))
    }
}

impl BolideField {
    pub fn outline(&self, rock: &c::BolideRock, time: f64, scale: Vector2) -> Result<PackedVector2Array> {
        let mut points = room();
        list!(&mut points, bolide_field_rock_outline(self.field.raw, rock, c::BOLIDE_LOD_FULL, time))?;
        Ok(column(&points, |point| Vector2::new(point.x, point.y) * scale))
    }

    pub fn uv_circle(&self, rock: &c::BolideRock, time: f64, scale: Vector2) -> Result<Vector3> {
        let c::BolideUvCircle { center, radius } =
            get!(bolide_field_rock_uv_circle(self.field.raw, rock, time))?;
        Ok(Vector3::new(center.x * scale.x, center.y * scale.y, radius * scale.x))
    }
}

pub fn rocks(query: impl FnOnce(&mut Vec<c::BolideRock>) -> Result) -> Array<Gd<BolideRock>> {
    listed(BolideRock::of, query)
}

pub fn listed<R, G: GodotClass>(
    show: fn(&R) -> Gd<G>,
    query: impl FnOnce(&mut Vec<R>) -> Result,
) -> Array<Gd<G>> {
    let mut rocks = Vec::with_capacity(256);
    or_report(|| query(&mut rocks));
    rocks.iter().map(show).collect()
}

pub fn search<R: Default, G: GodotClass>(
    show: fn(&R) -> Gd<G>,
    query: impl FnOnce(&mut R) -> Result<f64>,
) -> VarDictionary {
    let mut rock = Default::default();
    let distance = or_report(|| known(query(&mut rock)));
    distance.map(|distance| vdict! { "rock": show(&rock), "distance": distance }).unwrap_or_default()
}
