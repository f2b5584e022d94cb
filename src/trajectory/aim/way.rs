//! The way that a shot takes, and the first thing that a ball touches on it.

use super::{Aim, Shot};
use crate::scene::Pass;
use crate::trajectory::Flight;
use arrayvec::ArrayVec;
use glam::DVec3;

const MAX_PIECES: usize = 512;

/// How much room a ball must have.
#[derive(Clone, Copy)]
pub struct Room {
    pub radius: f64,
    /// Round the ball.
    pub margin: f64,
    /// A muzzle or a target may be nearer to a surface than the margin. It then grows from there, by this much for each unit of
    /// distance.
    pub widening: f64,
    /// The gap between the ball and the nearest surface at each end, up to the margin.
    pub at_ends: [f64; 2],
}

/// Points at equal times, and the end.
pub struct Way {
    points: ArrayVec<DVec3, { MAX_PIECES + 2 }>,
    /// The most that the flight changes its move from one piece to the next, and that it strays from a piece.
    bend: f64,
    sag: f64,
}

impl Way {
    pub fn new() -> Self {
        Self { points: ArrayVec::new(), bend: 0.0, sag: 0.0 }
    }

    /// It ends `short` of the target. Returns how many steps it took.
    pub fn follow(&mut self, aim: &Aim, shot: &Shot, short: f64) -> Option<u32> {
        let (h, start) = (aim.model.time_step(), aim.start(shot.velocity - aim.muzzle.velocity));
        let mut flight = Flight::new(aim.model, start, shot.time);
        let each = libm::ceil(shot.time / h / MAX_PIECES as f64).max(1.0);
        let pieces = (libm::ceil(shot.time / (each * h)) as usize).clamp(1, MAX_PIECES);
        self.points.clear();
        for piece in 0..pieces {
            self.points.push(flight.after_steps(piece as f64 * each).ok()?);
        }
        let bends = self.points.windows(3).map(|it| (it[0] + it[2] - it[1] * 2.0).length_squared());
        let first = aim.model.pull(&start, 0.0).length() * (each * h) * (each * h);
        self.bend = 1.1 * bends.fold(0.0, f64::max).sqrt().max(first);
        self.sag = if each > 1.0 || aim.model.step.is_none() { self.bend / 8.0 } else { 0.0 };
        self.points.push(flight.position(shot.time).ok()?);
        if short > 0.0 {
            self.stop_short(short);
        }
        Some(if flight.free { pieces } else { pieces * each as usize } as u32)
    }

    fn stop_short(&mut self, short: f64) {
        let end = self.points[self.points.len() - 1];
        while self.points.len() > 2 && self.points[self.points.len() - 2].distance(end) <= short {
            self.points.pop();
        }
        let [.., from, to] = &mut self.points[..] else { return };
        let (far, near) = (from.distance(end), to.distance(end));
        *to = from.lerp(*to, ((far - short) / (far - near).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0));
    }

    pub fn ends(&self) -> [DVec3; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    /// What `touch` finds first, with the ball's centre there. Long parts are tried first, with a ball that is large enough to
    /// hold their arcs.
    pub fn first_touch<T>(
        &self,
        room: &Room,
        touch: &impl Fn(&Pass) -> Option<(f64, T)>,
    ) -> Option<(DVec3, T)> {
        let last = self.points.len() - 1;
        // The last piece is shorter than the others, and is not part of their arc.
        let parts =
            (0..4).map(|part| [part, part + 1].map(|end| end * (last - 1) / 4)).chain([[last - 1, last]]);
        parts.filter(|[from, to]| from < to).find_map(|part| self.touch_in(part, room, touch))
    }

    fn touch_in<T>(
        &self,
        [from, to]: [usize; 2],
        room: &Room,
        touch: &impl Fn(&Pass) -> Option<(f64, T)>,
    ) -> Option<(DVec3, T)> {
        let (ends, pieces) = ([self.points[from], self.points[to]], (to - from) as f64);
        if to == from + 1 {
            return self.touch_on(ends, room, touch, 0);
        }
        touch(&Pass {
            ends,
            radius: room.radius + room.margin + self.sag + self.bend * pieces * pieces / 8.0,
            is_rough: true,
        })?;
        let middle = from.midpoint(to);
        self.touch_in([from, middle], room, touch).or_else(|| self.touch_in([middle, to], room, touch))
    }

    /// Near the ends, the margin changes along a piece. The piece is then halved where that matters.
    fn touch_on<T>(
        &self,
        ends: [DVec3; 2],
        room: &Room,
        touch: &impl Fn(&Pass) -> Option<(f64, T)>,
        depth: u32,
    ) -> Option<(DVec3, T)> {
        let margin = |point: DVec3| {
            let from_ends =
                [0, 1].map(|end| room.at_ends[end] + room.widening * point.distance(self.ends()[end]));
            (room.margin + self.sag).min(from_ends[0]).min(from_ends[1])
        };
        let ([first, second], middle) = (ends.map(margin), ends[0].midpoint(ends[1]));
        let pass = |margin: f64| Pass { ends, radius: (room.radius + margin).max(1e-9), is_rough: false };
        if first.max(second).max(margin(middle)) > first.min(second) && depth < 4 {
            touch(&pass(room.margin + self.sag))?;
            return self
                .touch_on([ends[0], middle], room, touch, depth + 1)
                .or_else(|| self.touch_on([middle, ends[1]], room, touch, depth + 1));
        }
        touch(&pass(first.min(second))).map(|(share, found)| (ends[0].lerp(ends[1], share), found))
    }
}
