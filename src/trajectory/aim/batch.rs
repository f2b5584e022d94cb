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

/// Gives each job's number and the answer that `one_at_speed` gives, in any order. Returns how many of the first
/// jobs it has done, which is fewer than `count` if their searches took `max_steps` sub-steps.
#[inline]
pub fn aim_many<'a>(
    model: &'a Model,
    count: usize,
    max_steps: u32,
    job: impl Fn(usize) -> Job<'a>,
    mut done: impl FnMut(usize, Answer),
) -> usize {
    let (started, tally) = (Cell::new(0), Cell::new(0));
    let next = || {
        let index = Some(started.get()).filter(|&index| index < count && tally.get() < max_steps)?;
        started.set(index + 1);
        let job = job(index);
        Some((index, Job { aim: Aim { tally: Some(&tally), ..job.aim }, ..job }))
    };
    match Kernel::new(model).filter(|_| count > 2) {
        Some(kernel) => together(&kernel, &next, &mut done),
        None => {
            while let Some((index, Job { aim, speed, choice })) = next() {
                done(index, aim.one_at_speed(speed, choice));
            }
        }
    }
    started.get()
}

#[inline(never)] // Only this needs the stack for eight searches.
fn together<'a>(
    kernel: &Kernel,
    next: &dyn Fn() -> Option<(usize, Job<'a>)>,
    done: &mut dyn FnMut(usize, Answer),
) {
    // Eight searches have three bodies each.
    let (lanes, wanted) = (RefCell::new([Lanes::default(); 6]), <[Cell<u32>; 8]>::default());
    let done = RefCell::new(done);
    let work = async |worker: usize| {
        let seat = Seat { lanes: &lanes, first: 3 * worker, wanted: &wanted[worker] };
        while let Some((index, Job { aim, speed, choice })) = next() {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trajectory::{Engine, Motion};
    use glam::DVec3;

    #[test]
    fn a_batch_stops_between_two_jobs_when_its_searches_have_taken_too_long() {
        let model = Model::for_test(Engine::PhysX, 0.0, 1);
        let [muzzle, target] = [0.0, 20.0].map(|x| Motion { position: DVec3::X * x, velocity: DVec3::ZERO });
        let choice = Choice { high_arc: false, or_closest: false };
        // A barrel needs a search. Without one, the closed form takes no steps.
        let done = |barrel: f64, max_steps: u32| {
            let (aim, mut hits) = (Aim { barrel, ..Aim::new(&model, muzzle, target, 9.0) }, 0);
            let job = |_| Job { aim, speed: 30.0, choice };
            let done = aim_many(&model, 100, max_steps, job, |_, answer| hits += usize::from(answer.is_ok()));
            assert_eq!(hits, done);
            done
        };
        assert_eq!([done(1.0, 1), done(1.0, u32::MAX), done(0.0, 1)], [1, 100, 100]);
    }
}
