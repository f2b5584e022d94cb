//! The shapes that a batch needs to draw a field's rocks: the level's styles, and carved outlines.

use super::Field;
use super::extras::Carving;
use super::rock::{CARVED, Rock};
use super::table::{self, Table};
use crate::asteroid::Detail;
use crate::asteroid::batch::{self, Batch, Shape};
use crate::asteroid::polygon::Polygon;
use crate::error::{Result, out_of_memory};
use crate::mesh::color;
use std::sync::{Arc, Weak};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    /// The hash of a level, and the number of its style.
    Style(u64, u32),
    /// Its address, which no other can get while the table holds a weak pointer to it.
    Carving(usize),
}

/// A shape's number in the batch, and the carving that it was made from.
type Added = (u32, Option<Weak<Carving>>);

/// The shapes that have been added to one batch for fields.
pub struct FieldShapes {
    shapes: Table<(Source, Detail), Added>,
    /// With so many shapes, the outlines that no field has any more are dropped.
    sweep_at: usize,
}

impl Default for FieldShapes {
    fn default() -> Self {
        Self { shapes: table::new(), sweep_at: 0 }
    }
}

impl FieldShapes {
    /// Gives a rock's pose its shape, with `finest` as its limit, and tints it with its style's colour.
    #[inline]
    pub fn dress(
        &mut self,
        batch: &mut Batch,
        field: &Field,
        rock: &Rock,
        finest: Detail,
        pose: &mut batch::Rock,
    ) -> Result {
        let is_carved = rock.flags & CARVED != 0;
        let carving = is_carved.then(|| field.carving(rock)).flatten();
        let source = carving.map_or(Source::Style(field.level.content_hash, rock.style), |carving| {
            Source::Carving(Arc::as_ptr(carving).addr())
        });
        pose.shape = match self.shapes.get(&(source, finest)) {
            Some(known) => known.0,
            None => self.add(batch, field, rock, (source, finest), carving)?,
        };
        pose.color = color::tint(pose.color, field.level.style_color(rock.style));
        match carving {
            Some(carving) => pose.radius *= carving.radius / carving.reach,
            // A stream may list a rock for a frame after it has gone.
            None if is_carved && field.changes.end_of(rock.id).is_some() => pose.radius = 0.0,
            None => {}
        }
        Ok(())
    }

    #[cold]
    fn add(
        &mut self,
        batch: &mut Batch,
        field: &Field,
        rock: &Rock,
        key: (Source, Detail),
        carving: Option<&Arc<Carving>>,
    ) -> Result<u32> {
        if self.shapes.len() >= self.sweep_at {
            self.shapes.retain(|_, (shape, carving)| {
                let is_gone = carving.as_ref().is_some_and(|carving| carving.strong_count() == 0);
                if is_gone {
                    _ = batch.remove(*shape);
                }
                !is_gone
            });
            self.sweep_at = 2 * self.shapes.len() + 16;
        }
        self.shapes.try_reserve(1).map_err(|_| out_of_memory())?;
        let shape = batch.add(match carving {
            Some(carving) => {
                Shape::from_polygon(Polygon::new(&carving.outline)?, Some((carving.texture, 1.0)))?
            }
            None => Shape::from_style(*field.level.flat_style(rock.style)),
        })?;
        if key.1 > Detail::Full {
            batch.limit_detail(shape, key.1)?;
        }
        self.shapes.insert(key, (shape, carving.map(Arc::downgrade)));
        Ok(shape)
    }
}
