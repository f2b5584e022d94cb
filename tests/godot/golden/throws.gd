extends "res://golden_suite.gd"

const ENGINE_COUNT = 9


func test_flights():
	var launch = Vector3(14.142136, 14.142136, 0)
	for engine in ENGINE_COUNT:
		for damping in [0, 1e-4, 0.3, 1]:
			sum.add([made(BolidePhysics.for_engine(engine), {damping = damping}).points(Vector3.ZERO, launch, 2.8, 64)])
		if engine != BolidePhysics.ENGINE_IDEAL:
			var capped = made(BolidePhysics.for_engine(engine), {damping = 0.1, max_speed = 12})
			sum.add([capped.points(Vector3.ZERO, launch, 2.8, 64)])
	matches("flights")


func add_aims(physics):
	for velocity in [Vector3.ZERO, Vector3(-3, 0.5, 2)]:
		var aim = made(BolideAim.new(), {target = Vector3(20, 3, -4), target_velocity = velocity})
		var shots = [aim.at_speed(physics, 25), aim.at_speed(physics, 25, true), aim.at_speed(physics, 5, false, true)]
		shots += [
			aim.in_time(physics, 1.5), aim.with_apex(physics, 8), aim.at_angle(physics, 0.7), aim.slowest(physics)
		]
		for shot in shots:
			sum.keys(shot, "velocity time impact").add([int(not shot.hits)])
	for reach in [physics.range_at_angle(20, 0.7, 2), physics.longest_range(20, 2)]:
		sum.keys(reach, "distance angle time")


func add_throws(physics):
	var player = {forward = Vector3.RIGHT, muzzle = Vector3(0.6, 1.4, 0.4), eye = Vector3(0, 1.7, 0), radius = 0.1}
	for pitch in [-1.5, -0.2, 0.3, 1.02]:
		for mode in 3:
			var landing = made(BolideThrow.new(), player.merged({pitch = pitch, mode = mode})).solve(physics)
			sum.keys(landing, "velocity time impact apex turn flags")


## The ground and a wall. Vectors keep the arithmetic in 32 bits.
func cast(start, end, radius):
	var wall = single(26 - radius)
	var from = Vector2(start.y - radius, wall - start.x)
	var to = Vector2(end.y - radius, wall - end.x)
	var fractions = from / (from - to)
	var hit = {}
	for i in 2:
		if from[i] >= 0 and to[i] < 0 and fractions[i] < hit.get("fraction", 2):
			hit = {fraction = fractions[i], normal = [Vector3.UP, Vector3.LEFT][i]}
	return hit


func add_legs(flight):
	for leg in flight.get_legs():
		sum.keys(leg, "start start_time launch launch_velocity launch_time spin end end_velocity end_time")
		sum.keys(leg, "normal bounces ending")


func add_bounces(physics):
	var lively = made(BolideBall.for_engine(physics.engine), {restitution = 0.7, friction = 0.1})
	var flight = made(BolideFlight.new(), {fuse_time = 8, max_contacts = 5})
	flight.follow_casts(cast, physics, lively, Vector3(0.6, 1.4, 0), Vector3(9.5, 10.5, 0))
	add_legs(flight)
	var samplings = [BolideSampling.by_time(0.125), BolideSampling.by_spacing(0.5), BolideSampling.by_tolerance(0.02)]
	for sampling in samplings + [made(BolideSampling.by_count(40), {start = 1, end = 15})]:
		var points = flight.points(sampling)
		sum.add([points, BolideFlight.widths(points, 0.1, 0.02)])


func test_throws():
	for engine in ENGINE_COUNT:
		for damping in [0, 0.3]:
			var physics = made(BolidePhysics.for_engine(engine), {damping = damping})
			add_aims(physics)
			add_throws(physics)
			add_bounces(physics)
	matches("throws")


func yard(engine):
	var scene = BolideScene.new()
	var stone = made(BolideSurface.for_engine(engine), {restitution = 0.25})
	var plain = Quaternion.IDENTITY
	var wedge = []
	for z in [-3, 3]:
		wedge += [Vector3(12, 0, z), Vector3(16, 0, z), Vector3(16, 1.5, z)]
	var roof = [Vector3(10, 5, -4), Vector3(17, 4, -4), Vector3(17, 4, 4), Vector3(10, 5, 4)]
	var stairs = [Vector2(5, 0), Vector2(7, 0), Vector2(7, 0.5), Vector2(6, 0.5), Vector2(6, 0.25), Vector2(5, 0.25)]
	var heights = [3, 2, 1, 0, 4, 2, 0.5, 0, 3, 1, 1, 0]
	scene.add_plane(Vector3.ZERO, Vector3.UP, null)
	scene.add_box(Vector3(1, 4, 18), Vector3(16.5, 2, 0), plain, stone)
	scene.add_sphere(0.75, Vector3(9, 0.25, 0.25), stone)
	scene.add_capsule(2, 0.25, Vector3(4, 0, 0), Quaternion(1, 0, 0, 1), null)
	scene.add_hull(wedge, Vector3.ZERO, plain, stone)
	scene.add_mesh(roof, [0, 1, 2, 0, 2, 3], Vector3.ZERO, plain, null)
	scene.add_height_field(heights, 4, Vector3(2, 0.5, 4), [2], Vector3(-8, 0, -4), plain, stone, false)
	scene.add_circle(0.5, Vector3(-3, 2.5, 0), null)
	scene.add_segments([Vector2(-8, 0), Vector2(-8, 4), Vector2(-7, 5)], 0, Vector3.ZERO, plain, null)
	scene.add_polygon(stairs, 0, Vector3.ZERO, plain, stone)
	return scene


func test_rolls():
	var flight = BolideFlight.new()
	for engine in ENGINE_COUNT:
		var scene = yard(engine)
		for index in 12:
			var own = BolideBall.for_engine(engine)
			own.flags ^= BolideBall.FLAG_CONTINUOUS * (index % 2)
			var velocity = Vector3(2 * index - 8.5, index % 4 * 2.5, 0)
			flight.follow(scene, BolidePhysics.for_engine(engine), own, Vector3(0, 1.5, 0), velocity)
			add_legs(flight)
			for contact in flight.get_contacts():
				sum.keys(contact, "position time normal speed surface leg")
			sum.keys(
				flight.get_end(), "position velocity spin time ending surface normal spread sure_time sure_distance"
			)
	matches("rolls")
