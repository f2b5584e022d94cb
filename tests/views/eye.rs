//! A field, its view and a camera.

use crate::support::*;
use bolide::*;
use glam::{DVec3, Mat4, Vec3};
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

/// 80 AU.
pub const FAR: f64 = 1.2e13;

pub struct Eye {
    pub field: *mut BolideField,
    pub view: *mut BolideView,
    pub camera: BolideViewCamera,
    pub groups: Vec<BolideViewGroup>,
    pub floats: Vec<f32>,
}

pub fn point(place: DVec3) -> BolidePoint3D {
    BolidePoint3D { x: place.x, y: place.y, z: place.z }
}

pub fn place(point: BolidePoint3D) -> DVec3 {
    DVec3::new(point.x, point.y, point.z)
}

/// The positions, colours and indices that a call writes.
pub fn mesh_of(write: impl Fn(&mut BolideMesh) -> BolideStatus) -> (Vec<Vec3>, Vec<u32>, Vec<u32>) {
    let mut mesh = MaybeUninit::<BolideMesh>::uninit();
    ok(unsafe { bolide_mesh_init(mesh.as_mut_ptr(), size_of::<BolideMesh>() as u32) });
    let mut mesh = unsafe { mesh.assume_init() };
    assert_eq!(write(&mut mesh), BOLIDE_BUFFER_TOO_SMALL, "{}", last_error());
    let (count, mut indices) = (mesh.vertex_count as usize, vec![0u32; mesh.index_count as usize]);
    let (mut positions, mut colors) = (vec![Vec3::ZERO; count], vec![0u32; count]);
    (mesh.positions, mesh.colors) = (positions.as_mut_ptr().cast(), colors.as_mut_ptr().cast());
    (mesh.indices, mesh.vertex_capacity, mesh.index_capacity) =
        (indices.as_mut_ptr().cast(), mesh.vertex_count, mesh.index_count);
    ok(write(&mut mesh));
    (positions, colors, indices)
}

impl Eye {
    /// In a sheet of rocks with an orange style of this preset, and a blue low-poly one.
    pub fn new(preset: &str, per_km3: u32) -> Self {
        let level = format!(
            "<level version='2' dimensions='3' seed='5' sector-size='2km'>
             <rocks min-radius='1' max-radius='15' per-km3='{per_km3}' max-spin='90'/>
             <style preset='{preset}' color='#ff8000' weight='3'/><style preset='low-poly' color='#0080ff'/>
             <box x='{FAR}' width='900km' height='900km' thickness='200'/></level>"
        );
        Self::of(&level, null())
    }

    pub fn of(level: &str, options: *const BolideFieldOptions) -> Self {
        let (mut field, mut view, mut camera) = (null_mut(), null_mut(), MaybeUninit::uninit());
        let camera = unsafe {
            ok(bolide_field_load_memory(
                null(),
                level.as_ptr(),
                level.len() as u32,
                null(),
                0,
                options,
                &mut field,
            ));
            ok(bolide_view_new(field, &mut view));
            ok(bolide_view_camera_init(camera.as_mut_ptr(), size_of::<BolideViewCamera>() as u32));
            camera.assume_init()
        };
        let home = point(DVec3::X * FAR);
        let camera = BolideViewCamera { position: home, origin: home, range: 1500.0, reach: 300.0, ..camera };
        Self { field, view, camera, groups: Vec::new(), floats: Vec::new() }
    }

    /// Returns whether it is unfinished.
    pub fn frame(&mut self) -> bool {
        let mut unfinished = 0;
        ok(unsafe { bolide_view_update(self.view, self.field, &self.camera, &mut unfinished) });
        self.draw(BOLIDE_LAYOUT_COLUMNS);
        unfinished != 0
    }

    pub fn draw(&mut self, layout: u32) {
        let (floats, groups, mut counts) = (&mut self.floats, &mut self.groups, [0; 2]);
        for may_be_short in [true, false] {
            let ([a, b], room) = (&mut counts, [floats.len(), groups.len()].map(|length| length as u32));
            let status = unsafe {
                bolide_view_draw(
                    self.view,
                    layout,
                    floats.as_mut_ptr(),
                    room[0],
                    a,
                    groups.as_mut_ptr(),
                    room[1],
                    b,
                )
            };
            assert!(
                status == BOLIDE_OK || (may_be_short && status == BOLIDE_BUFFER_TOO_SMALL),
                "{}",
                last_error()
            );
            floats.resize(counts[0] as usize, f32::NAN);
            groups.resize(counts[1] as usize, Default::default());
            if status == BOLIDE_OK {
                break;
            }
        }
    }

    pub fn settle(&mut self) {
        assert!((0..2000).any(|_| !self.frame()), "the view never settles");
    }

    pub fn fly(&mut self, step: DVec3) {
        self.camera.position = point(place(self.camera.position) + step);
    }

    pub fn drawn(&self) -> impl Iterator<Item = (&BolideViewGroup, Mat4)> {
        let of = |index: u32| Mat4::from_cols_slice(&self.floats[16 * index as usize..]);
        self.groups.iter().flat_map(move |group| {
            (group.first..group.first + group.count).map(move |index| (group, of(index)))
        })
    }

    /// How the rock at a place is drawn.
    pub fn at(&self, spot: BolidePoint3D) -> Option<(BolideViewGroup, Mat4)> {
        let offset = (place(spot) - place(self.camera.origin)).as_vec3();
        self.drawn()
            .find(|(_, matrix)| matrix.w_axis.truncate().distance(offset) < 1e-3)
            .map(|(group, matrix)| (*group, matrix))
    }

    pub fn mesh(&self, group: &BolideViewGroup) -> (Vec<Vec3>, Vec<u32>, Vec<u32>) {
        mesh_of(|mesh| unsafe { bolide_view_mesh(self.view, group.mesh, mesh) })
    }

    /// The pixels of a metre that is a metre away.
    pub fn focal(&self) -> f32 {
        self.camera.height_pixels / 2.0 / libm::tanf(self.camera.field_of_view / 2.0)
    }

    /// The rocks in the camera's view or all around it, by a query.
    pub fn rocks(&self, kind: u32, radius: f64) -> Vec<BolideRock3D> {
        let BolideViewCamera { position: center, forward, up, field_of_view, aspect, .. } = self.camera;
        let volume =
            BolideVolume { kind, center, radius, forward, up, field_of_view, aspect, ..Default::default() };
        let (mut rocks, mut count) = (vec![BolideRock3D::default(); 100_000], 0);
        ok(unsafe {
            bolide_field_rocks_3d(self.field, &volume, 0.0, rocks.as_mut_ptr(), 100_000, &mut count)
        });
        rocks.truncate(count as usize);
        rocks
    }
}

impl Drop for Eye {
    fn drop(&mut self) {
        unsafe {
            bolide_view_free(self.view);
            bolide_field_free(self.field);
        }
    }
}
