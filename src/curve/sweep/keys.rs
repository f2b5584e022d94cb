//! The width and the colour along a mesh.

use crate::mesh::color;

/// The width and the colour at a share `at` of the way along. It has the layout of `BolideSweepKey`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Key {
    pub at: f32,
    pub width: f32,
    pub color: u32,
}

/// One or more, in order.
#[derive(Clone, Copy)]
pub struct Keys<'a>(pub &'a [Key]);

/// The keys on each side of a place. Before the first key and after the last, both are that key.
#[derive(Clone, Copy)]
pub struct Span([Key; 2]);

impl<'a> Keys<'a> {
    /// The span just before (0) or just after (1) a share of the way along.
    #[inline]
    pub fn span(self, share: f64, side: usize) -> Span {
        let next = self
            .0
            .partition_point(|key| f64::from(key.at) < share || (side == 1 && f64::from(key.at) == share));
        Span([self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]])
    }

    /// Each place between the ends that has a key.
    pub fn inner(self) -> impl Iterator<Item = f64> + Clone + use<'a> {
        let places = self.0.chunk_by(|a, b| a.at == b.at).map(|same| f64::from(same[0].at));
        places.filter(|&at| 0.0 < at && at < 1.0)
    }

    pub fn widest(self) -> f64 {
        self.0.iter().fold(0.0, |most, key| most.max(key.width.into()))
    }
}

impl Span {
    #[inline]
    fn progress(&self, share: f64) -> [f64; 2] {
        let [from, to] = self.0.map(|key| f64::from(key.at));
        if to > from { [((share - from) / (to - from)).clamp(0.0, 1.0), 1.0 / (to - from)] } else { [0.0; 2] }
    }

    /// The width, and its slope.
    #[inline]
    pub fn width(&self, share: f64) -> [f64; 2] {
        let ([from, to], [done, rate]) = (self.0.map(|key| f64::from(key.width)), self.progress(share));
        [if done == 1.0 { to } else { from + (to - from) * done }, (to - from) * rate]
    }

    #[inline]
    pub fn color(&self, share: f64) -> u32 {
        let [from, to] = self.0.map(|key| key.color);
        if from == to { from } else { color::blend(from, to, self.progress(share)[0] as f32) }
    }
}
