extends "res://suite.gd"

const WINDING = [Vector3.ZERO, Vector3(6, 0, 0), Vector3(8, 4, 2), Vector3(3, 5, 7), Vector3(-2, 1, 9)]


func winding():
	var path = BolidePath.from_points(WINDING)
	path.set_smooth_roll(true)
	path.set_knot(1, {roll = 0.4})
	path.set_knot(2, {roll = 1.1})
	return path


func straight():
	return BolidePath.from_points([Vector3.ZERO, Vector3(0, 0, -10)])


func same_place(got, wanted):
	near(got.origin, wanted.origin, 1e-3)
	near(got.basis.y, wanted.basis.y, 2e-3)


## `part` must be as `whole` is from this distance on.
func runs_along(part, whole, start = 0.0):
	for i in 21:
		var distance = part.length() * i / 20
		same_place(part.transform_at(distance), whole.transform_at(start + distance))


func test_knots():
	var knots: Array[Dictionary] = [{position = Vector3.ZERO, handle_out = Vector3.UP}, {position = Vector3.RIGHT}]
	var path = BolidePath.from_knots(knots)
	equal(path.get_knots()[0].handles, BolidePath.HANDLES_FREE)
	equal(path.get_knots()[1].handles, BolidePath.HANDLES_AUTOMATIC)
	near(-path.transform_at(0).basis.z, Vector3.UP, 1e-5)
	check(path.set_knot(1, {position = Vector3(4, 0, 0)}))
	near(path.even_points(2)[1], Vector3(4, 0, 0), 0)
	runs_along(BolidePath.from_knots(path.get_knots()), path)
	check(BolidePath.from_knots(knots, true).get_info().closed)
	refuses("position", func(): return BolidePath.from_knots([{}, {}]))


func test_knot_data():
	var path = straight()
	check(path.set_knot_data(1, [{width = 3, up = Vector3.RIGHT, values = Vector4(8, 0, 0, 2)}]))
	equal(path.get_knot_data()[0], {"width": 1.0, "up": Vector3.ZERO, "values": Vector4.ZERO})
	near(path.data_at(5).width, 2, 1e-5)
	near(path.data_at(5).values, Vector4(4, 0, 0, 1), 1e-5)
	near(path.transform_at(10).basis.y, Vector3.RIGHT, 1e-5)
	near(path.to_curve().sample_baked_with_rotation(10, false, true).basis.y, Vector3.RIGHT, 1e-3)


func test_smooth_roll_has_no_jump_in_its_rate():
	var path = straight()
	path.insert_knot(5)
	path.set_knot(1, {roll = 1})
	path.set_knot(2, {roll = 1})
	var turn = func(): return path.transform_at(4.9).basis.y.angle_to(path.transform_at(5).basis.y)
	near(turn.call(), 0.02, 1e-3)
	path.set_smooth_roll(true)
	check(path.get_info().smooth_roll)
	near(turn.call(), 0, 2e-3)


func test_inserting_and_removing_a_knot():
	var path = winding()
	equal(path.insert_knot(8), 2)
	equal(path.get_info().knot_count, 6)
	runs_along(path, winding())
	check(path.remove_knot(2))
	equal(path.get_info().knot_count, 5)
	near(path.points_at([8.0])[0], winding().points_at([8.0])[0], 0.01)


func test_splitting_joining_and_trimming():
	var path = winding()
	var rest = path.split(9)
	near(path.length(), 9, 1e-3)
	runs_along(path, winding())
	runs_along(rest, winding(), 9)
	check(path.join(rest))
	near(path.length(), winding().length(), 1e-3)
	runs_along(path, winding())
	check(path.trim(2, 12))
	near(path.length(), 10, 1e-3)
	runs_along(path, winding(), 2)
	check(path.join(path))
	check(path.length() > 20)


func test_reversing_and_transforming():
	var path = winding()
	var copy = path.duplicate()
	check(copy.reverse())
	same_place(copy.transform_at(copy.length() - 7), path.transform_at(7))
	var turn = Quaternion(Vector3.RIGHT, 1)
	check(path.transform(Vector3.ONE, turn, Vector3.ONE * 2))
	var before = winding().transform_at(7)
	same_place(path.transform_at(14), Transform3D(Basis(turn) * before.basis, turn * before.origin * 2 + Vector3.ONE))


func test_appending():
	var path = BolidePath.new()
	for point in WINDING:
		check(path.append([point]))
	runs_along(path, BolidePath.from_points(WINDING))
	path.clear()
	check(path.is_empty())
	path.append([Vector3.ZERO, Vector3(3, 0, 0), Vector3(3, 4, 0)], false)
	near(path.length(), 7, 1e-5)


func test_fitting_a_shaky_stroke():
	seed(1)
	var stroke = PackedVector2Array()
	for i in 600:
		var place = Vector2.from_angle(i * PI / 800) * 200 if i < 400 else Vector2(0, 600 - i)
		stroke.append(place + Vector2(randf_range(-0.5, 0.5), randf_range(-0.5, 0.5)))
	var path = BolidePath.fit_2d(stroke, 1.5)
	check(path.get_info().knot_count <= 10, path.get_info())
	near(path.length(), 100 * PI + 199, 5)
	for point in stroke:
		check(path.nearest(Vector3(point.x, point.y, 0)).gap <= 1.5)
	near(path.to_curve_2d().get_baked_length(), path.length(), 0.5)
	var loop = BolidePath.fit(BolidePath.from_curve(circle(5)).even_points(200).slice(1), 0.01, true)
	near(loop.to_curve().get_baked_length(), 10 * PI, 0.1)


func test_a_bad_edit_leaves_the_path_as_it_was():
	var path = winding()
	equal(path.insert_knot(99), -1)
	logged("distance")
	refuses("index", func(): return path.remove_knot(5))
	refuses("index", func(): return path.set_knot(-1, {}))
	refuses("roll", func(): return path.set_knot(0, {roll = "much"}))
	refuses("width", func(): return path.set_knot_data(0, [{width = 2}, {width = -1}]))
	refuses("distance", func(): return path.split(-1))
	refuses("end", func(): return path.trim(5, 2))
	refuses("other is null", func(): return path.join(null))
	refuses("tolerance", func(): return BolidePath.fit(WINDING, 0))
	equal(path.get_knots(), winding().get_knots())
	equal(path.get_knot_data(), winding().get_knot_data())


func test_a_path_node_gives_its_data_to_its_children():
	for flat in [false, true]:
		var unit = either(flat, Vector2.RIGHT, Vector3.RIGHT)
		var path = made(create("BolidePath", flat), {curve = line(unit * 0, unit * 10), widths = [3.0]})
		var node = made(create("BolidePathMesh", flat), {style = BolideSweepStyle.new()}, path)
		near(node.mesh.get_aabb().size.y, 3, 1e-3)
		made(path, {widths = [1.0, 5.0], values = [Vector4.ONE]}, null)
		await frames(2)
		near(node.mesh.get_aabb().size.y, 5, 1e-3)
		var edited = path.read_path()
		edited.insert_knot(5)
		path.write_path(edited)
		equal(path.curve.point_count, 3)
		near(path.widths[1], 3, 1e-4)
		near(path.values[1], Vector4.ONE / 2, 1e-4)


func test_a_path_node_stores_all_of_an_edited_path():
	var rest = winding().split(4)
	rest.insert_knot(4)
	var node = BolidePath3D.new()
	node.write_path(rest)
	var stored = made(packed(node).instantiate())
	runs_along(stored.read_path(false), winding(), 4)
	var follower = made(BolidePathFollow3D.new(), {distance = 5, upright = false}, stored)
	same_place(follower.transform, winding().transform_at(9))
