extends SceneTree
## The add-on beside Godot's own classes, from GDScript. Rivals take turns, and each time is a median.

const ROUNDS: int = 21
const POINTS: int = 1000


func _initialize() -> void:
	await process_frame
	root.size = Vector2i(1920, 1080)
	print("\nChanging a curve of 5 knots and getting %d even points" % POINTS)
	for length: float in [3.6, 36.0, 360.0]:
		even_points(length)
	print("\nChanging that curve, 36 m long, and making a tube of 12 sides")
	await tube(true)
	await tube(false)
	print("\nA frame of rocks that are all in view, without the graphics driver's work")
	for count: int in [10000, 100000]:
		await batch(count)
		await field(count)
	quit()


func median(times: Array[float]) -> float:
	var sorted: Array[float] = times.duplicate()
	sorted.sort()
	return sorted[times.size() >> 1]


## The microseconds for one call of each job.
func race(jobs: Array[Callable], repeats: int) -> Array[float]:
	var medians: Array[float] = []
	var times: Array[Array] = []
	times.resize(jobs.size())
	for lap: int in ROUNDS:
		for job: int in jobs.size():
			var start: int = Time.get_ticks_usec()
			for repeat: int in repeats:
				jobs[job].call()
			times[job].append((Time.get_ticks_usec() - start) / float(repeats))
	for own: Array in times:
		medians.append(median(Array(own, TYPE_FLOAT, &"", null)))
	return medians


## A winding road with hills.
func road(length: float) -> Curve3D:
	var curve := Curve3D.new()
	for i: int in 5:
		var handle := Vector3(2.5, 0.3, 0.5 * (i - 2))
		curve.add_point(Vector3(7 * i, i % 3, 5 * (i % 2)), -handle, handle)
	var factor: float = length / BolidePath.from_curve(curve).length()
	for i: int in 5:
		curve.set_point_position(i, curve.get_point_position(i) * factor)
		curve.set_point_in(i, curve.get_point_in(i) * factor)
		curve.set_point_out(i, curve.get_point_out(i) * factor)
	return curve


## Godot bakes again after any call of a setter.
func change(curve: Curve3D) -> void:
	curve.set_point_position(2, curve.get_point_position(2))


func godots_points(curve: Curve3D) -> PackedVector3Array:
	change(curve)
	var points := PackedVector3Array()
	points.resize(POINTS)
	var step: float = curve.get_baked_length() / (POINTS - 1)
	for i: int in POINTS:
		points[i] = curve.sample_baked(step * i)
	return points


func own_points(curve: Curve3D) -> PackedVector3Array:
	change(curve)
	return BolidePath.from_curve(curve).even_points(POINTS)


## The true places, from 80,000 chords that are measured in 64 bits.
func true_points(curve: Curve3D) -> PackedVector3Array:
	const CHORDS: int = 20000
	var places := PackedVector3Array([curve.get_point_position(0)])
	var distances := PackedFloat64Array([0.0])
	var last := PackedFloat64Array([places[0].x, places[0].y, places[0].z])
	for knot: int in curve.point_count - 1:
		var from: Vector3 = curve.get_point_position(knot)
		var to: Vector3 = curve.get_point_position(knot + 1)
		var out: Vector3 = from + curve.get_point_out(knot)
		var into: Vector3 = to + curve.get_point_in(knot + 1)
		for chord: int in CHORDS:
			var squared: float = 0.0
			for axis: int in 3:
				var part: float = bezier_interpolate(
					from[axis], out[axis], into[axis], to[axis], (chord + 1.0) / CHORDS
				)
				squared += (part - last[axis]) ** 2
				last[axis] = part
			places.append(Vector3(last[0], last[1], last[2]))
			distances.append(distances[-1] + sqrt(squared))
	var points := PackedVector3Array()
	for i: int in POINTS:
		var distance: float = distances[-1] * i / (POINTS - 1)
		var after: int = clampi(distances.bsearch(distance), 1, distances.size() - 1)
		points.append(
			places[after - 1].lerp(places[after], inverse_lerp(distances[after - 1], distances[after], distance))
		)
	return points


func worst_error(points: PackedVector3Array, truth: PackedVector3Array) -> float:
	var worst: float = 0.0
	for i: int in POINTS:
		worst = maxf(worst, points[i].distance_to(truth[i]))
	return worst


func even_points(length: float) -> void:
	var curve: Curve3D = road(length)
	var times: Array[float] = race([godots_points.bind(curve), own_points.bind(curve)], 20)
	var truth: PackedVector3Array = true_points(curve)
	var errors: Array[float] = [worst_error(godots_points(curve), truth), worst_error(own_points(curve), truth)]
	print("  %.1f m: Curve3D %.1f us, Bolide %.1f us" % [length, times[0], times[1]])
	print("    %.1f times as fast" % (times[0] / times[1]))
	print("    worst error in place: Curve3D %.4f mm, Bolide %.4f mm" % [errors[0] * 1000, errors[1] * 1000])


## Both get the same number of rings. Godot builds a CSG mesh in a deferred call, which runs between two of ours.
func tube(evenly: bool) -> void:
	var curve: Curve3D = road(36)
	var path := Path3D.new()
	path.curve = curve
	var other := Path3D.new()
	other.curve = curve.duplicate()
	var own := BolidePathMesh3D.new()
	own.tolerance = 0.002
	other.add_child(own)
	root.add_child(path)
	root.add_child(other)
	var rings: int = BolidePath.from_curve(curve).points(BolideSampling.by_tolerance(own.tolerance)).size()
	own.spacing = 36.0 / (rings - 1) if evenly else 0.0

	var csg := CSGPolygon3D.new()
	var circle := PackedVector2Array()
	for side: int in 12:
		circle.append(Vector2.from_angle(side * TAU / 12) / 2)
	csg.polygon = circle
	csg.mode = CSGPolygon3D.MODE_PATH
	csg.path_interval = 36.0 / (rings - 1)
	csg.smooth_faces = true
	root.add_child(csg)
	csg.path_node = csg.get_path_to(path)

	var godots: Array[float] = []
	var owns: Array[float] = []
	for lap: int in ROUNDS:
		await process_frame
		var marks: Array[int] = []
		var mark: Callable = func() -> void: marks.append(Time.get_ticks_usec())
		mark.call_deferred()
		change(curve)
		mark.call_deferred()
		await process_frame
		godots.append(marks[1] - marks[0])
		var start: int = Time.get_ticks_usec()
		change(other.curve)
		own.refresh()
		owns.append(Time.get_ticks_usec() - start)
	var csg_mesh: Mesh = csg.get_meshes()[1]
	print("  With even rings, as CSG has them:" if evenly else "  With rings where a tolerance of 2 mm needs them:")
	print("    CSGPolygon3D %.0f us for %d triangles" % [median(godots), csg_mesh.get_faces().size() / 3.0])
	print("    BolidePathMesh3D %.0f us for %d triangles" % [median(owns), own.mesh.get_faces().size() / 3.0])
	print("    %.1f times as fast" % (median(godots) / median(owns)))
	for node: Node in [csg, path, other]:
		node.free()


## A script moves every rock, and a batch draws them.
func batch(count: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var positions := PackedVector2Array()
	var radii := PackedFloat32Array()
	for i: int in count:
		positions.append(Vector2(random.randf() * 1900, random.randf() * 1060))
		radii.append(minf(0.8 / sqrt(1 - random.randf()), 60))
	var rocks := BolideBatch.new()
	var shape: int = rocks.add_style(BolideAsteroidStyle.new())
	rocks.set_rocks(positions, radii, PackedInt64Array(range(count)), [shape], [Color.GRAY])
	var scripts: Array[float] = []
	var owns: Array[float] = []
	var canvas := Node2D.new()
	var draw: Callable = func() -> void:
		var start: int = Time.get_ticks_usec()
		for i: int in count:
			positions[i] += Vector2(0.1, 0.1)
		var moved: int = Time.get_ticks_usec()
		rocks.set_positions(positions)
		rocks.draw(canvas, null)
		scripts.append(moved - start)
		owns.append(Time.get_ticks_usec() - moved)
	canvas.draw.connect(draw)
	root.add_child(canvas)
	for lap: int in ROUNDS:
		canvas.queue_redraw()
		await process_frame
	var times: Array = [count, median(scripts) / 1000, median(owns) / 1000, owns.slice(1).max() / 1000]
	print("  BolideBatch, %d rocks: the script %.2f ms, the add-on %.2f ms and at worst %.2f once warm" % times)
	print("    ", rocks.get_stats())
	canvas.free()


## A script moves the ship, and a field does the rest. The add-on's time is the whole frame, less an empty one.
func field(count: int) -> void:
	const RANGE: float = 5000.0
	var per_km2: float = count / (PI * RANGE * RANGE / 1e6)
	var text: String = "<level version='1' seed='1'><rocks min-radius='1' max-radius='30' per-km2='%f'/>" % per_km2
	var empty: Array[float] = await frame_times(Node2D.new())
	var ship := Node2D.new()
	var sensor := BolideSensor2D.new()
	var belt := BolideField2D.new()
	sensor.range = RANGE
	belt.level = BolideLevel.from_text(text + "<rectangle width='100km' height='100km'/></level>", {})
	belt.pixels_per_meter = 0.1
	belt.collider_range = 100
	belt.player = ship
	ship.add_child(sensor)
	ship.add_child(Camera2D.new())
	root.add_child(belt)
	var times: Array[float] = await frame_times(ship, belt)
	var parts: Array = [count, times[0], times[1] - empty[1], times[2] - empty[1]]
	print("  BolideField2D, about %d rocks: the script %.3f ms, the add-on %.2f ms and at worst %.2f" % parts)
	print("    ", belt.get_stats())
	belt.free()


## The milliseconds for moving a ship at 120 m/s, and for the rest of the median and of the worst frame.
func frame_times(ship: Node2D, belt: BolideField2D = null) -> Array[float]:
	root.add_child(ship)
	while belt != null and not belt.is_settled():
		await process_frame
	var scripts: Array[float] = []
	var rests: Array[float] = []
	for lap: int in 120:
		var start: int = Time.get_ticks_usec()
		ship.position.x += 0.2
		var moved: int = Time.get_ticks_usec()
		await process_frame
		scripts.append((moved - start) / 1000.0)
		rests.append((Time.get_ticks_usec() - moved) / 1000.0)
	ship.free()
	return [median(scripts), median(rests), rests.max()]
