//! Each query against a search of all the rocks, with and without changes.

use crate::casts::first_edge;
use crate::handles::*;
use crate::support::{allocations::allocations, *};
use bolide::*;
use glam::DVec2;

fn patchy(x: f64) -> Field {
    Field::of(&format!(
        "<rocks min-radius='4' max-radius='150' per-km2='80'/><blob x='{x}' y='3km' radius='2500'/>
         <arc x='{x}' inner-radius='3km' outer-radius='4km' angle='-90' span='100'/>
         <rock x='{x}' radius='300'/><rock x='{x}' y='-7km' radius='2'/>"
    ))
}

fn hit(field: &Field, rock: &BolideRock, from: BolidePoint, way: DVec2) -> Option<f64> {
    let start = DVec2::new(from.x - rock.x, from.y - rock.y);
    let is_near = way.perp_dot(start).abs() <= f64::from(rock.radius);
    is_near.then(|| first_edge(&field.outline(rock, BOLIDE_LOD_FULL, 0.0).unwrap(), start, way))?
}

#[test]
fn queries_match_a_search_of_every_rock() {
    let mut hits = 0;
    for (seed, x) in [(1, 0.0), (2, 80.0 * AU)] {
        let (field, mut rng) = (patchy(x), Rng::new(seed));
        let mut rocks = field.rect(square(x, 0.0, 1e5));
        for case in 0..cases(300) {
            let at = point(x + rng.between(-8e3, 8e3), rng.between(-8e3, 8e3));
            let index = rng.below(rocks.len() as u32) as usize;
            let rock = rocks[index];
            match case % 12 {
                0 => field.destroy(rocks.remove(index).id).unwrap(),
                1 => {
                    field.shift(rock.id, at.y + x, at.x - x).unwrap();
                    let flags = rock.flags | BOLIDE_ROCK_MOVED;
                    rocks[index] = BolideRock { x: at.y + x, y: at.x - x, rotation: 1.0, flags, ..rock };
                }
                2 => {
                    let radius = rng.magnitude(0.0, 2.8) as f32;
                    field.resize(rock.id, radius).unwrap();
                    rocks[index] = BolideRock { radius, flags: rock.flags | BOLIDE_ROCK_RESIZED, ..rock };
                }
                3 => rocks.push(field.add(at.x, -at.y, 30.0)),
                _ => {}
            }
            rocks = sorted(rocks);
            let keep =
                |test: &dyn Fn(&BolideRock) -> bool| rocks.iter().copied().filter(test).collect::<Vec<_>>();
            let (reach, least) = (rng.magnitude(1.0, 4.3), rng.pick(&[0.0, 0.0, 20.0]));

            let touching = keep(&|rock| rock.radius >= least && distance(rock, at) <= reach);
            assert!(field.circle(at, reach, least).unwrap() == touching, "case {case}");
            let area = square(at.x, at.y, reach);
            let closest = |rock: &BolideRock| {
                point(rock.x.clamp(area.min_x, area.max_x), rock.y.clamp(area.min_y, area.max_y))
            };
            assert!(field.rect(area) == keep(&|rock| distance(rock, closest(rock)) <= 0.0), "case {case}");
            let sector = |x: f64, y: f64| ((x / 1e3).floor() as i64, (y / 1e3).floor() as i64);
            let (column, row) = sector(rock.x, rock.y);
            assert!(
                field.sector(column, row) == keep(&|rock| sector(rock.x, rock.y) == (column, row)),
                "case {case}"
            );

            let nearest = touching.iter().min_by(|a, b| distance(a, at).total_cmp(&distance(b, at)));
            assert_eq!(
                field.nearest(at, reach, least).ok(),
                nearest.map(|rock| (*rock, distance(rock, at).max(0.0)))
            );

            let way = DVec2::from_angle(rng.between(0.0, 7.0));
            let first = rocks.iter().filter_map(|rock| hit(&field, rock, at, way)).min_by(f64::total_cmp);
            match (
                field.cast(at, point(3.0 * way.x, 3.0 * way.y), 4.0 * reach),
                first.filter(|&along| along <= 4.0 * reach),
            ) {
                (Ok((rock, along)), Some(first)) => {
                    assert!(
                        (along - first).abs() < 1e-4
                            && (hit(&field, &rock, at, way).unwrap() - first).abs() < 1e-4
                    );
                    hits += 1;
                }
                (Err((BOLIDE_NOT_FOUND, _)), None) => {}
                other => panic!("case {case}: {other:?}"),
            }
        }
    }
    assert!(hits > 50, "{hits}");
}

#[test]
fn searches_cross_empty_space() {
    let field = Field::of(
        "<rocks min-radius='10' max-radius='2km' per-km2='0.5'/><ring inner-radius='70AU' outer-radius='80AU'/>",
    );
    let (_, along) = field.cast(point(0.0, 0.0), point(1e-310, 2e-310), f64::MAX).unwrap();
    assert!((along - 70.0 * AU).abs() < 1e6);
    refused(
        field.cast(point(81.0 * AU, 0.0), point(0.0, 1.0), f64::MAX),
        BOLIDE_NOT_FOUND,
        &["max_distance"],
    );
    let from = point(80.0 * AU + 1e9, 0.0);
    let (rock, apart) = field.nearest(from, f64::MAX, 0.0).unwrap();
    assert_eq!(field.circle(from, apart, 0.0).unwrap(), [rock]);
    assert_eq!(patchy(0.0).nearest(point(0.0, -50.0 * AU), f64::MAX, 0.0).unwrap().0.y, -7e3);
    assert!(field.circle(point(0.0, 0.0), 69.9 * AU, 0.0).unwrap().is_empty());
    refused(field.nearest(point(0.0, 0.0), f64::MAX, 0.0), BOLIDE_LIMIT_EXCEEDED, &["max_query_rocks"]);
}

#[test]
fn the_nearest_rock_is_found_where_none_is_generated() {
    let from = point(0.0, 900.0);
    for field in [patchy(0.0), Field::of("<rock radius='300'/>")] {
        assert_eq!(
            field.nearest(from, f64::MAX, 200.0).map(|(rock, apart)| (rock.radius, apart)),
            Ok((300.0, 600.0))
        );
        refused(field.nearest(from, f64::MAX, 301.0), BOLIDE_NOT_FOUND, &[]);
    }
}

#[test]
fn too_much_is_refused_before_any_rock_is_placed() {
    let field = Field::load("levels/solar-system.xml").unwrap();
    let line = BolideRect { min_x: -80.0 * AU, min_y: 0.0, max_x: 80.0 * AU, max_y: 0.0 };
    for (area, least) in [
        (square(0.0, 0.0, 80.0 * AU), 0.0),
        (square(0.0, 0.0, 80.0 * AU), 1999.0),
        (square(2.3 * AU, 0.0, 2e6), 0.0),
        (line, 0.0),
    ] {
        let (mut rock, mut count) = (BolideRock::default(), 1);
        let status = unsafe { bolide_field_rocks_in_rect(field.0, &area, least, &mut rock, 1, &mut count) };
        assert_eq!((status, count, rock), (BOLIDE_LIMIT_EXCEEDED, 0, BolideRock::default()));
    }
    assert!(field.try_rect(square(2.3 * AU, 0.0, 2e6), 1500.0).unwrap().len() > 1000);
    assert_eq!(field.try_rect(square(0.0, 0.0, 80.0 * AU), 2001.0).unwrap().len(), 2);
}

#[test]
fn an_absurd_level_is_refused_and_never_hangs() {
    let xml = level(
        "<rocks min-radius='0.01' max-radius='1e7' per-km2='1e6' exponent='0'/><blob radius='1AU' density='64'/>",
    );
    let field = Field::parse(xml, &[], BolideFieldOptions { max_query_rocks: 100_000, ..Default::default() })
        .unwrap();
    refused(field.try_rect(square(0.0, 0.0, 0.0), 0.0), BOLIDE_LIMIT_EXCEEDED, &[]);
    refused(field.nearest(point(0.0, 0.0), 1.0, 0.0), BOLIDE_LIMIT_EXCEEDED, &[]);
    refused(field.cast(point(0.0, 0.0), point(1.0, 0.0), 1e9), BOLIDE_LIMIT_EXCEEDED, &[]);
}

#[test]
fn threads_with_small_stacks_share_a_field() {
    let field = Field::load("levels/solar-system.xml").unwrap();
    let ask = || {
        let at = point(2.3 * AU, 0.0);
        (
            field.rect(square(at.x, 0.0, 3e4)),
            field.nearest(at, AU, 0.0),
            field.cast(point(0.0, 0.0), at, 1e14),
        )
    };
    let expected = ask();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            std::thread::Builder::new()
                .stack_size(128 << 10)
                .spawn_scoped(scope, || assert!(ask() == expected))
                .unwrap();
        }
    });
}

#[test]
fn queries_allocate_nothing() {
    let (field, mut rocks, mut dots, mut count) =
        (patchy(0.0), vec![Default::default(); 4096], [point(0.0, 0.0); 99], 0);
    let (moved, area) = (field.add(0.0, 1e3, 5.0).id, square(0.0, 0.0, 1e4));
    let calls = allocations(|| {
        ok(unsafe { bolide_field_rocks_in_rect(field.0, &area, 0.0, rocks.as_mut_ptr(), 4096, &mut count) });
        ok(unsafe { bolide_field_dots(field.0, &area, &mut 0.0, dots.as_mut_ptr(), 99, &mut count) });
        field.rock(rocks[0].id).unwrap();
        field.nearest(point(9e3, 0.0), 1e5, 0.0).unwrap();
        field.cast(point(9e3, 0.0), point(-1.0, 0.0), 1e5).unwrap();
        field.shift(moved, 1.0, 1e3).unwrap();
    });
    assert_eq!(calls, 0);
}
