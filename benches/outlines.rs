//! Making 256 ROCKY outlines, against only triangulating them.

mod support;

use bolide::*;
use std::hint::black_box;
use support::*;

const ROCKS: u64 = 256;

fn main() {
    let style = style(BOLIDE_ASTEROID_ROCKY);
    let outlines: Vec<_> = (0..ROCKS).map(|seed| outline(&style, seed, BOLIDE_LOD_FULL)).collect();
    let (mut earcut, mut triangles) = (earcut::Earcut::new(), Vec::<u32>::new());
    let make = |lod: u32| {
        let (mut points, mut count) = ([BolideVec2::default(); BOLIDE_ASTEROID_MAX_POINTS as usize], 0);
        for seed in 0..ROCKS {
            abi!(bolide_asteroid_outline(
                &style,
                seed,
                lod,
                points.as_mut_ptr(),
                points.len() as u32,
                &mut count
            ));
        }
    };
    let times = race([
        &mut || make(BOLIDE_LOD_FULL),
        &mut || make(BOLIDE_LOD_COARSE),
        &mut || {
            for outline in &outlines {
                earcut.earcut(outline.iter().map(|point| [point.x, point.y]), &[], &mut triangles);
                black_box(&triangles);
            }
        },
        &mut || {
            let (curve, mut points) = (BolideCubic::default(), [BolideVec3::default(); 128]);
            (0..ROCKS).for_each(|_| abi!(bolide_cubic_points(&curve, points.as_mut_ptr(), 128)));
        },
    ]);
    let [full, coarse, triangulate, floor] = times.map(|time| time / ROCKS as f64);
    report("a full ROCKY outline", full, "earcut triangulating it", triangulate, Target::Faster(5.0));
    report("a full ROCKY outline", full, "128 points at equal t on a cubic", floor, Target::Floor);
    report("its 12-point outline", coarse, "the full one", full, Target::Within(1.0));
}
