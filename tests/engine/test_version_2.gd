extends "res://support/weather_suite.gd"
## Every later release must open the files of version 2. Mend the code, never the fixtures.

const STATE = "res://fixtures/v2/state.json"


func test_the_state_opens_whole():
	var text := FileAccess.get_file_as_string(STATE).strip_edges()
	cycle.calendar = load("res://fixtures/v1/calendar.tres")
	equal(cycle.load_state(JSON.parse_string(text)), OK)
	equal(JSON.stringify(cycle.save_state(), "\t"), text)
	equal([reading(), cycle.latitude, cycle.cloud_cover], ["0003-02-07 08:00:00", -40.0, 0.75])
	equal([weather.seed, weather.climate.high_celsius[0]], [99, 30.0])
	var kind_in := func(hours):
		return weather.get_conditions_at(cycle.total_seconds + hours * 2000.0).kind
	var kinds := [DayNightWeather.STORM, DayNightWeather.FOG, DayNightWeather.SNOW]
	equal([-1, 0, 1].map(kind_in), kinds)
