class_name CoastPanel
extends PanelContainer
## Scrubs a cycle's time, date, place, speed, clouds, style and weather.

const STYLE_BLEND_SECONDS: float = 1.5
const INVENTED_PLACE: String = "Three moons"
const INVENTED_CALENDAR: String = "res://addons/day_night_cycle/calendars/three_moons.tres"
## All three moons are then setting over the sea.
const INVENTED_DATETIME: String = "14 Greenleaf 412 AL, 21:50"
## Each has a latitude, a longitude and a time zone.
const PLACES: Dictionary[String, Array] = {
	"Brittany": [48.4, -4.8, "Europe/Paris"],
	"Lofoten": [68.1, 13.5, "Europe/Oslo"],
	"Big Sur": [36.3, -121.9, "America/Los_Angeles"],
	"Galápagos": [-0.7, -90.3, "Pacific/Galapagos"],
	"Cape Town": [-33.9, 18.4, "Africa/Johannesburg"],
	"Tasmania": [-42.2, 145.2, "Australia/Hobart"],
	INVENTED_PLACE: [35.0, 0.0, ""],
}

@export var cycle: DayNightCycle
@export var sun_path: CoastSunPath
@export var styles: Array[SkyStyle] = []

var _earth_datetime: Dictionary

@onready var weather_choices: CoastWeatherChoices = %WeatherChoices

@onready var _chart: CoastSunChart = %Chart
@onready var _time: HSlider = %Time
@onready var _date: HSlider = %Date
@onready var _latitude: HSlider = %Latitude
@onready var _speed: HSlider = %Speed
@onready var _clouds: HSlider = %Clouds
@onready var _place: OptionButton = %Place
@onready var _style: OptionButton = %Style


func _ready() -> void:
	for place_name: String in PLACES:
		_place.add_item(place_name)
	for style: SkyStyle in styles:
		_style.add_item(style.resource_name)
	for slider: HSlider in [_time, _date]:
		slider.drag_started.connect(cycle.hold.bind("scrubbing"))
		slider.drag_ended.connect(cycle.release.bind("scrubbing").unbind(1))
	_time.value_changed.connect(_on_time_chosen)
	_date.value_changed.connect(_on_date_chosen)
	_latitude.value_changed.connect(_on_latitude_chosen)
	_speed.value_changed.connect(cycle.set_speed)
	_clouds.value_changed.connect(_on_clouds_chosen)
	_place.item_selected.connect(_on_place_chosen)
	_style.item_selected.connect(_on_style_chosen)
	weather_choices.cycle = cycle
	weather_choices.switched.connect(_on_weather_switched)
	%ShowPath.toggled.connect(sun_path.set_visible)
	sun_path.traced.connect(func() -> void: _chart.show_path(sun_path.directions))
	# It also comes on the first tick and after a jump, so the panel needs no other start.
	cycle.minute_changed.connect(_show_cycle.unbind(2))
	cycle.settings_changed.connect(_show_cycle)
	# A slider that is hidden in mid-drag never says that the drag has ended.
	hidden.connect(cycle.release.bind("scrubbing"))


func _show_cycle() -> void:
	var hemisphere := "N" if cycle.latitude >= 0.0 else "S"
	# After a leap year the slider shrinks under its knob, which would count as a choice.
	_date.set_block_signals(true)
	_date.max_value = cycle.get_days_in_year(cycle.year)
	_date.set_block_signals(false)
	_show_value(_time, cycle.hour * 60 + cycle.minute, cycle.format("%H:%M"))
	_show_value(_date, cycle.day_of_year, cycle.format("%-d %b"))
	_show_value(_latitude, cycle.latitude, "%.0f° %s" % [absf(cycle.latitude), hemisphere])
	_show_value(_speed, cycle.speed, "%d×" % cycle.speed)
	_show_value(_clouds, cycle.cloud_cover, "%.0f%%" % (cycle.cloud_cover * 100.0))
	_chart.show_sun(cycle.time_of_day, cycle.get_sun_direction())


func _show_value(slider: HSlider, value: float, text: String) -> void:
	slider.set_value_no_signal(value)
	var readout: Label = get_node("%" + slider.name + "Text")
	readout.text = text


func _on_time_chosen(minutes: float) -> void:
	cycle.time_of_day = minutes / 60.0


func _on_date_chosen(day_of_year: float) -> void:
	var new_year := {"year": cycle.year, "month": 1, "day": 1}
	cycle.set_datetime_dict(cycle.get_date_after(new_year, roundi(day_of_year) - 1))


func _on_clouds_chosen(cover: float) -> void:
	cycle.cloud_cover = cover
	_show_cycle()


func _on_weather_switched(has_weather: bool) -> void:
	_clouds.editable = not has_weather


func _on_place_chosen(index: int) -> void:
	var place := PLACES[_place.get_item_text(index)]
	cycle.time_zone = place[2]
	cycle.longitude = place[1]
	cycle.latitude = place[0]
	_change_world(_place.get_item_text(index) == INVENTED_PLACE)


func _change_world(is_invented: bool) -> void:
	if is_invented and cycle.calendar == null:
		_earth_datetime = cycle.get_datetime_dict()
		cycle.calendar = load(INVENTED_CALENDAR)
		cycle.set_datetime_string(INVENTED_DATETIME)
	elif not is_invented and cycle.calendar:
		cycle.calendar = null
		cycle.set_datetime_dict(_earth_datetime)


func _on_latitude_chosen(degrees: float) -> void:
	cycle.latitude = degrees
	_place.select(-1)
	_place.text = "Elsewhere"


func _on_style_chosen(index: int) -> void:
	cycle.blend_to_style(styles[index], STYLE_BLEND_SECONDS)
