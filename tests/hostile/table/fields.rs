use super::*;
use std::ffi::{CString, c_char};
use std::ptr::null;
use xtask::shell::{root, scratch};

const LEVEL: &[u8] = b"<level version='1' sector-size='1km'><rocks min-radius='5' max-radius='50' per-km2='20'/>\
    <ring inner-radius='0' outer-radius='80AU'/><picture file='map' width='3km' height='3km' density='2'/></level>";
const PIXELS: [u8; 4] = [255, 128, 200, 255];
const HOME: BolideSector = BolideSector { x: 0, y: 0 };
const HERE: BolidePoint = BolidePoint { x: 500.0, y: 400.0 };
const AREA: BolideRect = BolideRect { min_x: 100.0, min_y: 50.0, max_x: 900.0, max_y: 800.0 };
const SHIP: BolideSensor = BolideSensor {
    position: HERE,
    range: 400.0,
    coarse_range: 300.0,
    medium_range: 200.0,
    full_range: 100.0,
};

pub fn calls() -> Vec<Call> {
    [levels(), queries(), changes(), streams()].into_iter().flatten().collect()
}

fn picture() -> BolidePicture {
    let (name, bytes) = (c"map".as_ptr(), PIXELS.as_ptr());
    let (format, row_order) = (BOLIDE_PICTURE_GRAY8, BOLIDE_ROWS_TOP_FIRST);
    BolidePicture { name, bytes, size: 4, format, width: 2, height: 2, row_stride: 0, row_order }
}

fn load(flags: u32, folder: Option<&str>) -> *mut BolideField {
    let folder = folder.map(|name| CString::new(scratch(name).unwrap().to_str().unwrap()).unwrap());
    load_from(LEVEL, flags, folder.as_ref().map_or(null(), |folder| folder.as_ptr()))
}

fn load_from(level: &[u8], flags: u32, cache_folder: *const c_char) -> *mut BolideField {
    let options = BolideFieldOptions { flags, cache_folder, ..defaults(bolide_field_options_init) };
    let (level, size) = (level.as_ptr(), level.len() as u32);
    made(|field| unsafe { bolide_field_load_memory(null(), level, size, &picture(), 1, &options, field) })
}

fn rock() -> BolideRock {
    let field = load(0, None);
    let rock = made(|rock| unsafe { bolide_field_nearest_rock(field, &HERE, 1e3, 0.0, rock, &mut 0.0) });
    unsafe { bolide_field_free(field) };
    rock
}

/// With one unsaved change.
fn changed(folder: Option<&str>, id: BolideRockId) -> *mut BolideField {
    let field = load(0, folder);
    ok(unsafe { bolide_field_resize_rock(field, &id, 9.0) });
    field
}

fn field() -> Argument {
    let id = rock().id;
    handle(move || changed(None, id))
}

fn levels() -> Vec<Call> {
    let folder = text(scratch("hostile/empty").unwrap().to_str().unwrap()).optional();
    let options = || one(defaults(bolide_field_options_init)).with("cache_folder", folder.clone()).optional();
    let (level, length) = (|| many(LEVEL), LEVEL.len() as u32);
    let file = text(root().join("levels/square.xml").to_str().unwrap());
    let pictures = many(&[picture()]).with("name", text("map")).with("bytes", many(&PIXELS));
    let load_memory = |level: &[u8]| {
        let (name, size) = (text("name").optional(), level.len() as u32);
        call!(bolide_field_load_memory, name, many(level), size, pictures.clone(), 1, options(), out())
    };
    vec![
        call!(bolide_field_options_init, out(), size::<BolideFieldOptions>()),
        call!(bolide_field_load, file, options(), out()),
        load_memory(LEVEL),
        load_memory(levels::LEVEL),
        call!(bolide_level_picture_names, level(), length, out(), 16, out()),
        call!(bolide_field_free, field().optional()),
        call!(bolide_field_info, field(), out(), size::<BolideLevelInfo>()),
        call!(bolide_field_style, field(), 0, out(), size::<BolideAsteroidStyle>()),
    ]
}

fn queries() -> Vec<Call> {
    let (rock, direction) = (rock(), BolidePoint { x: 1.0, y: -2.0 });
    let (rocks, dots) = (|| many(&[rock; 2]), || out().at_most(BOLIDE_MAX_HEAVY_COUNT));
    vec![
        call!(bolide_field_rocks_in_rect, field(), one(AREA), 1f32, out(), 128, out()),
        call!(bolide_field_rocks_in_circle, field(), one(HERE), 300.0, 1f32, out(), 128, out()),
        call!(bolide_field_rocks_in_sector, field(), one(HOME), 1f32, out(), 128, out()),
        call!(bolide_field_rock, field(), one(rock.id), out()),
        call!(bolide_field_nearest_rock, field(), one(HERE), 1e4, 1f32, out(), out()),
        call!(bolide_field_cast_ray, field(), one(HERE), one(direction), 1e6, 1f32, out(), out()),
        call!(bolide_field_density, field(), one(HERE), out()),
        call!(bolide_field_dots, field(), one(AREA), one(0.0), dots(), 64, out()),
        call!(
            bolide_field_pan_dots,
            field(),
            one(AREA),
            many(&[HERE; 2]),
            2,
            one(AREA),
            one(1.0),
            dots(),
            64,
            out()
        ),
        call!(bolide_rock_offsets, rocks(), 2, one(HERE), out()),
        call!(bolide_rock_poses, rocks(), 2, one(HERE), 3.0, u32::MAX, out()),
        call!(bolide_field_rock_outline, field(), one(rock), BOLIDE_LOD_COARSE, 3.0, out(), 512, out()),
    ]
}

fn bytes(fill: impl Fn(*mut u8, u32, *mut u32) -> BolideStatus) -> Vec<u8> {
    let mut bytes = [0; 256];
    let count = made(|count| fill(bytes.as_mut_ptr(), 256, count));
    bytes[..count as usize].into()
}

/// Its change has lost to another field's.
fn outrun(id: BolideRockId) -> *mut BolideField {
    let folder = CString::new(scratch("hostile/saves").unwrap().to_str().unwrap()).unwrap();
    second_to_save([(); 2].map(|()| load_from(LEVEL, 0, folder.as_ptr())), id)
}

/// Two fields of one folder resize a rock, and save. The first is freed.
pub fn second_to_save([first, second]: [*mut BolideField; 2], id: BolideRockId) -> *mut BolideField {
    ok(unsafe { bolide_field_resize_rock(first, &id, 7.0) });
    ok(unsafe { bolide_field_resize_rock(second, &id, 9.0) });
    ok(unsafe { bolide_field_save(first, &mut 0) });
    assert_eq!(unsafe { bolide_field_save(second, &mut 0) }, BOLIDE_CONFLICT);
    unsafe { bolide_field_free(first) };
    second
}

/// It has a change to a rock that its level lacks.
fn orphaned() -> *mut BolideField {
    let level = b"<level version='1' sector-size='1km'><rocks min-radius='5' max-radius='50' per-km2='20'/>\
        <rectangle x='9km' width='1km' height='1km'/></level>";
    let (source, field) = (changed(None, rock().id), load_from(level, BOLIDE_FIELD_REMOTE_CHANGES, null()));
    let file =
        bytes(|bytes, room, count| unsafe { bolide_field_sector_bytes(source, &HOME, bytes, room, count) });
    ok(unsafe { bolide_field_receive_sector(field, &HOME, file.as_ptr(), file.len() as u32) });
    unsafe { bolide_field_free(source) };
    field
}

fn changes() -> Vec<Call> {
    let rock = rock();
    let (source, none) = (changed(None, rock.id), BolideCursor::default());
    let file =
        bytes(|bytes, room, count| unsafe { bolide_field_sector_bytes(source, &HOME, bytes, room, count) });
    let manifest =
        bytes(|bytes, room, count| unsafe { bolide_field_manifest_bytes(source, bytes, room, count) });
    let message = bytes(|bytes, room, count| unsafe {
        bolide_field_changes(source, &none, &AREA, &mut BolideCursor::default(), bytes, room, count)
    });
    unsafe { bolide_field_free(source) };
    let unsaved = || handle(move || changed(Some("hostile/saves"), rock.id));
    let save = || {
        handle(move || unsafe {
            let field = changed(Some("hostile/saves"), rock.id);
            let save = made(|save| bolide_field_begin_save(field, save));
            bolide_field_free(field);
            save
        })
    };
    let released = || {
        handle(move || {
            let field = changed(Some("hostile/saves"), rock.id);
            made(|waiting| unsafe { bolide_field_save(field, waiting) });
            ok(unsafe { bolide_field_release_sectors(field, null(), 0) });
            field
        })
    };
    let remote = || handle(|| load(BOLIDE_FIELD_REMOTE_CHANGES, None));
    vec![
        call!(bolide_field_destroy_rock, field(), one(rock.id)),
        call!(bolide_field_move_rock, field(), one(rock.id), one(HERE), 1f32),
        call!(bolide_field_resize_rock, field(), one(rock.id), 7f32),
        call!(bolide_field_add_rock, field(), one(rock), out()),
        call!(bolide_field_restore_rock, field(), one(rock.id)),
        call!(bolide_field_save, unsaved(), out().optional()),
        call!(bolide_field_begin_save, unsaved(), out()),
        call!(bolide_save_write, save()),
        call!(bolide_save_free, save().optional()),
        call!(bolide_field_finish_save, unsaved(), out().optional()),
        call!(bolide_field_conflicts, handle(move || outrun(rock.id)), out(), 4, out()),
        call!(bolide_field_orphans, handle(orphaned), out(), 4, out()),
        call!(bolide_field_pending_sectors, released(), one(AREA), out(), 4, out()),
        call!(bolide_field_rock_sector, field(), one(rock.id), out()),
        call!(bolide_field_manifest_bytes, field(), out(), 256, out()),
        call!(bolide_field_receive_manifest, remote(), many(&manifest), manifest.len() as u32),
        call!(bolide_field_changes, field(), one(none), one(AREA).optional(), out(), out(), 256, out()),
        call!(bolide_field_apply_changes, remote(), many(&message), message.len() as u32),
        call!(bolide_field_cursor, field(), out()),
        call!(bolide_field_resend_rock, field(), one(rock.id)),
        call!(bolide_field_sector_checksum, field(), one(HOME), out()),
        call!(bolide_field_read_sector, released(), one(HOME)),
        call!(bolide_field_read_area, released(), one(AREA)),
        call!(bolide_field_receive_sector, remote(), one(HOME), many(&file), file.len() as u32),
        call!(bolide_field_sector_bytes, field(), one(HOME), out(), 256, out()),
        call!(bolide_field_unsaved_sectors, field(), out(), 8, out()),
        call!(bolide_field_mark_saved, field()),
    ]
}

fn streams() -> Vec<Call> {
    let remote = || handle(|| load(BOLIDE_FIELD_REMOTE_CHANGES, None));
    let stream = || {
        handle(|| unsafe {
            let (field, mut events) = (load(BOLIDE_FIELD_REMOTE_CHANGES, None), [Default::default(); 64]);
            let stream = made(|stream| bolide_stream_new(field, null(), stream));
            ok(bolide_stream_update(stream, field, &SHIP, 1, events.as_mut_ptr(), 64, &mut 0, &mut 0));
            bolide_field_free(field);
            stream
        })
    };
    let moved = BolideSensor { position: BolidePoint { x: 900.0, y: 100.0 }, ..SHIP };
    vec![
        call!(bolide_stream_options_init, out(), size::<BolideStreamOptions>()),
        call!(bolide_stream_new, field(), one(defaults(bolide_stream_options_init)).optional(), out()),
        call!(bolide_stream_free, stream().optional()),
        call!(bolide_stream_update, stream(), remote(), many(&[moved, SHIP]), 2, out(), 64, out(), out()),
        call!(bolide_stream_rocks, stream(), BOLIDE_LOD_FULL, BOLIDE_LOD_DOT, out(), 64, out()),
        call!(bolide_stream_wanted_sectors, stream(), remote(), out(), 16, out()),
        call!(bolide_field_release_sectors, field(), many(&[0usize]).with("", stream()), 1),
    ]
}
