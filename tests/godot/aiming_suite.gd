extends "res://room_suite.gd"
## Many turrets fire at once, and their real bodies are followed. Lengths are given in metres, with y up.

## Nodes that this script moves: for each, its start, velocity and acceleration.
var movers = {}
var clock = 0.0


func _physics_process(delta):
	clock += delta
	for node in movers:
		var own = movers[node]
		node.position = own[0] + own[1] * clock + own[2] * (clock * clock / 2)


func meter(flat):
	return 100.0 if flat else 1.0


func label(flat):
	return "2D" if flat else "3D"


## A vector of up to this length.
func any(flat, most):
	return Vector3(randfn(0, 1), randfn(0, 1), 0.0 if flat else randfn(0, 1)).normalized() * most * sqrt(randf())


func air(flat, drag, wind, others = {}):
	var own = Vector3(wind.x, -wind.y, 0) * 100 if flat else wind
	return made(BolideForces.new(), others.merged({drag = drag / meter(flat), wind = own}))


func ghost(flat, properties = {}):
	return ball(flat, properties.merged({collision_layer = 0, collision_mask = 0}))


func post(flat, at):
	return made(create("Node", flat), {position = place(flat, at)})


## It stays idle until `volley`.
func gun(flat, target, speed, properties = {}):
	var settings = properties.merged({target = target, speed = speed * meter(flat), reload_time = 0})
	if not "projectile" in settings:
		settings.projectile = packed(ghost(flat, {mass = 3}))
	settings.merge({barrel_length = 0.8 * meter(flat), process_mode = PROCESS_MODE_DISABLED})
	return made(create("BolideTurret", flat), settings)


## Fires each turret that has a shot, and gives how near each shot's centre comes to its target's, in metres.
## The turrets first watch for some steps. A shot is freed when its flight time is over.
func volley(turrets, watching = 3, from_frame = false):
	var limits = turrets.map(func(turret): return turret.max_time)
	for turret in turrets:
		made(turret, {process_mode = PROCESS_MODE_INHERIT, max_time = 0.01}, null)
	await steps(watching)
	if from_frame:
		await frames(1)
	var flying = []
	for i in turrets.size():
		turrets[i].max_time = limits[i]
		var body = turrets[i].fire()
		turrets[i].process_mode = PROCESS_MODE_DISABLED
		check(turrets[i].get_report().reason != BolideShotOptions.REASON_GAVE_UP)
		if body != null:
			var left = ceili(turrets[i].get_flight_time() * Engine.physics_ticks_per_second) + 2
			flying.append({body = body, target = turrets[i].target, left = left, last = null, miss = INF})
	var misses = []
	while not flying.is_empty():
		await steps(1)
		for shot in flying:
			# Both move in a straight line during a step.
			var gap = shot.body.global_position - shot.target.global_position
			if shot.last != null and shot.left < 6:
				shot.miss = minf(shot.miss, gap_to_segment(gap * 0, shot.last, gap))
			shot.last = gap
			shot.left -= 1
			if shot.left == 0:
				misses.append(shot.miss / meter(gap is Vector2))
				shot.body.free()
		flying = flying.filter(func(shot): return shot.left > 0)
	return misses


## At least `least` of the turrets must have a shot, and each shot must be within `tolerance`.
func all_hit(what, turrets, least, watching = 3, tolerance = 0.002):
	var misses = await volley(turrets, watching)
	misses.sort()
	check(misses.size() >= least, "%s: only %d shots" % [what, misses.size()])
	if not misses.is_empty():
		near(misses[-1], 0, tolerance)
		var figures = [misses.size(), turrets.size(), misses[misses.size() >> 1] * 1000, misses[-1] * 1000]
		var title = "%s, %s: " % [label(turrets[0] is Node2D), what]
		measured(title + "%d of %d fire, and miss by %.2f mm (median) and %.2f mm (worst)" % figures)


func clear_all():
	movers.clear()
	clock = 0.0
	for child in get_children():
		child.free()
