class_name CoastWeatherChoices
extends HBoxContainer
## Picks a cycle's climate and weather. The cycle has a weather node only while one is wanted.

signal switched(has_weather: bool)

## The first two choices. The kinds follow, in their order.
enum Choice { NO_WEATHER, NATURAL, FIRST_KIND }

const CHOICE_NAMES: Array[String] = [
	"No weather", "Natural", "Clear", "Cloudy", "Overcast", "Fog", "Rain", "Storm", "Snow"
]
const FORCED_SECONDS: float = 365 * 86400.0
## Long enough for the ground to get wet or white.
const SETTLING_SECONDS: float = 6 * 3600.0

@export var climates: Array[DayNightClimate] = []

var cycle: DayNightCycle:
	set(value):
		cycle = value
		cycle.time_jumped.connect(_follow_jump.unbind(2))

var _weather: DayNightWeather

@onready var _climate: OptionButton = %Climate
@onready var _choice: OptionButton = %Weather


func _ready() -> void:
	for climate: DayNightClimate in climates:
		_climate.add_item(climate.resource_name)
	for choice_name: String in CHOICE_NAMES:
		_choice.add_item(choice_name)
	_climate.item_selected.connect(_on_climate_chosen)
	_choice.item_selected.connect(choose)


func choose(choice: int) -> void:
	_choice.select(choice)
	if choice == Choice.NO_WEATHER:
		if _weather:
			_weather.free()
		_weather = null
	else:
		_add_weather()
		_weather.clear_forced()
		_force(cycle.total_seconds)
	switched.emit(_weather != null)


func _add_weather() -> void:
	if _weather == null:
		_weather = DayNightWeather.new()
		_weather.climate = climates[_climate.selected]
		cycle.add_child(_weather)


func _on_climate_chosen(index: int) -> void:
	if _weather:
		_weather.climate = climates[index]
	else:
		choose(Choice.NATURAL)


## A slider may go back to before the spell began, or to where an earlier one was.
func _follow_jump() -> void:
	if _weather == null:
		return
	var kind := _choice.selected - Choice.FIRST_KIND
	var settled_seconds := cycle.total_seconds - SETTLING_SECONDS
	if kind < 0:
		_weather.clear_forced()
	elif _weather.get_kind() != kind or _weather.get_conditions_at(settled_seconds).kind != kind:
		# It starts earlier than it must, so that a dragged slider doesn't add a spell at each step.
		_force(settled_seconds - SETTLING_SECONDS)


func _force(from_total_seconds: float) -> void:
	if _choice.selected >= Choice.FIRST_KIND:
		_weather.force(_choice.selected - Choice.FIRST_KIND, from_total_seconds, FORCED_SECONDS)
