@tool
extends Node
## Shows and plays its parent's weather on each frame. The sky and the light are the cycle's work.

const DayNightLightning := preload("lightning.gd")
const DayNightPicture2D := preload("picture_2d.gd")
const DayNightPicture3D := preload("picture_3d.gd")
const DayNightShown := preload("shown.gd")
const DayNightSounds := preload("sounds.gd")
const DayNightViewpoint := preload("viewpoint.gd")

## After a game's scripts have moved the camera.
const LATE_PRIORITY: int = 1 << 20

var lightning := DayNightLightning.new()
var sounds := DayNightSounds.new()

var _link: DayNightWeatherCore
var _viewpoint := DayNightViewpoint.new()
var _shown := DayNightShown.new()
## One for 2D or for 3D, if the cycle drives a scene.
var _picture: Node
var _picture_space := RID()
var _total_seconds: float = NAN
var _flash := Vector3.ZERO


func _init(link: DayNightWeatherCore) -> void:
	_link = link
	process_priority = LATE_PRIORITY
	process_thread_group = PROCESS_THREAD_GROUP_MAIN_THREAD
	process_thread_group_order = 1
	add_child(sounds)
	lightning.thundered.connect(sounds.play_thunder)


func _notification(what: int) -> void:
	if what in [NOTIFICATION_EXIT_TREE, NOTIFICATION_PAUSED, NOTIFICATION_DISABLED]:
		_show_flash(Vector3.ZERO)
	if what == NOTIFICATION_EXIT_TREE:
		lightning.forget()
		_total_seconds = NAN


func _process(delta: float) -> void:
	var cycle: DayNightCycle = _link.get_cycle()
	if cycle == null:
		return
	var weather := get_parent()
	var mode := cycle.scene_mode
	_viewpoint.locate(weather, mode == DayNightCycle.SCENE_2D)
	_shown.read(cycle._get_shown_weather(_viewpoint.space, _viewpoint.position))
	_shown.indoor_share = cycle.indoor_blend
	var real_seconds := delta / maxf(Engine.time_scale, 1e-6)
	_follow_lightning(cycle, real_seconds)
	# A handler of its signals may have removed the weather.
	if not is_inside_tree() or _link.get_cycle() != cycle:
		return
	_follow_space(_viewpoint.space if mode != DayNightCycle.SCENE_NONE else RID())
	if _picture:
		_picture.call(&"show_weather", _shown, lightning.bolt, delta)
		if not Engine.is_editor_hint():
			sounds.play(weather, _shown, _picture.is_covered, real_seconds)


func strike(position: Vector3) -> void:
	if is_inside_tree():
		_viewpoint.locate(get_parent(), _link.get_cycle().scene_mode == DayNightCycle.SCENE_2D)
		var offset := _viewpoint.to_land(position) - _viewpoint.to_land(_viewpoint.position)
		lightning.strike(position, offset)


func _follow_space(space: RID) -> void:
	if space == _picture_space:
		return
	_picture_space = space
	sounds.stop()
	if _picture:
		_picture.free()
	_picture = null
	if space.is_valid():
		var script: GDScript = DayNightPicture2D if _viewpoint.is_2d else DayNightPicture3D
		_picture = script.new(_viewpoint, get_parent())
		add_child(_picture)


func _follow_lightning(cycle: DayNightCycle, real_seconds: float) -> void:
	var since_seconds := _total_seconds
	_total_seconds = cycle.total_seconds
	if not _shown.is_storm and lightning.is_at_rest():
		return
	var here := _viewpoint.to_land(_viewpoint.position)
	var found: Variant = cycle._get_strike(
		since_seconds, here, _viewpoint.space, _viewpoint.position
	)
	if found is bool:
		lightning.forget_natural_thunder()
	lightning.pass_time(real_seconds)
	if found is Vector2 and lightning.can_flash():
		lightning.strike(_viewpoint.from_land(found), found - here, true)
	if is_inside_tree():
		_show_flash(lightning.get_flash() if get_parent().get(&"flashes") else Vector3.ZERO)


func _show_flash(flash: Vector3) -> void:
	if flash != _flash and _link.get_cycle():
		_flash = flash
		_link.get_cycle()._set_flash(flash)
