use super::outline::size;
use super::style::BolideAsteroidStyle;
use super::surface::Surface;
use crate::support::call::zeroed;
use crate::support::convert::{rgba8, vec2};
use crate::support::prelude::*;
use crate::support::spatial::inverse;
use godot::classes::{CanvasItem, RenderingServer, Texture2D};

record!(c::BolideBatchStats {
    full: i64 = full,
    medium: i64 = medium,
    coarse: i64 = coarse,
    dots: i64 = dots,
    culled: i64 = culled,
    generated: i64 = generated,
    waiting: i64 = waiting,
});

/// Draws many rocks as one mesh.
///
/// It leaves out the rocks that are out of view, and gives each of the others only the detail that can be seen. Add
/// a style, call `set_rocks`, and call `draw` in your node's `_draw`. Give each camera its own batch.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct BolideBatch {
    /// How many pixels a level of detail may differ from the full outline.
    #[var]
    #[init(val = 1.0)]
    max_error: f32,
    /// The width of the rocks' edges in pixels, for the vector look. 0 fills them.
    #[var]
    stroke_pixels: f32,
    /// From 0 to 4: how round the rocks look to a light. See [member BolideField2D.dome].
    #[var]
    dome: f32,
    /// Small rocks over this many new ones in a frame look like another rock, until you draw again. 1000 suits most
    /// games, and 0 is no limit.
    #[var]
    max_new_outlines: i64,
    batch: Option<Handle<c::BolideBatch>>,
    rocks: Vec<c::BolideBatchRock>,
    surface: Option<Surface>,
}

#[godot_api]
impl BolideBatch {
    /// Copies a style into the batch, and gives the number of that shape: 0, 1, 2 and so on, or -1 for bad input.
    #[func]
    fn add_style(&mut self, style: Option<Gd<BolideAsteroidStyle>>) -> i64 {
        let added = or_report(|| {
            let style = BolideAsteroidStyle::read(Some(&required("style", style)?))?;
            get!(bolide_batch_add_style(self.raw()?, &style)).map(Some)
        });
        added.map_or(-1, i64::from)
    }

    /// Like `add_style`, for any outline, such as a fragment's. `uv_circle` is as in [method BolideOutline.mesh].
    #[func]
    fn add_outline(
        &mut self,
        outline: PackedVector2Array,
        #[opt(default = Vector3::ZERO)] uv_circle: Vector3,
    ) -> i64 {
        let circle = super::outline::uv_circle(uv_circle);
        let added = or_report(|| {
            get!(bolide_batch_add_outline(self.raw()?, lend(&outline), size(&outline)?, &circle)).map(Some)
        });
        added.map_or(-1, i64::from)
    }

    /// Frees a shape.
    #[func]
    fn remove_shape(&mut self, shape: i64) {
        or_report(|| call!(bolide_batch_remove(self.raw()?, u32::take("shape", shape)?)));
    }

    /// Replaces the rocks. There is one for each position. `radii`, `seeds`, `shapes` and `colors` each have one
    /// item for each rock, or a single item for all.
    #[func]
    fn set_rocks(
        &mut self,
        positions: PackedVector2Array,
        radii: PackedFloat32Array,
        seeds: PackedInt64Array,
        shapes: PackedInt32Array,
        colors: PackedColorArray,
    ) {
        self.rocks = or_report(|| {
            let mut rocks =
                zeroed::<c::BolideBatchRock>(count("the number of rocks", positions.len())? as usize)?;
            set(&mut rocks, "positions", positions.as_slice(), |rock, position| {
                rock.position = vec2(position)
            })?;
            set(&mut rocks, "radii", radii.as_slice(), |rock, radius| rock.radius = radius)?;
            set(&mut rocks, "seeds", seeds.as_slice(), |rock, seed| rock.seed = seed as u64)?;
            set(&mut rocks, "shapes", shapes.as_slice(), |rock, shape| rock.shape = shape as u32)?;
            set(&mut rocks, "colors", colors.as_slice(), |rock, color| rock.color = rgba8(color))?;
            Ok(rocks)
        });
    }

    /// Moves the rocks.
    #[func]
    fn set_positions(&mut self, positions: PackedVector2Array) {
        or_report(|| {
            set(&mut self.rocks, "positions", positions.as_slice(), |rock, to| rock.position = vec2(to))
        });
    }

    /// Turns the rocks, in radians.
    #[func]
    fn set_rotations(&mut self, rotations: PackedFloat32Array) {
        or_report(|| set(&mut self.rocks, "rotations", rotations.as_slice(), |rock, to| rock.rotation = to));
    }

    /// Draws the rocks on a node, in its coordinates. Call it in that node's `_draw`, and call `queue_redraw` when the
    /// rocks or the camera move. `texture` may be null.
    #[func]
    fn draw(&mut self, item: Option<Gd<CanvasItem>>, texture: Option<Gd<Texture2D>>) {
        or_report(|| {
            let item = required("item", item)?;
            let Some((view, zoom)) = view_of(&item, Transform2D::IDENTITY) else { return Ok(()) };
            let camera = self.camera(view, zoom)?;
            self.raw()?;
            let surface = self.surface.get_or_insert_default();
            surface.draw(required("batch", self.batch.as_ref())?, &camera, &self.rocks, false)?;
            add_to(&item, surface, Transform2D::IDENTITY, texture);
            Ok(())
        });
    }

    /// The rocks in `view`. With a `dome`, it has normals.
    #[func]
    fn mesh(&mut self, view: Rect2, pixels_per_unit: f32) -> Gd<BolideMesh> {
        BolideMesh::or_report(|| {
            let (batch, camera) = (self.raw()?, self.camera(view, pixels_per_unit)?);
            mesh!(
                self.dome != 0.0,
                bolide_batch_draw(batch, &camera, self.rocks.as_ptr(), self.rocks.len() as u32)
            )
        })
    }

    /// How many rocks of the last frame were `full`, `medium`, `coarse`, `dots` or `culled`, how many outlines had
    /// to be `generated`, and how many rocks are `waiting` for theirs.
    #[func]
    fn get_stats(&mut self) -> VarDictionary {
        or_report(|| stats(self.raw()?))
    }
}

impl BolideBatch {
    fn camera(&self, view: Rect2, pixels_per_unit: f32) -> Result<c::BolideBatchCamera> {
        Ok(c::BolideBatchCamera {
            max_new_outlines: count("max_new_outlines", self.max_new_outlines)?,
            ..camera(view, pixels_per_unit, self.max_error, self.stroke_pixels, self.dome)?
        })
    }

    /// The batch reserves its cache when it is made, so that waits for its first use.
    fn raw(&mut self) -> Result<*mut c::BolideBatch> {
        let batch = self.batch.take().map_or_else(new_batch, Ok)?;
        Ok(self.batch.insert(batch).raw)
    }
}

fn set<T: Copy>(
    rocks: &mut [c::BolideBatchRock],
    name: &str,
    values: &[T],
    put: impl Fn(&mut c::BolideBatchRock, T),
) -> Result {
    match *values {
        [all] => rocks.iter_mut().for_each(|rock| put(rock, all)),
        _ if values.len() == rocks.len() => {
            rocks.iter_mut().zip(values).for_each(|(rock, value)| put(rock, *value))
        }
        _ => {
            return Err(Failure::new(format!(
                "{name} has {} items; it must have 1 or {}",
                values.len(),
                rocks.len()
            )));
        }
    }
    Ok(())
}

pub fn new_batch() -> Result<Handle<c::BolideBatch>> {
    handle!(bolide_batch_new(std::ptr::null()), bolide_batch_free)
}

pub fn stats(batch: *const c::BolideBatch) -> Result<VarDictionary> {
    let mut stats = c::BolideBatchStats::default();
    call!(bolide_batch_stats(batch, &mut stats, size_of::<c::BolideBatchStats>() as u32))
        .map(|()| stats.record())
}

pub fn camera(
    view: Rect2,
    pixels_per_unit: f32,
    max_error: f32,
    stroke_pixels: f32,
    dome: f32,
) -> Result<c::BolideBatchCamera> {
    let (min, max) = (vec2(view.position), vec2(view.end()));
    Ok(c::BolideBatchCamera {
        min,
        max,
        pixels_per_unit,
        max_error,
        stroke_pixels,
        dome,
        ..init!(bolide_batch_camera_init())?
    })
}

/// What the viewport shows of the coordinates that `inner` maps to an item's, and the pixels in a unit of them.
pub fn view_of(item: &Gd<CanvasItem>, inner: Transform2D) -> Option<(Rect2, f32)> {
    // The camera may still move in this frame.
    const MARGIN: f32 = 0.05;
    let viewport = item.get_viewport()?;
    let to_viewport = item.get_global_transform_with_canvas() * inner;
    // A game stretches its viewport to the window with the final transform. The editor pans and zooms with it.
    let to_pixels = viewport.get_final_transform() * to_viewport;
    let screen = viewport.get_visible_rect();
    let screen = screen.grow(MARGIN * screen.size.length());
    let view = inverse(if in_editor() { to_pixels } else { to_viewport })? * screen;
    let zoom = to_pixels.a.length().max(to_pixels.b.length());
    (view.is_finite() && zoom > 0.0).then_some((view, zoom))
}

pub fn add_to(
    item: &Gd<CanvasItem>,
    surface: &mut Surface,
    transform: Transform2D,
    texture: Option<Gd<Texture2D>>,
) {
    surface.light(item);
    let texture = texture.map_or(Rid::Invalid, |texture| texture.get_rid());
    let (mut server, item) = (RenderingServer::singleton(), item.get_canvas_item());
    // Godot culls an item by its mesh's box without the mesh's own transform, but it heeds this one.
    let is_moved = transform != Transform2D::IDENTITY;
    if is_moved {
        server.canvas_item_add_set_transform(item, transform);
    }
    server.canvas_item_add_mesh_ex(item, surface.mesh).texture(texture).done();
    if is_moved {
        server.canvas_item_add_set_transform(item, Transform2D::IDENTITY);
    }
}
