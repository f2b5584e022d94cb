//! The path of the `Path3D` or `Path2D` that a node is a child of.

use super::lane::{BolideLane2D, BolideLane3D, Lane};
use super::path::{FAR, copy};
use super::path_node::{BolidePath2D, BolidePath3D, Extras};
use crate::support::prelude::*;
use godot::classes::{Path2D, Path3D};

#[derive(PartialEq)]
enum Source {
    Curve { revision: u64, upright: bool, extras: Option<Extras> },
    Lane(InstanceId, u64),
}

#[derive(Default)]
pub struct ParentPath {
    watch: Watch,
    made_from: Option<Source>,
    path: Option<Handle<c::BolidePath>>,
    /// Goes up each time that the path is made.
    pub revision: u64,
}

impl ParentPath {
    /// None while the curve has fewer than two points, as when it is being drawn. A lane has its own `upright`.
    pub fn update(&mut self, node: &Spatial, upright: bool) -> Result<Option<&Handle<c::BolidePath>>> {
        let class = if node.is_flat() { "Path2D" } else { "Path3D" };
        let parent = node.node().get_parent().filter(|parent| parent.is_class(class));
        let parent = parent.ok_or_else(|| Failure::new(format!("this node must be a child of a {class}")))?;
        if let Some(mut lane) = cast::<BolideLane3D>(&parent) {
            self.copy_lane(parent.instance_id(), lane.bind_mut().current())?;
        } else if let Some(mut lane) = cast::<BolideLane2D>(&parent) {
            self.copy_lane(parent.instance_id(), lane.bind_mut().current())?;
        } else {
            self.read_curve(&parent, upright)?;
        }
        Ok(self.path.as_ref())
    }

    pub fn path(&self) -> Option<&Handle<c::BolidePath>> {
        self.path.as_ref()
    }

    fn copy_lane(&mut self, id: InstanceId, lane: &Lane) -> Result {
        self.make(Source::Lane(id, lane.revision), || lane.path.as_ref().map(copy).transpose())
    }

    fn read_curve(&mut self, parent: &Gd<Node>, upright: bool) -> Result {
        let (curve, extras): (Option<Gd<Resource>>, _) = match cast::<Path2D>(parent) {
            Some(path) => {
                (path.get_curve().map(Gd::upcast), cast::<BolidePath2D>(parent).map(|it| it.bind().extras()))
            }
            None => (
                parent.clone().cast::<Path3D>().get_curve().map(Gd::upcast),
                cast::<BolidePath3D>(parent).map(|it| it.bind().extras()),
            ),
        };
        let source =
            Source::Curve { revision: self.watch.revision(curve.clone()), upright, extras: extras.clone() };
        self.make(source, || {
            let curve = curve.filter(|curve| curve.get("point_count").to::<i64>() >= 2);
            curve.map(|curve| extras.unwrap_or_default().path(curve, upright)).transpose()
        })
    }

    fn make(
        &mut self,
        source: Source,
        path: impl FnOnce() -> Result<Option<Handle<c::BolidePath>>>,
    ) -> Result {
        if self.made_from.as_ref() != Some(&source) {
            (self.path, self.made_from, self.revision) = (None, None, self.revision + 1);
            self.path = path()?;
            self.made_from = Some(source);
        }
        Ok(())
    }
}

fn cast<T: Inherits<Node>>(node: &Gd<Node>) -> Option<Gd<T>> {
    node.clone().try_cast().ok()
}

/// The distances that a node's `start` and `length` stand for.
pub fn stretch(start: f64, length: f64) -> Result<(f64, f64)> {
    in_range("start", start, -FAR, FAR)?;
    in_range("length", length, 0.0, FAR)?;
    Ok((start, if length == 0.0 { FAR } else { start + length }))
}
