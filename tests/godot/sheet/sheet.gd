extends "res://suite.gd"
## The manual's sheet of 3D rocks: a row for each preset, with seeds that follow each other.

const COLUMNS = 7
const STEP = 1.95
const COLORS = [Color(0.62, 0.57, 0.52), Color(0.66, 0.6, 0.52), Color(0.54, 0.57, 0.62), Color(0.66, 0.54, 0.45)]


func place(preset, column):
	return Vector3(column - (COLUMNS - 1) / 2.0, 1.5 - preset, 0) * STEP


func stage():
	var sky = {background_mode = Environment.BG_COLOR, background_color = Color(0.02, 0.025, 0.04)}
	var camera = made(Camera3D.new(), {projection = Camera3D.PROJECTION_ORTHOGONAL, size = 4.1 * STEP, far = 5})
	camera.position.z = 2.5
	camera.environment = made(Environment.new(), sky)
	var sun = made(DirectionalLight3D.new(), {light_energy = 1.6, light_color = Color(1, 0.97, 0.92)})
	sun.look_at(Vector3(0.72, -0.46, -0.52))
	var fill = made(DirectionalLight3D.new(), {light_energy = 0.13, light_color = Color(0.6, 0.72, 1)})
	fill.look_at(Vector3(-0.8, 0.4, -0.35))


func test_every_preset_is_drawn_and_lit_from_the_suns_side():
	stage()
	get_viewport().msaa_3d = Viewport.MSAA_4X
	for preset in 4:
		var style = BolideAsteroid3DStyle.from_preset(preset)
		for column in COLUMNS:
			var rock = {style = style, seed = COLUMNS * preset + column + 1, detail = 6, color = COLORS[preset]}
			var node = made(BolideAsteroid3D.new(), rock.merged({position = place(preset, column), freeze = true}))
			if column == COLUMNS - 1:
				node.radius = 0.6
				node.seed -= 3
				for fragment in node.shatter(node.position + Vector3(-1, 1, 1)):
					fragment.position = place(preset, column).lerp(fragment.position, 1.9)
	await frames(2)
	await RenderingServer.frame_post_draw
	var image = get_viewport().get_texture().get_image()
	image.save_png("res://sheet.png")
	var shade = func(at): return image.get_pixelv(get_viewport().get_camera_3d().unproject_position(at)).r
	for preset in 4:
		var contrast = 0
		for column in COLUMNS - 1:
			var towards_sun = Vector3(-0.25, 0.15, 0)
			contrast += (
				shade.call(place(preset, column) + towards_sun) - shade.call(place(preset, column) - towards_sun)
			)
		check(contrast > 0.5, [preset, contrast])
