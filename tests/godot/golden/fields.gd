extends "res://golden_suite.gd"

const LEVEL = """<level version='1' seed='11' sector-size='2km'>
<rocks min-radius='6' max-radius='300' per-km2='30' exponent='2.3' gap='10'/>
<style name='stone' weight='3'/><style name='ice' preset='smooth'/>
<ring inner-radius='79AU' outer-radius='81AU' feather='0.5AU' density='0.4'/>
<rectangle x='-3km' y='3km' width='5km' height='3km' angle='20' feather='600'/>
<arc x='3km' y='2km' inner-radius='1.4km' outer-radius='2.8km' angle='60' span='240' feather='300' density='2'/>
<blob x='-3km' y='-3km' radius='2.6km' density='5'/>
<blob x='-3km' y='-3km' radius='900' feather='200' mode='clear'/>
<picture file='map' x='3km' y='-3km' width='4.6km' height='4.6km' density='3'/>
<rock x='3km' y='2km' radius='700' style='ice' rotation='45' spin='2' tag='9'/>
</level>"""
const PIXELS = [255, 255, 255, 255, 255, 0, 0, 0, 255, 160, 90, 0, 255, 0, 0, 0]


static func open():
	var map = Image.create_from_data(4, 4, false, Image.FORMAT_L8, PIXELS)
	return BolideField.open(BolideLevel.from_text(LEVEL, {map = map}))


func test_fields():
	var field = open()
	for distant in 2:
		for row in 12:
			for column in 12:
				var x = distant * 80 * 149597870700.0 + 1000 * column - 5500
				var y = 1000 * row - 5500
				var total = 0
				for rock in field.rocks_in_rect(x - 500, y - 500, x + 500, y + 500):
					total += Hash.new().rock(rock).value
				sum.wide([total])
	sum.wide([field.get_info().level_id])
	matches("fields")


func test_streams():
	var field = open()
	var stream = BolideStream.open(field)
	for step in 40:
		var ship = {
			x = 250 * step - 5000, y = 3000, range = 1500, coarse_range = 800, medium_range = 400, full_range = 200
		}
		for event in stream.update([ship], 64):
			sum.keys(event, "kind lod").wide([event.distance, event.sector_x, event.sector_y])
			sum.rock(event.rock if event.rock else BolideRock.new())
		var nearest = field.nearest_rock(ship.x, ship.y, 1e4)
		sum.wide([nearest.distance])
		check(
			field.move_rock(nearest.rock.id, 100 * step, 2500, 1) if step % 2 else field.destroy_rock(nearest.rock.id)
		)
		sum.id(field.add_rock(made(BolideRock.new(), {x = step, y = 2100, radius = 5})))
		sum.wide(
			[field.cast({x = ship.x, y = ship.y, direction_x = 1, direction_y = -2, max_distance = 1e14}).distance]
		)
	sum.add([field.sector_bytes(0, 1), field.dots(-2e13, -2e13, 2e13, 2e13, 300).dots])
	matches("streams")
