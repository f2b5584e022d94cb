extends Node2D
## Slingshot: swing a probe round the planet to the beacon. The station finds its own way round to you.

## Radians and pixels a second, in a second.
const TURN_SPEED: float = 0.4
const THROTTLE: float = 80.0
const BEACONS: Array[Vector2] = [Vector2(900, 545), Vector2(700, 620), Vector2(900, 130), Vector2(420, 600)]

var _reached: int
var _hits: int

@onready var _launcher: BolideThrower2D = %Launcher
@onready var _station: BolideTurret2D = %Station
@onready var _beacon: Area2D = %Beacon
@onready var _hud: Hud = %Hud


func _process(delta: float) -> void:
	_launcher.rotation += Input.get_axis("left", "right") * TURN_SPEED * delta
	_launcher.speed = clampf(_launcher.speed + Input.get_axis("down", "up") * THROTTLE * delta, 100.0, 500.0)
	_hud.show_score(str(_reached), "BEACONS\nSPEED %d\nHITS TAKEN %d" % [roundi(_launcher.speed), _hits])


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("fire"):
		_launcher.throw()


func _on_launched(body: RigidBody2D) -> void:
	body.body_entered.connect(body.queue_free.unbind(1))


func _on_fired(shot: RigidBody2D) -> void:
	_on_launched(shot)
	shot.body_entered.connect(func(body: Node) -> void: _hits += int(body == _launcher.get_parent()))
	shot.collision_layer = 0
	for part: String in ["Body", "Trail"]:
		(shot.get_node(part) as Node2D).modulate = Color.SALMON
	(%Shot as Line2D).points = _station.get_points()


func _on_beacon_reached(probe: Node2D) -> void:
	_reached += 1
	_beacon.set_deferred("position", BEACONS[_reached % BEACONS.size()])
	probe.queue_free()
