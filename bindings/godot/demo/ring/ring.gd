extends Node3D
## A flight through a planet's ring. The rocks come from ring.xml, and those that you break stay gone.

const RUBBLE: PackedScene = preload("res://ring/rubble.tscn")
const BLAST: PackedScene = preload("res://ring/blast.tscn")
const RELOAD_SECONDS: float = 0.1
## In metres.
const GUN_RANGE: float = 170.0
const RUBBLE_RANGE: float = 400.0
const LEAST_TARGET: float = 2.0
## The width of the cone in which the guns look for a rock, in radians.
const SIGHT: float = 0.7
## A rock takes one hit for each of these metres of its radius.
const TOUGHNESS: float = 3.0

## The materials that must know where the planet and the sun are.
@export var lit: Array[ShaderMaterial]

var _broken: int
var _reload: float
var _hits: Dictionary[Vector4i, int]

@onready var _field: BolideField3D = %Field
@onready var _ship: CharacterBody3D = %Ship
@onready var _guns: BolideTracers3D = %Guns
@onready var _planet: Node3D = %Planet
@onready var _loose: Node3D = %Loose
@onready var _hud: Hud = %Hud


func _ready() -> void:
	_place_planet()


func _process(_delta: float) -> void:
	var stats: Dictionary = _field.get_stats()
	var drawn: int = stats.get("dust", 0) + stats.get("pooled", 0) + stats.get("own", 0)
	_hud.show_score(str(_broken), "ROCKS BROKEN\n%d IN VIEW" % drawn)


func _physics_process(delta: float) -> void:
	_reload -= delta
	if Input.is_action_pressed("fire") and _reload <= 0.0:
		_reload = RELOAD_SECONDS
		_fire()
	for piece: Node3D in _loose.get_children():
		if piece.global_position.distance_to(_ship.global_position) > RUBBLE_RANGE:
			piece.queue_free()


func _place_planet() -> void:
	_planet.global_position = _field.to_scene(0.0, 0.0, 0.0)
	for material: ShaderMaterial in lit:
		material.set_shader_parameter("planet", _planet.global_position)
		material.set_shader_parameter("to_sun", (%Sun as Node3D).global_basis.z)


## Fires at the rock ahead that looks largest.
func _fire() -> void:
	var from: Vector3 = _guns.global_position
	var place: PackedFloat64Array = _field.to_level(from)
	var target: Vector3 = from - _ship.global_basis.z * GUN_RANGE
	var best: float = 0.0
	for rock: BolideRock3D in _field.get_field().rocks_in_sphere(place[0], place[1], place[2], GUN_RANGE, LEAST_TARGET):
		var center: Vector3 = _field.get_rock_transform(rock).origin
		var size: float = rock.radius / from.distance_to(center)
		var is_ahead: bool = (center - from).angle_to(-_ship.global_basis.z) < SIGHT / 2.0
		if is_ahead and size > best:
			best = size
			target = _field.cast(from, center).get("position", center)
	_guns.fire(target)


func _on_hit(at: Vector3, _target: Node3D) -> void:
	# The rock has turned a little since the shot was aimed.
	var place: PackedFloat64Array = _field.to_level(at)
	var rock: BolideRock3D = _field.get_field().nearest_rock_3d(place[0], place[1], place[2], 0.5).get("rock")
	if rock == null:
		return
	_hits[rock.id] = _hits.get(rock.id, 0) + 1
	var breaks: bool = _hits[rock.id] * TOUGHNESS >= rock.radius
	var blast: Node3D = BLAST.instantiate()
	_loose.add_child(blast)
	blast.global_position = _field.get_rock_transform(rock).origin if breaks else at
	blast.scale *= rock.radius if breaks else 1.5
	if breaks and _field.get_field().destroy_rock(rock.id):
		_shatter(rock, at)


## A field's rock stands still. A rigid body with the same shape takes its place, and breaks.
func _shatter(rock: BolideRock3D, impact: Vector3) -> void:
	var rubble: BolideAsteroid3D = RUBBLE.instantiate()
	_loose.add_child(rubble)
	_field.dress(rubble, rock)
	rubble.material = _field.material.duplicate()
	(rubble.material as ShaderMaterial).set_shader_parameter("tint", rubble.color)
	rubble.burst_speed = 3.0 * rock.radius
	rubble.shatter(impact)
	_hits.erase(rock.id)
	_broken += 1


func _on_origin_moved(shift: Vector3) -> void:
	_guns.shift(shift)
	_place_planet()
