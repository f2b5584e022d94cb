extends "res://field_suite.gd"


func test_a_level_comes_with_its_picture():
	var level = load("res://levels/solar-system.xml")
	equal(level.pictures.keys(), ["outer-belt.png"])
	var field = BolideField.open(level)
	var most = 0
	for i in 100:
		var place = Vector2.from_angle(i * TAU / 100) * 68 * 149597870700
		most = max(most, field.density(place.x, place.y))
	check(most > 0.05, most)
	equal(field.get_info().seed, 1801)
	ResourceLoader.load_threaded_request("res://levels/patch.xml", "", false, ResourceLoader.CACHE_MODE_IGNORE)
	equal(ResourceLoader.load_threaded_get("res://levels/patch.xml").source, LEVEL.source)


## The export's filter names `wanted.xml`.
func test_other_xml_files_are_left_alone():
	check(not ResourceLoader.exists("res://levels/other.xml"))
	equal(FileAccess.file_exists("res://levels/other.xml"), OS.has_feature("editor"))
	check("<map>" in FileAccess.get_file_as_string("res://levels/wanted.xml"))


func test_changes():
	var field = BolideField.open(LEVEL)
	var rock = known_rock(field)
	equal(rock.tag, 7)
	check(field.resize_rock(rock.id, 20) and field.move_rock(rock.id, -5, -5, 0))
	equal(field.get_rock(rock.id).flags, BolideRock.FLAG_PLACED | BolideRock.FLAG_MOVED | BolideRock.FLAG_RESIZED)
	near(BolideOutline.measure(field.rock_outline(field.get_rock(rock.id))).radius, 20, 1e-3)
	check(field.destroy_rock(rock.id) and not field.destroy_rock(rock.id))
	equal(field.rocks_in_circle(0, 0, 200), [])
	check(field.restore_rock(rock.id))
	equal(field.get_rock(rock.id).x, 40)
	equal(field.get_style(0).max_radius, 1)


func test_a_stream():
	var field = BolideField.open(LEVEL)
	var stream = BolideStream.open(field)
	var entered = 0
	while not stream.is_finished():
		for event in stream.update([{x = 0, y = 0, range = 1000}], 16):
			entered += int(event.kind == BolideStream.EVENT_ROCK_ENTERED)
	equal(entered, field.rocks_in_circle(0, 0, 1000).size())
	equal(stream.get_rocks().size(), entered)


func test_bad_input():
	refuses("level is null", func(): return BolideField.open(null))
	refuses("cannot be read", func(): return BolideLevel.from_file("user://nothing.xml"))
	refuses("bogus", func(): return BolideField.open(BolideLevel.from_text("<level version='1'><bogus/></level>", {})))
	refuses("picture", func(): return BolideField.open(BolideLevel.from_text("<level/>", {map = 3})))
	refuses("user://", func(): return BolideField.open(LEVEL, "res://saves"))
	var field = BolideField.open(LEVEL)
	refuses("NaN", func(): return field.rocks_in_circle(NAN, 0, 5))
	refuses("range", func(): return BolideStream.open(field).update([{x = 0, y = 0}]))
	refuses("sector", func(): return field.receive_sector(0, 0, [1, 2, 3]))
	scene({pixels_per_meter = 0, collider_range = 0})
	await frames(3)
	logged("pixels_per_meter")


func test_sensors_and_signals():
	var node = scene()
	var seen = {}
	node.rock_entered.connect(func(rock): seen[rock.id] = node.get_field().get_rock(rock.id))
	node.rock_left.connect(func(rock): seen.erase(rock.id))
	node.rock_destroyed.connect(func(_rock): check(false, "a rock that goes out of range is not destroyed"))
	await settle(node)
	equal(seen.size(), node.get_field().rocks_in_circle(0, 0, 1500).size())
	var stats = node.get_stats()
	equal(stats.full + stats.medium + stats.coarse + stats.dots + stats.culled, seen.size())
	node.get_field().resize_rock(known_rock(node.get_field()).id, 9)
	equal((await node.rock_changed).radius, 9)
	node.player.get_child(0).enabled = false
	await settle(node)
	equal(seen, {})


func test_colliders_are_where_the_level_says_with_y_down():
	var node = scene({pixels_per_meter = 2, collider_range = 100, position = Vector2(10, 0)})
	await settle(node)
	await steps(30)
	var rock = known_rock(node.get_field())
	var center = node.to_scene(rock.x, rock.y)
	equal(center, Vector2(90, -220))
	equal(node.to_level(center), PackedFloat64Array([40, 110]))
	var space = node.get_world_2d().direct_space_state
	for i in 12:
		var from = Vector2.from_angle(i * TAU / 12) * 150
		var hit = space.intersect_ray(PhysicsRayQueryParameters2D.create(center + from, center))
		equal((hit.collider as BolideRockBody2D).get_rock().id, rock.id)
		near(hit.position - center, BolideOutline.cast_ray(node.get_rock_outline(rock), from, -from, INF).position, 4)
	node.get_field().destroy_rock(rock.id)
	await steps(2)
	equal(space.intersect_ray(PhysicsRayQueryParameters2D.create(Vector2.ZERO, center)), {})


func test_too_many_colliders_are_refused():
	var node = scene({collider_range = 7000})
	await steps(3)
	logged("collider_range")
	equal(node.get_child_count(true), 0)
	node.collider_range = 200
	await steps(2)
	equal(node.get_child_count(true), 1)


func test_the_origin_follows_a_rigid_body():
	var ship = ball(true, {gravity_scale = 0, linear_velocity = Vector2(3000, 1200), linear_damp_mode = 1})
	add_child(ship)
	made(BolideSensor2D.new(), {range = 500}, ship)
	made(Camera2D.new(), {}, ship)
	var buoy = made(Node2D.new(), {position = Vector2(5, 5)})
	buoy.add_to_group("bolide_carried")
	var node = made(BolideField2D.new(), {level = LEVEL, player = ship, recenter_distance = 1000, collider_range = 0})
	var shifts = []
	node.origin_moved.connect(func(shift): shifts.append(shift))
	await steps(2)
	var start = node.to_level(ship.position)
	await steps(120)
	check(shifts.size() >= 5 and ship.position.length() < 1100)
	near(node.to_level(ship.position)[0] - start[0], 6000, 0.05)
	near(node.to_level(ship.position)[1] - start[1], -2400, 0.05)
	equal(node.to_level(buoy.position), PackedFloat64Array([5, -5]))
	equal(ship.get_child(1).position, Vector2.ZERO)
	node.jump_to(3e13, -2e13)
	near(node.to_level(ship.position)[0], 3e13, 0.01)
