@tool
class_name CoastSundial
extends Node3D
## A sundial that reads clock time anywhere on Earth.
##
## Its rod lies along the Earth's axis, so the shadow turns round it by 15 degrees an hour. The
## lines are laid anew each day where the shadow will fall at each hour of daylight.

const HOUR_MARK: PackedScene = preload("hour_mark.tscn")
const LINE_RADIUS_METRES: float = 1.42
## Lines stop short of the point where they would all meet.
const HUB_RADIUS_METRES: float = 0.22
const ROD_REACH_METRES: float = 1.25
## Numerals that are closer than this would overlap.
const NUMERAL_GAP_METRES: float = 0.27

var _finder := DayNightCycleFinder.new(self)
var _marks: Array[Node3D] = []

## The rod passes through this point, above the middle of the plate.
@onready var _pivot: Vector3 = %Pivot.position
@onready var _rod: Node3D = %Rod


func _ready() -> void:
	for hour: int in 24:
		var mark: Node3D = HOUR_MARK.instantiate()
		mark.name = "Hour%d" % hour
		mark.get_node("Numeral").text = str(hour)
		mark.hide()
		%Plate.add_child(mark)
		_marks.append(mark)
	_finder.cycle_changed.connect(_lay_out.unbind(1))
	_finder.listen(&"date_changed", _lay_out.unbind(3))
	_finder.listen(&"settings_changed", _lay_out)


func _lay_out() -> void:
	var cycle := _finder.get_cycle()
	if cycle == null:
		return
	var pole := cycle.get_celestial_pole()
	var raised_pole := pole if pole.y >= 0.0 else -pole
	_aim_rod(raised_pole)

	var last_numeral := Vector3.INF
	for hour: int in _marks.size():
		var sun := cycle.get_sun_direction_at(hour)
		var ends := _find_shadow_line(raised_pole, sun.slide(pole).normalized())
		_marks[hour].visible = sun.y > 0.0 and not ends.is_empty()
		if not _marks[hour].visible:
			continue
		var has_room := ends[1].distance_to(last_numeral) > NUMERAL_GAP_METRES
		_draw_mark(_marks[hour], ends, has_room)
		if has_room:
			last_numeral = ends[1]


func _aim_rod(raised_pole: Vector3) -> void:
	_rod.basis = Basis(Quaternion(Vector3.UP, raised_pole))
	# Near the equator the rod is too level to reach the plate.
	%Prop.visible = raised_pole.y * ROD_REACH_METRES < _pivot.y


## The ends of the line on which an endless rod's shadow would lie. Empty if it misses the plate.
func _find_shadow_line(raised_pole: Vector3, sunward: Vector3) -> PackedVector3Array:
	var shadow_plane := Plane(raised_pole.cross(sunward).normalized(), _pivot)
	var level_normal := shadow_plane.normal * Vector3(1.0, 0.0, 1.0)
	if absf(shadow_plane.d) >= LINE_RADIUS_METRES * level_normal.length():
		return []
	var middle := level_normal * shadow_plane.d / level_normal.length_squared()
	var along := level_normal.cross(Vector3.UP).normalized()
	var half_chord := along * sqrt(LINE_RADIUS_METRES ** 2 - middle.length_squared())
	var ends := PackedVector3Array([middle - half_chord, middle + half_chord])
	if (raised_pole * 1e-3 - sunward).dot(along) < 0.0:
		ends.reverse()
	# Only the part that is behind the rod, seen from the sun, can be in its shadow.
	var sunless_side := Plane(-sunward, _pivot)
	if not sunless_side.is_point_over(ends[1]):
		return []
	var rod_foot: Variant = sunless_side.intersects_segment(ends[0], ends[1])
	if rod_foot != null:
		ends[0] = rod_foot.move_toward(ends[1], HUB_RADIUS_METRES)
	return ends if ends[0].distance_to(ends[1]) > 0.05 else PackedVector3Array()


func _draw_mark(mark: Node3D, ends: PackedVector3Array, has_numeral: bool) -> void:
	var line: Node3D = mark.get_node("Line")
	var stretch := Basis.from_scale(Vector3(1.0, 1.0, ends[0].distance_to(ends[1])))
	line.basis = Basis.looking_at(ends[1] - ends[0]) * stretch
	line.position = ends[0].lerp(ends[1], 0.5)
	var numeral: Node3D = mark.get_node("Numeral")
	numeral.visible = has_numeral
	numeral.position = ends[1] + ends[0].direction_to(ends[1]) * 0.2 + Vector3.UP * 0.01
