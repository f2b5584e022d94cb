//! The input is a level file, and perhaps a picture: a PNG file, or `PIXELS`, a layout and raw pixels.

#![no_main]

use bolide::*;
use bolide_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let starts_picture =
        |at: &usize| [&b"\x89PNG"[..], b"PIXELS"].iter().any(|mark| data[*at..].starts_with(mark));
    let (level, rest) = data.split_at((0..data.len()).find(starts_picture).unwrap_or(data.len()));
    let names = list::<u8>(16, |out, room, count| {
        call!(bolide_level_picture_names(level.as_ptr(), level.len() as u32, out.cast(), room, count))
    });
    let each_name = names.iter().flat_map(|names| names.split_inclusive(|&byte| byte == 0));
    let pictures: Vec<_> = each_name.map(|name| picture(name, rest)).collect();
    match Field::load(level, &pictures, &field_options()) {
        Ok(field) => {
            assert!(names.is_ok(), "the level loads, but its pictures have no names");
            if field.info.dimensions == 3 {
                explore_3d(&field);
            } else {
                check_styles(&field);
                explore(&field);
            }
        }
        Err(BOLIDE_BAD_FILE | BOLIDE_LIMIT_EXCEEDED) => {}
        Err(status) => {
            assert!(status == BOLIDE_INVALID_ARGUMENT && rest.starts_with(b"PIXELS"), "{}", last_error())
        }
    }
});

fn picture(name: &[u8], data: &[u8]) -> BolidePicture {
    assert_eq!(name.last(), Some(&0));
    let mut input = Input(data.strip_prefix(b"PIXELS").unwrap_or(data));
    let layout =
        if data.starts_with(b"PIXELS") { [5, 32, 32, 128, 3].map(|end| input.choice(end)) } else { [0; 5] };
    let [format, width, height, row_stride, row_order] = layout;
    let (name, bytes, size) = (name.as_ptr().cast(), input.0.as_ptr(), input.0.len() as u32);
    BolidePicture { name, bytes, size, format, width, height, row_stride, row_order }
}

fn check_styles(field: &Field) {
    let (mut style, size) = (init!(bolide_asteroid_style_init, 0), size_of::<BolideAsteroidStyle>() as u32);
    ok!(bolide_field_style(field.handle, field.info.style_count - 1, &mut style, size));
    let (mut points, mut count, seed) = (Buffer::new(BOLIDE_ASTEROID_MAX_POINTS), 0, field.info.seed);
    ok!(bolide_asteroid_outline(&style, seed, 0, points.pointer(), BOLIDE_ASTEROID_MAX_POINTS, &mut count));
    assert!(points.first(count).iter().all(|point| point.x * point.x + point.y * point.y <= 1.0001));
}

/// Around a dot, which is where rocks are.
fn explore_3d(field: &Field) {
    let mut volume = BolideVolume { radius: 1e15, ..init!(bolide_volume_init, BOLIDE_VOLUME_SPHERE) };
    let (mut dots, mut count) = ([BolidePoint3D::default(); 8], 0);
    ok!(bolide_field_dots_3d(field.handle, &volume, &mut 0.0, dots.as_mut_ptr(), 8, &mut count));
    (volume.center, volume.radius) = (dots[0], (3e3 / libm::cbrt(field.info.per_km2)).min(1e12));
    let rocks = list(256, |out, room, count| {
        call!(bolide_field_rocks_3d(field.handle, &volume, 0.0, out, room, count))
    });
    let rocks: Vec<BolideRock3D> = rocks.unwrap_or_default();
    for (index, rock) in rocks.iter().enumerate().take(40) {
        let (mut found, BolidePoint3D { x, y, z }) = (BolideRock3D::default(), rock.position);
        let status = call!(bolide_field_rock_3d(field.handle, &rock.id, &mut found));
        assert!(status == BOLIDE_LIMIT_EXCEEDED || found == *rock, "{rock:?} is not found: {}", last_error());
        assert!((field.info.min_z..=field.info.max_z).contains(&z) && rock.style < field.info.style_count);
        for other in rocks[..index].iter().filter(|other| other.flags & rock.flags & BOLIDE_ROCK_PLACED == 0)
        {
            let offset = [other.position.x - x, other.position.y - y, other.position.z - z];
            let room = f64::from(rock.radius) + f64::from(other.radius);
            let apart = offset.iter().map(|part| part * part).sum::<f64>().sqrt();
            assert!(other.id != rock.id && apart >= room * (1.0 - 1e-9), "{rock:?} overlaps {other:?}");
        }
    }
}

/// The level's own hash chooses the places, so that every seed stays a plain level file.
fn explore(field: &Field) {
    let BolideLevelInfo { bounds, level_id, max_radius, per_km2, .. } = field.info;
    assert!(
        [bounds.min_x, bounds.min_y, bounds.max_x, bounds.max_y, max_radius].iter().all(|it| it.is_finite())
    );
    let dice = level_id.to_le_bytes();
    let input = &mut Input(&dice);
    let mut between = |low: f64, high: f64| low + (high - low) * f64::from(input.below(9)) / 8.0;
    let point =
        BolidePoint { x: between(bounds.min_x, bounds.max_x), y: between(bounds.min_y, bounds.max_y) };
    let spacing = (1e6 / per_km2).sqrt().min(1e12);
    let (reach, least) = input.pick(&[
        (3.0 * spacing, 0.0),
        (5.0 * spacing, 0.0),
        (30.0 * spacing, max_radius as f32 / 2.0),
        (bounds.max_x - bounds.min_x, max_radius as f32),
    ]);
    let rocks = field.probe(point, reach, least, input);
    for (index, rock) in rocks.iter().enumerate().take(40) {
        assert!(f64::from(rock.radius) <= max_radius, "{rock:?} is above {max_radius}");
        assert!(
            (bounds.min_x..=bounds.max_x).contains(&rock.x)
                && (bounds.min_y..=bounds.max_y).contains(&rock.y)
        );
        for other in rocks[..index].iter().filter(|other| other.flags & rock.flags & BOLIDE_ROCK_PLACED == 0)
        {
            let room = f64::from(rock.radius) + f64::from(other.radius);
            assert!(apart(centre(rock), centre(other)) >= room * (1.0 - 1e-9), "{rock:?} overlaps {other:?}");
        }
    }
}
