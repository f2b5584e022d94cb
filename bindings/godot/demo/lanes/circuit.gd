extends Node3D
## Lanes: overtake the slower karts. Move a point of the Track, and the kerbs, the fences and the tunnel follow.

## In metres: how near a kart ahead makes the player brake, and the farthest that a kart goes in a frame.
const BRAKING_GAP: float = 4.0
const LONGEST_MOVE: float = 10.0

var _lane: int = 1
var _overtaken: int
## For each kart, its distance along the track's centre line, over all laps.
var _progress: Dictionary[Kart, float]

@onready var _track: BolidePath = (%Track as BolidePath3D).read_path()
@onready var _lanes: Array[BolideLane3D] = [%Inner, %Middle, %Outer]
## The length of the player's lane.
@onready var _lap: float = _lanes[_lane].read_path().length()
@onready var _player: Kart = %Player
@onready var _hud: Hud = %Hud


func _ready() -> void:
	for kart: Kart in get_tree().get_nodes_in_group("rivals") + [_player]:
		_progress[kart] = _track.from_world(kart.position).distance


func _process(_delta: float) -> void:
	var before: float = _progress[_player]
	_follow(_player)
	for rival: Kart in get_tree().get_nodes_in_group("rivals"):
		var laps_ahead: int = floori((_progress[rival] - before) / _track.length())
		_follow(rival)
		var lead: float = _progress[rival] - _progress[_player]
		_overtaken += laps_ahead - floori(lead / _track.length())
		if rival.get_parent() == _lanes[_lane] and fposmod(rival.distance - _player.distance, _lap) < BRAKING_GAP:
			_player.speed = minf(_player.speed, 0.8 * rival.speed)
	var lap: int = floori(_progress[_player] / _track.length()) + 1
	_hud.show_score(str(_overtaken), "OVERTAKEN\nLAP %d\n%d KM/H" % [lap, roundi(_player.speed * 3.6)])


func _unhandled_input(event: InputEvent) -> void:
	var lane: int = _lane + int(event.is_action_pressed("right")) - int(event.is_action_pressed("left"))
	if lane != _lane and lane >= 0 and lane < _lanes.size():
		_lane = lane
		_lap = _lanes[lane].read_path().length()
		_player.move_to(_lanes[lane])


## Looks only near the kart's last place, so that it can't jump to another part of the track.
func _follow(kart: Kart) -> void:
	var last: float = _progress[kart]
	var now: float = _track.nearest_between(kart.position, last - LONGEST_MOVE, last + LONGEST_MOVE).distance
	_progress[kart] += wrapf(now - last, -_track.length() / 2.0, _track.length() / 2.0)
