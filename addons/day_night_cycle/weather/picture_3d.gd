@tool
extends Node
## Draws rain, snow and bolts in a 3D world, and tells its surfaces where the roofs are.

const DayNightBolt := preload("bolt.gd")
const DayNightInstance3D := preload("instance_3d.gd")
const DayNightQuads := preload("quads.gd")
const DayNightRoofMap := preload("roof_map_3d.gd")
const DayNightShown := preload("shown.gd")
const DayNightViewpoint := preload("viewpoint.gd")
const BOLT_SHADER: Shader = preload("bolt_3d.gdshader")
const DROPS_SHADER: Shader = preload("drops_3d.gdshader")
const OVERLAY: ShaderMaterial = preload("../materials/weather_overlay.tres")

## These three must match the drops' shader. Every drop is back in its place after `REPEAT_METRES`.
const DROPS_PER_BATCH: int = 256
const REPEAT_METRES: float = 768.0
const REPEAT_SECONDS: float = 600.0
const HEAVY_DROP_COUNT: int = 7168
const MOST_BATCHES: int = 112
const RAIN_METRES_PER_SECOND: float = 9.0
const SNOW_METRES_PER_SECOND: float = 1.2
## Near the ground, the wind is slower than where it is measured.
const WIND_SHARE: float = 0.5

var _viewpoint: DayNightViewpoint
var _weather: Node
var _cycle: DayNightCycle
var _drops_material := DayNightQuads.material_of(DROPS_SHADER)
var _bolt_material := DayNightQuads.material_of(BOLT_SHADER)
var _batches: MultiMesh
var _drops: DayNightInstance3D
var _bolt: DayNightInstance3D
var _bolt_number: int = 0
var _roofs: DayNightRoofMap
## The materials that have been given the roofs.
var _surfaces: Array[ShaderMaterial] = []
var _rain_travel := Vector3.ZERO
var _snow_travel := Vector3.ZERO
var _seconds: float = 0.0
var _is_active: bool = false


func _init(viewpoint: DayNightViewpoint, weather: Node) -> void:
	_viewpoint = viewpoint
	_weather = weather


func _enter_tree() -> void:
	_cycle = _weather.get_parent() as DayNightCycle


func _exit_tree() -> void:
	_set_active(false)
	_bolt = null
	_give_roofs([], RID())
	_roofs = null


func show_weather(shown: DayNightShown, bolt: DayNightBolt, delta_seconds: float) -> void:
	if bolt.brightness > 0.0:
		_show_bolt(bolt)
	elif _bolt:
		_bolt = null
	_set_active(shown.mm_per_hour > 0.0 or shown.is_ground_changed)
	if _is_active:
		_follow_roofs()
		_show_drops(shown, delta_seconds)


func is_covered() -> bool:
	if not _is_active:
		_follow_roofs()
	return _roofs.covers(_viewpoint.position)


## While the shaders are fed, the cycle has to write their data on every tick.
func _set_active(is_active: bool) -> void:
	if is_active == _is_active:
		return
	_is_active = is_active
	_drops = null
	for material: ShaderMaterial in [_drops_material, OVERLAY]:
		_cycle.call(&"_attach_material", material, is_active)


func _follow_roofs() -> void:
	if _roofs == null:
		_roofs = DayNightRoofMap.new(self)
	if _roofs.follow(get_tree(), _viewpoint.space, _viewpoint.position):
		var is_spatial := func(it: ShaderMaterial) -> bool:
			return it and it.shader and it.shader.get_mode() == Shader.MODE_SPATIAL
		var surfaces: Array[ShaderMaterial] = [_drops_material, OVERLAY]
		surfaces.append_array(_cycle.call(&"_get_fed_materials").filter(is_spatial))
		_give_roofs(surfaces, _roofs.texture)


## Through the server, so that the values are never saved with a material.
func _give_roofs(surfaces: Array[ShaderMaterial], texture: RID) -> void:
	for material: ShaderMaterial in _surfaces:
		RenderingServer.material_set_param(material.get_rid(), &"dnc_roofs", null)
	_surfaces = surfaces
	for material: ShaderMaterial in _surfaces:
		RenderingServer.material_set_param(material.get_rid(), &"dnc_roofs", texture)
		RenderingServer.material_set_param(material.get_rid(), &"dnc_roofs_origin", _roofs.origin)


func _show_drops(shown: DayNightShown, delta_seconds: float) -> void:
	var count: float = shown.get_density() * HEAVY_DROP_COUNT * _weather.get(&"drop_amount")
	if _cycle.sky_quality == DayNightCycle.QUALITY_LOW:
		count /= 2.0
	if count == 0.0:
		_drops = null
		return
	if _drops == null:
		_add_drops()
	_viewpoint.measure_velocity(_weather, delta_seconds)
	var rain := shown.wind * WIND_SHARE + Vector3.DOWN * RAIN_METRES_PER_SECOND
	var snow := shown.wind * WIND_SHARE + Vector3.DOWN * SNOW_METRES_PER_SECOND
	_rain_travel = (_rain_travel + rain * delta_seconds).posmod(REPEAT_METRES)
	_snow_travel = (_snow_travel + snow * delta_seconds).posmod(REPEAT_METRES)
	_seconds = fmod(_seconds + delta_seconds, REPEAT_SECONDS)
	_batches.visible_instance_count = ceili(count / DROPS_PER_BATCH)
	var state := Vector4(count, shown.snow_share, _seconds, 0.0)
	_drops_material.set_shader_parameter(&"state", state)
	_drops_material.set_shader_parameter(&"rain_travel", _rain_travel)
	_drops_material.set_shader_parameter(&"snow_travel", _snow_travel)
	_drops_material.set_shader_parameter(&"rain_velocity", rain - _viewpoint.velocity)
	_drops_material.set_shader_parameter(&"snow_velocity", snow - _viewpoint.velocity)


func _add_drops() -> void:
	if _batches == null:
		var places := range(MOST_BATCHES).map(
			func(_batch: int) -> Transform3D: return Transform3D()
		)
		_batches = DayNightInstance3D.multimesh_of(DayNightQuads.make_mesh(DROPS_PER_BATCH), places)
		# In front of water and glass, which are sorted by their middles.
		_drops_material.render_priority = 64
	_drops = DayNightInstance3D.new(_viewpoint.space, _drops_material)
	_drops.set_unculled_base(_batches)


func _show_bolt(bolt: DayNightBolt) -> void:
	if _bolt == null or _bolt_number != bolt.number:
		_bolt_number = bolt.number
		_bolt = DayNightInstance3D.new(_viewpoint.space, _bolt_material)
		_bolt.set_unculled_base(DayNightQuads.mesh_of(bolt.make_arrays()))
		_bolt_material.set_shader_parameter(&"foot", bolt.position)
		_bolt_material.set_shader_parameter(&"height_metres", DayNightBolt.HEIGHT_METRES)
	_bolt_material.set_shader_parameter(&"brightness", bolt.brightness)
