extends "res://suite.gd"


## It crosses itself at the origin, 2 m higher the second time.
func eight():
	var points = []
	for i in 16:
		var angle = (i + 4) * TAU / 16
		points.append(Vector3(20 * sin(angle), 1 + cos(angle), 10 * sin(2 * angle)))
	return BolidePath.from_points(points, BolidePath.KIND_CATMULL_ROM, true)


func test_crossings():
	var path = eight()
	var own = path.crossings(null)
	equal(own.size(), 1)
	near(own[0].position, Vector3.ZERO, 1e-3)
	near(own[0].height, 2, 1e-3)
	near(own[0].other_distance - own[0].distance, path.length() / 2, 1e-2)
	var road = BolidePath.from_points([Vector3(10, 0, -50), Vector3(10, 0, 50)])
	var met = path.crossings(road)
	var through = path.plane_crossings(Vector3(10, 0, 0), Vector3.RIGHT)
	equal([met.size(), through.size()], [2, 2])
	for i in 2:
		near(met[i].position.x, 10, 1e-3)
		near(met[i].distance, through[i], 1e-3)
	refuses("up", func(): return path.crossings(road, Vector3.ZERO))


func test_a_car_keeps_its_place_at_a_crossing():
	var path = eight()
	var below = path.length() / 4
	var car = Vector3(0, 1.5, 0)
	near(path.nearest(car).distance, 3 * below, 0.1)
	near(path.nearest_between(car, below - 5, below + 5).distance, below, 0.1)
	near(path.from_world(car, below - 5, below + 5).height, 1.5, 0.01)


func test_the_side_is_to_the_right():
	var path = eight()
	path.set_up(Vector3.UP, true)
	var point = path.to_world(7, 1.5, 0.5)
	near(point, path.transform_at(7) * Vector3(1.5, 0.5, 0), 1e-4)
	var place = path.from_world(point)
	near(Vector3(place.distance, place.side, place.height), Vector3(7, 1.5, 0.5), 1e-3)
	near(path.offset(1.5, 0.5).nearest(point).gap, 0, 0.011)


func test_lanes_have_their_own_lengths():
	var ring = BolidePath.from_curve(circle(5))
	near(ring.offset(-2).length(), 7 * TAU, 0.05)
	near(ring.offset(2).length(), 3 * TAU, 0.05)
	check(ring.offset(6).is_empty())
	var corner = BolidePath.from_points([Vector3.ZERO, Vector3(5, 0, 0), Vector3(5, 0, 5)], BolidePath.KIND_POLYLINE)
	near(corner.offset(1).length(), 8, 0.01)
	var lengths = [12, 10 + sqrt(2), 10 + PI / 2]
	for join in 3:
		near(corner.offset(-1, 0, 0.001, join).length(), lengths[join], 0.01)


func test_a_lane_node_follows_its_parent_and_carries_children():
	for flat in [false, true]:
		var path = made(create("Path", flat), {curve = circle(5, flat)})
		var lane = made(create("BolideLane", flat), {side = 2, tolerance = 0.005}, path)
		var outer = made(create("BolideLane", flat), {side = -1, tolerance = 0.005}, lane)
		var car = made(create("BolidePathFollow", flat), {distance = 3, speed = 0}, outer)
		var rebuilds = []
		lane.rebuilt.connect(func(): rebuilds.append(1))
		await frames(3)
		equal(rebuilds.size(), 0)
		near(lane.read_path().length(), 3 * TAU, 0.05)
		near(car.position.length(), 4, 0.02)
		path.curve = circle(8, flat)
		await frames(2)
		equal(rebuilds.size(), 1)
		near(car.position.length(), 7, 0.02)
		near(lane.curve.get_point_position(1).length(), 6, 0.01)
		made(lane, {start = 2, length = 4}, null).refresh()
		near(lane.read_path().length(), 3, 0.02)
		var scene = PackedScene.new()
		scene.pack(lane)
		check(not "curve" in scene._bundled.names)


func test_a_lane_node_says_when_nothing_is_left():
	var lane = made(BolideLane3D.new(), {side = 6}, made(Path3D.new(), {curve = circle(5)}))
	var mesh = made(BolidePathMesh3D.new(), {}, lane)
	await frames(3)
	logged("nothing is left")
	equal([lane.curve.point_count, mesh.mesh.get_surface_count()], [0, 0])


func test_the_curve_of_a_lane_has_the_tilt_of_its_parent():
	var path = made(Path3D.new(), {curve = line(Vector3.ZERO, Vector3(10, 0, 3))})
	path.curve.set_point_tilt(0, 0.5)
	path.curve.set_point_tilt(1, 0.5)
	var lane = made(BolideLane3D.new(), {side = 2, height = 1}, path)
	var wanted = path.curve.sample_baked_with_rotation(4, false, true)
	var got = lane.curve.sample_baked_with_rotation(4, false, true)
	near(got.origin, wanted * Vector3(2, 1, 0), 0.02)
	near(got.basis.y, wanted.basis.y, 1e-3)


func test_a_trail_keeps_its_length_and_fades():
	for flat in [false, true]:
		var unit = either(flat, Vector2(100, 0), Vector3.RIGHT)
		var node = made(create("BolideTrail", flat), {length = 4 * unit.x})
		for speed in [6, 2]:
			for i in 90:
				node.position += unit * speed / 60
				await frames(1)
			near(node.read_path().length() / unit.x, mini(4, speed), 0.01)
			near(overlay(node).get_aabb().end.x, node.position.x, 1e-3 * unit.x)
		await frames(30)
		near(node.read_path().length() / unit.x, 1, 0.01)
		await frames(32)
		equal(overlay(node).get_surface_count(), 0)
		node.position += unit
		await frames(1)
		near(node.read_path().length() / unit.x, 1, 0.01)
		node.emitting = false
		node.position += unit
		await frames(1)
		near(node.read_path().length() / unit.x, 1, 0.01)
		node.clear()
		check(node.read_path().is_empty())
