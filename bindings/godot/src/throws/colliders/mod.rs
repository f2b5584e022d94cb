//! Godot's colliders, copied into a scene of the library.
//!
//! Godot doesn't say when a collider comes, changes or goes, and many exist only in its physics server. So whoever
//! follows a ball asks the server what is near the ball's line. Only those shapes are brought up to date, and only they
//! count in the scene. The cost depends on the line, and not on the level.

mod copies;
mod lines;
mod owners;
mod scout;
mod server;
mod shapes;
mod terrain;

use super::projectile::{carriers, is_body, rid};
use crate::support::prelude::*;
use copies::Copies;
pub use lines::MAX_ROUNDS;
pub use scout::Scout;
use server::{Key, Queries};
pub use server::{lift, space};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// How much farther than the ball's radius an engine may find a contact, in metres.
const MARGIN: f32 = 0.1;

/// How many hits a query asks for at first, and at most.
const FIRST_HITS: i32 = 16;
const MAX_HITS: i32 = 16_384;

/// All throwers of a physics space share its copies.
static SPACES: Mutex<Vec<(Rid, Weak<Mutex<Copies>>)>> = Mutex::new(Vec::new());

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn copies_of(space: Rid) -> Result<Arc<Mutex<Copies>>> {
    let mut spaces = lock(&SPACES);
    spaces.retain(|(_, copies)| copies.strong_count() > 0);
    if let Some(copies) = spaces.iter().find(|known| known.0 == space).and_then(|known| known.1.upgrade()) {
        return Ok(copies);
    }
    let copies = Arc::new(Mutex::new(Copies::new()?));
    spaces.push((space, Arc::downgrade(&copies)));
    Ok(copies)
}

/// The bodies that a node's line and its projectiles pass through.
#[derive(Clone, Default)]
pub struct Ignored(Arc<Mutex<Bodies>>);

#[derive(Default)]
struct Bodies {
    carriers: Vec<Rid>,
    projectiles: Vec<(InstanceId, Rid)>,
}

impl Ignored {
    pub fn set_carriers_of(&self, node: &Spatial) {
        lock(&self.0).carriers = carriers(node.node()).map(|body| rid(&body)).collect();
    }

    /// Adds the bodies that a target is part of, and those that are parts of it, until the carriers are set again.
    pub fn add_target(&self, target: &Spatial) {
        fn add_parts(node: &Gd<Node>, bodies: &mut Vec<Rid>) {
            for child in (0..node.get_child_count()).filter_map(|index| node.get_child(index)) {
                bodies.extend(is_body(&child).then(|| rid(&child)));
                add_parts(&child, bodies);
            }
        }
        let bodies = &mut lock(&self.0).carriers;
        bodies.extend(carriers(target.node()).map(|body| rid(&body)));
        add_parts(&target.node(), bodies);
    }

    pub fn add_projectile(&self, body: &Gd<Node>) {
        let projectiles = &mut lock(&self.0).projectiles;
        projectiles.retain(|(id, _)| id.lookup_validity());
        projectiles.push((body.instance_id(), rid(body)));
    }

    fn list(&self) -> Array<Rid> {
        let bodies = lock(&self.0);
        bodies.carriers.iter().copied().chain(bodies.projectiles.iter().map(|known| known.1)).collect()
    }
}

/// What one thrower or projectile knows of its space.
pub struct Lookout {
    space: Rid,
    meter: f32,
    copies: Arc<Mutex<Copies>>,
    queries: Box<dyn Queries>,
    /// The shapes that counted in its last survey.
    known: BTreeSet<Key>,
}

impl Lookout {
    /// Keeps the last one, unless the node has come to another world.
    pub fn of<'a>(node: &Spatial, last: &'a mut Option<Self>) -> Result<&'a mut Self> {
        let space = required("the node's world", server::space(node))?;
        let lookout = match last.take().filter(|last| last.space == space) {
            Some(last) => last,
            None => {
                let queries = server::queries(node.is_flat());
                Self {
                    space,
                    meter: node.meter(),
                    copies: copies_of(space)?,
                    queries,
                    known: BTreeSet::new(),
                }
            }
        };
        Ok(last.insert(lookout))
    }

    /// Another that keeps the same copies alive.
    pub fn beside(&self) -> Self {
        Self {
            copies: self.copies.clone(),
            queries: self.queries.duplicate(),
            known: BTreeSet::new(),
            ..*self
        }
    }

    /// The scene starts with the shapes of the last survey.
    pub fn survey(&mut self, mask: u32, ignored: &Ignored) -> Result<Survey<'_>> {
        let (queries, skipped) = (&mut *self.queries, ignored.list());
        queries.begin(self.space, mask)?;
        queries.skip(&skipped);
        let mut copies = lock(&self.copies);
        copies.tidy()?;
        copies.count_only(&self.known)?;
        let (seen, looks, known, meter) = (BTreeSet::new(), BTreeSet::new(), &mut self.known, self.meter);
        Ok(Survey { copies, queries, known, seen, looks, skipped, meter, changed: false, finds: None })
    }

    pub fn forget(&self) -> Result {
        Copies::new().map(|fresh| *lock(&self.copies) = fresh)
    }

    /// The object that a surface of the scene belongs to.
    pub fn collider(&self, surface: u32) -> Option<Gd<Object>> {
        lock(&self.copies).owner(surface)
    }

    pub fn impact(&self, node: &Spatial, contact: &c::BolideContact) -> VarDictionary {
        vdict! {
            "position": node.vector(contact.position.show()),
            "normal": node.vector(contact.normal.show()),
            "time": contact.time,
            "speed": contact.speed,
            "collider": self.collider(contact.surface),
        }
    }
}

/// One search of the space. It has the scene to itself.
pub struct Survey<'a> {
    copies: MutexGuard<'a, Copies>,
    queries: &'a mut (dyn Queries + 'static),
    known: &'a mut BTreeSet<Key>,
    seen: BTreeSet<Key>,
    /// The bits of each ball that has been looked in.
    looks: BTreeSet<[u32; 4]>,
    skipped: Array<Rid>,
    meter: f32,
    changed: bool,
    /// If it is wanted: the centre and the radius of each look that found a shape.
    finds: Option<&'a mut Vec<(Vector3, f32)>>,
}

impl Survey<'_> {
    pub fn scene(&self) -> *const c::BolideScene {
        self.copies.scene.raw
    }

    /// Finds all that a ball of this radius can touch within `reach` of a place.
    pub fn look_around(&mut self, center: Vector3, radius: f32, reach: f32) -> Result {
        let (radius, before) = (radius + reach + MARGIN * self.meter, self.seen.len());
        self.look_within(center, radius)?;
        if let Some(finds) = self.finds.as_mut().filter(|_| self.seen.len() > before) {
            finds.push((center, radius));
        }
        Ok(())
    }

    fn look_within(&mut self, center: Vector3, radius: f32) -> Result {
        if !in_scene(center)
            || !in_scene(Vector3::splat(radius))
            || !self.looks.insert([center.x, center.y, center.z, radius].map(f32::to_bits))
        {
            return Ok(());
        }
        // Jolt gives a hit for each triangle, so one mesh can fill the answer. A body that is done is left out then.
        let mut most = FIRST_HITS;
        loop {
            let hits = self.queries.touching(center, radius, most);
            hits.iter().try_for_each(|&key| self.see(key))?;
            if hits.len() < most as usize || most >= MAX_HITS {
                return Ok(());
            }
            let bodies: BTreeSet<u64> = hits.iter().map(|key| key.body).collect();
            let before = self.skipped.len();
            self.skipped
                .extend(bodies.into_iter().map(Rid::new).filter(|&body| self.queries.has_one_shape(body)));
            self.queries.skip(&self.skipped);
            most *= if self.skipped.len() > before { 1 } else { 4 };
        }
    }

    /// Finds the first shape along a ray.
    pub fn look_at(&mut self, from: Vector3, to: Vector3) -> Result {
        let hit = (from != to && in_scene(from) && in_scene(to)).then(|| self.queries.ray(from, to));
        hit.flatten().map_or(Ok(()), |key| self.see(key))
    }

    fn see(&mut self, key: Key) -> Result {
        if self.seen.insert(key) {
            self.changed |= self.copies.update(key, self.queries)?;
        }
        Ok(())
    }

    /// Whether the scene has changed since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// A shape that no look has found is either off the line or gone.
    pub fn drop_unseen(&mut self) -> Result {
        self.copies.count_only(&self.seen).map(|changed| self.changed |= changed)
    }

    /// Whether the scene is just what the looks have found, and the same as the last line had.
    pub fn is_settled(&mut self) -> Result<bool> {
        if !self.changed {
            self.drop_unseen()?;
        }
        Ok(!self.changed)
    }
}

impl Drop for Survey<'_> {
    fn drop(&mut self) {
        *self.known = std::mem::take(&mut self.seen);
    }
}

/// No surface can be farther away, and Godot's queries must not get such numbers.
fn in_scene(point: Vector3) -> bool {
    point.to_array().iter().all(|part| part.abs() <= c::BOLIDE_SCENE_MAX_COORDINATE as f32)
}
