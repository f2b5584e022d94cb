//! The usual stepped flight, in SIMD lanes: drag and wind, below the cap.
//!
//! Each step waits for the square root of the one before. So one aim's four bodies take no longer than one body, and the
//! steps of several aims fit into each other's waits. An aim is a future for that: it asks for steps, and goes on when its
//! lanes have had them.

use crate::math::simd::*;
use crate::trajectory::{Model, Motion};
use fearless_simd::f64x4;
use glam::DVec3;
use std::cell::{Cell, RefCell};
use std::task::{Context, Poll, Waker};

/// A step turns the velocity through the air, u, into (keep − drag·|u|)·u + gain.
#[derive(Clone, Copy)]
pub struct Kernel {
    keep: f64,
    drag: f64,
    gain: DVec3,
    wind: DVec3,
    /// A step moves the body by these times its velocity before and after.
    moves: [f64; 2],
    /// The fastest launch that can't lead to the cap.
    pub fastest: f64,
}

/// Four bodies: a row for each axis of their velocities through the air, and of the sums of those after each step.
#[derive(Clone, Copy, Default)]
pub struct Lanes([[f64; 4]; 6]);

/// An aim's place among the lanes of a batch.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub lanes: &'a RefCell<[Lanes]>,
    /// Its first body.
    pub first: usize,
    /// The steps that it still wants.
    pub wanted: &'a Cell<u32>,
}

impl Seat<'_> {
    pub async fn wait_for(&self, steps: u32) {
        self.wanted.set(steps);
        std::future::poll_fn(|_| if self.wanted.get() > 0 { Poll::Pending } else { Poll::Ready(()) }).await
    }
}

impl Kernel {
    pub fn new(model: &Model) -> Option<Self> {
        let (forces, gravity) =
            (model.forces.as_ref().filter(|it| it.are_only_drag())?, model.physics.gravity);
        let [keep, alpha, beta, gamma] = model.step?.factors();
        let settled = (gravity.length() / forces.drag).sqrt() + gravity.length() * model.time_step();
        (alpha > 0.01 * model.time_step()).then(|| Self {
            keep,
            drag: alpha * forces.drag,
            gain: gravity * alpha + forces.wind * (keep - 1.0),
            wind: forces.wind,
            moves: [beta - gamma * keep / alpha, gamma / alpha],
            fastest: model.physics.max_speed - settled - 2.0 * forces.wind.length(),
        })
    }

    #[inline]
    pub fn launch(&self, all: &mut [Lanes], body: usize, launch: &Motion) {
        let air = launch.velocity - self.wind;
        for (row, value) in all[body / 4].0.iter_mut().zip([air.x, air.y, air.z, 0.0, 0.0, 0.0]) {
            row[body % 4] = value;
        }
    }

    /// A body after `steps`, with its velocity after one more and its move in that step.
    #[inline]
    pub fn read(&self, all: &[Lanes], body: usize, launch: &Motion, steps: u32) -> (Motion, [DVec3; 2]) {
        let (rows, [before, after]) = (&all[body / 4].0, self.moves);
        let get =
            |row: usize| DVec3::new(rows[row][body % 4], rows[row + 1][body % 4], rows[row + 2][body % 4]);
        let (air, sum) = (get(0), get(3) + self.wind * f64::from(steps));
        let velocity = air + self.wind;
        let position = launch.position + (sum + launch.velocity - velocity) * before + sum * after;
        let next = air * (self.keep - self.drag * air.length()) + self.gain + self.wind;
        (Motion { position, velocity }, [next, velocity * before + next * after])
    }

    pub fn run<const N: usize>(&self, all: &mut [Lanes; N], steps: u32) {
        let Self { keep, drag, gain, .. } = *self;
        with_simd!(simd => for _ in 0..steps {
            for Lanes(rows) in &mut *all {
                let (x, y, z) = (f64x4::load_array(simd, rows[0]), f64x4::load_array(simd, rows[1]), f64x4::load_array(simd, rows[2]));
                let factor = (x * x + y * y + z * z).sqrt() * -drag + keep;
                for (axis, air) in [x * factor + gain.x, y * factor + gain.y, z * factor + gain.z].into_iter().enumerate() {
                    (rows[axis], rows[axis + 3]) = (air.to_array(), (f64x4::load_array(simd, rows[axis + 3]) + air).to_array());
                }
            }
        });
    }
}

/// The result of a search that has no seat, and so never waits.
#[inline]
pub fn finish<T>(search: impl Future<Output = T>) -> T {
    match std::pin::pin!(search).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("only a seat waits"),
    }
}
