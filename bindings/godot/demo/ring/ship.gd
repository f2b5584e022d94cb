extends CharacterBody3D
## Flies on by itself, banks into its turns, and bounces off rocks.

const SPEED: float = 30.0
## In radians a second.
const TURN_RATE: float = 0.9

var _steering: Vector2

@onready var _model: Node3D = $Model


func _physics_process(delta: float) -> void:
	_steering = _steering.lerp(Input.get_vector("left", "right", "down", "up"), 4.0 * delta)
	rotate_y(-_steering.x * TURN_RATE * delta)
	rotation.x = clampf(rotation.x + _steering.y * TURN_RATE * delta, -1.2, 1.2)
	_model.rotation = Vector3(0.2 * _steering.y, 0.0, -0.8 * _steering.x)
	velocity = velocity.lerp(-global_basis.z * SPEED, 2.0 * delta)
	var contact: KinematicCollision3D = move_and_collide(velocity * delta)
	if contact:
		velocity = velocity.slide(contact.get_normal()) + contact.get_normal() * 0.5 * SPEED
