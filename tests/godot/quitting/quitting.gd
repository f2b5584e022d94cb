extends "res://field_suite.gd"
## This runs twice. The first game quits in the middle of a save, with a later change that is in no save.

const FOLDER = "user://quitting"


func test_quitting_loses_nothing():
	var is_first = not DirAccess.dir_exists_absolute(FOLDER)
	# The runner frees its own children, so this one is the root's.
	var field = made(BolideField2D.new(), {level = LEVEL, save_folder = FOLDER, save_interval = 0}, get_tree().root)
	var id = known_rock(BolideField.open(LEVEL)).id
	if is_first:
		check(field.get_field().resize_rock(id, 5))
		field.begin_save()
		check(field.get_field().resize_rock(id, 6))
	else:
		check(field.get_field().read_sector(0, 0))
		equal(field.get_field().get_rock(id).radius, 6)
		measured("the second game has the last change")
