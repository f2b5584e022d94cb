//! Carved rocks, tags and data, through saves, streams, batches and other players.

use crate::casts::clearance;
use crate::handles::*;
use crate::scratch;
use crate::storage::REMOTE;
use crate::support::{allocations::allocations, *};
use bolide::*;
use glam::{DVec2, Vec2};
use std::ptr::{null, null_mut};

const TIME: f64 = 12.5;

fn belt() -> String {
    level("<rocks min-radius='20' max-radius='90' per-km2='10'/><ring inner-radius='0' outer-radius='90AU'/>")
}

pub fn cut(kind: u32, from: DVec2, to: DVec2, radius: f32) -> BolideCut {
    let mut cut = std::mem::MaybeUninit::uninit();
    ok(unsafe { bolide_cut_init(cut.as_mut_ptr(), size_of::<BolideCut>() as u32, kind) });
    BolideCut { from: from.as_vec2().into(), to: to.as_vec2().into(), radius, ..unsafe { cut.assume_init() } }
}

pub fn circle(at: DVec2, radius: f32) -> BolideCut {
    cut(BOLIDE_CUT_CIRCLE, at, at, radius)
}

/// It parts a rock in two, off its centre.
fn trench(rock: &BolideRock) -> BolideCut {
    let [from, to] = [-2.0, 2.0].map(|y| DVec2::new(0.2, y) * f64::from(rock.radius));
    cut(BOLIDE_CUT_CAPSULE, from, to, rock.radius / 50.0)
}

impl Field {
    /// The cut is measured from the rock's centre.
    pub fn carve(&self, rock: &BolideRock, cut: BolideCut, time: f64) -> Outcome<(f64, Vec<BolideRockId>)> {
        let (mut area, mut parts, mut count) = (f64::NAN, [BolideRockId::default(); 64], 0);
        let (origin, out) = (point(rock.x, rock.y), parts.as_mut_ptr());
        outcome(unsafe {
            bolide_field_carve_rock(self.0, &rock.id, &cut, &origin, time, &mut area, out, 64, &mut count)
        })
        .map(|()| (area, parts[..count as usize].into()))
    }

    pub fn outline(&self, rock: &BolideRock, lod: u32, time: f64) -> Outcome<Vec<DVec2>> {
        all(|points, room, count| unsafe {
            bolide_field_rock_outline(self.0, rock, lod, time, points, room, count)
        })
        .map(|points| points.into_iter().map(wide2).collect())
    }

    pub fn tag(&self, id: BolideRockId, tag: u32) -> Outcome {
        outcome(unsafe { bolide_field_tag_rock(self.0, &id, tag) })
    }

    pub fn set_data(&self, id: BolideRockId, data: &[u8]) -> Outcome {
        outcome(unsafe { bolide_field_set_rock_data(self.0, &id, data.as_ptr(), data.len() as u32) })
    }

    pub fn data(&self, id: BolideRockId) -> Outcome<Vec<u8>> {
        all(|bytes, room, count| unsafe { bolide_field_rock_data(self.0, &id, bytes, room, count) })
    }

    fn area_of(&self, rock: &BolideRock) -> f64 {
        area(&self.outline(rock, BOLIDE_LOD_FULL, 0.0).unwrap())
    }

    /// All that a game can learn of the rocks near a place.
    fn all_about(&self, x: f64) -> Vec<(BolideRock, Vec<Vec<DVec2>>, Vec<u8>)> {
        let outlines = |rock: &BolideRock| (0..3).map(|lod| self.outline(rock, lod, TIME).unwrap()).collect();
        let rocks = self.rect(square(x, 0.0, 1200.0));
        rocks.into_iter().map(|rock| (rock, outlines(&rock), self.data(rock.id).unwrap())).collect()
    }

    fn mine_a_little(&self, x: f64, rng: &mut Rng) {
        let rock = rng.pick(&self.rect(square(x, 0.0, 400.0)));
        let bite = circle(rng.vector(rock.radius.into()).truncate(), rock.radius / 4.0);
        match rng.below(9) {
            0 => drop(self.carve(&rock, trench(&rock), rng.between(0.0, 99.0)).unwrap()),
            1 => self.tag(rock.id, rng.bits() as u32).unwrap(),
            2 => self.set_data(rock.id, &vec![rng.bits() as u8; rng.pick(&[0, 1, 256])]).unwrap(),
            3 => self.shift(rock.id, x + rng.between(-400.0, 400.0), rng.between(-400.0, 400.0)).unwrap(),
            4 => self.resize(rock.id, rng.between(10.0, 90.0) as f32).unwrap(),
            _ => drop(self.carve(&rock, bite, TIME).unwrap()),
        }
    }
}

fn area(outline: &[DVec2]) -> f64 {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f64>() / 2.0
}

fn one_rock(field: &Field, x: f64) -> BolideRock {
    field.nearest(point(x, 0.0), 1e4, 0.0).unwrap().0
}

#[test]
fn the_parts_stay_where_they_were_and_the_area_adds_up() {
    for x in [0.0, 80.0 * AU] {
        let field = Field::stored(&belt(), None, 0);
        for rock in field.rect(square(x, 0.0, 600.0)) {
            field.tag(rock.id, 7).and_then(|()| field.set_data(rock.id, b"ore")).unwrap();
            let (whole, before) =
                (field.area_of(&rock), field.outline(&rock, BOLIDE_LOD_FULL, TIME).unwrap());
            let (removed, parts) = field.carve(&rock, trench(&rock), TIME).unwrap();
            let rest = field.rock(rock.id).unwrap();
            let flags = BOLIDE_ROCK_CARVED | BOLIDE_ROCK_TAGGED | BOLIDE_ROCK_HAS_DATA;
            assert_eq!(
                (rest, field.data(rock.id).unwrap()),
                (BolideRock { tag: 7, flags, ..rock }, b"ore".into())
            );

            let (mut sum, mut after) =
                (field.area_of(&rest), vec![field.outline(&rest, BOLIDE_LOD_FULL, TIME).unwrap()]);
            assert!(!parts.is_empty() && removed > 0.0);
            for part in parts.iter().map(|&id| field.rock(id).unwrap()) {
                assert_eq!((part.flags, part.tag), (BOLIDE_ROCK_ADDED | BOLIDE_ROCK_CARVED, 7));
                assert!(
                    field.area_of(&part) <= field.area_of(&rest) && field.data(part.id).unwrap().is_empty()
                );
                let (outline, offset) = (
                    field.outline(&part, BOLIDE_LOD_FULL, TIME).unwrap(),
                    DVec2::new(part.x - rock.x, part.y - rock.y),
                );
                let reach = outline.iter().map(|point| point.length()).fold(0.0, f64::max);
                assert!((reach / f64::from(part.radius) - 1.0).abs() < 1e-5);
                sum += area(&outline);
                after.push(outline.iter().map(|point| point + offset).collect());
            }
            assert!(((sum + removed) / whole - 1.0).abs() < 1e-4, "{sum} + {removed} of {whole}");
            let is_beside_trench = |point: &&DVec2| (point.x / f64::from(rock.radius) - 0.2).abs() > 0.03;
            for point in before.iter().filter(is_beside_trench) {
                assert!(after.iter().any(|part| clearance(part, *point) < 0.01), "{point} has moved");
            }
            assert!(after.iter().flatten().all(|point| clearance(&before, *point) < 0.01));
            assert_eq!(field.carve(&rest, trench(&rock), TIME).unwrap(), (0.0, Vec::new()));
        }
    }
}

#[test]
fn scars_tags_and_data_outlive_saves_and_reach_other_players() {
    each_seed(3, |rng| {
        let (folder, x) = (scratch("mining"), rng.pick(&[0.0, 80.0 * AU]));
        let (mut server, client) =
            (Field::stored(&belt(), Some(&folder), 0), Field::stored(&belt(), None, REMOTE));
        for round in 0..4 {
            for _ in 0..20 {
                server.mine_a_little(x, rng);
                client.apply(&server.changes(client.cursor(), None).unwrap().0).unwrap();
            }
            let (truth, column) = (server.all_about(x), (x / 1e3) as i64);
            ensure!(truth.iter().any(|it| it.0.flags & BOLIDE_ROCK_CARVED != 0), "nothing is carved");
            ensure!(client.all_about(x) == truth, "the client differs in round {round}");
            server.save().unwrap();
            server = Field::stored(&belt(), Some(&folder), 0);
            server.read_all().unwrap();
            ensure!(server.all_about(x) == truth, "the save differs in round {round}");
            ensure!(client.checksum(column, 0) == server.checksum(column, 0), "the checksums differ");
        }
        Ok(())
    });
}

#[test]
fn players_who_make_the_same_cut_get_the_same_parts() {
    let [first, second] = [(); 2].map(|()| Field::stored(&belt(), None, 0));
    let rock = one_rock(&first, 0.0);
    second.add(9e3, 0.0, 1.0);
    assert_eq!(first.carve(&rock, trench(&rock), TIME), second.carve(&rock, trench(&rock), TIME));
    assert!(first.all_about(0.0) == second.all_about(0.0));

    // Again, whether the first cut's parts are gone or still there.
    let client = Field::stored(&belt(), None, REMOTE);
    for clears in [true, false, true] {
        let parts = first
            .rect(square(0.0, 0.0, 1e3))
            .into_iter()
            .filter(|it| clears && it.flags & BOLIDE_ROCK_ADDED != 0);
        parts.for_each(|part| first.destroy(part.id).unwrap());
        first.restore(rock.id).unwrap();
        client.apply(&first.changes(client.cursor(), None).unwrap().0).unwrap();
        assert_eq!(client.carve(&rock, trench(&rock), TIME), first.carve(&rock, trench(&rock), TIME));
        client.apply(&first.changes(client.cursor(), None).unwrap().0).unwrap();
        assert!(client.all_about(0.0) == first.all_about(0.0));
    }
}

#[test]
fn predicted_parts_go_when_the_server_overrules_their_rock() {
    for folder in [None, Some(scratch("predicted-parts"))] {
        let (server, client) =
            (Field::stored(&belt(), None, 0), Field::stored(&belt(), folder.as_deref(), REMOTE));
        let sync = || client.apply(&server.changes(client.cursor(), None).unwrap().0).unwrap();
        let rock = one_rock(&server, 0.0);
        sync();
        let (_, parts) = client.carve(&rock, trench(&rock), TIME).unwrap();
        server.add(9e3, 0.0, 1.0);
        sync();
        let part = client.rock(parts[0]).unwrap();
        let across = cut(BOLIDE_CUT_BLADE, DVec2::splat(-500.0), DVec2::splat(500.0), 0.01);
        assert!(!client.carve(&part, across, TIME).unwrap().1.is_empty());

        server.resend(rock.id);
        sync();
        assert!(client.all_about(0.0) == server.all_about(0.0));
        assert_eq!(client.checksum(0, 0), server.checksum(0, 0));
        // The server makes the cut after all.
        assert_eq!(server.carve(&rock, trench(&rock), TIME).unwrap().1, parts);
        sync();
        assert!(client.all_about(0.0) == server.all_about(0.0));
    }
}

#[test]
fn a_rock_can_be_made_whole_and_a_part_can_come_back() {
    let field = Field::stored(&belt(), None, 0);
    let (rock, before) = (one_rock(&field, 0.0), field.all_about(0.0));
    field.set_data(rock.id, &[1]).and_then(|()| field.set_data(rock.id, &[])).unwrap();
    assert!(field.all_about(0.0) == before && field.unsaved().is_empty());
    let part = field.rock(field.carve(&rock, trench(&rock), TIME).unwrap().1[0]).unwrap();
    let carved = field.all_about(0.0);
    field.destroy(part.id).unwrap();
    refused(field.outline(&part, BOLIDE_LOD_FULL, 0.0), BOLIDE_NOT_FOUND, &["carved"]);
    field.restore(part.id).unwrap();
    assert!(field.all_about(0.0) == carved);
    let rest = field.rock(rock.id).unwrap();
    let (whole, (removed, parts)) =
        (field.area_of(&rest), field.carve(&rest, circle(DVec2::ZERO, 1e3), 0.0).unwrap());
    assert!((removed / whole - 1.0).abs() < 1e-5 && parts.is_empty());
    refused(field.rock(rock.id), BOLIDE_NOT_FOUND, &["destroyed"]);
    refused(field.outline(&rest, BOLIDE_LOD_FULL, 0.0), BOLIDE_NOT_FOUND, &["carved"]);
    field.destroy(part.id).and_then(|()| field.restore(rock.id)).unwrap();
    assert!(field.all_about(0.0) == before);
}

#[test]
fn a_refused_change_leaves_the_rock_as_it_was() {
    let field =
        Field::parse(belt(), &[], BolideFieldOptions { max_changes: 1, ..Default::default() }).unwrap();
    let (rock, before) = (one_rock(&field, 0.0), field.all_about(0.0));
    refused(field.carve(&rock, trench(&rock), TIME), BOLIDE_LIMIT_EXCEEDED, &["max_changes"]);
    refused(field.set_data(rock.id, &[0; 257]), BOLIDE_LIMIT_EXCEEDED, &["256"]);
    let bow = [[-9.0, -9.0], [9.0, 9.0], [9.0, -9.0], [-9.0, 9.0]].map(|[x, y]| BolideVec2 { x, y });
    let crossed = BolideCut {
        points: bow.as_ptr(),
        point_count: 4,
        ..cut(BOLIDE_CUT_POLYGON, DVec2::ZERO, DVec2::ZERO, 0.0)
    };
    refused(field.carve(&rock, crossed, TIME), BOLIDE_INVALID_ARGUMENT, &["cross"]);
    assert_eq!(field.carve(&rock, circle(DVec2::splat(500.0), 1.0), TIME).unwrap(), (0.0, Vec::new()));
    assert!(field.all_about(0.0) == before && field.unsaved().is_empty());
}

#[test]
fn a_sector_takes_no_more_than_its_file_can_hold() {
    let folder = scratch("full-sector");
    let field = Field::stored(&belt(), Some(&folder), 0);
    let mut outcomes = (0..200_000).map(|at| {
        let (rock, mut id) =
            (BolideRock { x: f64::from(at) / 256.0, radius: 1.0, ..Default::default() }, Default::default());
        outcome(unsafe { bolide_field_add_rock(field.0, &rock, &mut id) })
            .and_then(|()| field.set_data(id, &[7; 256]))
    });
    refused(outcomes.find(Result::is_err).unwrap(), BOLIDE_LIMIT_EXCEEDED, &["sector (0, 0)", "bytes"]);
    field.save().unwrap();
    let again = Field::stored(&belt(), Some(&folder), 0);
    again.read(0, 0).unwrap();
    assert_eq!(again.checksum(0, 0), field.checksum(0, 0));
}

#[test]
fn a_stream_tells_scars_parts_and_destruction_from_leaving() {
    let (field, client) = (Field::stored(&belt(), None, 0), Field::stored(&belt(), None, REMOTE));
    let rocks = field.rect(square(0.0, 0.0, 500.0));
    let mut streams = [&field, &client].map(|field| (field, Stream::new(field, Default::default(), 999)));
    let mut news = || {
        client.apply(&field.changes(client.cursor(), None).unwrap().0).unwrap();
        let [own, heard] = streams.each_mut().map(|(field, stream)| {
            let events = stream.update(field, &[sensor(0.0, 0.0, 1e3)]).unwrap().iter();
            let of_rocks = events.filter(|event| event.kind < BOLIDE_EVENT_SECTOR_ENTERED);
            let mut news =
                Vec::from_iter(of_rocks.map(|it| (it.kind, it.rock.flags & BOLIDE_ROCK_DESTROYED != 0)));
            news.sort_unstable();
            news
        });
        assert_eq!(own, heard);
        own
    };
    news();
    let parts = field.carve(&rocks[0], trench(&rocks[0]), TIME).unwrap().1;
    assert_eq!(news(), [(BOLIDE_EVENT_ROCK_ENTERED, false), (BOLIDE_EVENT_ROCK_CHANGED, false)]);
    field.carve(&rocks[0], circle(DVec2::ZERO, 2.0), TIME).unwrap();
    assert_eq!(news(), [(BOLIDE_EVENT_ROCK_CHANGED, false)]);
    for data in [[1], [2]] {
        field.set_data(rocks[1].id, &data).unwrap();
        assert_eq!(news(), [(BOLIDE_EVENT_ROCK_CHANGED, false)]);
    }
    field.shift(rocks[1].id, 9e4, 0.0).unwrap();
    assert_eq!(news(), [(BOLIDE_EVENT_ROCK_LEFT, false)]);
    for id in [rocks[2].id, parts[0]] {
        field.destroy(id).unwrap();
        assert_eq!(news(), [(BOLIDE_EVENT_ROCK_LEFT, true)]);
    }
    field.restore(rocks[2].id).unwrap();
    assert_eq!(news(), [(BOLIDE_EVENT_ROCK_ENTERED, false)]);
}

#[test]
fn a_rock_of_an_earlier_game_is_not_destroyed_again() {
    let folder = scratch("earlier-game");
    let earlier = Field::stored(&belt(), Some(&folder), 0);
    let rocks = earlier.sector(0, 0);
    earlier.destroy(rocks[0].id).and_then(|()| earlier.save()).unwrap();
    let field = Field::stored(&belt(), Some(&folder), 0);
    let (mut stream, ship) = (Stream::new(&field, Default::default(), 999), [sensor(0.0, 0.0, 2e3)]);
    stream.update(&field, &ship).unwrap();
    field.destroy(rocks[1].id).unwrap();
    let left =
        stream.update(&field, &ship).unwrap().iter().filter(|event| event.kind == BOLIDE_EVENT_ROCK_LEFT);
    let mut left =
        Vec::from_iter(left.map(|event| (event.rock.id, event.rock.flags & BOLIDE_ROCK_DESTROYED != 0)));
    left.sort_unstable();
    assert_eq!(left, [(rocks[0].id, false), (rocks[1].id, true)]);
}

struct Batch(*mut BolideBatch, Vec<BolideBatchRock>);

impl Drop for Batch {
    fn drop(&mut self) {
        unsafe { bolide_batch_free(self.0) }
    }
}

impl Batch {
    fn new() -> Self {
        let mut batch = null_mut();
        ok(unsafe { bolide_batch_new(null(), &mut batch) });
        Self(batch, Vec::new())
    }

    fn pose(&mut self, field: &Field, rocks: &[BolideRock], origin: BolidePoint, lod: u32) {
        self.1.resize(rocks.len(), Default::default());
        let (count, poses) = (rocks.len() as u32, self.1.as_mut_ptr());
        ok(unsafe { bolide_rock_poses(rocks.as_ptr(), count, &origin, TIME, u32::MAX, poses) });
        ok(unsafe { bolide_field_dress_poses(field.0, self.0, rocks.as_ptr(), count, lod, poses) });
    }

    /// The corners of the triangles, each with its UV.
    fn draw(&self) -> Vec<(DVec2, DVec2)> {
        let (mut camera, mut mesh) = (BolideBatchCamera::default(), std::mem::MaybeUninit::uninit());
        ok(unsafe { bolide_batch_camera_init(&mut camera, size_of_val(&camera) as u32) });
        ok(unsafe { bolide_mesh_init(mesh.as_mut_ptr(), size_of::<BolideMesh>() as u32) });
        let (mut places, mut uvs, mut indices) =
            (vec![[0f32; 3]; 9999], vec![Vec2::ZERO; 9999], vec![0u32; 30_000]);
        let mut mesh = BolideMesh {
            positions: places.as_mut_ptr().cast(),
            uvs: uvs.as_mut_ptr().cast(),
            indices: indices.as_mut_ptr().cast(),
            vertex_capacity: 9999,
            index_capacity: 30_000,
            ..unsafe { mesh.assume_init() }
        };
        camera.pixels_per_unit = 2.0;
        ok(unsafe { bolide_batch_draw(self.0, &camera, self.1.as_ptr(), self.1.len() as u32, &mut mesh) });
        let corner =
            |&at: &u32| (Vec2::from_slice(&places[at as usize]).as_dvec2(), uvs[at as usize].as_dvec2());
        indices[..mesh.index_count as usize].iter().map(corner).collect()
    }
}

#[test]
fn a_batch_draws_the_scars_at_each_level_and_the_texture_holds_still() {
    let (field, mut batch) = (Field::stored(&belt(), None, 0), Batch::new());
    let rock = one_rock(&field, 0.0);
    let (origin, radius) = (point(rock.x, rock.y), f64::from(rock.radius));
    let mut ids = field.carve(&rock, trench(&rock), TIME).unwrap().1;
    field.carve(&rock, circle(DVec2::new(-0.1 * radius, 0.0), 0.2 * rock.radius), TIME).unwrap();
    ids.push(rock.id);
    let rocks = Vec::from_iter(ids.iter().map(|&id| field.rock(id).unwrap()));
    let unturn = DVec2::from_angle(-f64::from(rock.rotation) - f64::from(rock.spin) * TIME);
    for lod in [BOLIDE_LOD_FULL, BOLIDE_LOD_MEDIUM, BOLIDE_LOD_COARSE] {
        batch.pose(&field, &rocks, origin, lod);
        let corners = batch.draw();
        let drawn: f64 = corners.chunks(3).map(|it| area(&[it[0].0, it[1].0, it[2].0])).sum();
        let real: f64 = rocks.iter().map(|rock| area(&field.outline(rock, lod, TIME).unwrap())).sum();
        assert!(
            (drawn / real - 1.0).abs() < if lod == BOLIDE_LOD_FULL { 0.03 } else { 1e-4 },
            "{drawn} of {real}"
        );
        for (place, uv) in corners {
            assert!(uv.distance(unturn.rotate(place) / (2.0 * radius) + 0.5) < 1e-4, "{uv} at {place}");
        }
        assert_eq!(allocations(|| batch.pose(&field, &rocks, origin, lod)), 0);
    }
    for part in &rocks {
        let mut circle = BolideUvCircle::default();
        ok(unsafe { bolide_field_rock_uv_circle(field.0, part, TIME, &mut circle) });
        assert!(wide2(circle.center).distance(DVec2::new(rock.x - part.x, rock.y - part.y)) < 1e-3);
        assert!((circle.radius / rock.radius - 1.0).abs() < 1e-6);
    }
}

#[test]
fn a_batch_keeps_no_old_scars() {
    let (field, mut batch, mut early) = (Field::stored(&belt(), None, 0), Batch::new(), 0);
    let (rock, start) = (one_rock(&field, 0.0), allocations::live_bytes());
    for bite in 0..400 {
        field.restore(rock.id).unwrap();
        field.carve(&rock, circle(DVec2::ZERO, 1.0 + bite as f32 / 400.0), TIME).unwrap();
        batch.pose(&field, &[field.rock(rock.id).unwrap()], point(0.0, 0.0), BOLIDE_LOD_FULL);
        let used = allocations::live_bytes() - start;
        early = if bite < 40 { used.max(early) } else { early };
        assert!(used <= early * 3 / 2, "{used} after {bite} bites, and {early} at first");
    }
}

#[test]
fn the_least_area_of_a_part_is_in_square_metres() {
    let carved = |min_area: f64| {
        let field = Field::stored(&belt(), None, 0);
        let rock = field.nearest(point(0.0, 0.0), 1e5, 0.0).unwrap().0;
        let (removed, parts) =
            field.carve(&rock, BolideCut { min_area: min_area as f32, ..trench(&rock) }, TIME).unwrap();
        (removed, parts.len(), field.rock(rock.id).is_ok(), f64::from(rock.radius))
    };
    let (trench_area, parts, _, radius) = carved(0.0);
    let (whole, _, is_left, _) = carved(4.0 * radius * radius);
    assert!(parts == 1 && !is_left);
    // The two parts are on each side of half.
    let (removed, parts, is_left, _) = carved((whole - trench_area) / 2.0);
    let smaller = removed - trench_area;
    assert!(parts == 0 && is_left && smaller > 0.1 * whole, "{smaller} of {whole}");
    assert_eq!([0.99, 1.01].map(|share| carved(smaller * share).1), [1, 0]);
}
