//! Meshes that follow a path: ribbons, tubes and extrusions.

mod keys;
mod marks;
mod stations;
mod stepper;

pub use keys::{Key, Keys};
pub use stations::MAX_WIDTH;
pub use stepper::Outline;

use super::path::Stretch;
use crate::check;
use crate::error::{Result, fail};
use crate::math::spacing::{EvenSteps, Spacing};
use crate::mesh::ribbon::Facing;
use crate::mesh::strip::{Crease, Form, Joins, RIBBON, Skin, Station, Symmetry, untwist};
use crate::mesh::{MAX_VERTICES, Mesh};
use marks::{MAX_STEPS, Marks, Progress};
use stations::Stations;
use std::cell::Cell;
use stepper::{MAX_TWIST, Stepper};

pub struct Sweep<'a> {
    pub stretch: Stretch<'a>,
    pub spacing: Spacing,
    pub keys: Keys<'a>,
    /// The length of one repeat of the texture, or `None` to stretch it once.
    pub tile: Option<f64>,
    pub offset: f64,
    /// Whether v runs in world units, and not once across.
    pub world_across: bool,
    pub joins: Joins,
    /// Which of the path's corners are hard.
    pub crease: Crease,
}

/// The stations of a sweep, and what is known of them ahead.
pub struct Line<Stations> {
    pub stations: Stations,
    /// There are at least this many, and if `is_plain` just this many, with no joint.
    count: u64,
    is_plain: bool,
    pub is_closed: bool,
    pub may_loop: bool,
    pub joins: Joins,
}

impl Sweep<'_> {
    /// How far u runs in all. Round a closed path that is a whole number, so that the tiles meet.
    pub fn tiles(&self) -> f64 {
        let tiles = self.tile.map_or(1.0, |tile| self.stretch.length() / tile);
        if self.stretch.whole_loop { libm::round(tiles).max(1.0) } else { tiles }
    }

    pub fn write(&self, form: Form, mesh: &mut Mesh) -> Result {
        let (symmetry, outline) = match (form, self.joins.facing) {
            (Form::Ribbon, Facing::Normal) => (Symmetry::Flat, Outline::of(&RIBBON, false)),
            (Form::Ribbon, _) => (Symmetry::Facing, Outline::facing()),
            (Form::Solid { profile, .. }, _) => (
                if profile.is_round { Symmetry::Round(profile.points().len()) } else { Symmetry::None },
                Outline::of(profile.points(), profile.closed),
            ),
        };
        let overflowed = Cell::new(false);
        let Some(line) = self.line(outline, symmetry, &overflowed)? else { return Ok(()) };
        let skin = Skin {
            form,
            joins: line.joins,
            crease: self.crease,
            is_closed: line.is_closed,
            u_per_unit: if self.stretch.length() > 0.0 { self.tiles() / self.stretch.length() } else { 0.0 },
            v_per_unit: self.world_across.then(|| 1.0 / self.tile.unwrap_or(1.0)),
        };
        let [vertices, triangles] = skin.size(line.count);
        if (line.is_plain && !mesh.has_room(vertices, triangles)) || vertices > MAX_VERTICES.into() {
            mesh.skip(vertices, triangles);
        } else {
            skin.write(line.stations, line.may_loop, mesh);
        }
        refuse_if(overflowed.get())
    }

    /// `None` if there is only one station, which makes no surface. `overflowed` is set if they end early.
    pub fn line<'a>(
        &'a self,
        outline: Outline,
        symmetry: Symmetry,
        overflowed: &'a Cell<bool>,
    ) -> Result<Option<Line<impl Iterator<Item = Station> + Clone>>> {
        let (stretch @ Stretch { path, from, to, .. }, mut joins) = (self.stretch, self.joins);
        let (extremes, framing) = (stretch.extremes(), path.framing());
        let width = self.keys.widest() * extremes.width;
        let reach = outline.radius * width;
        let is_turned = matches!(symmetry, Symmetry::None | Symmetry::Flat);
        joins.upright = (framing.upright && is_turned).then_some(framing.up);
        let may_turn_over = framing.upright && extremes.is_steep && symmetry == Symmetry::None;
        let (even, tolerance) = match self.spacing {
            Spacing::Count(count) => (EvenSteps::by_count(from, to, count), None),
            Spacing::Gap { gap, with_end } => (EvenSteps::by_gap(from, to, gap, with_end), None),
            Spacing::Tolerance { .. } if from == to => return Ok(None),
            Spacing::Tolerance { tolerance, longest } => {
                stretch.check_tolerance(tolerance, longest)?;
                // Frames are no finer than this.
                let tolerance = tolerance.max(1e-5 * reach);
                let twist = MAX_TWIST.min(4.0 * tolerance / (outline.edge * width));
                refuse_if(symmetry != Symmetry::Facing && extremes.roll / twist > MAX_STEPS.into())?;
                joins.tolerance = Some(tolerance);
                (EvenSteps::by_count(from, to, 2), Some((tolerance, longest)))
            }
        };
        if check::heavy_count(
            "the number of rings that sampling.count or sampling.spacing makes",
            even.count,
        )? < 2
        {
            return Ok(None);
        }
        let steps = tolerance.or(may_turn_over.then_some((f64::INFINITY, f64::INFINITY)));
        let has_length = to > from;
        let mut marks = Marks {
            stretch,
            keys: self.keys,
            kinks: stretch.kinks().filter(move |_| has_length).peekable(),
            places: self.keys.inner().filter(move |_| has_length).peekable(),
            even,
            stepper: steps.map(|(tolerance, longest)| Stepper::new(path, outline, tolerance, longest)),
            overflowed,
            progress: Progress::default(),
        };
        let has_kinks = marks.kinks.peek().is_some();
        let is_plain = !has_kinks && marks.places.peek().is_none() && steps.is_none();
        let is_closed = stretch.whole_loop && even.at(even.count - 1) == to;
        let is_solid = !matches!(symmetry, Symmetry::Flat | Symmetry::Facing);
        let stations = untwist(Stations::new(self, marks, is_closed, is_solid), symmetry);
        let may_loop = has_kinks || extremes.curvature * reach > 1.0;
        Ok(Some(Line { stations, count: even.count, is_plain, is_closed, may_loop, joins }))
    }
}

pub fn refuse_if(is_too_fine: bool) -> Result {
    if is_too_fine {
        return fail!(Limit, "the tolerance needs over {MAX_STEPS} points at this width and roll");
    }
    Ok(())
}
