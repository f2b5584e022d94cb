extends "res://collider_suite.gd"

const CORNERS = [Vector3(-2, 0, -2), Vector3(2, 0.5, -2), Vector3(0, 1, 2), Vector3(0, -1, 0)]
const OUTLINE = [Vector2(-200, 0), Vector2(30, -80), Vector2(200, -20), Vector2(0, 100)]
const PLACES_2D = [Vector2(-53, -800), Vector2(11, -800), Vector2(62, -800), Vector2(700, -800)]
const PLACES_3D = [Vector3(-0.53, 8, 0.1), Vector3(0.11, 8, -0.37), Vector3(0.62, 8, 0.2), Vector3(7, 8, 0)]


func height_map(width, depth):
	var shape = made(HeightMapShape3D.new(), {map_width = width, map_depth = depth})
	shape.map_data = range(width * depth).map(func(i): return sin(i * 2.4) * 0.3)
	return shape


func test_every_shape_of_godot():
	var rounds = [
		made(SphereShape3D.new(), {radius = 1.5}),
		made(CapsuleShape3D.new(), {radius = 1, height = 4}),
		made(CylinderShape3D.new(), {radius = 1.2, height = 3}),
		made(WorldBoundaryShape3D.new(), {plane = Plane(Vector3(0.6, 0.8, 0), 0.5)}),
		made(CircleShape2D.new(), {radius = 150}),
		made(CapsuleShape2D.new(), {radius = 100, height = 400}),
	]
	var others = [
		made(BoxShape3D.new(), {size = Vector3(3, 1, 2)}),
		made(ConvexPolygonShape3D.new(), {points = CORNERS}),
		made(SphereMesh.new(), {radius = 2, height = 3, radial_segments = 12, rings = 6}).create_trimesh_shape(),
		height_map(4, 4),
		height_map(5, 3),
		made(WorldBoundaryShape2D.new(), {normal = Vector2(0.28, -0.96), distance = 50}),
		made(RectangleShape2D.new(), {size = Vector2(300, 100)}),
		made(SegmentShape2D.new(), {a = OUTLINE[0], b = OUTLINE[2]}),
		made(ConvexPolygonShape2D.new(), {points = OUTLINE}),
		made(ConcavePolygonShape2D.new(), {segments = [0, 1, 1, 2, 3, 0].map(func(i): return OUTLINE[i])}),
	]
	var tested = ["SeparationRayShape2D", "SeparationRayShape3D"]
	for shape in rounds + others:
		var flat = shape is Shape2D
		var one = either(flat, Vector2.ONE, Vector3.ONE)
		var turned = {rotation = either(flat, 0.3, Vector3(0.1, 0.7, 0.3)), position = either(flat, 20, 0.2) * one}
		var scales = [one, one * 1.5]
		if shape in others:
			scales += [either(flat, Vector2(1.5, 0.7), Vector3(1.5, 0.7, 1.2))]
		for scale in scales:
			var body = solid(shape, turned, {scale = scale, position = -0.5 * turned.position})
			await steps(2)
			check(agrees(either(flat, PLACES_2D, PLACES_3D), "%s at %s" % [shape.get_class(), scale]) >= 2)
			body.free()
		tested.append(shape.get_class())
	for type in ClassDB.get_inheriters_from_class("Shape2D") + ClassDB.get_inheriters_from_class("Shape3D"):
		check(type in tested, type + " has no test")


func test_mirrored_and_skewed_shapes():
	var body = solid(made(ConvexPolygonShape2D.new(), {points = OUTLINE}), {scale = Vector2(-1, 1), skew = 0.2})
	await steps(2)
	equal(agrees(PLACES_2D, "a mirrored polygon"), 3)
	for shape in [
		made(ConvexPolygonShape3D.new(), {points = CORNERS}), made(BoxShape3D.new(), {size = Vector3.ONE * 2})
	]:
		body = solid(shape, {scale = Vector3(-1, 1, 1), rotation = Vector3(0, 0, 0.2)})
		await steps(2)
		equal(agrees(PLACES_3D, "a mirrored shape"), 3)
		body.free()


## Throws a real ball up through the origin, and gives the height of its line's first impact in metres.
func first_height_from_below(flat):
	var node = probe(flat)
	var pose = {
		position = either(flat, Vector2(0, 200), Vector3.DOWN * 2), speed = either(flat, 900, 9), max_contacts = -1
	}
	made(node, pose.merged({rotation = either(flat, -1.56, Vector3.RIGHT * 1.56)}), null)
	await steps(3)
	var body = node.throw()
	await node.fuse_ended
	if node.get_end().collider != null:
		near(body.position, node.get_end().position, either(flat, 10, 0.1))
	body.free()
	return snappedf(node.get_impacts()[0].position.y / either(flat, -100, 1), 0.1)


func test_a_ball_passes_the_back_of_a_mesh():
	var mesh = made(PlaneMesh.new(), {size = Vector2(9, 9)}).create_trimesh_shape()
	solid(mesh)
	near(await first_height_from_below(false), 0.1, 1e-6)
	mesh.backface_collision = true
	near(await first_height_from_below(false), -0.1, 1e-6)


func test_a_ball_passes_a_one_way_platform():
	var rectangle = made(RectangleShape2D.new(), {size = Vector2(900, 20)})
	var segment = made(SegmentShape2D.new(), {a = Vector2(-400, -10), b = Vector2(400, -10)})
	for shape in [rectangle, segment]:
		var body = solid(shape, {}, {one_way_collision = true})
		near(await first_height_from_below(true), 0.2, 1e-6)
		body.get_child(0).one_way_collision = false
		check(await first_height_from_below(true) < 0.05)
		body.free()


func test_a_separation_ray_and_an_area_are_no_surfaces():
	solid(SeparationRayShape3D.new())
	solid(SeparationRayShape2D.new())
	made(CollisionShape3D.new(), {shape = BoxShape3D.new()}, made(Area3D.new()))
	await steps(2)
	equal([drop(Vector3.UP * 5), drop(Vector2.UP * 500)], [{}, {}])


func test_a_soft_body_is_passed_over():
	made(SoftBody3D.new(), {mesh = PlaneMesh.new(), position = Vector3.UP})
	var under = block(Vector3.DOWN * 3, Vector3.ONE)
	await steps(2)
	equal(drop(Vector3.UP * 5).collider, under)


func test_a_hole_takes_only_the_triangles_that_touch_it():
	var shape = made(HeightMapShape3D.new(), {map_width = 5, map_depth = 5})
	shape.map_data = range(25).map(func(i): return NAN if i == 12 else 0.0)
	solid(shape, {scale = Vector3.ONE * 2})
	await steps(2)
	var places = [Vector2(0.5, 0.5), Vector2(-1.5, 1.5), Vector2(1.5, 1.5), Vector2(-1.5, -1.5), Vector2(3, 3)]
	var hits = places.map(func(at): return not drop(Vector3(at.x, 3, at.y)).is_empty())
	equal(hits, [false, false, true, true, true])
	var space = get_viewport().find_world_3d().direct_space_state
	var ray = func(at): return PhysicsRayQueryParameters3D.create(Vector3(at.x, 3, at.y), Vector3(at.x, -3, at.y))
	equal(places.map(func(at): return not space.intersect_ray(ray.call(at)).is_empty()), hits)


func test_csg():
	var csg = made(CSGSphere3D.new(), {radius = 2, radial_segments = 16, use_collision = true})
	await steps(3)
	equal(agrees(PLACES_3D, "CSG"), 3)
	equal(drop(PLACES_3D[0]).collider, csg)
	made(
		CSGBox3D.new(), {size = Vector3(2, 3, 2), position = Vector3.UP * 2, operation = csg.OPERATION_SUBTRACTION}, csg
	)
	await steps(3)
	near(drop(PLACES_3D[0]).position.y, 0.6, 0.01)


func test_a_grid_map():
	var library = MeshLibrary.new()
	library.create_item(0)
	library.set_item_shapes(0, [made(BoxShape3D.new(), {size = Vector3.ONE * 2}), Transform3D.IDENTITY])
	var grid = made(GridMap.new(), {mesh_library = library, position = Vector3(0, 0, -1)})
	for x in range(-2, 2):
		grid.set_cell_item(Vector3i(x, x, 0), 0)
	await steps(3)
	equal(agrees(PLACES_3D, "a grid map"), 3)
	equal(drop(PLACES_3D[0]).collider, grid)
	grid.set_cell_item(Vector3i(-1, -1, 0), GridMap.INVALID_CELL_ITEM)
	await steps(3)
	equal(agrees(PLACES_3D, "a changed grid map"), 2)


func test_a_tile_map_layer():
	var tiles = made(TileSet.new(), {tile_size = Vector2i(100, 100)})
	tiles.add_physics_layer()
	var texture = ImageTexture.create_from_image(Image.create(100, 100, false, Image.FORMAT_L8))
	var source = made(TileSetAtlasSource.new(), {texture = texture, texture_region_size = tiles.tile_size})
	tiles.add_source(source, 0)
	source.create_tile(Vector2i.ZERO)
	var tile = source.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-50, 0), Vector2(50, -50), Vector2(50, 50), Vector2(-50, 50)])
	var layer = made(TileMapLayer.new(), {tile_set = tiles})
	for x in range(-2, 2):
		layer.set_cell(Vector2i(x, x), 0, Vector2i.ZERO)
	await steps(3)
	equal(agrees(PLACES_2D, "tiles"), 3)
	equal(drop(PLACES_2D[0]).collider, layer)
	layer.erase_cell(Vector2i(-1, -1))
	await steps(3)
	equal(agrees(PLACES_2D, "changed tiles"), 2)
	layer.position.x = -50
	check(await first_height_from_below(true) < -1)
	tile.set_collision_polygon_points(0, 0, [Vector2(-50, -50), Vector2(50, -50), Vector2(50, 0), Vector2(-50, 0)])
	tile.set_collision_polygon_one_way(0, 0, true)
	near(await first_height_from_below(true), 0.1, 1e-6)


func test_a_fine_mesh_hides_no_other_shape():
	var fine = made(PlaneMesh.new(), {subdivide_width = 20, subdivide_depth = 20}).create_trimesh_shape()
	var body = solid(fine)
	solid(fine, {position = Vector3.DOWN * 0.01})
	made(CollisionShape3D.new(), {shape = made(SphereShape3D.new(), {radius = 0.05})}, body)
	block(Vector3(0.5, 0, 0), Vector3.ONE * 0.1)
	await steps(2)
	for x in [0, 0.5]:
		near(drop(Vector3(x, 0.5, 0)).position.y, 0.15, 0.01)
