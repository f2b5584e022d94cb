use super::*;
use std::ptr::null;

const LEVEL: &[u8] = b"<level version='1'><rock x='100' radius='50' spin='3'/></level>";
const CENTER: BolidePoint = BolidePoint { x: 100.0, y: 0.0 };

fn trench(x: f32) -> BolideCut {
    BolideCut {
        from: v2(x, -90.0),
        to: v2(x, 90.0),
        radius: 1.0,
        ..preset(bolide_cut_init, BOLIDE_CUT_CAPSULE)
    }
}

fn nearest(field: *const BolideField) -> BolideRock {
    made(|rock| unsafe { bolide_field_nearest_rock(field, &CENTER, 1e3, 49.0, rock, &mut 0.0) })
}

/// Its one rock has data, and a part has broken off it.
fn mined() -> *mut BolideField {
    let (level, size) = (LEVEL.as_ptr(), LEVEL.len() as u32);
    let field =
        made(|field| unsafe { bolide_field_load_memory(null(), level, size, null(), 0, null(), field) });
    let (id, parts) = (nearest(field).id, &mut BolideRockId::default());
    ok(unsafe {
        bolide_field_carve_rock(field, &id, &trench(9.0), &CENTER, 0.0, &mut 0.0, parts, 1, &mut 0)
    });
    ok(unsafe { bolide_field_set_rock_data(field, &id, b"ore".as_ptr(), 3) });
    field
}

pub fn calls() -> Vec<Call> {
    let source = mined();
    let rock = nearest(source);
    let pose = made(|pose| unsafe { bolide_rock_poses(&rock, 1, &CENTER, 0.0, u32::MAX, pose) });
    unsafe { bolide_field_free(source) };
    let (field, batch) =
        (|| handle(mined), handle(|| made(|batch| unsafe { bolide_batch_new(null(), batch) })));
    let cast =
        BolideRockCast { max_distance: 500.0, radius: 2.0, time: 1.0, ..defaults(bolide_rock_cast_init) };
    let (cut, area) = (one(trench(-9.0)), out().optional());
    vec![
        call!(bolide_rock_cast_init, out(), size::<BolideRockCast>()),
        call!(bolide_field_cast, field(), one(cast), out()),
        call!(bolide_field_carve_rock, field(), one(rock.id), cut, one(CENTER), 0.5, area, out(), 4, out()),
        call!(bolide_field_tag_rock, field(), one(rock.id), 7),
        call!(bolide_field_set_rock_data, field(), one(rock.id), many(b"gold"), 4),
        call!(bolide_field_rock_data, field(), one(rock.id), out(), 8, out()),
        call!(bolide_field_rock_outline, field(), one(rock), BOLIDE_LOD_MEDIUM, 3.0, out(), 512, out()),
        call!(bolide_field_rock_uv_circle, field(), one(rock), 3.0, out()),
        call!(
            bolide_field_dress_poses,
            field(),
            batch,
            many(&[rock; 2]),
            2,
            BOLIDE_LOD_MEDIUM,
            many(&[pose; 2])
        ),
    ]
}
