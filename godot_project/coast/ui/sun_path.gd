class_name CoastSunPath
extends Node3D
## Today's path of the sun, drawn in the sky as a string of beads with the hours on it.

signal traced

const SAMPLES_PER_HOUR: int = 6
## Beyond the island, and within the camera's reach.
const RADIUS_METRES: float = 400.0

@export var cycle: DayNightCycle

## Toward the sun, at even steps from midnight until just before the next.
var directions := PackedVector3Array()

var _hour_labels: Array[Label3D] = []

@onready var _beads: MultiMesh = %Beads.multimesh


func _ready() -> void:
	_beads.instance_count = 24 * SAMPLES_PER_HOUR
	_hour_labels.append(%HourLabel)
	for hour: int in range(1, 24):
		_hour_labels.append(%HourLabel.duplicate())
		_hour_labels[hour].text = "%02d:00" % hour
		add_child(_hour_labels[hour])
	cycle.date_changed.connect(_trace.unbind(3))
	cycle.settings_changed.connect(_trace)


func _process(_delta: float) -> void:
	global_position = get_viewport().get_camera_3d().global_position


func _trace() -> void:
	directions.clear()
	for index: int in _beads.instance_count:
		var direction := cycle.get_sun_direction_at(float(index) / SAMPLES_PER_HOUR)
		directions.append(direction)
		var size := 0.0 if direction.y < 0.0 else 2.0 if index % SAMPLES_PER_HOUR == 0 else 1.0
		var bead := Transform3D(Basis.from_scale(Vector3.ONE * size), direction * RADIUS_METRES)
		_beads.set_instance_transform(index, bead)
	for hour: int in _hour_labels.size():
		_hour_labels[hour].position = directions[hour * SAMPLES_PER_HOUR] * RADIUS_METRES
		_hour_labels[hour].visible = _hour_labels[hour].position.y > 0.0
	traced.emit()
