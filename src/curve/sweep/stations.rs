//! The sections of a mesh at its marks.

use super::Sweep;
use super::marks::Mark;
use crate::curve::path::{Frame, Spot};
use crate::math::simd::LANES;
use crate::mesh::ribbon::Facing;
use crate::mesh::strip::{Section, Station};
use arrayvec::ArrayVec;

/// The widest mesh. With the shortest tile and the largest profile, every coordinate still fits in an `f32`.
pub const MAX_WIDTH: f32 = 1e18;

/// Frames are found several at a time.
#[derive(Clone)]
pub struct Stations<'a, Marks> {
    sweep: &'a Sweep<'a>,
    marks: Marks,
    is_closed: bool,
    /// Whether a change in the width's slope shows in the normals.
    is_solid: bool,
    tiles: f64,
    ready: ArrayVec<(Mark, Frame), LANES>,
}

impl<'a, Marks: Iterator<Item = Mark>> Stations<'a, Marks> {
    pub fn new(sweep: &'a Sweep<'a>, marks: Marks, is_closed: bool, is_solid: bool) -> Self {
        Self { sweep, marks, is_closed, is_solid, tiles: sweep.tiles(), ready: ArrayVec::new() }
    }

    fn refill(&mut self) {
        let (path, mut frames) = (self.sweep.stretch.path, [Frame::default(); LANES]);
        let mut marks: ArrayVec<Mark, LANES> = self.marks.by_ref().take(LANES).collect();
        let mut spots: ArrayVec<Spot, LANES> = marks.iter().map(|mark| mark.sides[1]).collect();
        if marks.iter().any(|mark| !mark.is_found) {
            path.find_spots(&mut spots);
        }
        for (mark, spot) in marks.iter_mut().zip(&mut spots) {
            if mark.is_found { *spot = mark.sides[1] } else { mark.sides = [*spot; 2] }
        }
        path.steady_frames(&spots, &mut frames);
        self.ready.extend(marks.into_iter().zip(frames).rev());
    }

    #[inline]
    fn section(&self, frame: &Frame, spot: &Spot, share: f64, side: usize) -> Section {
        let (stretch, span) = (&self.sweep.stretch, self.sweep.keys.span(share, side));
        let ([width, slope], [scale, growth]) = (span.width(share), stretch.path.width(spot));
        let flare =
            if stretch.length() > 0.0 { slope / stretch.length() * scale + width * growth } else { 0.0 };
        let normal = match self.sweep.joins.facing {
            Facing::Normal => frame.normal,
            facing => Section::normal_towards(
                facing.seen_from(frame.position, frame.normal).normalize_or_zero(),
                frame.tangent,
            ),
        };
        let Frame { position, tangent, distance, .. } = *frame;
        let (width, u) = ((width * scale).min(MAX_WIDTH.into()), self.sweep.offset + share * self.tiles);
        Section {
            position,
            tangent,
            normal,
            width,
            stretch: 1.0,
            flare,
            distance,
            u,
            color: span.color(share),
            shift: 0,
        }
    }
}

impl<Marks: Iterator<Item = Mark>> Iterator for Stations<'_, Marks> {
    type Item = Station;

    #[inline]
    fn next(&mut self) -> Option<Station> {
        if self.ready.is_empty() {
            self.refill();
        }
        let (mark, frame) = self.ready.pop()?;
        let (is_last, is_end) = (mark.is_last, mark.is_first || mark.is_last);
        let is_seam = is_end && self.is_closed;
        let leaving =
            self.section(&frame, &mark.sides[1], if is_seam && is_last { 0.0 } else { mark.share }, 1);
        if !(mark.is_break || is_last) || (mark.is_first && !(is_seam && mark.is_sharp)) {
            return Some(Station { arriving: leaving, leaving, is_joint: false, is_last });
        }
        let mut before = [frame];
        if mark.is_sharp {
            self.sweep.stretch.path.steady_frames(&mark.sides[..1], &mut before);
            (before[0].position, before[0].distance) = (frame.position, frame.distance);
        }
        let arriving = self.section(&before[0], &mark.sides[0], if is_seam { 1.0 } else { mark.share }, 0);
        let is_step = (arriving.width - leaving.width).abs() > 1e-9 * leaving.width
            || arriving.color != leaving.color
            || (self.is_solid && (arriving.flare - leaving.flare).abs() > 1e-4);
        let is_joint = if is_end { is_seam && mark.is_sharp } else { mark.is_sharp || is_step };
        Some(Station {
            arriving,
            leaving: if is_joint || is_seam { leaving } else { arriving },
            is_joint,
            is_last,
        })
    }
}
