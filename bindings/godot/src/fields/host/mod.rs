//! What the 2D and the 3D field node share: loading, following sensors, reading sectors and saving.

#[macro_use]
mod class;
mod saving;

use super::field::{BolideField, pairs};
use super::level::BolideLevel;
use super::stream::{Event, Stream};
use crate::support::prelude::*;
use godot::classes::Engine;

const FILES_IN_A_FRAME: usize = 4;
const FRAMES_BETWEEN_RELEASES: u64 = 120;

/// What a field is loaded from.
#[derive(PartialEq)]
pub struct Source {
    pub level: Option<(Gd<BolideLevel>, usize)>,
    pub save_folder: GString,
    pub flags: u32,
}

#[derive(Default)]
pub struct Host {
    /// What was loaded last, or failed to load.
    pub source: Option<Source>,
    pub field: Option<Gd<BolideField>>,
    saves: bool,
    /// With the radius and the budget that it was made for.
    stream: Option<(Stream, (f32, i64))>,
    /// For a node that draws more than its sensors see: a stream without rocks, which says what sectors that needs.
    horizon: Option<Stream>,
    pub schedule: saving::Schedule,
}

impl Host {
    pub fn load(&mut self, source: Source) -> Result<Gd<BolideField>> {
        (self.field, self.stream, self.horizon) = (None, None, None);
        let source = self.source.insert(source);
        let (level, _) = source.level.as_ref().ok_or_else(|| Failure::new("there is no level"))?;
        BolideField::check_folder(&source.save_folder)?;
        // The editor shows the level as it is, and leaves players' saves alone.
        let folder = if in_editor() { GString::new() } else { source.save_folder.clone() };
        self.saves = !folder.is_empty();
        BolideField::load(level, &folder, source.flags)
    }

    pub fn stream(&self) -> Option<&Stream> {
        self.stream.as_ref().map(|(stream, _)| stream)
    }

    fn widest_stream(&mut self) -> Option<&mut Stream> {
        self.horizon.as_mut().or(self.stream.as_mut().map(|(stream, _)| stream))
    }

    pub fn wanted_sectors(&mut self) -> Result<PackedInt64Array> {
        match (self.field.clone(), self.widest_stream()) {
            (Some(field), Some(stream)) => stream.wanted(&field.bind()).map(pairs),
            _ => Ok(PackedArray::new()),
        }
    }

    /// Has the sectors in reach of these sensors read and kept. They must include those that are followed.
    pub fn widen<E: Event>(&mut self, sensors: &[E::Sensor], scratch: &mut Vec<E>) -> Result {
        const BUDGET: u32 = 256;
        let Some(field) = &self.field else { return Ok(()) };
        let horizon =
            self.horizon.take().map_or_else(|| Stream::of(&field.bind(), f32::MAX, BUDGET.into()), Ok)?;
        let updated = self.horizon.insert(horizon).update(&field.bind(), sensors, BUDGET, scratch);
        scratch.clear();
        updated
    }

    /// Moves the sensors, and reads and releases sectors.
    pub fn follow<E: Event>(
        &mut self,
        sensors: &[E::Sensor],
        (min_radius, budget): (f32, i64),
        events: &mut Vec<E>,
    ) -> Result {
        events.clear();
        let Some(field) = self.field.clone() else { return Ok(()) };
        let field = field.bind();
        let kept = self.stream.take().filter(|(_, made_for)| *made_for == (min_radius, budget));
        let kept = kept.map_or_else(|| Stream::of(&field, min_radius, budget), |(stream, _)| Ok(stream))?;
        let (stream, _) = self.stream.insert((kept, (min_radius, budget)));
        stream.update(&field, sensors, count("budget", budget)?, events)?;

        let is_remote = self.source.as_ref().is_some_and(|it| it.flags & c::BOLIDE_FIELD_REMOTE_CHANGES != 0);
        if let Some(stream) = self.widest_stream().filter(|_| !is_remote) {
            for sector in stream.wanted(&field)?.iter().take(FILES_IN_A_FRAME) {
                or_report(|| found(call!(bolide_field_read_sector(field.field.raw, sector))));
            }
        }
        if Engine::singleton().get_process_frames().is_multiple_of(FRAMES_BETWEEN_RELEASES) {
            let streams = self.stream().into_iter().chain(&self.horizon);
            let streams: Vec<_> = streams.map(|stream| stream.handle.raw.cast_const()).collect();
            call!(bolide_field_release_sectors(field.field.raw, streams.as_ptr(), streams.len() as u32))?;
        }
        Ok(())
    }
}

/// Emits the signals of a stream's events. It makes no rock for a signal that has no listener.
pub fn announce<E: Event>(node: &mut Node, events: &[E]) {
    if events.is_empty() {
        return;
    }
    let signals = [
        (c::BOLIDE_EVENT_ROCK_ENTERED, 0, "rock_entered"),
        (c::BOLIDE_EVENT_ROCK_LEFT, 0, "rock_left"),
        (c::BOLIDE_EVENT_ROCK_LEFT, c::BOLIDE_ROCK_DESTROYED, "rock_destroyed"),
        (c::BOLIDE_EVENT_ROCK_CHANGED, 0, "rock_changed"),
    ];
    let heard: Vec<_> =
        signals.into_iter().filter(|(.., name)| !node.get_signal_connection_list(*name).is_empty()).collect();
    for event in events {
        for (kind, flags, name) in &heard {
            if event.kind() == *kind && event.flags() & flags == *flags {
                node.emit_signal(*name, &[event.rock()]);
            }
        }
    }
}
