//! Bolide as an add-on for Godot 4. It reaches the library only through the C ABI.
//!
//! The doc comments of classes and their members are the editor's help pages.

#[macro_use]
mod support;

mod curves;
mod fields;
mod rocks;
mod rocks3d;
mod throws;

use godot::init::InitStage;
use godot::prelude::*;

struct Bolide;

#[gdextension]
unsafe impl ExtensionLibrary for Bolide {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            fields::loader::install();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            fields::loader::remove();
        }
    }
}
