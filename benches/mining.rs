//! Exact casts against the search for a bounding circle, and a bite from a field's rock against one from its outline.

#[path = "../tests/fields/handles.rs"]
mod handles;
mod support;

use bolide::*;
use glam::DVec2;
use handles::*;
use support::*;

fn hit(field: &Field, cast: &BolideRockCast) -> bool {
    unsafe { call!(bolide_field_cast(field.0, cast, &mut BolideRockHit::default())) == BOLIDE_OK }
}

/// The same ray, stopped at the first bounding circle, with a filter that no rock passes: it only finds the circles.
fn to_first_circle(field: &Field, ray: &BolideRockCast, reach: f64) -> BolideRockCast {
    let (from, way) = (DVec2::new(ray.origin.x, ray.origin.y), DVec2::new(ray.direction.x, ray.direction.y));
    let entry = |rock: &BolideRock| {
        let (offset, radius) = (DVec2::new(rock.x, rock.y) - from, f64::from(rock.radius));
        let half = (radius * radius - way.perp_dot(offset) * way.perp_dot(offset)).sqrt();
        (way.dot(offset) + half >= 0.0).then(|| (way.dot(offset) - half).max(0.0))
    };
    let first = field.rect(square(from.x, from.y, reach)).iter().filter_map(entry).fold(reach, f64::min);
    BolideRockCast { max_distance: first, tag_mask: 1, tag: 1, ..*ray }
}

fn casts(name: &str, rocks: &str, reach: f64) {
    let (field, mut rng) =
        (Field::of(&format!("<rocks {rocks}/><rectangle width='999km' height='999km'/>")), Rng::new(1));
    let rays = Vec::from_iter((0..200).map(|_| BolideRockCast {
        origin: rng.vector(1e5).with_z(0.0).into(),
        direction: DVec2::from_angle(rng.between(0.0, 7.0)).extend(0.0).into(),
        max_distance: reach,
        ..Default::default()
    }));
    let circles = Vec::from_iter(rays.iter().map(|ray| to_first_circle(&field, ray, reach)));
    let sweeps = Vec::from_iter(rays.iter().map(|ray| BolideRockCast { radius: 5.0, ..*ray }));
    let all = |casts: &[BolideRockCast]| casts.iter().filter(|cast| hit(&field, cast)).count();
    let [exact, rough, swept] =
        race([&mut || _ = all(&rays), &mut || _ = all(&circles), &mut || _ = all(&sweeps)]);
    let job = format!("an exact ray in a {name} field, of which {} in 200 hit", all(&rays));
    report(&job, exact / 200.0, "finding its first circle", rough / 200.0, Target::Within(3.0));
    report("a circle of 5 m along it", swept / 200.0, "the ray", exact / 200.0, Target::Floor);
}

/// Each turn bites a rock and makes it whole again.
fn bites(carved_before: usize) -> impl FnMut() {
    let field = Field::of(
        "<rocks min-radius='20' max-radius='50' per-km2='20'/><rectangle width='99km' height='99km'/>",
    );
    let mut cut = BolideCut::default();
    abi!(bolide_cut_init(&mut cut, size_of_val(&cut) as u32, BOLIDE_CUT_CIRCLE));
    (cut.from.x, cut.radius) = (15.0, 6.0);
    let bite = move |field: &Field, rock: &BolideRock| {
        let (origin, parts) = (point(rock.x, rock.y), std::ptr::null_mut());
        abi!(bolide_field_carve_rock(field.0, &rock.id, &cut, &origin, 0.0, &mut 0.0, parts, 0, &mut 0));
    };
    let rocks = field.rect(square(0.0, 0.0, 2e4));
    rocks[1..=carved_before].iter().for_each(|rock| bite(&field, rock));
    move || {
        bite(&field, &rocks[0]);
        field.restore(rocks[0].id).unwrap();
    }
}

fn main() {
    casts("sparse", "min-radius='5' max-radius='200' per-km2='4'", 2e4);
    casts("dense", "min-radius='10' max-radius='100' per-km2='100'", 2e3);
    let [few, many] = race([&mut bites(2000), &mut bites(20_000)]);
    report("a bite from a field's rock among 20,000 carved ones", many, "among 2,000", few, Target::Floor);
}
