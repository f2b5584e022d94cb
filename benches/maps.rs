//! A camera over the solar system, frame by frame: it pans, and it zooms in to one rock and out again.

#[path = "../tests/fields/handles.rs"]
mod handles;
mod support;

use bolide::*;
use handles::*;
use support::*;

const DOTS: u32 = 10_000;

/// A screen of 1280 by 720 pixels.
fn screen(x: f64, y: f64, width: f64) -> BolideRect {
    let (right, up) = (width / 2.0, width * 360.0 / 1280.0);
    BolideRect { min_x: x - right, min_y: y - up, max_x: x + right, max_y: y + up }
}

/// The camera crosses its own width in two seconds, at a slant.
fn pan(field: &Field) {
    let view = |frame: usize| screen(frame as f64 * 0.1 * AU, frame as f64 * 0.03 * AU, 12.0 * AU);
    let mut first_scale = 0.0;
    let first = field.dots(view(0), &mut first_scale, DOTS);
    let anew = median_and_worst(40, || {
        let mut scale = first_scale;
        move |frame| _ = field.dots(view(frame + 1), &mut scale, DOTS)
    });
    let panned = median_and_worst(40, || {
        let (mut scale, mut dots) = (first_scale, first.clone());
        move |frame| field.pan_dots([view(frame), view(frame + 1)], &mut scale, DOTS, &mut dots)
    });
    report(
        "panning with a budget of 10,000 dots: the median frame",
        panned[0],
        "searching anew",
        anew[0],
        Target::Faster(10.0),
    );
    report("  the worst", panned[1], "the worst of those", anew[1], Target::Floor);
}

/// Each frame has what the sample game draws: dots in a view of over 30 km, and every rock of two pixels or more.
fn zoom(field: &Field, widths: [f64; 2], name: &str) {
    const FRAMES: usize = 300;
    let (rock, _) = field.nearest(point(2.65 * AU, 1e6), AU, 0.0).unwrap();
    let [median, worst] = median_and_worst(FRAMES, || {
        let (mut scale, mut rocks) = (0.0, vec![BolideRock::default(); 60_000]);
        move |frame| {
            let width = widths[0] * libm::pow(widths[1] / widths[0], frame as f64 / (FRAMES - 1) as f64);
            let (view, mut count) = (screen(rock.x, rock.y, width), 0);
            if width > 30e3 {
                field.dots(view, &mut scale, DOTS);
            }
            abi!(bolide_field_rocks_in_rect(
                field.0,
                &view,
                (width / 640.0) as f32,
                rocks.as_mut_ptr(),
                60_000,
                &mut count
            ));
        }
    });
    report(&format!("the worst frame of a zoom {name}"), worst, "the median", median, Target::Within(3.0));
}

fn main() {
    let field = Field::load("levels/solar-system.xml").unwrap();
    pan(&field);
    zoom(&field, [160.0 * AU, 40.0], "from the solar system to one rock");
    zoom(&field, [40.0, 160.0 * AU], "back out");
}
