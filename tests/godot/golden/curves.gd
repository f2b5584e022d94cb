extends "res://golden_suite.gd"

const CUBICS = [
	[Vector3(0, 0.25, 0), Vector3(0.5, 5, 2), Vector3(4, 2, -1)],
	[Vector3(7, 4, 0), Vector3(-3, 4, 0), Vector3(4, 0, 0)],
	[Vector3(4, 4, 0), Vector3(0, 4, 0), Vector3(4, 0, 0)],
	[Vector3(0, 0, 0), Vector3(4, 3, 0), Vector3(4, 3, 0)],
	[Vector3(9, 0.5, 1), Vector3(-5, 2.5, 0), Vector3(4, 3, 3)],
]
const POINTS = [
	Vector3(0, 0, 0), Vector3(6, 0, 0), Vector3(6, 4, 0), Vector3(3, 4, 5), Vector3(0, -2, 2), Vector3(-3, 3, 1)
]
## The C scene's profile, with x to the right.
const PROFILE = [
	Vector2(0.5, -0.5),
	Vector2(-0.5, -0.5),
	Vector2(-0.5, -0.125),
	Vector2(0.125, -0.125),
	Vector2(0.125, 0.5),
	Vector2(0.5, 0.5),
]


func test_cubics():
	for points in CUBICS:
		var cubic = BolideCubic.from_points(Vector3.ZERO, points[0], points[1], points[2])
		sum.add([cubic.points(24), cubic.even_points(24), cubic.even_points(1000), cubic.length()])
		var parts = cubic.split(0.3)
		sum.add([cubic.position(0.3), cubic.tangent(0.5), parts[0].control_points(), parts[1].control_points()])
		sum.add([cubic.corners()])
	matches("cubics")


func volley():
	var shots: Array[Dictionary] = []
	for i in 40:
		shots.append({seed = i, start = Vector3.ZERO, target = Vector3(40, i % 5 * 4 - 8, 0), age = (i + 4) / 56.0})
	return shots


func tracer_style(plane):
	return made(BolideTracerStyle.new(), {plane_normal = Vector3(0, 0, plane)})


func test_tracers():
	for plane in 2:
		for head in tracer_style(plane).heads(volley()):
			sum.keys(head, "position direction remaining phase")
	matches("tracers")


func add_frames(all):
	for i in all.positions.size():
		sum.add([all.positions[i], all.tangents[i], all.normals[i], all.curvatures[i]]).wide([all.distances[i]])


func test_paths():
	var sampling = BolideSampling.new()
	var style = made(BolideSweepStyle.new(), {end_width = 0.25, end_color = Color("c0804020"), tile_length = 2})
	for kind in 4:
		for closed in [false, true]:
			var is_short = kind == BolidePath.KIND_BEZIER_CHAIN and not closed
			var path = BolidePath.from_points(POINTS.slice(0, 4 if is_short else 6), kind, closed)
			sum.add([path.rough_points(100)])
			sum.add([path.even_points(100)])
			var even = path.even_frames(50)
			add_frames(even)
			for turn in even.rotations:
				sum.add([turn.z, -turn.w, -turn.x, turn.y])
			for nearest in [path.nearest(Vector3(1, 2, 3)), path.nearest_to_ray(Vector3(1, 2, 3), Vector3(1, 0, -1))]:
				sum.keys(nearest, "position gap").wide([nearest.distance, nearest.ray_distance])
			sum.add([path.corners()])
			add_frames(path.frames(sampling))
			sum.mesh(path.ribbon(sampling, style), true).mesh(path.tube(sampling, style), true)
			sum.mesh(path.extrusion(PROFILE, sampling, style), true)
	for plane in 2:
		sum.mesh(tracer_style(plane).mesh(volley(), Vector3.ZERO), true)
	matches("paths")


func test_tracks():
	add_joins()
	add_lanes(edited_path())
	add_bends()
	var shots: Array[Dictionary] = [volley()[20].merged({leaving = Vector3(0, 1, 1), arriving = Vector3(0, -1, 0)})]
	sum.mesh(made(BolideTracerStyle.new(), {jaggedness = 0.25}).mesh(shots, Vector3.ZERO), true)
	matches("tracks")


func add_path(path):
	add_frames(path.even_frames(24))


func add_joins():
	var path = BolidePath.from_points(POINTS, BolidePath.KIND_POLYLINE)
	var sampling = BolideSampling.new()
	var style = made(BolideSweepStyle.new(), {miter_limit = 1.5, crease_angle = 1})
	style.key_offsets = PackedFloat32Array([0, 0.5, 0.5, 1])
	style.key_widths = PackedFloat32Array([1, 1, 2, 0.5])
	style.key_colors = PackedColorArray([Color.WHITE, Color.WHITE, Color.RED, Color.GREEN])
	for join in 3:
		style.join = join
		sum.mesh(path.ribbon(sampling, style), true).mesh(path.tube(sampling, style), true)
		sum.mesh(path.extrusion(PROFILE, sampling, style), true)


func edited_path():
	var path = BolidePath.from_points(POINTS, BolidePath.KIND_CATMULL_ROM)
	var banked: Array[Dictionary] = [{width = 2.0, up = Vector3(1, 1, 0), values = Vector4(1, 2, 3, 4)}]
	path.set_smooth_roll(true)
	path.set_knot_data(2, banked)
	add_path(path)
	path.insert_knot(3)
	add_path(path)
	path.remove_knot(4)
	add_path(path)
	var other = path.split(13)
	add_path(other)
	other.reverse()
	add_path(other)
	other.transform(Vector3(1, 2, 3), Quaternion(0.5, 0.5, 0.5, 0.5), Vector3(2, 1, -1))
	add_path(other)
	path.join(other)
	add_path(path)
	path.trim(1, 30)
	add_path(path)
	path.append(POINTS.slice(0, 3))
	add_path(path)
	var data = path.data_at(8)
	sum.add([data.width, data.values.x, data.values.y, data.values.z, data.values.w])
	return path


## The add-on's sides have the other sign.
func add_lanes(path):
	var point = Vector3(1, 2, 3)
	var lane = path.offset(-0.75, 0.25, 0.01, BolideSweepStyle.JOIN_ROUND)
	add_path(lane)
	var place = path.from_world(point, 2, 12)
	sum.add([path.to_world(5, -0.5, 0.25)]).wide([place.distance]).add([-place.side, place.height])
	var nearest = path.nearest_between(point, 2, 12)
	sum.keys(nearest, "position gap").wide([nearest.distance, nearest.ray_distance])
	for crossing in path.crossings(lane, Vector3.BACK):
		sum.keys(crossing, "position height").wide([crossing.distance, crossing.other_distance])
	sum.add([path.plane_crossings(point, Vector3.BACK)])


func stroke_point(index: int) -> Vector3:
	var along := mini(index, 400)
	var back := index - along
	var bend := along % 200 * (200 - along % 200) * (1 if along < 200 else -1)
	var shake := Vector3(index * index * 7 % 13 - 6, index * index * index % 11 - 5, 0)
	return (Vector3(along * 192 + back * 128, bend - back * 96, 0) + shake * 80) / 4096


func add_bends():
	var path = BolidePath.fit(range(600).map(stroke_point), 0.25)
	add_path(path)
	var panel = []
	panel.resize(Mesh.ARRAY_MAX)
	panel[Mesh.ARRAY_VERTEX] = PackedVector3Array(range(6).map(func(i): return Vector3(0, i & 1, i >> 1)))
	panel[Mesh.ARRAY_NORMAL] = PackedVector3Array(range(6).map(func(_i): return Vector3.RIGHT))
	panel[Mesh.ARRAY_INDEX] = PackedInt32Array([0, 2, 1, 2, 3, 1, 2, 4, 3, 4, 5, 3])
	sum.mesh(path.bend(panel, made(BolideBendStyle.new(), {forward = BolideBendStyle.FORWARD_Z})), true)
	sum.mesh(path.bend(panel, made(BolideBendStyle.new(), {mode = BolideBendStyle.MODE_STRETCH})), true)
