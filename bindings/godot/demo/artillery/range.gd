extends Node3D
## Artillery: keep the truck out of harm. The howitzer fires over the wall and through the wind, and the soldier rolls
## grenades to where the howitzer can't reach.

const SPARKS: PackedScene = preload("res://shared/sparks.tscn")
const DRIVING_SPEED: float = 6.0
const BLAST_RADIUS: float = 2.5
const STRONGEST_WIND: float = 12.0
## Radians in a second.
const VEERING: float = 0.08

@export var air: BolideForces

var _hits: int
var _time: float

@onready var _truck: CharacterBody3D = %Truck
@onready var _howitzer: BolideTurret3D = %Howitzer
@onready var _soldier: BolideGrenadier3D = %Soldier
@onready var _sock: Node3D = %Sock
@onready var _dust: CPUParticles3D = %Dust
@onready var _hud: Hud = %Hud


func _physics_process(delta: float) -> void:
	_time += delta
	air.wind = Vector3(-0.6, 0.0, 0.8).rotated(Vector3.UP, VEERING * _time) * STRONGEST_WIND
	air.wind *= 0.75 + 0.25 * cos(0.3 * _time)
	var steering: Vector2 = Input.get_vector("left", "right", "up", "down")
	_truck.velocity = _truck.velocity.move_toward(Vector3(steering.x, 0.0, steering.y) * DRIVING_SPEED, 20.0 * delta)
	if _truck.velocity.length() > 1.0:
		_truck.basis = Basis.looking_at(_truck.velocity)
	_truck.move_and_slide()


func _process(_delta: float) -> void:
	_sock.basis = Basis.looking_at(air.wind + Vector3.DOWN * 2.0)
	_dust.direction = air.wind
	_dust.initial_velocity_max = air.wind.length()
	_dust.initial_velocity_min = 0.8 * air.wind.length()
	var is_blocked: bool = _howitzer.get_report().get("collider") != null
	var gun: String = "GUN BLOCKED" if is_blocked else "FLIGHT %.1f S" % _howitzer.get_flight_time()
	if not is_blocked and not _howitzer.is_in_reach():
		gun = "OUT OF REACH"
	_hud.show_score(str(_hits), "HITS TAKEN\nWIND %d M/S\n%s" % [roundi(air.wind.length()), gun])


func _on_fired(shell: RigidBody3D) -> void:
	var physics: BolidePhysics = BolidePhysics.for_body(shell)
	var seconds: float = _howitzer.get_flight_time()
	physics.use_forces(air, shell)
	_draw_line(%Shot as Path3D, physics.points(shell.position, shell.linear_velocity, seconds, 64))
	physics.wind = Vector3.ZERO
	_draw_line(%Calm as Path3D, physics.points(shell.position, shell.linear_velocity, seconds, 64))
	shell.body_entered.connect(func(_body: Node) -> void: _explode(shell), CONNECT_ONE_SHOT)


func _on_thrown(_grenade: RigidBody3D) -> void:
	_draw_line(%Throw as Path3D, _soldier.get_points())


func _draw_line(path: Path3D, points: PackedVector3Array) -> void:
	path.curve = BolidePath.from_points(points, BolidePath.KIND_POLYLINE).to_curve()


func _explode(body: RigidBody3D) -> void:
	var sparks: CPUParticles3D = SPARKS.instantiate()
	sparks.position = body.position
	add_child(sparks)
	if body.position.distance_to(_truck.position) < BLAST_RADIUS:
		_hits += 1
	body.queue_free()
