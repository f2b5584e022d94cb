extends "res://aiming_suite.gd"
## The forces must start with the body's first step, wherever in a frame it is launched.


func test_a_shot_in_wind_from_a_step_and_from_a_frame():
	for flat in [false, true]:
		for from_frame in [false, true]:
			var forces = air(flat, 0.02, Vector3(-8, 0, 8), {thrust = 10 * meter(flat), thrust_time = 0.4})
			var turret = gun(flat, post(flat, Vector3(20, 2, 0)), 30, {forces = forces})
			near((await volley([turret], 3, from_frame))[0], 0, 0.002)


func test_a_thrown_body_in_wind_goes_off_at_the_end_of_its_line():
	for flat in [false, true]:
		made(create("BolideWell", flat), {position = place(flat, Vector3(6, -9, -6)), radius = 3 * meter(flat)})
		var settings = {projectile = packed(ghost(flat)), fuse_time = 1}
		var node = made(create("BolideThrower", flat), settings)
		node.refresh()
		var calm = node.get_end().position
		node.forces = air(flat, 0.03, Vector3(-12, 0, 0), {lift = 0.005, spin = Vector3(0, 30, 30)})
		await frames(1)
		node.throw()
		var end = node.get_end().position
		check(end.distance_to(calm) > meter(flat))
		near((await node.fuse_ended).global_position, end, 0.002 * meter(flat))


func test_a_body_of_your_own_follows_its_line():
	var body = made(ghost(false, {linear_velocity = Vector3(9, 9, 0), mass = 2}))
	made(BolideWell3D.new(), {position = Vector3(5, -5, 5), radius = 3})
	var physics = BolidePhysics.for_body(body)
	physics.use_forces(air(false, 0.03, Vector3(0, 0, 12)), body)
	await steps(2)
	var end = physics.motion_at(body.position, body.linear_velocity, 1).position
	for i in 60:
		body.apply_central_force(physics.acceleration(body.position, body.linear_velocity, i / 60.0) * body.mass)
		await steps(1)
	near(body.position, end, 0.002)
	check(end.z > 1)
