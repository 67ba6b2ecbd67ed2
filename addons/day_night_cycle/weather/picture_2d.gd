@tool
extends Node
## Draws rain, snow, fog and bolts on a 2D canvas, where the cycle's tint and a game's lamps light
## them.

const DayNightBolt := preload("bolt.gd")
const DayNightCanvasItem := preload("canvas_item.gd")
const DayNightQuads := preload("quads.gd")
const DayNightRoofs := preload("roofs_2d.gd")
const DayNightShown := preload("shown.gd")
const DayNightSpace := preload("space.gd")
const DayNightViewpoint := preload("viewpoint.gd")
const BOLT_SHADER: Shader = preload("bolt_2d.gdshader")
const DROPS_SHADER: Shader = preload("drops_2d.gdshader")
const FOG_SHADER: Shader = preload("fog_2d.gdshader")

## These three must match the shaders. Every drop is back in its place after `REPEAT_BOXES`.
const MOST_SHELTERS: int = 16
const REPEAT_BOXES: float = 16.0
const REPEAT_SECONDS: float = 600.0
const HEAVY_DROPS_ON_SCREEN: float = 1300.0
const MOST_DROPS: int = 8192
const RAIN_METRES_PER_SECOND: float = 14.0
const SNOW_METRES_PER_SECOND: float = 1.3
const WIND_SHARE: float = 0.5
const FOGGY_METRES: float = 2500.0
const FRONT_Z: int = 4000
## Just in front of a DayNightSky2D.
const BACKDROP_LAYER: int = -127

var _viewpoint: DayNightViewpoint
var _weather: Node
var _drops_material := DayNightQuads.material_of(DROPS_SHADER)
var _far_drops_material := DayNightQuads.material_of(DROPS_SHADER)
var _fog_material := DayNightQuads.material_of(FOG_SHADER)
var _bolt_material := DayNightQuads.material_of(BOLT_SHADER)
var _drops_mesh: Mesh
## Those in front of the world, and in a side view those behind it.
var _drops: Array[DayNightCanvasItem] = []
var _fog: DayNightCanvasItem
var _bolt: DayNightCanvasItem
var _bolt_number: int = 0
var _backdrop: CanvasLayer
var _roofs := DayNightRoofs.new()
var _shelters: Array[Transform3D] = []
var _shelter_revision: int = -1
var _near_shelters: Array[Transform3D] = []
var _near_screen := Rect2()
## The size of the part of the canvas in which drops repeat.
var _box := Vector2.ONE
var _rain_travel := Vector2.ZERO
var _snow_travel := Vector2.ZERO
var _seconds: float = 0.0


func _init(viewpoint: DayNightViewpoint, weather: Node) -> void:
	_viewpoint = viewpoint
	_weather = weather
	_far_drops_material.set_shader_parameter(&"is_far", true)


func _exit_tree() -> void:
	_drops.clear()
	_fog = null
	_bolt = null


func _physics_process(_delta: float) -> void:
	if _drops and _viewpoint.is_side_view:
		_roofs.follow(get_viewport().find_world_2d(), _viewpoint.screen, _box.x)


func show_weather(shown: DayNightShown, bolt: DayNightBolt, delta_seconds: float) -> void:
	var outdoor_share := 1.0 - shown.indoor_share
	if bolt.brightness * outdoor_share > 0.0:
		_show_bolt(bolt, outdoor_share)
	elif _bolt:
		_bolt = null
	if shown.mm_per_hour == 0.0 and shown.visibility_metres >= FOGGY_METRES:
		_drops.clear()
		_fog = null
		return
	_seconds = fmod(_seconds + delta_seconds, REPEAT_SECONDS)
	_follow_shelters()
	_show_drops(shown, outdoor_share, delta_seconds)
	_show_fog(shown, outdoor_share)


func is_covered() -> bool:
	_follow_shelters()
	var point := _viewpoint.position
	var is_under_roof := _viewpoint.is_side_view and _roofs.covers(Vector2(point.x, point.y))
	return is_under_roof or DayNightSpace.is_in_any(_near_shelters, point)


func _follow_shelters() -> void:
	var screen := _viewpoint.screen
	if _shelter_revision != DayNightSpace.shelter_revision:
		_shelter_revision = DayNightSpace.shelter_revision
		_shelters = DayNightSpace.find_shelters(get_tree(), _viewpoint.space)
	elif _near_screen.encloses(screen):
		return
	_near_screen = screen.grow(0.25 * screen.size.y)
	var near := AABB(
		DayNightSpace.lift(_near_screen.position), DayNightSpace.lift(_near_screen.size)
	)
	var middle := near.get_center()
	_near_shelters = DayNightSpace.keep_within(_shelters, near)
	_near_shelters.sort_custom(
		func(one: Transform3D, other: Transform3D) -> bool:
			return middle.distance_to(one.origin) < middle.distance_to(other.origin)
	)
	var rows := PackedVector3Array()
	for box: Transform3D in _near_shelters.slice(0, MOST_SHELTERS):
		var inverse := box.affine_inverse()
		for axis: int in 2:
			rows.append(Vector3(inverse.basis.x[axis], inverse.basis.y[axis], inverse.origin[axis]))
	for material: ShaderMaterial in [_drops_material, _far_drops_material, _fog_material]:
		material.set_shader_parameter(&"shelter_count", rows.size() >> 1)
		material.set_shader_parameter(&"shelter_rows", rows)


func _show_drops(shown: DayNightShown, outdoor_share: float, delta_seconds: float) -> void:
	var screen := _viewpoint.screen
	var metre := _viewpoint.pixels_per_metre
	var amount: float = _weather.get(&"drop_amount")
	# Powers of two, so that drops keep their places while the camera zooms a little.
	for axis: int in 2:
		_box[axis] = nearest_po2(ceili(screen.size[axis] + 2.0 * metre))
	var count := shown.get_density() * amount * outdoor_share * HEAVY_DROPS_ON_SCREEN
	count *= _box.x * _box.y / maxf(screen.get_area(), 1.0)
	if count == 0.0:
		_drops.clear()
		return
	var materials: Array[ShaderMaterial] = [_drops_material]
	if _viewpoint.is_side_view:
		materials.append(_far_drops_material)
		_drops_material.set_shader_parameter(&"roof_heights", _roofs.heights)
	if _drops.size() != materials.size():
		_add_drops(materials)
	var wind := shown.wind.x * WIND_SHARE
	var rain := Vector2(wind, RAIN_METRES_PER_SECOND) * metre
	var snow := Vector2(0.5 * wind, SNOW_METRES_PER_SECOND) * metre
	_rain_travel = (_rain_travel + rain * delta_seconds).posmodv(_box * REPEAT_BOXES)
	_snow_travel = (_snow_travel + snow * delta_seconds).posmodv(_box * REPEAT_BOXES)
	var state := Vector4(count, shown.snow_share, _seconds, metre)
	for material: ShaderMaterial in materials:
		material.set_shader_parameter(&"state", state)
		material.set_shader_parameter(&"box", Rect2(screen.get_center() - _box / 2.0, _box))
		material.set_shader_parameter(&"rain_travel", _rain_travel)
		material.set_shader_parameter(&"snow_travel", _snow_travel)
		material.set_shader_parameter(&"rain_direction", rain.normalized())
		material.set_shader_parameter(&"is_side_view", _viewpoint.is_side_view)


func _add_drops(materials: Array[ShaderMaterial]) -> void:
	if _drops_mesh == null:
		_drops_mesh = DayNightQuads.make_mesh(MOST_DROPS)
	_drops.clear()
	for material: ShaderMaterial in materials:
		var z_index := FRONT_Z if material == _drops_material else -FRONT_Z
		_drops.append(DayNightCanvasItem.new(_viewpoint.space, _drops_mesh, material, z_index))


func _show_fog(shown: DayNightShown, outdoor_share: float) -> void:
	var thickness := log(FOGGY_METRES / shown.visibility_metres) / log(FOGGY_METRES / 100.0)
	thickness *= outdoor_share
	if not thickness > 0.0:
		_fog = null
		return
	if _fog == null:
		var mesh := DayNightQuads.make_mesh(1)
		_fog = DayNightCanvasItem.new(_viewpoint.space, mesh, _fog_material, FRONT_Z - 1)
	var metre := _viewpoint.pixels_per_metre
	_fog_material.set_shader_parameter(&"screen", _viewpoint.screen.grow(2.0 * metre))
	_fog_material.set_shader_parameter(&"state", Vector3(thickness, _seconds, metre))


## A side view has it behind the world. From above, it shows only if it strikes near the screen.
func _show_bolt(bolt: DayNightBolt, outdoor_share: float) -> void:
	var screen := _viewpoint.screen
	var foot := Vector2(bolt.position.x, bolt.position.y)
	var canvas := _viewpoint.space
	if _viewpoint.is_side_view:
		if _backdrop == null:
			_backdrop = CanvasLayer.new()
			_backdrop.layer = BACKDROP_LAYER
			_backdrop.add_to_group(&"day_night_ignore")
			add_child(_backdrop)
		canvas = _backdrop.get_canvas()
		var reach_metres := maxf(
			bolt.offset_metres.length(), 0.4 * screen.size.x / _viewpoint.pixels_per_metre
		)
		screen = get_viewport().get_visible_rect()
		foot = screen.size * Vector2(0.5 + 0.4 * bolt.offset_metres.x / reach_metres, 0.9)
	if _bolt == null or _bolt_number != bolt.number:
		_bolt_number = bolt.number
		var mesh := DayNightQuads.mesh_of(bolt.make_arrays())
		_bolt = DayNightCanvasItem.new(canvas, mesh, _bolt_material, FRONT_Z + 1)
	var height := screen.size.y * (0.95 if _viewpoint.is_side_view else 1.4)
	_bolt_material.set_shader_parameter(&"state", Vector4(foot.x, foot.y, height, bolt.brightness))
	_bolt_material.set_shader_parameter(&"opacity", outdoor_share)
