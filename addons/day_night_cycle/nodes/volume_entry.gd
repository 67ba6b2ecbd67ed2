@tool
extends RefCounted
## A volume's entry in the library's list, which cycles search. So a volume has no tick.

const OUTDOORS: float = -1.0

var _id: int
var _update: Callable
var _space := RID()
var _style: SkyStyle


## [param update] must call [method write] or [method erase].
func _init(volume: Node, update: Callable) -> void:
	_id = volume.get_instance_id()
	_update = update


## [param space] is a world's scenario, or a canvas. [param edges] has the style's edge, and the
## indoor edge or [constant OUTDOORS].
func write(
	space: RID, place: Transform3D, size: Vector3, edges: Vector2, priority: int, style: SkyStyle
) -> void:
	if space != _space:
		erase()
	_space = space
	_watch(style)
	DayNightCycle._set_volume(space, _id, place, size, edges, priority, style)


func erase() -> void:
	if _space.is_valid():
		DayNightCycle._remove_volume(_space, _id)
	_space = RID()
	_watch(null)


## Only while the volume is in the tree, since threads that load scenes may share a style.
func _watch(style: SkyStyle) -> void:
	if style == _style:
		return
	if _style:
		_style.changed.disconnect(_update)
	_style = style
	if style:
		style.changed.connect(_update)
