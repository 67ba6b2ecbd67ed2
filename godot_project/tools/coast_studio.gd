extends SubViewport
## Holds the Coast demo still and takes pictures of it, for the scripts in this folder.

const COAST: PackedScene = preload("res://coast/coast.tscn")
## The sky's light on the ground, and the clock's dial, take this long to follow a jump.
const SETTLING_FRAMES: int = 10
const SETTLING_SECONDS: float = 1.1

var coast: Node = COAST.instantiate()
var cycle: DayNightCycle = coast.get_node("%DayNightCycle")


func _init() -> void:
	msaa_3d = Viewport.MSAA_4X
	render_target_update_mode = SubViewport.UPDATE_ALWAYS
	size_2d_override = Vector2i(1152, 648)
	size_2d_override_stretch = true
	cycle.hold("posing")
	coast.get_node("%Hints").hide()
	coast.get_node("Hud/Buttons").hide()
	coast.get_node("%Panel").hide()
	add_child(coast)


func take_picture(pixels: Vector2i) -> Image:
	# Without a graphics card, full-size frames are too slow to spend on waiting.
	size = Vector2i(64, 36)
	var timer := get_tree().create_timer(SETTLING_SECONDS)
	for _frame: int in SETTLING_FRAMES:
		await RenderingServer.frame_post_draw
	if timer.time_left > 0.0:
		await timer.timeout
	size = pixels
	for _frame: int in 2:
		await RenderingServer.frame_post_draw
	var picture := get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	return picture
