@tool
extends RefCounted
## A picture of the highest roof or ground at each place round the viewpoint.
##
## `weather.gdshaderinc` reads it, and `roof_height.gdshader` writes it. The three must match.

const DayNightInstance3D := preload("instance_3d.gd")
const DayNightQuads := preload("quads.gd")
const DayNightRoofFinder := preload("roof_finder_3d.gd")
const DayNightSpace := preload("space.gd")
const SHADER: Shader = preload("roof_height.gdshader")

const TEXELS: int = 512
const SIZE_METRES := Vector3(128.0, 256.0, 128.0)
## The map moves in steps of this size, which is a whole number of texels.
const STEP_METRES: float = 16.0
const LEAST_FRAMES_PER_SEARCH: int = 30
## Where there are many things, searches are further apart.
const SEARCHED_PER_FRAME: float = 10.0
## The copy that the sound uses is read from the graphics card after a move, or this often.
const LEAST_FRAMES_PER_READING: int = 60

## Its lowest corner.
var origin := Vector3.INF
var texture: RID

var _scenario := RenderingServer.scenario_create()
var _viewport := RenderingServer.viewport_create()
var _camera := RenderingServer.camera_create()
var _environment := RenderingServer.environment_create()
var _material := DayNightQuads.material_of(SHADER)
var _finder: DayNightRoofFinder
var _shelters := DayNightInstance3D.new(_scenario, _material)
var _shelter_boxes: Array[Transform3D] = []
var _near_shelters: Array[Transform3D] = []
var _shelter_revision: int = -1
var _box: Mesh = ClassDB.instantiate(&"BoxMesh")
var _is_headless := DisplayServer.get_name() == "headless"
var _frames_since_search: int = 0
var _drawn_frame: int = 0
var _moved_frame: int = 0
var _read_frame: int = 0
var _read_origin := Vector3.ZERO
var _read_bytes := PackedByteArray()


func _init(node: Node) -> void:
	_finder = DayNightRoofFinder.new(node.get_tree(), _scenario, _material)
	RenderingServer.environment_set_background(_environment, RenderingServer.ENV_BG_COLOR)
	RenderingServer.camera_set_environment(_camera, _environment)
	RenderingServer.camera_set_orthogonal(_camera, SIZE_METRES.z, 1.0, 1.0 + SIZE_METRES.y)
	RenderingServer.viewport_set_size(_viewport, TEXELS, TEXELS)
	RenderingServer.viewport_set_scenario(_viewport, _scenario)
	RenderingServer.viewport_attach_camera(_viewport, _camera)
	RenderingServer.viewport_set_disable_2d(_viewport, true)
	RenderingServer.viewport_set_positional_shadow_atlas_size(_viewport, 0)
	RenderingServer.viewport_set_parent_viewport(_viewport, node.get_viewport().get_viewport_rid())
	RenderingServer.viewport_set_update_mode(_viewport, RenderingServer.VIEWPORT_UPDATE_DISABLED)
	RenderingServer.viewport_set_active(_viewport, true)
	texture = RenderingServer.viewport_get_texture(_viewport)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_finder = null
		_shelters = null
		for rid: RID in [_viewport, _camera, _environment, _scenario]:
			RenderingServer.free_rid(rid)


## Call it on each frame. Returns whether it has searched the world again.
func follow(tree: SceneTree, world_scenario: RID, position: Vector3) -> bool:
	var has_moved := not (origin + SIZE_METRES / 2.0).distance_to(position) <= STEP_METRES
	if has_moved:
		_move_to(position.snappedf(STEP_METRES))
	var has_changed := has_moved or _shelter_revision != DayNightSpace.shelter_revision
	if _shelter_revision != DayNightSpace.shelter_revision:
		_shelter_revision = DayNightSpace.shelter_revision
		_shelter_boxes = DayNightSpace.find_shelters(tree, world_scenario)
		_shelters.set_base(DayNightInstance3D.multimesh_of(_box, _shelter_boxes))
	if has_changed:
		var reach := AABB(origin + SIZE_METRES / 2.0, Vector3.ZERO).grow(STEP_METRES)
		_near_shelters = DayNightSpace.keep_within(_shelter_boxes, reach)
	_frames_since_search += 1
	var gap := maxf(LEAST_FRAMES_PER_SEARCH, _finder.searched_count / SEARCHED_PER_FRAME)
	if not _is_headless and (has_moved or _frames_since_search >= gap):
		_frames_since_search = 0
		has_changed = _finder.search(world_scenario, AABB(origin, SIZE_METRES)) or has_changed
	if has_changed:
		_drawn_frame = Engine.get_frames_drawn()
		RenderingServer.viewport_set_update_mode(_viewport, RenderingServer.VIEWPORT_UPDATE_ONCE)
	return _frames_since_search == 0


## Whether there is a roof or a shelter over a point. For a roof, it can be a second old.
func covers(point: Vector3) -> bool:
	if DayNightSpace.is_in_any(_near_shelters, point):
		return true
	var frame := Engine.get_frames_drawn()
	var is_old := _read_frame <= _drawn_frame and frame - _read_frame >= LEAST_FRAMES_PER_READING
	# Not before a new place has been drawn, since the picture is then of the old one.
	if frame > _moved_frame and (is_old or _read_frame <= _moved_frame):
		_read_frame = frame
		RenderingServer.call_on_render_thread(_read.bind(origin))
	var texel := Vector3i((point - _read_origin) / SIZE_METRES * TEXELS)
	var is_on_map := Rect2i(0, 0, TEXELS, TEXELS).has_point(Vector2i(texel.x, texel.z))
	if _read_bytes.is_empty() or not is_on_map:
		return false
	var share := 0.0
	for channel: int in [2, 1, 0]:
		var byte := _read_bytes[4 * (texel.z * TEXELS + texel.x) + channel]
		share = (share + roundf(maxf(byte - 66.0, 0.0) / 6.0)) / 32.0
	return _read_origin.y + share * SIZE_METRES.y > point.y + 0.5


func _move_to(centre: Vector3) -> void:
	_moved_frame = Engine.get_frames_drawn()
	origin = centre - SIZE_METRES / 2.0
	_material.set_shader_parameter(&"bottom_metres", origin.y)
	var downward := Basis(Vector3.RIGHT, Vector3.FORWARD, Vector3.UP)
	var above := centre + Vector3.UP * (1.0 + SIZE_METRES.y / 2.0)
	RenderingServer.camera_set_transform(_camera, Transform3D(downward, above))


func _read(drawn_origin: Vector3) -> void:
	var device := RenderingServer.get_rendering_device()
	var keep := _keep_later.bind(drawn_origin, weakref(self))
	if device:
		device.texture_get_data_async(RenderingServer.texture_get_rd_texture(texture), 0, keep)
		return
	var image := RenderingServer.texture_2d_get(texture)
	if image:
		image.convert(Image.FORMAT_RGBA8)
		keep.call(image.get_data())


## Static, since the map may be freed before the bytes come.
static func _keep_later(bytes: PackedByteArray, drawn_origin: Vector3, map: WeakRef) -> void:
	if map.get_ref():
		map.get_ref().call_deferred(&"_keep", bytes, drawn_origin)


func _keep(bytes: PackedByteArray, drawn_origin: Vector3) -> void:
	_read_bytes = bytes
	_read_origin = drawn_origin
