extends "res://field_suite.gd"

## Turned, scaled and moved, so that a slip in any conversion shows.
const ASKEW = {pixels_per_meter = 2, position = Vector2(10, -30), rotation = 0.4, scale = Vector2(1.5, 1.5)}


func area_of(field, id):
	return BolideOutline.measure(field.rock_outline(field.get_rock(id))).area


func ray(node, from, to):
	return node.get_world_2d().direct_space_state.intersect_ray(PhysicsRayQueryParameters2D.create(from, to))


func is_solid(node, at):
	var query = made(PhysicsPointQueryParameters2D.new(), {position = at})
	return not node.get_world_2d().direct_space_state.intersect_point(query).is_empty()


func test_a_blade_parts_a_rock_and_the_areas_add_up():
	var field = BolideField.open(LEVEL)
	var id = known_rock(field).id
	var whole = area_of(field, id)
	equal(field.carve_rock(id, BolideCut.circle(Vector2.ZERO, 5), 500, 0), {removed_area = 0.0, parts = []})
	var carved = field.carve_rock(id, BolideCut.blade(Vector2(8, -60), Vector2(8, 60), 2), 40, 110)
	equal(carved.parts.size(), 1)
	near(area_of(field, id) + area_of(field, carved.parts[0]) + carved.removed_area, whole, 0.1)
	var part = field.get_rock(carved.parts[0])
	equal([part.flags, part.tag], [BolideRock.FLAG_ADDED | BolideRock.FLAG_CARVED, 7])
	near(field.rock_uv_circle(part), Vector3(40 - part.x, 110 - part.y, 50), 1e-3)
	check(field.carve_rock(id, BolideCut.circle(Vector2.ZERO, 60), 40, 110).removed_area > whole / 2)
	equal([field.get_rock(id), field.carve_rock(id, BolideCut.circle(Vector2.ZERO, 60), 40, 110)], [null, {}])


func test_scars_tags_and_data_are_saved():
	var folder = new_folder()
	var field = BolideField.open(LEVEL, folder)
	field.read_area(0, 0, 200, 200)
	var id = known_rock(field).id
	equal(field.get_rock_data(id), PackedByteArray())
	check(field.tag_rock(id, 1 << 31) and field.set_rock_data(id, var_to_bytes({ore = 2.5})))
	field.carve_rock(id, BolideCut.circle(Vector2.ZERO, 5), 40, 110)
	field.save()
	equal(bytes_to_var(BolideField.open(LEVEL, folder).get_rock_data(id)), {ore = 2.5})
	check(BolideField.open(LEVEL, "", true).get_rock_data(id) == null)
	var later = BolideField.open(LEVEL, folder)
	later.read_area(0, 0, 200, 200)
	var rock = later.get_rock(id)
	var flags = BolideRock.FLAG_CARVED | BolideRock.FLAG_TAGGED | BolideRock.FLAG_HAS_DATA
	equal([rock.flags & flags, rock.tag, bytes_to_var(later.get_rock_data(id))], [flags, 1 << 31, {ore = 2.5}])
	equal(later.rock_outline(rock), field.rock_outline(rock))
	equal([later.cast({x = 40, y = 110}), later.cast({x = 47, y = 110}).id], [{}, id])


func test_a_cast_sweeps_and_filters():
	var field = BolideField.open(LEVEL)
	var id = known_rock(field).id
	var up = {x = 40, direction_y = 1, max_distance = 300}
	var hit = field.cast(up)
	equal([hit.id, hit.tag], [id, 7])
	near(hit.x, 40, 1e-9)
	near(hit.y, hit.distance, 1e-9)
	check(hit.normal.y < 0 and field.cast(up.merged({radius = 5})).distance <= hit.distance - 5)
	check(field.cast(up.merged({time = 3})).distance != hit.distance)
	equal(field.cast(up.merged({tag_mask = 2, tag = 2, style = 0})), hit)
	for filter in [{ignored = id}, {min_radius = 51}, {tag_mask = 8, tag = 8}]:
		equal(field.cast(up.merged(filter)), {})


func test_the_node_casts_at_the_rocks_as_they_are_drawn():
	var node = scene(ASKEW.merged({time = 4}))
	var rock = known_rock(node.get_field())
	var center = node.to_scene(rock.x, rock.y)
	var outline = node.global_transform.translated(center - node.position) * node.get_rock_outline(rock)
	for i in 12:
		var from = center + Vector2.from_angle(i * TAU / 12) * 200
		var wanted = BolideOutline.cast_ray(outline, from, center - from, INF)
		var hit = node.cast(from, center)
		near(hit.position, wanted.position, 0.01)
		near(hit.normal, wanted.normal, 0.01)
		near(hit.distance, from.distance_to(hit.position), 0.01)
		var swept = node.cast(from, center, 9)
		near(from.move_toward(center, swept.distance).distance_to(swept.position), 9, 0.01)
	equal(node.cast(center, center).id, rock.id)
	equal([node.cast(center, center, 0, rock.id), node.cast(center, center, 0, Vector4i.ZERO, 1, 0)], [{}, {}])
	node.min_radius = 51
	equal(node.cast(center, center), {})


func test_the_node_carves_in_global_coordinates():
	var node = scene(ASKEW.merged({time = 4}))
	var id = known_rock(node.get_field()).id
	var center = node.to_scene(40, 110)
	# A metre is 3 pixels.
	var square = [Vector2(9, 9), Vector2(24, 9), Vector2(24, 24), Vector2(9, 24)].map(func(at): return at + center)
	near(node.carve_rock(id, BolideCut.polygon(square)).removed_area, 25, 0.01)
	near(node.carve_rock(id, BolideCut.circle(center - Vector2(20, 0), 9)).removed_area, 9 * PI, 0.01)
	for offset in [Vector2(10, 10), Vector2(23, 23), Vector2(-28, 0), Vector2(-20, 8)]:
		equal(node.cast(center + offset, center + offset), {})
	for offset in [Vector2(8, 10), Vector2(23, 25), Vector2(-30, 0), Vector2(10, -10)]:
		equal(node.cast(center + offset, center + offset).id, id)
	var parts = node.carve_rock(id, BolideCut.blade(center + Vector2(40, -200), center + Vector2(40, 200), 3)).parts
	var part = node.get_field().get_rock(parts[0])
	var disc = node.get_rock_uv_circle(part)
	near(node.to_scene(part.x, part.y) + node.transform.basis_xform(Vector2(disc.x, disc.y)), center, 0.01)
	near(disc.z, 100, 1e-3)


func test_colliders_follow_each_cut():
	var node = scene({pixels_per_meter = 2})
	var field = node.get_field()
	var id = field.add_rock(made(BolideRock.new(), {x = -100, radius = 60, seed = 1}))
	var center = node.to_scene(-100, 0)
	await steps(2)
	var body = ray(node, Vector2.ZERO, center).collider
	for offset in [Vector2.ZERO, Vector2(0, 25)]:
		check(is_solid(node, center + offset))
		node.carve_rock(id, BolideCut.circle(center + offset, 8))
		await steps(2)
		check(not is_solid(node, center + offset) and is_solid(node, center + offset + Vector2(10, 0)))
		near(ray(node, center + offset, Vector2.ZERO).position.distance_to(center + offset), 8, 0.6)
	equal(ray(node, Vector2.ZERO, center).collider, body)
	var parts = node.carve_rock(id, BolideCut.blade(center + Vector2(30, -200), center + Vector2(30, 200), 2)).parts
	await steps(2)
	equal(ray(node, Vector2.ZERO, center).collider.get_rock().id, parts[0])
	check(not is_solid(node, center + Vector2(30, 0)) and is_solid(node, center + Vector2(27, 0)))


func test_a_restored_rock_is_solid_again():
	var node = scene()
	var id = known_rock(node.get_field()).id
	var center = node.to_scene(41, 112)
	node.carve_rock(id, BolideCut.circle(center, 8))
	await steps(2)
	check(not is_solid(node, center) and node.get_field().restore_rock(id))
	await steps(2)
	check(is_solid(node, center))


## The last crumb keeps the radius of the whole rock.
func test_a_rock_can_be_mined_to_nothing():
	var node = scene()
	var id = known_rock(node.get_field()).id
	var center = node.to_scene(40, 110)
	for side in [20, 1, 0.05, 0.002]:
		for way in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
			var middle = center + way * (60 + side)
			node.carve_rock(id, BolideCut.blade(middle - way.orthogonal() * 70, middle + way.orthogonal() * 70, 120))
		await steps(2)
		check(side < 1 or is_solid(node, center))
	node.carve_rock(id, BolideCut.circle(center, 5))
	await steps(2)
	equal([node.get_field().get_rock(id), is_solid(node, center)], [null, false])


func test_signals_tell_what_happened_to_a_rock():
	var folder = new_folder()
	var node = scene({save_folder = folder})
	await settle(node)
	var news = []
	for what in ["entered", "changed", "left", "destroyed"]:
		node.connect("rock_" + what, func(rock): news.append([what, rock.id]))
	var id = known_rock(node.get_field()).id
	var part = node.carve_rock(id, BolideCut.blade(Vector2(48, -200), Vector2(48, 0), 1)).parts[0]
	await settle(node)
	check(news.size() == 2 and ["changed", id] in news and ["entered", part] in news, news)
	news.clear()
	node.get_field().move_rock(part, 1e4, 0, 0)
	await settle(node)
	node.carve_rock(id, BolideCut.circle(node.to_scene(40, 110), 60))
	check((await node.rock_destroyed).flags & BolideRock.FLAG_DESTROYED)
	equal(news, [["left", part], ["left", id], ["destroyed", id]])
	await frames(1)
	node.free()

	node = scene({save_folder = folder})
	news.clear()
	node.rock_destroyed.connect(news.append)
	await settle(node)
	equal([news, known_rock(node.get_field())], [[], null])


func test_bad_input():
	var field = BolideField.open(LEVEL)
	var id = known_rock(field).id
	var bow = BolideCut.polygon([Vector2(0, 0), Vector2(9, 9), Vector2(9, 0), Vector2(0, 8)])
	refuses("crosses itself", func(): return field.carve_rock(id, bow, 40, 110))
	refuses("cut is null", func(): return field.carve_rock(id, null, 40, 110))
	refuses("256", func(): return field.set_rock_data(id, range(257)))
	refuses("tag", func(): return field.tag_rock(id, -1))
	refuses("ignore;", func(): return field.cast({ignore = id}))
	refuses("direction", func(): return field.cast({max_distance = 5}))
	refuses("2D", func(): return field.cast({z = 1}))
	refuses("radius", func(): return scene().cast(Vector2.ZERO, Vector2.ONE, -1))
	equal(field.get_rock(id).flags, BolideRock.FLAG_PLACED)
