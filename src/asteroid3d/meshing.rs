//! A rock's mesh, made a band of rows at a time, with no allocation.

use super::grid::{self, DIAMONDS, Diamond, MAX_DETAIL, Point};
use super::shape::{PATCH, Points, Shape, grid_points, slot};
use super::style::Style;
use crate::math::lanes3::Lanes3;
use crate::math::simd::*;
use crate::mesh::{Mesh, Part, Vertex, color};
use glam::{Vec3, Vec4};
use std::ops::Range;

const MAX_CELLS: usize = 1 << MAX_DETAIL;
/// The most points in a band: a whole diamond up to detail 4. Larger bands would be quicker, but they are on the stack.
const BAND: usize = 10 * (MAX_CELLS + 1);
/// Room on both sides of a band, where lanes may look for neighbours that they then ignore.
const MARGIN: usize = MAX_CELLS + 2 * LANES;

/// Some rows of a diamond, and the rows next to them.
pub(super) struct Band {
    points: Points<{ BAND + 2 * MARGIN }>,
    detail: u32,
    /// The first row that is held.
    start: u32,
    pub rows: Range<u32>,
}

impl Band {
    #[inline(always)]
    fn slot(&self, [row, column]: Point) -> usize {
        MARGIN + slot(self.detail, [row - self.start, column])
    }

    #[inline(always)]
    pub fn get(&self, point: Point) -> Vec4 {
        self.points.get(self.slot(point))
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        let cells = 1 << self.detail;
        self.rows.clone().flat_map(move |row| (0..cells + 1).map(move |column| [row, column]))
    }

    /// The triangles below its rows.
    pub fn triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        grid::triangles(1 << self.detail, self.rows.clone())
    }

    /// Where its own rows are among the points.
    fn slots(&self) -> Range<usize> {
        self.slot([self.rows.start, 0])..self.slot([self.rows.end, 0])
    }

    #[inline(always)]
    fn bounds<S: Simd>(&self, simd: S) -> [Vec3; 2] {
        let (slots, mut corners) = (self.slots(), [Vec3::ZERO; 2]);
        for (axis, row) in self.points.0[..3].iter().enumerate() {
            let (groups, rest) = row[slots.clone()].as_chunks::<LANES>();
            let (mut low, mut high) = (f32x8::splat(simd, f32::MAX), f32x8::splat(simd, f32::MIN));
            for &group in groups {
                (low, high) =
                    (low.min(f32x8::load_array(simd, group)), high.max(f32x8::load_array(simd, group)));
            }
            for &value in rest {
                (low, high) = (low.min(value), high.max(value));
            }
            (corners[0][axis], corners[1][axis]) = (low.reduce_min(), high.reduce_max());
        }
        corners
    }

    /// For eight points from number `first` of its own rows on: twice the area vectors of the diamond's triangles
    /// around each. That is the area of the hexagon of its neighbours, with the point in place of those that it lacks.
    #[inline(always)]
    fn areas<S: Simd>(&self, simd: S, first: usize) -> Lanes3<S> {
        let (cells, width) = ((1 << self.detail) as f32, (1 << self.detail) + 1);
        let index = ramp(simd) + first as i32 as f32;
        let rows: f32x8<S> = ((index + 0.5) * (1.0 / (cells + 1.0))).to_int::<i32x8<S>>().to_float();
        let (rows, columns) = (rows + self.rows.start as f32, index - rows * (cells + 1.0));
        let (up, down) = (rows.simd_gt(0.0), rows.simd_lt(cells));
        let (back, on) = (columns.simd_gt(0.0), columns.simd_lt(cells));
        let at = (self.slots().start + first).clamp(width, BAND + MARGIN);
        let here = self.points.lanes(simd, at);
        let a = Lanes3::select(down, self.points.lanes(simd, at + width), here);
        let b = Lanes3::select(on, self.points.lanes(simd, at + 1), here);
        let c = Lanes3::select(up & on, self.points.lanes(simd, at + 1 - width), here);
        let d = Lanes3::select(up, self.points.lanes(simd, at - width), here);
        let e = Lanes3::select(back, self.points.lanes(simd, at - 1), here);
        let f = Lanes3::select(down & back, self.points.lanes(simd, at + width - 1), here);
        (c - a).cross(d - b) + (f - d).cross(a - e)
    }
}

/// The sums of the areas around the points that diamonds share: the corners, then the edges that each one owns.
struct Seams([Vec3; 12 + 2 * DIAMONDS * MAX_CELLS]);

impl Seams {
    /// Visits the border points in some rows, each with its sum.
    #[inline(always)]
    fn visit(
        &mut self,
        diamond: Diamond,
        cells: u32,
        rows: Range<u32>,
        mut visit: impl FnMut(Point, &mut Vec3),
    ) {
        // A diamond owns the edges at its left corner, and counts along them from the top down.
        let edge = |diamond: usize, lower: usize| 12 + (2 * diamond + lower) * MAX_CELLS;
        let (own, next) = (diamond.0, (diamond.0 + 1) % 5);
        let [upper_right, lower_right] =
            if own < 5 { [edge(next, 0), edge(own + 5, 0)] } else { [edge(next, 1), edge(next + 5, 1)] };
        let [top, left, right, bottom] = diamond.corner_numbers();
        for (row, ends, between) in [(0, [top, right], upper_right), (cells, [left, bottom], edge(own, 1))] {
            if rows.contains(&row) {
                visit([row, 0], &mut self.0[ends[0]]);
                visit([row, cells], &mut self.0[ends[1]]);
                (1..cells).for_each(|column| visit([row, column], &mut self.0[between + column as usize]));
            }
        }
        for row in rows.start.max(1)..rows.end.min(cells) {
            visit([row, 0], &mut self.0[edge(own, 0) + row as usize]);
            visit([row, cells], &mut self.0[lower_right + row as usize]);
        }
    }
}

/// An opaque grey.
#[inline(always)]
fn grey(brightness: f32) -> u32 {
    (((brightness * 255.0 + 0.5) as i32 as u32) * 0x01_0101) | 0xff00_0000
}

/// How a mesh differs from its rock.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    /// Multiplies its colours.
    pub tint: u32,
    /// Another rock of its style, and the share of the way that it has turned into that one.
    pub toward: Option<(&'a Shape, f32)>,
}

impl Look<'_> {
    #[inline(always)]
    fn color(&self, brightness: f32) -> u32 {
        if self.tint == u32::MAX { grey(brightness) } else { color::tint(grey(brightness), self.tint) }
    }
}

fn size(flat: bool, detail: u32) -> [u64; 2] {
    let triangles = 20 << (2 * detail);
    [if flat { 3 * triangles } else { (DIAMONDS * grid_points(detail)) as u64 }, triangles]
}

impl Style {
    /// The vertices and the triangles of each rock's mesh.
    pub fn mesh_size(&self, detail: u32) -> [u64; 2] {
        size(self.flat != 0, detail)
    }
}

impl Shape {
    /// Visits every row of every diamond once. The points are those of the rock at radius 1.
    #[inline(always)]
    pub(super) fn bands(&self, detail: u32, visit: impl FnMut(Diamond, &Band)) {
        self.bands_toward(detail, None, visit);
    }

    #[inline(always)]
    fn bands_toward(
        &self,
        detail: u32,
        toward: Option<(&Shape, f32)>,
        mut visit: impl FnMut(Diamond, &Band),
    ) {
        let width = (1 << detail) + 1;
        let step = if grid_points(detail) <= BAND { width } else { BAND as u32 / width - 2 };
        let mut band = Band { points: Points::new(), detail, start: 0, rows: 0..0 };
        for diamond in Diamond::all() {
            for first in (0..width).step_by(step as usize) {
                (band.start, band.rows) = (first.saturating_sub(1), first..width.min(first + step));
                let count = (width.min(band.rows.end + 1) - band.start) * width;
                self.rows(diamond, detail, band.start, count as usize, band.points.from(MARGIN));
                toward.inspect(|(other, share)| other.attract(&mut band, count as usize, *share));
                visit(diamond, &band);
            }
        }
    }

    /// Moves a band's points a share of the way to this rock's surface, each along its ray from the centre.
    #[inline(never)]
    fn attract(&self, band: &mut Band, count: usize, share: f32) {
        let (mut own, to_grid) = (Points::<PATCH>::new(), self.body.stretch.inverse());
        for done in (0..count).step_by(PATCH) {
            let (first, count) = (MARGIN + done, PATCH.min(count - done));
            for index in 0..count.next_multiple_of(LANES) {
                own.set(index, (to_grid * band.points.position(first + index.min(count - 1))).extend(0.0));
            }
            self.lift(own.from(0), count);
            for index in 0..count {
                let (from, to) = (band.points.get(first + index), own.get(index));
                let to = (from.truncate() * (to.truncate().length() / from.truncate().length())).extend(to.w);
                band.points.set(first + index, from + (to - from) * share);
            }
        }
    }

    pub fn write_mesh(&self, detail: u32, mesh: &mut Mesh) {
        self.write_mesh_as(detail, Look { tint: u32::MAX, toward: None }, mesh);
    }

    pub fn write_mesh_as(&self, detail: u32, look: Look, mesh: &mut Mesh) {
        let [vertices, triangles] = size(self.flat, detail);
        if let Some(mut part) = mesh.add(vertices, triangles) {
            let [low, high] = if self.flat {
                self.write_flat(detail, look, &mut part)
            } else {
                self.write_smooth(detail, look, &mut part)
            };
            mesh.cover(low * self.radius, high * self.radius);
        }
    }

    /// Each triangle has its own vertices, and one colour.
    #[inline(never)]
    fn write_flat(&self, detail: u32, look: Look, part: &mut Part) -> [Vec3; 2] {
        let (mut bounds, mut count) = ([Vec3::MAX, Vec3::MIN], 0);
        self.bands_toward(detail, look.toward, |diamond, band| {
            for triangle in band.triangles() {
                let corners = triangle.map(|point| band.get(point));
                let [a, b, c] = corners.map(Vec4::truncate);
                let normal = (b - a).cross(c - a).normalize();
                // u grows from the left corner to the right one.
                let tangent = (if count % 2 == 0 { c - b } else { b - c }).normalize().extend(1.0);
                let color = look.color((corners[0].w + corners[1].w + corners[2].w) / 3.0);
                for (corner, position) in [a, b, c].into_iter().enumerate() {
                    bounds = [bounds[0].min(position), bounds[1].max(position)];
                    let (position, uv) = (position * self.radius, diamond.uv(1 << detail, triangle[corner]));
                    part.set(3 * count + corner, &Vertex { position, normal, tangent, uv, color });
                }
                count += 1;
            }
        });
        part.set_triangles(
            0,
            (0..count as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner)),
        );
        bounds
    }

    #[inline(never)]
    fn write_smooth(&self, detail: u32, look: Look, part: &mut Part) -> [Vec3; 2] {
        let (cells, each) = (1u32 << detail, grid_points(detail));
        let (mut bounds, mut seams) = ([Vec3::MAX, Vec3::MIN], Seams([Vec3::ZERO; _]));
        let mut areas = Points::<{ BAND + LANES }>::new();
        self.bands_toward(detail, look.toward, |diamond, band| {
            let part = part.from(diamond.0 * each + slot(detail, [band.rows.start, 0]), 0);
            let [low, high] = with_simd!(simd => self.write_band(simd, diamond, band, &part, &mut areas));
            bounds = [bounds[0].min(low), bounds[1].max(high)];
            if let Some(colors) = part.colors {
                colors.fill_bits(0, band.points.0[3][band.slots()].iter().map(|&it| [look.color(it)]));
            }
            if part.is_shaded() {
                seams.visit(diamond, cells, band.rows.clone(), |[row, column], sum| {
                    *sum += areas.position(slot(detail, [row - band.rows.start, column]));
                });
            }
        });
        if part.is_shaded() {
            self.mend_seams(detail, &mut seams, part);
        }
        let triangle = |number: usize| {
            let cell = number as u32 / 2;
            grid::cell_triangles([cell >> detail, cell & (cells - 1)])[number % 2]
                .map(|it| slot(detail, it) as u32)
        };
        part.repeat_triangles(2 << (2 * detail), triangle, DIAMONDS, each as u32);
        bounds
    }

    /// Returns the band's bounds, and leaves the areas around its points in `areas`.
    #[inline(always)]
    fn write_band<S: Simd>(
        &self,
        simd: S,
        diamond: Diamond,
        band: &Band,
        part: &Part,
        areas: &mut Points<{ BAND + LANES }>,
    ) -> [Vec3; 2] {
        let (slots, cells) = (band.slots(), 1 << band.detail);
        let (radius, across) = (f32x8::splat(simd, self.radius), Lanes3::splat(simd, self.across(diamond)));
        for first in (0..slots.len()).step_by(LANES) {
            let (count, points) =
                ((slots.len() - first).min(LANES), band.points.lanes(simd, slots.start + first));
            if let Some(positions) = part.positions {
                positions.set_lanes(first, count, (points * radius).0);
            }
            if !part.is_shaded() {
                continue;
            }
            let area = band.areas(simd, first);
            areas.set_lanes(first, area);
            let normal = area.normalize();
            if let Some(normals) = part.normals {
                normals.set_lanes(first, count, normal.0);
            }
            if let Some(tangents) = part.tangents {
                let [x, y, z] = (across * normal.dot(points) - points * normal.dot(across)).normalize().0;
                tangents.set_lanes(first, count, [x, y, z, f32x8::splat(simd, 1.0)]);
            }
        }
        if let Some(uvs) = part.uvs {
            for row in band.rows.clone() {
                let first = slot(band.detail, [row - band.rows.start, 0]);
                uvs.fill(first, (0..cells + 1).map(|column| diamond.uv(cells, [row, column])));
            }
        }
        band.bounds(simd)
    }

    /// As u grows, a point stays in the plane of this vector and the centre.
    fn across(&self, diamond: Diamond) -> Vec3 {
        let [_, left, right, _] = diamond.corners();
        self.body.stretch * (right - left)
    }

    /// Gives the points on the diamonds' borders the normals of the whole surface.
    fn mend_seams(&self, detail: u32, seams: &mut Seams, part: &Part) {
        let cells = 1 << detail;
        let (corners, edges) = seams.0.split_at_mut(12);
        let used = edges.chunks_mut(MAX_CELLS).flat_map(|edge| &mut edge[1..cells as usize]);
        corners.iter_mut().chain(used).for_each(|sum| *sum = sum.normalize());
        for diamond in Diamond::all() {
            let (first, across) = (diamond.0 * grid_points(detail), self.across(diamond));
            if let Some(normals) = part.normals {
                seams.visit(diamond, cells, 0..cells + 1, |at, normal| {
                    normals.set(first + slot(detail, at), *normal)
                });
            }
            if let Some(tangents) = part.tangents {
                seams.visit(diamond, cells, 0..cells + 1, |at, normal| {
                    let outward = self.body.stretch * diamond.direction(cells, at);
                    let tangent = across * normal.dot(outward) - outward * normal.dot(across);
                    tangents.set(first + slot(detail, at), tangent.normalize().extend(1.0));
                });
            }
        }
    }
}
