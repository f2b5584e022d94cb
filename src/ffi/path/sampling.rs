//! Rows of points and frames along a path.

use super::{BolideFrame, BolidePath, no_points};
use crate::check;
use crate::curve::path::{Samples, Stretch};
use crate::error::{Result, fail};
use crate::ffi::pointer::{input, list, outputs};
use crate::ffi::sampling::*;
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3};
use crate::math::spacing::Spacing;
use std::mem::MaybeUninit;

impl BolideSampling {
    pub(super) unsafe fn on_path<'a>(
        sampling: *const Self,
        path: *const BolidePath,
    ) -> Result<(Stretch<'a>, Spacing)> {
        let (path, (given, spacing)) = unsafe { (BolidePath::read(path)?, Self::read(sampling)?) };
        if given.mode == BOLIDE_SAMPLE_TIME {
            return fail!(Invalid, "sampling.mode is BOLIDE_SAMPLE_TIME, but a path has no time");
        }
        Ok((path.stretch(given.start, given.end), spacing))
    }

    unsafe fn samples<'a>(sampling: *const Self, path: *const BolidePath) -> Result<Samples<'a>> {
        let (stretch, spacing) = unsafe { Self::on_path(sampling, path) }?;
        let samples = Samples::new(stretch, spacing)?;
        check::at_most("the number of points that sampling.spacing makes", samples.count, check::MAX_COUNT)?;
        Ok(samples)
    }
}

unsafe fn even<'a>(path: *const BolidePath, count: u32) -> Result<Samples<'a>> {
    Samples::new(
        unsafe { BolidePath::read(path) }?.stretch(0.0, f64::MAX),
        Spacing::Count(check::point_count("count", count)?),
    )
}

fn write_frames(samples: &Samples, slots: &mut [MaybeUninit<BolideFrame>]) {
    for (slot, frame) in slots.iter_mut().zip(samples.path.frames(samples.on_path())) {
        slot.write(BolideFrame::new(frame));
    }
}

/// `count` points (2 or more) at equal distances from the start to the end. Each point's error is at most
/// 1e-5 times the path's length. Both ends are exact, so on a closed path the last point equals the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_even_points(
    path: *const BolidePath,
    points: *mut BolideVec3,
    count: u32,
) -> BolideStatus {
    guard(|| unsafe {
        even(path, count)?.points(outputs("points", points.cast(), count)?);
        Ok(())
    })
}

/// Like `bolide_path_even_points`, but quicker and less even, for drawing a path that is set anew in each frame. It doesn't
/// measure the path. The points are on the path, and each is off its even place by at most 4% of the longest segment plus
/// 2% of the path's length. That takes cusps: on a smooth path, it is a few thousandths of a segment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_rough_points(
    path: *const BolidePath,
    points: *mut BolideVec3,
    count: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, _) = (input("path", path)?, check::point_count("count", count)?);
        if path.0.rough_points(outputs("points", points.cast(), count)?) { Ok(()) } else { no_points("path") }
    })
}

/// Like `bolide_path_even_points`, but gives frames. On a closed path the last frame equals the first, except
/// for its distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_even_frames(
    path: *const BolidePath,
    frames: *mut BolideFrame,
    count: u32,
) -> BolideStatus {
    guard(|| unsafe {
        write_frames(&even(path, check::heavy_count("count", count)?)?, outputs("frames", frames, count)?);
        Ok(())
    })
}

/// The points that `sampling` asks for. Asking only for the count is fast, except with
/// `BOLIDE_SAMPLE_TOLERANCE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_points(
    path: *const BolidePath,
    sampling: *const BolideSampling,
    points: *mut BolideVec3,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("points", points.cast(), capacity, count, |points| {
            let samples = BolideSampling::samples(sampling, path)?;
            samples.points(points.add(samples.count as usize));
            Ok(())
        })
    })
}

/// Like `bolide_path_points`, but gives frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_frames(
    path: *const BolidePath,
    sampling: *const BolideSampling,
    frames: *mut BolideFrame,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("frames", frames, capacity, count, |frames| {
            let samples = BolideSampling::samples(sampling, path)?;
            check::heavy_count(
                "the number of frames that sampling.count or sampling.spacing makes",
                samples.count,
            )?;
            write_frames(&samples, frames.add(samples.count as usize));
            Ok(())
        })
    })
}
