use super::*;
use std::ptr::null;

pub const LEVEL: &[u8] = b"<level version='2' dimensions='3'><style name='ice' color='#8cf' tag='2'/>\
    <rocks name='a' min-radius='5' max-radius='9' per-km3='90' styles='ice: 2'/><rock name='base' radius='9'/>\
    <path rocks='a' points='0 0 0, 900 0 400' width='600'/><noise rocks='a' width='1km' height='1km' thickness='1km' size='300'/></level>";

fn field() -> Argument {
    let (level, size) = (LEVEL.as_ptr(), LEVEL.len() as u32);
    handle(move || {
        made(|field| unsafe { bolide_field_load_memory(null(), level, size, null(), 0, null(), field) })
    })
}

pub fn calls() -> Vec<Call> {
    let sphere = BolideVolume { radius: 700.0, ..preset(bolide_volume_init, BOLIDE_VOLUME_SPHERE) };
    let dots = out().at_most(BOLIDE_MAX_HEAVY_COUNT);
    vec![
        call!(bolide_field_style_3d, field(), 0, out(), size::<BolideAsteroid3DStyle>()),
        call!(bolide_field_style_color, field(), 0, out()),
        call!(bolide_field_find_styles, field(), text("ice").optional(), 2, out(), 2, out()),
        call!(bolide_field_find_placed_rocks, field(), text("base").optional(), 2, out(), 2, out()),
        call!(bolide_field_dots_3d, field(), one(sphere), one(0.0), dots, 32, out()),
    ]
}
