extends "res://aiming_suite.gd"


func test_a_turret_and_a_grenadier_get_over_a_wall():
	for flat in [false, true]:
		slab(flat, "Floor", Vector3(0, -1.5, 0), Vector3(80, 1, 80))
		slab(flat, "Wall", Vector3(6, 1, 0), Vector3(1, 4, 40))
		await steps(2)
		var target = post(flat, Vector3(12, -0.7, 0))
		var shell = packed(ghost(flat, {collision_mask = 1, continuous_cd = true}))
		var settings = {projectile = shell, target = target, forces = air(flat, 0.01, Vector3(-4, 0, 3))}
		var turret = gun(flat, target, 20, settings.merged({avoid_obstacles = true, fixed_speed = false}))
		near((await volley([turret]))[0], 0, 0.002)
		var grenade = await made(create("BolideGrenadier", flat), settings).fuse_ended
		near(grenade.global_position, target.position, 0.55 * meter(flat))
		await frames(1)
		grenade.free()
		clear_all()
