use super::*;

impl BolideField {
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
