//! The input is a few cubics, on which every call is made.

#![no_main]

use bolide::*;
use bolide_fuzz::*;

const SIZE: f32 = 8.0;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let input = &mut Input(data);
    let cubics = input.several(4, |input| {
        let [p0, p1, p2, p3] = [(); 4].map(|()| input.vec3(SIZE));
        BolideCubic { p0, p1, p2, p3 }
    });
    let count = input.below(256) * input.pick(&[1, 1, 3]);
    let singly: Option<Vec<_>> = cubics.iter().map(|cubic| even_points(cubic, count)).collect();
    let (cubic_count, total) = (cubics.len() as u32, cubics.len() as u32 * count);
    let mut together = Buffer::new(total);
    if call!(bolide_cubic_even_points_many(cubics.as_ptr(), cubic_count, together.pointer(), count))
        == BOLIDE_OK
    {
        assert_eq!(Some(together.first(total)), singly.map(|rows| rows.concat()));
    }
    if call!(bolide_cubic_points_many(cubics.as_ptr(), cubic_count, together.pointer(), count)) == BOLIDE_OK {
        assert!(together.first(total).into_iter().all(is_finite));
    }
    cubics.iter().for_each(|cubic| ask(cubic, input.size(1.0)));
});

/// What rounding to floats can move a point by.
fn rounding(cubic: &BolideCubic) -> f64 {
    let size = [cubic.p0, cubic.p1, cubic.p2, cubic.p3].map(|point| distance(point, BolideVec3::default()));
    1e-6 * size.into_iter().sum::<f64>() + 1e-30
}

fn length(cubic: &BolideCubic) -> Option<f64> {
    let mut length = f32::NAN;
    (call!(bolide_cubic_length(cubic, &mut length)) == BOLIDE_OK).then_some(length.into())
}

fn even_points(cubic: &BolideCubic, count: u32) -> Option<Vec<BolideVec3>> {
    let mut buffer = Buffer::new(count);
    if call!(bolide_cubic_even_points(cubic, buffer.pointer(), count)) != BOLIDE_OK {
        return None;
    }
    let (points, mut bounds) = (buffer.first(count), BolideBounds::default());
    assert_eq!((points[0], points[points.len() - 1]), (cubic.p0, cubic.p3));
    ok!(bolide_cubic_bounds(cubic, &mut bounds));
    let (length, slack) = (length(cubic).expect("a curve with points has a length"), rounding(cubic));
    for pair in points.windows(2) {
        let most = length * (1.0 / f64::from(count - 1) + 3e-5) + slack;
        assert!(distance(pair[0], pair[1]) <= most, "{pair:?} are too far apart on {cubic:?}");
        let BolideBounds { min, max } = bounds;
        let (x, y, z) =
            (pair[0].x.clamp(min.x, max.x), pair[0].y.clamp(min.y, max.y), pair[0].z.clamp(min.z, max.z));
        assert!(distance(pair[0], BolideVec3 { x, y, z }) <= slack, "{:?} is outside {bounds:?}", pair[0]);
    }
    Some(points)
}

fn ask(cubic: &BolideCubic, t: f32) {
    let ([mut position, mut tangent], [mut before, mut after]) = ([BolideVec3::default(); 2], [*cubic; 2]);
    if call!(bolide_cubic_position(cubic, t, &mut position)) != BOLIDE_OK {
        return;
    }
    ok!(bolide_cubic_tangent(cubic, t, &mut tangent));
    ok!(bolide_cubic_split(cubic, t, &mut before, &mut after));
    check_unit(tangent);
    assert!(before.p3 == after.p0 && distance(after.p0, position) <= rounding(cubic), "{cubic:?} at {t}");
    if let [Some(whole), Some(first), Some(second)] = [cubic, &before, &after].map(length) {
        let error = (first + second - whole).abs();
        assert!(error <= 2e-5 * whole + rounding(cubic), "the halves of {cubic:?} at {t} don't add up");
    }
}
