extends "res://suite.gd"


func test_even_points_of_a_curve():
	var points = BolidePath.from_curve(circle(5)).even_points(101)
	equal(typeof(points), TYPE_PACKED_VECTOR3_ARRAY)
	equal(points.size(), 101)
	for i in 101:
		near(points[i], Vector3(cos(i * TAU / 100), 0, sin(i * TAU / 100)) * 5, 1e-3)
	var flat = BolidePath.from_curve_2d(line(Vector2.ZERO, Vector2(0, 90))).even_points_2d(4)
	near(flat[1], Vector2(0, 30), 1e-3)
	flat = BolidePath.from_curve_2d(line(Vector2.ZERO, Vector2(0, 90))).rough_points_2d(4)
	near(flat[1], Vector2(0, 30), 1.0)


func test_frames_agree_with_godot():
	var curve = line(Vector3.ZERO, Vector3(10, 0, 3))
	curve.set_point_tilt(0, 0.5)
	curve.set_point_tilt(1, 0.5)
	var path = BolidePath.from_curve(curve)
	var own = path.transform_at(4)
	var godots = curve.sample_baked_with_rotation(4, false, true)
	near(own.origin, godots.origin, 0.01)
	near(own.basis.y, godots.basis.y, 1e-3)
	near(own.basis.z, godots.basis.z, 1e-3)
	var turn = path.even_frames(2).rotations[0]
	near(Quaternion(turn.x, turn.y, turn.z, turn.w).angle_to(own.basis.get_rotation_quaternion()), 0, 2e-3)


func test_queries():
	var path = BolidePath.from_points([Vector3.ZERO, Vector3(4, 0, 0), Vector3(4, 3, 0)], BolidePath.KIND_POLYLINE)
	near(path.length(), 7, 1e-5)
	near(path.points_at([5.0, 8.0], BolidePath.WRAP_LOOP)[1], Vector3(1, 0, 0), 1e-4)
	near(path.nearest(Vector3(6, 1, 0)).distance, 5, 1e-4)
	equal(path.points(BolideSampling.by_spacing(2, false)).size(), 4)
	equal(path.points(BolideSampling.by_spacing(2)).size(), 5)
	path.set_up(Vector3.BACK, true)
	near(path.transform_at(1).basis.y, Vector3.BACK, 1e-5)
	var cubic = BolideCubic.from_points(Vector3.ZERO, Vector3.RIGHT, Vector3.RIGHT * 2, Vector3.RIGHT * 3)
	near(cubic.split(0.5)[1].length(), 1.5, 1e-5)


func test_meshes_have_godots_front_faces_and_tangents():
	var path = BolidePath.from_curve(circle(5))
	var sampling = BolideSampling.by_tolerance(0.05)
	var rock = BolideAsteroidStyle.new()
	var meshes = [path.tube(sampling, null), path.ribbon(sampling, null), rock.mesh(1)]
	equal((meshes[0] as BolideMesh).to_array_mesh().get_surface_count(), 1)
	for arrays in meshes.map(func(mesh): return mesh.arrays) + [BoxMesh.new().get_mesh_arrays()]:
		var at = arrays[Mesh.ARRAY_VERTEX]
		var uv = arrays[Mesh.ARRAY_TEX_UV]
		var corners = arrays[Mesh.ARRAY_INDEX]
		for i in range(0, corners.size(), 3):
			var a = corners[i]
			var b = corners[i + 1]
			var c = corners[i + 2]
			var normal = arrays[Mesh.ARRAY_NORMAL][a]
			check(Plane(at[a], at[b], at[c]).normal.dot(normal) > 0.8)
			var tangent = arrays[Mesh.ARRAY_TANGENT].slice(4 * a, 4 * a + 4)
			var binormal = normal.cross(Vector3(tangent[0], tangent[1], tangent[2])) * tangent[3]
			var along_v = (at[c] - at[a]) * (uv[b] - uv[a]).x - (at[b] - at[a]) * (uv[c] - uv[a]).x
			check(binormal.dot(along_v) * (uv[b] - uv[a]).cross(uv[c] - uv[a]) < 0)


func test_a_profile_has_x_on_the_right():
	var path = BolidePath.from_curve(line(Vector3.ZERO, Vector3(0, 0, -5)))
	var style = made(BolideSweepStyle.new(), {flags = BolideSweepStyle.FLAG_OPEN_PROFILE})
	var road = path.extrusion([Vector2(1, 0), Vector2(3, 0)], BolideSampling.by_count(2), style).arrays
	for i in road[Mesh.ARRAY_VERTEX].size():
		check(road[Mesh.ARRAY_VERTEX][i].x >= 1)
		near(road[Mesh.ARRAY_NORMAL][i], Vector3.UP, 1e-5)


func test_bad_input():
	var path = BolidePath.from_curve(circle(5))
	refuses("curve is null", func(): return BolidePath.from_curve(null))
	refuses("count", func(): return BolidePath.from_curve(Curve3D.new()))
	refuses("NaN", func(): return BolidePath.from_points([Vector3.ZERO, Vector3(NAN, 0, 0)]))
	refuses("the path is empty", func(): return BolidePath.new().even_points(5))
	for count in [-1, 0, 1, 1 << 40]:
		refuses("count", func(): return path.even_points(count))
	refuses("sampling is null", func(): return path.tube(null, null))
	refuses("sides", func(): return path.tube(BolideSampling.new(), made(BolideSweepStyle.new(), {sides = 2})))
	refuses("t is", func(): return BolideCubic.new().position(2))
	refuses("start", func(): return BolideTracerStyle.new().heads([{start = "here", target = Vector3.ONE}]))


func test_a_mesh_follows_its_curve_and_style():
	var path = made(Path3D.new(), {curve = line(Vector3.ZERO, Vector3(10, 0, 0))})
	var node = made(BolidePathMesh3D.new(), {style = BolideSweepStyle.new()}, path)
	near(node.get_aabb().size, Vector3(10, 1, 1), 1e-3)
	var rebuilds = []
	node.rebuilt.connect(func(): rebuilds.append(1))
	await frames(3)
	equal(rebuilds.size(), 0)
	path.curve.set_point_position(1, Vector3(20, 0, 0))
	made(node.style, {start_width = 2, end_width = 2})
	await frames(2)
	equal(rebuilds.size(), 1)
	near(node.get_aabb().size, Vector3(20, 2, 2), 1e-3)
	made(node, {shape = BolidePathMesh3D.SHAPE_PROFILE}, null)
	await frames(3)
	logged("profile")
	equal(node.mesh.get_surface_count(), 0)
	node.shape = BolidePathMesh3D.SHAPE_RIBBON
	node.refresh()
	near(node.get_aabb().size, Vector3(20, 0, 2), 1e-3)
	made(node, {spacing = 5}, null).refresh()
	equal(node.mesh.surface_get_array_len(0), 10)
	var scene = PackedScene.new()
	scene.pack(node)
	check(not "mesh" in scene._bundled.names)


func test_a_facing_ribbon_may_be_scaled_to_nothing():
	var path = made(Path3D.new(), {curve = line(Vector3.ZERO, Vector3.RIGHT), basis = Basis() * 0})
	var node = made(BolidePathMesh3D.new(), {shape = BolidePathMesh3D.SHAPE_FACING_RIBBON}, path)
	equal(node.mesh.get_surface_count(), 1)


func test_a_mesh_in_2d():
	var path = made(Path2D.new(), {curve = line(Vector2.ZERO, Vector2(0, 100))})
	near(made(BolidePathMesh2D.new(), {}, path).mesh.get_aabb().end, Vector3(5, 100, 0), 1e-3)
	made(BolidePathMesh2D.new())
	await frames(3)
	logged("child of a Path2D")


func test_followers_keep_their_speed():
	for flat in [false, true]:
		var path = made(create("Path", flat), {curve = circle(5, flat)})
		var node = made(create("BolidePathFollow", flat), {speed = 12}, path)
		var laps = []
		node.end_reached.connect(func(): laps.append(1))
		await frames(1)
		for i in 200:
			var before = node.position
			await frames(1)
			var moved = node.position - before
			near(moved.length(), 0.2, 1e-3)
			near(moved.normalized(), node.transform.x if flat else -node.basis.z, 0.03)
		equal(laps.size(), 1)


func test_a_follower_stops_at_the_end():
	var path = made(Path3D.new(), {curve = line(Vector3.ZERO, Vector3(0, 3, 0))})
	var node = made(BolidePathFollow3D.new(), {wrap = BolidePath.WRAP_CLAMP, scale = Vector3.ONE * 2}, path)
	var ends = []
	node.end_reached.connect(func(): ends.append(node.distance))
	node.advance(10)
	node.advance(10)
	equal(ends.size(), 1)
	node.advance(-1)
	near(node.position, Vector3(0, 2, 0), 1e-4)
	near(node.scale, Vector3.ONE * 2, 1e-4)


func test_scattering():
	var path = made(Path3D.new(), {curve = circle(5)})
	var node = made(BolidePathScatter3D.new(), {scene = packed(Node3D.new()), count = 4}, path)
	equal(node.get_copies().size(), 4)
	near(node.get_copies()[3].position, Vector3(0, 0, -5), 1e-3)
	node.get_copies()[0].free()
	await frames(2)
	equal(node.get_copies().size(), 3)
	made(node, {count = 0, spacing = 1e-4}, null)
	await frames(3)
	logged("at most 20000")
	var flat = made(Path2D.new(), {curve = line(Vector2.ZERO, Vector2(0, 250))})
	var copies = made(BolidePathScatter2D.new(), {scene = packed(Node2D.new())}, flat).get_copies()
	equal(copies.size(), 3)
	near(copies[2].position, Vector2(0, 200), 1e-2)
	near(copies[2].rotation, PI / 2, 1e-4)


func test_tracers_hit_a_moving_target_once():
	for flat in [false, true]:
		var unit = either(flat, Vector2(15, 0), Vector3.RIGHT)
		var target = made(create("Node", flat), {position = unit * 20})
		var gun = made(create("BolideTracers", flat))
		var misses = []
		gun.hit.connect(func(at, node): misses.append(at.distance_to(node.position) + gun.get_heads().size() - 2))
		gun.fire_at(target)
		gun.fire_at(target)
		for i in 60:
			target.position += unit * 0.1
			await frames(1)
			if i == 10:
				check(overlay(gun).get_aabb().size.length() > unit.x * 5)
		equal(misses, [0.0, 0.0])
		equal(overlay(gun).get_surface_count(), 0)
		refuses("NaN", func(): return gun.fire(unit * NAN))


func test_tracers_fire_by_themselves_and_outlive_their_target():
	var gun = made(BolideTracers3D.new(), {rate = 30, target = made(Node3D.new(), {position = Vector3(40, 0, 0)})})
	var hits = []
	gun.hit.connect(func(_at, node): hits.append(node))
	await frames(21)
	gun.target.free()
	equal(gun.target, null)
	await frames(90)
	near(hits.size(), 10, 1)
	check(hits.all(func(node): return node == null))
	gun.fire(Vector3(40, 0, 0))
	gun.clear()
	equal(gun.get_heads(), PackedVector3Array())
