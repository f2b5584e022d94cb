extends "res://golden_suite.gd"

const Fields = preload("res://golden/fields.gd")


func test_mining():
	var field = Fields.open()
	for step in 24:
		var way = Vector2(4, step % 8 - 4)
		var beam = {x = -3000, y = 3000, direction_x = way.x, direction_y = way.y, max_distance = 1e14}
		var hit = field.cast(beam.merged({radius = step % 3, time = step / 4.0}))
		sum.id(hit.id).wide([hit.distance, hit.x, hit.y, hit.z]).keys(hit, "normal style flags tag")
		var from = Vector2(hit.x - beam.x, hit.y - beam.y)
		check(field.set_rock_data(hit.id, [step]) and field.tag_rock(hit.id, step))
		var carved = field.carve_rock(hit.id, BolideCut.capsule(from, from + 4 * way, 2), beam.x, beam.y, step / 4.0)
		sum.wide([carved.removed_area])
		for part in carved.parts.slice(0, 4):
			sum.id(part)
	sum.add([field.sector_bytes(-2, 1)])
	matches("mining")
