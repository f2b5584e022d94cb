extends "res://golden_suite.gd"

const LEVEL = """<level version='2' dimensions='3' seed='19' sector-size='1km'>
<rocks min-radius='8' max-radius='90' per-km3='120'/><style name='stone'/><style name='ice' preset='shard'/>
<ring x='-50km' inner-radius='40km' outer-radius='60km' thickness='3km' tilt='10'/>
<rock name='moonlet' radius='200' spin='5' tag='3'/>
</level>"""


func test_space():
	var field = BolideField.open(BolideLevel.from_text(LEVEL, {}))
	var stream = BolideStream.open(field)
	for step in 16:
		var place = {x = 500, y = 50 * step, z = 20 * step}
		var ship = place.merged({range = 400, coarse_range = 300, medium_range = 200, full_range = 100})
		for event in stream.update([ship], 64):
			sum.keys(event, "kind lod").wide([event.distance, event.sector_x, event.sector_y])
			sum.rock_3d(event.rock if event.rock else BolideRock3D.new())
		var way = {direction_x = -place.x, direction_y = -place.y, direction_z = -place.z}
		var hit = field.cast(place.merged(way).merged({max_distance = 1e4, time = step}))
		sum.id(hit.id).wide([hit.distance, hit.x, hit.y, hit.z]).keys(hit, "normal style flags tag")
		var rock = field.nearest_rock_3d(place.x, place.y, place.z, 1e4).rock
		sum.rock_3d(rock)
		if step % 2:
			check(field.move_rock_3d(rock.id, 300, 60 * step, 700, Quaternion(0, 1, 0, 0)))
		else:
			check(field.destroy_rock(rock.id))
	sum.add([field.sector_bytes(0, 0)])
	matches("space")
