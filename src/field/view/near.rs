//! The rocks that have a mesh of their own.
//!
//! Rocks are star-shaped, so one can turn from its shape in the pool into its own along the rays from its centre. Its mesh
//! is made anew for each step of that. Unlike a morph in a shader, this works with any material.

use super::Camera;
use super::band::{Band, Flock};
use super::lanes::{Lens, Sight};
use super::meshes::{Kind, Pool, Recipe};
use crate::asteroid3d::Errors;
use crate::error::Result;
use crate::field::Id;
use crate::memory::{push, reserve};

/// About the farthest that the outlines of two rocks of a style are apart, as a share of the radius.
const DIFFERENCE: f32 = 0.8;

/// A rock that must change while it is large, as after a zoom, takes no more than this many steps.
const MOST_STEPS: f32 = 64.0;

/// Out of sight, a rock is kept only this close to its blend.
const UNSEEN_STEP: f32 = 0.5;

/// Out of sight, a rock counts as this share of its size, and so leaves most of the meshes to those in sight.
const UNSEEN_SHARE: f32 = 0.25;

/// A detail gives way to the next once its error is this share of what is allowed, and comes back at the second.
const REFINE: [f32; 2] = [1.0, 0.7];

/// Which flock a rock is in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Home {
    pub band: usize,
    pub flock: usize,
}

impl Home {
    fn of(self, bands: &mut [Band]) -> &mut Flock {
        &mut bands[self.band].flocks[self.flock]
    }
}

#[derive(Clone, Copy)]
struct Owner {
    id: Id,
    home: Home,
    recipe: Recipe,
    was_seen: bool,
}

/// A rock that has a mesh or may get one, in one frame.
struct Wish {
    home: Home,
    index: usize,
    slot: Option<usize>,
    was_seen: bool,
    sight: Sight,
    /// The size on the screen by which it gets a shape of its own.
    claim: f32,
    /// The mesh that it should have next, and how badly.
    next: Option<(Recipe, f32)>,
}

#[derive(Default)]
pub struct Near {
    owners: Vec<Option<Owner>>,
    /// The flock and the index of each rock that is large enough, and whether it was drawn in the frame before.
    found: Vec<(Home, usize, bool)>,
    wishes: Vec<Wish>,
}

impl Near {
    pub fn slots(&self) -> usize {
        self.owners.len()
    }

    pub fn recipe(&self, slot: usize) -> Option<Recipe> {
        self.owners.get(slot)?.map(|owner| owner.recipe)
    }

    pub fn start(&mut self) {
        self.found.clear();
    }

    pub fn consider(&mut self, home: Home, index: usize, was_shown: bool) -> Result {
        push(&mut self.found, (home, index, was_shown))
    }

    /// Changes the most urgent meshes, and moves their rocks out of the pool. Returns whether changes are left.
    pub fn update(
        &mut self,
        bands: &mut [Band],
        pool: &Pool,
        camera: &Camera,
        lens: &Lens,
        counts: &mut [u32],
    ) -> Result<bool> {
        let most = camera.max_meshes as usize;
        reserve(&mut self.owners, most)?;
        self.owners.resize(self.owners.len().max(most), None);
        self.gather(bands, pool, lens)?;
        let least_pixels = self.least_pixels(camera);
        for wish in &mut self.wishes {
            let kept = &wish.home.of(bands).rocks[wish.index];
            let fresh = Recipe { kind: Kind::Own, style: kept.style, seed: kept.seed, detail: 0, blend: 0.0 };
            let now = wish.slot.and_then(|slot| self.owners[slot]).map_or(fresh, |owner| owner.recipe);
            let may_stay = wish.slot.is_none_or(|slot| slot < most);
            let blend = if may_stay { (wish.claim / least_pixels - 1.0).clamp(0.0, 1.0) } else { 0.0 };
            wish.next = wish.step(now, blend, pool.errors(kept.style), camera);
        }
        let urgency = |wish: &Wish| wish.next.map_or(0, |(_, urgency)| urgency.to_bits());
        self.wishes.sort_unstable_by_key(|wish| (!urgency(wish), wish.home, wish.index));

        let (mut budget, mut free, mut has_work) = (i64::from(camera.triangle_budget), 0, false);
        for wish in &mut self.wishes {
            let (flock, is_seen) = (wish.home.of(bands), wish.sight.is_seen);
            while free < most && self.owners[free].is_some() {
                free += 1;
            }
            if let Some(((recipe, _), slot)) = wish.next.zip(wish.slot.or((free < most).then_some(free))) {
                has_work = true;
                let (&id, kept) = flock.rocks.get_index_mut(wish.index).expect("a wish is for a rock");
                if recipe.blend == 0.0 {
                    (self.owners[slot], wish.slot, kept.is_near) = (None, None, false);
                } else if budget > 0 {
                    budget -= 20 << (2 * recipe.detail);
                    self.owners[slot] = Some(Owner { id, home: wish.home, recipe, was_seen: is_seen });
                    (wish.slot, kept.is_near) = (Some(slot), true);
                } else if wish.slot.is_none() && wish.sight.is_growing {
                    flock.lanes.hold_back(wish.index, counts);
                }
            }
            if let Some(slot) = wish.slot {
                self.owners[slot].iter_mut().for_each(|owner| owner.was_seen = is_seen);
                flock.lanes.assign(wish.index, (pool.len() + slot) as i32, counts);
            }
        }
        Ok(has_work)
    }

    fn gather(&mut self, bands: &mut [Band], pool: &Pool, lens: &Lens) -> Result {
        self.wishes.clear();
        reserve(&mut self.wishes, self.owners.len() + self.found.len())?;
        let mut add = |flock: &Flock, home: Home, index, slot, was_seen| {
            let sight = flock.lanes.sight(index, lens);
            let claim =
                sight.pixels * pool.weight(home.flock) * if sight.is_seen { 1.0 } else { UNSEEN_SHARE };
            self.wishes.push(Wish { home, index, slot, was_seen, sight, claim, next: None });
        };
        for (slot, held) in self.owners.iter_mut().enumerate() {
            let Some(Owner { id, home, was_seen, .. }) = *held else { continue };
            // A rock that has left and come back starts again.
            let flock = home.of(bands);
            match flock.rocks.get_full(&id).filter(|(.., kept)| kept.is_near) {
                Some((index, ..)) => add(flock, home, index, Some(slot), was_seen),
                None => *held = None,
            }
        }
        for &(home, index, was_shown) in &self.found {
            let flock = home.of(bands);
            if !flock.rocks[index].is_near {
                add(flock, home, index, None, was_shown);
            }
        }
        Ok(())
    }

    /// The size from which rocks turn into their own shapes. It rises where there would be too many meshes, and leaves
    /// some for the rocks that are on their way back into the pool.
    fn least_pixels(&mut self, camera: &Camera) -> f32 {
        let room = (camera.max_meshes - camera.max_meshes / 8) as usize;
        if self.wishes.len() <= room {
            return camera.own_pixels;
        }
        let (_, first_left_out, _) =
            self.wishes.select_nth_unstable_by_key(room, |wish| !wish.claim.to_bits());
        first_left_out.claim.max(camera.own_pixels)
    }
}

impl Wish {
    /// The next mesh on the way to a blend, if one is due, and about how many pixels the present one is off.
    fn step(&self, now: Recipe, blend: f32, errors: &Errors, camera: &Camera) -> Option<(Recipe, f32)> {
        let Sight { pixels, drawn_pixels, is_seen, .. } = self.sight;
        let fitting = |share: f32| {
            let is_fine = |&detail: &u32| errors[detail as usize] * pixels <= share * camera.error_pixels;
            (0..camera.max_detail).find(is_fine).unwrap_or(camera.max_detail)
        };
        let [least, most] = REFINE.map(fitting);
        let detail = now.detail.clamp(least, most.max(least));

        let small =
            (camera.error_pixels / (DIFFERENCE * drawn_pixels).max(1e-6)).clamp(1.0 / MOST_STEPS, 1.0);
        let (gap, is_watched) = (blend - now.blend, is_seen && self.was_seen);
        let is_at_an_end = blend == 0.0 || blend == 1.0;
        let is_due = gap.abs() >= if is_seen { small } else { UNSEEN_STEP } || (is_at_an_end && gap != 0.0);
        let blend = match is_due {
            // Its first mesh has other triangles than the pool's, which is change enough.
            true if is_watched && self.slot.is_none() => gap.min(small / 16.0),
            true if is_watched && gap.abs() > small => now.blend + small.copysign(gap),
            true => blend,
            false => now.blend,
        };
        let next = Recipe { detail, blend, ..now };
        // Without a mesh, it has about the right detail in the pool.
        let error = self.slot.map_or(0.0, |_| errors[now.detail as usize] - errors[detail as usize]);
        let urgency =
            (error.max(0.0) + gap.abs() * DIFFERENCE / 8.0) * pixels * if is_seen { 16.0 } else { 1.0 };
        let has_mesh = self.slot.is_some() || blend > 0.0;
        (has_mesh && next != now).then_some((next, urgency + 1e-6))
    }
}
