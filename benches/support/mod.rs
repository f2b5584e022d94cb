//! Times rivals side by side.
#![allow(dead_code)]

#[path = "../../tests/support/mod.rs"]
mod shared;
pub use shared::*;

pub mod library;
pub(crate) use library::{abi, call};

use std::time::{Duration, Instant};

/// Seconds for one call of each job. The jobs take turns for two seconds or more, and each one's quickest turn
/// counts, so that a busy machine slows none more than another.
pub fn race<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let time = |job: &mut dyn FnMut(), calls: u32| {
        let start = Instant::now();
        (0..calls).for_each(|_| job());
        start.elapsed().as_secs_f64() / f64::from(calls)
    };
    let calls: [u32; N] = std::array::from_fn(|job| (1e-3 / time(jobs[job], 2)).clamp(1.0, 1e5) as u32);
    let (start, mut turns, mut best) = (Instant::now(), 0, [f64::MAX; N]);
    while turns < 7 || start.elapsed() < Duration::from_secs(2) {
        for job in 0..N {
            best[job] = best[job].min(time(jobs[job], calls[job]));
        }
        turns += 1;
    }
    best
}

/// The median and the worst seconds of `count` frames. `start` sets up a run, and gives what plays its frames. Of five
/// runs, each frame's quickest counts, so that the worst frame is not one that the machine held up.
pub fn median_and_worst<F: FnMut(usize)>(count: usize, mut start: impl FnMut() -> F) -> [f64; 2] {
    let mut best = vec![f64::MAX; count];
    for _ in 0..5 {
        let mut play = start();
        for (frame, best) in best.iter_mut().enumerate() {
            let start = Instant::now();
            play(frame);
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best.sort_by(f64::total_cmp);
    [best[count / 2], best[count - 1]]
}

pub fn report_frames(job: &str, [median, worst]: [f64; 2]) {
    report(&format!("{job}: the worst frame"), worst, "the median", median, Target::Floor);
}

pub fn show(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-3 => format!("{:.2} µs", seconds * 1e6),
        _ => format!("{:.2} ms", seconds * 1e3),
    }
}

pub enum Target {
    /// Bolide is at least this many times as fast.
    Faster(f64),
    /// Bolide takes at most this many times as long.
    Within(f64),
    /// The ratio of the times is only reported.
    Floor,
}

/// Prints one comparison. A missed target is said, and is no error: a machine's speed is not a test.
pub fn report(job: &str, seconds: f64, rival: &str, rival_seconds: f64, target: Target) {
    let cost = seconds / rival_seconds;
    let verdict = |met: bool| if met { "met" } else { "MISSED" };
    let ratio = match target {
        Target::Faster(goal) => {
            format!("{:.1}× as fast (target {goal}×: {})", 1.0 / cost, verdict(cost * goal <= 1.0))
        }
        Target::Within(goal) => format!("{cost:.3}× the time (target {goal}×: {})", verdict(cost <= goal)),
        Target::Floor => format!("{cost:.2}× the time"),
    };
    println!("{job}: {}; {rival}: {}; {ratio}", show(seconds), show(rival_seconds));
}
