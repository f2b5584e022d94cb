extends "res://golden_suite.gd"

const AU: float = 149597870700.0
const POPULATIONS: String = """<level version='2' seed='12' sector-size='2km'>
<style name='stone' color='#b0a090' weight='3'/><style name='ice' preset='smooth' color='#8cf' tag='2'/>
<style name='gold' color='#ffd23c' weight='0'/>
<rocks min-radius='8' max-radius='150' per-km2='150' gap='6'/>
<rocks name='vein' min-radius='5' max-radius='14' per-km2='600' styles='gold' tag='7'/>
<rocks name='pack' min-radius='15' max-radius='50' per-km2='900' styles='ice: 5, stone'/>
<noise width='6km' height='6km' size='900' feather='300' seed='3'/>
<ring inner-radius='79AU' outer-radius='81AU'/>
<path rocks='vein' points='-2.7km -2km, -1km -1.4km, 0 400, 2.6km 1.9km' width='400' feather='150'/>
<polygon rocks='pack' x='1.7km' y='-1.7km' points='-900 -800, 900 -600, 700 900, 100 0, -800 300'/>
<rock name='base' x='-1.5km' y='1.5km' radius='300' style='ice'/>
</level>"""
const BELTS: String = """<level version='2' dimensions='3' seed='13' sector-size='2km'>
<style name='stone' weight='3'/><style name='ice' preset='shard' color='#8cf' tag='2'/>
<rocks min-radius='8' max-radius='90' per-km3='400' gap='6'/>
<rocks name='far' min-radius='20' max-radius='60' per-km3='3'/>
<ring inner-radius='400' outer-radius='1km' thickness='200' tilt='30' tilt-axis='50' feather='80'/>
<shell z='300' inner-radius='150' outer-radius='250' density='40'/>
<noise z='-600' width='2km' height='2km' thickness='500' size='400' density='0.3'/>
<path points='-900 0 900, 0 -700 500, 900 0 0' width='200'/>
<ring rocks='far' inner-radius='79AU' outer-radius='81AU' thickness='1AU' tilt='10'/>
<rock name='base' z='-100' radius='70' rotation='40' tilt='25' spin='3' style='ice'/>
</level>"""


func test_populations() -> void:
	var field: BolideField = BolideField.open(BolideLevel.from_text(POPULATIONS, {}))
	for row: int in 7:
		for column: int in 6:
			var x: float = (80 * AU if row == 6 else 0.0) + 1000 * column - 2500
			var y: float = 1000 * row - 2500
			var total: int = 0
			for rock: BolideRock in field.rocks_in_rect(x - 500, y - 500, x + 500, y + 500):
				total += Hash.new().rock(rock).value
			sum.wide([total])
	matches("populations")


func test_belts() -> void:
	var field: BolideField = BolideField.open(BolideLevel.from_text(BELTS, {}))
	for distant: int in 2:
		var x: float = distant * 80 * AU
		var z: float = distant * 5e10
		var total: int = 0
		for rock: BolideRock3D in field.rocks_in_sphere(x, 0, z, 2000):
			total += Hash.new().rock_3d(rock).get("value")
		sum.wide([total]).add([field.dots_3d(x, 0, z, 2000, 200).dots])
	matches("belts")
