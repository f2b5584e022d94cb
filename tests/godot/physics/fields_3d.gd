extends "res://space_suite.gd"


func test_colliders_tumble_with_their_rocks_and_go_with_them():
	var node = space({collider_range = 80, view_range = 0})
	var rock = placed_rock(node.get_field())
	await steps(20)
	var bodies = node.find_children("*", "BolideRockBody3D", true, false)
	equal(bodies.size(), node.get_field().rocks_in_sphere(0, 0, 0, 80).size())
	for turn in 4:
		await steps(30)
		var hit = ray(SPOT + Vector3(0, 8.5, 0), SPOT)
		equal((hit.collider as BolideRockBody3D).get_rock().id, rock.id)
		# A hull bridges the rock's hollows.
		near(hit.position, node.cast(SPOT + Vector3(0, 8.5, 0), SPOT).position, 1.5)
		check(hit.collider.global_basis.get_rotation_quaternion().angle_to(node.get_rock_transform(rock).basis) < 0.05)
	node.get_field().destroy_rock(rock.id)
	await steps(3)
	check(ray(SPOT + Vector3(0, 8.5, 0), SPOT).is_empty())
	node.collider_range = 0
	await steps(3)
	await frames(2)
	equal(node.find_children("*", "BolideRockBody3D", true, false), [])
