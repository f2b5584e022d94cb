extends "res://suite.gd"

const BODIES = [
	{},
	{linear_damp = 0.7},
	{linear_damp = 0.3, linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE},
	{linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE, gravity_scale = 0.5, mass = 3},
]


func thrower(flat, body = {}, properties = {}, parent = self):
	var pose = {position = Vector2(0, -150), rotation = -0.9} if flat else {position = Vector3(0.4, 1.5, 0)}
	var settings = properties.merged(pose).merged({projectile = packed(ball(flat, body))})
	return made(create("BolideThrower", flat), settings, parent)


func gap_to(points, at):
	var gap = INF
	for i in points.size() - 1:
		gap = min(gap, gap_to_segment(at, points[i], points[i + 1]))
	return gap


## The farthest that a thrown body is from the line for some seconds, in metres.
func stray(node, seconds):
	var thrown = []
	node.thrown.connect(func(own): thrown.append(own), CONNECT_ONE_SHOT)
	var body = node.throw()
	equal(thrown, [body])
	equal(body.linear_velocity, node.get_launch_velocity())
	var points = node.get_points()
	var worst = 0
	for i in int(seconds * Engine.physics_ticks_per_second):
		await steps(1)
		worst = max(worst, gap_to(points, body.global_position))
	check(body.global_position.distance_to(points[0]) > 5)
	body.free()
	return worst / (100 if node is Node2D else 1)


func test_the_engine_is_the_one_that_was_asked_for():
	var state = PhysicsServer3D.space_get_direct_state(get_viewport().find_world_3d().space)
	var asked = ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics"
	equal("Jolt" in state.get_class(), asked)
	equal(BolidePhysics.for_body(made(ball(false))).engine == BolidePhysics.ENGINE_GODOT_JOLT, asked)


func test_a_body_stays_on_its_line():
	for flat in [false, true]:
		var worst = 0
		for body in BODIES:
			var node = thrower(flat, body)
			await frames(1)
			worst = max(worst, await stray(node, 3))
			await steps(1)
			worst = max(worst, await stray(node, 1))
			node.free()
		near(worst, 0, 0.002)
		measured("in %s a body is at most %.2f mm from its line" % ["2D" if flat else "3D", worst * 1000])


func test_changed_settings_are_followed():
	var space = get_viewport().find_world_3d().space
	Engine.physics_ticks_per_second = 25
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, 4.0)
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_LINEAR_DAMP, 0.4)
	await steps(2)
	near(await stray(thrower(false, {linear_damp = 0.2, constant_force = Vector3(1, 0, 0)}), 3), 0, 0.002)
	Engine.physics_ticks_per_second = 60
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY, 9.8)
	PhysicsServer3D.area_set_param(space, PhysicsServer3D.AREA_PARAM_LINEAR_DAMP, 0.1)


func ground(flat):
	return block(Vector2(0, 100), Vector2(8000, 200)) if flat else block(Vector3(0, -1, 0), Vector3(200, 2, 200))


func test_the_marker_is_where_the_body_lands_or_goes_off():
	for flat in [false, true]:
		var meter = 100.0 if flat else 1.0
		var under = ground(flat)
		var marker = made(create("Node", flat))
		var lively = {physics_material_override = made(PhysicsMaterial.new(), {bounce = 0.3})}
		var node = thrower(flat, lively, {marker = marker, speed = 8 * meter, fuse_time = 4})
		await steps(2)
		await frames(2)
		var first = node.get_impacts()[0]
		var end = node.get_end()
		near(end.time, 4, 1e-6)
		equal([first.collider, end.collider, end.ending], [under, under, BolideFlight.ENDING_FUSE])
		near(node.get_points()[-1], end.position, 1e-4 * meter)
		near(marker.position, end.position - first.normal * 0.09 * meter, 1e-3 * meter)
		near(-marker.transform.y if flat else marker.basis.y, first.normal, 1e-3)
		var body = node.throw()
		equal(await node.fuse_ended, body)
		near(body.position, end.position, 0.1 * meter)

		node.mark_first_impact = true
		await frames(2)
		near(marker.position, first.position - first.normal * 0.09 * meter, 1e-3 * meter)
		node.max_contacts = 0
		node.refresh()
		near(node.get_end().position, first.position, 1e-3 * meter)
		node.hide()
		await frames(2)
		check(not marker.visible)


func test_the_fuse_ends_in_the_step_in_which_the_line_does():
	for flat in [false, true]:
		for follow_line in [false, true]:
			var node = thrower(flat, {}, {fuse_time = 0.5, follow_line = follow_line})
			for wait in [frames, steps]:
				await wait.call(1)
				var body = node.throw()
				await node.fuse_ended
				near(body.position, node.get_end().position, 0.2 if flat else 0.002)
				body.free()


func test_the_library_flies_a_body_along_its_line():
	for flat in [false, true]:
		var under = ground(flat)
		block(either(flat, Vector2(900, 0), Vector3(0, 0, -9)), either(flat, Vector2(20, 900), Vector3(9, 9, 0.2)))
		var lively = {physics_material_override = made(PhysicsMaterial.new(), {bounce = 0.5})}
		var node = thrower(flat, lively, {follow_line = true, speed = either(flat, 1000, 10)})
		var impacts = []
		node.bounced.connect(func(_body, impact): impacts.append(impact))
		await steps(2)
		var body = node.throw()
		var promised = [node.get_end().position, node.get_impacts().map(func(impact): return impact.collider)]
		check(promised[1].size() > 2 and promised[1][0] != under)
		# It needs no more of its thrower's line.
		node.rotation = either(flat, -2.0, Vector3.UP)
		await node.fuse_ended
		near(body.position, promised[0], either(flat, 1e-3, 1e-5))
		equal(impacts.map(func(impact): return impact.collider), promised[1])
		check(body.rotation != either(flat, 0.0, Vector3.ZERO))

		body = node.throw()
		await steps(5)
		var velocity = body.linear_velocity
		node.free()
		await steps(2)
		body.freeze = false
		under.free()
		await steps(4)
		near(body.linear_velocity, velocity, either(flat, 150, 1.5))
		check(not body.freeze and body.linear_velocity != velocity)


func test_a_player_throws_ahead_at_the_crosshair_and_not_through_walls():
	block(Vector3(0, -4, 0), Vector3(200, 2, 200))
	var player = made(CharacterBody3D.new())
	made(CollisionShape3D.new(), {shape = made(SphereShape3D.new(), {radius = 2})}, player)
	var head = made(Node3D.new(), {position = Vector3(0, 1.7, 0)}, player)
	var node = thrower(false, {}, {head = head, lifetime = 1.5}, player)
	await steps(2)
	near(await stray(node, 1), 0, 0.002)
	near(node.get_impacts()[0].position.x, 0, 0.005)
	var body = node.throw()
	await steps(100)
	check(not is_instance_valid(body))
	block(Vector3(0, 0, -11), Vector3(20, 20, 2))
	node.mode = BolideThrow.MODE_CROSSHAIR
	await steps(2)
	node.refresh()
	near(node.get_impacts()[0].position, Vector3(0, 1.7, -9.9), 0.005)
	block(Vector3(0.2, 1.5, 0), Vector3(0.02, 2, 2))
	await steps(2)
	check(node.throw() == null and not node.can_throw())
	equal(overlay(node).get_surface_count(), 0)
