//! The usual stepped flight, in SIMD lanes: drag and wind, below the cap.
//!
//! Each step waits for the square root of the one before. So one aim's four bodies take no longer than one body, and the
//! steps of several aims fit into each other's waits. An aim is a future for that: it hands over its lanes, and goes on
//! when they have been stepped.

use crate::math::simd::*;
use crate::trajectory::{Model, Motion};
use fearless_simd::f64x4;
use glam::DVec3;
use std::cell::RefCell;
use std::task::{Context, Poll, Waker};

type Rows = [[f64; 4]; 3];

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

#[derive(Clone, Copy, Default)]
pub struct Lanes {
    air: Rows,
    /// Of `air` after each step so far.
    sum: Rows,
    /// The steps that are still wanted.
    pub left: u32,
}

fn get(rows: &Rows, lane: usize) -> DVec3 {
    DVec3::new(rows[0][lane], rows[1][lane], rows[2][lane])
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

    pub fn launch(&self, bodies: &[Motion; 4]) -> Lanes {
        let air = std::array::from_fn(|axis| bodies.map(|body| body.velocity[axis] - self.wind[axis]));
        Lanes { air, ..Lanes::default() }
    }

    /// A body after `steps`, with its velocity after one more and its move in that step.
    #[inline]
    pub fn read(&self, lanes: &Lanes, lane: usize, launch: &Motion, steps: u32) -> (Motion, [DVec3; 2]) {
        let (air, [before, after]) = (get(&lanes.air, lane), self.moves);
        let (velocity, sum) = (air + self.wind, get(&lanes.sum, lane) + self.wind * f64::from(steps));
        let position = launch.position + (sum + launch.velocity - velocity) * before + sum * after;
        let next = air * (self.keep - self.drag * air.length()) + self.gain + self.wind;
        (Motion { position, velocity }, [next, velocity * before + next * after])
    }

    #[inline(always)]
    fn step<S: Simd>(&self, [air, sum]: &mut [[f64x4<S>; 3]; 2]) {
        let [x, y, z] = *air;
        let factor = (x * x + y * y + z * z).sqrt() * -self.drag + self.keep;
        *air = [x * factor + self.gain.x, y * factor + self.gain.y, z * factor + self.gain.z];
        *sum = [sum[0] + air[0], sum[1] + air[1], sum[2] + air[2]];
    }

    /// Steps all of them, until one has the steps that it wants.
    pub fn run<const N: usize>(&self, all: [&mut Lanes; N]) {
        let (steps, kernel) =
            (all.iter().map(|lanes| lanes.left).filter(|&left| left > 0).min().unwrap_or(0), *self);
        with_simd!(simd => {
            let mut states = [[[f64x4::splat(simd, 0.0); 3]; 2]; N];
            for (state, lanes) in states.iter_mut().zip(&all) {
                for axis in 0..3 {
                    (state[0][axis], state[1][axis]) = (f64x4::load_array(simd, lanes.air[axis]), f64x4::load_array(simd, lanes.sum[axis]));
                }
            }
            for _ in 0..steps {
                for state in &mut states {
                    kernel.step(state);
                }
            }
            for (state, lanes) in states.iter().zip(all) {
                for axis in 0..3 {
                    (lanes.air[axis], lanes.sum[axis]) = (state[0][axis].to_array(), state[1][axis].to_array());
                }
                lanes.left = lanes.left.saturating_sub(steps);
            }
        });
    }
}

/// Takes the steps that `lanes` wants: by itself, or in a batch that runs them in `shared`.
#[inline]
pub async fn advance(kernel: &Kernel, lanes: &mut Lanes, shared: Option<&RefCell<Lanes>>) {
    match shared {
        _ if lanes.left == 0 => {}
        None => kernel.run([lanes]),
        Some(shared) => {
            shared.replace(*lanes);
            std::future::poll_fn(|_| if shared.borrow().left > 0 { Poll::Pending } else { Poll::Ready(()) })
                .await;
            *lanes = *shared.borrow();
        }
    }
}

/// The result of a search that shares no lanes, and so never waits.
#[inline]
pub fn finish<T>(search: impl Future<Output = T>) -> T {
    match std::pin::pin!(search).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("only shared lanes wait"),
    }
}
