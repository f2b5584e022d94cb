//! Streams, against a game that believes every event.

use crate::handles::*;
use crate::support::{allocations::*, *};
use bolide::*;
use std::collections::BTreeMap;

fn belt() -> String {
    level(
        "<rocks min-radius='3' max-radius='120' per-km2='60'/><ring inner-radius='0' outer-radius='81AU'/><rock x='3km' radius='1500'/>",
    )
}

#[derive(Default)]
struct Game {
    rocks: BTreeMap<BolideRockId, (BolideRock, u32)>,
    sectors: BTreeMap<BolideSector, u32>,
}

impl Game {
    fn take(&mut self, events: &[BolideStreamEvent]) {
        assert!(events.is_sorted_by_key(|event| event.distance));
        for &BolideStreamEvent { kind, lod, sector, rock, .. } in events {
            let holds = match kind {
                BOLIDE_EVENT_ROCK_ENTERED => self.rocks.insert(rock.id, (rock, lod)).is_none(),
                BOLIDE_EVENT_ROCK_LEFT => self.rocks.remove(&rock.id).is_some_and(|old| old.1 == lod),
                BOLIDE_EVENT_ROCK_LOD => {
                    self.rocks.insert(rock.id, (rock, lod)).is_some_and(|old| old.0 == rock && old.1 != lod)
                }
                BOLIDE_EVENT_ROCK_CHANGED => self.rocks.insert(rock.id, (rock, lod)).is_some(),
                BOLIDE_EVENT_SECTOR_ENTERED => self.sectors.insert(sector, lod).is_none(),
                BOLIDE_EVENT_SECTOR_LEFT => self.sectors.remove(&sector).is_some(),
                _ => self.sectors.insert(sector, lod).is_some_and(|old| old != lod),
            };
            assert!(holds, "event {kind} for {rock:?}");
        }
    }

    fn finish(&mut self, stream: &mut Stream, field: &Field, sensors: &[BolideSensor]) {
        self.take(stream.update(field, sensors).unwrap());
        while stream.unfinished != 0 {
            self.take(stream.update(field, sensors).unwrap());
        }
        for (min, max) in [(BOLIDE_LOD_FULL, BOLIDE_LOD_DOT), (BOLIDE_LOD_MEDIUM, BOLIDE_LOD_COARSE)] {
            let told = self.rocks.values().filter(|(_, lod)| (min..=max).contains(lod));
            assert_eq!(stream.rocks(min, max), told.map(|told| told.0).collect::<Vec<_>>());
        }
    }

    /// Each thing is at least as fine as the ranges demand, and no finer than hysteresis allows.
    fn check(&self, field: &Field, sensors: &[BolideSensor], least: f32) {
        let lod = |stretch: f64, distance: &dyn Fn(BolidePoint) -> f64| {
            let of = |it: &BolideSensor| {
                let ranges = [it.full_range, it.medium_range, it.coarse_range, it.range];
                ranges.iter().filter(|&&range| distance(it.position) > range * stretch).count() as u32
            };
            sensors.iter().map(of).min().unwrap_or(4)
        };
        let allowed = |distance: &dyn Fn(BolidePoint) -> f64| lod(1.100001, distance)..=lod(1.0, distance);
        for (rock, lod) in self.rocks.values() {
            assert_eq!(field.rock_so_far(rock.id), *rock);
            assert!(
                allowed(&|from| distance(rock, from)).contains(lod) && rock.radius >= least,
                "{rock:?} at {lod}"
            );
        }
        let to_sector = |sector: BolideSector, from: BolidePoint| {
            let along =
                |index: i64, from: f64| from.clamp(index as f64 * 1e3, (index + 1) as f64 * 1e3) - from;
            libm::hypot(along(sector.x, from.x), along(sector.y, from.y))
        };
        assert!(
            self.sectors.iter().all(|(&sector, lod)| allowed(&|from| to_sector(sector, from)).contains(lod))
        );
        for sensor in sensors {
            let at = sensor.position;
            assert!(
                field
                    .circle(at, sensor.range, least)
                    .unwrap()
                    .iter()
                    .all(|rock| self.rocks.contains_key(&rock.id))
            );
            for (x, y) in (0..49).map(|near| (near % 7 - 3, near / 7 - 3)) {
                let sector = BolideSector { x: (at.x / 1e3) as i64 + x, y: (at.y / 1e3) as i64 + y };
                assert!(to_sector(sector, at) > sensor.range || self.sectors.contains_key(&sector));
            }
        }
    }
}

#[test]
fn the_game_knows_what_the_sensors_see_whatever_happens() {
    for case in 0..cases(12) {
        let (mut rng, mut game) = (Rng::new(case), Game::default());
        let flags = rng.pick(&[0, BOLIDE_FIELD_REMOTE_CHANGES]);
        let (mut field, server) = (Field::stored(&belt(), None, flags), Field::stored(&belt(), None, 0));
        let (budget, min_radius) = (rng.pick(&[1, 100, 4096]), rng.pick(&[0.0, 0.0, 8.0]));
        let options = BolideStreamOptions { budget, min_radius, ..Default::default() };
        let mut stream = Stream::new(&field, options, rng.pick(&[1, 17, 4096]));
        let (mut sensors, mut touched) = (vec![sensor(0.0, 0.0, 1200.0)], vec![field.add(0.0, 0.0, 9.0).id]);
        for _ in 0..150 {
            let step = rng.pick(&[0.0, 1.0, 20.0, 200.0]);
            for sensor in &mut sensors {
                sensor.position.x += rng.between(-step, 2.0 * step);
                sensor.position.y += rng.between(-step, step);
            }
            let near = sensors.first().map_or(point(0.0, 0.0), |sensor| sensor.position);
            let (x, y) = (near.x + rng.between(-2e3, 2e3), near.y + rng.between(-2e3, 2e3));
            touched.extend(game.rocks.keys().nth(rng.below(300) as usize));
            let id = rng.pick(&touched[touched.len().saturating_sub(5)..]);
            match rng.below(30) {
                0 | 1 => sensors.push(sensor(x, y, rng.between(0.0, 1500.0))),
                2 => _ = sensors.pop(),
                3 => sensors.iter_mut().for_each(|it| it.position = point(rng.pick(&[0.0, -79.0 * AU]), 0.0)),
                4 => sensors
                    .iter_mut()
                    .for_each(|it| *it = sensor(it.position.x, it.position.y, it.range * 1.02)),
                5..8 => _ = field.destroy(id),
                8..12 => _ = field.shift(id, x, y),
                12..14 => _ = field.resize(id, rng.magnitude(0.0, 3.0) as f32),
                14..17 => _ = field.restore(id),
                17 => touched.push(field.add(x, y, 20.0).id),
                18..21 => stream.wanted(&field).iter().take(5).for_each(|it| {
                    field.receive(it.x, it.y, Some(&server.bytes(it.x, it.y).unwrap())).unwrap()
                }),
                21 => field.release(rng.pick(&[None, Some(&stream)])),
                22 if rng.below(8) == 0 => (0..rng.pick(&[5000, 70_000]))
                    .for_each(|step| _ = field.shift(id, x, y + f64::from(step) / 100.0)),
                24 => {
                    _ = field.apply(
                        &server
                            .changes(field.cursor(), rng.pick(&[None, Some(square(x, y, 2e3))]))
                            .unwrap()
                            .0,
                    )
                }
                25 => _ = server.shift(id, x, y),
                26 => _ = field.receive_manifest(Some(&server.manifest().unwrap())),
                23 if rng.below(4) == 0 => field = Field::stored(&belt(), None, flags),
                _ => {}
            }
            game.take(stream.update(&field, &sensors).unwrap());
            if rng.below(3) == 0 {
                game.finish(&mut stream, &field, &sensors);
                game.check(&field, &sensors, min_radius);
            }
        }
        game.finish(&mut stream, &field, &[]);
        assert!(game.rocks.is_empty() && game.sectors.is_empty());
    }
}

#[test]
fn a_first_load_comes_nearest_first_and_within_the_budget() {
    let field = Field::stored(&belt(), None, 0);
    let mut stream = Stream::new(&field, BolideStreamOptions { budget: 200, ..Default::default() }, 10_000);
    let (ship, mut events, mut updates) = ([sensor(-2e4, 123.0, 5e3)], Vec::new(), 0);
    while updates == 0 || stream.unfinished != 0 {
        events.extend_from_slice(stream.update(&field, &ship).unwrap());
        updates += 1;
    }
    assert!(events.is_sorted_by_key(|event| event.distance));
    let rocks =
        sorted(events.iter().filter(|it| it.kind == BOLIDE_EVENT_ROCK_ENTERED).map(|it| it.rock).collect());
    assert!(rocks == field.circle(ship[0].position, 5e3, 0.0).unwrap());
    assert!(updates > rocks.len() / 300, "{updates}");
}

#[test]
fn a_flood_of_changes_far_or_near_does_not_hide_the_other_rocks() {
    for (x, movers) in [(9e5, 6000), (9e5, 70_000), (1e3, 3000)] {
        let field = Field::stored(&belt(), None, 0);
        let ids: Vec<_> = (0..movers).map(|at| field.add(x, f64::from(at) / 10.0, 1.0).id).collect();
        let (mut stream, mut game) = (Stream::new(&field, Default::default(), 2048), Game::default());
        let ship = [sensor(0.0, 0.0, 5e3)];
        for frame in 0..if x > 5e3 { 3 } else { 20 } {
            ids.iter()
                .zip(0..)
                .for_each(|(&id, at)| field.shift(id, x + f64::from(frame), f64::from(at) / 10.0).unwrap());
            game.take(stream.update(&field, &ship).unwrap());
        }
        assert_eq!(game.rocks.len(), field.circle(ship[0].position, 5e3, 0.0).unwrap().len());
        assert!(game.rocks.values().all(|(rock, _)| rock.flags & BOLIDE_ROCK_ADDED == 0 || rock.x > x + 8.0));
        game.finish(&mut stream, &field, &ship);
        game.check(&field, &ship, 0.0);
    }
}

#[test]
fn no_update_reports_much_more_than_its_budget() {
    let field = Field::of(&format!(
        "<rocks min-radius='3' max-radius='9' per-km2='60'/><blob radius='1AU'/>{}",
        "<rock radius='1'/>".repeat(3000)
    ));
    let pile = |x: f64| (0..3000).for_each(|at| _ = field.add(x, f64::from(at) / 1e3, 1.0));
    let mut stream = Stream::new(&field, BolideStreamOptions { budget: 200, ..Default::default() }, 100_000);
    let mut game = Game::default();
    // The rocks of a pile are placed, then a pile is added, and then all are left behind.
    for (pile_x, ship_x) in [(0.0, 0.0), (100.0, 0.0), (200.0, 1e6)] {
        pile(pile_x);
        let ship = [sensor(ship_x, 0.0, 2e3)];
        for _ in 0..200 {
            let events = stream.update(&field, &ship).unwrap();
            game.take(events);
            assert!(events.len() <= 600, "{}", events.len());
        }
        assert_eq!(stream.unfinished, 0);
        game.check(&field, &ship, 0.0);
    }
}

#[test]
fn a_wobble_at_the_edge_makes_no_events() {
    let field = Field::stored(&belt(), None, 0);
    let (mut stream, mut game) = (Stream::new(&field, Default::default(), 4096), Game::default());
    let ends = [[sensor(0.0, 0.0, 2e3)], [sensor(20.0, 0.0, 2e3)]];
    ends.iter().for_each(|ship| game.finish(&mut stream, &field, ship));
    assert!(ends.iter().cycle().take(100).all(|ship| stream.update(&field, ship).unwrap().is_empty()));
}

#[test]
fn a_thousand_probes_are_followed() {
    let field = Field::stored(&belt(), None, 0);
    let probes: Vec<_> =
        (0..1000).map(|at| sensor(f64::from(at % 40) * 300.0, f64::from(at / 40) * AU, 200.0)).collect();
    let (mut stream, mut game) = (Stream::new(&field, Default::default(), 4096), Game::default());
    game.finish(&mut stream, &field, &probes);
    game.check(&field, &probes, 0.0);
}

#[test]
fn memory_is_flat_over_100_000_sectors() {
    let field = Field::stored(&belt().replace("'60'", "'3'"), None, BOLIDE_FIELD_REMOTE_CHANGES);
    let mut stream = Stream::new(&field, Default::default(), 64);
    let (mut entered, mut early, mut x, start) = (0, 0, 0.0, live_bytes());
    while entered < 100_000 {
        x += 900.0;
        let events = stream.update(&field, &[sensor(x, 0.0, 2500.0)]).unwrap();
        entered += events.iter().filter(|event| event.kind == BOLIDE_EVENT_SECTOR_ENTERED).count();
        stream.wanted(&field).iter().for_each(|sector| field.receive(sector.x, sector.y, None).unwrap());
        field.release(Some(&stream));
        if entered < 5000 {
            early = live_bytes() - start;
        }
    }
    assert!(live_bytes() - start <= early * 2 && early < 500_000, "{early}, then {}", live_bytes() - start);
}

#[test]
fn a_warm_stream_allocates_nothing() {
    let field = Field::stored(&belt(), None, 0);
    let mut stream = Stream::new(&field, Default::default(), 4096);
    let mut lap = || {
        (-300..300).for_each(|step: i32| {
            _ = stream.update(&field, &[sensor(f64::from(step.abs()) * 30.0, 0.0, 2e3)])
        })
    };
    (0..3).for_each(|_| lap());
    assert_eq!(allocations(lap), 0);
}

#[test]
fn too_long_a_range_is_refused_and_the_stream_goes_on() {
    let field = Field::stored(&belt(), None, 0);
    let mut stream = Stream::new(&field, BolideStreamOptions { max_items: 2000, ..Default::default() }, 4096);
    let mut game = Game::default();
    for (x, range) in [(0.0, AU), (AU, 9e3), (-AU, 9e3)] {
        let ship = [sensor(x, 0.0, 2e3)];
        game.finish(&mut stream, &field, &ship);
        refused(stream.update(&field, &[sensor(x, 0.0, range)]), BOLIDE_LIMIT_EXCEEDED, &["max_items"]);
        game.finish(&mut stream, &field, &ship);
        game.check(&field, &ship, 0.0);
    }
    refused(stream.update(&Field::of(""), &[]), BOLIDE_INVALID_ARGUMENT, &["another level"]);
}

#[test]
fn too_long_a_range_is_refused_on_the_least_budget_too() {
    let field = Field::stored(&belt(), None, 0);
    let options = BolideStreamOptions { max_items: 40, budget: 1, ..Default::default() };
    let mut stream = Stream::new(&field, options, 4096);
    let mut outcomes = (0..100).map(|_| stream.update(&field, &[sensor(0.0, 0.0, 2e3)]).map(drop));
    refused(
        outcomes.find(Result::is_err).unwrap(),
        BOLIDE_LIMIT_EXCEEDED,
        &["rocks and sectors", "max_items"],
    );
}
