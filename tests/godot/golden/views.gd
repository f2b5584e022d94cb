extends "res://golden_suite.gd"

const LEVEL = """<level version='2' dimensions='3' seed='7' sector-size='2km'>
<rocks min-radius='2' max-radius='12' per-km3='20000' max-spin='60'/>
<style preset='rocky' color='#c0a080'/>
<ring inner-radius='70AU' outer-radius='90AU' thickness='100'/></level>"""


func test_views():
	var view = BolideView.open(BolideField.open(BolideLevel.from_text(LEVEL, {})))
	var camera = {origin_x = 1.2e13, range = 400, height_pixels = 240, own_pixels = 8, budget = 100000, max_detail = 3}
	for frame in range(1, 41):
		var drawn = view.update(camera.merged({x = 1.2e13 + 4 * frame, time = 2.5 * frame}))
		sum.add([drawn.transforms])
		for group in drawn.groups:
			sum.wide([group.key]).keys(group, "mesh kind style detail first count")
		for group in drawn.groups if frame % 20 == 0 else []:
			sum.mesh(view.get_mesh(group.mesh), true)
	matches("views")
