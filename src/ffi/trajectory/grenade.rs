//! Grenades that bounce or roll to a place that can't be seen.

use super::{BolideAim, BolideBall, BolidePhysics, BolideScene};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3, handle};
use crate::trajectory::aim::{Grenade, GrenadeSearch};
use crate::trajectory::to_floats;

/// The most throws that one search tries.
pub const BOLIDE_GRENADE_MAX_THROWS: u32 = 100000;
/// The longest fuse of a search, in the engine's sub-steps.
pub const BOLIDE_GRENADE_MAX_FUSE_STEPS: u32 = 10000;

/// Grenade flag: the search is over, and further calls change nothing.
pub const BOLIDE_GRENADE_DONE: u32 = 1;
/// Grenade flag: the throw ends within `near_enough` of the target, and in sight of it.
pub const BOLIDE_GRENADE_NEAR_ENOUGH: u32 = 2;
/// Grenade flag: a surface is between the throw's end and the target. Such an end counts as three times as far away.
pub const BOLIDE_GRENADE_COVERED: u32 = 4;

/// The search for a throw that goes off near a target. It can go on over many frames. No call allocates but
/// `bolide_grenade_search_new`.
pub struct BolideGrenadeSearch(Option<GrenadeSearch>);

/// What a search looks for. Fill it with `bolide_grenade_options_init`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideGrenadeOptions {
    /// Set by the init call.
    pub struct_size: u32,
    /// The search ends after this many throws: 1 to `BOLIDE_GRENADE_MAX_THROWS`.
    pub max_throws: u32,
    /// Chooses the throws that are tried.
    pub seed: u64,
    /// The highest launch speed, relative to the muzzle. Above 0.
    pub max_speed: f32,
    /// The seconds from the throw until it goes off. Above 0.
    pub fuse_time: f32,
    /// The search ends at a throw whose centre goes off this near to the target. 0 or more.
    pub near_enough: f32,
    /// Throws stay in the plane with this normal, such as (0, 0, 1) in a 2D game. With zero, they go in any direction.
    pub plane_normal: BolideVec3,
}

/// The best throw so far.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideGrenade {
    /// The velocity to give the ball, with no spin. It includes the muzzle's.
    pub velocity: BolideVec3,
    /// Where it goes off: what `bolide_scene_motion` gives for the fuse time.
    pub position: BolideVec3,
    /// The distance from there to the target.
    pub gap: f32,
    /// How many throws have been tried.
    pub throws: u32,
    /// Any of `BOLIDE_GRENADE_*`.
    pub flags: u32,
}

unsafe impl Options for BolideGrenadeOptions {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self { max_throws: 1000, max_speed: 15.0, fuse_time: 3.0, near_enough: 0.5, ..Self::default() })
    }
}

/// Fills in a search of up to 1,000 throws, at a speed of up to 15 and with a fuse of 3 s. A gap of 0.5 is near enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_grenade_options_init(
    options: *mut BolideGrenadeOptions,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        options::write("options", options, struct_size, BolideGrenadeOptions::defaults(&Default::default())?)
    })
}

/// Makes a search that has not been started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_grenade_search_new(search: *mut *mut BolideGrenadeSearch) -> BolideStatus {
    guard(|| unsafe { handle::new("search", search, || Ok(BolideGrenadeSearch(None))) })
}

/// Frees a search. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_grenade_search_free(search: *mut BolideGrenadeSearch) {
    unsafe { handle::free(search) }
}

/// Starts the search anew, for the place where `aim` has the target at the end of the fuse. `aim.barrel_length` must be 0,
/// and `aim.max_time` is not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_grenade_search_start(
    search: *mut BolideGrenadeSearch,
    physics: *const BolidePhysics,
    ball: *const BolideBall,
    aim: *const BolideAim,
    options: *const BolideGrenadeOptions,
) -> BolideStatus {
    guard(|| unsafe {
        let (search, rules) = (handle::change("search", search)?, BolideBall::rules(physics, ball)?);
        let ((aim, up), given) = (BolideAim::read(aim, &rules.model)?, options::read("options", options)?);
        check::range("aim.barrel_length", aim.barrel as f32, 0.0..=0.0)?;
        let fuse_time = check::positive("options.fuse_time", given.fuse_time)?.into();
        let steps = rules.steps_in(fuse_time) * f64::from(rules.model.physics.sub_steps);
        check::at_most(
            "the number of sub-steps in options.fuse_time",
            steps as u64,
            BOLIDE_GRENADE_MAX_FUSE_STEPS,
        )?;
        let throws = check::at_least("options.max_throws", given.max_throws, 1)?;
        search.0 = Some(GrenadeSearch::new(Grenade {
            muzzle: aim.muzzle,
            target: aim.target.at(fuse_time).position,
            up: rules.model.up(up),
            plane: check::vector("options.plane_normal", given.plane_normal)?.as_dvec3().try_normalize(),
            max_speed: check::positive("options.max_speed", given.max_speed)?.into(),
            fuse_time,
            near_enough: check::not_negative("options.near_enough", given.near_enough)?.into(),
            max_throws: check::at_most("options.max_throws", throws.into(), BOLIDE_GRENADE_MAX_THROWS)?,
            seed: given.seed,
            rules,
        }));
        Ok(())
    })
}

/// Tries up to `throws` (1 or more) further throws, and gives the best so far. Each costs as much as one `bolide_scene_motion`.
/// One call takes at most a million sub-steps, so call it until the search is done.
/// However you share them out among frames, the search tries the same throws. If the scene changes, start it anew. Returns
/// `BOLIDE_NO_SOLUTION` if the search has not been started, or if the muzzle is inside a solid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_grenade_search_run(
    search: *mut BolideGrenadeSearch,
    scene: *const BolideScene,
    throws: u32,
    grenade: *mut BolideGrenade,
) -> BolideStatus {
    guard(|| unsafe {
        let (search, scene, grenade) =
            (handle::change("search", search)?, input("scene", scene)?, output("grenade", grenade)?);
        let throws = check::at_least("throws", throws, 1)?;
        let Some(search) = &mut search.0 else {
            return fail!(NoSolution, "search has not been started: call bolide_grenade_search_start first");
        };
        search.run(&scene.0, throws)?;
        let best = search.best().copied().unwrap_or_default();
        grenade.write(BolideGrenade {
            velocity: to_floats(best.velocity)?.into(),
            position: to_floats(best.end)?.into(),
            gap: (best.gap as f32).min(f32::MAX),
            throws: search.throws,
            flags: u32::from(search.is_done()) * BOLIDE_GRENADE_DONE
                + u32::from(search.is_near_enough()) * BOLIDE_GRENADE_NEAR_ENOUGH
                + u32::from(best.is_covered) * BOLIDE_GRENADE_COVERED,
        });
        Ok(())
    })
}
