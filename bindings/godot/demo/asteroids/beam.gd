extends Line2D
## The mining beam. It carves the first rock ahead, and the scars are saved with the field.

## A crystal's worth has been dug out at this global position.
signal mined(at: Vector2)

## In pixels, of which each is a metre.
const RANGE: float = 520.0
const BITE: float = 13.0
const DRILL_SPEED: float = 170.0
const AREA_OF_A_CRYSTAL: float = 900.0
## A smaller part that breaks off crumbles.
const LEAST_PART: float = 9.0

@export var field: BolideField2D

var _area: float

@onready var _sparks: CPUParticles2D = $Sparks
@onready var _halo: Line2D = $Halo


func _physics_process(delta: float) -> void:
	visible = Input.is_action_pressed("mine")
	var hit: Dictionary = field.cast(global_position, to_global(Vector2(RANGE, 0.0))) if visible else {}
	points = [Vector2.ZERO, Vector2(hit.get("distance", RANGE), 0.0)]
	_halo.points = points
	_sparks.position = points[1]
	_sparks.emitting = not hit.is_empty()
	# A pending rock may yet turn out to have scars from an earlier game.
	if hit and not hit.flags & BolideRock.FLAG_PENDING:
		_bite(hit.id, hit.position - global_transform.x * (BITE - DRILL_SPEED * delta))


func _bite(id: Vector4i, at: Vector2) -> void:
	var carved: Dictionary = field.carve_rock(id, BolideCut.circle(at, BITE))
	for part: Vector4i in carved.get("parts", []):
		if field.get_field().get_rock(part).radius < LEAST_PART:
			field.get_field().destroy_rock(part)
	_area += carved.get("removed_area", 0.0)
	if _area >= AREA_OF_A_CRYSTAL:
		_area -= AREA_OF_A_CRYSTAL
		mined.emit(at)
