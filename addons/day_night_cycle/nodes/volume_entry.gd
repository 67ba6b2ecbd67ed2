@tool
extends RefCounted
## A volume's entry in the library's list, which cycles search. So a volume has no tick.

const DayNightClimateFollower := preload("climate_follower.gd")
const DayNightSpace := preload("../weather/space.gd")

const OUTDOORS: float = -1.0

var climate: DayNightClimateFollower

var _volume: Node
var _id: int
var _update: Callable
var _space := RID()
var _style: SkyStyle


## [param update] must call [method write] or [method erase].
func _init(volume: Node, node_class: String, update: Callable) -> void:
	_volume = volume
	_id = volume.get_instance_id()
	_update = update
	climate = DayNightClimateFollower.new(node_class)
	climate.changed.connect(update)


## [param space] is a world's scenario, or a canvas. [param edges] has the style's edge, and the
## indoor edge or [constant OUTDOORS].
func write(
	space: RID, place: Transform3D, size: Vector3, edges: Vector2, priority: int, style: SkyStyle
) -> void:
	if space != _space:
		erase()
		_space = space
		climate.watch(true)
	_watch(style)
	var is_shelter: bool = edges.y != OUTDOORS or _volume.get(&"shelter")
	DayNightCycle._set_volume(
		space, _id, place, size, edges, priority, style, climate.values, is_shelter
	)
	_note_shelter(is_shelter)


func erase() -> void:
	if _space.is_valid():
		DayNightCycle._remove_volume(_space, _id)
	_space = RID()
	_watch(null)
	climate.watch(false)
	_note_shelter(false)


func _note_shelter(is_shelter: bool) -> void:
	if is_shelter:
		_volume.add_to_group(DayNightSpace.SHELTER_GROUP)
	elif _volume.is_in_group(DayNightSpace.SHELTER_GROUP):
		_volume.remove_from_group(DayNightSpace.SHELTER_GROUP)
	else:
		return
	DayNightSpace.shelter_revision += 1


## Only while the volume is in the tree, since threads that load scenes may share a style.
func _watch(style: SkyStyle) -> void:
	if style == _style:
		return
	if _style:
		_style.changed.disconnect(_update)
	_style = style
	if style:
		style.changed.connect(_update)
