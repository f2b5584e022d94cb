mod contents;
pub mod mining;
mod players;
pub mod queries;
mod saving;
mod sectors;
pub mod space;

use super::level::{BolideLevel, byte_count, text};
use super::rock::BolideRock;
use crate::rocks::style::BolideAsteroidStyle;
use crate::support::convert::rock_id;
use crate::support::prelude::*;
use godot::classes::ProjectSettings;
use saving::Saving;

/// A level ends this many metres from its origin.
pub const EDGE: f64 = 1e14;

record!(c::BolideLevelInfo {
    style_count: i64 = style_count,
    seed: i64 = seed,
    level_id: i64 = level_id,
    world_id: i64 = world_id,
    sector_size: f64 = sector_size,
    per_km2: f64 = per_km2,
    max_radius: f64 = max_radius,
    min_x: f64 = bounds.min_x,
    min_y: f64 = bounds.min_y,
    max_x: f64 = bounds.max_x,
    max_y: f64 = bounds.max_y,
    min_z: f64 = min_z,
    max_z: f64 = max_z,
    version: i64 = version,
    dimensions: i64 = dimensions,
});

/// A level's rocks, and the changes to them.
///
/// Places are the level's own: metres, with y up. They come as separate numbers, because a [Vector2] is too coarse for a
/// solar system. Freeing a field doesn't save it. [BolideField2D] shows a field, and saves it for you.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct BolideField {
    saving: Saving,
    pub field: Handle<c::BolideField>,
}

#[godot_api]
impl BolideField {
    /// Loads a level, or gives null. Changes are kept in `save_folder`, such as `user://belt`, if there is one. With
    /// `remote_changes`, every sector is pending until its changes have come from your server. For `adopt_saves`, see
    /// [member BolideField2D.adopt_saves].
    #[func]
    fn open(
        level: Option<Gd<BolideLevel>>,
        #[opt(default = "")] save_folder: GString,
        #[opt(default = false)] remote_changes: bool,
        #[opt(default = false)] adopt_saves: bool,
    ) -> Option<Gd<BolideField>> {
        let flags = flags(remote_changes, adopt_saves);
        or_report(|| Self::load(&required("level", level)?, &save_folder, flags).map(Some))
    }

    /// The level's `version`, `dimensions`, `seed`, `level_id`, `world_id`, `style_count`, `sector_size`, `per_km2` and
    /// `max_radius`, and its bounds from `min_x`, `min_y` and `min_z` to `max_x`, `max_y` and `max_z`.
    #[func]
    fn get_info(&self) -> VarDictionary {
        or_report(|| Ok(self.info()?.record()))
    }

    /// One of the level's styles.
    #[func]
    fn get_style(&self, index: i64) -> Option<Gd<BolideAsteroidStyle>> {
        or_report(|| {
            Ok(Some(Gd::from_object(BolideAsteroidStyle::showing(&self.style(u32::take("index", index)?)?))))
        })
    }

    /// Destroys a rock. It gives false if there is none with that id. If nothing is known of the rock yet, it logs an
    /// error too: see `pending_sector_of`.
    #[func]
    fn destroy_rock(&mut self, id: Vector4i) -> bool {
        done(call!(bolide_field_destroy_rock(self.field.raw, &rock_id(id))))
    }

    /// Puts a rock at any place and rotation.
    #[func]
    fn move_rock(&mut self, id: Vector4i, x: f64, y: f64, rotation: f32) -> bool {
        done(call!(bolide_field_move_rock(self.field.raw, &rock_id(id), &c::BolidePoint { x, y }, rotation)))
    }

    /// Gives a rock another radius.
    #[func]
    fn resize_rock(&mut self, id: Vector4i, radius: f32) -> bool {
        done(call!(bolide_field_resize_rock(self.field.raw, &rock_id(id), radius)))
    }

    /// Adds a rock, and gives its id, or zero after an error.
    #[func]
    fn add_rock(&mut self, rock: Option<Gd<BolideRock>>) -> Vector4i {
        or_report(|| get!(bolide_field_add_rock(self.field.raw, &BolideRock::read(rock)?))).show()
    }

    /// Makes a rock what the level says it is, whatever was done to it.
    #[func]
    fn restore_rock(&mut self, id: Vector4i) -> bool {
        done(call!(bolide_field_restore_rock(self.field.raw, &rock_id(id))))
    }

    /// The ids of the rocks that have changes in memory, but that the level no longer has, because it was edited. Their
    /// changes are kept, in case they come back. To drop one, restore it.
    #[func]
    fn orphans(&self) -> Array<Vector4i> {
        let mut ids = Vec::<c::BolideRockId>::new();
        or_report(|| list!(&mut ids, bolide_field_orphans(self.field.raw)));
        ids.into_iter().map(Mirror::show).collect()
    }
}

impl BolideField {
    pub fn check_folder(save_folder: &GString) -> Result {
        // An exported game cannot write to res://, and a relative path would depend on where it was started.
        if !save_folder.is_empty() && (save_folder.begins_with("res://") || !save_folder.is_absolute_path()) {
            return Err(Failure::new(format!(
                "save_folder is {save_folder}; it must be in user://, or an absolute path"
            )));
        }
        Ok(())
    }

    pub fn load(level: &Gd<BolideLevel>, save_folder: &GString, flags: u32) -> Result<Gd<Self>> {
        Self::check_folder(save_folder)?;
        let folder = text("save_folder", &ProjectSettings::singleton().globalize_path(save_folder))?;
        let mut options: c::BolideFieldOptions = init!(bolide_field_options_init())?;
        options.flags = flags;
        if !save_folder.is_empty() {
            options.cache_folder = folder.as_ptr();
        }
        let field = level.bind().open(&options).map_err(|failure| Failure {
            message: failure.message.replace("BOLIDE_FIELD_ADOPT_SAVES", "adopt_saves"),
            ..failure
        })?;
        Ok(Gd::from_object(Self { field, saving: Saving::default() }))
    }

    pub fn info(&self) -> Result<c::BolideLevelInfo> {
        let mut info = c::BolideLevelInfo::default();
        call!(bolide_field_info(self.field.raw, &mut info, size_of::<c::BolideLevelInfo>() as u32))
            .map(|()| info)
    }

    pub fn style(&self, index: u32) -> Result<c::BolideAsteroidStyle> {
        let mut style = c::BolideAsteroidStyle::default();
        call!(bolide_field_style(
            self.field.raw,
            index,
            &mut style,
            size_of::<c::BolideAsteroidStyle>() as u32
        ))
        .map(|()| style)
    }
}

pub fn flags(remote_changes: bool, adopt_saves: bool) -> u32 {
    (if remote_changes { c::BOLIDE_FIELD_REMOTE_CHANGES } else { 0 })
        | (if adopt_saves { c::BOLIDE_FIELD_ADOPT_SAVES } else { 0 })
}

/// For a question, an answer that waits for a sector is no error either.
fn known<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(Failure { status: c::BOLIDE_PENDING, .. }) => Ok(None),
        other => found(other),
    }
}

fn sectors(query: impl FnOnce(&mut Vec<c::BolideSector>) -> Result) -> PackedInt64Array {
    let mut sectors = Vec::new();
    or_report(|| query(&mut sectors));
    pairs(&sectors)
}

pub fn done(result: Result) -> bool {
    or_report(|| found(result)).is_some()
}

pub fn pairs(sectors: &[c::BolideSector]) -> PackedInt64Array {
    sectors.iter().flat_map(|sector| [sector.x, sector.y]).collect()
}
