extends "res://field_suite.gd"

const TWO_STYLES = """<level version='2'><rocks min-radius='10' max-radius='20' per-km2='1'/>
<style name='ice' preset='smooth' color='#00ffff'/><style name='gold' preset='smooth' color='#ffff00'/>
<rock name='a' x='160' y='-180' radius='120' style='ice' rotation='70'/>
<rock name='b' x='480' y='-180' radius='120' style='gold' rotation='200'/></level>"""
const ICE = Vector2(160, 180)
const GOLD = Vector2(480, 180)


func shot(title):
	await frames(6)
	await RenderingServer.frame_post_draw
	var image = get_viewport().get_texture().get_image()
	image.save_png("res://%s.png" % title)
	return image


func two_rocks(properties = {}):
	return scene(properties.merged({level = BolideLevel.from_text(TWO_STYLES, {}), color = Color.WHITE}))


func test_styles_have_their_colours_and_scars_show():
	var node = two_rocks()
	node.carve_rock(node.cast(ICE, ICE).id, BolideCut.circle(ICE, 20))
	var image = await shot("field-carved")
	equal(image.get_pixelv(ICE + Vector2(17, 0)), Color.BLACK)
	equal([image.get_pixelv(ICE + Vector2(23, 0)), image.get_pixelv(GOLD)], [Color.CYAN, Color.YELLOW])


func test_a_texture_holds_still_when_a_part_breaks_off():
	var fade = made(GradientTexture2D.new(), {gradient = Gradient.new(), fill_to = Vector2(1, 1)})
	var node = two_rocks({texture = fade})
	var before = await shot("field-whole")
	var blade = BolideCut.blade(ICE + Vector2(15, -150), ICE + Vector2(15, 150), 6)
	equal(node.carve_rock(node.cast(ICE, ICE).id, blade).parts.size(), 1)
	var after = await shot("field-parted")
	equal(after.get_pixelv(ICE + Vector2(15, 0)), Color.BLACK)
	for offset in [Vector2(-40, 20), Vector2(0, -30), Vector2(30, 30), Vector2(45, -20)]:
		check(before.get_pixelv(ICE + offset).g > 0.1)
		near(after.get_pixelv(ICE + offset).g, before.get_pixelv(ICE + offset).g, 0.01)


func test_a_dome_takes_light_from_each_side():
	var node = two_rocks({dome = 1})
	node.carve_rock(node.cast(ICE, ICE).id, BolideCut.circle(ICE, 10))
	made(CanvasModulate.new(), {color = Color(0.2, 0.2, 0.2)})
	var sun = made(DirectionalLight2D.new(), {height = 0.3})
	for quarter in 4:
		sun.rotation = quarter * PI / 2
		var image = await shot("field-lit")
		var sunward = Vector2.UP.rotated(sun.rotation) * 45
		for center in [ICE, GOLD]:
			var sides = [image.get_pixelv(center + sunward).g, image.get_pixelv(center - sunward).g]
			check(sides[0] > sides[1] + 0.2, [quarter, center, sides])
	node.dome = 0
	var flat = await shot("field-flat")
	equal(flat.get_pixelv(GOLD + Vector2(45, 0)), flat.get_pixelv(GOLD - Vector2(45, 0)))


func test_a_loose_rock_and_its_parts_take_light() -> void:
	var settings := {dome = 1, radius = 120, color = Color.WHITE, position = ICE, gravity_scale = 0}
	var rock: BolideAsteroid2D = made(BolideAsteroid2D.new(), settings)
	rock.carve(BolideCut.blade(ICE + Vector2(-200, 15), ICE + Vector2(200, 15), 20))
	made(CanvasModulate.new(), {color = Color(0.2, 0.2, 0.2)})
	var sun: DirectionalLight2D = made(DirectionalLight2D.new(), {height = 0.3})
	for side: int in [1, -1]:
		sun.rotation = 0.0 if side == 1 else PI
		var image: Image = await shot("rock-lit")
		var sunward := Vector2.UP * 45 * side
		check(image.get_pixelv(ICE + sunward).g > image.get_pixelv(ICE - sunward).g + 0.2)
