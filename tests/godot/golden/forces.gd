extends "res://golden_suite.gd"

const Curves = preload("res://golden/curves.gd")
const MUZZLE = Vector3(0, 1.5, 0)


func test_forces():
	var scene = BolideScene.new()
	scene.add_plane(Vector3.ZERO, Vector3.UP, null)
	scene.add_box(Vector3(1, 5, 60), Vector3(10, 2.5, 0), Quaternion.IDENTITY, null)
	for engine in 9:
		for weather in 3:
			var physics = physics_in(engine, weather)
			add_shots_in_the_open(physics)
			if engine % 2 == weather:
				add_shots_past_the_wall(scene, physics)
			if engine % 3 == weather:
				add_grenades(scene, physics)
	matches("forces")


func physics_in(engine: int, weather: int) -> BolidePhysics:
	var physics = BolidePhysics.for_engine(engine)
	if weather >= 1:
		made(physics, {drag = 1.0 / 128, wind = Vector3(-4, 0, 3)})
	if weather >= 2:
		var wells: Array[Dictionary] = [{position = Vector3(10, 40, -10), strength = 1000.0, radius = 5.0}]
		made(physics, {lift = 1.0 / 512, spin = Vector3(0, 10, 20), spin_damping = 0.5, thrust = 3, thrust_time = 0.5})
		physics.set_wells(wells)
	return physics


func aim_over_wall() -> BolideAim:
	return made(BolideAim.new(), {muzzle = MUZZLE, target = Vector3(20, 1, 2), max_time = 8})


func add_shot(shot: Dictionary) -> void:
	sum.keys(shot, "velocity time impact").add([int(not shot.hits)])


func add_shots_in_the_open(physics: BolidePhysics) -> void:
	var velocity := Vector3(12, 14, 1)
	sum.add([physics.points(MUZZLE, velocity, 2, 16), physics.acceleration(MUZZLE, velocity, 0.25)])
	var aim = made(aim_over_wall(), {target_acceleration = Vector3(0, 0, 2), barrel_length = 1})
	var shot = aim.at_speed(physics, 30)
	add_shot(aim.in_time(physics, 1.5))
	add_shot(shot)
	var miss = aim.spread(null, physics, null, shot, 2, 7)
	add_shot(miss)
	sum.add([aim.start_of(miss)])


func add_shots_past_the_wall(scene: BolideScene, physics: BolidePhysics) -> void:
	var aim := aim_over_wall()
	var options = made(BolideShotOptions.new(), {max_speed = 30, arrival_angle = 1, arrival_time = 3})
	for goal in 5:
		add_shot(aim.clear(scene, physics, made(options, {goal = goal})))
		sum.add([aim.get_report().clearance])
	var quickest = aim.clear(scene, physics, made(options, {goal = 0}))
	for spread_seed in 3:
		add_shot(aim.spread(scene, physics, options, quickest, 2, spread_seed))
	var path = BolidePath.from_points(Curves.POINTS, BolidePath.KIND_CATMULL_ROM)
	add_shot(aim.at_path(scene, physics, options, path, 1, 3))


func add_grenades(scene: BolideScene, physics: BolidePhysics) -> void:
	var grenade = BolideBall.for_engine(physics.engine)
	var search = made(BolideGrenadeSearch.new(), {max_speed = 25, seed = 7})
	search.start(physics, grenade, aim_over_wall())
	sum.keys(search.run(scene, 40), "velocity position")

	var flight = BolideFlight.new()
	flight.follow(scene, physics, grenade, Vector3(25, 2, 3), Vector3(-3, 12, -1))
	var aim = made(aim_over_wall(), {target = Vector3.ZERO})
	add_shot(aim.at_flight(scene, physics, made(BolideShotOptions.new(), {max_speed = 30}), flight, 0.25))
