//! A level: all that decides where the rocks are before players change them.

mod contents;
mod element;
mod files;
mod hash;
mod placed;
mod schema;
mod styles;
mod text;
mod world;
mod xml;

pub use files::{Source, blame_file, read_file};
pub use placed::Marks;
pub use schema::picture_names;
pub use world::World;

use super::density::{Density, members};
use super::geometry::{Cells, Rect, SLACK, Sector};
use super::population::{Candidate, Class, Grid, Kind, Population};
use super::rock::{Id, Rock};
use super::work::Work;
use glam::DVec3;
use placed::Placed;
use styles::Look;

/// `BolideFieldOptions` describes the fields.
pub struct Limits {
    pub file_bytes: usize,
    pub regions: usize,
    pub placed_rocks: usize,
    pub pixels: usize,
}

pub struct Level {
    pub seed: u64,
    pub sector_size: f64,
    pub kind: Kind,
    pub is_3d: bool,
    pub world: World,
    /// What saves of version 1 name as their level.
    pub id: u64,
    /// Differs between any two levels that have different rocks.
    pub content_hash: u64,
    /// Holds the centre of every rock.
    pub bounds: Rect,
    pub max_radius: f32,
    max_generated_radius: f32,
    /// The largest margin of any class.
    pub margin: f64,
    styles: Vec<Look>,
    pub populations: Vec<Population>,
    /// For each population, how many classes those before it have.
    pub class_offsets: Vec<usize>,
    pub density: Density,
    pub placed: Placed,
}

impl Level {
    pub fn version(&self) -> u32 {
        if self.kind == Kind::Version1 { 1 } else { 2 }
    }

    /// The side of a square, or in 3D of a cube, that holds about so many rocks at density 1, of the population that
    /// has the most. Infinite if there are none.
    pub fn side_holding(&self, count: f64, min_radius: f32) -> f64 {
        let rates = self.populations.iter().map(|it| it.rate(min_radius) * it.full.min(1.0));
        let measure = count / rates.fold(0.0, f64::max);
        if self.is_3d { libm::cbrt(measure) } else { measure.sqrt() }
    }

    #[inline]
    pub fn max_generated_radius(&self) -> f32 {
        self.max_generated_radius
    }

    #[inline]
    pub fn population_of(&self, candidate: &Candidate) -> &Population {
        &self.populations[candidate.population as usize]
    }

    /// At least those that have some density in an area.
    #[inline]
    pub fn populations_near<'a>(
        &'a self,
        area: &Rect,
        work: &Work,
    ) -> impl Iterator<Item = &'a Population> + use<'a> {
        let mask = if self.populations.len() == 1 { 1 } else { self.density.present(area, work) };
        members(mask).map(|index| &self.populations[index as usize])
    }

    #[inline]
    fn owner(&self, id: Id) -> Option<&Population> {
        self.populations.iter().find(|population| population.plan.key == id.grid() >> 10)
    }

    /// The one that has this id, with its class and its threshold.
    #[inline]
    pub fn candidate(&self, id: Id) -> Option<(Candidate, &Class, f64)> {
        self.owner(id)?.find(id)
    }

    /// What the rock with this id is like, if the level has it. That is quick to say, but whether it has it is not.
    pub fn draft(&self, id: Id) -> Option<Rock> {
        match id.kind() {
            Id::GENERATED => {
                self.candidate(id).map(|(candidate, ..)| self.population_of(&candidate).rock(&candidate))
            }
            _ => self.placed.get(id),
        }
    }

    /// The sector in which the rock with this id starts. In version 2 that needs no `<rocks>`, which may have been
    /// edited or removed.
    pub fn home(&self, id: Id) -> Option<Sector> {
        let side = self.sector_size;
        let home = match id.kind() {
            Id::ADDED => id.added_in(side),
            Id::GENERATED if self.kind == Kind::Version1 => Sector::of(self.candidate(id)?.0.position, side),
            Id::GENERATED => {
                let near = self.owner(id).map_or(DVec3::ZERO, Population::middle);
                Sector::of(Grid::of_version2(self.kind, self.seed, id.grid())?.find(id, near)?.position, side)
            }
            _ => Sector::of(self.placed.get(id)?.position, side),
        };
        Some(home).filter(|&home| Cells::world(side).holds(home))
    }

    /// Whether a save is sound that says where a generated or an added rock starts. In 3D, ids repeat far apart, so
    /// the level that made the save may have had its regions where this one has another rock of that id.
    pub fn may_start_in(&self, id: Id, sector: Sector) -> bool {
        let is_elsewhere = || {
            let (grid, area) =
                (Grid::of_version2(self.kind, self.seed, id.grid())?, sector.rect(self.sector_size));
            let corner = grid.place(grid.cell_of(id, area.centre()), DVec3::ZERO);
            Some(Rect { min: corner, max: corner + grid.side }.grown(SLACK).touches(&area))
        };
        self.home(id) == Some(sector)
            || self.is_3d
                && id.is_of_version2()
                && Cells::world(self.sector_size).holds(sector)
                && is_elsewhere() == Some(true)
    }

    /// The ids of the placed rocks that have this name and this tag, as far as those are given.
    pub fn find_placed(&self, name: Option<&str>, tag: Option<u32>) -> impl Iterator<Item = Id> {
        let named = name.and_then(|name| self.placed.get(Id::named(hash::of_name(name))));
        let all = if name.is_none() { self.placed.all() } else { &[] };
        let rocks = named.into_iter().chain(all.iter().copied());
        rocks.filter(move |rock| tag.is_none_or(|tag| tag == rock.tag)).map(|rock| rock.id)
    }
}
