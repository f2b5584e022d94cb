extends SceneTree
## Writes the add-on's public API to `api.txt`, with one fact on each line.

const INTERNAL: Array[String] = ["BolideEditorPlugin", "BolideEscort", "BolideLevelExporter", "BolideLevelLoader"]


func _init() -> void:
	var file := FileAccess.open("res://api.txt", FileAccess.WRITE)
	for type: String in ClassDB.get_class_list():
		if type.begins_with("Bolide") and not type in INTERNAL:
			for fact: String in facts(type):
				file.store_line("%s: %s" % [type, fact])
	file.close()
	quit()


func facts(type: String) -> Array[String]:
	var found: Array[String] = ["extends " + ClassDB.get_parent_class(type)]
	for constant: String in ClassDB.class_get_integer_constant_list(type, true):
		found.append("const %s: %d" % [constant, ClassDB.class_get_integer_constant(type, constant)])
	for property: Dictionary in ClassDB.class_get_property_list(type, true):
		if property.type != TYPE_NIL:
			found.append(describe_property(type, property))
	for event: Dictionary in ClassDB.class_get_signal_list(type, true):
		found.append("signal %s(%s)" % [event.name, ", ".join(event.args.map(type_of))])
	for method: Dictionary in ClassDB.class_get_method_list(type, true):
		found.append_array(describe_method(method))
	return found


## A scene leaves out a value that is the default, so the default is a part of what it stores.
func describe_property(type: String, property: Dictionary) -> String:
	var fact: String = "var %s: %s" % [property.name, type_of(property)]
	if not property.usage & PROPERTY_USAGE_STORAGE:
		return fact
	var value: Variant = ClassDB.class_get_property_default_value(type, property.name)
	return "stored %s = %s" % [fact, "an object" if value is Object else var_to_str(value)]


## Each optional parameter is a fact of its own, so that one more breaks nothing.
func describe_method(method: Dictionary) -> Array[String]:
	var head: String = "%sfunc %s" % ["static " if method.flags & METHOD_FLAG_STATIC else "", method.name]
	var types: Array = method.args.map(type_of)
	var needed: int = types.size() - method.default_args.size()
	var found: Array[String] = ["%s(%s): %s" % [head, ", ".join(types.slice(0, needed)), type_of(method.return)]]
	for index: int in range(needed, types.size()):
		var value: String = var_to_str(method.default_args[index - needed])
		found.append("%s: parameter %d is %s = %s" % [head, index + 1, types[index], value])
	return found


func type_of(info: Dictionary) -> String:
	return info["class_name"] if info.type == TYPE_OBJECT else type_string(info.type)
