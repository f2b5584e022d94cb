extends "res://aiming_suite.gd"

const GOALS = [BolideShotOptions.GOAL_QUICKEST, BolideShotOptions.GOAL_CLEAREST, BolideShotOptions.GOAL_ARRIVAL_ANGLE]


## Gives the wall.
func build_yard(flat, has_roof):
	slab(flat, "Floor", Vector3(0, -0.5, 0), Vector3(120, 1, 120))
	if has_roof:
		slab(flat, "Roof", Vector3(14, 7.5, 0), Vector3(12, 0.4, 60))
	return slab(flat, "Wall", Vector3(10, 2, 0), Vector3(0.6, 4, 60))


func shell(flat):
	return packed(ghost(flat, {collision_mask = 1, contact_monitor = true, max_contacts_reported = 1}))


func behind(flat):
	return Vector3(randf_range(14, 26), randf_range(0.6, 2), 0.0 if flat else randf_range(-8, 8))


func test_shots_over_walls_and_under_roofs_touch_nothing():
	seed(1)
	for flat in [false, true]:
		for has_roof in [false, true]:
			build_yard(flat, has_roof)
			var turrets = []
			var touched = []
			for i in 60:
				var settings = {projectile = shell(flat), avoid_obstacles = true, target_radius = 0, max_time = 6}
				settings.merge({position = place(flat, Vector3(randf_range(-6, 2), 1.5, 0)), goal = GOALS[i % 3]})
				settings.merge({fixed_speed = i % 6 == 0, arrival_angle = randf_range(0.5, 0.8)})
				settings.forces = air(flat, randf() * 0.02, any(flat, 8)) if i % 4 > 0 else null
				turrets.append(gun(flat, post(flat, behind(flat)), 26, settings))
				turrets[i].fired.connect(watch.bind(turrets[i], touched))
			await all_hit("over a wall" + (" and under a roof" if has_roof else ""), turrets, 30 if has_roof else 45)
			equal(touched, [])
			var blind = gun(flat, turrets[0].target, 26, {projectile = shell(flat), position = turrets[0].position})
			blind.fired.connect(watch.bind(blind, touched))
			await volley([blind])
			equal(touched.slice(0, 1), [&"Wall"])
			clear_all()


func test_a_miss_still_clears_the_wall():
	for flat in [false, true]:
		slab(flat, "Wall", Vector3(4, 2, 0), Vector3(0.6, 4, 60))
		var turrets = []
		var touched = []
		for i in 20:
			var settings = {projectile = shell(flat), avoid_obstacles = true, fixed_speed = false, seed = i}
			settings.merge({position = place(flat, Vector3(0, 1.5, 0)), spread = 1.5 * meter(flat)})
			turrets.append(gun(flat, post(flat, Vector3(20, 1, 0)), 26, settings))
			turrets[i].fired.connect(watch.bind(turrets[i], touched))
		var misses = await volley(turrets)
		check(misses.size() == 20 and misses.max() > 0.7 and misses.max() < 1.51, misses)
		equal(touched, [])
		clear_all()


## Notes what a shot touches before it arrives.
func watch(body, turret, touched):
	var arrival = clock + turret.get_flight_time()
	body.body_entered.connect(func(other): touched.append_array([other.name] if clock < arrival else []))


func test_a_turret_says_what_is_in_the_way_and_sees_it_go():
	for flat in [false, true]:
		var wall = build_yard(flat, false)
		var target = slab(flat, "Target", Vector3(20, 1, 0), Vector3.ONE)
		var settings = {projectile = shell(flat), avoid_obstacles = true, position = place(flat, Vector3.UP)}
		var turret = gun(flat, target, 40, settings.merged({max_time = 3, process_mode = PROCESS_MODE_INHERIT}))
		await steps(4)
		equal([turret.fire(), turret.get_points().size()], [null, 0])
		var report = turret.get_report()
		equal([report.reason, report.collider], [BolideShotOptions.REASON_BLOCKED, wall])
		near(report.position.x / meter(flat), 9.7, 0.01)
		wall.free()
		await steps(2)
		check(turret.is_on_target())
		made(turret, {goal = BolideShotOptions.GOAL_ARRIVAL_TIME, arrival_time = 1.5}, null)
		await steps(2)
		near(turret.get_flight_time(), 1.5, 1e-5)
		made(turret, {high_arc = true, avoid_obstacles = false}, null)
		await steps(2)
		equal([turret.fire(), turret.get_report().reason], [null, BolideShotOptions.REASON_TOO_LONG])
		clear_all()


func lobber(flat, properties):
	var material = made(PhysicsMaterial.new(), {bounce = 0.4, friction = 0.6})
	var body = {collision_mask = 1, physics_material_override = material, continuous_cd = true}
	var settings = {projectile = packed(ghost(flat, body)), position = place(flat, Vector3(2, 1.6, 0))}
	return made(create("BolideGrenadier", flat), properties.merged(settings))


## Under a low roof behind the wall, where no throw can fly to.
func build_shelter(flat):
	build_yard(flat, false)
	slab(flat, "Shelter", Vector3(18, 1.6, 0), Vector3(5, 0.2, 8))
	slab(flat, "Back", Vector3(20.3, 0.75, 0), Vector3(0.4, 1.5, 8))


func test_grenades_go_off_under_a_shelter():
	seed(2)
	for flat in [false, true]:
		build_shelter(flat)
		await steps(2)
		for kind in ["still air", "wind", "follow_line"]:
			var gaps = []
			var results = []
			for i in 20:
				var forces = air(flat, 0.01, any(flat, 6)) if kind != "still air" else null
				var node = lobber(flat, {seed = i, forces = forces, fuse_time = 4, follow_line = kind == "follow_line"})
				lob(node, Vector3(randf_range(17.5, 19.5), 0.1, 0.0 if flat else randf_range(-3, 3)), results, gaps)
			while gaps.size() < 20:
				await steps(1)
			gaps.sort()
			var found = results.filter(func(result): return result.near_enough).size()
			check(found >= 18, found)
			near(gaps[17], 0, 1e-4 if kind == "follow_line" else 0.05)
			var figures = [label(flat), kind, found, gaps[10] * 100, gaps[17] * 100, gaps[19] * 100]
			measured("%s, grenades, %s: %d of 20 found; %.2f, %.2f and %.2f cm off (median, 9 of 10, worst)" % figures)
		clear_all()


## Adds the search's result, and how far from there the real body goes off.
func lob(node, at, results, gaps):
	var flat = node is Node2D
	node.aim_at(place(flat, at))
	check(node.is_searching() and node.throw() == null)
	var result = await node.aimed
	results.append(result)
	equal(result, node.get_result())
	near(result.position.distance_to(place(flat, at)), result.gap, 1e-3 * meter(flat))
	near(node.get_points()[-1], result.position, 0.01 * meter(flat))
	node.throw()
	var body = await node.fuse_ended
	gaps.append(body.global_position.distance_to(result.position) / meter(flat))
	body.queue_free()


func test_a_grenadier_throws_at_its_target_by_itself():
	for flat in [false, true]:
		build_yard(flat, false)
		var target = post(flat, Vector3(15, 0, 0))
		var node = lobber(flat, {target = target, reload_time = 10})
		var body = await node.fuse_ended
		near(body.global_position, target.position, 0.55 * meter(flat))
		node.position += place(flat, Vector3.LEFT)
		equal(node.throw(), null)
		var thrown = []
		var weak = lobber(flat, {target = target, speed = 4 * meter(flat), max_throws = 100})
		weak.thrown.connect(thrown.append)
		check(not (await weak.aimed).near_enough)
		await steps(2)
		equal(thrown, [])
		body.free()
		clear_all()
