extends "res://golden_suite.gd"


func series_cut(index: int) -> BolideCut:
	var at := Vector2(index * 7 % 23 / 8.0 - 1.375, index * 11 % 19 / 8.0 - 1.125)
	var to := at + Vector2(0.75, 0.25)
	var cuts: Array[BolideCut] = [
		BolideCut.circle(at, 0.125),
		BolideCut.capsule(at, to, 0.125),
		BolideCut.blade(at, to),
		BolideCut.polygon([at, at + Vector2(0.5, 0), at + Vector2(0, 0.375)]),
	]
	cuts[index % 4].max_points = 200
	return cuts[index % 4]


func add_parts(parts: Array) -> void:
	for part: Dictionary in parts:
		sum.add([part.outline])


func test_carving() -> void:
	for preset: int in 3:
		var style := BolideAsteroidStyle.from_preset(preset)
		sum.add([style.outline(7, BolideAsteroidStyle.LOD_FINE), style.outline(7, BolideAsteroidStyle.LOD_FINEST)])
		var outline := style.sized_outline(7, 2)
		for index: int in range(16 * preset, 16 * preset + 16):
			var carved := BolideOutline.carve(outline, series_cut(index))
			add_parts(carved.parts)
			sum.wide([carved.removed_area])
			outline = carved.parts[0].outline
		sum.add(BolideOutline.rings(outline)).add(BolideOutline.convex_pieces(outline, 0.04))
		add_parts(BolideOutline.shatter(outline, outline[0], 1))
		for thickness: float in [0.0, 1.0]:
			sum.mesh(BolideOutline.mesh(outline, 0, preset, 0, 4, 1, thickness), true)
	matches("carving")
