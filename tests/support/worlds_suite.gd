extends "res://support/clock_suite.gd"
## A suite about invented calendars, their entries, and periods.


func filled(object: Object, properties: Dictionary) -> Object:
	for key in properties:
		object.set(key, properties[key])
	return object


func calendar_of(properties: Dictionary) -> GameCalendar:
	return filled(GameCalendar.new(), properties)


func festival(title: String, month: int, day: int, properties := {}) -> DayNightFestival:
	return filled(
		DayNightFestival.new(), {name = title, month = month, day = day}.merged(properties)
	)


func era(title: String, first_year: int, first_number: int) -> DayNightEra:
	return filled(
		DayNightEra.new(), {name = title, first_year = first_year, first_number = first_number}
	)


func moon(title: String, period_days: float, properties := {}) -> DayNightMoon:
	return filled(DayNightMoon.new(), {name = title, period_days = period_days}.merged(properties))


func period(id: String, properties := {}) -> DayNightPeriod:
	return filled(DayNightPeriod.new(), {id = id}.merged(properties))


## Starts a paused cycle as year 1 begins, and doesn't listen to its minutes.
func start_under(calendar: GameCalendar) -> void:
	await start_paused({calendar = calendar, total_seconds = 0.0})
	ignore_minutes()
