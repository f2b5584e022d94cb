extends "res://suite.gd"
## Corners, keys, bent meshes and guided tracers.

const CORNER = [Vector3.ZERO, Vector3(5, 0, 0), Vector3(5, 0, 5)]


func corner():
	var curve = line(CORNER[0], CORNER[1])
	curve.add_point(CORNER[2])
	return made(Path3D.new(), {curve = curve})


func area(arrays):
	var at = arrays[Mesh.ARRAY_VERTEX]
	var corners = arrays[Mesh.ARRAY_INDEX]
	var sum = 0.0
	for i in range(0, corners.size(), 3):
		sum += (at[corners[i + 1]] - at[corners[i]]).cross(at[corners[i + 2]] - at[corners[i]]).length() / 2
	return sum


func shown(node):
	node.refresh()
	return node.mesh.surface_get_arrays(0)


## A band of width 2 round CORNER, with each join.
func areas():
	return [20, 19.5, 19 + PI / 4]


func test_each_join_covers_its_area_once():
	var style = made(BolideSweepStyle.new(), {start_width = 2, end_width = 2})
	var node = made(BolidePathMesh3D.new(), {shape = BolidePathMesh3D.SHAPE_RIBBON, style = style}, corner())
	var square = [Vector2.ZERO, Vector2(5, 0), Vector2(5, 5), Vector2(0, 5)]
	for join in 3:
		style.join = join
		near(area(shown(node)), areas()[join], 0.03)
		near(area(BolideFlight.ribbon(CORNER, 2, 2, Vector3.UP * 1e5, join).arrays), areas()[join], 0.03)
		near(area(BolideOutline.mesh(square, 2, 0, join).arrays), 4 * (areas()[join] - 10), 0.12)
	made(style, {join = BolideSweepStyle.JOIN_MITER, miter_limit = 1.2})
	near(area(shown(node)), 19.5, 0.01)


func test_the_line_of_a_thrower_has_joins():
	block(Vector3(0, -2, 0), Vector3(90, 1, 90))
	var body = ball(false, {physics_material_override = made(PhysicsMaterial.new(), {bounce = 0.8})})
	made(Camera3D.new(), {position = Vector3(20, 0, 0), current = true})
	var node = made(BolideThrower3D.new(), {projectile = packed(body)})
	await steps(3)
	var sizes = []
	for join in [BolideSweepStyle.JOIN_BEVEL, BolideSweepStyle.JOIN_ROUND]:
		made(node, {join = join}, null).refresh()
		sizes.append(overlay(node).surface_get_array_len(0))
	check(sizes[1] > sizes[0] and sizes[0] > 2 * node.get_points().size(), sizes)


func test_the_crease_angle_chooses_the_hard_edges():
	var path = BolidePath.from_points([Vector3.ZERO, Vector3(0, 0, -5)])
	var square = [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]
	for degrees in [80, 100]:
		var style = made(BolideSweepStyle.new(), {crease_angle = deg_to_rad(degrees), flags = 2})
		for normal in path.extrusion(square, BolideSampling.by_count(2), style).arrays[Mesh.ARRAY_NORMAL]:
			near(maxf(absf(normal.x), absf(normal.y)), 1.0 if degrees < 90 else sqrt(0.5), 1e-4)


func test_keys_and_a_part_of_the_path():
	var style = made(BolideSweepStyle.new(), {key_offsets = [0.0, 0.33, 0.33, 1.0], key_widths = [1.0, 1.0, 3.0, 3.0]})
	var path = made(Path3D.new(), {curve = line(Vector3.ZERO, Vector3(20, 0, 0))})
	var node = made(BolidePathMesh3D.new(), {shape = 0, style = style, spacing = 5, start = 4, length = 10}, path)
	near(area(shown(node)), 3.3 + 3 * 6.7, 1e-3)
	near(node.get_aabb().position.x, 4, 1e-4)
	style.key_colors = [Color.RED, Color.RED, Color.BLUE, Color.BLUE]
	var arrays = shown(node)
	for i in arrays[Mesh.ARRAY_VERTEX].size():
		equal(arrays[Mesh.ARRAY_COLOR][i], Color.BLUE if absf(arrays[Mesh.ARRAY_VERTEX][i].z) > 1 else Color.RED)
	style.key_widths = [1.0]
	await frames(3)
	logged("key_widths")


func test_a_piece_on_a_straight_path_stays_as_it_is():
	var piece = made(PrismMesh.new(), {left_to_right = 0.2}).get_mesh_arrays()
	var path = BolidePath.from_points([Vector3(0, 0, 0.5), Vector3(0, 0, -0.5)])
	var bent = path.bend(piece, null).arrays
	equal(bent[Mesh.ARRAY_INDEX].size(), piece[Mesh.ARRAY_INDEX].size())
	for i in range(0, piece[Mesh.ARRAY_INDEX].size(), 3):
		var planes = [piece, bent].map(func(arrays): return triangle(arrays, i))
		near(planes[1].normal, planes[0].normal, 1e-4)
	for i in piece[Mesh.ARRAY_VERTEX].size():
		near(bent[Mesh.ARRAY_VERTEX][i], piece[Mesh.ARRAY_VERTEX][i], 1e-5)
		near(bent[Mesh.ARRAY_NORMAL][i], piece[Mesh.ARRAY_NORMAL][i].normalized(), 1e-4)
		equal(bent[Mesh.ARRAY_TEX_UV][i], piece[Mesh.ARRAY_TEX_UV][i])
		equal(bent[Mesh.ARRAY_TANGENT][4 * i + 3], piece[Mesh.ARRAY_TANGENT][4 * i + 3])
	refuses("no vertices", func(): return path.bend([], null))
	refuses("normals", func(): return path.bend([piece[0], PackedVector3Array([Vector3.UP])], null))


func triangle(arrays, first):
	var at = Array(arrays[Mesh.ARRAY_INDEX].slice(first, first + 3)).map(func(i): return arrays[Mesh.ARRAY_VERTEX][i])
	return Plane(at[0], at[1], at[2])


func test_a_bent_mesh_follows_its_curve_and_piece():
	var path = made(Path3D.new(), {curve = circle(5)})
	var piece = made(BoxMesh.new(), {size = Vector3(0.2, 1, 2), subdivide_depth = 4})
	var node = made(BolidePathBend3D.new(), {piece = piece, style = BolideBendStyle.new()}, path)
	var rebuilds = []
	node.rebuilt.connect(func(): rebuilds.append(1))
	await frames(3)
	equal(rebuilds.size(), 0)
	var each = piece.get_mesh_arrays()[Mesh.ARRAY_VERTEX].size()
	equal(node.mesh.surface_get_array_len(0), 16 * each)
	for point in shown(node)[Mesh.ARRAY_VERTEX]:
		near(absf(Vector2(point.x, point.z).length() - 5), 0.1, 1e-3)
	piece.size.y = 3
	await frames(3)
	near(node.get_aabb().size.y, 3, 1e-4)
	node.style.mode = BolideBendStyle.MODE_STRETCH
	equal(shown(node)[Mesh.ARRAY_VERTEX].size(), each)
	node.piece = null
	await frames(3)
	logged("no piece")


func test_the_surfaces_of_a_piece_repeat_together():
	var piece = ArrayMesh.new()
	for size in [Vector3(2.5, 0.1, 0.1), Vector3(0.2, 1, 0.2)]:
		piece.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, made(BoxMesh.new(), {size = size}).get_mesh_arrays())
	piece.surface_set_material(1, StandardMaterial3D.new())
	var style = made(BolideBendStyle.new(), {forward = BolideBendStyle.FORWARD_X})
	var node = made(BolidePathBend3D.new(), {piece = piece, style = style}, corner())
	for surface in 2:
		equal(node.mesh.surface_get_array_len(surface), 4 * 24)
		equal(node.mesh.surface_get_material(surface), piece.surface_get_material(surface))


func test_guided_and_jagged_tracers():
	var style = BolideTracerStyle.new()
	var shot = {start = Vector3.ZERO, target = Vector3(40, 0, 0), age = 0.4, leaving = Vector3.UP}
	shot.arriving = Vector3.DOWN
	near(style.curve(shot).tangent(0).normalized(), Vector3.UP, 1e-4)
	near(style.curve(shot).tangent(1).normalized(), Vector3.DOWN, 1e-4)
	var smooth = area(style.mesh([shot], Vector3.BACK * 50).arrays)
	style.jaggedness = 0.1
	check(area(style.mesh([shot], Vector3.BACK * 50).arrays) > 1.1 * smooth)


func test_tracers_leave_along_the_barrel():
	for flat in [false, true]:
		var down = either(flat, Vector2.DOWN, Vector3.DOWN)
		var slow = made(BolideTracerStyle.new(), {speed = 6})
		var gun = made(create("BolideTracers", flat), {style = slow, along_barrel = true, arriving = down})
		var target = either(flat, Vector2(-9, 0), Vector3(9, 0, 0))
		var heads = []
		gun.fire(target)
		while heads.is_empty() or heads[-1] != target:
			await frames(1)
			heads += Array(gun.get_heads())
		near(heads[1].normalized(), either(flat, Vector2.RIGHT, Vector3.FORWARD), 0.15)
		near((target - heads[-2]).normalized(), down, 0.15)
