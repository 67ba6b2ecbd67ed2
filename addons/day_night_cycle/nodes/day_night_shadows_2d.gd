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
const SHADOW_DEPTH_META: StringName = _DayNightSpriteShadow.DEPTH_META

const _DayNightGuard := preload("setter_guard.gd")
const _DayNightSpriteShadow := preload("sprite_shadow.gd")
const _SHADER: Shader = preload("../shaders/drop_shadow.gdshader")
## Keeps the length finite with the light on the horizon, or just below it.
const _LOWEST_SINE: float = 0.001
const _FIRST_DRAW_INDEX: int = -(1 << 30)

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
			_follow_light()
## No shadow grows longer than this, however low the sun is.
@export_range(0.0, 1024.0, 1.0, "or_greater", "suffix:px") var max_length_pixels: float = 128.0:
	set(value):
		if _guard.accepts_amount("max_length_pixels", value):
			max_length_pixels = value
			refresh()
## The longest shadow, as a multiple of its sprite's height. This keeps the shadow of a small stone
## shorter than the shadow of a tree.
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:×") var max_stretch: float = 10.0:
	set(value):
		if _guard.accepts_amount("max_stretch", value):
			max_stretch = value
			_follow_light()
## Where a sprite touches the ground.
@export var stands_on: StandsOn = StandsOn.BOTTOM_EDGE:
	set(value):
		if _guard.accepts_member("stands_on", value, StandsOn):
			stands_on = value
			refresh()
## The absolute Z index of the shadows. The ground must be lower, and everything else higher.
@export_range(-4096, 4096, 1) var shadow_z_index: int = -1:
	set(value):
		if _guard.accepts("shadow_z_index", value, absi(value) <= 4096, "from -4096 to 4096"):
			shadow_z_index = value
			refresh()

var _guard := _DayNightGuard.new("DayNightShadows2D")
var _finder := DayNightCycleFinder.new(self)
var _settings := _DayNightSpriteShadow.Settings.new()
var _shadows: Dictionary[Node, _DayNightSpriteShadow] = {}
var _uniforms: Dictionary[StringName, Variant] = {}
## Copies the screen once the ground is drawn. It is valid while the node is in the tree.
var _ground_copy: RID


func _init() -> void:
	_settings.card_material.shader = _SHADER
	_settings.solid_material.shader = _SHADER
	_settings.solid_material.set_shader_parameter(&"turns_to_light", false)
	_finder.cycle_changed.connect(_follow_light.unbind(1))
	_finder.listen(&"time_jumped", _follow_light.unbind(2))


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_POST_ENTER_TREE:
			_start()
		NOTIFICATION_EXIT_TREE:
			_stop()
		NOTIFICATION_VISIBILITY_CHANGED:
			if _ground_copy.is_valid():
				RenderingServer.canvas_item_set_visible(_ground_copy, is_visible_in_tree())


## Rebuilds the shadows of all sprites. Call it after changing a group or a
## [code]shadow_depth[/code].
func refresh() -> void:
	if not _ground_copy.is_valid():
		return
	_settings.z_index = shadow_z_index
	_settings.max_length_pixels = max_length_pixels
	_settings.stands_on_origin = stands_on == StandsOn.ORIGIN
	RenderingServer.canvas_item_set_z_index(_ground_copy, shadow_z_index)
	_shadows.clear()
	for node: Node in find_children("*", "Node2D", true, false):
		_note_entered(node)
	_follow_light()


## How many sprites have a shadow from this node.
func get_caster_count() -> int:
	return _shadows.size()


## The vector from the base of an object that is [param height_pixels] tall to the tip of its
## shadow.
func get_shadow_offset(height_pixels: float) -> Vector2:
	var length_pixels: float = height_pixels * _uniforms.get(&"length_per_height", 0.0)
	return _uniforms.get(&"direction", Vector2.UP) * minf(length_pixels, max_length_pixels)


func _start() -> void:
	# As a direct child of the canvas, the copy is made before any shadow is drawn, however the
	# sprites are sorted.
	_ground_copy = RenderingServer.canvas_item_create()
	RenderingServer.canvas_item_set_parent(_ground_copy, get_canvas())
	RenderingServer.canvas_item_set_draw_index(_ground_copy, _FIRST_DRAW_INDEX)
	RenderingServer.canvas_item_set_copy_to_backbuffer(_ground_copy, true, Rect2())
	RenderingServer.canvas_item_set_visible(_ground_copy, is_visible_in_tree())
	get_tree().node_added.connect(_note_entered)
	get_tree().node_removed.connect(_note_left)
	# Unlike _process, this signal continues in a paused tree, where the time can still be set.
	get_tree().process_frame.connect(_follow_light)
	refresh()


func _stop() -> void:
	if not _ground_copy.is_valid():
		return
	get_tree().node_added.disconnect(_note_entered)
	get_tree().node_removed.disconnect(_note_left)
	get_tree().process_frame.disconnect(_follow_light)
	RenderingServer.free_rid(_ground_copy)
	_ground_copy = RID()
	_shadows.clear()


func _note_entered(node: Node) -> void:
	if (node is Sprite2D or node is AnimatedSprite2D) and _is_caster(node):
		_shadows[node] = _DayNightSpriteShadow.new(node, _settings)


func _note_left(node: Node) -> void:
	_shadows.erase(node)


func _is_caster(sprite: Node) -> bool:
	var node := sprite
	while node != null and node is not DayNightShadows2D:
		if node.is_in_group(NO_SHADOW_GROUP) or node is CanvasLayer or node is Viewport:
			return false
		node = node.get_parent()
	return node == self and sprite.is_inside_tree()


func _follow_light() -> void:
	var followed := _finder.get_cycle()
	var strength := followed.get_shadow_strength() if followed else 0.0
	_set_uniform(&"shade", Color(color, color.a * strength))
	_set_uniform(&"max_length_pixels", max_length_pixels)
	if followed:
		var toward_light := followed.get_light_direction()
		var away := -Vector2(toward_light.x, toward_light.z)
		_set_uniform(&"direction", Vector2.UP if away.is_zero_approx() else away.normalized())
		var stretch := away.length() / maxf(toward_light.y, _LOWEST_SINE)
		_set_uniform(&"length_per_height", minf(stretch, max_stretch))
	else:
		_set_uniform(&"length_per_height", 0.0)


## Skips unchanged values, because setting a uniform makes the editor redraw.
func _set_uniform(uniform: StringName, value: Variant) -> void:
	if _uniforms.get(uniform) != value:
		_uniforms[uniform] = value
		_settings.card_material.set_shader_parameter(uniform, value)
		_settings.solid_material.set_shader_parameter(uniform, value)
