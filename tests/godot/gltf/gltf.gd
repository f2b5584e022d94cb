extends "res://suite.gd"
## The editor has imported the file that examples/gltf.c writes for preset 1, seed 42 and detail 3.


func test_the_imported_rock_is_the_add_ons_rock():
	var found = made(load("res://rock.glb").instantiate()).find_children("*", "MeshInstance3D")[0].mesh
	var wanted = BolideAsteroid3DStyle.from_preset(1).mesh(42, 3).to_array_mesh()
	equal(found.get_faces().size(), 3 * 1280)
	var format = Mesh.ARRAY_FORMAT_NORMAL | Mesh.ARRAY_FORMAT_TANGENT | Mesh.ARRAY_FORMAT_COLOR
	format |= Mesh.ARRAY_FORMAT_TEX_UV
	equal(found.surface_get_format(0) & format, format)
	for from in [Vector3(3, 0.2, 0.1), Vector3(-1, 3, 1), Vector3(1, -2, -3)]:
		var hits = [found, wanted].map(func(mesh): return mesh.generate_triangle_mesh().intersect_ray(from, -from))
		near(hits[0].position, hits[1].position, 1e-3)
	near(volume(found), volume(wanted), 1e-3)


## It is negative for a mesh that is inside out.
func volume(mesh):
	var corners = mesh.get_faces()
	var sum = 0.0
	for i in range(0, corners.size(), 3):
		sum += corners[i].dot(corners[i + 2].cross(corners[i + 1])) / 6
	return sum
