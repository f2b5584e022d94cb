extends "res://golden_suite.gd"

const ORIGIN = Vector3(3, 0.125, -0.25)


func add_measures(measures):
	var axes = measures.inertia_rotation
	sum.wide([measures.volume]).keys(measures, "center radius inertia")
	sum.add([axes.x, axes.y, axes.z, axes.w, measures.area])


func test_rocks3d():
	for number in 48:
		var key = number if number % 3 != 0 else ~number
		var detail = number >> 2 if number < 16 else 1
		var style = BolideAsteroid3DStyle.from_preset(number % 4)
		sum.mesh(style.mesh(key, detail), true)
		add_measures(style.measure(key, detail))
		sum.keys(style.cast_ray(key, ORIGIN, Vector3(-1, 0, 0.0625), 9), "position normal distance")
		if number % 16 != (number >> 4) + 1:
			continue
		sum.add([style.errors([key]), style.hull(key, 64 if number == 1 else 16)])
		for fragment in BolideSolid.shatter(style.mesh(key, 1).arrays, ORIGIN, key, 3, 0.85, 8):
			add_measures(fragment)
			sum.add([fragment.hull])
			var arrays = fragment.mesh.arrays
			for first in range(0, arrays[Mesh.ARRAY_INDEX].size(), 3):
				for corner in [0, 2, 1]:
					sum.add([arrays[Mesh.ARRAY_VERTEX][arrays[Mesh.ARRAY_INDEX][first + corner]]])
	matches("rocks3d")
