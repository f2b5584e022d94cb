//! A long road that is meshed in chunks, and then edited.

use crate::support::path::*;
use crate::support::*;
use crate::surfaces::*;
use bolide::*;
use glam::DVec3;

const KNOTS: usize = 14;

/// From one knot to the next.
fn chunk(path: &Path, knot: usize) -> Vec<Vertex> {
    let mut sampling = count(9);
    ok(unsafe { bolide_path_distance(path.0, knot as f64, &mut sampling.start) });
    ok(unsafe { bolide_path_distance(path.0, (knot + 1) as f64, &mut sampling.end) });
    ribbon(path, sampling, sized(4.0, BOLIDE_JOIN_MITER)).vertices
}

fn gap(first: &[Vertex], second: &[Vertex]) -> f64 {
    assert_eq!(first.len(), second.len());
    let gap = |(a, b): (&Vertex, &Vertex)| {
        wide(a.position).distance(wide(b.position)).max(wide(a.normal).distance(wide(b.normal)))
    };
    first.iter().zip(second).map(gap).fold(0.0, f64::max)
}

#[test]
fn moving_a_knot_changes_two_chunks_on_each_side_and_they_meet_the_rest() {
    each_seed(20, |rng| {
        let points: Vec<_> = (0..KNOTS).map(|knot| DVec3::X * 20.0 * knot as f64 + rng.vector(3.0)).collect();
        let path = Path::new(BOLIDE_PATH_CATMULL_ROM, false, &points).framed(BOLIDE_FRAMES_UPRIGHT);
        let mut chunks: Vec<_> = (0..KNOTS - 1).map(|knot| chunk(&path, knot)).collect();

        let moved = rng.below(KNOTS as u32) as usize;
        let knot =
            BolideKnot { position: narrow(points[moved] + DVec3::new(1.0, 2.0, 3.0)), ..path.knots()[moved] };
        ok(unsafe { bolide_path_set_knot(path.0, moved as u32, &knot) });
        for (index, kept) in chunks.iter_mut().enumerate() {
            let new = chunk(&path, index);
            let change = gap(kept, &new);
            if (moved.saturating_sub(2)..moved + 2).contains(&index) {
                ensure!(change > 1e-2, "chunk {index} stayed when knot {moved} moved");
                *kept = new;
            } else {
                ensure!(change < 1e-4, "chunk {index} changed by {change} when knot {moved} moved");
            }
        }
        for (index, pair) in chunks.windows(2).enumerate() {
            let crack = gap(&pair[0][pair[0].len() - 2..], &pair[1][..2]);
            ensure!(crack < 1e-4, "a crack of {crack} follows chunk {index}");
        }
        Ok(())
    });
}
