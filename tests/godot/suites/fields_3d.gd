extends "res://space_suite.gd"


func ids(rocks):
	var found = rocks.map(func(rock): return rock.id)
	found.sort()
	return found


func test_queries():
	var field = BolideField.open(RING)
	var all = field.rocks_in_sphere(0, 0, 0, 300)
	var rock: BolideRock3D = placed_rock(field)
	equal([rock.x, rock.y, rock.z, rock.radius, rock.tag], [10.0, 60.0, 20.0, 8.0, 5])
	equal(field.get_rock_3d(rock.id).seed, rock.seed)
	var in_box = func(one):
		return (Vector3(one.x, one.y, one.z).abs() - Vector3(150, 90, 30)).maxf(0).length() <= one.radius
	equal(ids(field.rocks_in_box(0, 0, 0, Vector3(150, 90, 30))), ids(all.filter(in_box)))
	var ahead = field.rocks_in_frustum(0, 0, 0, Vector3(0, 1, 0), Vector3(0, 0, 1), 1, 1, 200)
	check(rock.id in ids(ahead) and ahead.all(func(one): return one.y > -one.radius) and all.size() > 200)
	equal([field.density_3d(500, 0, 0), field.density_3d(500, 0, 101)], [1.0, 0.0])
	var dots = field.dots_3d(0, 0, 0, 5000, 100).dots
	check(dots.size() > 30 and dots.size() % 3 == 0 and absf(dots[2]) <= 100)
	equal(field.get_style_3d(0).craters, BolideAsteroid3DStyle.new().craters)
	refuses("3D", func(): return field.rocks_in_circle(0, 0, 10))
	refuses("2D", func(): return BolideField.open(LEVEL).rocks_in_sphere(0, 0, 0, 10))


func test_changes_streams_and_conflicts():
	var folder = new_folder()
	var field = BolideField.open(RING, folder)
	var other = BolideField.open(RING, folder)
	var stream = BolideStream.open(field)
	var rock = placed_rock(field)
	check(field.move_rock_3d(rock.id, 1, 2, 500, Quaternion(0, 1, 0, 0)))
	var added = field.add_rock_3d(made(BolideRock3D.new(), {x = 5, z = 520, radius = 2}))
	var events = stream.update([{x = 0, y = 0, z = 500, range = 50}]).filter(func(event): return event.rock)
	equal(events.map(func(event): return event.rock.id), [rock.id, added])
	equal(events[0].rock.rotation, Quaternion(0, 1, 0, 0))
	equal(ids(stream.get_rocks_3d()), ids(field.rocks_in_sphere(0, 0, 500, 50)))
	other.resize_rock(rock.id, 3)
	field.save()
	other.save()
	logged("rock")
	equal(other.take_conflicts_3d().map(func(one): return one.radius), [3.0])


func test_a_view():
	var view = BolideView.open(BolideField.open(RING))
	var drawn = {}
	while not view.is_finished():
		drawn = view.update({forward = Vector3(0, 1, 0), range = 300})
	var own = drawn.groups.filter(func(group): return group.kind == BolideView.GROUP_OWN and group.count == 1)
	check(own.any(func(group): return drawn.transforms[12 * group.first + 7] == 60))
	equal(view.get_mesh(own[0].mesh).arrays[Mesh.ARRAY_INDEX].size(), 60 << 2 * own[0].detail)
	refuses("fov", func(): return view.update({fov = 1}))


func test_the_node_draws_and_signals():
	var node = space()
	var seen = {}
	var destroyed = []
	node.rock_entered.connect(func(rock): seen[rock.id] = rock)
	node.rock_left.connect(func(rock): seen.erase(rock.id))
	node.rock_destroyed.connect(func(rock): destroyed.append(rock.tag))
	await settle(node)
	equal(ids(seen.values()), ids(node.get_field().rocks_in_sphere(0, 0, 0, 150)))
	var stats = node.get_stats()
	var flocks = node.find_children("*", "MultiMeshInstance3D", true, false).filter(func(flock): return flock.visible)
	equal(flocks.size(), stats.groups)
	var count = flocks.reduce(func(sum, flock): return sum + flock.multimesh.visible_instance_count, 0)
	check(count == stats.dust + stats.pooled + stats.own and count > 100, stats)
	node.get_field().destroy_rock(placed_rock(node.get_field()).id)
	await frames(2)
	equal(destroyed, [5])
	node.hide()
	await frames(2)
	equal(node.get_stats().groups, 0)


func test_a_level_of_the_other_kind_is_refused():
	check(space({level = LEVEL}).get_field() == null)
	logged("BolideField2D")
	check(scene({level = RING}).get_field() == null)
	logged("3D")


func test_places_casts_and_stand_ins_agree_in_a_turned_field():
	var node = space({units_per_meter = 0.5, position = Vector3(1, 2, 3), rotation = Vector3(0.3, 1, 0), time = 1e9})
	var rock = placed_rock(node.get_field())
	var center = node.to_scene(10, 60, 20)
	near(center, node.transform * (SPOT * 0.5), 1e-4)
	near(
		Vector3(10, 60, 20), Vector3(node.to_level(center)[0], node.to_level(center)[1], node.to_level(center)[2]), 1e-4
	)
	near(node.get_rock_transform(rock).origin, center, 1e-4)
	var body = made(BolideAsteroid3D.new(), {detail = 6})
	node.dress(body, rock)
	equal([body.radius, body.color.to_html(false)], [4.0, "ff8000"])
	near(body.angular_velocity.length(), deg_to_rad(30), 1e-5)
	var style = made(body.style.duplicate(), {radius = 4})
	for from in [Vector3(4.5, 0, 0), Vector3(0, 4.5, 0), Vector3(-3, 1, 3)]:
		var hit = node.cast(center + from, center, Vector4i(), 7, 5)
		var local = body.to_local(center + from)
		var wanted = style.cast_ray(rock.seed, local, -local, 10)
		near(hit.position, body.to_global(wanted.position), 1e-3)
		near(hit.distance, wanted.distance, 1e-3)
		check(hit.id == rock.id and hit.normal.dot(from) > 0 and node.cast(center + from, center, rock.id).is_empty())


func test_the_origin_follows_the_player_at_80_au():
	var node = space({recenter_distance = 100, collider_range = 0})
	var guns = made(BolideTracers3D.new())
	node.origin_moved.connect(guns.shift)
	node.jump_to(1.2e13, 5, 6)
	var hits = []
	guns.hit.connect(func(at, _target): hits.append(node.to_level(at)[0] - 1.2e13))
	guns.fire(Vector3(20, 0, 0))
	node.player.position = Vector3(300.25, 10, -40)
	var shift = await node.origin_moved
	equal([shift, node.player.position], [Vector3(-300, -10, 40), Vector3(0.25, 0, 0)])
	equal(Array(node.to_level(node.player.position)), [1.2e13 + 300.25, 45.0, 16.0])
	await guns.hit
	equal(hits, [20.0])


func test_a_rock_stays_gone_even_beyond_the_sensors():
	var folder = new_folder()
	var counts = []
	for game in 2:
		var node = space({save_folder = folder, collider_range = 0, view_range = 3000, reach = 100})
		node.player.get_child(0).enabled = false
		if game == 0:
			var far = node.get_field().add_rock_3d(made(BolideRock3D.new(), {y = 2500, z = 900, radius = 200}))
			node.get_field().destroy_rock(placed_rock(node.get_field()).id)
			check(far != Vector4i())
		await settle(node)
		await frames(130)
		var stats = node.get_stats()
		counts.append(stats.dust + stats.pooled + stats.own)
		node.player.free()
		node.free()
	equal(counts[1], counts[0])
