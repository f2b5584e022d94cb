//! Changes a 3D field, gives its sector files to another, good or damaged, and asks that one every kind of query.

#![no_main]

use bolide::*;
use bolide_fuzz::*;

const LEVEL: &[u8] = b"<level version='2' dimensions='3' sector-size='1km'><style name='a'/>\
    <rocks min-radius='20' max-radius='200' per-km3='4'/><sphere radius='1.8km'/><rock name='big' radius='300'/></level>";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let ([source, reader], input) = ([(); 2].map(|()| load()), &mut Input(data));
    for _ in 0..8 {
        input.several(4, |input| change(&source, input));
        let changed = source.unsaved();
        let Some(&sector) = changed.get(input.below(changed.len().clamp(1, 256) as u32) as usize) else {
            break;
        };
        let good = source.sector_bytes(sector).unwrap();
        let file = if input.flag() { good.clone() } else { damaged(&good, input) };
        if reader.offer(|| reader.receive(sector, Some(&file))) {
            let (own, other) = (reader.sector_bytes(sector).unwrap(), load());
            assert_eq!(other.receive(sector, Some(&own)), BOLIDE_OK, "{}", last_error());
        } else {
            assert!(file != good, "a good file was refused");
        }
        probe(&reader, input);
    }
});

fn load() -> Field {
    Field::load(LEVEL, &[], &field_options()).unwrap()
}

fn place(input: &mut Input) -> BolidePoint3D {
    let [x, y, z] = [(); 3].map(|()| input.double(REACH));
    BolidePoint3D { x, y, z }
}

fn change(field: &Field, input: &mut Input) {
    let (handle, mut rock, near, position) =
        (field.handle, BolideRock3D::default(), place(input), place(input));
    call!(bolide_field_nearest_rock_3d(handle, &near, 1e4, 0.0, &mut rock, &mut 0.0));
    let [x, y, z, w] = [(); 4].map(|()| input.float(1.0));
    let (rotation, spin, radius) = (BolideQuat { x, y, z, w }, input.vec3(9.0), input.size(256.0));
    let added = BolideRock3D { position, rotation, spin, radius, ..rock };
    match input.below(4) {
        0 => call!(bolide_field_destroy_rock(handle, &rock.id)),
        1 => call!(bolide_field_move_rock_3d(handle, &rock.id, &position, &rotation)),
        2 => call!(bolide_field_set_rock_data(handle, &rock.id, LEVEL.as_ptr(), input.below(99))),
        _ => call!(bolide_field_add_rock_3d(handle, &added, &mut rock.id)),
    };
}

fn probe(field: &Field, input: &mut Input) {
    let (center, half_size, radius) = (place(input), place(input), input.double(REACH));
    let (forward, up, field_of_view) = (input.vec3(1.0), input.vec3(1.0), input.size(3.0));
    let volume = BolideVolume {
        center,
        half_size,
        radius,
        forward,
        up,
        field_of_view,
        ..init!(bolide_volume_init, input.below(3))
    };
    let rocks = list(64, |out, room, count| {
        call!(bolide_field_rocks_3d(field.handle, &volume, 0.0, out, room, count))
    });
    for rock in rocks.unwrap_or_default().iter().take(4) {
        let (mut same, BolideQuat { x, y, z, w }) = (BolideRock3D::default(), rock.rotation);
        ok!(bolide_field_rock_3d(field.handle, &rock.id, &mut same));
        assert!(same == *rock && (x * x + y * y + z * z + w * w - 1.0).abs() < 1e-3, "{rock:?}");

        // Every rock holds its own centre.
        let (mut hit, time) = (BolideRockHit::default(), input.double(1e3));
        let mut cast = BolideRockCast { origin: rock.position, time, ..Default::default() };
        assert_ne!(call!(bolide_field_cast(field.handle, &cast, &mut hit)), BOLIDE_NOT_FOUND, "{rock:?}");
        (cast.origin, cast.direction, cast.max_distance) = (center, half_size, radius);
        if call!(bolide_field_cast(field.handle, &cast, &mut hit)) == BOLIDE_OK {
            let BolideVec3 { x, y, z } = hit.normal;
            assert!(hit.distance <= radius && (x * x + y * y + z * z - 1.0).abs() < 1e-3, "{hit:?}");
        }
    }
}
