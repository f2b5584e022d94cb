extends "res://suite.gd"
## For tests of what a thrower finds among Godot's colliders.

var probes = {}


## A thrower whose line ends at its first impact.
func probe(flat):
	if not flat in probes:
		var settings = {projectile = packed(ball(flat)), max_contacts = 0, pitch_bias = 0, visible = false}
		probes[flat] = made(create("BolideThrower", flat), settings.merged({speed = either(flat, 0.1, 0.001)}))
	return probes[flat]


## The first impact of a ball that is dropped, or an empty dictionary.
func drop(from):
	var node = probe(from is Vector2)
	node.position = from
	node.refresh()
	check(node.can_throw())
	return {} if node.get_impacts().is_empty() else node.get_impacts()[0]


func solid(shape, properties = {}, shape_properties = {}):
	var body = made(create("StaticBody", shape is Shape2D), properties)
	made(create("CollisionShape", shape is Shape2D), shape_properties.merged({shape = shape}), body)
	return body


## Where Godot's own query says that a dropped ball touches, or null.
func touch(from):
	var flat = from is Vector2
	var query = create("PhysicsShapeQueryParameters", flat)
	query.shape = made(either(flat, CircleShape2D, SphereShape3D).new(), {radius = either(flat, 10, 0.1)})
	var space = either(flat, get_viewport().find_world_2d(), get_viewport().find_world_3d()).direct_space_state
	for i in 2000:
		var at = from + either(flat, Vector2.DOWN, Vector3.DOWN * 0.01) * i
		query.transform = either(flat, Transform2D.IDENTITY, Transform3D.IDENTITY).translated(at)
		if not space.intersect_shape(query, 1).is_empty():
			return at
	return null


## Drops balls from these places, and compares each with Godot's query. Gives the number that hit.
func agrees(places, what):
	var hits = 0
	for from in places:
		var wanted = touch(from)
		var impact = drop(from)
		var meter = 100 if from is Vector2 else 1
		var fits = impact.is_empty() == (wanted == null)
		fits = fits and (wanted == null or impact.position.distance_to(wanted) < 0.03 * meter)
		check(fits, "%s from %s: %s is not at %s" % [what, from, impact, wanted])
		hits += int(wanted != null)
	return hits
