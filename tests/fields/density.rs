//! Regions, the dots that show them, and the levels that are shipped.

use crate::handles::*;
use crate::support::*;
use bolide::*;

const ROCKS: &str = "<rocks min-radius='1' max-radius='4' per-km2='300'/>";

#[test]
fn regions_have_their_shapes() {
    let cases: [(&str, &[[f64; 3]]); 9] = [
        (
            "<rectangle x='10' width='8' height='4' density='2'/>",
            &[[13.9, 1.9, 2.0], [14.1, 0.0, 0.0], [10.0, 2.1, 0.0]],
        ),
        ("<rectangle width='20' height='2' angle='45'/>", &[[6.0, 6.0, 1.0], [6.0, -6.0, 0.0]]),
        (
            "<rectangle width='20' height='20' feather='4'/>",
            &[[8.0, 0.0, 0.5], [0.0, -9.0, 0.15625], [5.0, 5.0, 1.0]],
        ),
        (
            "<ring inner-radius='10' outer-radius='20' feather='2'/>",
            &[[9.0, 0.0, 0.0], [0.0, 11.0, 0.5], [-15.0, 0.0, 1.0]],
        ),
        (
            "<arc inner-radius='1' outer-radius='9' angle='90' span='90'/>",
            &[[3.0, 4.0, 1.0], [4.0, 3.0, 0.0], [0.0, -5.0, 0.0]],
        ),
        (
            "<arc inner-radius='0' outer-radius='9' span='350' feather='2'/>",
            &[[5.0, 0.0, 1.0], [-5.0, 0.1, 0.0], [0.0, -5.0, 1.0]],
        ),
        ("<blob y='5' radius='10' density='3'/>", &[[0.0, 5.0, 3.0], [5.0, 5.0, 1.5], [0.0, 15.1, 0.0]]),
        (
            "<blob radius='4' mode='clear' density='0.5'/><blob radius='9' feather='0'/><blob radius='6' feather='0'/>",
            &[[0.0, 0.0, 1.0], [5.0, 0.0, 2.0], [7.0, 0.0, 1.0]],
        ),
        ("<blob radius='9' density='60'/><blob radius='9' density='60'/>", &[[0.0, 0.0, 64.0]]),
    ];
    for (regions, samples) in cases {
        let field = Field::of(&format!("{ROCKS}{regions}"));
        for &[x, y, density] in samples {
            assert!(
                (field.density(x, y) - density).abs() < 1e-9,
                "{regions} at {x}, {y}: {}",
                field.density(x, y)
            );
        }
    }
}

/// In each of 16 squares, the points number `rate` times the density's integral.
fn follow(field: &Field, half: f64, points: &[BolidePoint], rate: f64) {
    assert!(points.iter().all(|it| field.density(it.x, it.y) > 0.0));
    for (column, row) in (0..16).map(|square| (f64::from(square % 4), f64::from(square / 4))) {
        let (side, left, bottom) = (half / 2.0, half * (column / 2.0 - 1.0), half * (row / 2.0 - 1.0));
        let along = |step: i32| side * (f64::from(step) + 0.5) / 80.0;
        let sum: f64 =
            (0..6400).map(|at| field.density(left + along(at % 80), bottom + along(at / 80))).sum();
        let expected = rate * side * side * sum / 6400.0;
        let inside = |it: &&BolidePoint| {
            (left..left + side).contains(&it.x) && (bottom..bottom + side).contains(&it.y)
        };
        let count = points.iter().filter(inside).count() as f64;
        assert!(
            (count - expected).abs() <= 4.0 * expected.sqrt() + 0.02 * expected + 1.0,
            "{count} for {expected}"
        );
    }
}

#[test]
fn rocks_and_dots_follow_the_density() {
    let field = Field::of(&format!(
        "{ROCKS}<arc inner-radius='2km' outer-radius='5km' angle='30' span='220' feather='1km'/>
         <blob x='-3km' y='-3km' radius='2km' density='6'/><rectangle width='10km' height='10km' density='0.03'/>
         <rectangle x='3km' width='1km' height='9km' angle='10' mode='clear'/>"
    ));
    let view = square(0.0, 0.0, 6e3);
    follow(&field, 6e3, &field.rect(view).iter().map(|rock| point(rock.x, rock.y)).collect::<Vec<_>>(), 3e-4);
    let mut scale = 0.0;
    let dots = field.dots(view, &mut scale, 8000);
    follow(&field, 6e3, &dots, 3e-4 / scale);
}

#[test]
fn dots_fill_their_budget_and_hold_still() {
    let field = Field::load("levels/solar-system.xml").unwrap();
    for (x, half) in
        [(0.0, 82.0 * AU), (0.0, 6.0 * AU), (2.3 * AU, 0.3 * AU), (70.0 * AU, 1e9), (2.3 * AU, 1e6)]
    {
        let (mut scale, view) = (0.0, square(x, 0.0, half));
        let first = field.dots(view, &mut scale, 3000);
        assert!((1800..=3000).contains(&first.len()), "{} in {half}", first.len());
        for step in 1..=5 {
            let pan = half * 0.04 * f64::from(step);
            let shared = |dots: &[BolidePoint]| -> Vec<_> {
                dots.iter().copied().filter(|dot| dot.x >= view.min_x + pan && dot.x < view.max_x).collect()
            };
            assert!(
                shared(&field.dots(square(x + pan, 0.0, half), &mut scale, 3000)) == shared(&first),
                "{half}"
            );
        }
        let fewer = field.dots(view, &mut scale, 300);
        assert!(fewer.len() > 100 && fewer.iter().all(|dot| first.contains(dot)));
    }
    let mut scale = 0.0;
    assert!(field.dots(square(15.0 * AU, 0.0, AU), &mut scale, 100).is_empty());
    assert_eq!(scale, 1.0);
    assert!(field.dots(square(0.0, 0.0, 1e300), &mut 0.0, 100).len() > 30);
}

#[test]
fn panning_gives_the_dots_of_a_fresh_search() {
    let (field, mut rng) = (Field::load("levels/solar-system.xml").unwrap(), Rng::new(3));
    let (mut last, mut scale, mut dots, mut kept) = (BolideRect::default(), 0.0, Vec::new(), 0);
    let (mut x, mut y, mut half) = (0.0, 0.0, 4.0 * AU);
    let sorted = |mut dots: Vec<BolidePoint>| {
        dots.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        dots
    };
    for _ in 0..200 {
        let step = half * rng.pick(&[0.0, 0.01, 0.1, 0.1, 3.0]);
        (x, y) = (
            (x + step * rng.between(-1.0, 1.0)) % (4.0 * AU),
            (y + step * rng.between(-1.0, 1.0)) % (4.0 * AU),
        );
        half = (half * rng.pick(&[1.0, 1.0, 0.9, 1.1])).clamp(AU, 9.0 * AU);
        let (view, budget, before) = (square(x, y, half), rng.pick(&[500, 500, 500, 300]), scale);
        let mut fresh_scale = scale;
        field.pan_dots([last, view], &mut scale, budget, &mut dots);
        assert_eq!(sorted(dots.clone()), sorted(field.dots(view, &mut fresh_scale, budget)));
        assert_eq!(scale, fresh_scale);
        (last, kept) = (view, kept + usize::from(scale == before));
    }
    assert!((100..190).contains(&kept), "{kept}");
}

#[test]
fn dots_end_for_a_region_too_thin_to_find() {
    let field = Field::of(&format!("{ROCKS}<ring inner-radius='1e13' outer-radius='1.000000000001e13'/>"));
    let dots = field.dots(square(0.0, 0.0, 2e13), &mut 0.0, 100);
    assert!(dots.iter().all(|dot| field.density(dot.x, dot.y) > 0.0));
}

#[test]
fn the_solar_system_has_its_belts() {
    let field = Field::load("levels/solar-system.xml").unwrap();
    let at = |radius: f64, degrees: f64| {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        field.density(radius * AU * cos, radius * AU * sin)
    };
    assert!(at(2.3, 10.0) == 1.0 && at(2.5, 10.0) < 0.1 && at(5.2, 60.0) > 0.8 && at(5.2, -60.0) > 0.6);
    assert!(
        at(4.1, 180.0) > 0.5 && at(44.0, 0.0) > 0.1 && (0..360).any(|angle| at(68.0, angle.into()) > 0.2)
    );
    for angle in (0..360).map(f64::from) {
        assert_eq!([at(1.0, angle), at(15.0, angle), at(53.0, angle), at(80.0, angle)], [0.0; 4]);
    }
    assert_eq!([at(5.2, 0.0), at(5.2, 180.0)], [0.0; 2]);
    assert_eq!(field.info().bounds, square(0.0, 0.0, 80.0 * AU));
    assert_eq!(field.nearest(point(2.77 * AU, 0.0), 1.0, 0.0).unwrap().0.tag, 1);
}

#[test]
fn the_square_has_four_million_rocks() {
    let (field, mut count) = (Field::load("levels/square.xml").unwrap(), 0);
    let status = unsafe {
        bolide_field_rocks_in_rect(
            field.0,
            &square(0.0, 0.0, 1e300),
            0.0,
            std::ptr::null_mut(),
            0,
            &mut count,
        )
    };
    assert_eq!(status, BOLIDE_BUFFER_TOO_SMALL, "{}", last_error());
    assert!(count.abs_diff(4_000_000) < 20_000, "{count}");
}
