//! The regions and the populations of version 2, and the dots that show them.

use crate::handles::*;
use crate::worlds::*;
use glam::DVec3;

const ROCKS: &str = "<rocks min-radius='1' max-radius='2' per-km='300'/>";

#[test]
fn regions_have_their_shapes() {
    let cases: [(u32, &str, &[[f64; 4]]); 11] = [
        (
            2,
            "<polygon x='10' points='0 0, 8 0, 8 8, 4 2, 0 8'/>",
            &[
                [11.0, 5.0, 0.0, 1.0],
                [14.0, 5.0, 0.0, 0.0],
                [14.0, 1.0, 0.0, 1.0],
                [11.0, 2.0, 0.0, 1.0],
                [9.0, 2.0, 0.0, 0.0],
            ],
        ),
        (
            2,
            "<polygon points='0,0 0,20 20,20 20,0' feather='4' angle='90'/>",
            &[[-2.0, 9.0, 0.0, 0.5], [-9.0, 9.0, 0.0, 1.0], [2.0, 9.0, 0.0, 0.0]],
        ),
        (
            2,
            "<path points='0 0, 10 0, 10 0, 10 10' width='4' feather='2'/>",
            &[[5.0, 0.0, 0.0, 1.0], [5.0, -1.0, 0.0, 0.5], [10.6, 10.8, 0.0, 0.5], [5.0, 5.0, 0.0, 0.0]],
        ),
        (2, "<path points='0 0, 10 0, 10 10' width='4' closed='true'/>", &[[5.0, 5.0, 0.0, 1.0]]),
        (
            3,
            "<box z='5' width='8' height='4' thickness='2'/>",
            &[[3.9, 1.9, 5.9, 1.0], [0.0, 0.0, 6.1, 0.0], [0.0, 2.1, 5.0, 0.0]],
        ),
        (3, "<sphere radius='5' density='2'/>", &[[2.8, 2.8, 2.8, 2.0], [3.0, 3.0, 3.0, 0.0]]),
        (
            3,
            "<shell inner-radius='10' outer-radius='20' feather='2'/>",
            &[[0.0, 0.0, 11.0, 0.5], [9.0, 9.0, 9.0, 1.0], [5.0, 5.0, 5.0, 0.0]],
        ),
        (
            3,
            "<ring inner-radius='10' outer-radius='30' thickness='4' feather='5'/>",
            &[[20.0, 0.0, 0.0, 1.0], [0.0, 20.0, 1.0, 0.5], [12.5, 0.0, -1.0, 0.25], [0.0, 0.0, 20.0, 0.0]],
        ),
        (
            3,
            "<ring inner-radius='10' outer-radius='30' thickness='2' tilt='45'/>",
            &[[0.0, 14.0, 14.0, 1.0], [0.0, 14.0, -14.0, 0.0], [20.0, 0.0, 0.0, 1.0]],
        ),
        (
            3,
            "<arc inner-radius='1' outer-radius='9' span='20' thickness='1' tilt='90' tilt-axis='90'/>",
            &[[0.0, 0.0, -5.0, 1.0], [0.0, 0.0, 5.0, 0.0], [5.0, 0.0, 0.0, 0.0]],
        ),
        (
            3,
            "<path points='0 0 0, 0 0 10' width='4' feather='2'/>",
            &[[0.6, 0.8, 5.0, 0.5], [0.0, 0.0, 12.1, 0.0]],
        ),
    ];
    for (dimensions, regions, samples) in cases {
        let world = World::of(dimensions, &format!("{ROCKS}{regions}"));
        for &[x, y, z, density] in samples {
            let found = world.density(DVec3::new(x, y, z));
            assert!((found - density).abs() < 1e-9, "{regions} at {x}, {y}, {z}: {found}");
        }
    }
}

#[test]
fn a_picture_is_given_a_thickness() {
    let (name, bytes, row_order) = (c"map".as_ptr(), [255, 0].as_ptr(), bolide::BOLIDE_ROWS_TOP_FIRST);
    let format = bolide::BOLIDE_PICTURE_GRAY8;
    let map =
        bolide::BolidePicture { name, bytes, size: 2, format, width: 2, height: 1, row_stride: 0, row_order };
    let xml = level2(3, &format!("{ROCKS}<picture file='map' width='4km' height='1km' thickness='200'/>"));
    let world = World::new(Field::parse(xml, &[map], Default::default()).unwrap());
    assert_eq!(
        [[-1e3, 99.0], [0.0, 0.0], [1e3, 0.0], [-1e3, 101.0]]
            .map(|[x, z]| world.density(DVec3::new(x, 0.0, z))),
        [1.0, 0.5, 0.0, 0.0]
    );
    let rocks = world.inside(3e3);
    assert!(
        rocks.len().abs_diff(120) < 35
            && rocks.iter().all(|rock| rock.position.z.abs() < 100.0 && rock.position.x < 1e3)
    );
}

#[test]
fn noise_has_its_seed_and_its_threshold() {
    let shares = |more: &str| {
        let world = World::of(2, &format!("{ROCKS}<noise width='1AU' height='1AU' size='1km' {more}/>"));
        Vec::from_iter(
            (0..2500)
                .map(|at| world.density(DVec3::new(f64::from(at % 50), f64::from(at / 50), 0.0) * 1370.0)),
        )
    };
    let mean = |more: &str| shares(more).iter().sum::<f64>() / 2500.0;
    assert!(shares("seed='1'") == shares("seed='1'") && shares("seed='1'") != shares(""));
    for (more, share) in
        [("", 0.5), ("threshold='0.4'", 0.75), ("threshold='0.6'", 0.25), ("threshold='0.7'", 0.08)]
    {
        assert!((mean(more) - share).abs() < 0.04, "{more}: {}", mean(more));
    }
}

/// In each part of a square or a cube, the points number `rate` times the density's integral.
fn follow(world: &World, half: f64, points: &[DVec3], rate: f64) {
    assert!(points.iter().all(|&point| world.density(point) > 0.0));
    let (parts, steps, depth) = if world.is_3d { (2, 44, 44) } else { (4, 240, 1) };
    let part = |point: DVec3| {
        ((point / half + 1.0) * f64::from(parts) / 2.0).floor().dot(DVec3::new(1.0, 4.0, 16.0)) as usize
    };
    let (mut counts, mut expected, step) = ([0.0; 64], [0.0; 64], 2.0 * half / f64::from(steps));
    points.iter().for_each(|&point| counts[part(point)] += 1.0);
    for at in 0..steps * steps * depth {
        let point = (DVec3::from([at % steps, at / steps % steps, at / steps / steps].map(f64::from)) + 0.5)
            * step
            - half;
        let (point, measure) =
            if world.is_3d { (point, step * step * step) } else { (point.with_z(0.0), step * step) };
        expected[part(point)] += rate * measure * world.density(point);
    }
    assert!(points.len() > 2000);
    for (count, expected) in counts.into_iter().zip(expected) {
        assert!(
            (count - expected).abs() <= 4.0 * expected.sqrt() + 0.03 * expected + 1.0,
            "{count} for {expected}"
        );
    }
}

#[test]
fn rocks_and_dots_follow_the_density() {
    let flat = "<noise width='11km' height='11km' size='2km' feather='1km'/>
                <polygon points='-5km -5km, 0 -4km, -3km -3km, -4km 2km' feather='300' density='2'/>
                <path points='0 0, 3km 3km, 5km -2km' width='1km' feather='300' mode='clear'/>";
    let deep = "<ring inner-radius='2km' outer-radius='5km' thickness='1km' tilt='30' tilt-axis='40' feather='400' density='0.3'/>
                <noise width='9km' height='9km' thickness='9km' size='3km' feather='1km' density='0.02'/>
                <shell x='2km' inner-radius='1km' outer-radius='3km' feather='600' density='0.1'/>
                <path points='0 0 0, 3km 3km 3km' width='2km' feather='500' mode='clear'/>";
    for (world, rate) in
        [(World::of(2, &format!("{ROCKS}{flat}")), 3e-4), (World::of(3, &format!("{ROCKS}{deep}")), 3e-7)]
    {
        follow(&world, 6e3, &Vec::from_iter(world.inside(6e3).iter().map(centre)), rate);
        let mut scale = 0.0;
        let dots = world.dots(DVec3::ZERO, 6e3, &mut scale, 5000);
        follow(&world, 6e3, &dots, rate / scale);
    }
}

#[test]
fn dots_fill_a_thin_tilted_ring_and_hold_still() {
    let ring = "<ring inner-radius='70000km' outer-radius='130000km' thickness='100' tilt='27'/>";
    let world = World::of(3, &format!("{ROCKS}{ring}"));
    for (x, half) in [(0.0, 2e8), (1e8, 1e6), (1e8, 2e4)] {
        let (mut scale, middle) = (0.0, DVec3::X * x);
        let first = world.dots(middle, half, &mut scale, 3000);
        assert!((1800..=3000).contains(&first.len()), "{} in {half}", first.len());
        let shared = |dots: &[DVec3]| {
            Vec::from_iter(dots.iter().copied().filter(|dot| (dot.x - x).abs() < 0.8 * half))
        };
        assert!(
            shared(&world.dots(middle + DVec3::X * 0.1 * half, half, &mut scale, 3000)) == shared(&first)
        );
        assert!(world.dots(middle, half, &mut scale, 300).iter().all(|dot| first.contains(dot)));
    }
}

#[test]
fn each_population_has_its_own_regions_sizes_styles_and_tag() {
    for dimensions in [2, 3] {
        let world = World::of(
            dimensions,
            "<blob radius='3km' feather='0' rocks='ice'/><blob x='1km' radius='1km' feather='0' rocks='gold'/>
             <blob x='1km' radius='300' feather='0' mode='clear' rocks='ice'/><blob x='-1km' radius='500' feather='0' mode='clear'/>
             <rocks name='ice' min-radius='10' max-radius='20' per-km='100'/>
             <rocks name='gold' min-radius='1' max-radius='3' per-km='2000' styles='gold, blue: 3' tag='7'/>
             <style name='white' tag='2'/><style name='blue' weight='0'/><style name='gold' weight='0'/>",
        );
        let (gold, ice): (Vec<Rock>, Vec<Rock>) =
            world.inside(3e3).into_iter().partition(|rock| rock.tag == 7);
        let from = |rock: &Rock, x: f64| centre(rock).distance(DVec3::X * x);
        assert!(
            ice.len() > 2000
                && ice.iter().all(|rock| rock.radius >= 10.0 && (rock.style, rock.tag) == (0, 2))
        );
        assert!(ice.iter().all(|rock| from(rock, 1e3) > 300.0 && from(rock, -1e3) > 500.0));
        assert!(gold.iter().all(|rock| rock.radius <= 3.0 && rock.style > 0 && from(rock, 1e3) < 1e3));
        assert!(gold.iter().any(|rock| from(rock, 1e3) < 300.0));
        assert!(
            (gold.iter().filter(|rock| rock.style == 2).count() as f64 / gold.len() as f64 - 0.25).abs()
                < 0.025
        );
        assert_eq!([1e3, 1.5e3, -1e3, 2.5e3].map(|x| world.density(DVec3::X * x)), [1.0, 2.0, 0.0, 1.0]);
    }
}
