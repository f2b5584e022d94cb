//! The input is a sequence of updates of one stream, with changes to its fields in between. The events must
//! make sense in their order, and once an update has finished, add up to what a query finds.

#![no_main]

use bolide::*;
use bolide_fuzz::*;
use std::collections::{BTreeMap, BTreeSet};
use std::ptr::null_mut;

struct Stream {
    handle: *mut BolideStream,
    options: BolideStreamOptions,
    sensors: Vec<BolideSensor>,
    rocks: BTreeMap<BolideRockId, (BolideRock, u32)>,
    sectors: BTreeSet<BolideSector>,
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let input = &mut Input(data);
    // A stream works with any field of its level.
    let mut fields = [input.below(2), 0].map(|flags| {
        Field::load(SAMPLE_LEVEL, &[], &BolideFieldOptions { flags, ..field_options() }).unwrap()
    });
    let Some(mut stream) = Stream::new(&fields[0], input) else { return };
    let mut known = Vec::new();
    for _ in 0..32 {
        let field = &fields[0];
        match input.below(14) {
            _ if input.is_empty() => break,
            0 | 1 => stream.sensors = input.several(4, sensor),
            2 | 3 => {
                let step = input.point(128.0);
                for BolideSensor { position, .. } in stream.sensors.iter_mut().take(1) {
                    *position = BolidePoint { x: position.x + step.x, y: position.y + step.y };
                }
            }
            4..7 => _ = stream.update(field, input.pick(&[256, 256, 0, 1, 7])),
            7..10 => _ = edit(field, &mut known, input),
            10 => {
                for sector in stream.wanted(field).into_iter().take(input.below(4) as usize) {
                    let file = fields[1].sector_bytes(sector).unwrap();
                    assert_eq!(field.receive(sector, Some(&file)), BOLIDE_OK, "{}", last_error());
                }
            }
            11 => {
                ok!(bolide_field_mark_saved(field.handle));
                let streams = [stream.handle.cast_const()];
                ok!(bolide_field_release_sectors(field.handle, streams.as_ptr(), input.below(2)));
            }
            12 => _ = edit(&fields[1], &mut known, input),
            _ => {
                fields.swap(0, 1);
                stream.update(&fields[0], 256);
                if input.flag() {
                    stream.finish(&fields[0]);
                }
                fields.swap(0, 1);
            }
        }
    }
    stream.finish(&fields[0]);
});

fn sensor(input: &mut Input) -> BolideSensor {
    let (position, range) = (input.point(REACH), input.double(768.0).abs());
    let coarse_range = range * input.double(1.0).abs();
    let medium_range = coarse_range * input.double(1.0).abs();
    BolideSensor {
        position,
        range,
        coarse_range,
        medium_range,
        full_range: medium_range * input.double(1.0).abs(),
    }
}

impl Stream {
    fn new(field: &Field, input: &mut Input) -> Option<Self> {
        let (mut handle, mut options): (_, BolideStreamOptions) =
            (null_mut(), init!(bolide_stream_options_init));
        (options.budget, options.max_items) =
            (input.pick(&[4096, 1, 20]), input.pick(&[3000, 3000, 300, 30]));
        input.vary(&mut options.hysteresis, 1.0);
        input.vary(&mut options.min_radius, 32.0);
        let (sensors, rocks, sectors) = Default::default();
        (call!(bolide_stream_new(field.handle, &options, &mut handle)) == BOLIDE_OK).then(|| Self {
            handle,
            options,
            sensors,
            rocks,
            sectors,
        })
    }

    fn wanted(&self, field: &Field) -> Vec<BolideSector> {
        let wanted = list(8, |out, room, count| {
            call!(bolide_stream_wanted_sectors(self.handle, field.handle, out, room, count))
        });
        let wanted = wanted.unwrap();
        assert_eq!(wanted.iter().collect::<BTreeSet<_>>().len(), wanted.len(), "a sector is wanted twice");
        assert!(wanted.iter().all(|&sector| field.sector_bytes(sector) == Err(BOLIDE_NOT_FOUND)));
        wanted
    }

    /// Whether it has finished, if it succeeds.
    fn update(&mut self, field: &Field, capacity: u32) -> Option<bool> {
        let (mut events, mut count, mut unfinished) = (Buffer::new(capacity), 0, u32::MAX);
        let (sensors, sensor_count) = (self.sensors.as_ptr(), self.sensors.len() as u32);
        let status = call!(bolide_stream_update(
            self.handle,
            field.handle,
            sensors,
            sensor_count,
            events.pointer(),
            capacity,
            &mut count,
            &mut unfinished
        ));
        if status != BOLIDE_OK {
            return None;
        }
        let events: Vec<BolideStreamEvent> = events.first(count);
        assert!(events.is_sorted_by(|a, b| a.distance <= b.distance), "{events:?}");
        for event in events {
            assert!(
                event.distance >= 0.0 && event.distance.is_finite() && event.lod <= BOLIDE_LOD_DOT,
                "{event:?}"
            );
            let (rock, seen) = (event.rock, (event.rock, event.lod));
            if event.kind <= BOLIDE_EVENT_ROCK_CHANGED {
                let gone = if event.kind == BOLIDE_EVENT_ROCK_LEFT { BOLIDE_ROCK_DESTROYED } else { 0 };
                field.check(&BolideRock { flags: rock.flags & !gone, ..rock });
            }
            let makes_sense = match event.kind {
                BOLIDE_EVENT_ROCK_ENTERED => self.rocks.insert(rock.id, seen).is_none(),
                BOLIDE_EVENT_ROCK_LEFT => self.rocks.remove(&rock.id).is_some(),
                BOLIDE_EVENT_ROCK_LOD => {
                    self.rocks.insert(rock.id, seen).is_some_and(|old| old.0 == rock && old.1 != event.lod)
                }
                BOLIDE_EVENT_ROCK_CHANGED => self.rocks.insert(rock.id, seen).is_some(),
                BOLIDE_EVENT_SECTOR_ENTERED => self.sectors.insert(event.sector),
                BOLIDE_EVENT_SECTOR_LEFT => self.sectors.remove(&event.sector),
                BOLIDE_EVENT_SECTOR_LOD => self.sectors.contains(&event.sector),
                _ => false,
            };
            assert!(makes_sense, "{event:?}");
        }
        let kept = list(256, |out, room, count| {
            call!(bolide_stream_rocks(self.handle, BOLIDE_LOD_FULL, BOLIDE_LOD_DOT, out, room, count))
        });
        let mut kept = kept.unwrap();
        kept.sort_by_key(|rock| rock.id);
        assert!(
            kept.iter().map(|rock| &rock.id).eq(self.rocks.keys()),
            "its rocks are not those it reported"
        );
        // Until then, the event for a change may be waiting.
        assert!(unfinished == 1 || kept.iter().eq(self.rocks.values().map(|seen| &seen.0)));
        assert!(unfinished <= 1);
        Some(unfinished == 0)
    }

    fn finish(&mut self, field: &Field) {
        let last = (0..5000).map(|_| self.update(field, 512)).find(|result| *result != Some(false));
        if last.expect("the updates never finish").is_none() {
            return;
        }
        for sensor in &self.sensors {
            let ranges = [sensor.full_range, sensor.medium_range, sensor.coarse_range, sensor.range];
            for rock in
                field.in_circle(sensor.position, sensor.range, self.options.min_radius).unwrap_or_default()
            {
                let lod = ranges.iter().filter(|&&range| range < gap(sensor.position, &rock)).count() as u32;
                let seen = self.rocks.get(&rock.id);
                assert!(
                    seen.is_some_and(|seen| seen.0 == rock && seen.1 <= lod),
                    "{rock:?} is seen as {seen:?}"
                );
            }
        }
        let slack = (1.0 + f64::from(self.options.hysteresis)) * (1.0 + 1e-9);
        for (rock, _) in self.rocks.values() {
            assert_eq!(field.rock(rock.id), Ok(*rock), "the stream is behind its field");
            let is_in_range = |sensor: &BolideSensor| gap(sensor.position, rock) <= sensor.range * slack;
            assert!(self.sensors.iter().any(is_in_range), "{rock:?} has not left");
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        unsafe { bolide_stream_free(self.handle) }
    }
}
