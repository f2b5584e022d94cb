extends SceneTree
## Plays each game with the keyboard, and checks what happens.
## Given a folder after `--`, it plays only the start of each, and saves a screenshot there.

var _failed: bool
var _is_short: bool = not OS.get_cmdline_user_args().is_empty()


func _initialize() -> void:
	seed(1)
	RenderingServer.render_loop_enabled = false
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	await _wait(0.1)
	await _race()
	await _hold(KEY_2, 0.1)
	await _mine()
	await _hold(KEY_3, 0.1)
	await _besiege()
	await _hold(KEY_4, 0.1)
	await _overtake()
	await _hold(KEY_5, 0.1)
	await _dodge()
	await _hold(KEY_6, 0.1)
	await _sling()
	await _hold(KEY_7, 0.1)
	await _fly()
	if not _failed:
		print("The tour has passed.")
	quit(int(_failed))


func _race() -> void:
	var player: BolidePathFollow3D = current_scene.get_node("%Player")
	var hits: Array[Vector3] = []
	current_scene.get_node("%Guns").hit.connect(func(at: Vector3, _ship: Node3D) -> void: hits.append(at))
	await _wait(1.0)
	await _hold(KEY_SPACE, 0.25)
	await _picture("curves")
	if _is_short:
		return
	await _hold(KEY_D, 0.5)
	_check(player.lane > 1.0, "D steers right")
	await _wait(120.0)
	_check(hits.size() == 5, "each shot of a salvo hits")
	_check(_text("Details").begins_with("LAP 3") and _text("Banner").begins_with("YOU"), "the race ends")


func _mine() -> void:
	await _wait(0.5)
	await _hold(KEY_A, 0.04)
	await _hold(KEY_E, 1.8)
	await _hold(KEY_D, 0.04)
	await _hold(KEY_E, 0.8)
	await _hold(KEY_D, 0.04)
	_press(KEY_E, true)
	await _wait(0.6)
	await _picture("asteroids")
	_press(KEY_E, false)
	if _is_short:
		return
	await _wait(5.0)
	_check(not _text("Score").begins_with("0"), "the beam digs out ore")
	var field: BolideField2D = current_scene.get_node("%Field")
	var origin: float = field.origin_x
	var first: BolideRock = field.get_field().nearest_rock(origin + 400.0, 105.0, 1.0, 130.0).rock
	var scarred: PackedVector2Array = field.get_field().rock_outline(first)
	await _hold(KEY_R, 0.5)
	field = current_scene.get_node("%Field")
	_check(first.flags & BolideRock.FLAG_CARVED != 0, "the beam carves the first rock")
	_check(field.get_field().rock_outline(first) == scarred, "the first rock keeps its scars")
	_press(KEY_SPACE, true)
	await _wait(1.65)
	await _hold(KEY_W, 60.0)
	_press(KEY_SPACE, false)
	_check(not _text("Score").begins_with("0"), "the ship collects ore")
	_check(field.origin_x != origin, "the origin follows the ship")
	await _hold(KEY_R, 0.5)
	field = current_scene.get_node("%Field")
	_check(field.get_field().get_rock(first.id) == null, "the first rock stays gone")


func _besiege() -> void:
	await _wait(2.0)
	_check(_text("Score") == "0 / 4", "the towers stand")
	await _hold(KEY_A, 0.2)
	await _hold(KEY_SPACE, 0.1)
	await _hold(KEY_D, 1.33)
	await _hold(KEY_S, 0.5)
	await _wait(0.6)
	await _hold(KEY_SPACE, 0.75)
	await _picture("throws")
	if _is_short:
		return
	await _wait(10.0)
	_check(not _text("Score").begins_with("0"), "a shot knocks a gem down")
	_check(not _text("Details").ends_with(" 0"), "the turret hits balloons")


func _overtake() -> void:
	var player: BolidePathFollow3D = current_scene.get_node("%Player")
	await _wait(0.8)
	await _hold(KEY_A, 0.4)
	_check(player.get_parent().name == "Inner", "A changes to the lane on the left")
	await _picture("lanes")
	if _is_short:
		return
	await _wait(20.0)
	_check(player.speed < 12.0, "a kart ahead holds the player up")
	var overtaken: int = _text("Score").to_int()
	await _hold(KEY_D, 3.0)
	_check(_text("Score").to_int() > overtaken, "the player overtakes in a free lane")


func _dodge() -> void:
	await _wait(2.0)
	await _picture("artillery")
	if _is_short:
		return
	await _wait(12.0)
	_check(_text("Score").to_int() > 0, "a truck that stands still is hit")
	await _hold(KEY_W, 2.0)
	await _wait(5.0)
	_check("BLOCKED" in _text("Details"), "the howitzer can't reach under the roof")


func _sling() -> void:
	await _wait(0.2)
	await _hold(KEY_SPACE, 2.2)
	await _picture("slingshot")
	if _is_short:
		return
	await _wait(10.0)
	_check(_text("Score").to_int() == 1, "a probe swings round the planet to the beacon")
	_check(not _text("Details").ends_with(" 0"), "the station hits the launcher")


func _fly() -> void:
	var field: BolideField3D = current_scene.get_node("%Field")
	var destroyed: Array[BolideRock3D] = []
	field.rock_destroyed.connect(destroyed.append)
	await _wait(2.8)
	_press(KEY_SPACE, true)
	await _wait(1.4)
	# This picture is of the view alone.
	(current_scene.get_node("%Hud") as CanvasLayer).hide()
	await _picture("ring")
	await _wait(0.0 if _is_short else 20.0)
	_press(KEY_SPACE, false)
	if _is_short:
		return
	_check(destroyed.size() > 5 and _text("Score").to_int() == destroyed.size(), "the tracers break rocks")
	_check(field.origin_x != 0.0, "the origin follows the ship")
	await _hold(KEY_R, 0.5)
	field = current_scene.get_node("%Field")
	var first: BolideRock3D = destroyed[0]
	_check(field.get_field().rocks_in_sphere(first.x, first.y, first.z, 0.0).is_empty(), "a broken rock stays gone")


func _check(holds: bool, what: String) -> void:
	if not holds:
		_failed = true
		push_error("Not true: " + what)


func _text(label: String) -> String:
	return (current_scene.get_node("%Hud").get_node("%" + label) as Label).text


func _press(key: Key, pressed: bool) -> void:
	var event: InputEventKey = InputEventKey.new()
	event.physical_keycode = key
	event.pressed = pressed
	Input.parse_input_event(event)


func _hold(key: Key, seconds: float) -> void:
	_press(key, true)
	await _wait(seconds)
	_press(key, false)


func _wait(seconds: float) -> void:
	await create_timer(seconds).timeout


func _picture(area: String) -> void:
	RenderingServer.render_loop_enabled = true
	await _wait(0.06)
	RenderingServer.render_loop_enabled = false
	for folder: String in OS.get_cmdline_user_args():
		var saved: Error = root.get_texture().get_image().save_png(folder.path_join("godot-%s.png" % area))
		_check(saved == OK, "the screenshot is saved")
