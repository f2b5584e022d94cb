//! Carving rocks, casting against them, and the game's own values on them.

use super::*;
use crate::rocks::cut::BolideCut;
use crate::support::convert::{entry, update};

/// No cut breaks more parts off a rock, since each takes two crossings.
const MAX_PARTS: u32 = c::BOLIDE_CUT_MAX_CROSSINGS / 2;

const QUERY_KEYS: &str = "x y z direction_x direction_y direction_z max_distance radius time ignored min_radius tag_mask tag style";

record!(c::BolideRockHit {
    id: Vector4i = id,
    distance: f64 = distance,
    x: f64 = point.x,
    y: f64 = point.y,
    z: f64 = point.z,
    normal: Vector3 = normal,
    style: i64 = style,
    flags: i64 = flags,
    tag: i64 = tag,
});

#[godot_api(secondary)]
impl BolideField {
    /// Takes a cut out of a 2D rock, as that is turned after `time` seconds. The cut is in metres from `x` and `y`.
    ///
    /// It gives the `removed_area` in square metres, and the ids of the `parts` that broke off, which are now rocks
    /// too. The largest part keeps the rock's id and data. If none is left, the rock is destroyed. The result is empty
    /// if there is no such rock.
    #[func]
    fn carve_rock(
        &mut self,
        id: Vector4i,
        cut: Option<Gd<BolideCut>>,
        x: f64,
        y: f64,
        #[opt(default = 0.0)] time: f64,
    ) -> VarDictionary {
        or_report(|| self.carve(id, &required("cut", cut)?.bind(), c::BolidePoint { x, y }, time))
    }

    /// Sets a rock's tag.
    #[func]
    fn tag_rock(&mut self, id: Vector4i, tag: i64) -> bool {
        done(
            u32::take("tag", tag)
                .and_then(|tag| call!(bolide_field_tag_rock(self.field.raw, &rock_id(id), tag))),
        )
    }

    /// Gives a rock up to 256 bytes of your own, such as those of [method @GlobalScope.var_to_bytes]. They are saved
    /// and sent like any change. An empty array takes them away.
    #[func]
    fn set_rock_data(&mut self, id: Vector4i, bytes: PackedByteArray) -> bool {
        let start = bytes.as_slice().as_ptr();
        done(
            byte_count("bytes", &bytes).and_then(|size| {
                call!(bolide_field_set_rock_data(self.field.raw, &rock_id(id), start, size))
            }),
        )
    }

    /// Your own bytes on a rock. They are empty if it has none, or if there is no such rock. It reads them from the save
    /// if it must. It gives null if the rock is still pending, as on a client that the server has not answered yet.
    #[func]
    fn get_rock_data(&mut self, id: Vector4i) -> Variant {
        let (raw, id, mut bytes) =
            (self.field.raw, rock_id(id), Vec::with_capacity(c::BOLIDE_ROCK_MAX_DATA as usize));
        or_report(|| {
            // A rock that has moved is in the files of two sectors.
            for _ in 0..3 {
                match list!(&mut bytes, bolide_field_rock_data(raw, &id)) {
                    Err(Failure { status: c::BOLIDE_PENDING, .. }) => {
                        let sector = get!(bolide_field_rock_sector(raw, &id))?;
                        found(call!(bolide_field_read_sector(raw, &sector)))?
                    }
                    result => {
                        return found(result).map(|_| PackedByteArray::from(bytes.as_slice()).to_variant());
                    }
                };
            }
            Ok(Variant::nil())
        })
    }

    /// The first rock that a ray touches, by its real shape. Each key of `query` may be left out.
    ///
    /// The ray starts at `x`, `y` and `z`, and goes `max_distance` along `direction_x`, `direction_y` and `direction_z`.
    /// With no distance, it finds the rock at that place. In 2D, a `radius` sweeps a circle. The rocks are turned as
    /// they are after `time` seconds. It passes the rock whose id is `ignored`, those below `min_radius`, those that
    /// have another `style`, and those whose tags differ from `tag` in the bits of `tag_mask`.
    ///
    /// It gives the `distance`, the `x`, `y`, `z` and `normal` of the touch, and the rock's `id`, `style`, `flags` and
    /// `tag`. It is empty for a miss. The answer may still change while there are `pending_sectors`.
    #[func]
    fn cast(&self, query: VarDictionary) -> VarDictionary {
        or_report(|| Ok(self.first_hit(&cast_of(&query)?)?.record()))
    }
}

impl BolideField {
    pub fn carve(
        &mut self,
        id: Vector4i,
        cut: &BolideCut,
        origin: c::BolidePoint,
        time: f64,
    ) -> Result<VarDictionary> {
        let (mut area, mut parts) = (0.0, vec![c::BolideRockId::default(); MAX_PARTS as usize]);
        let (raw, start) = (self.field.raw, parts.as_mut_ptr());
        let count: Option<u32> = found(get!(bolide_field_carve_rock(
            raw,
            &rock_id(id),
            &cut.raw()?,
            &origin,
            time,
            &mut area,
            start,
            MAX_PARTS
        )))?;
        Ok(count.map_or_else(VarDictionary::new, |count| {
            let parts: Array<Vector4i> = parts[..count as usize].iter().map(|id| id.show()).collect();
            vdict! { "removed_area": area, "parts": parts }
        }))
    }

    pub fn first_hit(&self, cast: &c::BolideRockCast) -> Result<Option<c::BolideRockHit>> {
        known(get!(bolide_field_cast(self.field.raw, cast)))
    }
}

/// A `style` of -1 is any.
pub fn filtered(ignored: Vector4i, tag_mask: i64, tag: i64, style: i64) -> Result<c::BolideRockCast> {
    Ok(c::BolideRockCast {
        ignored: rock_id(ignored),
        tag_mask: u32::take("tag_mask", tag_mask)?,
        tag: u32::take("tag", tag)?,
        style: if style == -1 { c::BOLIDE_ANY_STYLE } else { u32::take("style", style)? },
        ..init!(bolide_rock_cast_init())?
    })
}

fn cast_of(query: &VarDictionary) -> Result<c::BolideRockCast> {
    // A misspelt filter would otherwise let every rock through.
    let is_known = |key: &Variant| QUERY_KEYS.split(' ').any(|known| key.to_string() == known);
    if let Some(key) = query.keys_shared().find(|key| !is_known(key)) {
        return Err(Failure::new(format!("query has the key {key}; its keys are: {QUERY_KEYS}")));
    }
    let whole = |key, default| entry(query, key).map(|value| value.unwrap_or(default));
    let ignored = entry(query, "ignored")?.unwrap_or_default();
    let mut cast = filtered(ignored, whole("tag_mask", 0)?, whole("tag", 0)?, whole("style", -1)?)?;
    update::<f32, _>(&mut cast.min_radius, query, "min_radius")?;
    update::<f64, _>(&mut cast.max_distance, query, "max_distance")?;
    if cast.max_distance != 0.0 {
        cast.direction = Default::default();
    }
    let (origin, direction) = (&mut cast.origin, &mut cast.direction);
    for (key, number) in [
        ("x", &mut origin.x),
        ("y", &mut origin.y),
        ("z", &mut origin.z),
        ("direction_x", &mut direction.x),
        ("direction_y", &mut direction.y),
        ("direction_z", &mut direction.z),
        ("radius", &mut cast.radius),
        ("time", &mut cast.time),
    ] {
        update::<f64, _>(number, query, key)?;
    }
    Ok(cast)
}
