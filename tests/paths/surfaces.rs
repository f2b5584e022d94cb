//! Makes meshes along paths, and measures their triangles.

use crate::support::path::*;
use crate::support::*;
use bolide::*;
use glam::DVec3;
use std::collections::HashMap;

pub const JOINS: [u32; 3] = [BOLIDE_JOIN_MITER, BOLIDE_JOIN_BEVEL, BOLIDE_JOIN_ROUND];
pub const FRAMES: [u32; 2] = [BOLIDE_FRAMES_LEAST_TWIST, BOLIDE_FRAMES_UPRIGHT];
pub const WALL: [[f32; 2]; 4] = [[-0.15, 0.0], [0.15, 0.0], [0.15, 3.0], [-0.15, 3.0]];

pub fn count(count: u32) -> BolideSampling {
    sampling_by(BOLIDE_SAMPLE_COUNT, count.into())
}

pub fn within(tolerance: f64) -> BolideSampling {
    sampling_by(BOLIDE_SAMPLE_TOLERANCE, tolerance)
}

pub fn every(spacing: f64) -> BolideSampling {
    sampling_by(BOLIDE_SAMPLE_SPACING_AND_END, spacing)
}

pub fn samplings() -> [BolideSampling; 6] {
    [within(0.01), count(2), count(7), count(400), every(1.0), every(0.37)]
}

pub fn sized(width: f64, join: u32) -> BolideSweep {
    BolideSweep { start_width: width as f32, end_width: width as f32, join, ..sweep() }
}

pub fn polyline(closed: bool, points: &[[i32; 3]]) -> Path {
    Path::new(BOLIDE_PATH_POLYLINE, closed, &crate::reference::points(points))
}

pub fn ribbon(path: &Path, sampling: BolideSampling, sweep: BolideSweep) -> Mesh {
    Mesh::new(|mesh| unsafe { bolide_path_ribbon(path.0, &sampling, &sweep, mesh) })
}

pub fn tube(path: &Path, sampling: BolideSampling, sweep: BolideSweep) -> Mesh {
    Mesh::new(|mesh| unsafe { bolide_path_tube(path.0, &sampling, &sweep, mesh) })
}

pub fn extruded(path: &Path, sampling: BolideSampling, sweep: BolideSweep, profile: &[[f32; 2]]) -> Mesh {
    let (points, count) = (profile.as_ptr().cast(), profile.len() as u32);
    Mesh::new(|mesh| unsafe { bolide_path_extrusion(path.0, &sampling, &sweep, points, count, mesh) })
}

pub fn volume(mesh: &Mesh) -> f64 {
    mesh.faces().map(|(corners, area)| wide(corners[0].position).dot(area) / 6.0).sum()
}

/// Every edge, told by its ends' exact positions, is run as often one way as the other.
pub fn is_watertight(mesh: &Mesh) -> bool {
    let mut balance = HashMap::new();
    for (corners, _) in mesh.faces() {
        let [a, b, c] = corners.map(|corner| (wide(corner.position) + 0.0).to_array().map(f64::to_bits));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balance.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
        }
    }
    balance.values().all(|&balance| balance == 0)
}

pub fn gap_to_line(point: DVec3, from: DVec3, to: DVec3) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-300);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// From a point to the nearest triangle.
pub fn gap_to_mesh(mesh: &Mesh, point: DVec3) -> f64 {
    let gap = |(corners, area): ([Vertex; 3], DVec3)| {
        let [a, b, c] = corners.map(|corner| wide(corner.position));
        let edges = [(a, b), (b, c), (c, a)];
        if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(area) > 0.0) {
            return (point - a).dot(area.normalize()).abs();
        }
        edges.map(|(from, to)| gap_to_line(point, from, to)).into_iter().fold(f64::MAX, f64::min)
    };
    mesh.faces().map(gap).fold(f64::MAX, f64::min)
}

/// How many times a closed mesh wraps a point, from its triangles' solid angles.
pub fn winding(mesh: &Mesh, point: DVec3) -> f64 {
    let angle = |(corners, _): ([Vertex; 3], DVec3)| {
        let [a, b, c] = corners.map(|corner| (wide(corner.position) - point).normalize());
        libm::atan2(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    mesh.faces().map(angle).sum::<f64>() / std::f64::consts::TAU
}
