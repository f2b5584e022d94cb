class_name Hud
extends CanvasLayer
## The score, the messages, and the tabs that switch between the games.

const GAMES: Array[String] = [
	"res://curves/race.tscn",
	"res://asteroids/belt.tscn",
	"res://throws/siege.tscn",
	"res://lanes/circuit.tscn",
	"res://artillery/range.tscn",
	"res://slingshot/orbit.tscn",
	"res://ring/ring.tscn",
]

## The line of help at the bottom.
@export var keys: String

var _fade: Tween

@onready var _score: Label = %Score
@onready var _details: Label = %Details
@onready var _banner: Label = %Banner


func _ready() -> void:
	(%Keys as Label).text = keys
	for index: int in GAMES.size():
		var tab: Button = %Tabs.get_child(index)
		tab.button_pressed = GAMES[index] == owner.scene_file_path
		tab.pressed.connect(get_tree().change_scene_to_file.bind(GAMES[index]))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("restart"):
		get_tree().reload_current_scene()


func show_score(score: String, details: String) -> void:
	_score.text = score
	_details.text = details


## Shows a message in large letters. With 0 seconds, it stays.
func announce(message: String, seconds: float = 1.2) -> void:
	if _fade:
		_fade.kill()
	_banner.text = message
	_banner.modulate.a = 1.0
	if seconds > 0.0:
		_fade = create_tween()
		_fade.tween_property(_banner, "modulate:a", 0.0, 0.4).set_delay(seconds)
