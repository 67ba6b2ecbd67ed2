class_name FarmBoard
extends FarmSpot
## Shows tomorrow's weather.

const KIND_NAMES: Array[String] = ["Sun", "Clouds", "Grey", "Fog", "Rain", "Storm", "Snow"]

@export var weather: DayNightWeather

var _finder := DayNightCycleFinder.new(self)

@onready var _chalk: Label = $Chalk


func _ready() -> void:
	_finder.listen(&"date_changed", _write.unbind(3))
	_finder.listen(&"time_jumped", _write.unbind(2))


func _write() -> void:
	var tomorrow := weather.get_forecast(2)[1]
	_chalk.text = "Tomorrow\n%s %d°" % [KIND_NAMES[tomorrow.kind], roundi(tomorrow.high_celsius)]
	if tomorrow.precipitation_mm >= FarmLedger.WATERING_MM:
		text = (
			"%d mm tomorrow. Watered crops grow twice as fast" % roundi(tomorrow.precipitation_mm)
		)
	else:
		text = "No rain for the crops tomorrow"
