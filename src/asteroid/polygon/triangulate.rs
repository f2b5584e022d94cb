//! Triangles for a polygon that a fan cannot fill.

use super::rings::{corner, faces};
use super::{area, blockers, is_in_wedge, orientation, radius, to_f64};
use crate::error::Result;
use crate::memory::{collect, headroom, reserved};
use glam::Vec2;

/// Counter-clockwise triangles that fill an outline whose bridges lie inside it.
pub fn triangulate(ring: &[Vec2]) -> Result<Vec<[u16; 3]>> {
    headroom(512 * ring.len())?;
    let mut corners: Vec<u16> = Vec::new();
    earcut::Earcut::new().earcut(to_f64(ring).map(<[f64; 2]>::from), &[], &mut corners);
    let mut triangles = reserved(corners.len() / 3)?;
    triangles.extend_from_slice(corners.as_chunks().0);
    // Bridges and corners that touch now and then make `earcut` cover a hole.
    let areas = triangles.iter().map(|corners: &[u16; 3]| {
        let [a, b, c] = corners.map(|corner| ring[usize::from(corner)]);
        orientation(a, b, c).abs() / 2.0
    });
    let size = radius(to_f64(ring), ring[0].as_dvec2());
    if (areas.sum::<f64>() - area(to_f64(ring))).abs() > 1e-11 * size * size {
        clip_ears(ring)
    } else {
        Ok(triangles)
    }
}

/// Exact, but quadratic.
fn clip_ears(ring: &[Vec2]) -> Result<Vec<[u16; 3]>> {
    let is_ear = |ring: &[Vec2], index: usize| {
        let ([a, b, c], count) = (corner(ring, index), ring.len());
        orientation(a, b, c) > 0.0
            && (count == 3
                || is_in_wedge(corner(ring, (index + count - 1) % count), c)
                    && is_in_wedge(corner(ring, (index + 1) % count), a)
                    && blockers(ring, [a, c]).next().is_none())
    };
    let (mut left, mut triangles) = (collect(ring.iter().copied())?, reserved(ring.len())?);
    // The number of each point that is left, and whether it is an ear.
    let mut corners = collect((0..ring.len()).map(|index| (index as u16, is_ear(ring, index))))?;
    while let Some(ear) = corners.iter().position(|corner| corner.1) {
        let count = corners.len();
        triangles.push([count - 1, 0, 1].map(|step| corners[(ear + step) % count].0));
        left.remove(ear);
        corners.remove(ear);
        for neighbour in [ear + count - 2, ear].map(|index| index % (count - 1)) {
            corners[neighbour].1 = count > 3 && is_ear(&left, neighbour);
        }
    }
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
    use crate::asteroid::polygon::samples::{frame, star, trapezoid_area};

    #[test]
    fn clipping_ears_fills_a_frame_and_any_star() {
        for ring in (3..40).map(|count| star(count as u64, count)).chain([frame()]) {
            let triangles = clip_ears(&ring).unwrap();
            let areas =
                triangles.iter().map(|corners| trapezoid_area(&corners.map(|at| ring[usize::from(at)])));
            assert!(triangles.len() == ring.len() - 2 && areas.clone().all(|area| area > 0.0));
            assert!((areas.sum::<f64>() - trapezoid_area(&ring)).abs() < 1e-12);
        }
    }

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
