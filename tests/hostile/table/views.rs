use super::*;
use std::ptr::null;

/// A low-poly style is the quickest to measure.
const LEVEL: &[u8] = b"<level version='2' dimensions='3' sector-size='4km'><style preset='low-poly'/>\
    <rocks min-radius='3' max-radius='5' per-km3='20000'/><sphere radius='80'/></level>";

fn field() -> *mut BolideField {
    made(|field| unsafe {
        bolide_field_load_memory(null(), LEVEL.as_ptr(), LEVEL.len() as u32, null(), 0, null(), field)
    })
}

fn camera() -> BolideViewCamera {
    BolideViewCamera { range: 100.0, ..defaults(bolide_view_camera_init) }
}

fn view() -> *mut BolideView {
    let field = field();
    let view = made(|view| unsafe { bolide_view_new(field, view) });
    ok(unsafe { bolide_view_update(view, field, &camera(), &mut 0) });
    unsafe { bolide_field_free(field) };
    view
}

pub fn calls() -> Vec<Call> {
    vec![
        call!(bolide_view_camera_init, out(), size::<BolideViewCamera>()),
        call!(bolide_view_new, handle(field), out()),
        call!(bolide_view_free, handle(view).optional()),
        call!(bolide_view_update, handle(view), handle(field), one(camera()), out()),
        call!(bolide_view_draw, handle(view), BOLIDE_LAYOUT_ROWS, out(), 1024, out(), out(), 128, out()),
        call!(bolide_view_draw, handle(view), BOLIDE_LAYOUT_COLUMNS, out(), 1024, out(), out(), 128, out()),
        call!(bolide_view_mesh, handle(view), 0, mesh()),
        call!(bolide_view_mesh, handle(view), 2, mesh()),
    ]
}
