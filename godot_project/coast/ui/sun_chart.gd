class_name CoastSunChart
extends Control
## The sun's altitude through the day, with a dot for now.

const DAY_COLOR := Color(1.0, 0.8, 0.42)
const NIGHT_COLOR := Color(0.55, 0.64, 0.9, 0.6)
const HORIZON_COLOR := Color(1.0, 1.0, 1.0, 0.3)
## Half a slider's knob, so that the dot stands above the time slider's.
const INSET_PIXELS: float = 8.0

var _directions := PackedVector3Array()
var _hours: float = 0.0
var _sun := Vector3.UP


func _draw() -> void:
	var horizon_y := size.y / 2.0
	draw_line(Vector2(0.0, horizon_y), Vector2(size.x, horizon_y), HORIZON_COLOR)
	if _directions.is_empty():
		return
	var curve := PackedVector2Array()
	var colors := PackedColorArray()
	for index: int in _directions.size():
		curve.append(_to_chart(24.0 * index / _directions.size(), _directions[index]))
		colors.append(DAY_COLOR if _directions[index].y > 0.0 else NIGHT_COLOR)
	draw_polyline_colors(curve, colors, 1.5, true)
	var now := _to_chart(_hours, _sun)
	var color := DAY_COLOR if _sun.y > 0.0 else NIGHT_COLOR
	draw_circle(now, 8.0, Color(color, 0.25), true, -1.0, true)
	draw_circle(now, 4.0, Color(color, 1.0), true, -1.0, true)


func show_path(directions: PackedVector3Array) -> void:
	_directions = directions
	queue_redraw()


func show_sun(hours: float, direction: Vector3) -> void:
	_hours = hours
	_sun = direction
	queue_redraw()


func _to_chart(hours: float, direction: Vector3) -> Vector2:
	var x := lerpf(INSET_PIXELS, size.x - INSET_PIXELS, hours / 24.0)
	return Vector2(x, size.y * (0.5 - asin(direction.y) / PI))
