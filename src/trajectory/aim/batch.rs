//! Many aims in one call. Those that are flown in lanes take their steps together.

use super::lanes::{Kernel, Lanes};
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

#[inline(never)] // Only this needs the stack for six searches.
fn together<'a>(
    kernel: &Kernel,
    count: usize,
    job: &dyn Fn(usize) -> Job<'a>,
    done: &mut dyn FnMut(usize, Answer),
) {
    let (next, done, lanes) = (Cell::new(0), RefCell::new(done), <[RefCell<Lanes>; 6]>::default());
    let work = async |worker: usize| {
        while next.get() < count {
            let index = next.replace(next.get() + 1);
            let Job { aim, speed, choice } = job(index);
            let shots = Search::new(&aim, speed, Some(&lanes[worker]))
                .shots(if choice.high_arc { MAX_SHOTS } else { 1 })
                .await;
            done.borrow_mut()(index, aim.choose(&shots, speed, choice));
        }
    };
    let workers = [pin!(work(0)), pin!(work(1)), pin!(work(2)), pin!(work(3)), pin!(work(4)), pin!(work(5))];
    let mut workers = workers.map(Some);
    while workers.iter().any(Option::is_some) {
        for (slot, lanes) in workers.iter_mut().zip(&lanes) {
            let is_stepped = lanes.borrow().left == 0;
            slot.take_if(|worker| {
                is_stepped && worker.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready()
            });
        }
        kernel.run(lanes.each_ref().map(RefCell::borrow_mut).each_mut().map(|lanes| &mut **lanes));
    }
}
