extends "res://aiming_suite.gd"


func somewhere(flat):
	return Vector3(randf_range(12, 30), 0, 0) + any(flat, 6)


func accelerating(flat, is_body):
	var motion = [somewhere(flat), any(flat, 5), any(flat, 8)].map(func(vector): return place(flat, vector))
	if is_body:
		var settings = {position = motion[0], linear_velocity = motion[1], constant_force = motion[2]}
		return made(ghost(flat, settings.merged({gravity_scale = 0, linear_damp_mode = 1, can_sleep = false})))
	var node = made(create("Node", flat), {position = motion[0]})
	movers[node] = motion
	return node


func test_drag_wind_and_accelerating_targets():
	seed(1)
	for flat in [false, true]:
		for is_body in [true, false]:
			var turrets = []
			for i in 150:
				var settings = {forces = air(flat, randf() * 0.03, any(flat, 12)), max_time = 5}
				settings.prediction = BolideTurret3D.PREDICT_ACCELERATION
				turrets.append(gun(flat, accelerating(flat, is_body), randf_range(35, 60), settings))
			await all_hit("drag and wind, at a " + ("rigid body" if is_body else "node"), turrets, 140, 20)
			clear_all()


func test_lobs_in_wind():
	seed(2)
	for flat in [false, true]:
		var turrets = []
		for i in 50:
			var settings = {forces = air(flat, randf() * 0.03, any(flat, 12)), high_arc = true}
			turrets.append(gun(flat, post(flat, somewhere(flat)), 45, settings))
		await all_hit("lobs in wind", turrets, 40)


func test_lift_and_thrust():
	seed(3)
	for flat in [false, true]:
		for kind in ["lift", "thrust"]:
			var turrets = []
			for i in 40:
				var others = {thrust = randf_range(5, 25) * meter(flat), thrust_time = randf() * 1.5 * (i % 4)}
				if kind == "lift":
					others = {lift = 0.006, spin = any(false, 60), spin_damping = randf()}
				var settings = {forces = air(flat, 0.01, any(flat, 8), others), max_time = 5}
				turrets.append(gun(flat, post(flat, somewhere(flat)), 30 if kind == "lift" else 20, settings))
			await all_hit(kind, turrets, 36)


func test_wells():
	seed(4)
	for flat in [false, true]:
		for planet in [[Vector3(15, 0, 0), 3, 14], [Vector3(22, 14, 0), 2, 9]]:
			var sizes = {radius = planet[1] * meter(flat), surface_gravity = planet[2] * meter(flat)}
			made(create("BolideWell", flat), sizes.merged({position = place(flat, planet[0])}))
		var shell = packed(ghost(flat, {gravity_scale = 0, linear_damp_mode = 1}))
		var turrets = []
		for i in 30:
			var target = post(flat, Vector3(30, 0, 0) + any(flat, 9))
			turrets.append(gun(flat, target, randf_range(7, 12), {projectile = shell, max_time = 6}))
		await all_hit("two wells", turrets, 27)
		var points = turrets[0].get_points(3)
		check(gap_to_segment(points[1], points[0], points[2]) > 0.2 * meter(flat), "the wells bend the shot")
		clear_all()


func test_a_shot_at_the_speed_cap():
	var cap = BolidePhysics.for_body(made(ghost(false))).max_speed
	equal(cap > 0, ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics")
	seed(5)
	var kinds = {"fired above the cap": null, "pushed to the cap": air(false, 0, Vector3.ZERO, {thrust = 400})}
	for kind in kinds if cap > 0 else {}:
		var turrets = []
		for i in 20:
			var target = post(false, Vector3(200, 0, 0) + any(false, 80))
			var settings = {forces = kinds[kind], projectile = packed(ghost(false, {linear_damp_mode = 1}))}
			turrets.append(gun(false, target, cap * (0.9 if kinds[kind] else 1.2), settings))
		await all_hit(kind, turrets, 20)


func test_falling_and_bouncing_targets():
	seed(6)
	for flat in [false, true]:
		slab(flat, "Floor", Vector3(0, -0.5, 0), Vector3(200, 1, 200))
		var rubber = made(PhysicsMaterial.new(), {bounce = 0.7})
		for height in [30, 3]:
			var turrets = []
			for i in 20:
				var start = {position = place(flat, Vector3(25, height, 0) + any(flat, 1)), collision_mask = 1}
				start.continuous_cd = true
				start.merge({linear_velocity = place(flat, any(flat, 3)), physics_material_override = rubber})
				var settings = {prediction = BolideTurret3D.PREDICT_FLIGHT, max_time = 3}
				turrets.append(gun(flat, made(ghost(flat, start)), 25 if height == 3 else 35, settings))
			if height == 3:
				# A bounce is predicted less exactly than a flight.
				await all_hit("a target that bounces", turrets, 20, 3, 0.01)
			else:
				await all_hit("a target that falls", turrets, 20)
		clear_all()


func test_targets_on_a_path():
	seed(7)
	for flat in [false, true]:
		var pose = {position = place(flat, Vector3(22, 2, 3)), rotation = either(flat, 0.7, Vector3(0.3, 0.7, 0))}
		pose.merge({scale = either(flat, Vector2(2, -2), Vector3(2, 2, -2)), curve = circle(3 * meter(flat), flat)})
		var path = made(create("Path", flat), pose)
		var turrets = []
		for i in 30:
			var motion = {distance = randf() * 18 * meter(flat), speed = randf_range(-4, 4) * meter(flat)}
			var follower = made(create("BolidePathFollow", flat), motion.merged({in_physics = i % 2 == 0}), path)
			var settings = {prediction = BolideTurret3D.PREDICT_PATH, forces = air(flat, 0.01, any(flat, 8))}
			turrets.append(gun(flat, made(create("Node", flat), {}, follower), 30, settings))
		await all_hit("a target on a path", turrets, 30)


func test_the_spread_is_seeded_and_within_its_radius():
	for flat in [false, true]:
		var target = post(flat, Vector3(20, 0, 0))
		var runs = []
		for run in 2:
			var turrets = []
			for i in 40:
				var settings = {spread = 0.5 * meter(flat), seed = i, forces = air(flat, 0.01, Vector3(3, 0, 4))}
				turrets.append(gun(flat, target, 30, settings))
			runs.append(await volley(turrets))
			equal(turrets[0].seed, 1)
		equal(runs[0], runs[1])
		check(runs[0].max() > 0.4 and runs[0].max() < 0.502 and runs[0].min() < 0.2, runs[0])
