class_name Kart
extends BolidePathFollow3D
## A kart in a lane. Its body trails a little behind, which rounds the corners and the changes of lane.

@export var color: Color
@export var top_speed: float = 12.0

@onready var _body: Node3D = %Body


func _ready() -> void:
	((%Shell as MeshInstance3D).material_override as StandardMaterial3D).albedo_color = color
	var wake: BolideSweepStyle = (%Trail as BolideTrail3D).style
	wake.start_color = Color(color, 0.0)
	wake.end_color = Color(color, 0.8)
	advance(0.0)
	_body.global_transform = global_transform


func _process(delta: float) -> void:
	speed = move_toward(speed, top_speed, 8.0 * delta)
	_body.global_transform = _body.global_transform.interpolate_with(global_transform, 1.0 - exp(-12.0 * delta))


## Each lane has its own length, so the distance along the new one must be found.
func move_to(lane: BolideLane3D) -> void:
	distance = lane.read_path().nearest(position).distance
	reparent(lane, false)
