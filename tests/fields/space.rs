//! Queries, streams and changes in 3D, against a search of every rock.

use crate::handles::*;
use crate::scratch;
use crate::storage::REMOTE;
use crate::support::{allocations::*, *};
use bolide::*;
use glam::{DQuat, DVec3, Vec3};
use std::collections::BTreeMap;
use std::ptr::null;

fn level_3d(body: &str) -> String {
    format!("<level version='2' dimensions='3' seed='5' sector-size='1km'>{body}</level>")
}

fn cloud(x: f64) -> String {
    level_3d(&format!(
        "<rocks min-radius='10' max-radius='120' per-km3='150'/><style name='a'/><style name='b' preset='shard'/>
         <sphere x='{x}' radius='1km'/><rock name='big' x='{x}' z='1400' radius='300' spin='9'/>"
    ))
}

fn sphere(center: DVec3, radius: f64) -> BolideVolume {
    BolideVolume { center: center.into(), radius, ..Default::default() }
}

fn probe(at: DVec3, range: f64) -> BolideSensor3D {
    let (coarse_range, medium_range, full_range) = (range / 2.0, range / 4.0, range / 8.0);
    BolideSensor3D { position: at.into(), range, coarse_range, medium_range, full_range }
}

fn gap(rock: &BolideRock3D, from: DVec3) -> f64 {
    from.distance(rock.position.into()) - f64::from(rock.radius)
}

fn any_turn(rng: &mut Rng) -> DQuat {
    DQuat::from_scaled_axis(rng.vector(2.0))
}

impl Field {
    fn within(&self, volume: BolideVolume, least: f32) -> Outcome<Vec<BolideRock3D>> {
        let mut rocks = all(|rocks, room, count| unsafe {
            bolide_field_rocks_3d(self.0, &volume, least, rocks, room, count)
        })?;
        rocks.sort_by_key(|rock| rock.id);
        Ok(rocks)
    }

    fn everything(&self, x: f64) -> Vec<BolideRock3D> {
        self.within(sphere(DVec3::X * x, 1e5), 0.0).unwrap()
    }

    fn rock_3d(&self, id: BolideRockId) -> Outcome<BolideRock3D> {
        let mut rock = BolideRock3D::default();
        outcome(unsafe { bolide_field_rock_3d(self.0, &id, &mut rock) }).map(|()| rock)
    }

    /// Makes a change, and checks the rock.
    fn meddle(&self, rocks: &[BolideRock3D], x: f64, rng: &mut Rng) {
        let (rock, position) = (rng.pick(rocks), (DVec3::X * x + rng.vector(1500.0)).into());
        let Ok(rock) = self.rock_3d(rock.id) else { return };
        let [x, y, z, w] = any_turn(rng).as_quat().to_array();
        let (rotation, spin) = (BolideQuat { x, y, z, w }, narrow(rng.vector(1.0)));
        let mut wanted = BolideRock3D { position, rotation, flags: rock.flags | BOLIDE_ROCK_MOVED, ..rock };
        match rng.below(4) {
            0 => return self.destroy(rock.id).unwrap(),
            1 => ok(unsafe { bolide_field_move_rock_3d(self.0, &rock.id, &position, &rotation) }),
            2 => {
                wanted = BolideRock3D { spin, flags: BOLIDE_ROCK_ADDED, ..wanted };
                ok(unsafe { bolide_field_add_rock_3d(self.0, &wanted.clone(), &mut wanted.id) });
            }
            _ => {
                wanted = BolideRock3D { tag: 5, flags: rock.flags | BOLIDE_ROCK_TAGGED, ..rock };
                self.tag(rock.id, 5).unwrap();
            }
        }
        assert_eq!(self.rock_3d(wanted.id), Ok(wanted));
    }
}

/// What a game knows from a stream's events: each rock, and its level of detail.
struct Pilot {
    stream: Stream,
    events: Vec<BolideStreamEvent3D>,
    known: BTreeMap<BolideRockId, (BolideRock3D, u32)>,
    sectors: usize,
}

impl Pilot {
    fn new(field: &Field) -> Self {
        let stream = Stream::new(field, BolideStreamOptions { hysteresis: 0.0, ..Default::default() }, 0);
        Self { stream, events: vec![Default::default(); 4096], known: BTreeMap::new(), sectors: 0 }
    }

    /// Returns how many updates it took.
    fn settle(&mut self, field: &Field, sensors: &[BolideSensor3D]) -> usize {
        let (mut count, mut unfinished, mut updates) = (0, 1, 0);
        while unfinished != 0 {
            let (stream, first, events) = (self.stream.handle, sensors.as_ptr(), self.events.as_mut_ptr());
            ok(unsafe {
                bolide_stream_update_3d(
                    stream,
                    field.0,
                    first,
                    sensors.len() as u32,
                    events,
                    4096,
                    &mut count,
                    &mut unfinished,
                )
            });
            updates += 1;
            for event in &self.events[..count as usize] {
                match event.kind {
                    BOLIDE_EVENT_SECTOR_ENTERED => self.sectors += 1,
                    BOLIDE_EVENT_SECTOR_LEFT | BOLIDE_EVENT_SECTOR_LOD => {}
                    BOLIDE_EVENT_ROCK_LEFT => assert!(self.known.remove(&event.rock.id).is_some()),
                    kind => {
                        let old = self.known.insert(event.rock.id, (event.rock, event.lod));
                        assert_eq!(old.is_none(), kind == BOLIDE_EVENT_ROCK_ENTERED);
                    }
                }
            }
        }
        updates
    }
}

#[test]
fn queries_match_a_search_of_every_rock() {
    for (seed, x) in [(1, 0.0), (2, 80.0 * AU)] {
        let (field, mut rng, mut totals) = (Field::stored(&cloud(x), None, 0), Rng::new(seed), [0; 3]);
        for case in 0..cases(80) {
            field.meddle(&field.everything(x), x, &mut rng);
            let (rocks, at, turn) =
                (field.everything(x), DVec3::X * x + rng.vector(1200.0), any_turn(&mut rng));
            let (reach, least, half) =
                (rng.magnitude(1.5, 3.3), rng.pick(&[0.0, 0.0, 20.0]), rng.vector(700.0).abs());
            let local = |rock: &BolideRock3D| turn.inverse() * (DVec3::from(rock.position) - at);
            let keep = |test: &dyn Fn(&BolideRock3D) -> bool| {
                Vec::from_iter(rocks.iter().copied().filter(|it| it.radius >= least && test(it)))
            };

            let touching = keep(&|rock| gap(rock, at) <= reach);
            assert!(field.within(sphere(at, reach), least).unwrap() == touching, "case {case}");
            let (mut nearest, mut distance) = Default::default();
            let found = outcome(unsafe {
                bolide_field_nearest_rock_3d(field.0, &at.into(), reach, least, &mut nearest, &mut distance)
            });
            let best = touching.iter().min_by(|a, b| gap(a, at).total_cmp(&gap(b, at)));
            assert_eq!(
                found.ok().map(|()| (nearest, distance)),
                best.map(|rock| (*rock, gap(rock, at).max(0.0)))
            );

            let (forward, up) = (narrow(turn * DVec3::Z * 3.0), narrow(turn * DVec3::new(0.0, 1.0, 0.4)));
            let turned = BolideVolume {
                forward,
                up,
                half_size: half.into(),
                field_of_view: 0.9,
                aspect: 1.5,
                ..sphere(at, reach)
            };
            let in_box =
                keep(&|rock| local(rock).distance(local(rock).clamp(-half, half)) <= rock.radius.into());
            assert!(
                field.within(BolideVolume { kind: BOLIDE_VOLUME_BOX, ..turned }, least).unwrap() == in_box,
                "case {case}"
            );

            // A rock that reaches into the view is given, and none that is more than twice its radius from it.
            let spread = libm::tan(0.45) * glam::DVec2::new(1.5, 1.0);
            let to_view = |rock: &BolideRock3D| {
                let slices = (0..=200).map(|step| f64::from(step) / 200.0 * reach);
                let nearest = |z: f64| local(rock).truncate().clamp(-spread * z, spread * z).extend(z);
                slices.map(|z| local(rock).distance(nearest(z))).fold(f64::MAX, f64::min)
                    / f64::from(rock.radius)
            };
            let seen = field.within(BolideVolume { kind: BOLIDE_VOLUME_FRUSTUM, ..turned }, least).unwrap();
            assert!(
                keep(&|rock| gap(rock, at) < 2.0 * reach && to_view(rock) < 1.0)
                    .iter()
                    .all(|rock| seen.contains(rock)),
                "case {case}"
            );
            assert!(
                seen.iter().all(|rock| rock.radius >= least && (to_view(rock) < 2.0 || local(rock).z < 0.0)),
                "case {case}"
            );
            totals = [totals[0] + touching.len(), totals[1] + in_box.len(), totals[2] + seen.len()];
        }
        assert!(totals.iter().all(|&total| total > 200), "{totals:?}");
    }
}

/// The distance and the normal, from the rock's own cast.
fn cast_on(field: &Field, rock: &BolideRock3D, from: DVec3, way: DVec3, time: f64) -> Option<(f64, DVec3)> {
    let (offset, radius) = (from - DVec3::from(rock.position), f64::from(rock.radius));
    (way.cross(offset).length() < radius).then_some(())?;
    let BolideQuat { x, y, z, w } = rock.rotation;
    let turn = DQuat::from_scaled_axis(wide(rock.spin) * time) * glam::Quat::from_xyzw(x, y, z, w).as_dquat();
    let (mut style, mut hit, mut inside) =
        (BolideAsteroid3DStyle::default(), BolideAsteroid3DHit::default(), 0);
    ok(unsafe { bolide_field_style_3d(field.0, rock.style, &mut style, size_of_val(&style) as u32) });
    style.radius = rock.radius;
    let (origin, direction) = (narrow(turn.inverse() * offset), narrow(turn.inverse() * way));
    ok(unsafe { bolide_asteroid3d_contains(&style, rock.seed, 6, &origin, &mut inside) });
    let status =
        unsafe { bolide_asteroid3d_cast_ray(&style, rock.seed, 6, &origin, &direction, 1e9, &mut hit) };
    if inside == 1 {
        Some((0.0, -way))
    } else {
        (status == BOLIDE_OK).then(|| (hit.distance.into(), turn * wide(hit.normal)))
    }
}

#[test]
fn a_ray_hits_the_first_rock_as_it_has_tumbled() {
    for (seed, x) in [(1, 0.0), (2, 80.0 * AU)] {
        let (field, mut rng, mut hits) = (Field::stored(&cloud(x), None, 0), Rng::new(seed), 0);
        (0..40).for_each(|_| field.meddle(&field.everything(x), x, &mut rng));
        let rocks = field.everything(x);
        for case in 0..cases(100) {
            let (from, target, time) =
                (DVec3::X * x + rng.vector(1200.0), rng.pick(&rocks), rng.between(-99.0, 99.0));
            let from = if case % 10 == 0 { target.position.into() } else { from };
            let way = (DVec3::from(target.position) - from + rng.vector(target.radius.into())).normalize();
            let first = rocks
                .iter()
                .filter_map(|rock| cast_on(&field, rock, from, way, time))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let ray = BolideRockCast {
                origin: from.into(),
                direction: way.into(),
                max_distance: 1e4,
                time,
                ..Default::default()
            };
            match (field.hit(ray), first) {
                (Ok(hit), Some((distance, normal))) => {
                    assert!(
                        (hit.distance - distance).abs() < 0.02 && wide(hit.normal).dot(normal) > 0.9,
                        "case {case}"
                    );
                    assert!((from + way * distance).distance(hit.point.into()) < 0.03, "case {case}");
                    hits += 1;
                }
                (Err((BOLIDE_NOT_FOUND, _)), None) => {}
                other => panic!("case {case}: {other:?}"),
            }
        }
        assert!(hits > 30, "{hits}");
    }
}

#[test]
fn the_game_knows_what_the_sensors_see_whatever_happens() {
    each_seed(4, |rng| {
        let x = rng.pick(&[0.0, 80.0 * AU]);
        let (field, mut places) = (Field::stored(&cloud(x), None, 0), [DVec3::X * x; 2]);
        let mut pilot = Pilot::new(&field);
        for step in 0..24 {
            let leap = rng.pick(&[20.0, 900.0]);
            places =
                places.map(|at| DVec3::X * x + (at - DVec3::X * x + rng.vector(leap)).clamp_length_max(2e3));
            let sensors =
                [probe(places[0], if step % 12 == 5 { 2e4 } else { 900.0 }), probe(places[1], 300.0)];
            (0..3).for_each(|_| field.meddle(&field.everything(x), x, rng));
            pilot.settle(&field, &sensors);
            let lod = |rock: &BolideRock3D| {
                let by = |it: &BolideSensor3D| {
                    [it.full_range, it.medium_range, it.coarse_range, it.range]
                        .iter()
                        .position(|&range| gap(rock, it.position.into()) <= range)
                };
                sensors.iter().filter_map(by).min()
            };
            let truth = BTreeMap::from_iter(
                field.everything(x).iter().filter_map(|rock| Some((rock.id, (*rock, lod(rock)? as u32)))),
            );
            ensure!(pilot.known == truth, "step {step}: {} rocks, not {}", pilot.known.len(), truth.len());
            let listed = all(|rocks, room, count| unsafe {
                bolide_stream_rocks_3d(pilot.stream.handle, 0, 3, rocks, room, count)
            });
            ensure!(listed.unwrap().len() == truth.len(), "step {step}: the stream lists others");
        }
        Ok(())
    });
}

#[test]
fn a_long_range_over_a_thin_belt_costs_by_the_rock() {
    let belt = "<rocks min-radius='1' max-radius='5' per-km3='50000'/><ring inner-radius='0' outer-radius='1AU' thickness='10'/>";
    let field = Field::stored(&level_3d(belt), None, 0);
    let mut pilot = Pilot::new(&field);
    let updates = pilot.settle(&field, &[probe(DVec3::ZERO, 5e3)]);
    assert!(pilot.known.len() > 10_000 && updates < 80, "{} rocks in {updates} updates", pilot.known.len());
}

#[test]
fn a_long_range_places_no_rocks_far_outside_any_range() {
    let ring = "<rocks min-radius='2' max-radius='80' per-km3='2000'/><ring inner-radius='0' outer-radius='1AU' thickness='1km'/>";
    let field = Field::stored(&level_3d(ring).replace("'1km'>", "'8km'>"), None, 0);
    let (ship, radar) = (probe(DVec3::ZERO, 600.0), probe(DVec3::new(1e6, 0.0, 251e3), 250e3));
    let (mut alone, mut both) = (Pilot::new(&field), Pilot::new(&field));
    alone.settle(&field, &[ship]);
    let start = live_bytes();
    let updates = both.settle(&field, &[ship, radar]);
    assert!(both.known == alone.known && both.known.len() > 500);
    assert!(
        updates < 200 && live_bytes() - start < 50_000_000,
        "{updates} updates, {} bytes",
        live_bytes() - start
    );
}

#[test]
fn memory_is_flat_over_100_000_sectors() {
    let belt = "<rocks min-radius='5' max-radius='50' per-km3='0.5'/><ring inner-radius='0' outer-radius='1AU' thickness='2km'/>";
    let field = Field::stored(&level_3d(belt), None, REMOTE);
    let (mut pilot, mut at, mut early) = (Pilot::new(&field), DVec3::ZERO, 0);
    let start = live_bytes();
    while pilot.sectors < 100_000 {
        at = DVec3::new(at.x + 2900.0, 0.0, libm::sin(at.x / 1e4) * 2e3);
        pilot.settle(&field, &[probe(at, 4e3)]);
        pilot
            .stream
            .wanted(&field)
            .iter()
            .for_each(|sector| field.receive(sector.x, sector.y, None).unwrap());
        field.release(Some(&pilot.stream));
        if pilot.sectors < 5000 {
            early = live_bytes() - start;
        }
    }
    println!("{early} bytes after 5,000 sectors, and {} after 100,000", live_bytes() - start);
    assert!(live_bytes() - start <= early * 2 && early < 2_000_000, "{early}, then {}", live_bytes() - start);
}

#[test]
fn changes_outlive_saves_and_reach_other_players() {
    let (folder, mut rng, x) = (scratch("space"), Rng::new(1), 80.0 * AU);
    let (mut server, client) =
        (Field::stored(&cloud(x), Some(&folder), 0), Field::stored(&cloud(x), None, REMOTE));
    for _ in 0..4 {
        let rocks = server.everything(x);
        for _ in 0..50 {
            server.meddle(&rocks, x, &mut rng);
            client.apply(&server.changes(client.cursor(), None).unwrap().0).unwrap();
        }
        let truth = server.everything(x);
        server.save().unwrap();
        server = Field::stored(&cloud(x), Some(&folder), 0);
        server.read_all().unwrap();
        assert!(truth != rocks && server.everything(x) == truth && client.everything(x) == truth);
    }
    let flat = "<level version='2' seed='5' sector-size='1km'/>";
    refused(Field::try_stored(flat, Some(&folder), 0), BOLIDE_BAD_FILE, &["dimensions"]);
}

#[test]
fn rocks_that_differ_only_in_height_are_two() {
    let field = Field::stored(&cloud(0.0), None, 0);
    let rock = field.everything(0.0)[0];
    let add = |z: f64| {
        let (other, mut id) = (Field::stored(&cloud(0.0), None, 0), BolideRockId::default());
        ok(unsafe {
            bolide_field_add_rock_3d(
                other.0,
                &BolideRock3D { position: (DVec3::Z * z).into(), ..rock },
                &mut id,
            )
        });
        (id, other.checksum(0, 0))
    };
    assert!(add(1.0).0 != add(2.0).0 && add(1.0).1 != add(2.0).1);
}

#[test]
fn a_call_for_the_other_number_of_dimensions_is_refused() {
    let (solid, flat) = (Field::stored(&cloud(0.0), None, 0), Field::of("<rock radius='9'/>"));
    let (id, here, rock) =
        (solid.everything(0.0)[0].id, point(0.0, 0.0), flat.rect(square(0.0, 0.0, 1.0))[0]);
    let mut stream = Stream::new(&solid, Default::default(), 9);
    let calls = [
        solid.try_rect(square(0.0, 0.0, 9.0), 0.0).map(drop),
        solid.circle(here, 9.0, 0.0).map(drop),
        solid.rock(id).map(drop),
        solid.nearest(here, 9.0, 0.0).map(drop),
        solid.cast(here, point(1.0, 0.0), 9.0).map(drop),
        solid.shift(id, 0.0, 0.0),
        solid.outline(&rock, BOLIDE_LOD_FULL, 0.0).map(drop),
        solid
            .carve(&BolideRock { id, ..rock }, crate::mining::circle(Default::default(), 9.0), 0.0)
            .map(drop),
        stream.update(&solid, &[]).map(drop),
        all(|rocks, room, count| unsafe { bolide_stream_rocks(stream.handle, 0, 3, rocks, room, count) })
            .map(drop),
        all(|rocks, room, count| unsafe { bolide_field_conflicts(solid.0, rocks, room, count) }).map(drop),
        outcome(unsafe { bolide_field_add_rock(solid.0, &rock, &mut Default::default()) }),
        outcome(unsafe { bolide_field_density(solid.0, &here, &mut 0.0) }),
    ];
    calls.into_iter().for_each(|call| refused(call, BOLIDE_INVALID_ARGUMENT, &["is 3D", "_3d"]));
    refused(flat.within(sphere(DVec3::ZERO, 9.0), 0.0), BOLIDE_INVALID_ARGUMENT, &["is 2D"]);
    let moved = unsafe { bolide_field_move_rock_3d(flat.0, &rock.id, &DVec3::Z.into(), null()) };
    refused(outcome(moved), BOLIDE_INVALID_ARGUMENT, &["is 2D"]);
    assert!(solid.unsaved().is_empty() && flat.unsaved().is_empty());
}

#[test]
fn queries_allocate_nothing() {
    let (field, mut rocks) = (Field::stored(&cloud(0.0), None, 0), vec![BolideRock3D::default(); 999]);
    let view =
        BolideVolume { kind: BOLIDE_VOLUME_FRUSTUM, forward: Vec3::X.into(), ..sphere(DVec3::ZERO, 900.0) };
    let ray = BolideRockCast { direction: DVec3::Z.into(), max_distance: 1e4, ..Default::default() };
    let calls = allocations(|| {
        ok(unsafe { bolide_field_rocks_3d(field.0, &view, 0.0, rocks.as_mut_ptr(), 999, &mut 0) });
        field.hit(ray).unwrap();
    });
    assert_eq!(calls, 0);
}
