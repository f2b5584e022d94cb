extends "res://suite.gd"

const CONTENTS: String = """<style name='stone'/><style name='glacé' preset='smooth' color='#ff8000' tag='4'/>
<rock name='base' radius='9' style='glacé'/><rock x='50' radius='2'/></level>"""


func open(dimensions: int) -> BolideField:
	return BolideField.open(BolideLevel.from_text("<level version='2' dimensions='%d'>" % dimensions + CONTENTS, {}))


func test_styles_and_placed_rocks_are_found_by_name_and_tag() -> void:
	var field: BolideField = open(2)
	equal(field.find_styles("glacé"), PackedInt32Array([1]))
	equal(field.find_styles("", 4), PackedInt32Array([1]))
	equal(field.find_styles("gold"), PackedInt32Array())
	equal(field.get_style_color(1).to_html(), "ff8000ff")
	equal(field.find_placed_rocks("").size(), 2)
	equal(field.find_placed_rocks("", 4), field.find_placed_rocks("base"))
	check(field.destroy_rock(field.find_placed_rocks("base")[0]))
	equal(field.rocks_in_circle(0, 0, 99).size(), 1)


func test_a_level_in_3d_has_3d_styles() -> void:
	var field: BolideField = open(3)
	var info: Dictionary = field.get_info()
	equal([info.version, info.dimensions, info.min_z, info.max_z], [2, 3, -9.0, 9.0])
	equal(field.get_style_3d(1).max_aspect, BolideAsteroid3DStyle.from_preset(1).max_aspect)
