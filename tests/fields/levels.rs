//! Level files as people save them, and as they get them wrong.

use crate::handles::*;
use crate::support::*;
use bolide::*;

const CLEAN: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<level version="1" seed="1000" sector-size="10km" save-key="Cérès €">
  <rocks min-radius="5m" max-radius="200m" per-km2="4"/>
  <rectangle x="0" y="0" width="1000km" height="1AU" density="1"/>
</level>
"#;

fn parse(xml: impl AsRef<[u8]>) -> Outcome<Field> {
    Field::parse(xml, &[], Default::default())
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let declared = |encoding: &str| CLEAN.replace("UTF-8", encoding);
    let utf16 =
        |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let latin =
        |text: String| text.chars().map(|it| if it == '€' { 0x80 } else { it as u8 }).collect::<Vec<u8>>();
    let mut files = vec![
        utf16(format!("\u{feff}{}", declared("utf-16")), u16::to_le_bytes),
        utf16(format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
        utf16(declared("UTF-16"), u16::to_le_bytes),
        utf16(declared("UTF-16"), u16::to_be_bytes),
        latin(declared("ISO-8859-1")),
        latin(declared("windows-1252")),
        latin(declared("ISO-8859-15").replace('€', "\u{a4}")),
        format!("\u{feff}{}", declared("latin1")).into(),
        format!("\n  {CLEAN}\0").into(),
        CLEAN
            .replace("<l", "<b:l")
            .replace("</", "</b:")
            .replace("<r", "<b:r")
            .replace(" seed", " xmlns:b='urn:b' seed")
            .into(),
    ];
    let namespaces = r#"<level xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns="urn:a" xsi:schemaLocation="a b""#;
    files.extend(
        [
            ("<?xml", "\u{feff}<?xml"),
            ("UTF-8", "utf-16"),
            ("\n", "\r\n"),
            ("\n", "\r"),
            ("  <rocks", "<!-- <ring/> & é --><?editor fold?>\t<rocks"),
            ("<level", "<!DOCTYPE level>\n<level"),
            ("<level", namespaces),
            ("\"5m\"", "' 5 M\n'"),
            ("=\"4\"/>", " = \"+4.0\" exponent='2.5'>\n</rocks >"),
            ("1000km", "1e3KM"),
            ("1000km", "1E+06"),
            ("1AU", "1\u{a0}au"),
            ("\"1000\"", "\"1e3\""),
            ("version=\"1\"", "version=\"1.0\""),
            ("x=\"0\" y=\"0\"", "y='-0' angle='0°'"),
            ("é", "&#233;"),
        ]
        .map(|(from, to)| CLEAN.replace(from, to).into_bytes()),
    );
    let facts = |field: Field| (field.info(), field.rect(square(0.0, 0.0, 2e3)));
    let expected = facts(parse(CLEAN).unwrap());
    assert!(expected.1.len() > 30 && expected.0.bounds.max_y == AU / 2.0);
    for file in files {
        assert!(file != CLEAN.as_bytes());
        assert!(
            parse(&file).map(facts) == Ok(expected.clone()),
            "{:?}: {}",
            String::from_utf8_lossy(&file),
            last_error()
        );
    }
}

/// Sector files of version 1 hold these numbers, so none may change.
#[test]
fn a_levels_id_is_the_one_that_saves_hold() {
    let rocks = "<rocks min-radius='5' max-radius='200' per-km2='4'/>";
    let map = BolidePicture {
        name: c"map".as_ptr(),
        bytes: [1, 2, 3, 4, 5, 6].as_ptr(),
        size: 6,
        format: BOLIDE_PICTURE_GRAY8,
        width: 3,
        height: 2,
        row_stride: 0,
        row_order: BOLIDE_ROWS_TOP_FIRST,
    };
    for (body, ids) in [
        ("", [0x6306199723c75642, 0x7ea32c070ceb2cfb]),
        (
            "<rocks min-radius='2' max-radius='90' per-km2='7' exponent='2.1' gap='3' max-spin='5'/>",
            [0x6d89b5ef59c13851, 0x17f117db136f5e8e],
        ),
        (
            "{rocks}<rectangle x='1' y='2' width='3km' height='4km' angle='5' density='6' feather='7'/>",
            [0x39e1dc64cb0cb121, 0x6b5ff685bdc74243],
        ),
        (
            "{rocks}<ring inner-radius='1km' outer-radius='2km'/><blob radius='90' mode='clear'/>",
            [0xbb4e778d7a3d0b9d, 0x6b5ff685bdc74243],
        ),
        (
            "{rocks}<arc inner-radius='1km' outer-radius='2km' angle='30' span='100'/>",
            [0x560fb0dad41ee828, 0x6b5ff685bdc74243],
        ),
        ("{rocks}<picture file='map' width='1km' height='2km'/>", [0x8e15be9fa36ede28, 0x6b5ff685bdc74243]),
        (
            "<style name='a' preset='smooth' weight='2' core='0.5' spokes='9' grain='0.01'/><style preset='classic'/>",
            [0xe730b299fc880d2f, 0x7ea32c070ceb2cfb],
        ),
        (
            "<style/><style name='b'/><rock radius='5'/><rock x='1' y='2' radius='3' rotation='4' spin='5' seed='6' style='b' tag='7'/>",
            [0xb008fcbc05ba278c, 0x7ea32c070ceb2cfb],
        ),
    ] {
        let found = ["seed", "save-key='one' seed"].map(|start| {
            let xml = level(&body.replace("{rocks}", rocks)).replacen("seed", start, 1);
            Field::parse(xml, &[map], Default::default()).unwrap().info().level_id
        });
        assert_eq!(found, ids, "{body}");
    }
}

#[test]
fn mistakes_get_the_file_the_line_and_the_cause() {
    for (from, to, line, cause) in [
        ("<rectangle", "<rectangel", 4, "<rectangel> is an unknown element"),
        ("<rectangle", "<editor:rectangle", 4, "unknown element"),
        (" density", "\n\n densty", 6, "unknown attribute, densty"),
        ("\"4\"", "\"0,5\"", 3, "not a comma"),
        ("1000km", "1,000km", 4, "not a comma"),
        ("1000km", "1 000km", 4, "a length"),
        ("1000km", "5mi", 4, "m, km or AU"),
        ("1000km", "", 4, "a length"),
        ("1000km", "NaN", 4, "a length"),
        ("1000km", "1e999", 4, "must be from"),
        ("1000km", "-3", 4, "must be from"),
        ("x=\"0\"", "x=\"668.5AU\"", 4, "must be from"),
        ("y=\"0\"", "y=\"668.4AU\"", 4, "out of the world"),
        ("\"4\"", "\"4km\"", 3, "without a unit"),
        ("200m", "2m", 3, "max-radius"),
        (" per-km2=\"4\"", "", 3, "lacks its per-km2"),
        ("version=\"1\"", "future=\"yes\" version=\"3\"", 2, "newer"),
        ("version=\"1\"", "", 2, "lacks its version"),
        ("\"1000\"", "\"1.5\"", 2, "whole number"),
        ("\"1000\"", "\"18446744073709551616\"", 2, "whole number"),
        ("x=\"0\"", "x=\"0\" x=\"1\"", 4, "twice"),
        ("x=\"0\"", "x=0", 4, "broken"),
        ("x=\"0\"", "x=\"&far;\"", 4, "broken"),
        ("x=\"0\"", "mode=\"subtract\"", 4, "add or clear"),
        ("density=\"1\"", "density=\"2\" mode=\"clear\"", 4, "density"),
        ("</level>", "<rocks/></level>", 5, "twice"),
        ("</level>", "<rock radius='1' style='ice'/></level>", 5, "no <style>"),
        ("</level>", "<style roughness='3'/></level>", 5, "roughness"),
        ("</level>", "<style min-aspect='0.5'/></level>", 5, "min-aspect is 0.5"),
        ("</level>", "<style min-cut-depth='0.5' max-cut-depth='0.1'/></level>", 5, "above max-cut-depth"),
        ("</level>", "<style spokes='64' points-per-curve='9'/></level>", 5, "points-per-curve is 9"),
        ("</level>", "<style crater-size='2'/></level>", 5, "crater-size is 2"),
        ("</level>", "<style weight='0'/></level>", 2, "weight 0"),
        ("</level>", "<ring inner-radius='2' outer-radius='1'/></level>", 5, "above inner-radius"),
        ("</level>", "<picture file='a.png' width='1' height='1'/></level>", 5, "\"a.png\"; it is missing"),
        ("</level>", "\n  oops</level>", 6, "stray text"),
        ("</level>", "<![CDATA[x]]></level>", 5, "stray text"),
        ("</level>", "</level><level/>", 5, "after </level>"),
        ("</level>", "</levle>", 5, "broken"),
        ("</level>\n", "", 5, "ends before"),
        ("=\"4\"/>", "=\"4\">", 4, "inside another"),
        ("<level", "<!DOCTYPE l [<!ENTITY a 'b'>]><level", 2, "entities"),
        ("<level", "<map", 2, "must be <level>"),
        ("<rocks", "\0<rocks", 3, "save the file as UTF-8"),
        ("<rocks min-radius=\"5m\" max-radius=\"200m\" per-km2=\"4\"/>", "", 2, "no <rocks>"),
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            let file = CLEAN.replacen(from, to, 1).replace('\n', ending);
            refused(parse(file), BOLIDE_BAD_FILE, &[&format!("test.xml, line {line}: "), cause]);
        }
    }
    refused(parse(b"<level version='1'>\n<!-- \xe9 --></level>"), BOLIDE_BAD_FILE, &["line 2", "not UTF-8"]);
    refused(parse(""), BOLIDE_BAD_FILE, &["no <level>"]);
    refused(Field::load("levels/none.xml"), BOLIDE_IO_ERROR, &["none.xml"]);
    refused(Field::load("levels"), BOLIDE_IO_ERROR, &["not a plain file"]);
}

#[test]
fn limits_are_kept() {
    let (body, usual) = (CLEAN.replace("</l", "<rock radius='1'/></l"), BolideFieldOptions::default());
    for (options, name) in [
        (BolideFieldOptions { max_file_bytes: 99, ..usual }, "max_file_bytes"),
        (BolideFieldOptions { max_regions: 0, ..usual }, "max_regions"),
        (BolideFieldOptions { max_placed_rocks: 0, ..usual }, "max_placed_rocks"),
    ] {
        refused(Field::parse(&body, &[], options), BOLIDE_LIMIT_EXCEEDED, &["test.xml", name]);
    }
    let attributes: String = (0..50_000).map(|index| format!(" xmlns:a{index}='b'")).collect();
    refused(parse(format!("<level{attributes}/>")), BOLIDE_LIMIT_EXCEEDED, &["64 attributes"]);
    refused(parse(level(&"<style/>".repeat(257))), BOLIDE_LIMIT_EXCEEDED, &["256"]);
    let path = crate::scratch("huge").join("level.xml");
    std::fs::File::create(&path).unwrap().set_len(65 << 20).unwrap();
    refused(Field::load(path), BOLIDE_LIMIT_EXCEEDED, &["level.xml", "max_file_bytes"]);

    let deep =
        || refused(parse(level(&"<style>".repeat(500_000))), BOLIDE_BAD_FILE, &["line 2", "inside another"]);
    std::thread::Builder::new().stack_size(128 << 10).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn a_large_level_loads_and_is_no_burden_elsewhere() {
    let mut body =
        String::from("<rocks min-radius='5' max-radius='9' per-km2='50'/><blob radius='5km' feather='0'/>\n");
    let expected = Field::of(&body).rect(square(0.0, 0.0, 1e3));
    for index in 0..100_000 {
        body +=
            &format!("<rock x='{}km' y='{}km' radius='9' tag='{index}'/>\n", 10 + index % 300, index / 300);
        if index % 10 == 0 {
            body +=
                &format!("<ring inner-radius='{}km' outer-radius='{}.1km'/>\n", 1000 + index, 1000 + index);
        }
    }
    // This allowance is spent by looking at every region just a few times.
    let options = BolideFieldOptions { max_query_rocks: 1000, ..Default::default() };
    let field = Field::parse(level(&body), &[], options).unwrap();
    assert!(field.rect(square(0.0, 0.0, 1e3)) == expected);
    assert_eq!(field.nearest(point(17e3, 2e3), 10.0, 0.0).unwrap().0.tag, 607);
    refused(parse(level(&(body + "<oops/>"))), BOLIDE_BAD_FILE, &["line 110003"]);
}

#[test]
fn mangled_levels_load_or_are_refused() {
    let text =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/levels/solar-system.xml")).unwrap();
    let (mut rng, mut loaded) = (Rng::new(3), 0);
    let options = BolideFieldOptions { max_query_rocks: 20_000, ..Default::default() };
    for _ in 0..cases(3000) {
        let mut file = text.replace("<picture file=\"outer-belt.png\"", "<rectangle").into_bytes();
        for _ in 0..=rng.below(2) {
            let at = rng.below(file.len() as u32) as usize;
            let new = rng.pick::<&[u8]>(&[
                b"",
                b"0",
                b"9",
                b"e9",
                b"e-300",
                b"-",
                b"<",
                b"&",
                b"\"",
                b"\xff",
                b"\0",
                "é".as_bytes(),
            ]);
            file.splice(at..(at + rng.below(2) as usize), new.iter().copied());
        }
        let rocks = Field::parse(file, &[], options)
            .and_then(|field| field.try_rect(square(2.3 * AU, 0.0, 1e3), 0.0));
        loaded += u64::from(rocks.is_ok());
        assert!(matches!(rocks, Ok(_) | Err((BOLIDE_BAD_FILE | BOLIDE_LIMIT_EXCEEDED, _))), "{rocks:?}");
    }
    assert!(loaded > 500, "{loaded}");
}
