extends "res://space_suite.gd"

const LONE = "<level version='2' dimensions='3'><style color='#ff8000'/><rock x='0' y='0' z='0' radius='1'/></level>"


func shot():
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()


func is_rock(color):
	return color.r > color.b + 0.02


func test_what_is_drawn_is_what_casts_hit():
	var node = space({own_pixels = 2, max_meshes = 1000, view_range = 200, time = 100})
	made(DirectionalLight3D.new())
	Engine.time_scale = 0
	await settle(node)
	var image = await shot()
	Engine.time_scale = 1
	image.save_png("res://field-3d.png")
	var camera = get_viewport().get_camera_3d()
	var counts = {true: 0, false: 0}
	var rocks = 0
	for index in 4000:
		var at = Vector2i(index * 37 % image.get_width(), index * 53 % (image.get_height() - 1))
		var hit = node.cast(Vector3.ZERO, camera.project_ray_normal(Vector2(at) + Vector2(0.5, 0.5)) * 150)
		if hit:
			var color = image.get_pixelv(at)
			counts[is_rock(color) or color.v < 0.1] += 1
			rocks += 1
	measured("%d of %d rays that hit a rock are on a pixel of one" % [counts[true], rocks])
	check(rocks > 40 and counts[true] > 0.95 * rocks, counts)


## Each frame's outline is compared with the last one's, scaled by the step. A pixel's own size is part of each jump.
func test_no_frame_of_an_approach_changes_more_than_the_rim_of_a_rock():
	var flat = made(StandardMaterial3D.new(), {shading_mode = 0, albedo_color = Color.RED})
	var node = space({level = BolideLevel.from_text(LONE, {}), material = flat, collider_range = 0, view_range = 2000})
	var worst = 0
	var kinds = {}
	var last = []
	node.player.position.z = 400
	await settle(node)
	while node.player.position.z > 4:
		node.player.position.z *= 0.98
		var image = await shot()
		var reaches = []
		for spoke in 16:
			var reach = 0.0
			while is_rock(image.get_pixelv(Vector2(320, 180) + Vector2.from_angle(spoke * TAU / 16) * reach)):
				reach += 0.25
			reaches.append(reach)
			worst = maxf(worst, absf(reach - last[spoke] / 0.98) if last else 0.0)
		last = reaches
		var stats = node.get_stats()
		kinds[[stats.dust, stats.pooled, stats.own]] = true
	measured("on the way from dust to its own shape, a rock's outline jumped by %.2f pixels at most" % worst)
	check(kinds.size() == 3 and worst < 2.5, [kinds, worst])
