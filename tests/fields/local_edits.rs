//! An edit to a level of version 2 changes only the rocks that it is about, and saves outlive it.

use crate::handles::*;
use crate::scratch;
use crate::worlds::*;
use bolide::*;
use glam::DVec3;

const ROCKS: &str = "<rocks min-radius='5' max-radius='60' per-km='100' gap='2'/>";
const FILL: &str = "<blob radius='9km' feather='0'/>";

fn half(dimensions: u32) -> f64 {
    if dimensions == 3 { 700.0 } else { 1500.0 }
}

fn has(rocks: &[Rock], rock: &Rock) -> bool {
    rocks.binary_search_by_key(&rock.id, |it| it.id).is_ok_and(|at| rocks[at] == *rock)
}

#[test]
fn a_rock_goes_only_where_a_larger_new_one_takes_its_room() {
    for (dimensions, rate) in [(2, "150"), (3, "4000")] {
        let rocks = ROCKS.replace("100", rate);
        let half = half(dimensions) / 2.0;
        let old = World::of(dimensions, &format!("{rocks}{FILL}")).inside(half);
        for body in [
            format!("{}{FILL}", rocks.replace(rate, &format!("{rate}.9"))),
            format!("{}{FILL}", rocks.replace(rate, &format!("{rate}0"))),
            format!("{rocks}{FILL}{FILL}"),
            format!("{rocks}{FILL}<blob radius='{half}' density='60'/>"),
            format!(
                "<rocks name='new' min-radius='3' max-radius='40' per-km='{rate}' gap='2'/>{rocks}{FILL}<blob radius='1km' rocks='new'/>"
            ),
        ] {
            let new = World::of(dimensions, &body).around(DVec3::ZERO, half + 70.0);
            let lost = Vec::from_iter(old.iter().filter(|rock| !has(&new, rock)));
            assert!(
                old.len() > 200 && lost.len() < old.len() * 3 / 4,
                "{body}: {} of {}",
                lost.len(),
                old.len()
            );
            for rock in lost {
                let takes_room =
                    |other: &Rock| other.radius > rock.radius && room(rock, other) < 2.0 && !has(&old, other);
                assert!(new.iter().any(takes_room), "{body}: {rock:?}");
            }
        }
    }
}

#[test]
fn a_new_style_takes_its_share_and_moves_none_between_the_others() {
    let names = ["stone", "ice", "iron", "gold"];
    let styles_of = |styles: &str| {
        let world = World::of(2, &format!("{ROCKS}{FILL}{styles}"));
        let numbers = names.map(|name| world.styles(Some(name), 0));
        Vec::from_iter(
            world.inside(6e3).iter().map(|rock| numbers.iter().position(|it| *it == [rock.style]).unwrap()),
        )
    };
    let old = styles_of("<style name='stone' weight='6'/><style name='ice' weight='2'/><style name='iron'/>");
    let new = styles_of(
        "<style name='iron'/><style name='gold' weight='3'/><style name='ice' weight='2'/><style name='stone' weight='6'/>",
    );
    assert!(old.len() == new.len() && old.iter().zip(&new).all(|(old, new)| new == old || *new == 3));
    for (style, weight) in [6.0, 2.0, 1.0, 3.0].into_iter().enumerate() {
        let share = new.iter().filter(|&&it| it == style).count() as f64 / new.len() as f64;
        assert!((share - weight / 12.0).abs() < 0.012, "{}: {share}", names[style]);
    }
}

#[test]
fn a_named_rock_keeps_its_id_its_shape_and_its_changes() {
    let rock = |name: &str, x: u32| format!("<rock name='{name}' x='{x}' radius='10'/>");
    for dimensions in [2, 3] {
        let folder = scratch("named");
        let world =
            World::saved(dimensions, &[rock("a", 0), rock("b", 100), rock("c", 200)].concat(), &folder);
        let [a, b, c] = ["a", "b", "c"].map(|name| world.rock(world.placed(Some(name), 0)[0]).unwrap());
        world
            .field
            .destroy(b.id)
            .and_then(|()| world.field.resize(c.id, 3.0))
            .and_then(|()| world.field.save())
            .unwrap();

        // A stranger stands where the destroyed one was, and is just like it.
        let edited =
            [rock("new", 100), "<rock y='70' radius='1'/>".into(), rock("c", 5500), rock("b", 7500)].concat();
        for _ in 0..2 {
            let world = World::saved(dimensions, &edited, &folder);
            assert_eq!(
                world.rock(c.id).map(|it| (it.seed, it.position.x, it.radius)),
                Ok((c.seed, 5500.0, 3.0))
            );
            assert!(world.rock(a.id).is_err() && world.rock(b.id).is_err() && world.inside(1e4).len() == 3);
            world.field.save().unwrap();
        }
        let world = World::saved(dimensions, &rock("a", 0), &folder);
        assert!(world.rock(a.id) == Ok(a) && world.field.orphans().len() == 2);
    }
}

#[test]
fn a_save_tells_rocks_with_no_name_apart_by_their_z() {
    let (folder, stack) =
        (scratch("stack"), [100, 200, 300].map(|z| format!("<rock z='{z}' radius='5'/>")).concat());
    let world = World::saved(3, &stack, &folder);
    world.field.destroy(world.inside(1e3)[1].id).and_then(|()| world.field.save()).unwrap();
    let left = World::saved(3, &format!("<rock z='400' radius='5'/>{stack}"), &folder).inside(1e3);
    assert_eq!(Vec::from_iter(left.iter().map(|rock| rock.position.z)), [400.0, 100.0, 300.0]);
}

#[test]
fn saves_outlive_any_edit_to_rocks_regions_and_styles() {
    let gold = "<rocks name='gold' min-radius='2' max-radius='3' per-km='40' styles='gold'/><blob radius='5km' rocks='gold'/>";
    let styles = "<style name='stone'/><style name='ice'/><style name='gold' weight='0'/>";
    let first = format!("{ROCKS}{FILL}{gold}{styles}");
    for dimensions in [2, 3] {
        let (folder, half) = (scratch("outlive"), half(dimensions));
        let world = World::saved(dimensions, &first, &folder);
        let rocks = world.inside(half);
        let (gone, ice) = (
            Vec::from_iter(rocks.iter().step_by(3)),
            rocks.iter().skip(1).step_by(3).find(|rock| rock.style == 1).unwrap(),
        );
        assert!(gone.iter().any(|rock| rock.style == 2));
        gone.iter().for_each(|rock| world.field.destroy(rock.id).unwrap());
        world.field.resize(ice.id, 1.0).and_then(|()| world.field.save()).unwrap();
        let expected = world.inside(half);

        for (body, style) in [
            (first.replace("'100'", "'700'"), "ice"),
            (first.replace("'100'", "'0.001'"), "ice"),
            (
                first.replace("'60'", "'300' exponent='2'").replace("'5'", "'33'").replace("gap='2'", ""),
                "ice",
            ),
            (format!("<style name='first'/>{first}<blob radius='2km' density='9'/>"), "ice"),
            (format!("{ROCKS}{FILL}<style name='ice'/><style name='stone'/>"), "ice"),
            (format!("{ROCKS}{FILL}<style name='unused' weight='0'/><style name='stone'/>"), "stone"),
            ("<style name='only'/>".into(), "only"),
        ] {
            let world = World::saved(dimensions, &body, &folder);
            assert!(gone.iter().all(|rock| world.rock(rock.id).is_err()), "{body}");
            assert_eq!(
                world.rock(ice.id).map(|rock| (rock.radius, rock.style)),
                Ok((1.0, world.style(style))),
                "{body}"
            );
            // The sector is written again, by the edited level.
            world.field.resize(ice.id, 2.0).and_then(|()| world.field.resize(ice.id, 1.0)).unwrap();
            world.field.save().unwrap();
        }
        assert!(World::saved(dimensions, &first, &folder).inside(half) == expected);
    }
}

#[test]
fn a_save_is_sound_after_a_dense_and_distant_population_is_removed() {
    let (folder, far) = (scratch("distant"), DVec3::new(60.0, -50.0, 40.0) * AU);
    let body = "<rocks min-radius='1' max-radius='2' per-km='1e5'/><sphere x='60AU' y='-50AU' z='40AU' radius='9km'/>";
    let world = World::saved(3, body, &folder);
    let rock = world.around(far, 50.0)[0];
    world.field.destroy(rock.id).and_then(|()| world.field.save()).unwrap();
    assert_eq!(World::saved(3, "", &folder).field.orphans(), [rock.id]);
    assert!(World::saved(3, body, &folder).rock(rock.id).is_err());
}

#[test]
fn another_version_or_number_of_dimensions_is_another_world() {
    let body = format!("{ROCKS}{FILL}");
    let (old, flat, deep) = (level(&body.replace("per-km", "per-km2")), level2(2, &body), level2(3, &body));
    let by_hand = level("<rock radius='9'/>");
    for (saved, loaded, words) in [
        (&old, &flat, Some("version was 1 and is now 2")),
        (&flat, &old, Some("version was 2 and is now 1")),
        (&flat, &deep, Some("dimensions was 2 and is now 3")),
        (&by_hand, &deep, Some("dimensions was 2 and is now 3")),
        (&deep, &deep.replace("seed='5'", "seed='6'"), Some("seed was 5 and is now 6")),
        (&by_hand, &level2(2, &format!("{body}<rock radius='9'/>")), None),
    ] {
        let folder = scratch("versions");
        let world = World::new(Field::stored(saved, Some(&folder), 0));
        let id = world.inside(500.0)[0].id;
        world.field.destroy(id).and_then(|()| world.field.save()).unwrap();
        let loaded = Field::try_stored(loaded, Some(&folder), 0);
        match words {
            Some(words) => refused(loaded, BOLIDE_BAD_FILE, &["another world", words]),
            None => refused(
                loaded.and_then(|it| it.read_all().and_then(|()| it.rock(id))),
                BOLIDE_NOT_FOUND,
                &["destroyed"],
            ),
        }
    }
}
