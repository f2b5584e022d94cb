//! Exact casts, against a search of every edge of every rock.

use crate::handles::*;
use crate::mining::circle;
use crate::support::{allocations::allocations, *};
use bolide::*;
use glam::DVec2;

pub fn ray(origin: DVec2, way: DVec2, max_distance: f64) -> BolideRockCast {
    let (origin, direction) = (origin.extend(0.0).into(), way.extend(0.0).into());
    BolideRockCast { origin, direction, max_distance, ..Default::default() }
}

impl Field {
    pub fn hit(&self, cast: BolideRockCast) -> Outcome<BolideRockHit> {
        let mut hit = BolideRockHit::default();
        outcome(unsafe { bolide_field_cast(self.0, &cast, &mut hit) }).map(|()| hit)
    }
}

fn edges(outline: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// 0 inside.
pub fn clearance(outline: &[DVec2], at: DVec2) -> f64 {
    let crossings = edges(outline)
        .filter(|(a, b)| (a.y > at.y) != (b.y > at.y) && ((b - a).perp_dot(at - a) > 0.0) == (b.y > a.y));
    let to_edge = |(a, b): (DVec2, DVec2)| {
        at.distance(a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    if crossings.count() % 2 == 1 { 0.0 } else { edges(outline).map(to_edge).fold(f64::MAX, f64::min) }
}

/// How far along a ray meets an outline.
pub fn first_edge(outline: &[DVec2], from: DVec2, way: DVec2) -> Option<f64> {
    let crossed =
        edges(outline).filter(|(a, b)| (way.perp_dot(a - from) > 0.0) != (way.perp_dot(b - from) > 0.0));
    let distances = crossed.map(|(a, b)| (a - from).perp_dot(b - a) / way.perp_dot(b - a));
    let first = distances.filter(|&along| along >= 0.0).min_by(f64::total_cmp);
    if clearance(outline, from) == 0.0 { Some(0.0) } else { first }
}

fn scarred(x: f64, rng: &mut Rng) -> Field {
    let field = Field::of(&format!(
        "<rocks min-radius='10' max-radius='100' per-km2='90'/><style/><style preset='classic'/>
         <blob x='{x}' radius='700' feather='0'/><rock x='{x}' y='200' radius='120' spin='9'/>"
    ));
    for rock in field.rect(square(x, 0.0, 1e3)).iter().step_by(2) {
        field.tag(rock.id, rng.below(4)).unwrap();
        for _ in 0..3 {
            field
                .carve(rock, circle(rng.vector(rock.radius.into()).truncate(), rock.radius / 3.0), 0.0)
                .unwrap();
        }
    }
    field
}

#[test]
fn a_cast_stops_where_it_first_touches_a_rock_that_it_may_hit() {
    for (seed, x) in [(1, 0.0), (2, 80.0 * AU)] {
        let (mut rng, mut kinds) = (Rng::new(seed), [0; 3]);
        let field = scarred(x, &mut rng);
        let rocks = field.rect(square(x, 0.0, 1e3));
        for case in 0..cases(250) {
            let (start, way) =
                (rng.vector(600.0).truncate().round(), DVec2::from_angle(rng.between(0.0, 7.0)));
            let cast = BolideRockCast {
                radius: rng.pick(&[0.0, 0.0, 0.5, 30.0]),
                time: rng.between(-1e3, 1e3),
                min_radius: rng.pick(&[0.0, 0.0, 20.0]),
                ignored: rng.pick(&rocks).id,
                tag_mask: rng.pick(&[0, 0, 1]),
                tag: rng.below(4),
                style: rng.pick(&[BOLIDE_ANY_STYLE, BOLIDE_ANY_STYLE, 1]),
                ..ray(start + DVec2::new(x, 0.0), 3.0 * way, rng.pick(&[0.0, 100.0, 900.0, 900.0]))
            };
            let may_hit = |rock: &&BolideRock| {
                rock.radius >= cast.min_radius
                    && rock.id != cast.ignored
                    && rock.tag & cast.tag_mask == cast.tag & cast.tag_mask
                    && [BOLIDE_ANY_STYLE, rock.style].contains(&cast.style)
                    && way.perp_dot(DVec2::new(rock.x - x, rock.y) - start).abs()
                        < f64::from(rock.radius) + 31.0
            };
            let shapes = Vec::from_iter(rocks.iter().filter(may_hit).map(|rock| {
                let outline = field.outline(rock, BOLIDE_LOD_FULL, cast.time).unwrap();
                (
                    rock.id,
                    Vec::from_iter(outline.iter().map(|it| it + DVec2::new(rock.x - x, rock.y) - start)),
                )
            }));
            let found = field.hit(cast);
            let end = found.as_ref().map_or(cast.max_distance, |hit| hit.distance);
            // Nothing is touched earlier: no edge crosses the way, and no corner is within the radius of it.
            for (_, outline) in shapes.iter().filter(|_| end > 0.01 || found.is_err()) {
                let way_so_far = [DVec2::ZERO, way * (end - 0.01).max(1e-9)];
                assert!(
                    first_edge(outline, DVec2::ZERO, way).is_none_or(|along| along > end - 0.01),
                    "case {case}"
                );
                assert!(
                    way_so_far.iter().all(|&at| clearance(outline, at) >= cast.radius - 1e-3),
                    "case {case}"
                );
                assert!(
                    outline.iter().all(|&at| clearance(&way_so_far, at) >= cast.radius - 1e-3),
                    "case {case}"
                );
            }
            let Ok(hit) = found else {
                refused(found, BOLIDE_NOT_FOUND, &["max_distance"]);
                kinds[0] += 1;
                continue;
            };
            let outline = &shapes.iter().find(|shape| shape.0 == hit.id).expect("it may be hit").1;
            let (centre, normal) = (way * hit.distance, wide(hit.normal).truncate());
            assert!(
                clearance(outline, centre) <= cast.radius + 1e-3 && (normal.length() - 1.0).abs() < 1e-6,
                "case {case}"
            );
            if hit.distance > 0.0 {
                let point = DVec2::new(hit.point.x - x, hit.point.y) - start;
                assert!(
                    (point + normal * cast.radius).distance(centre) < 0.01 && normal.dot(way) <= 0.0,
                    "case {case}"
                );
            }
            kinds[1 + usize::from(hit.distance > 0.0)] += 1;
        }
        assert!(kinds.iter().all(|&count| count >= 10), "{kinds:?}");
    }
}

#[test]
fn a_ray_from_far_away_hits_the_same_point() {
    let field = Field::of("<rock x='70AU' radius='2' spin='10'/>");
    let from =
        |x: f64| field.hit(BolideRockCast { time: 1e9, ..ray(DVec2::new(x, 0.5), DVec2::X, 1e14) }).unwrap();
    let (near, far) = (from(70.0 * AU - 9.0), from(-70.0 * AU));
    assert!((near.point.x - far.point.x).abs() < 0.01 && wide(near.normal).distance(wide(far.normal)) < 1e-6);
}

#[test]
fn casts_allocate_nothing() {
    let field = scarred(0.0, &mut Rng::new(3));
    let sweep = |y: i32| BolideRockCast { radius: 5.0, ..ray(DVec2::new(-900.0, y.into()), DVec2::X, 2e3) };
    assert_eq!(allocations(|| (0..200).step_by(10).for_each(|y| _ = field.hit(sweep(y)).unwrap())), 0);
}
