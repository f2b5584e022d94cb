//! The points on each side of one in a row, which may be closed.

use glam::DVec3;

/// The most points that are looked at on each side.
const MAX_WALK: isize = 4096;

/// The points round one, by how far after it they come.
pub type Around<'a> = &'a dyn Fn(isize) -> Option<DVec3>;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub points: &'a [DVec3],
    pub is_closed: bool,
}

impl Row<'_> {
    /// In a closed row, it goes on round.
    pub fn index(&self, index: usize, offset: isize) -> usize {
        (index as isize + offset).rem_euclid(self.points.len() as isize) as usize
    }

    /// It ends at the nearest of `corners`, which are in order, on each side.
    pub fn around(&self, index: usize, corners: &[usize]) -> impl Fn(isize) -> Option<DVec3> {
        let (count, next) = (self.points.len(), corners.partition_point(|&corner| corner <= index));
        let earlier = &corners[..corners.partition_point(|&corner| corner < index)];
        let (before, after) = if self.is_closed {
            let steps = |from: usize, to: usize| ((to + count - from - 1) % count + 1).min(count / 2);
            (
                earlier.last().or(corners.last()).map_or(count / 2, |&corner| steps(corner, index)),
                corners.get(next).or(corners.first()).map_or(count / 2, |&corner| steps(index, corner)),
            )
        } else {
            (index - earlier.last().unwrap_or(&0), corners.get(next).unwrap_or(&(count - 1)) - index)
        };
        move |offset| {
            (-(before as isize)..=after as isize)
                .contains(&offset)
                .then(|| self.points[self.index(index, offset)])
        }
    }
}

/// How many points on a side (−1 or 1) it takes to get `reach` away, with at least `least`. Fewer if the row ends.
pub fn walk(point: Around, side: isize, reach: f64, least: isize) -> isize {
    let centre = point(0).unwrap_or_default();
    let (mut count, mut step) = (0, 1);
    while count < MAX_WALK {
        let Some(next) = point(side * (count + step)) else {
            if std::mem::replace(&mut step, 1) == 1 {
                break;
            }
            continue;
        };
        count += step;
        if count >= least && next.distance(centre) >= reach {
            break;
        }
        step = 1 + count / 16;
    }
    count
}

/// From the point `reach` before one to it, and from it to the point `reach` after.
pub fn chords(point: Around, reach: f64) -> [DVec3; 2] {
    let [before, here, after] =
        [-1, 0, 1].map(|side| point(side * walk(point, side, reach, 1)).unwrap_or_default());
    [here - before, after - here]
}

/// The direction of the parabola through a point and those `reach` away.
pub fn heading(point: Around, reach: f64) -> DVec3 {
    let [before, after] = chords(point, reach);
    // The direction of a chord that an end has cut short is mostly noise.
    let is_short = before.length().min(after.length()) < 0.5 * reach;
    let along = if is_short {
        before + after
    } else {
        before * after.length_squared() + after * before.length_squared()
    };
    along.try_normalize().or(after.try_normalize()).unwrap_or(before.normalize_or(DVec3::X))
}
