//! Where the rocks of version 2 are, in two and three dimensions.

use crate::handles::*;
use crate::support::*;
use crate::worlds::*;
use bolide::*;
use glam::{DQuat, DVec2, DVec3};
use std::collections::BTreeSet;
use std::f64::consts::{PI, TAU};

const SQUARE: &str = "<rectangle width='100km' height='100km' THICK";

/// What gives rocks this far apart.
fn per_km(dimensions: u32, spacing: f64) -> f64 {
    libm::pow(1e3 / spacing, dimensions.into())
}

fn measure(dimensions: u32, rock: &Rock) -> f64 {
    libm::pow(rock.radius.into(), dimensions.into()) * if dimensions == 3 { PI * 4.0 / 3.0 } else { PI }
}

/// The least room between any two, by a sweep along x.
fn least_room(rocks: &[Rock]) -> f64 {
    let left = |rock: &Rock| rock.position.x - f64::from(rock.radius);
    let (mut rocks, mut least) = (rocks.to_vec(), f64::MAX);
    rocks.sort_by(|a, b| left(a).total_cmp(&left(b)));
    for (index, rock) in rocks.iter().enumerate() {
        let end = left(rock) + 2.0 * f64::from(rock.radius) + least + 1.0;
        let near = rocks[index + 1..].iter().take_while(|other| left(other) < end);
        least = near.fold(least, |least, other| least.min(room(rock, other)));
    }
    least
}

/// Two populations, from sparse to overfull, in regions of every kind, near the origin or far from it.
fn any_level(rng: &mut Rng, dimensions: u32) -> (World, DVec3, f64, f64) {
    let (min, gap) = (rng.magnitude(0.0, 2.0), rng.pick(&[0.0, 0.5, 2.0]));
    let (spacing, gap) = (min * rng.pick(&[2.0, 5.0, 10.0, 40.0]), min * gap);
    let half = spacing * if dimensions == 3 { 4.0 } else { 12.0 };
    let middle = DVec3::new(1.0, -0.5, f64::from(dimensions - 2)) * rng.pick(&[0.0, -80.0 * AU, 9e13]);
    let (z, slab) = (format!("z='{}'", middle.z), format!("thickness='{}' tilt='25'", 1.5 * half));
    let (z, slab, third) = if dimensions == 3 { (&*z, &*slab, " 0") } else { ("", "", "") };
    let at = format!("x='{}' y='{}' {z}", middle.x, middle.y);
    let [first, second] = [1.0, rng.pick(&[1.0, 3.0])].map(|factor: f64| {
        let (max, exponent) = (min * factor * rng.pick(&[1.0, 1.5, 8.0, 30.0]), rng.pick(&[2.5, 3.0, 4.5]));
        let rate = per_km(dimensions, spacing * factor);
        format!(
            "min-radius='{}' max-radius='{max}' per-km='{rate}' gap='{}' exponent='{exponent}'",
            min * factor,
            gap * factor
        )
    });
    let (wide, feather) = (3.0 * half, rng.pick(&[0.0, half / 2.0]));
    let body = format!(
        "<rocks {first}/><rocks name='b' {second}/>
         <noise {at} {slab} width='{wide}' height='{wide}' angle='20' feather='{feather}' size='{half}' density='{}'/>
         <blob {at} radius='{half}' density='{}'/><blob {at} radius='{spacing}' mode='clear'/>
         <polygon {at} {slab} rocks='b' points='0 0, {half} 0, 0 -{half}' feather='{feather}'/>
         <path {at} rocks='b' width='{half}' points='-{half} 0{third}, 0 {half}{third}' density='0.5'/>
         <rock {at} radius='{}'/>",
        rng.pick(&[0.05, 1.0]),
        rng.pick(&[0.0, 5.0]),
        1.5 * spacing,
    );
    (World::of(dimensions, &body), middle, half, gap)
}

#[test]
fn no_rocks_overlap_and_every_way_of_asking_agrees() {
    let mut totals = [0; 4];
    for (case, dimensions) in (0..cases(80)).zip([2, 3].into_iter().cycle()) {
        let mut rng = Rng::new(case);
        let (world, middle, half, gap) = any_level(&mut rng, dimensions);
        let rocks = world.around(middle, half);
        totals[dimensions as usize] += rocks.len();
        assert!(least_room(&rocks) >= gap * (1.0 - 1e-9), "case {case}");
        assert!(rocks.windows(2).all(|pair| pair[0].id != pair[1].id), "case {case}");
        for rock in rocks.iter().step_by(7) {
            assert_eq!(world.rock(rock.id).as_ref(), Ok(rock), "case {case}");
        }

        // Whole metres round nothing, however far out.
        let (axis, whole) = (rng.below(dimensions) as usize, half.ceil());
        let (along, cut) = (DVec3::AXES[axis], (rng.between(0.1, 0.9) * whole).round());
        let parts = [(cut - whole, cut), (cut, whole - cut)].map(|(shift, reach)| {
            world.try_within(middle + along * shift, (1.0 - along) * whole + along * reach, 0.0).unwrap()
        });
        let mut pieced = parts.concat();
        pieced.sort_by_key(|rock| rock.id);
        pieced.dedup();
        assert!(pieced == world.around(middle, whole), "case {case}");

        let least = rocks.get(rocks.len() / 2).map_or(1.0, |rock| rock.radius);
        let large = Vec::from_iter(rocks.iter().copied().filter(|rock| rock.radius >= least));
        assert!(world.try_within(middle, DVec3::splat(half), least) == Ok(large), "case {case}");
    }
    assert!(totals[2] > 5000 && totals[3] > 3000, "{totals:?}");
}

#[test]
fn more_density_gives_more_rocks_until_a_fifth_or_more_is_covered() {
    for (dimensions, sizes, per_km, half) in [
        (2, "min-radius='5' max-radius='500' gap='10'", 60.0, 5000.0),
        (2, "min-radius='10' max-radius='10'", 200.0, 1000.0),
        (2, "min-radius='10' max-radius='20' exponent='0'", 100.0, 1500.0),
        (2, "min-radius='1' max-radius='30' exponent='4'", 5000.0, 150.0),
        (3, "min-radius='10' max-radius='20'", 3000.0, 200.0),
    ] {
        let rocks = [1, 2, 4, 8, 16, 32, 64].map(|density| {
            World::of(
                dimensions,
                &format!("<rocks {sizes} per-km='{per_km}'/>{SQUARE} density='{density}'/>"),
            )
            .inside(half)
        });
        let counts = rocks.each_ref().map(Vec::len);
        assert!(counts.is_sorted() && counts[6] > 2 * counts[0], "{sizes}: {counts:?}");
        let cover = rocks[6].iter().map(|rock| measure(dimensions, rock)).sum::<f64>()
            / libm::pow(2.0 * half, dimensions.into());
        assert!(cover > if dimensions == 3 { 0.2 } else { 0.28 }, "{sizes}: {cover}");
        assert!(least_room(&rocks[6]) >= 0.0);
    }
}

#[test]
fn the_count_is_right_in_thin_fields_of_any_rate() {
    let mut rng = Rng::new(1);
    for (case, dimensions) in (0..cases(12)).zip([2, 3].into_iter().cycle()) {
        let (spacing, density) = (rng.magnitude(1.3, 9.0), rng.pick(&[1e-3, 1.0, 20.0]));
        let (rate, wide) = (per_km(dimensions, spacing) / density, 200.0 * spacing);
        let shape = if dimensions == 3 { "sphere" } else { "blob feather='0'" };
        let body = format!(
            "<rocks min-radius='0.6' max-radius='3' per-km='{rate}'/><{shape} radius='{wide}' density='{density}'/>"
        );
        let count = World::of(dimensions, &body)
            .inside(spacing * libm::pow(15_000.0, 1.0 / f64::from(dimensions)) / 2.0)
            .len();
        assert!(count.abs_diff(15_000) < 500, "case {case}: {count}");
    }
}

#[test]
fn the_cover_is_what_the_manual_says() {
    for (asked, cover) in
        [(0.02, 0.02), (0.05, 0.047), (0.1, 0.087), (0.25, 0.17), (0.5, 0.25), (0.8, 0.3), (9.0, 0.3)]
    {
        let rate: f64 = asked / (PI * 100.0);
        let (body, half) = (
            format!("<rocks min-radius='10' max-radius='10' per-km='{}'/>", rate * 1e6),
            f64::sqrt(2e6 / cover),
        );
        let count = World::of(2, &format!("{body}{SQUARE}/>")).inside(half).len() as f64;
        let found = count * PI * 100.0 / (4.0 * half * half);
        assert!((found / cover - 1.0).abs() < 0.025, "{found} for {asked}");
    }
}

#[test]
fn sizes_follow_the_power_law_across_the_octaves() {
    let world =
        World::of(2, &format!("<rocks min-radius='3' max-radius='100' per-km='2' exponent='2'/>{SQUARE}/>"));
    let mut radii = Vec::from_iter(world.inside(5e4).iter().map(|rock| f64::from(rock.radius)));
    radii.sort_by(f64::total_cmp);
    assert!(radii[0] >= 3.0 && radii[radii.len() - 1] <= 100.0);
    for (rank, radius) in radii.iter().enumerate() {
        assert!((rank as f64 / radii.len() as f64 - (1.0 - 3.0 / radius) / 0.97).abs() < 0.015, "{radius}");
    }
}

#[test]
fn no_grid_shows() {
    // The rates fill different shares of their densest band.
    for (dimensions, half, rate) in [(2, 3e4, 1.0), (2, 3e4, 0.3), (3, 6e3, 1.0), (3, 6e3, 3.0)] {
        let world = World::of(
            dimensions,
            &format!("<rocks min-radius='1' max-radius='1' per-km='{rate}'/>{SQUARE}/>"),
        );
        let rocks = world.inside(half);
        // The power at a wavelength is exponential with a mean of 1 for random points. A grid is a peak, and one
        // rock to a cell is a lack of long waves.
        let power = |waves: u32, along: DVec3| {
            let phases = rocks
                .iter()
                .map(|rock| libm::sincos(TAU * f64::from(waves) * centre(rock).dot(along) / (2.0 * half)));
            phases.map(DVec2::from).sum::<DVec2>().length_squared() / rocks.len() as f64
        };
        let directions = [DVec3::X, DVec3::AXES[dimensions as usize - 1], DVec3::ONE];
        let powers = Vec::from_iter((1..=100).flat_map(|waves| directions.map(|along| power(waves, along))));
        assert!(powers.iter().all(|&power| power < 12.0));
        assert!((0.55..1.5).contains(&(powers[..45].iter().sum::<f64>() / 45.0)));
        assert_eq!(BTreeSet::from_iter(rocks.iter().map(|rock| rock.seed)).len(), rocks.len());
    }
}

#[test]
fn rocks_in_3d_are_turned_and_tumble_every_way_alike() {
    let world =
        World::of(3, &format!("<rocks min-radius='4' max-radius='4' per-km='1' max-spin='90'/>{SQUARE}/>"));
    let rocks = world.inside(1e4);
    let turn = |rock: &Rock| {
        DQuat::from_array([rock.rotation.x, rock.rotation.y, rock.rotation.z, rock.rotation.w].map(f64::from))
    };
    assert!(
        rocks.iter().all(
            |rock| (turn(rock).length() - 1.0).abs() < 1e-6 && wide(rock.spin).length() < PI / 2.0 + 1e-6
        )
    );
    // On a sphere, each coordinate is uniform.
    let directions: [&dyn Fn(&Rock) -> DVec3; 3] =
        [&|rock| wide(rock.spin).normalize(), &|rock| turn(rock) * DVec3::X, &|rock| turn(rock) * DVec3::Z];
    for (direction, axis) in directions.iter().flat_map(|direction| [0, 1, 2].map(|axis| (direction, axis))) {
        for edge in [-0.8, -0.3, 0.5] {
            let below = rocks.iter().filter(|rock| direction(rock)[axis] < edge).count() as f64;
            assert!((below / rocks.len() as f64 - (edge + 1.0) / 2.0).abs() < 0.02);
        }
    }
}

#[test]
fn a_belt_at_80_au_has_its_own_ids_and_fine_places() {
    for (rate, belt) in [(3.0, "thickness='1AU' tilt='12'"), (1e5, "thickness='1000km'")] {
        let body = format!(
            "<rocks min-radius='1' max-radius='2' per-km='{rate}'/><ring inner-radius='70AU' outer-radius='80AU' {belt}/>"
        );
        let (world, half, mut ids) = (World::of(3, &body), 2e3 / libm::cbrt(rate), BTreeSet::new());
        let tilt = DQuat::from_rotation_x(if rate < 10.0 { 12f64.to_radians() } else { 0.0 });
        for step in 0..12 {
            let rocks = world.around(
                tilt * DQuat::from_rotation_z(TAU * f64::from(step) / 12.0) * DVec3::X * 79.9 * AU,
                half,
            );
            assert!(
                rocks.len() > 35
                    && rocks.iter().all(|rock| ids.insert(rock.id) && world.rock(rock.id) == Ok(*rock))
            );
            assert!(
                rocks.iter().any(|rock| rock.position.x.fract() != 0.0 && rock.position.y.fract() != 0.0)
            );
        }
    }
}

#[test]
fn ids_reach_as_far_as_the_manual_says() {
    for (region, rate) in [
        ("width='160AU' height='160AU' thickness='200000km'", 120_000.0),
        ("width='160AU' height='160AU' thickness='50AU'", 4.0),
        ("width='160AU' height='160AU' thickness='160AU'", 0.12),
        ("x='600AU' z='-600AU' width='1.6AU' height='1.6AU' thickness='1.6AU'", 120_000.0),
        ("y='600AU' z='600AU' width='2e6km' height='2e6km' thickness='2e6km' density='64'", 1e9),
    ] {
        let load = |rate: f64| {
            let body =
                format!("<rocks min-radius='0.02' max-radius='0.02' per-km='{rate}'/>\n<box {region}/>");
            Field::try_stored(&level2(3, &body), None, 0)
        };
        load(rate).unwrap();
        if rate < 1e9 {
            refused(load(1.2 * rate), BOLIDE_BAD_FILE, &["line 2", "ids would repeat"]);
        }
    }
}

#[test]
fn an_id_that_no_query_gives_finds_nothing() {
    for dimensions in [2, 3] {
        let body = format!(
            "<rocks min-radius='5' max-radius='20' per-km='{}'/>{SQUARE}/>",
            per_km(dimensions, 25.0)
        );
        let world = World::of(dimensions, &body);
        let (mut rng, mut missing) = (Rng::new(1), 0);
        for rock in world.inside(if dimensions == 3 { 80.0 } else { 200.0 }) {
            for bit in [0, 1, 40 + 64, 41 + 64, 43 + 64, 39 + 64, rng.below(128)] {
                let flip = 1u128 << bit;
                let id =
                    BolideRockId { high: rock.id.high ^ (flip >> 64) as u64, low: rock.id.low ^ flip as u64 };
                match world.rock(id) {
                    Ok(found) => {
                        assert!(found.id == id && world.around(centre(&found), 1.0).contains(&found))
                    }
                    Err(failure) => missing += usize::from(failure.0 == BOLIDE_NOT_FOUND),
                }
            }
        }
        assert!(missing > 300, "{missing}");
    }
}
