//! A frame of a 3D field's view with 100,000 rocks drawn, against copying its transforms.

mod support;

use bolide::*;
use std::hint::black_box;
use std::ptr::{null, null_mut};
use support::*;

const LEVEL: &str = "<level version='2' dimensions='3' seed='5' sector-size='4km'>
    <rocks min-radius='1' max-radius='30' per-km3='16720'/>
    <style preset='rocky' weight='3'/><style preset='smooth'/><style preset='shard'/>
    <ring inner-radius='70AU' outer-radius='90AU' thickness='200'/></level>";

struct Scene {
    field: *mut BolideField,
    view: *mut BolideView,
    camera: BolideViewCamera,
    floats: Vec<f32>,
    groups: Vec<BolideViewGroup>,
}

impl Scene {
    /// It draws the rocks all around the camera, so that none is culled.
    fn new() -> Self {
        let (mut field, mut view) = (null_mut(), null_mut());
        abi!(bolide_field_load_memory(
            null(),
            LEVEL.as_ptr(),
            LEVEL.len() as u32,
            null(),
            0,
            null(),
            &mut field
        ));
        abi!(bolide_view_new(field, &mut view));
        let home = BolidePoint3D { x: 1.2e13, y: 0.0, z: 0.0 };
        let camera = BolideViewCamera {
            position: home,
            origin: home,
            range: 10e3,
            keep_range: f32::MAX,
            ..Default::default()
        };
        let mut scene =
            Self { field, view, camera, floats: vec![0.0; 16 << 18], groups: vec![Default::default(); 1000] };
        while scene.update() {}
        scene
    }

    fn update(&mut self) -> bool {
        let mut unfinished = 0;
        self.camera.time += 1.0 / 60.0;
        abi!(bolide_view_update(self.view, self.field, &self.camera, &mut unfinished));
        unfinished != 0
    }

    /// Returns the number of floats.
    fn frame(&mut self, layout: u32) -> usize {
        self.update();
        self.draw(layout)
    }

    fn draw(&mut self, layout: u32) -> usize {
        let (floats, room, mut count) = (self.floats.as_mut_ptr(), self.floats.len() as u32, 0);
        abi!(bolide_view_draw(
            self.view,
            layout,
            floats,
            room,
            &mut count,
            self.groups.as_mut_ptr(),
            1000,
            &mut 0
        ));
        count as usize
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        unsafe { (call!(bolide_view_free(self.view)), call!(bolide_field_free(self.field))) };
    }
}

fn main() {
    let mut scene = Scene::new();
    for (layout, each, name) in [(BOLIDE_LAYOUT_ROWS, 12, "Godot"), (BOLIDE_LAYOUT_COLUMNS, 16, "Unity")] {
        let floats = scene.frame(layout);
        let (source, mut copy) = (scene.floats[..floats].to_vec(), vec![0.0; floats]);
        let mut memcpy = || black_box(&mut copy).copy_from_slice(&source);
        let [draw, rival] = race([&mut || _ = scene.draw(layout), &mut memcpy]);
        let job = format!("the transforms of {} rocks, as {name} has them", floats / each);
        report(&job, draw, "memcpy", rival, Target::Within(4.0));
        let [frame, rival] = race([&mut || _ = scene.frame(layout), &mut memcpy]);
        report(
            "  with the update that sizes them and chooses their meshes",
            frame,
            "memcpy",
            rival,
            Target::Within(4.0),
        );
    }

    let flight = median_and_worst(600, || {
        let mut scene = Scene::new();
        scene.camera.keep_range = 0.0;
        scene.frame(BOLIDE_LAYOUT_ROWS);
        move |_| {
            scene.camera.position.y += 100.0 / 60.0;
            scene.frame(BOLIDE_LAYOUT_ROWS);
        }
    });
    report_frames("flying among those at 100 m/s, culled, with new rocks placed", flight);
}
