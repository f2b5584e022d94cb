extends "res://field_suite.gd"
## What the tests of 3D fields share.

const RING = preload("res://levels/ring.xml")
## Where the level's one placed rock is in the scene.
const SPOT = Vector3(10, 20, -60)


## A field, and a ship with a sensor and a camera.
func space(properties = {}):
	var ship = made(Node3D.new())
	made(BolideSensor3D.new(), {range = 150}, ship)
	made(Camera3D.new(), {current = true}, ship)
	return made(BolideField3D.new(), properties.merged({level = RING, player = ship, view_range = 400}))


func placed_rock(field):
	return field.nearest_rock_3d(10, 60, 20, 0).get("rock")


func ray(from, to):
	return get_viewport().world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))
