extends "res://suite.gd"

const STILL = Vector3.ZERO
const UNTURNED = Quaternion.IDENTITY

var physics = BolidePhysics.new()
var lively = BolideBall.new()
var flight = BolideFlight.new()


func ground(surface = null):
	var scene = BolideScene.new()
	equal(scene.add_plane(Vector3.ZERO, Vector3.UP, surface), 1)
	return scene


## The height and the id of the surface under a place, or nothing.
func under(scene, x = 0.0, z = 0.0):
	check(flight.follow(scene, physics, lively, Vector3(x, 9, z), STILL))
	var contacts = flight.get_contacts()
	return [] if contacts.is_empty() else [snappedf(contacts[0].position.y - 0.1, 0.25), contacts[0].surface]


## The ground, for a flight's casts.
func cast(from, to, radius):
	if from == to:
		return {fraction = 0, normal = Vector3.UP} if from.y < radius else {}
	if to.y >= radius or to.y >= from.y:
		return {}
	return {fraction = clampf((from.y - radius) / (from.y - to.y), 0, 1), normal = Vector3.UP, surface = 7}


func test_every_shape_is_where_it_was_put():
	var scene = BolideScene.new()
	var lying = Quaternion(Vector3.BACK, PI / 2)
	var flat = [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(0, 0, 1)]
	var outline = [Vector2(-1, 1), Vector2(1, 1), Vector2(0, -1)]
	scene.add_box(Vector3(4, 1, 1), Vector3(10, 1, 0), lying, null)
	scene.add_sphere(2, Vector3(20, 0, 0), null)
	scene.add_capsule(3, 1, Vector3(32, 0, 0), lying, null)
	scene.add_hull(flat + [Vector3.DOWN], Vector3(40, 4, 0), UNTURNED, null)
	scene.add_mesh(flat, [0, 1, 2], Vector3(50, 5, 0), UNTURNED, null)
	scene.add_height_field([1, 1, 1, 1, 1, 1], 3, Vector3(10, 3, 2), [1], Vector3(55, 3, -1), UNTURNED, null)
	scene.add_circle(1.5, Vector3(80, 0, 0), null)
	scene.add_segments(outline.slice(0, 2), 0.5, Vector3(90, 1, 0), UNTURNED, null)
	scene.add_polygon(outline, 0, Vector3(100, 2.5, 0), UNTURNED, null)
	scene.add_cylinder(0.5, 3, Vector3(112, 1, 0), UNTURNED, null)
	equal(under(scene, 110), [1.5, 10])
	var found = range(10, 110, 10).map(func(x): return under(scene, x))
	equal(found, [[3.0, 1], [2.0, 2], [1.0, 3], [4.0, 4], [5.0, 5], [6.0, 6], [], [1.5, 7], [2.5, 8], [3.5, 9]])


func test_a_height_field_has_either_diagonal():
	for godot_diagonal in [true, false]:
		var scene = BolideScene.new()
		scene.add_height_field([0, 0, 0, 1], 2, Vector3(40, 4, 40), [], STILL, UNTURNED, null, godot_diagonal)
		equal(under(scene, 10, 20)[0], 0.0 if godot_diagonal else 1.0)


func test_a_surface_moves_changes_and_goes():
	var scene = ground()
	check(scene.move_surface(1, Vector3.UP * 2, UNTURNED))
	equal(under(scene), [2.0, 1])
	check(scene.set_surface(1, made(BolideSurface.new(), {layers = 4})))
	lively.ignored_layers = 4
	equal(under(scene), [])
	lively.ignored_layers = 3
	equal(under(scene), [2.0, 1])
	check(scene.remove_surface(1))
	equal(under(scene), [])
	check(not (scene.remove_surface(1) or scene.set_surface(1, null) or scene.move_surface(1, STILL, UNTURNED)))


func test_materials_combine_as_in_godot():
	equal([BolideSurface.new().friction, BolideSurface.for_material(null).restitution], [1.0, 0.0])
	near(BolideSurface.for_engine(BolidePhysics.ENGINE_GODOT_JOLT).friction, 1, 0)
	for absorbent in [false, true]:
		var material = made(PhysicsMaterial.new(), {bounce = 0.25, absorbent = absorbent})
		under(ground(BolideSurface.for_material(material)))
		var first = flight.get_contacts()[0]
		near(flight.get_legs()[first.leg + 1].launch_velocity.y / first.speed, 0.25 if absorbent else 0.75, 0.03)


func test_a_flight_a_motion_and_a_body_agree():
	var scene = ground()
	var launch = [physics, lively, Vector3.UP, Vector3(4, 2, 0)]
	flight.spin = Vector3(9, 0, 0)
	check(flight.follow.callv([scene] + launch))
	var end = flight.get_end()
	near(end.time, 3, 1e-6)
	equal([end.sure_time, end.ending, end.surface], [end.time, BolideFlight.ENDING_FUSE, 1])
	check(end.position.z > 0.1 and end.spread < 0.1 and flight.get_landing().is_empty())
	near(scene.motion_at.callv(launch + [flight.spin, 3]).position, end.position, 1e-5)
	var body = BolideBody.launch.callv(launch + [flight.spin])
	var states = range(90).map(func(_i): return body.step(scene))
	var copy = body.duplicate()
	states += range(90).map(func(_i): return body.step(scene))
	near(states[-1].position, end.position, 1e-5)
	equal(range(90).map(func(_i): return copy.step(scene)), states.slice(90))
	var times = states.filter(func(state): return state.contact).map(func(state): return state.contact.time)
	equal(times, flight.get_contacts().map(func(contact): return contact.time))


func test_a_ball_comes_to_rest_or_stops():
	flight.fuse_time = 30
	check(flight.follow(ground(), physics, lively, Vector3.UP, STILL))
	check(flight.get_end().ending == BolideFlight.ENDING_REST and flight.get_end().time < 5)
	var body = BolideBody.launch(physics, lively, Vector3.UP, STILL, STILL)
	var scene = ground()
	var asleep = range(300).map(func(_i): return body.step(scene).asleep)
	equal([asleep[0], asleep[-1]], [false, true])
	body = BolideBody.launch(physics, lively, Vector3.UP, STILL, STILL, 0.125)
	var states = range(20).map(func(_i): return body.step(scene))
	equal([states[0].fuse_ended, states[-1].fuse_ended, states[-1].time], [false, true, 0.125])
	flight.max_contacts = 1
	flight.follow(scene, physics, lively, Vector3.UP, STILL)
	equal([flight.get_end().ending, flight.get_contacts().size()], [BolideFlight.ENDING_STOP, 2])


func test_casts_give_the_line_of_a_scene():
	var setup = made(BolideThrow.new(), {muzzle = Vector3(0.4, 1.5, 0), speed = 8, ground_height = 1})
	check(flight.throw(ground(), physics, lively, setup))
	var landing = flight.get_landing()
	var end = flight.get_end()
	near(landing.impact.x, 0, 0.01)
	equal(landing.impact, flight.get_contacts()[0].position)
	check(flight.throw_casts(cast, physics, lively, setup))
	near(flight.get_end().position, end.position, 0.02)
	check(flight.follow_casts(cast, physics, lively, setup.muzzle, landing.velocity))
	near(flight.get_end().position, end.position, 0.02)
	equal(flight.get_contacts()[0].surface, 7)
	setup.muzzle.y = 0.05
	check(not flight.throw_casts(cast, physics, lively, setup) and flight.is_blocked())


func test_a_lob_at_the_crosshair_says_that_a_roof_is_in_its_way():
	var scene = ground()
	scene.add_plane(Vector3.UP * 3, Vector3.DOWN, null)
	var setup = made(BolideThrow.new(), {muzzle = Vector3(0.4, 1.4, 0), eye = Vector3.UP * 1.7, pitch = -0.3})
	for mode in [BolideThrow.MODE_CROSSHAIR, BolideThrow.MODE_CROSSHAIR_HIGH_ARC]:
		check(flight.throw(scene, physics, lively, made(setup, {mode = mode})))
		equal(flight.get_landing().flags, 0 if mode == BolideThrow.MODE_CROSSHAIR else BolideThrow.FLAG_BLOCKED)


func test_a_ball_inside_a_wall_has_no_line_and_no_error():
	check(not flight.follow(ground(), physics, lively, Vector3.DOWN, STILL) and flight.is_blocked())
	equal([flight.get_end(), flight.get_legs(), flight.get_contacts()], [{}, [], []])
	equal(ground().motion_at(physics, lively, Vector3.DOWN, STILL, STILL, 1), {})
	equal(BolideBody.launch(physics, lively, Vector3.DOWN, STILL, STILL).step(ground()), {})


func test_bad_input():
	var scene = ground()
	refuses("normal", func(): return scene.add_plane(STILL, STILL, null))
	refuses("half_size", func(): return scene.add_box(-Vector3.ONE, STILL, UNTURNED, null))
	refuses("rotation", func(): return scene.add_box(Vector3.ONE, STILL, Quaternion(0, 0, 0, 0), null))
	refuses("indices[2]", func(): return scene.add_mesh([STILL], [0, 0, -1], STILL, UNTURNED, null))
	refuses("columns", func(): return scene.add_height_field([0, 0, 0], 2, Vector3.ONE, [], STILL, UNTURNED, null))
	refuses("count", func(): return scene.add_polygon([], 0, STILL, UNTURNED, null))
	refuses("friction", func(): return scene.set_surface(1, made(BolideSurface.new(), {friction = NAN})))
	refuses("id", func(): return scene.remove_surface(-1))
	refuses("engine", func(): return BolideSurface.for_engine(99))
	refuses("time", func(): return scene.motion_at(physics, lively, Vector3.UP, STILL, STILL, -1))
	refuses("ball is null", func(): return BolideBody.launch(physics, null, STILL, STILL, STILL))
	refuses("scene is null", func(): return BolideBody.launch(physics, lively, STILL, STILL, STILL).step(null))
	equal(under(scene), [0.0, 1])
	refuses("scene is null", func(): return flight.follow(null, physics, lively, STILL, STILL))
	equal(flight.get_legs(), [])
	refuses("setup is null", func(): return flight.throw(scene, physics, lively, null))
	refuses("cast", func(): return flight.follow_casts(Callable(), physics, lively, STILL, Vector3.UP))
	var no_normal = func(_from, _to, _radius): return {fraction = flight.tolerance}
	refuses("normal", func(): return flight.follow_casts(no_normal, physics, lively, STILL, Vector3.UP))
