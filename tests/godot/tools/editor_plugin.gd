@tool
extends EditorPlugin
## Opens each scene of a project in the editor. Then it edits a scene with every node, and closes the editor.

const LEVEL = "<level version='1' seed='1'><rocks min-radius='5' max-radius='9' per-km2='900'/>%s</level>"

var checks = 0
var idle_frames = 0


## The first scan ends by loading scripts again, which would cancel a function that waits.
func _process(_delta):
	idle_frames = 0 if EditorInterface.get_resource_filesystem().is_scanning() else idle_frames + 1
	if idle_frames > 120:
		set_process(false)
		run()


func run():
	for path in scenes("res://"):
		await open(path)
	check(checks >= 3, "the demo has a scene for each area")
	await edit_nodes()
	await read_help()
	print("%d checks passed" % checks)
	await frames(10)
	get_tree().quit()


func check(holds, what):
	checks += 1
	if not holds:
		push_error("not true: " + what)


func frames(count):
	for i in count:
		await get_tree().process_frame
		await get_tree().physics_frame


func scenes(folder):
	var found = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".tscn"):
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		found += scenes(folder.path_join(inner))
	return found


func open(path):
	EditorInterface.open_scene_from_path(path)
	await frames(20)
	var root = EditorInterface.get_edited_scene_root()
	check(root != null and root.scene_file_path == path, path + " opens")
	return root


func add(parent, type, properties = {}):
	var node = ClassDB.instantiate(type)
	for key in properties:
		node.set(key, properties[key])
	node.name = type
	parent.add_child(node)
	node.owner = EditorInterface.get_edited_scene_root()
	return node


func packed(type):
	var scene = PackedScene.new()
	var root = ClassDB.instantiate(type)
	root.name = "Root"
	scene.pack(root)
	root.free()
	return scene


## What the scene dock's warning sign says about a node.
func warning(node):
	for tree in EditorInterface.get_base_control().find_children("*", "Tree", true, false):
		var item = tree.get_root() if tree.is_visible_in_tree() else null
		while item != null:
			if item.get_text(0) == node.name:
				for button in item.get_button_count(0):
					if "configuration warning" in item.get_button_tooltip_text(0, button):
						return item.get_button_tooltip_text(0, button)
			item = item.get_next_in_tree()
	return ""


func edit_nodes():
	ResourceSaver.save(packed("Node"), "res://edited.tscn")
	var root = await open("res://edited.tscn")
	for suffix in ["2D", "3D"]:
		await edit_curves(root, suffix)
		await edit_throws(root, suffix)
	var rock = add(root, "BolideAsteroid2D", {position = Vector2(-500, 0)})
	var field = add(root, "BolideField2D")
	await get_tree().create_timer(1).timeout
	check("there is no level" in warning(field), "a field without a level has a warning")
	var mass = rock.mass
	rock.radius *= 2
	field.level = BolideLevel.from_text(LEVEL % "<blob radius='9km'/>", {})
	add(root, "BolideSensor2D", {range = 500})
	var ring = add(root, "BolideField3D", {level = load("res://ring/ring.xml"), origin_y = -8800, view_range = 300})
	await get_tree().create_timer(1).timeout
	check(is_equal_approx(rock.mass, 4 * mass), "a rock follows its radius")
	check(field.get_stats().values().max() > 100, "a field is drawn")
	check(ring.get_stats().get("groups", 0) > 0 and warning(ring) == "", "a 3D field is drawn for the editor's camera")
	check(warning(field) == "" and warning(rock) == "", "the warnings go")
	for node in root.find_children("Bolide*"):
		EditorInterface.edit_node(node)
		await frames(2)
	var scene = PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, "res://saved.tscn")
	check(not "ArrayMesh" in FileAccess.get_file_as_string("res://saved.tscn"), "meshes are not saved")
	root = await open("res://saved.tscn")
	check(root.get_node("BolideTurret3D").is_on_target(), "a saved turret keeps its target")


func edit_curves(root, suffix):
	var unit = {"2D": Vector2(100, 0), "3D": Vector3.RIGHT}[suffix]
	var path = add(root, "Path" + suffix, {curve = ClassDB.instantiate("Curve" + suffix)})
	var mesh = add(path, "BolidePathMesh" + suffix)
	var follower = add(path, "BolidePathFollow" + suffix, {distance = 2 * unit.x})
	var scatter = add(path, "BolidePathScatter" + suffix, {scene = packed("Node" + suffix)})
	var lane = add(path, "BolideLane" + suffix)
	var kerb = add(lane, "BolidePathMesh" + suffix)
	var tracers = add(root, "BolideTracers" + suffix)
	await frames(3)
	path.curve.add_point(unit * 0)
	path.curve.add_point(unit * 5.5)
	await frames(3)
	check(is_equal_approx(mesh.mesh.get_aabb().size.x, 5.5 * unit.x), "a mesh follows its curve")
	check(absf(kerb.mesh.get_aabb().size.x / unit.x - 5.5) < 1e-3, "a lane follows its curve")
	if suffix == "3D":
		var fence = add(lane, "BolidePathBend3D", {piece = BoxMesh.new()})
		await frames(3)
		check(absf(fence.get_aabb().size.x - 5.5) < 1e-3, "a bent mesh follows its lane")
	add(root, "BolidePath" + suffix, {curve = path.curve})
	add(follower, "BolideTrail" + suffix)
	check(follower.position.distance_to(unit * 2) < 0.01, "a follower stands at its distance")
	check(scatter.get_copies().size() == 6, "copies follow their curve")
	check(tracers.get_child(0, true).mesh.get_surface_count() == 1, "tracers are shown")


func edit_throws(root, suffix):
	var flat = suffix == "2D"
	var ground = add(root, "StaticBody" + suffix, {position = {"2D": Vector2(0, 200), "3D": Vector3(0, -2, 0)}[suffix]})
	var shape = ClassDB.instantiate("RectangleShape2D" if flat else "BoxShape3D")
	shape.size = {"2D": Vector2(9000, 100), "3D": Vector3(90, 1, 90)}[suffix]
	add(ground, "CollisionShape" + suffix, {shape = shape})
	var marker = add(root, "Marker" + suffix)
	var shell = packed("RigidBody" + suffix)
	var thrower = add(root, "BolideThrower" + suffix, {projectile = shell, marker = marker, mark_first_impact = true})
	var turret = add(root, "BolideTurret" + suffix, {projectile = shell, target = marker})
	var grenadier = add(root, "BolideGrenadier" + suffix, {projectile = shell, target = marker})
	add(root, "BolideWell" + suffix, {surface_gravity = 0})
	await frames(5)
	check(not grenadier.is_searching(), "a grenadier rests in the editor")
	check(thrower.get_impacts().size() > 0 and marker.position.length() > 5, "a line meets the ground in " + suffix)
	var height = marker.position.y
	shape.size *= 2
	await frames(5)
	check(absf(marker.position.y - height) > (45.0 if flat else 0.45), "a line follows a shape in " + suffix)
	check(turret.is_on_target(), "a turret aims")


func read_help():
	var types = Array(ClassDB.get_class_list()).filter(func(type): return type.begins_with("Bolide"))
	var extension = ConfigFile.new()
	extension.load("res://addons/bolide/bolide.gdextension")
	for type in types:
		if ClassDB.is_parent_class(type, "Node2D") or ClassDB.is_parent_class(type, "Node3D"):
			check(load(extension.get_value("icons", type)) is Texture2D, type + " has an icon")
	for type in ["BolidePath", "BolideField"]:
		EditorInterface.get_script_editor().goto_help("class_name:" + type)
	await frames(10)
	var pages = EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false)
	var text = "".join(pages.map(func(page): return page.get_parsed_text()))
	check("at equal distances" in text and "PackedVector3Array" in text, "the help page has the doc comments")
	check("For a server" in text and "Saves the changes" in text, "a class in several files has all its help")
	check(not "Option" in text, "the help page has Godot's types")
