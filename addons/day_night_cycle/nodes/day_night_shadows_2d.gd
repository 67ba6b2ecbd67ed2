@tool
@icon("../icons/day_night_shadows_2d.svg")
class_name DayNightShadows2D
extends Node2D
## Gives every [Sprite2D] and [AnimatedSprite2D] below it a shadow on the ground of a top-down game.
##
## The shadows turn and stretch with the sun and the moon, and fade with clouds. They darken what is
## drawn below [member shadow_z_index], so give the ground a lower [member CanvasItem.z_index].
## [br][br]
## A node in the group [code]no_shadow[/code] casts no shadow, and neither do the nodes below it. A
## sprite with the metadata [code]shadow_depth[/code] casts the shadow of a solid object, such as a
## house. The value is the object's depth, in the sprite's own pixels.

## The values of [member stands_on].
enum StandsOn {
	BOTTOM_EDGE,  ## The shadow starts at the bottom of the sprite's picture.
	ORIGIN,  ## It starts at the sprite's position, as in Y-sorting. Lower pixels cast no shadow.
}

## Sprites in this group, or below a node in this group, cast no shadow.
const NO_SHADOW_GROUP: StringName = &"no_shadow"
## The name of the metadata that gives a sprite the shadow of a solid object. The value is the
## object's depth, measured up the screen in the sprite's own pixels.
const SHADOW_DEPTH_META: StringName = &"shadow_depth"

const _DayNightGuard := preload("setter_guard.gd")
const _MATERIAL: Material = preload("../materials/drop_shadow.tres")

## The cycle to follow. If empty, the nearest cycle in the tree is used.
@export var cycle: DayNightCycle:
	get:
		return _finder.assigned_cycle
	set(value):
		_finder.assigned_cycle = value
## Multiplies the ground's colour in a shadow at a clear noon. A lower alpha makes shadows weaker.
@export var color := Color(0.56, 0.62, 0.78):
	set(value):
		var is_valid := is_finite(value.r + value.g + value.b + value.a)
		if _guard.accepts("color", value, is_valid, "finite"):
			color = value
			_update()
## No shadow grows longer than this, however low the sun is.
@export_range(0.0, 1024.0, 1.0, "or_greater", "suffix:px") var max_length_pixels: float = 128.0:
	set(value):
		if _guard.accepts_amount("max_length_pixels", value):
			max_length_pixels = value
			_update()
## The longest shadow, as a multiple of its sprite's height. This keeps the shadow of a small stone
## shorter than the shadow of a tree.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:×") var max_stretch: float = 10.0:
	set(value):
		if _guard.accepts_amount("max_stretch", value):
			max_stretch = value
			_update()
## Where a sprite touches the ground.
@export var stands_on: StandsOn = StandsOn.BOTTOM_EDGE:
	set(value):
		if _guard.accepts_member("stands_on", value, StandsOn):
			stands_on = value
			_update()
## The absolute Z index of the shadows. The ground must be lower, and everything else higher.
@export_range(-4096, 4096, 1) var shadow_z_index: int = -1:
	set(value):
		if _guard.accepts("shadow_z_index", value, absi(value) <= 4096, "from -4096 to 4096"):
			shadow_z_index = value
			_update()

var _guard := _DayNightGuard.new("DayNightShadows2D")
var _finder := DayNightCycleFinder.new(self)
var _core := DayNightShadows2DCore.create(self)


func _init() -> void:
	_finder.cycle_changed.connect(_core.set_cycle)
	_finder.listen(&"time_jumped", _core.follow_light.unbind(2))
	_fill_core()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_POST_ENTER_TREE:
			_enter()
		NOTIFICATION_EXIT_TREE:
			_core.exit_tree()
		NOTIFICATION_VISIBILITY_CHANGED:
			_core.follow_visibility()


## Rebuilds the shadows of all sprites. Call it after changing a group or a
## [code]shadow_depth[/code].
func refresh() -> void:
	_core.refresh()


## How many sprites have a shadow from this node.
func get_caster_count() -> int:
	return _core.get_caster_count()


## The vector from the base of an object that is [param height_pixels] tall to the tip of its
## shadow.
func get_shadow_offset(height_pixels: float) -> Vector2:
	return _core.get_shadow_offset(height_pixels)


func _update() -> void:
	var stands_on_origin := stands_on == StandsOn.ORIGIN
	_core.set_properties(color, max_length_pixels, max_stretch, stands_on_origin, shadow_z_index)


func _enter() -> void:
	_core.set_cycle(_finder.get_cycle())
	_core.enter_tree()


func _fill_core() -> void:
	_core.set_names(NO_SHADOW_GROUP, SHADOW_DEPTH_META)
	_core.set_material(_MATERIAL)
	_update()


func _refill_core() -> void:
	_fill_core()
	if is_inside_tree():
		_enter()
		refresh()
