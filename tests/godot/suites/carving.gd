extends "res://suite.gd"

const SQUARE: PackedVector2Array = [Vector2(0, 0), Vector2(4, 0), Vector2(4, 4), Vector2(0, 4)]


func test_a_bite_leaves_a_hole() -> void:
	var carved := BolideOutline.carve(SQUARE, BolideCut.circle(Vector2(2, 2), 1))
	near(carved.removed_area, PI, 1e-4)
	var outline: PackedVector2Array = carved.parts[0].outline
	equal(BolideOutline.rings(outline).size(), 2)
	check(not BolideOutline.contains(outline, Vector2(2, 2)))
	equal(BolideOutline.carve(outline, BolideCut.circle(Vector2(2, 2), 1)).removed_area, 0.0)
	var arrays := BolideOutline.mesh(outline, 0, 0, 0, 4, 0, 0, Vector3(2, 2, 2)).arrays
	near(
		arrays[Mesh.ARRAY_TEX_UV][3] * 4, Vector2(arrays[Mesh.ARRAY_VERTEX][3].x, arrays[Mesh.ARRAY_VERTEX][3].y), 1e-5
	)
	refuses("cut", func() -> Dictionary: return BolideOutline.carve(SQUARE, null))
	refuses("radius", func() -> Dictionary: return BolideOutline.carve(SQUARE, BolideCut.circle(Vector2.ZERO, -1)))


func test_shapes_in_3d_have_the_hole() -> void:
	var body: StaticBody3D = made(StaticBody3D.new(), {})
	var outline: PackedVector2Array = BolideOutline.carve(SQUARE, BolideCut.circle(Vector2(2, 1.5), 1)).parts[0].outline
	var holder := body.create_shape_owner(body)
	for shape: ConvexPolygonShape3D in BolideOutline.convex_shapes_3d(outline, 0.03, 2):
		body.shape_owner_add_shape(holder, shape)
	await steps(2)
	var space := body.get_world_3d().direct_space_state
	var down := func(x: float, z: float) -> Dictionary:
		return space.intersect_ray(PhysicsRayQueryParameters3D.create(Vector3(x, 9, z), Vector3(x, -9, z)))
	equal(down.call(2, 1.5), {})
	near(down.call(2.1, 3.3).position, Vector3(2.1, 1, 3.3), 0.01)


func test_a_rock_keeps_its_scars_and_loses_their_mass() -> void:
	for density: float in [0.0, 2.0]:
		var settings := {gravity_scale = 0, radius = 100, density = density, position = Vector2(500, 0), rotation = 1}
		var rock: BolideAsteroid2D = made(BolideAsteroid2D.new(), settings)
		var area: float = BolideOutline.measure(rock.get_outline()).area
		var whole := rock.mass
		equal(rock.carve(BolideCut.circle(Vector2.ZERO, 20)), 0.0)
		var removed := rock.carve(BolideCut.circle(rock.position, 20))
		near(removed, 400 * PI, 0.1)
		near(rock.mass / whole, 1 - removed / area, 1e-4)
		await steps(2)
		var query := PhysicsPointQueryParameters2D.new()
		query.position = rock.position
		equal(rock.get_world_2d().direct_space_state.intersect_point(query), [])
		rock.free()


func test_a_part_that_is_too_small_or_too_thin_crumbles() -> void:
	# The smaller part is 1 by 4, so its thickness is 0.8.
	var parts := func(limits: Dictionary) -> int:
		var blade: BolideCut = made(BolideCut.blade(Vector2(1.25, -1), Vector2(1.25, 5), 0.5), limits)
		return BolideOutline.carve(SQUARE, blade).parts.size()
	equal([{min_area = 3.9, min_thickness = 0.7}, {min_area = 4.1}, {min_thickness = 0.9}].map(parts), [2, 1, 1])


func test_a_part_that_is_cut_off_is_a_body_and_momentum_stays() -> void:
	var motion := {linear_velocity = Vector2(50, -20), angular_velocity = 2, rotation = 1, gravity_scale = 0}
	var rock: BolideAsteroid2D = made(BolideAsteroid2D.new(), motion)
	var whole := rock.mass
	var bodies: Array = [rock]
	rock.carved.connect(func(_area: float, fragments: Array) -> void: bodies.append_array(fragments))
	rock.carve(BolideCut.blade(Vector2(15, -200), Vector2(15, 200)))
	equal(bodies.size(), 2)
	check(bodies[1].position.x > 15 and bodies[1].mass < rock.mass)
	near(rock.mass + bodies[1].mass, whole, 1e-3)
	near(
		(rock.mass * rock.linear_velocity + bodies[1].mass * bodies[1].linear_velocity) / whole, Vector2(50, -20), 0.01
	)
	rock.carve(BolideCut.circle(Vector2.ZERO, 500))
	await frames(2)
	check(not is_instance_valid(bodies[0]))


func test_carving_in_a_collision() -> void:
	block(Vector2(0, 200), Vector2(2000, 50))
	var rock: BolideAsteroid2D = made(BolideAsteroid2D.new(), {contact_monitor = true, max_contacts_reported = 1})
	var removed: Array[float] = []
	var bite := func(_body: Node) -> void: removed.append(rock.carve(BolideCut.circle(rock.position, 10)))
	rock.body_entered.connect(bite, CONNECT_ONE_SHOT)
	await steps(120)
	near(removed[0], 100 * PI, 0.1)
	check(rock.position.y > 80 and rock.position.y < 175)
