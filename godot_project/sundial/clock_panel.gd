extends Control
## Shows a cycle's time and date, and lets the player change its time and speed.

@export var cycle: DayNightCycle

@onready var _time: Label = %Time
@onready var _date: Label = %Date
@onready var _time_slider: HSlider = %TimeSlider
@onready var _speed_slider: HSlider = %SpeedSlider
@onready var _speed: Label = %Speed
@onready var _pause: Button = %Pause


func _ready() -> void:
	# Both signals also come on the first tick, so the labels need no other start.
	cycle.minute_changed.connect(_on_minute_changed)
	cycle.date_changed.connect(_on_date_changed)
	_time_slider.value_changed.connect(cycle.set_time_of_day)
	_time_slider.drag_started.connect(cycle.hold.bind("dragging"))
	_time_slider.drag_ended.connect(cycle.release.bind("dragging").unbind(1))
	_pause.toggled.connect(cycle.set_paused)
	_speed_slider.set_value_no_signal(cycle.speed)
	_speed_slider.value_changed.connect(_on_speed_chosen)
	_show_speed()


func _on_minute_changed(hour: int, minute: int) -> void:
	_time.text = "%02d:%02d" % [hour, minute]
	_time_slider.set_value_no_signal(cycle.time_of_day)


func _on_date_changed(_year: int, _month: int, _day: int) -> void:
	_date.text = cycle.format("%A, %-d %B %Y")


func _on_speed_chosen(speed: float) -> void:
	cycle.speed = speed
	_show_speed()


func _show_speed() -> void:
	_speed.text = "Speed %d×" % cycle.speed
