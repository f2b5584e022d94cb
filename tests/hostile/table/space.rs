use super::*;
use std::ffi::{CString, c_char};
use std::ptr::null;
use xtask::shell::scratch;

const LEVEL: &[u8] =
    b"<level version='2' dimensions='3' sector-size='1km'><rocks min-radius='5' max-radius='50' \
    per-km3='60'/><sphere radius='9km'/><rock name='big' radius='90' spin='4'/></level>";
const HERE: BolidePoint3D = BolidePoint3D { x: 200.0, y: 10.0, z: 30.0 };
const SHIP: BolideSensor3D = BolideSensor3D {
    position: HERE,
    range: 300.0,
    coarse_range: 200.0,
    medium_range: 100.0,
    full_range: 50.0,
};

fn load(cache_folder: *const c_char) -> *mut BolideField {
    let options = BolideFieldOptions { cache_folder, ..defaults(bolide_field_options_init) };
    let (level, size) = (LEVEL.as_ptr(), LEVEL.len() as u32);
    made(|field| unsafe { bolide_field_load_memory(null(), level, size, null(), 0, &options, field) })
}

/// Its change has lost to another field's.
fn outrun(id: BolideRockId) -> *mut BolideField {
    let folder = CString::new(scratch("hostile/space").unwrap().to_str().unwrap()).unwrap();
    super::fields::second_to_save([(); 2].map(|()| load(folder.as_ptr())), id)
}

pub fn calls() -> Vec<Call> {
    let (source, field) = (load(null()), || handle(|| load(null())));
    let rock: BolideRock3D =
        made(|rock| unsafe { bolide_field_nearest_rock_3d(source, &HERE, 1e3, 0.0, rock, &mut 0.0) });
    unsafe { bolide_field_free(source) };
    let stream = || {
        handle(|| unsafe {
            let (field, mut events) = (load(null()), [Default::default(); 64]);
            let stream = made(|stream| bolide_stream_new(field, null(), stream));
            ok(bolide_stream_update_3d(stream, field, &SHIP, 1, events.as_mut_ptr(), 64, &mut 0, &mut 0));
            bolide_field_free(field);
            stream
        })
    };
    let volume = |kind| {
        one(BolideVolume { center: HERE, radius: 400.0, half_size: HERE, ..preset(bolide_volume_init, kind) })
    };
    let direction = BolidePoint3D { x: -1.0, y: 0.0, z: -0.1 };
    let ray =
        BolideRockCast { origin: HERE, direction, max_distance: 900.0, ..defaults(bolide_rock_cast_init) };
    let far_sighted = BolideSensor3D { range: 9000.0, ..SHIP };
    vec![
        call!(bolide_volume_init, out(), size::<BolideVolume>(), BOLIDE_VOLUME_BOX),
        call!(bolide_field_rocks_3d, field(), volume(BOLIDE_VOLUME_SPHERE), 1f32, out(), 64, out()),
        call!(bolide_field_rocks_3d, field(), volume(BOLIDE_VOLUME_BOX), 1f32, out(), 64, out()),
        call!(bolide_field_rocks_3d, field(), volume(BOLIDE_VOLUME_FRUSTUM), 1f32, out(), 64, out()),
        call!(bolide_field_rock_3d, field(), one(rock.id), out()),
        call!(bolide_field_nearest_rock_3d, field(), one(HERE), 1e4, 1f32, out(), out()),
        call!(bolide_field_density_3d, field(), one(HERE), out()),
        call!(bolide_field_cast, field(), one(ray), out()),
        call!(bolide_field_move_rock_3d, field(), one(rock.id), one(HERE), one(rock.rotation).optional()),
        call!(bolide_field_add_rock_3d, field(), one(rock), out()),
        call!(bolide_field_conflicts_3d, handle(move || outrun(rock.id)), out(), 4, out()),
        call!(
            bolide_stream_update_3d,
            stream(),
            field(),
            many(&[far_sighted, SHIP]),
            2,
            out(),
            64,
            out(),
            out()
        ),
        call!(bolide_stream_rocks_3d, stream(), BOLIDE_LOD_FULL, BOLIDE_LOD_DOT, out(), 64, out()),
    ]
}
