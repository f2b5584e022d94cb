//! What the nodes share.
//!
//! Nodes work in Godot's internal notifications, because a script's own `_process` would replace a virtual method.
//! Each frame they compare their settings with those that they last used, so any way of changing one is noticed.
//!
//! Godot notifies a node of much that is done to it, such as a new child or a new place, and godot-rust ends the
//! program if the node is borrowed then. So do those things, and all that can run a script, while holding `base_mut`.

use super::call::Result;
use godot::classes::Engine;
use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use godot::global::PropertyUsageFlags;
use godot::meta::{ClassId, PropertyHintInfo, PropertyInfo};
use godot::obj::WithBaseField;
use godot::prelude::*;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Makes a node work in each frame, after the scripts, unless it has been given a priority.
pub fn process_late(node: &mut Node) {
    const LATE: i32 = 1000;
    node.set_process_internal(true);
    // The editor would save these in the scene.
    if !in_editor() && node.get_process_priority() == 0 {
        node.set_process_priority(LATE);
    }
    if !in_editor() && node.get_physics_process_priority() == 0 {
        node.set_physics_process_priority(LATE);
    }
}

/// godot-rust logs a panic, but one that leaves a notification would end the program.
pub fn shielded(work: impl FnOnce()) {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok();
}

/// For a node that only has to `refresh` when it is ready, and in each frame.
pub fn keep_fresh<T: WithBaseField<Base: Inherits<Node>>>(node: &mut T, what: i32, refresh: fn(&mut T)) {
    shielded(|| match NodeNotification::from(what) {
        NodeNotification::ENTER_TREE => process_late(node.base_mut().upcast_mut()),
        NodeNotification::READY | NodeNotification::INTERNAL_PROCESS => refresh(node),
        _ => {}
    });
}

/// Keeps a property that the node fills in out of the inspector and the scene's file.
pub fn leave_unsaved(property: &mut PropertyInfo, name: &str) {
    if property.property_name == StringName::from(name) {
        property.usage = PropertyUsageFlags::NONE;
    }
}

pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Adds a child that is not saved, and that `get_children` leaves out.
pub fn add_hidden(parent: &mut Gd<Node>, child: &Gd<Node>) {
    parent.add_child_ex(child).internal(InternalMode::BACK).done();
}

/// A property that names a node, and is null once that node has been freed.
pub struct NodeRef<T>(Option<InstanceId>, PhantomData<T>);

impl<T> Default for NodeRef<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T: Inherits<Node>> NodeRef<T> {
    pub fn to(node: Option<&Gd<T>>) -> Self {
        Self(node.map(Gd::instance_id), PhantomData)
    }

    pub fn get(&self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }

    /// The node, if it has a place in the scene.
    pub fn placed(&self) -> Option<Gd<T>> {
        self.get().filter(|node| node.upcast_ref::<Node>().is_inside_tree())
    }
}

impl<T: Inherits<Node>> GodotConvert for NodeRef<T> {
    type Via = Option<Gd<T>>;
}

impl<T: Inherits<Node>> Var for NodeRef<T> {
    fn get_property(&self) -> Self::Via {
        self.get()
    }

    fn set_property(&mut self, node: Self::Via) {
        *self = Self::to(node.as_ref());
    }
}

impl<T: Inherits<Node>> Export for NodeRef<T>
where
    Option<Gd<T>>: Export,
{
    fn export_hint() -> PropertyHintInfo {
        <Option<Gd<T>>>::export_hint()
    }

    fn as_node_class() -> Option<ClassId> {
        <Option<Gd<T>>>::as_node_class()
    }
}

/// Notices when a resource is replaced or emits `changed`.
#[derive(Default)]
pub struct Watch {
    watched: Option<(Gd<Resource>, Callable)>,
    revision: Arc<AtomicU64>,
}

impl Watch {
    /// A number that changes whenever the resource does.
    pub fn revision(&mut self, resource: Option<Gd<Resource>>) -> u64 {
        if self.watched.as_ref().map(|(watched, _)| watched) != resource.as_ref() {
            self.disconnect();
            self.revision.fetch_add(1, Ordering::Relaxed);
            self.watched = resource.map(|mut resource| {
                let revision = self.revision.clone();
                let count = Callable::from_sync_fn("bolide_watch", move |_| {
                    revision.fetch_add(1, Ordering::Relaxed);
                });
                resource.connect("changed", &count);
                (resource, count)
            });
        }
        self.revision.load(Ordering::Relaxed)
    }

    fn disconnect(&mut self) {
        if let Some((mut resource, count)) = self.watched.take() {
            resource.disconnect("changed", &count);
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.disconnect();
    }
}

/// Why a node has no result. The editor shows it as a configuration warning, and a game logs it once.
#[derive(Default)]
pub struct Problem(Option<String>);

impl Problem {
    pub fn note<T>(&mut self, node: &mut Gd<Node>, result: Result<T>) -> Option<T> {
        let failure = result.as_ref().err();
        if failure.map(|failure| &failure.message) != self.0.as_ref() {
            self.0 = failure.map(|failure| failure.message.clone());
            if in_editor() {
                node.call_deferred("update_configuration_warnings", &[]);
            } else if let Some(message) = &self.0 {
                super::call::Failure::new(format!("{}: {message}", node.get_name())).push();
            }
        }
        result.ok()
    }

    pub fn warnings(&self) -> PackedStringArray {
        self.0.iter().map(GString::from).collect()
    }
}
