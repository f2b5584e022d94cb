//! 100 even points on each of 1,000 random cubics in a plane, which is all that lyon handles.

mod support;

use bolide::*;
use glam::Vec3;
use lyon_algorithms::measure::{PathMeasurements, SampleType};
use lyon_algorithms::{math::point, path::Path};
use std::hint::black_box;
use support::slow_cubic::SlowCubic;
use support::*;

const POINTS: usize = 100;
type Row = [BolideVec3; POINTS];

fn evaluate(cubic: &BolideCubic, t: f32) -> Vec3 {
    let u = 1.0 - t;
    Vec3::from(cubic.p0) * (u * u * u)
        + Vec3::from(cubic.p1) * (3.0 * u * u * t)
        + Vec3::from(cubic.p2) * (3.0 * u * t * t)
        + Vec3::from(cubic.p3) * (t * t * t)
}

/// The usual engine method: a table of 30 chords, scanned and interpolated for each point.
fn by_chords(cubic: &BolideCubic, row: &mut Row) {
    const CHORDS: usize = 30;
    let (mut table, mut last) = ([0.0; CHORDS + 1], Vec3::from(cubic.p0));
    for chord in 1..=CHORDS {
        let next = evaluate(cubic, chord as f32 / CHORDS as f32);
        (table[chord], last) = (table[chord - 1] + next.distance(last), next);
    }
    for (index, point) in row.iter_mut().enumerate() {
        let distance = table[CHORDS] * (index as f32 / (POINTS - 1) as f32);
        let end = (1..CHORDS).find(|&chord| table[chord] >= distance).unwrap_or(CHORDS);
        let share = (distance - table[end - 1]) / (table[end] - table[end - 1]);
        *point = evaluate(cubic, ((end - 1) as f32 + share) * (1.0 / CHORDS as f32)).into();
    }
}

fn lyon_path(cubic: &BolideCubic) -> Path {
    let [p0, p1, p2, p3] = [cubic.p0, cubic.p1, cubic.p2, cubic.p3].map(|p| point(p.x, p.y));
    let mut builder = Path::builder();
    builder.begin(p0);
    builder.cubic_bezier_to(p1, p2, p3);
    builder.end(false);
    builder.build()
}

fn main() {
    let mut rng = Rng::new(1);
    let cubics = [(); 1000].map(|()| {
        let [p0, p1, p2, p3] = [(); 4].map(|()| narrow(rng.vector(10.0).with_z(0.0)));
        BolideCubic { p0, p1, p2, p3 }
    });
    let truths = cubics.map(|cubic| SlowCubic::new([cubic.p0, cubic.p1, cubic.p2, cubic.p3].map(wide)));
    // lyon's paths are built beforehand and its table's memory is reused.
    let (paths, mut measure) = (cubics.each_ref().map(lyon_path), PathMeasurements::empty());
    let [mut ours, mut lyons, mut chords, mut plain] =
        [(); 4].map(|()| vec![[BolideVec3::default(); POINTS]; cubics.len()]);

    let mut batch = ours.clone();

    let times = race([
        &mut || {
            abi!(bolide_cubic_even_points_many(
                cubics.as_ptr(),
                1000,
                batch.as_mut_ptr().cast(),
                POINTS as u32
            ))
        },
        &mut || {
            for (cubic, row) in cubics.iter().zip(&mut ours) {
                abi!(bolide_cubic_even_points(cubic, row.as_mut_ptr(), POINTS as u32));
            }
        },
        &mut || {
            for ((path, truth), row) in paths.iter().zip(&truths).zip(&mut lyons) {
                measure.initialize_with_path(path, 1e-4 * truth.length() as f32);
                let mut sampler = measure.create_sampler(path, SampleType::Normalized);
                for (index, point) in row.iter_mut().enumerate() {
                    let position = sampler.sample(index as f32 / (POINTS - 1) as f32).position();
                    *point = BolideVec3 { x: position.x, y: position.y, z: 0.0 };
                }
            }
        },
        &mut || cubics.iter().zip(&mut chords).for_each(|(cubic, row)| by_chords(black_box(cubic), row)),
        &mut || {
            for (cubic, row) in cubics.iter().zip(&mut plain) {
                abi!(bolide_cubic_points(cubic, row.as_mut_ptr(), POINTS as u32));
            }
        },
    ]);
    let [many, even, lyon, table, equal_t] = times.map(|time| time / cubics.len() as f64);
    report("100 even points", even, "lyon's measure at 1e-4", lyon, Target::Faster(6.0));
    report("  for each of 1,000 cubics in one call", many, "the same", lyon, Target::Faster(10.0));
    report("100 even points", even, "a table of 30 chords", table, Target::Faster(3.0));
    report("100 even points", even, "100 points at equal t", equal_t, Target::Floor);

    for (name, rows) in [("Bolide", ours), ("lyon", lyons), ("30 chords", chords)] {
        let errors = rows.iter().zip(&truths).flat_map(|(row, truth)| {
            let place = |index: usize| truth.at_distance(truth.length() * index as f64 / (POINTS - 1) as f64);
            (0..POINTS).map(move |index| wide(row[index]).distance(place(index)) / truth.length())
        });
        println!("worst error of {name}: {:.1e} of the length", errors.fold(0.0, f64::max));
    }
}
