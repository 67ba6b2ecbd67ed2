@tool
@icon("../icons/day_night_weather.svg")
class_name DayNightWeather
extends Node
## Weather that follows the clock. Add it as a child of a [DayNightCycle].
##
## The weather is a function of the game's time, a [member seed] and a [member climate]. So any
## moment can be asked about, a reload changes nothing, and every player has the same. It takes the
## place of the cycle's [code]cloud_cover[/code] and [code]wind[/code], which keep your values.
## [br][br]
## What a script does to the weather is saved and synced, and leaves the past as it was. Only before
## any time has passed, as in a new game, does a new setting hold for all time.
## [br][br]
## A query answers for [member climate], unless you give it a [code]position[/code]: a [Vector3], or
## a [Vector2] in 2D. The climates of the volumes there then apply.

## The kind of weather under [member climate] has changed. It also comes on the first tick, and
## after a jump or a load that changes the kind.
signal kind_changed(kind: int)
## Lightning has struck near the camera. In 2D, the position's X and Y are those of the canvas.
signal lightning_struck(position: Vector3)
## A strike's thunder has arrived. [param strength] is from 1 overhead to about 0.2 far away.
signal thunder_heard(strength: float)

## No kind, for [member fixed_kind].
const NONE: int = -1
## A kind: up to a third of the sky has clouds.
const CLEAR: int = 0
## A kind: sun and clouds.
const CLOUDY: int = 1
## A kind: a grey sky.
const OVERCAST: int = 2
## A kind: one can see less than a kilometre.
const FOG: int = 3
## A kind, which includes sleet that is mostly rain.
const RAIN: int = 4
## A kind: rain with thunder and lightning.
const STORM: int = 5
## A kind, which includes sleet that is mostly snow.
const SNOW: int = 6

const _DayNightGuard := preload("setter_guard.gd")
const _DayNightStateSignal := preload("state_signal.gd")

## What the weather is like over the years. If empty, it is temperate. After a load, or on a client,
## it may be a copy with the values of the saved or the server's climate.
@export var climate: DayNightClimate:
	get:
		return _core.climate
	set(value):
		_core.climate = value

## Another seed gives other weather in the same climate.
@warning_ignore("shadowed_global_identifier") @export var seed: int = 0:
	get:
		return _core.seed
	set(value):
		_core.seed = value

## One kind of weather from now on, which shows at once. Use it to preview each kind in the editor.
## [method force] still overrides it.
@export_enum("None:-1", "Clear:0", "Cloudy:1", "Overcast:2", "Fog:3", "Rain:4", "Storm:5", "Snow:6")
var fixed_kind: int = NONE:
	get:
		return _core.fixed_kind
	set(value):
		_core.fixed_kind = value

@export_group("Picture")
## Wetness, puddles and snow lie on the level's own materials. A node in or under the group
## [code]day_night_ignore[/code] stays as it is.
@export var covers_surfaces: bool = true:
	set(value):
		covers_surfaces = value
		_send_picture()

## Off keeps the bolt and the thunder, without the flash of light. Offer it to your players.
@export var flashes: bool = true:
	set(value):
		flashes = value
		_send_picture()

## Multiplies the number of drops and flakes. At 0 there are none, so that you can draw your own.
@export_range(0.0, DayNightFacts.MOST_DROP_AMOUNT, 0.05, "suffix:×") var drop_amount: float = 1.0:
	set(value):
		var most := DayNightFacts.MOST_DROP_AMOUNT
		if _guard.accepts(
			"drop_amount", value, value >= 0 and value <= most, "from 0 to %d" % most
		):
			drop_amount = value
			_send_picture()

## The 2D or 3D node whose place decides what falls and what is heard. If empty, it is the camera.
@export var observer: Node:
	get:
		return observer if is_instance_valid(observer) else null
	set(value):
		observer = value
		_send_picture()

## In 2D, rain falls down the screen and stops on static bodies. Off is a view from above.
@export var side_view: bool = false:
	set(value):
		side_view = value
		_send_picture()

## The scale of a 2D world, for drops and lightning. At 0, the screen is taken to be 12 m high.
@export_range(0.0, 256.0, 1.0, "or_greater", "suffix:px/m") var pixels_per_metre: float = 0.0:
	set(value):
		if _guard.accepts_amount("pixels_per_metre", value):
			pixels_per_metre = value
			_send_picture()

@export_group("Sound")
## The audio bus that rain, wind and thunder go to.
@export var bus: StringName = &"Master":
	set(value):
		bus = value
		_send_sound()

## The volume of all three. At -80 they are off.
@export_range(-80.0, 12.0, 0.1, "suffix:dB") var volume_db: float = 0.0:
	set(value):
		if _guard.accepts("volume_db", value, value <= 24.0, "at most 24"):
			volume_db = value
			_send_sound()

## Replaces the built-in rain. It is played as a loop.
@export var rain_stream: AudioStream:
	set(value):
		rain_stream = value
		_send_sound()

## Replaces the built-in wind. It is played as a loop.
@export var wind_stream: AudioStream:
	set(value):
		wind_stream = value
		_send_sound()

## Replaces the built-in thunder. Use an [AudioStreamRandomizer] for several.
@export var thunder_stream: AudioStream:
	set(value):
		thunder_stream = value
		_send_sound()

var _guard := _DayNightGuard.new("DayNightWeather")
var _core := DayNightWeatherCore.create(self)
var _kind_signal := _DayNightStateSignal.new(kind_changed)
var _display := DayNightWeatherDisplay.new()


func _init() -> void:
	_display.lightning_struck.connect(lightning_struck.emit)
	_display.thunder_heard.connect(thunder_heard.emit)
	_core.kind_changed.connect(_kind_signal.emit)
	_core.cycle_changed.connect(_send_cycle)
	add_child(_display, false, INTERNAL_MODE_FRONT)
	# A duplicate gets its script after its parent, so the core may have to start already.
	_refill_core()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PARENTED:
			_core.start()
		NOTIFICATION_UNPARENTED:
			_core.hand_over()
		NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE:
			_core.attribute_settings()
		NOTIFICATION_PAUSED, NOTIFICATION_DISABLED:
			_display.end_flash()
		NOTIFICATION_READY when _core.get_problem() and not Engine.is_editor_hint():
			push_warning("DayNightWeather %s: %s" % [get_path(), _core.get_problem()])


func _validate_property(property: Dictionary) -> void:
	if property.name == "bus":
		property.hint = PROPERTY_HINT_ENUM
		property.hint_string = ",".join(range(AudioServer.bus_count).map(AudioServer.get_bus_name))


func _get_configuration_warnings() -> PackedStringArray:
	return _core.get_warnings()


## The weather now: [code]kind[/code], [code]cloud_cover[/code], [code]temperature_celsius[/code],
## [code]precipitation_mm_per_hour[/code] (as water), [code]snow_share[/code] (of that),
## [code]wind_metres_per_second[/code] (a [Vector2] along the scene's X and Z),
## [code]visibility_metres[/code], [code]wetness[/code] and [code]snow_depth_metres[/code].
func get_conditions(position: Variant = null) -> Dictionary:
	return _core.get_conditions(position)


## What [method get_conditions] gives at any value of the cycle's [code]total_seconds[/code].
func get_conditions_at(total_seconds: float, position: Variant = null) -> Dictionary:
	return _core.get_conditions_at(total_seconds, position)


## A [Dictionary] for each of up to 1,000 days, from today on: [code]year[/code],
## [code]month[/code], [code]day[/code], [code]kind[/code], [code]high_celsius[/code],
## [code]low_celsius[/code] and [code]precipitation_mm[/code]. The kind is the day's most notable.
func get_forecast(days: int, position: Variant = null) -> Array[Dictionary]:
	return _core.get_forecast(days, position)


## The rain and melted snow that falls between two times, past or future.
func get_precipitation_mm(
	from_total_seconds: float, to_total_seconds: float, position: Variant = null
) -> float:
	return _core.get_precipitation_mm(from_total_seconds, to_total_seconds, position)


## The kind now under [member climate], or [constant NONE] without a cycle.
func get_kind() -> int:
	return _core.get_kind()


## Whether rain is kept off a position: by a roof, a vehicle, water, or a volume with
## [code]shelter[/code] or [code]indoors[/code]. A headless server and a worker thread know only
## the volumes.
func is_sheltered(position: Variant) -> bool:
	return _core.is_sheltered(position) or _display.is_under_roof(position)


## Call it after moving a roof that is an instance of a [MultiMesh], which Godot doesn't report.
## Other edits are noticed without it.
func refresh_roofs() -> void:
	_display.refresh_roofs()


## How far the sound is muffled, from 0 in the open to 1 under a roof, in a shelter or at an
## [code]indoor_blend[/code] of 1. It is 0 while nothing is heard.
func get_muffling() -> float:
	return _display.get_muffling()


## Brings a kind of weather everywhere for a while, now or later. A spell that starts now is there
## at once, and a later one eases in for 20 game minutes. Each eases out for as long after its end.
## It is saved, synced and forecast. A game can have 50,000.
func force(kind: int, from_total_seconds: float, game_seconds: float) -> Error:
	return _core.force(kind, from_total_seconds, game_seconds) as Error


## Drops the forced spells to come, and ends any under way. The past stays as it was.
func clear_forced() -> Error:
	return _core.clear_forced() as Error


## Makes lightning strike a position on this machine, with its thunder and both signals. Within a
## second of another strike, it has no bolt or flash.
func strike(position: Variant) -> void:
	if _core.can_strike(position) and is_inside_tree():
		lightning_struck.emit(_display.strike(position))


func _refill_core() -> void:
	_send_picture()
	_send_sound()
	_core.start()


func _send_cycle() -> void:
	_display.set_has_cycle(_core.get_cycle() != null)


func _send_picture() -> void:
	_display.set_picture(
		flashes, drop_amount, covers_surfaces, observer, side_view, pixels_per_metre
	)


func _send_sound() -> void:
	_display.set_sound(bus, volume_db, rain_stream, wind_stream, thunder_stream)
