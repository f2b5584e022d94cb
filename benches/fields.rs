//! Placing rocks, against Poisson-disc sampling; and queries and streams against each other.

#[path = "../tests/fields/handles.rs"]
mod handles;
mod support;
#[path = "../tests/fields/worlds.rs"]
mod worlds;

use bolide::*;
use glam::DVec3;
use handles::*;
use std::hint::black_box;
use support::*;
use worlds::{World, cuboid};

fn place(field: &Field, area: BolideRect, rocks: &mut [BolideRock]) -> f64 {
    let mut count = 0;
    abi!(bolide_field_rocks_in_rect(field.0, &area, 0.0, rocks.as_mut_ptr(), rocks.len() as u32, &mut count));
    count.into()
}

fn buffer(rocks: usize) -> Vec<BolideRock> {
    vec![BolideRock::default(); rocks]
}

/// Both fill a square 50 km wide with about 10,000 points.
fn against_poisson(field: &Field) {
    let poisson = fast_poisson::Poisson2D::new().with_dimensions([50e3; 2], 400.0).with_seed(7);
    let (area, mut rocks) = (square(0.0, 0.0, 25e3), buffer(20_000));
    let counts = [place(field, area, &mut rocks), poisson.generate().len() as f64];
    let (source, mut copy) = (buffer(counts[0] as usize), buffer(counts[0] as usize));
    let times = race([
        &mut || _ = place(field, area, &mut rocks),
        &mut || _ = black_box(poisson.generate()),
        &mut || black_box(&mut copy).copy_from_slice(black_box(&source)),
    ]);
    let (job, rival) =
        (format!("each of {} rocks", counts[0]), format!("each of fast_poisson's {} points", counts[1]));
    report(&job, times[0] / counts[0], &rival, times[1] / counts[1], Target::Faster(50.0));
    report(&job, times[0] / counts[0], "a memcpy of each", times[2] / counts[0], Target::Floor);
}

/// Each query asks for 10,000 rocks. In version 2, the time depends on how full the densest band of
/// cells is, so the rates are spread over one band.
fn versions_and_dimensions() {
    let styles = "<style name='a' weight='6'/><style name='b' weight='2'/><style name='c'/>";
    for (name, sizes, spacing) in [
        ("5 to 200 m, 500 m apart", "max-radius='200'", 500.0),
        ("5 to 200 m, 350 m apart", "max-radius='200'", 350.0),
        ("5 to 200 m, 700 m apart", "max-radius='200'", 700.0),
        ("5 m, 1 km apart", "max-radius='5'", 1000.0),
        ("5 to 20 m, 40 m apart", "max-radius='20'", 40.0),
        ("5 to 20 m, as dense as can be", "max-radius='20'", 14.0),
    ] {
        let (per_km, half): (f64, f64) = (1e3 / spacing, 50.0 * spacing);
        let body = |rate: f64| {
            format!(
                "<rocks min-radius='5' {sizes} per-km='{rate}'/>{styles}<blob radius='1000km' feather='0'/>"
            )
        };
        let old = Field::of(&body(per_km * per_km).replace("per-km", "per-km2"));
        let (flat, deep) =
            (World::of(2, &body(per_km * per_km)), World::of(3, &body(per_km * per_km * per_km)));
        let (area, cube) = (square(0.0, 0.0, half), cuboid(DVec3::ZERO, DVec3::splat(10.8 * spacing)));
        let (mut first, mut second, mut third) =
            (buffer(20_000), buffer(20_000), vec![BolideRock3D::default(); 20_000]);
        let (mut counts, mut count) = ([0.0; 2], 0);
        let [of_old, of_flat] = &mut counts;
        let times = race([
            &mut || *of_old = place(&old, area, &mut first),
            &mut || *of_flat = place(&flat.field, area, &mut second),
            &mut || {
                abi!(bolide_field_rocks_3d(deep.field.0, &cube, 0.0, third.as_mut_ptr(), 20_000, &mut count))
            },
        ]);
        let [old, flat, deep] = [times[0] / counts[0], times[1] / counts[1], times[2] / f64::from(count)];
        report(&format!("a rock of version 2, {name}"), flat, "of version 1", old, Target::Within(1.5));
        report("the same in 3D", deep, "in 2D", flat, Target::Within(3.0));
    }
}

fn far_and_near() {
    let rocks = "<rocks min-radius='5' max-radius='200' per-km2='4'/>";
    let field = Field::of(&format!("{rocks}<ring inner-radius='0' outer-radius='81AU'/>"));
    let query = |x: f64, half: f64, field: &Field| {
        let mut rocks = [BolideRock::default(); 2048];
        (0..16).for_each(|step| _ = place(field, square(x, f64::from(step) * 3e4, half), &mut rocks));
    };
    let [far, near, small] =
        race([&mut || query(80.0 * AU, 1e4, &field), &mut || query(0.0, 1e4, &field), &mut || {
            query(0.0, 100.0, &field)
        }])
        .map(|time| time / 16.0);
    report("a 20 km square at 80 AU", far, "at the origin", near, Target::Within(1.2));
    report("a 200 m square", small, "a 20 km square", near, Target::Floor);

    let mut body = format!("{rocks}<rectangle width='1000km' height='1000km'/>");
    let plain = Field::of(&body);
    let mut rng = Rng::new(1);
    for index in 0..100_000 {
        let (x, y) = (rng.between(1e6, 1e7), rng.between(-1e7, 1e7));
        body += &format!("<rock x='{x}' y='{y}' radius='50'/>");
        if index % 20 == 0 {
            body += &format!("<blob x='{x}' y='{y}' radius='9km'/>");
            body += &format!("<ring inner-radius='{x}' outer-radius='{}'/>", x + 100.0);
        }
    }
    let busy = Field::of(&body);
    let [beside, alone, load] =
        race([&mut || query(0.0, 1e4, &busy), &mut || query(0.0, 1e4, &plain), &mut || {
            drop(Field::of(&body))
        }]);
    report(
        "a query away from 10,000 regions and 100,000 placed rocks",
        beside / 16.0,
        "without them",
        alone / 16.0,
        Target::Floor,
    );
    println!("loading that level: {}", show(load));
}

fn empty_space() {
    let field = Field::load("levels/solar-system.xml").unwrap();
    let (everything, mut scale) = (square(0.0, 0.0, 80.0 * AU), 0.0);
    let [void, ray, nearest, refusal, search, dots] = race([
        &mut || _ = place(&field, square(15.0 * AU, 0.0, 5.0 * AU), &mut []),
        &mut || _ = field.cast(point(6.0 * AU, 0.0), point(1.0, 0.1), 80.0 * AU).unwrap(),
        &mut || _ = field.nearest(point(2.65 * AU, 1e6), AU, 0.0).unwrap(),
        &mut || refused(field.try_rect(everything, 0.0), BOLIDE_LIMIT_EXCEEDED, &[]),
        &mut || refused(field.nearest(point(0.0, 0.0), 9.0 * AU, 0.0), BOLIDE_LIMIT_EXCEEDED, &[]),
        &mut || _ = field.dots(everything, &mut scale, 10_000),
    ]);
    println!("an empty square 10 AU wide: {}", show(void));
    println!("a ray across 24 AU of empty space to its rock: {}", show(ray));
    println!("the nearest rock in the main belt: {}", show(nearest));
    println!("refusing every rock in 80 AU: {}", show(refusal));
    println!("refusing the nearest rock to the Sun: {}", show(search));
    println!("a budget of 10,000 dots over the whole system: {}", show(dots));
}

/// One sensor with 11,000 rocks in its range of 30 km. The moving ones fly on, and pay for what comes in range.
fn streaming(field: &Field) {
    let load = |stream: &mut Stream| {
        while stream.update(field, &[sensor(0.0, 0.0, 3e4)]).map(|_| ()).is_ok() && stream.unfinished != 0 {}
    };
    let fresh = || Stream::new(field, Default::default(), 1024);
    let flight = |step: f64| {
        let (mut stream, mut flown) = (fresh(), 0.0);
        load(&mut stream);
        move || {
            for _ in 0..1000 {
                flown += step;
                let (sin, cos) = libm::sincos(flown / 2e5);
                stream.update(field, &[sensor(2e5 * sin, 2e5 * (1.0 - cos), 3e4)]).unwrap();
            }
        }
    };
    let [first, still, slow, fast] =
        race([&mut || load(&mut fresh()), &mut flight(0.0), &mut flight(5.0), &mut flight(50.0)]);
    report("an update standing still", still / 1e3, "the first load", first, Target::Within(0.01));
    report("an update after 5 m", slow / 1e3, "the first load", first, Target::Within(0.01));
    report("an update after 50 m", fast / 1e3, "the first load", first, Target::Floor);
    let frames = median_and_worst(1000, || {
        let mut stream = fresh();
        load(&mut stream);
        move |frame| _ = stream.update(field, &[sensor(50.0 * frame as f64, 0.0, 3e4)]).unwrap()
    });
    report_frames("1,000 updates 50 m apart", frames);
}

fn whole_square(field: &Field) {
    let (whole, mut rocks) = (square(0.0, 0.0, 501e3), buffer(4_200_000));
    let count = place(field, whole, &mut rocks);
    let rocks = std::cell::RefCell::new(rocks);
    let [one, two] = race([&mut || _ = place(field, whole, &mut rocks.borrow_mut()), &mut || {
        let mut rocks = rocks.borrow_mut();
        let (left, right) = rocks.split_at_mut(2_100_000);
        std::thread::scope(|scope| {
            scope.spawn(|| place(field, BolideRect { max_x: 0.0, ..whole }, left));
            place(field, BolideRect { min_x: 0.0, ..whole }, right);
        });
    }]);
    report(&format!("all {count} rocks of square.xml on two threads"), two, "on one", one, Target::Floor);
}

fn main() {
    let field = Field::load("levels/square.xml").unwrap();
    against_poisson(&field);
    versions_and_dimensions();
    far_and_near();
    empty_space();
    streaming(&field);
    whole_square(&field);
}
