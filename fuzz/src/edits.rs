//! Changes to the rocks of the sample level.

use crate::{Field, Input, call, centre, init};
use bolide::*;

/// Somewhat more than the level reaches.
pub const REACH: f64 = 2400.0;

/// A rock that has been changed before, one near some place, or rarely any id.
fn any_id(field: &Field, known: &[BolideRockId], input: &mut Input) -> BolideRockId {
    match input.byte() {
        0xfd => BolideRockId { high: input.seed(), low: input.seed() },
        byte if byte & 1 == 0 && !known.is_empty() => input.pick(known),
        _ => {
            let (point, mut rock, mut distance) = (input.point(REACH), BolideRock::default(), 0.0);
            call!(bolide_field_nearest_rock(field.handle, &point, 500.0, 0.0, &mut rock, &mut distance));
            rock.id
        }
    }
}

/// Each part that breaks off must be a rock.
fn bite(field: &Field, rock: BolideRock, input: &mut Input) -> BolideStatus {
    let [from, to] = [(); 2]
        .map(|()| input.point(rock.radius.into()))
        .map(|it| BolideVec2 { x: it.x as f32, y: it.y as f32 });
    let (radius, time) = (input.size(rock.radius / 4.0), input.double(99.0));
    let cut = BolideCut { from, to, radius, ..init!(bolide_cut_init, input.below(3)) };
    let (mut parts, mut count, mut area) = ([BolideRockId::default(); 4], 0, f64::NAN);
    let (origin, out) = (centre(&rock), parts.as_mut_ptr());
    let status = call!(bolide_field_carve_rock(
        field.handle,
        &rock.id,
        &cut,
        &origin,
        time,
        &mut area,
        out,
        4,
        &mut count
    ));
    assert!(status != BOLIDE_OK || area >= 0.0, "it removed {area}");
    parts[..count as usize].iter().for_each(|&id| _ = field.rock(id).unwrap());
    status
}

/// Makes one change and checks its effect. If it succeeds, the rock's id is in `known` and is returned.
pub fn edit(field: &Field, known: &mut Vec<BolideRockId>, input: &mut Input) -> Option<BolideRockId> {
    let (handle, mut id, kind) = (field.handle, any_id(field, known, input), input.below(8));
    let (before, point, size) = (field.rock(id), input.point(REACH), input.size(256.0));
    let status = match kind {
        0 => call!(bolide_field_destroy_rock(handle, &id)),
        1 => call!(bolide_field_move_rock(handle, &id, &point, size)),
        2 => call!(bolide_field_resize_rock(handle, &id, size)),
        3 => call!(bolide_field_restore_rock(handle, &id)),
        5 => call!(bolide_field_tag_rock(handle, &id, size.to_bits())),
        6 => {
            let length = input.byte().into();
            let data = input.take(length);
            call!(bolide_field_set_rock_data(handle, &id, data.as_ptr(), data.len() as u32))
        }
        7 => bite(field, before.unwrap_or_default(), input),
        _ => {
            let rock = BolideRock {
                x: point.x,
                y: point.y,
                radius: size,
                style: input.choice(2),
                ..Default::default()
            };
            call!(bolide_field_add_rock(handle, &rock, &mut id))
        }
    };
    let after = field.rock(id);
    if status != BOLIDE_OK {
        // Even a change that fails may read the files of pending sectors.
        if before.is_ok_and(|rock| rock.flags & BOLIDE_ROCK_PENDING == 0) {
            assert_eq!(before, after, "a call that failed changed the rock");
        }
        return None;
    }
    match kind {
        0 => assert!(matches!(after, Err(BOLIDE_NOT_FOUND | BOLIDE_PENDING)), "{after:?}"),
        1 | 4 => assert_eq!(after.map(|rock| centre(&rock)), Ok(point)),
        2 => assert_eq!(after.map(|rock| rock.radius), Ok(size)),
        5 => assert_eq!(after.map(|rock| rock.tag), Ok(size.to_bits())),
        6 => assert!(after.is_ok(), "{after:?}"),
        7 => assert!(matches!(after, Ok(_) | Err(BOLIDE_NOT_FOUND | BOLIDE_PENDING)), "{after:?}"),
        _ => {
            let is_new = |rock: BolideRock| rock.flags & (BOLIDE_ROCK_MOVED | BOLIDE_ROCK_RESIZED) == 0;
            assert!(after.is_ok_and(|rock| is_new(rock) || rock.flags & BOLIDE_ROCK_ADDED != 0), "{after:?}");
        }
    }
    if !known.contains(&id) {
        known.push(id);
    }
    Some(id)
}

/// Mostly one of the level's.
pub fn any_sector(input: &mut Input) -> BolideSector {
    let [x, y] = [(); 2].map(|()| (input.double(3.0).floor()) as i64);
    BolideSector { x, y }
}
