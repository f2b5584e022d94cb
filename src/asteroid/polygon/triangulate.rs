//! Triangles for a polygon that a fan cannot fill.

use super::rings::faces;
use crate::error::Result;
use crate::memory::{headroom, reserved};
use glam::Vec2;

/// Counter-clockwise triangles that fill an outline whose bridges lie inside it.
pub fn triangulate(ring: &[Vec2]) -> Result<Vec<[u16; 3]>> {
    headroom(512 * ring.len())?;
    let mut corners: Vec<u16> = Vec::new();
    earcut::Earcut::new().earcut(super::to_f64(ring).map(<[f64; 2]>::from), &[], &mut corners);
    let mut triangles = reserved(corners.len() / 3)?;
    triangles.extend_from_slice(corners.as_chunks().0);
    Ok(triangles)
}

/// Points, and the triangles between them, that fill an outline's rings.
pub fn triangulate_rings(rings: &[Vec<Vec2>]) -> Result<(Vec<Vec2>, Vec<[u16; 3]>)> {
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for face in faces(rings)? {
        let (first, own) = (points.len() as u16, triangulate(&face.outline)?);
        triangles.try_reserve(own.len())?;
        triangles.extend(own.into_iter().map(|corners| corners.map(|corner| first + corner)));
        points.try_reserve(face.outline.len())?;
        points.extend(face.outline);
    }
    Ok((points, triangles))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::samples::{star, trapezoid_area};

    #[test]
    fn the_triangles_face_front_and_add_up_to_the_area() {
        for count in 3..40 {
            let ring = star(count as u64, count);
            let triangles = triangulate(&ring).unwrap();
            let areas =
                triangles.iter().map(|corners| trapezoid_area(&corners.map(|at| ring[usize::from(at)])));
            assert!(triangles.len() == count - 2 && areas.clone().all(|area| area > 0.0));
            assert!((areas.sum::<f64>() - trapezoid_area(&ring)).abs() < 1e-12);
        }
    }
}
