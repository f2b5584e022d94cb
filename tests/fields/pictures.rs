//! Density pictures: every kind of PNG, pixels from memory, and pictures that must be refused.

use crate::handles::*;
use crate::support::*;
use bolide::*;

const SIDE: usize = 9;

fn naming(file: &str) -> String {
    level(&format!(
        "<rocks min-radius='1' max-radius='2' per-km2='200'/>
         <picture file='{file}' x='4km' y='4km' width='9km' height='9km'/>"
    ))
}

fn png(bytes: &[u8]) -> BolidePicture {
    let (name, size, format) = (c"a.png".as_ptr(), bytes.len() as u32, BOLIDE_PICTURE_PNG);
    BolidePicture {
        name,
        bytes: bytes.as_ptr(),
        size,
        format,
        width: 0,
        height: 0,
        row_stride: 0,
        row_order: 0,
    }
}

fn load(picture: BolidePicture) -> Outcome<Field> {
    Field::parse(naming("a.png"), &[picture], Default::default())
}

fn chunk(kind: &[u8], content: &[u8]) -> Vec<u8> {
    let body = [kind, content].concat();
    [&(content.len() as u32).to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()].concat()
}

/// A PNG file with one stored block, so that it owes nothing to the decoder's crate.
fn wrap(side: u32, [depth, color, interlace]: [u8; 3], palette: &[u8], rows: &[u8]) -> Vec<u8> {
    let (low, high) = rows.iter().fold((1, 0), |(low, high), &byte| {
        ((low + u32::from(byte)) % 65521, (high + low + u32::from(byte)) % 65521)
    });
    let length = rows.len() as u16;
    let data = [
        &[0x78, 1, 1][..],
        &length.to_le_bytes(),
        &(!length).to_le_bytes(),
        rows,
        &(high << 16 | low).to_be_bytes(),
    ];
    let header = [&side.to_be_bytes()[..], &side.to_be_bytes(), &[depth, color, 0, 0, interlace]].concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, content) in
        [(b"IHDR", &header[..]), (b"PLTE", palette), (b"IDAT", &data.concat()), (b"IEND", &[])]
    {
        if kind != b"PLTE" || color == 3 {
            file.extend(chunk(kind, content));
        }
    }
    file
}

/// The sample of a channel at a column, and a row from the top.
fn sample(depth: u8, x: usize, row: usize, channel: usize) -> u32 {
    Rng::new((x + 16 * row + 256 * channel) as u64).below(1 << depth)
}

fn paint(depth: u8, color: u8, interlace: u8) -> Vec<u8> {
    const ADAM7: [[usize; 4]; 7] =
        [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
    let (channels, mut rows) = ([1, 0, 3, 1, 2, 0, 4][usize::from(color)], Vec::new());
    for &[left, top, across, down] in if interlace == 1 { &ADAM7[..] } else { &[[0, 0, 1, 1]] } {
        for row in (top..SIDE).step_by(down) {
            let samples = (left..SIDE)
                .step_by(across)
                .flat_map(|x| (0..channels).map(move |it| sample(depth, x, row, it)));
            let bits: Vec<u8> =
                samples.flat_map(|value| (0..depth).rev().map(move |bit| (value >> bit) as u8 & 1)).collect();
            rows.push(0);
            rows.extend(
                bits.chunks(8)
                    .map(|byte| byte.iter().zip((0..8).rev()).map(|(bit, at)| bit << at).sum::<u8>()),
            );
        }
    }
    let entries = 1u32 << depth.min(8);
    let palette: Vec<u8> =
        (0..entries).flat_map(|index| [(255 - index * 255 / (entries - 1)) as u8; 3]).collect();
    wrap(SIDE as u32, [depth, color, interlace], &palette, &rows)
}

#[test]
fn every_kind_of_png_is_read_with_its_top_at_plus_y() {
    let kinds: [(u8, &[u8]); 5] =
        [(0, &[1, 2, 4, 8, 16]), (2, &[8, 16]), (3, &[1, 2, 4, 8]), (4, &[8, 16]), (6, &[8, 16])];
    for (color, depth) in
        kinds.into_iter().flat_map(|(color, depths)| depths.iter().map(move |&depth| (color, depth)))
    {
        for interlace in [0, 1] {
            let field = load(png(&paint(depth, color, interlace))).unwrap();
            for (x, row) in (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE)) {
                let [a, b, c, d] =
                    [0, 1, 2, 3].map(|it| f64::from(sample(depth, x, row, it)) / f64::from((1 << depth) - 1));
                let luma = 0.2126 * a + 0.7152 * b + 0.0722 * c;
                let expected = [a, 0.0, luma, 1.0 - a, a * b, 0.0, luma * d][usize::from(color)];
                let found = field.density(1e3 * x as f64, 1e3 * (SIDE - 1 - row) as f64);
                assert!(
                    (found - expected).abs() < 4e-5,
                    "colour {color}, depth {depth}, interlace {interlace}"
                );
            }
        }
    }
}

#[test]
fn pixels_from_memory_match_the_file_and_blend_smoothly() {
    let field = load(png(&paint(8, 0, 0))).unwrap();
    for (format, bytes) in [
        (BOLIDE_PICTURE_GRAY8, 1),
        (BOLIDE_PICTURE_GRAY16, 2),
        (BOLIDE_PICTURE_RGB8, 3),
        (BOLIDE_PICTURE_RGBA8, 4),
    ] {
        for row_order in [BOLIDE_ROWS_TOP_FIRST, BOLIDE_ROWS_BOTTOM_FIRST] {
            let mut pixels = Vec::new();
            for row in
                (0..SIDE).map(|row| if row_order == BOLIDE_ROWS_TOP_FIRST { row } else { SIDE - 1 - row })
            {
                for shade in (0..SIDE).map(|x| sample(8, x, row, 0) as u8) {
                    pixels.extend(&[shade, shade, shade, 255][..bytes]);
                }
                pixels.push(0);
            }
            let row_stride = (SIDE * bytes + 1) as u32;
            let picture =
                BolidePicture { format, width: 9, height: 9, row_stride, row_order, ..png(&pixels) };
            assert_eq!(load(picture).unwrap().info(), field.info());
            refused(
                load(BolidePicture { height: 10, ..picture }),
                BOLIDE_INVALID_ARGUMENT,
                &["pictures[0].size"],
            );
            refused(load(BolidePicture { row_order: 0, ..picture }), BOLIDE_INVALID_ARGUMENT, &["row_order"]);
        }
    }
    let corners = [(0.0, 0.0), (1e3, 0.0), (0.0, 1e3), (1e3, 1e3)].map(|(x, y)| field.density(x, y));
    assert!((field.density(500.0, 500.0) - corners.iter().sum::<f64>() / 4.0).abs() < 1e-9);
    assert_eq!(field.density(-501.0, 0.0), 0.0);
}

#[test]
fn a_pictures_rocks_are_the_same_however_they_are_asked_for() {
    let (mut rng, side) = (Rng::new(1), 75);
    let pixels: Vec<u8> = (0..side * side).map(|_| if rng.below(40) == 0 { 255 } else { 0 }).collect();
    let (format, row_order) = (BOLIDE_PICTURE_GRAY8, BOLIDE_ROWS_TOP_FIRST);
    let picture = BolidePicture { format, width: side, height: side, row_order, ..png(&pixels) };
    let xml = naming("a.png").replace("'200'", "'2000' gap='1'").replace("height", "angle='30' height");
    let field = Field::parse(xml, &[picture], Default::default()).unwrap();
    let rocks = field.rect(square(4e3, 4e3, 7e3));
    let expected =
        2000.0 * 81.0 * pixels.iter().filter(|&&shade| shade > 0).count() as f64 / f64::from(side * side);
    assert!((rocks.len() as f64 / expected - 1.0).abs() < 0.05, "{} for {expected}", rocks.len());
    assert!(
        sorted(
            (-4..12)
                .flat_map(|x| (-4..12).map(move |y| (x, y)))
                .flat_map(|(x, y)| field.sector(x, y))
                .collect()
        ) == rocks
    );
    assert!(rocks.iter().all(|rock| field.rock(rock.id).is_ok()
        && field.circle(point(rock.x, rock.y), 0.0, 0.0).unwrap() == [*rock]));
}

#[test]
fn bombs_and_broken_pictures_are_refused() {
    for side in [4097, 60_000, 0x7fff_ffff] {
        refused(
            load(png(&wrap(side, [1, 0, 0], &[], &[0; 99]))),
            BOLIDE_LIMIT_EXCEEDED,
            &["line 3", "a.png", "pixels"],
        );
    }
    let file = paint(4, 3, 1);
    for length in 0..file.len() - 20 {
        refused(load(png(&file[..length])), BOLIDE_BAD_FILE, &["a.png", "PNG"]);
    }
    for palette in [&[][..], &[1], &[1, 2, 3, 4], &[7; 800]] {
        let outcome = load(png(&wrap(1, [8, 3, 0], palette, &[0, 200]))).map(drop);
        assert!(matches!(outcome, Ok(()) | Err((BOLIDE_BAD_FILE, _))), "{outcome:?}");
    }
    refused(load(png(b"Some words, and so not a PNG")), BOLIDE_BAD_FILE, &["not a sound PNG"]);
}

#[test]
fn pictures_come_only_from_the_levels_folder() {
    let outside = crate::scratch("pictures");
    let folder = outside.join("lével");
    std::fs::create_dir_all(folder.join("maps")).unwrap();
    for path in [outside.join("a.png"), folder.join("maps/a.png")] {
        std::fs::write(path, paint(8, 0, 0)).unwrap();
    }
    let load = |name: &str| {
        std::fs::write(folder.join("level.xml"), naming(name)).unwrap();
        Field::load(folder.join("level.xml"))
    };
    for name in [".\\maps\\a.png", "maps\\\\a.png", "Maps\\A.PNG"] {
        assert_eq!(load("maps/a.png").unwrap().info(), load(name).unwrap().info());
    }
    let absolute = outside.join("a.png");
    for name in
        ["../a.png", "maps/../../a.png", "..\\a.png", ".. /a.png", "C:a.png", "", absolute.to_str().unwrap()]
    {
        refused(load(name), BOLIDE_BAD_FILE, &["level.xml, line 3", "inside the level's folder"]);
    }
    refused(load("b.png"), BOLIDE_BAD_FILE, &["level.xml, line 3", "b.png", "missing"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(absolute, folder.join("link.png")).unwrap();
        refused(load("link.png"), BOLIDE_BAD_FILE, &["leads out"]);
    }
}

#[test]
fn a_file_of_another_kind_is_named() {
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    for (file, kind) in
        [(&b"\xff\xd8\xff\xe0\0\x10JFIF\0"[..], "a JPEG file"), (pointer, "a Git LFS pointer")]
    {
        refused(load(png(file)), BOLIDE_BAD_FILE, &["line 3", "not a PNG file", kind]);
        refused(
            Field::parse(file, &[], Default::default()),
            BOLIDE_BAD_FILE,
            &["test.xml", "not a level", kind],
        );
    }
}

#[test]
fn mangled_pictures_with_good_checksums_load_or_are_refused() {
    let mut rng = Rng::new(2);
    for _ in 0..cases(20_000) {
        let header = [rng.pick(&[1, 2, 4, 8, 8, 16]), rng.pick(&[0, 2, 3, 3, 4, 6]), rng.below(2) as u8];
        let (colors, length) = (rng.below(14), rng.below(120));
        let mut bytes =
            |count: u32| (0..count).map(|_| rng.pick(&[0, 0, 0, 0, 1, 2, 3, 4, 200])).collect::<Vec<u8>>();
        let (palette, rows, extra) = (bytes(colors), bytes(length), bytes(length % 30));
        let mut file = wrap(rng.below(5), header, &palette, &rows);
        let kind =
            rng.pick(&[b"tRNS", b"tRNS", b"PLTE", b"sBIT", b"bKGD", b"acTL", b"fcTL", b"gAMA", b"IDAT"]);
        let data = file.windows(4).position(|name| name == b"IDAT").unwrap() - 4;
        let at = rng.pick(&[33, data]);
        file.splice(at..at, chunk(kind, &extra));
        let outcome = load(png(&file)).map(drop);
        assert!(matches!(outcome, Ok(()) | Err((BOLIDE_BAD_FILE, _))), "{outcome:?}");
    }
}
