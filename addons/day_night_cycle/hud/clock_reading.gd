@tool
extends RefCounted
## All that the clock shows, read from a cycle. A new reading is what it shows without a cycle.

const BLOCK_COUNT: int = 6
const EARTH_SEASON_COUNT: int = 4
## Far enough beyond 1 that the dial shows no more than a glow at noon.
const POLAR_COSINE: float = 1.22

var has_time: bool = false
var time_text: String = "--:--"
var meridiem_text: String = ""
var date_text: String = ""
var festival_text: String = ""
var era_text: String = ""
var is_outside_week: bool = false
var lit_block_count: int = 0
var dial_degrees: float = 180.0
var noon_degrees: float = 180.0
var sunset_cosine: float = 0.0
var season: int = 0
var season_count: int = EARTH_SEASON_COUNT
## From 0 for spring to 3 for winter, or -1 for a season like none of them.
var earth_season: int = 0
var moon_phase: float = 0.5
var is_southern: bool = false

var _day_hours: int = 24
var _hour_minutes: int = 60


## Only a cycle can say whether a pattern is good. It logs what is wrong with a bad one.
static func accepts_pattern(pattern: String) -> bool:
	# The inspector sets a text with each key, so a code that is half typed is no mistake.
	if Engine.is_editor_hint() and _ends_within_a_code(pattern):
		return false
	var scratch_cycle := DayNightCycle.new()
	var is_good := not scratch_cycle.format("." + pattern).is_empty()
	scratch_cycle.free()
	return is_good


## It avoids RegEx, which a trimmed export template may lack.
static func _ends_within_a_code(pattern: String) -> bool:
	var start := pattern.replace("%%", "").rstrip("0123456789")
	return start.right(1) == "%" or start.right(2) in ["%-", "%_", "%^"]


func read_time(cycle: DayNightCycle, is_twelve_hour: bool, step_minutes: int) -> void:
	_day_hours = cycle.get_hours_per_day()
	_hour_minutes = cycle.get_minutes_per_hour()
	has_time = true
	var minute := cycle.minute - cycle.minute % step_minutes
	var minute_digits := maxi(2, str(_hour_minutes - 1).length())
	time_text = cycle.format("%-I:" if is_twelve_hour else "%H:")
	time_text += str(minute).pad_zeros(minute_digits)
	meridiem_text = cycle.format("%P") if is_twelve_hour else ""
	dial_degrees = _to_degrees(cycle.hour + float(minute) / _hour_minutes)
	moon_phase = cycle.get_moon_phase()
	is_southern = cycle.latitude < 0.0
	_read_sun(cycle.get_sun_times())


## Call it after [method read_time].
func read_day(cycle: DayNightCycle, pattern: String, keeps_waking_day: bool) -> void:
	var day_minutes := _day_hours * _hour_minutes
	var start_minute := DayNightFacts.get_day_start_minute(cycle) if keeps_waking_day else 0
	var awake_minutes := cycle.hour * _hour_minutes + cycle.minute - start_minute
	var day_share := float(posmod(awake_minutes, day_minutes) * BLOCK_COUNT) / day_minutes
	lit_block_count = floori(day_share) + 1

	var date := cycle.get_datetime_dict()
	var write: Callable = cycle.format
	var is_first_day := cycle.year == DayNightFacts.FIRST_YEAR and cycle.day_of_year == 1
	if awake_minutes < 0 and not is_first_day:
		date = cycle.get_date_after(date, -1)
		write = cycle.format_date.bind(date)
	date_text = write.call(pattern)
	_read_season(cycle, date)
	festival_text = write.call("%f")
	is_outside_week = date.weekday < 0
	var has_own_year := "%x" in pattern or "%E" in pattern or "%F" in pattern
	era_text = write.call("%-Y %E") if write.call("%E") and not has_own_year else ""


## The date, with the festival and the era on a second line. Outside the week, the festival's name
## stands alone for the date.
func add_to_date(shows_festival: bool, shows_era: bool) -> void:
	var second_line := PackedStringArray()
	if shows_festival and is_outside_week:
		date_text = festival_text
	elif shows_festival and festival_text and festival_text not in date_text:
		second_line.append(festival_text)
	if shows_era and era_text:
		second_line.append(era_text)
	if second_line:
		date_text += "\n" + ", ".join(second_line)


func _read_season(cycle: DayNightCycle, date: Dictionary) -> void:
	var quarters := DayNightFacts.get_season_quarters(cycle)
	season = cycle.get_season_of(date)
	season_count = quarters.size()
	earth_season = quarters[season]
	if earth_season < 0 and season_count == EARTH_SEASON_COUNT:
		earth_season = season


func _read_sun(times: Dictionary) -> void:
	noon_degrees = _to_degrees(times.get("noon", _day_hours / 2.0))
	if times.always_up or times.always_down:
		sunset_cosine = -POLAR_COSINE if times.always_up else POLAR_COSINE
	else:
		var crossing_degrees := _to_degrees(times.get("sunset", times.get("sunrise", 0.0)))
		sunset_cosine = cos(deg_to_rad(crossing_degrees - noon_degrees))


func _to_degrees(hours: float) -> float:
	return 360.0 * hours / _day_hours
