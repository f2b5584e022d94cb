extends "res://suite.gd"


func test_a_style_answers_about_its_mesh():
	var style = BolideAsteroid3DStyle.from_preset(BolideAsteroid3DStyle.PRESET_SMOOTH)
	style.radius = 3
	var triangles = style.mesh(7, 3).to_array_mesh().generate_triangle_mesh()
	for from in [Vector3(9, 0.2, 0.1), Vector3(-2, 8, 1), Vector3(1, -3, -7)]:
		var hit = style.cast_ray(7, from, -from, INF, 3)
		near(hit.position, triangles.intersect_ray(from, -from).position, 1e-3)
		check(style.contains(7, hit.position * 0.99, 3) and not style.contains(7, hit.position * 1.01, 3))
	equal(style.cast_ray(7, Vector3(9, 0, 0), Vector3.UP, INF), {})
	equal(style.hull(7, 20).size(), 20)
	var errors = style.errors([7])
	check(errors.size() == 7 and errors[0] > errors[4] and errors[6] == 0, errors)
	style.craters = 65
	refuses("style.craters", func(): return style.mesh(7))


func test_a_mesh_of_godots_own_shatters():
	var box = BoxMesh.new()
	box.size = Vector3(1, 2, 3)
	var volume = 0
	for fragment in BolideSolid.shatter(box.get_mesh_arrays(), Vector3.ONE, 1, 5):
		volume += fragment.volume
		check(fragment.hull.size() >= 4 and AABB(-box.size / 2, box.size).has_point(fragment.center))
		var again = BolideSolid.shatter(fragment.mesh.arrays, Vector3.ZERO, 2, 2)
		near(again[0].volume + again[1].volume, fragment.volume, 1e-5)
	near(volume, 6, 1e-5)
	refuses("not closed", func(): return BolideSolid.shatter(PlaneMesh.new().get_mesh_arrays(), Vector3.ZERO, 1))


func test_a_rock_has_its_mesh_mass_and_collider():
	var rock = made(BolideAsteroid3D.new(), {seed = 3, radius = 2, detail = 3, freeze = true})
	var style = made(BolideAsteroid3DStyle.new(), {radius = 2})
	equal(rock.get_mesh().get_faces().size(), 3 * 1280)
	near(rock.mass, 2000 * style.measure(3, 3).volume, 0.1)
	equal(rock.get_children(), [])
	rock.seed = 4
	rock.refresh()
	await steps(2)
	for point in style.hull(4).slice(0, 8):
		var hit = rock.get_world_3d().direct_space_state.intersect_ray(
			PhysicsRayQueryParameters3D.create(point * 3, Vector3.ZERO)
		)
		near(hit.position, point, 0.08)


func test_fragments_keep_mass_and_momentum():
	var motion = {linear_velocity = Vector3(5, -2, 1), angular_velocity = Vector3(1, 2, 0), rotation = Vector3.ONE}
	for density in [0, 2]:
		var rock = made(BolideAsteroid3D.new(), motion.merged({gravity_scale = 0, dust_radius = 0, density = density}))
		rock.add_to_group("rocks", true)
		var whole = rock.mass
		var mass = 0
		var momentum = Vector3.ZERO
		var fragments = rock.shatter(Vector3.RIGHT)
		check(fragments.size() >= 8)
		for fragment in fragments:
			check(fragment.is_in_group("rocks") and fragment.position.length() < 1)
			equal(fragment.get_child_count(true), 1)
			mass += fragment.mass
			momentum += fragment.mass * fragment.linear_velocity
		near(mass, whole, 1e-4)
		near(momentum / mass, motion.linear_velocity, 1e-3)
		equal(rock.shatter(Vector3.ZERO), [])
		await frames(2)
		check(not is_instance_valid(rock))
		check(fragments[0].shatter(fragments[0].position).size() > 1)


func test_shattering_in_a_collision():
	block(Vector3(0, -3, 0), Vector3(90, 2, 90))
	var rock = made(BolideAsteroid3D.new(), {contact_monitor = true, max_contacts_reported = 1, dust_radius = 0.45})
	rock.fragment_count = 16
	var fragments = []
	var dust = []
	rock.broken.connect(func(parts): fragments.append_array(parts))
	rock.dusted.connect(func(_at, volume): dust.append(volume))
	rock.body_entered.connect(func(_body): rock.shatter(rock.position + Vector3.DOWN), CONNECT_ONE_SHOT)
	await steps(150)
	check(fragments.size() > 1 and dust.size() > 0, [fragments, dust])
	check(fragments.all(func(fragment): return fragment.position.y > -2 and fragment.position.y < 0))
