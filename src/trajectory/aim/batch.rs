//! Many aims in one call. Those that are flown in lanes take their steps together.

use super::lanes::{Kernel, Lanes, Seat};
use super::search::Search;
use super::{Aim, Answer, Choice, MAX_SHOTS};
use crate::trajectory::Model;
use std::cell::{Cell, RefCell};
use std::pin::pin;
use std::task::{Context, Waker};

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub aim: Aim<'a>,
    pub speed: f64,
    pub choice: Choice,
}

/// Gives each job's number and the answer that `one_at_speed` gives, in any order.
#[inline]
pub fn aim_many<'a>(
    model: &'a Model,
    count: usize,
    job: impl Fn(usize) -> Job<'a>,
    mut done: impl FnMut(usize, Answer),
) {
    match Kernel::new(model).filter(|_| count > 2) {
        Some(kernel) => together(&kernel, count, &job, &mut done),
        None => (0..count).for_each(|index| {
            let Job { aim, speed, choice } = job(index);
            done(index, aim.one_at_speed(speed, choice));
        }),
    }
}

#[inline(never)] // Only this needs the stack for eight searches.
fn together<'a>(
    kernel: &Kernel,
    count: usize,
    job: &dyn Fn(usize) -> Job<'a>,
    done: &mut dyn FnMut(usize, Answer),
) {
    // Eight searches have three bodies each.
    let (lanes, wanted) = (RefCell::new([Lanes::default(); 6]), <[Cell<u32>; 8]>::default());
    let (next, done) = (Cell::new(0), RefCell::new(done));
    let work = async |worker: usize| {
        let seat = Seat { lanes: &lanes, first: 3 * worker, wanted: &wanted[worker] };
        while next.get() < count {
            let index = next.replace(next.get() + 1);
            let Job { aim, speed, choice } = job(index);
            let shots =
                Search::new(&aim, speed, Some(seat)).shots(if choice.high_arc { MAX_SHOTS } else { 1 }).await;
            done.borrow_mut()(index, aim.choose(&shots, speed, choice));
        }
    };
    let mut workers = [
        pin!(work(0)),
        pin!(work(1)),
        pin!(work(2)),
        pin!(work(3)),
        pin!(work(4)),
        pin!(work(5)),
        pin!(work(6)),
        pin!(work(7)),
    ];
    let mut context = Context::from_waker(Waker::noop());
    workers.iter_mut().for_each(|worker| _ = worker.as_mut().poll(&mut context));
    // A worker that wants no steps has finished.
    while let Some(steps) = wanted.iter().map(Cell::get).filter(|&steps| steps > 0).min() {
        kernel.run(&mut lanes.borrow_mut(), steps);
        for (worker, wanted) in workers.iter_mut().zip(&wanted) {
            if wanted.replace(wanted.get().saturating_sub(steps)) == steps {
                _ = worker.as_mut().poll(&mut context);
            }
        }
    }
}
