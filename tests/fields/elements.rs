//! The elements of version 2: what they say, how they go wrong, and the schema that describes them.

use crate::handles::*;
use crate::support::*;
use crate::worlds::*;
use bolide::*;
use quick_xml::events::Event;
use std::collections::{BTreeMap, BTreeSet};

const ROCKS: &str = "<rocks min-radius='1' max-radius='2' per-km='3'/>";

fn parse(dimensions: u32, body: &str) -> Outcome<Field> {
    let xml =
        if dimensions == 1 { level(&body.replace("per-km=", "per-km2=")) } else { level2(dimensions, body) };
    Field::parse(xml, &[], Default::default())
}

#[test]
fn styles_and_placed_rocks_are_found_by_name_and_by_tag() {
    let world = World::of(
        2,
        "<rock name='Cérès' radius='9' style='ice'/><rock radius='1' tag='4'/><rock name='base' radius='2' tag='5'/>
         <style color='#102030'/><style name='ice' tag='4' color='A1c'/><style name='snow' tag='4' color=' #01020380'/><style/>",
    );
    assert_eq!(
        [world.styles(Some("snow"), 0), world.styles(None, 4), world.styles(Some("ice"), 4)],
        [vec![2], vec![1, 2], vec![1]]
    );
    assert!(
        world.styles(Some("Ice"), 0).is_empty()
            && world.styles(Some("ice"), 5).is_empty()
            && world.styles(None, 0).len() == 4
    );
    assert_eq!([0, 1, 2, 3].map(|style| world.color(style)), [0xff302010, 0xffcc11aa, 0x80030201, u32::MAX]);
    let radii = |name, tag| {
        BTreeSet::from_iter(world.placed(name, tag).iter().map(|&id| world.rock(id).unwrap().radius as u32))
    };
    assert_eq!(
        [radii(Some("Cérès"), 0), radii(None, 4), radii(None, 0)],
        [[9].into(), [1, 9].into(), [1, 2, 9].into()]
    );
    assert!(radii(Some("base"), 4).is_empty() && radii(Some("none"), 0).is_empty());

    let old = World::new(Field::of("<style/><style name='ice'/><rock radius='1' tag='3'/>"));
    assert!(old.style("ice") == 1 && old.placed(None, 3).len() == 1 && old.color(1) == u32::MAX);
}

#[test]
fn a_tag_of_0_takes_the_place_of_the_styles() {
    for (own, tag) in [("", 4), ("tag='0'", 0), ("tag='7'", 7)] {
        let rocks = ROCKS.replace("/>", &format!(" {own}/><blob radius='9km'/><rock radius='9' {own}/>"));
        let rocks = World::of(2, &format!("<style tag='4'/>{rocks}")).inside(2e3);
        assert!(rocks.len() > 9 && rocks.iter().all(|rock| rock.tag == tag), "{own}");
    }
}

#[test]
fn a_level_in_3d_has_3d_styles_and_placed_rocks() {
    let world = World::of(
        3,
        "<style preset='Low-Poly' max-aspect='3' cuts='2'/><rock z='7' radius='2' tilt='90' spin='180'/>",
    );
    let [mut style, mut preset] = [BolideAsteroid3DStyle::default(); 2];
    ok(unsafe { bolide_field_style_3d(world.field.0, 0, &mut style, size_of_val(&style) as u32) });
    ok(unsafe { bolide_asteroid3d_style_init(&mut preset, size_of_val(&preset) as u32, 3) });
    assert_eq!(style, BolideAsteroid3DStyle { max_aspect: 3.0, cuts: 2, ..preset });
    let (rock, info) = (world.inside(9.0)[0], world.field.info());
    assert!(wide(rock.spin).distance(glam::DVec3::NEG_Y * std::f64::consts::PI) < 1e-6);
    assert!((rock.rotation.x - 0.5f32.sqrt()).abs() < 1e-6 && rock.rotation.x == rock.rotation.w);
    assert_eq!((info.version, info.dimensions, info.min_z, info.max_z), (2, 3, 5.0, 9.0));
}

#[test]
fn points_are_read_as_people_write_them() {
    let id =
        |points: &str| parse(2, &format!("{ROCKS}<polygon points='{points}'/>")).unwrap().info().level_id;
    let expected = id("0 0, 2000 -5, 0 1500");
    for points in [
        "0,0 2km,-5 0,1.5km",
        " 0 0;2 km -5 m;\n\t0 1.5e3, ",
        "0, 0, 2000, -5, 0, 1500",
        "0 0 2000 -5 0 1500",
    ] {
        assert_eq!(id(points), expected, "{points}");
    }
    assert_ne!(id("0 0, 2000 -5, 0 1501"), expected);
}

#[test]
fn mistakes_get_the_line_and_the_cause() {
    let named = |name: &str| ROCKS.replace("<rocks", &format!("<rocks name='{name}'"));
    for (dimensions, element, cause) in [
        (1, "<noise/>", "<noise> needs version=\"2\" in <level>"),
        (1, "<rock name='a' radius='1'/>", "has name, which needs version=\"2\""),
        (2, "<sphere radius='1'/>", "dimensions=\"3\""),
        (2, "<blob radius='1' z='2'/>", "has z, which needs version=\"2\" and dimensions=\"3\""),
        (3, "<ring inner-radius='1' outer-radius='2'/>", "lacks its thickness"),
        (3, "<rocks name='a' per-km2='1'/>", "counts its rocks with per-km3"),
        (3, "<style preset='classic'/>", "rocky or smooth or shard or low-poly"),
        (3, "<style two-lobes='2'/>", "lobes is 2"),
        (3, "<style spokes='9'/>", "unknown attribute, spokes"),
        (2, "<blob radius='1' rocks='gold'/>", "no <rocks> has the name \"gold\""),
        (2, ROCKS, "give this one a name"),
        (2, &[named("a"), named("a")].concat(), "another <rocks> has that name"),
        (2, &[named("ak"), named("ba")].concat(), "the same hash as \"ak\""),
        (2, &named("a' styles='ice stone"), "no <style> has the name \"ice stone\""),
        (2, &named("a' styles='ice,,"), "each style once"),
        (2, &named("a' styles='ice: much"), "styles has \"much\""),
        (2, &(named("a' styles='ice:0") + "<style name='ice'/>"), "only styles of weight 0"),
        (2, "<rock name='a' radius='1'/><rock name='a' radius='2'/>", "the name of another rock"),
        (2, "<style color='blue'/>", "hexadecimal"),
        (2, "<style color='#+1+2+3'/>", "hexadecimal"),
        (2, "<polygon points='0 0, 1 1'/>", "3 or more"),
        (2, "<polygon points='0 0, 1, 2 2, 3 3, 4'/>", "point 2 is different"),
        (2, "<polygon points='0 0, 1,5 2, 3,5 3'/>", "point 2 is different"),
        (2, "<path width='1' points='0 0, 1 1, 2'/>", "point 3 is different"),
        (3, "<path width='1' points='0 0, 1 1, 2 2'/>", "each needs 3 lengths"),
        (2, "<path width='1' points='0 0, 1 2mi'/>", "points has \"2mi\"; it must be a length"),
        (2, "<path width='1AU' points='0 0, 0 668.3AU'/>", "out of the world"),
        (2, "<noise width='1' height='1' size='1' octaves='0'/>", "from 1 to 8"),
    ] {
        refused(parse(dimensions, &format!("{ROCKS}\n{element}")), BOLIDE_BAD_FILE, &["line 3: ", cause]);
    }
    refused(parse(2, &(named("a") + "<blob radius='1'/>")), BOLIDE_BAD_FILE, &["as in rocks=\"a\""]);
    refused(parse(4, ""), BOLIDE_BAD_FILE, &["2 or 3"]);
    let many = String::from_iter((0..65).map(|number| named(&format!("p{number:02}"))));
    refused(parse(2, &many), BOLIDE_LIMIT_EXCEEDED, &["populations is 64"]);
    refused(
        parse(2, &format!("<polygon points='{}'/>", "1 2,".repeat(4097))),
        BOLIDE_LIMIT_EXCEEDED,
        &["4096 points"],
    );
}

/// For each element of the schema, its attributes, and whether each is required.
fn schema() -> BTreeMap<String, BTreeMap<String, bool>> {
    let text = xtask::shell::read("levels/level.xsd").unwrap();
    let (mut reader, mut owners) = (quick_xml::Reader::from_str(&text), Vec::<String>::new());
    let (mut found, mut groups) = (BTreeMap::<String, BTreeMap<String, bool>>::new(), BTreeSet::new());
    loop {
        let (tag, is_open) = match reader.read_event().unwrap() {
            Event::Start(tag) => (tag, true),
            Event::Empty(tag) => (tag, false),
            Event::End(tag) if matches!(tag.name().into_inner(), "xs:element" | "xs:attributeGroup") => {
                owners.pop();
                continue;
            }
            Event::Eof => break,
            _ => continue,
        };
        let get = |name: &str| tag.try_get_attribute(name).unwrap().map(|it| it.value.to_string());
        let attributes = match (tag.name().into_inner(), is_open) {
            (kind @ ("xs:element" | "xs:attributeGroup"), true) => {
                owners.push(get("name").unwrap());
                groups.extend(get("name").filter(|_| kind != "xs:element"));
                continue;
            }
            ("xs:attributeGroup", _) => found[&get("ref").unwrap()].clone(),
            ("xs:attribute", _) => [(get("name").unwrap(), get("use").is_some())].into(),
            _ => continue,
        };
        found.entry(owners.last().unwrap().clone()).or_default().extend(attributes);
    }
    found.retain(|name, _| !groups.contains(name));
    found
}

#[test]
fn the_schema_has_what_the_reader_takes_and_requires() {
    let load = |dimensions: u32, name: &str, attributes: &str| match name {
        "level" => Field::parse(
            level2(dimensions, "").replacen("seed", &format!("{attributes} seed"), 1),
            &[],
            Default::default(),
        ),
        _ => parse(dimensions, &format!("<{name} {attributes}/>")),
    };
    let listed = |message: &str, after: &str| {
        BTreeSet::from_iter(
            message.split_once(after).into_iter().flat_map(|(_, list)| list.split(", ").map(String::from)),
        )
    };
    let schema = schema();
    let mut elements = listed(&parse(3, "<odd/>").err().unwrap().1, "a level holds ");
    elements.insert("level".into());
    assert!(elements.iter().eq(schema.keys()));
    for (name, attributes) in schema {
        let taken = [2, 3]
            .map(|dimensions| listed(&load(dimensions, &name, "odd='1'").err().unwrap().1, "it takes "));
        assert!(taken[0].union(&taken[1]).eq(attributes.keys()), "{name}: {taken:?}");
        // What the reader asks for, one attribute after another, in each number of dimensions that has the element.
        let needs =
            [2, 3].into_iter().zip(&taken).filter(|(_, taken)| !taken.is_empty() && name != "level").map(
                |(dimensions, _)| {
                    let (mut given, mut needed) = (String::new(), BTreeSet::new());
                    while let Some(lacked) = load(dimensions, &name, &given)
                        .err()
                        .and_then(|it| Some(it.1.split_once("lacks its ")?.1.replace(" attribute", "")))
                    {
                        let points =
                            if dimensions == 3 && name == "path" { "0 0 0, 1 1 1" } else { "0 0, 1 0, 0 1" };
                        given += &format!(
                            " {lacked}='{}'",
                            if lacked == "points" { points.into() } else { (needed.len() + 1).to_string() }
                        );
                        needed.insert(lacked);
                    }
                    needed
                },
            );
        let needed = needs.reduce(|one, other| &one & &other).unwrap_or(["version".into()].into());
        assert!(attributes.iter().filter(|it| *it.1).map(|it| it.0).eq(&needed), "{name}: {needed:?}");
    }
}

#[test]
fn mangled_levels_load_or_are_refused() {
    let (mut rng, mut loaded) = (Rng::new(3), 0);
    let options = BolideFieldOptions { max_query_rocks: 20_000, ..Default::default() };
    for (path, x) in [("levels/ore.xml", 0.0), ("levels/planet-ring.xml", 1e8)] {
        let text = xtask::shell::read(path).unwrap();
        for _ in 0..cases(500) {
            let mut file = text.clone().into_bytes();
            for _ in 0..=rng.below(2) {
                let at = rng.below(file.len() as u32) as usize;
                let new = rng.pick(&["", "0", "9", "e9", "e-300", "-", ",", ":", " ", "é", "\u{a0}"]);
                file.splice(at..(at + rng.below(2) as usize), new.bytes());
            }
            let rocks = Field::parse(file, &[], options).and_then(|field| {
                World::new(field).try_within(glam::DVec3::X * x, glam::DVec3::splat(150.0), 0.0)
            });
            loaded += u64::from(rocks.is_ok());
            assert!(matches!(rocks, Ok(_) | Err((BOLIDE_BAD_FILE | BOLIDE_LIMIT_EXCEEDED, _))), "{rocks:?}");
        }
    }
    assert!(loaded > 150, "{loaded}");
}
