use super::aim::BolideAim;
use super::ball::BolideBall;
use super::physics::BolidePhysics;
use super::scene::BolideScene;
use crate::support::prelude::*;

impl Record for c::BolideGrenade {
    fn record(&self) -> VarDictionary {
        vdict! {
            "velocity": self.velocity.show(),
            "position": self.position.show(),
            "gap": self.gap,
            "throws": self.throws,
            "done": self.flags & c::BOLIDE_GRENADE_DONE != 0,
            "near_enough": self.flags & c::BOLIDE_GRENADE_NEAR_ENOUGH != 0,
            "covered": self.flags & c::BOLIDE_GRENADE_COVERED != 0,
        }
    }
}

/// Looks for a throw that bounces or rolls to a place in a [BolideScene], and goes off there.
///
/// It can go on over many frames. For Godot's colliders, [BolideGrenadier3D] and [BolideGrenadier2D] do all this.
#[derive(GodotClass)]
#[class(tool)]
pub struct BolideGrenadeSearch {
    /// The search ends after this many throws.
    #[var]
    max_throws: i64,
    /// Chooses the throws that are tried.
    #[var]
    seed: i64,
    /// The highest launch speed, relative to the muzzle.
    #[var]
    max_speed: f32,
    /// The seconds from the throw until it goes off.
    #[var]
    fuse_time: f32,
    /// The search ends at a throw that goes off this near to the target, and in sight of it.
    #[var]
    near_enough: f32,
    /// Throws stay in the plane with this normal, such as `Vector3.BACK` in 2D. With zero, they go in any direction.
    #[var]
    plane_normal: Vector3,
    search: Search,
}

mirror!(
    BolideGrenadeSearch,
    c::BolideGrenadeOptions { max_throws, seed, max_speed, fuse_time, near_enough, plane_normal; search }
);

#[godot_api]
impl IRefCounted for BolideGrenadeSearch {
    fn init(_: Base<RefCounted>) -> Self {
        Self::showing(&or_report(|| init!(bolide_grenade_options_init())))
    }
}

#[godot_api]
impl BolideGrenadeSearch {
    /// Starts anew, for the place where `aim` has the target at the end of the fuse. False after bad input.
    #[func]
    fn start(
        &mut self,
        physics: Option<Gd<BolidePhysics>>,
        ball: Option<Gd<BolideBall>>,
        aim: Option<Gd<BolideAim>>,
    ) -> bool {
        or_report(|| {
            let (physics, ball, aim) = (
                BolidePhysics::read(physics)?,
                BolideBall::read(ball)?,
                required("aim", aim)?.bind().options()?,
            );
            let options = self.fill(init!(bolide_grenade_options_init())?)?;
            self.search.start(&physics, &ball, &aim, &options).map(|()| true)
        })
    }

    /// Tries up to `throws` more, and gives the best so far: its `velocity`, the `position` where it goes off, the `gap` to the
    /// target, and whether it is `near_enough` or `covered` by a surface. It also has the number of `throws`, and whether the
    /// search is `done`. Empty if it has not been started, or if the muzzle is inside a solid.
    #[func]
    fn run(&mut self, scene: Option<Gd<BolideScene>>, throws: i64) -> VarDictionary {
        or_report(|| Ok(self.search.run(required("scene", scene)?.bind().raw(), throws)?.record()))
    }
}

#[derive(Default)]
pub struct Search(Option<Handle<c::BolideGrenadeSearch>>);

impl Search {
    pub fn start(
        &mut self,
        physics: &c::BolidePhysics,
        ball: &c::BolideBall,
        aim: &c::BolideAim,
        options: &c::BolideGrenadeOptions,
    ) -> Result {
        call!(bolide_grenade_search_start(self.raw()?, physics, ball, aim, options))
    }

    pub fn run(&mut self, scene: *const c::BolideScene, throws: i64) -> Result<Option<c::BolideGrenade>> {
        found(get!(bolide_grenade_search_run(self.raw()?, scene, u32::take("throws", throws)?)))
    }

    fn raw(&mut self) -> Result<*mut c::BolideGrenadeSearch> {
        let search = self
            .0
            .take()
            .map_or_else(|| handle!(bolide_grenade_search_new(), bolide_grenade_search_free), Ok)?;
        Ok(self.0.insert(search).raw)
    }
}
