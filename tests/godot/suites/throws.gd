extends "res://suite.gd"


func test_aiming():
	var physics = BolidePhysics.new()
	var aim = made(BolideAim.new(), {target = Vector3(20, 0, 0), target_velocity = Vector3(0, 0, 2)})
	var shots = aim.all_at_speed(physics, 25)
	check(shots.size() >= 2)
	shots.append_array([aim.in_time(physics, 2), aim.with_apex(physics, 5), aim.at_angle(physics, 1)])
	for shot in shots + [aim.slowest(physics)]:
		var end = physics.motion_at(Vector3.ZERO, shot.velocity, shot.time)
		near(end.position, aim.target + aim.target_velocity * shot.time, 1e-3)
	equal(aim.at_speed(physics, 1), {})
	equal(aim.all_at_speed(physics, 1), [])
	check(not aim.at_speed(physics, 1, false, true).hits)


func test_a_throw_lands_ahead():
	var landing = made(BolideThrow.new(), {muzzle = Vector3(0.4, 1.5, 0)}).solve(BolidePhysics.new())
	near(landing.impact.x, 0, 1e-3)
	check(landing.impact.z < -10)


func test_the_physics_of_a_body():
	var body = ball(false, {gravity_scale = 2, linear_damp = 0.5, mass = 4, constant_force = Vector3(8, 0, 0)})
	var physics = BolidePhysics.for_body(body)
	near(physics.gravity, Vector3(2, -19.6, 0), 1e-5)
	near(physics.damping, 0.6, 1e-6)
	near(BolideBall.for_body(body).radius, 0.1, 1e-6)
	body.free()
	body = ball(true, {linear_damp = 0.5, linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE})
	add_child(body)
	equal(BolidePhysics.for_body(body).gravity, Vector3(0, 980, 0))
	equal(BolidePhysics.for_body(body).damping, 0.5)


func test_the_ball_of_a_body():
	var material = made(PhysicsMaterial.new(), {bounce = 0.25, absorbent = true, friction = 0.5, rough = true})
	var settings = {angular_damp = 2, mass = 5, inertia = Vector3.ONE * 0.03, physics_material_override = material}
	var own = BolideBall.for_body(made(ball(false, settings.merged({can_sleep = false, continuous_cd = true}))))
	near(own.angular_damping, 2.1, 1e-6)
	near(own.inertia, 0.6, 1e-6)
	near(own.sleep_threshold, 0.1, 1e-6)
	equal(own.sleep_time, 0.5)
	equal(own.flags, BolideBall.FLAG_CONTINUOUS | BolideBall.FLAG_NEVER_SLEEPS)
	equal([own.restitution, own.restitution_combine], [0.25, BolideSurface.COMBINE_SUBTRACT])
	equal([own.friction, own.friction_combine], [0.5, BolideSurface.COMBINE_MAXIMUM])
	own = BolideBall.for_body(made(ball(true)))
	equal([own.flags, own.inertia, own.angular_damping, own.sleep_threshold], [BolideBall.FLAG_2D, 0.5, 1.0, 2.0])
	equal(BolideBall.for_body(made(ball(true, {inertia = 25}))).inertia, 0.25)
	equal(BolideBall.for_body(made(ball(false, {lock_rotation = true}))).inertia, 1e9)


func test_bad_input():
	var physics = BolidePhysics.new()
	refuses("rigid body", func(): return BolidePhysics.for_body(self))
	refuses("body is null", func(): return BolideBall.for_body(null))
	refuses("physics is null", func(): return BolideAim.new().slowest(null))
	refuses("speed", func(): return BolideAim.new().at_speed(physics, -1))
	refuses("engine", func(): return BolidePhysics.for_engine(99))
	var thrower = made(BolideThrower3D.new(), {projectile = packed(ball(true))})
	refuses("RigidBody3D", func(): return thrower.throw())
	made(thrower, {projectile = packed(ball(false)), speed = NAN}, null)
	refuses("speed", func(): return thrower.throw())
	made(thrower, {speed = 10, max_contacts = -2}, null)
	refuses("max_contacts", func(): return thrower.throw())
	equal([thrower.get_end(), thrower.get_impacts()], [{}, []])
	var turret = made(BolideTurret2D.new())
	refuses("no projectile", func(): return turret.fire())


func yard():
	var scene = BolideScene.new()
	scene.add_plane(Vector3.ZERO, Vector3.UP, null)
	scene.add_box(Vector3(1, 5, 40), Vector3(8, 2.5, 0), Quaternion.IDENTITY, null)
	return scene


func arrives(physics, shot, at):
	near(physics.motion_at(Vector3.UP, shot.velocity, shot.time).position, at, 1e-3)


func test_a_clear_shot_and_its_report():
	var physics = made(BolidePhysics.new(), {drag = 0.01, wind = Vector3(0, 0, 5)})
	var aim = made(BolideAim.new(), {muzzle = Vector3.UP, target = Vector3(15, 1, 0), max_time = 5})
	var shot = aim.clear(yard(), physics, null)
	arrives(physics, shot, aim.target)
	check(shot.time > aim.clear(null, physics, null).time + 0.3)
	var options = made(BolideShotOptions.new(), {max_speed = 40, flags = BolideShotOptions.FLAG_FIXED_SPEED})
	aim.max_time = 2
	equal(aim.clear(yard(), physics, options), {})
	equal(aim.get_report().reason, BolideShotOptions.REASON_BLOCKED)
	near(aim.get_report().position.x, 7.5, 0.01)
	var wide = aim.spread(yard(), physics, null, shot, 1, 7)
	var gap = physics.motion_at(Vector3.UP, wide.velocity, wide.time).position.distance_to(aim.target)
	check(gap > 0.01 and gap <= 1.001, gap)
	refuses("velocity", func(): return aim.spread(null, physics, null, {}, 1, 7))
	refuses("drag", func(): return aim.clear(null, made(BolidePhysics.new(), {drag = -1}), null))
	aim.barrel_length = 2
	near(aim.start_of(shot), aim.muzzle + shot.velocity.normalized() * 2, 1e-5)


func test_targets_on_a_path_and_in_flight():
	var physics = BolidePhysics.new()
	var aim = made(BolideAim.new(), {muzzle = Vector3.UP, target = Vector3.ZERO})
	var path = BolidePath.from_curve(circle(12))
	var shot = aim.at_path(null, physics, null, path, 3, 6)
	arrives(physics, shot, path.points_at([3 + 6 * shot.time])[0])
	var flight = BolideFlight.new()
	refuses("no line", func(): return aim.at_flight(null, physics, null, flight, 0))
	flight.follow(yard(), physics, BolideBall.new(), Vector3(-9, 9, 0), Vector3(0, 5, 4))
	shot = aim.at_flight(null, physics, null, flight, 0.25)
	arrives(physics, shot, physics.motion_at(Vector3(-9, 9, 0), Vector3(0, 5, 4), shot.time + 0.25).position)


func test_wells():
	var physics = BolidePhysics.new()
	physics.set_wells([{position = Vector3(2, 0, 0), strength = 12}])
	refuses("strength", func(): physics.set_wells([{position = Vector3.ZERO, strength = NAN}]))
	near(physics.acceleration(Vector3.ZERO, Vector3.ZERO, 0), Vector3(3, 0, 0), 1e-5)
	for i in 9:
		made(BolideWell3D.new(), {position = Vector3.UP * 2 if i > 0 else Vector3.RIGHT * 3, surface_gravity = 4})
	physics.use_forces(null, made(Node3D.new()))
	near(physics.acceleration(Vector3.ZERO, Vector3.ZERO, 0), Vector3(0, 8, 0), 1e-4)
	physics.use_forces(made(BolideForces.new(), {ignores_wells = true}), made(Node3D.new()))
	equal(physics.acceleration(Vector3.ZERO, Vector3.ZERO, 0), Vector3.ZERO)


func test_a_search_for_a_grenade():
	var search = made(BolideGrenadeSearch.new(), {max_speed = 18})
	var scene = yard()
	equal(search.run(scene, 1), {})
	var aim = made(BolideAim.new(), {muzzle = Vector3.UP, target = Vector3(12, 0.1, 3)})
	check(search.start(BolidePhysics.new(), BolideBall.new(), aim))
	var best = search.run(scene, 1)
	while not best.done:
		best = search.run(scene, 10)
	check(best.near_enough)
	var end = scene.motion_at(BolidePhysics.new(), BolideBall.new(), Vector3.UP, best.velocity, Vector3.ZERO, 3)
	near(end.position, aim.target, 0.5)


func test_a_stored_turret_keeps_its_high_arc():
	var file = FileAccess.open("user://mortar.tscn", FileAccess.WRITE)
	file.store_string('[gd_scene format=3]\n[node name="Mortar" type="BolideTurret3D"]\nhigh_arc = true\n')
	file.close()
	var turret = packed(load("user://mortar.tscn").instantiate()).instantiate()
	equal([turret.high_arc, turret.goal], [true, BolideShotOptions.GOAL_HIGH_ARC])
	turret.free()
