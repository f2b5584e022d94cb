extends "res://space_suite.gd"
## What must hold of every class of the add-on, whenever one is added.

const Api = preload("res://tools/list_api.gd")
const NUMBERS = [NAN, INF, -1.0, 0.0, 1e-30, 1e30]
const INTEGERS = [-1, 0, 1 << 40, -(1 << 62), 1 << 31, 99]


func types():
	var is_public = func(type): return type.begins_with("Bolide") and not type in Api.INTERNAL
	return Array(ClassDB.get_class_list()).filter(is_public)


## Without those that get and set a property.
func methods(type):
	var properties = ClassDB.class_get_property_list(type, true).map(func(property): return property.name)
	var is_own = func(method): return not method.name.substr(4) in properties
	return ClassDB.class_get_method_list(type, true).filter(is_own)


func test_every_class_method_and_signal_has_a_test():
	var text = ""
	for folder in ["suites", "golden", "physics", "colliders", "aiming", "pictures"]:
		for file in DirAccess.get_files_at("res://" + folder):
			text += FileAccess.get_file_as_string("res://%s/%s" % [folder, file])
	text += FileAccess.get_file_as_string("res://field_suite.gd")
	text += FileAccess.get_file_as_string("res://space_suite.gd")
	for type in types():
		check(type.trim_suffix("2D").trim_suffix("3D") in text, type + " has no test")
		for member in methods(type) + ClassDB.class_get_signal_list(type, true):
			check("." + member.name in text, "%s.%s has no test" % [type, member.name])


## An object of a class that works, so that a bad value gets as far as it can.
func sound(type):
	var flat = type.ends_with("2D")
	var makers = {
		BolideField = func(): return BolideField.open(LEVEL),
		BolideStream = func(): return BolideStream.open(sound("BolideField")),
		BolideView = func(): return BolideView.open(BolideField.open(RING)),
		BolidePath = func(): return BolidePath.from_curve(circle(5)),
		BolideField2D = scene,
		BolideField3D = space.bind({view_range = 100, collider_range = 20}),
	}
	if type in makers:
		return makers[type].call()
	if type == "BolideBody":
		return BolideBody.launch(BolidePhysics.new(), BolideBall.new(), Vector3.UP, Vector3.ONE, Vector3.ZERO)
	var object = ClassDB.instantiate(type) if ClassDB.can_instantiate(type) else null
	if object is BolideScene:
		object.add_plane(Vector3.DOWN, Vector3.UP, null)
	if object is BolideFlight:
		object.follow(sound("BolideScene"), BolidePhysics.new(), BolideBall.new(), Vector3.UP, Vector3.ONE)
	if object is Node:
		var target = made(create("Node", flat), {position = either(flat, Vector2(500, 0), Vector3(9, 0, 0))})
		var settings = {projectile = packed(ball(flat)), scene = packed(create("Node", flat)), target = target}
		settings.merge({piece = BoxMesh.new(), curve = circle(5, flat)})
		for key in settings:
			object.set(key, settings[key])
		made(object, {}, made(create("Path", flat), {curve = circle(5, flat)}))
	return object


func bad(info, turn):
	var number = NUMBERS[turn]
	var values = {
		TYPE_INT: INTEGERS[turn],
		TYPE_FLOAT: number,
		TYPE_VECTOR2: Vector2.ONE * number,
		TYPE_VECTOR3: Vector3.ONE * number,
		TYPE_QUATERNION: Quaternion(number, number, number, 1),
		TYPE_PACKED_INT32_ARRAY: [0, 0, INTEGERS[turn]],
		TYPE_RECT2: Rect2(Vector2.ZERO, Vector2.ONE * number),
		TYPE_COLOR: Color(number, number, number),
		TYPE_PACKED_FLOAT32_ARRAY: [number],
		TYPE_PACKED_FLOAT64_ARRAY: [number],
		TYPE_PACKED_VECTOR2_ARRAY: [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE * number],
		TYPE_PACKED_VECTOR3_ARRAY: [Vector3.ZERO, Vector3.RIGHT, Vector3.ONE * number],
		TYPE_PACKED_VECTOR4_ARRAY: [Vector4.ONE * number],
		TYPE_ARRAY: Array([{}], TYPE_DICTIONARY, &"", null) if info.hint_string == "Dictionary" else [number],
	}
	return type_convert(values.get(info.type), info.type) if info.type != TYPE_OBJECT else null


func plain(info):
	if info.type == TYPE_OBJECT and info["class_name"].begins_with("Bolide"):
		return sound(info["class_name"])
	return type_convert(1, info.type) if info.type in [TYPE_INT, TYPE_FLOAT] else bad(info, 3)


## An error of Godot's own, or a panic, shows that a bad value got through.
func only_own_errors(what):
	var messages = get_parent().errors.messages
	check(messages.all(func(message): return message.begins_with("Bolide: ")), [what, messages])
	messages.clear()


func clear_scene():
	for node in get_children() + get_parent().get_children():
		if node != self and is_instance_valid(node):
			node.free()


func test_no_argument_gets_past_the_checks():
	for type in types():
		for method in methods(type):
			for index in method.args.size():
				for turn in NUMBERS.size():
					var arguments = method.args.map(plain)
					arguments[index] = bad(method.args[index], turn)
					if method.flags & METHOD_FLAG_STATIC:
						Callable(ClassDB, "class_call_static").callv([type, method.name] + arguments)
					else:
						sound(type).callv(method.name, arguments)
					only_own_errors([type, method.name, arguments])
					clear_scene()


func test_no_property_gets_past_the_checks():
	for type in types():
		for property in ClassDB.class_get_property_list(type, true):
			if not property.usage & (PROPERTY_USAGE_STORAGE | PROPERTY_USAGE_SCRIPT_VARIABLE) or type == "BolideMesh":
				continue
			for turn in NUMBERS.size():
				var object = sound(type)
				object.set(property.name, bad(property, turn))
				await steps(3)
				for method in methods(type).filter(func(own): return not own.flags & METHOD_FLAG_STATIC):
					object.callv(method.name, method.args.map(plain))
				only_own_errors([type, property.name, bad(property, turn)])
				clear_scene()
