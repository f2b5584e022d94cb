//! The mesh of one rock or one polygon.

use super::canvas::{Canvas, DOT_SIZE, Faces, Plane, Pose, UvMapping};
use super::canvas::{dot_side, fan_size};
use super::fine::Fine;
use super::polygon::{self, Polygon, fan_winding, triangulate_rings};
use super::slab::Slab;
use super::stroke::Stroke;
use super::{Detail, MAX_POINTS, Outline, Style};
use crate::error::{Result, fail};
use crate::memory::collect;
use crate::mesh::Mesh;
use crate::mesh::strip::Joins;
use glam::{DVec2, Vec2};

/// `BolideOutlineMeshOptions` describes the fields.
pub struct MeshOptions {
    pub plane: Plane,
    pub color: u32,
    pub stroke_width: f32,
    pub joins: Joins,
    pub dot_size: f32,
    pub dome: f32,
    pub thickness: f32,
    pub uv_circle: Option<(Vec2, f32)>,
}

/// The texture for a shape that reaches `radius` from the origin. `name` is the circle's, for messages.
pub fn texture(name: &str, uv_circle: Option<(Vec2, f32)>, radius: f32) -> Result<UvMapping> {
    let (centre, size) = uv_circle.unwrap_or((Vec2::ZERO, radius));
    let texture = UvMapping::around(centre, size);
    if !(texture.offset.abs() + texture.scale * radius * 2.0).is_finite() {
        return fail!(
            Invalid,
            "{name} has a radius of {size:?}, and the outline one of {radius:?}; UVs would overflow"
        );
    }
    Ok(texture)
}

impl MeshOptions {
    pub fn rock(&self, style: &Style, seed: u64, detail: Detail, mesh: &mut Mesh) -> Result {
        let mut outline = Outline::empty();
        let radius = outline.generate_at(style, seed, detail);
        let texture = texture("options.uv_circle", self.uv_circle, radius)?;
        if detail == Detail::Dot {
            let side = dot_side(radius, self.dot_size);
            if let Some(mut canvas) =
                self.canvas(mesh, DOT_SIZE, [-0.5, 0.5].map(|half| Vec2::splat(half * side)))
            {
                canvas.dot(
                    Vec2::ZERO,
                    side,
                    self.color,
                    UvMapping { scale: texture.scale * radius, ..texture },
                );
            }
            return Ok(());
        }
        if detail < Detail::Full || self.is_slab() {
            let mut result = Ok(());
            outline.refine(style, seed, detail, 1.0, |fine| result = self.fine(fine, texture, mesh));
            return result;
        }
        let (count, bounds) = (outline.count, outline.bounds());
        // The point after the outline's last is the centre.
        let mut points = [Vec2::ZERO; MAX_POINTS + 1];
        points.iter_mut().zip(outline.points()).for_each(|(slot, point)| *slot = point);
        if self.stroke_width > 0.0 {
            self.stroke().write(&points[..count], self.pose(), mesh);
        } else if let Some(mut canvas) = self.canvas(mesh, fan_size(count), bounds) {
            canvas.fill(&points[..=count], Faces::Fan, self.pose(), texture);
        }
        Ok(())
    }

    fn fine(&self, fine: &Fine, texture: UvMapping, mesh: &mut Mesh) -> Result {
        if self.is_slab() {
            return self.slab(texture).write(&[collect(fine.points())?], mesh);
        }
        if self.stroke_width > 0.0 {
            self.stroke().write_points(fine.count(), &|index| fine.point(index), self.pose(), mesh);
            return Ok(());
        }
        let bounds =
            polygon::bounds(fine.points().map(|point| point.as_dvec2())).map(|corner| corner.as_vec2());
        if let Some(mut canvas) = self.canvas(mesh, fan_size(fine.count()), bounds) {
            canvas.fill_fine(fine, self.pose(), texture);
        }
        Ok(())
    }

    pub fn polygon(&self, polygon: Polygon, mesh: &mut Mesh) -> Result {
        let texture = texture(
            "options.uv_circle",
            self.uv_circle,
            polygon::radius(polygon.points_f64(), DVec2::ZERO) as f32,
        )?;
        let bounds = polygon::bounds(polygon.points_f64()).map(|corner| corner.as_vec2());
        if self.stroke_width > 0.0 {
            polygon.rings()?.iter().for_each(|ring| self.stroke().write(ring, self.pose(), mesh));
            return Ok(());
        }
        if self.is_slab() {
            return self.slab(texture).write(&polygon.rings()?, mesh);
        }
        let filled = Triangulated::new(&polygon.rings()?)?;
        if let Some(mut canvas) = self.canvas(mesh, filled.size(), bounds) {
            canvas.fill(&filled.points, filled.faces(), self.pose(), texture);
        }
        Ok(())
    }

    fn stroke(&self) -> Stroke {
        Stroke { plane: self.plane, width: self.stroke_width, joins: self.joins }
    }

    fn is_slab(&self) -> bool {
        self.thickness > 0.0 && self.stroke_width == 0.0
    }

    fn slab(&self, texture: UvMapping) -> Slab {
        Slab { plane: self.plane, thickness: self.thickness, color: self.color, texture }
    }

    fn canvas<'a>(&self, mesh: &'a mut Mesh, size: [u32; 2], [low, high]: [Vec2; 2]) -> Option<Canvas<'a>> {
        mesh.cover(self.plane.place(low), self.plane.place(high));
        Some(Canvas::new(mesh.add(size[0].into(), size[1].into())?, self.plane, self.dome))
    }

    #[inline(always)]
    fn pose(&self) -> Pose {
        Pose { position: Vec2::ZERO, direction: Vec2::X, scale: 1.0, color: self.color }
    }
}

/// An outline with its triangles.
pub struct Triangulated {
    /// For a fan, the last is the centre.
    pub points: Vec<Vec2>,
    triangles: Option<Vec<[u16; 3]>>,
}

impl Triangulated {
    pub fn new(rings: &[Vec<Vec2>]) -> Result<Self> {
        if let [ring] = rings
            && fan_winding(ring).is_some()
        {
            return Ok(Self { points: collect(ring.iter().copied().chain([Vec2::ZERO]))?, triangles: None });
        }
        let (points, triangles) = triangulate_rings(rings)?;
        Ok(Self { points, triangles: Some(triangles) })
    }

    pub fn faces(&self) -> Faces<'_> {
        self.triangles.as_deref().map_or(Faces::Fan, Faces::Triangles)
    }

    /// Its vertices and triangles.
    pub fn size(&self) -> [u32; 2] {
        [self.points.len(), self.triangles.as_ref().map_or_else(|| self.points.len() - 1, Vec::len)]
            .map(|size| size as u32)
    }
}
