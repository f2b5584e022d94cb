extends Node2D
## Asteroids: mine a planet's ring. The rocks come from belt.xml, and stay carved or broken the next time.

const RUBBLE: PackedScene = preload("res://asteroids/rubble.tscn")
const ORE: PackedScene = preload("res://asteroids/ore.tscn")
const BLAST: PackedScene = preload("res://asteroids/blast.tscn")
const GOAL: int = 100
const RELOAD_SECONDS: float = 0.12
## In pixels.
const GUN_RANGE: float = 490.0
const RUBBLE_RANGE: float = 1500.0
## The rays with which the guns look for a rock, in radians from the nose.
const SIGHTS: Array[float] = [0.0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3]
## A rock takes one hit for each of these metres of its radius.
const TOUGHNESS: float = 18.0

var _ore: int
var _broken: int
var _reload: float

@onready var _field: BolideField2D = %Field
@onready var _far_field: BolideField2D = %FarField
@onready var _ship: RigidBody2D = %Ship
@onready var _guns: BolideTracers2D = %Guns
@onready var _loose: Node2D = %Loose
@onready var _space: ShaderMaterial = (%Space as ColorRect).material
@onready var _hud: Hud = %Hud
@onready var _start: PackedFloat64Array = _field.to_level(_ship.global_position)


func _ready() -> void:
	_hud.announce("MINE %d CRYSTALS!" % GOAL)


func _process(_delta: float) -> void:
	var place: PackedFloat64Array = _field.to_level(_ship.global_position)
	var travel: Vector2 = Vector2(place[0] - _start[0], _start[1] - place[1])
	# The backdrop is another part of the same ring, drawn smaller.
	_far_field.jump_to(place[0], place[1] + 100000.0)
	_space.set_shader_parameter("travel", travel / get_viewport_rect().size.y)
	_hud.show_score("%d / %d" % [_ore, GOAL], "ROCKS BROKEN %d\n%d M/S" % [_broken, _ship.linear_velocity.length()])


func _physics_process(delta: float) -> void:
	_reload -= delta
	if Input.is_action_pressed("fire") and _reload <= 0.0:
		_reload = RELOAD_SECONDS
		_fire()
	for piece: Node2D in _loose.get_children():
		if piece.position.distance_to(_ship.position) > RUBBLE_RANGE:
			piece.queue_free()


func _fire() -> void:
	var from: Vector2 = _guns.global_position
	for angle: float in SIGHTS:
		var to: Vector2 = from + _ship.transform.x.rotated(angle) * GUN_RANGE
		var ray: PhysicsRayQueryParameters2D = PhysicsRayQueryParameters2D.create(from, to, 1)
		var seen: Dictionary = get_world_2d().direct_space_state.intersect_ray(ray)
		if seen:
			_guns.fire_at(seen.collider)
			return
	_guns.fire(from + _ship.transform.x * GUN_RANGE)


func _on_hit(at: Vector2, target: Node2D) -> void:
	if target == null or target.is_queued_for_deletion():
		return
	_add(BLAST.instantiate(), at)
	var impact: Vector2 = at + at.direction_to(_ship.position) * 20.0
	if target is BolideAsteroid2D:
		_shatter(target, impact)
		return
	var rock: BolideRock = (target as BolideRockBody2D).get_rock()
	# The rock's own data counts its hits, so they are saved too.
	var data: PackedByteArray = _field.get_field().get_rock_data(rock.id)
	var hits: int = 1 + (data[0] if data else 0)
	if _field.get_field().set_rock_data(rock.id, [hits]) and hits * TOUGHNESS >= rock.radius:
		_broken += 1
		# A field's rock stands still. A rigid body with the same outline takes its place, and breaks.
		var rubble: BolideAsteroid2D = RUBBLE.instantiate()
		rubble.fragment = _field.get_rock_outline(rock)
		rubble.uv_circle = _field.get_rock_uv_circle(rock)
		rubble.color = _field.get_field().get_style_color(rock.style)
		rubble.fragment_count = 3 + int(rock.radius / 12.0)
		_field.get_field().destroy_rock(rock.id)
		_add(rubble, at)
		_shatter(rubble, impact)


func _shatter(rubble: BolideAsteroid2D, impact: Vector2) -> void:
	var pieces: Array[BolideAsteroid2D] = rubble.shatter(impact)
	for piece: BolideAsteroid2D in pieces:
		piece.fragment_count = 3
	for crystal: int in ceili(0.5 * pieces.size() + 0.5):
		_add_crystal(impact)


func _add_crystal(at: Vector2) -> void:
	var ore: Ore = ORE.instantiate()
	ore.ship = _ship
	ore.collected.connect(_on_collected)
	_add(ore, at)


func _add(node: Node2D, at: Vector2) -> void:
	node.position = at
	_loose.add_child(node)


func _on_collected() -> void:
	_ore += 1
	if _ore == GOAL:
		_hud.announce("THE HOLD IS FULL!", 3.0)
