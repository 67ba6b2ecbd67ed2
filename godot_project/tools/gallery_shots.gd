extends RefCounted
## What the gallery shows. Nothing is tuned but what each shot lists.

## `view` is in degrees: to the right of `facing`, up from the horizon, and the field of view.
## `sun_degrees` picks the moment of that evening at which the sun stands so high.
## `calendar` names a preset.
## `layer` holds the properties of a style that lies over `style`.
## `weather` may have a fixed `kind`, a `strike`, `rain_hours_ago` and `storm_in_hours`.
const ALL := {
	noon =
	{
		when = "2025-06-08 12:30",
		cycle = {cloud_cover = 0.22, cloud_seed = 3},
		facing = "north",
		view = Vector3(20, 18, 60),
	},
	golden_hour =
	{
		when = "2025-04-08",
		sun_degrees = 4.0,
		cycle = {cloud_cover = 0.22, cloud_seed = 1},
		facing = "sun",
		view = Vector3(14, 13, 50),
	},
	red_sun =
	{
		when = "2025-04-08",
		sun_degrees = -0.1,
		cycle = {cloud_cover = 0.0},
		eye_metres = 2.5,
		facing = "sun",
		view = Vector3(-5, 3.5, 20),
	},
	afterglow =
	{
		when = "2025-04-08",
		sun_degrees = -2.0,
		cycle = {cloud_cover = 0.3, cloud_seed = 2},
		facing = "sun",
		view = Vector3(15, 16, 56),
	},
	earth_shadow =
	{
		when = "2025-04-12",
		sun_degrees = -1.5,
		cycle = {cloud_cover = 0.0},
		facing = "moon",
		view = Vector3(-12, 10, 40),
	},
	blue_hour =
	{
		when = "2025-02-01",
		sun_degrees = -7.0,
		cycle = {cloud_cover = 0.0},
		facing = "sun",
		view = Vector3(-8, 21, 58),
	},
	moonlit_clouds =
	{
		when = "2025-04-12 20:00",
		cycle = {cloud_cover = 0.26},
		facing = "moon",
		view = Vector3(12, 13, 54),
	},
	milky_way =
	{
		when = "2025-06-25 20:00",
		cycle = {cloud_cover = 0.0, latitude = -25.0},
		facing = "north",
		view = Vector3(118, 30, 74),
	},
	orion =
	{
		when = "2025-01-28 23:40",
		cycle = {cloud_cover = 0.0, latitude = 45.0},
		facing = "north",
		view = Vector3(228, 22, 54),
	},
	overcast =
	{
		when = "2025-04-08 14:00",
		cycle = {cloud_cover = 0.96},
		facing = "sun",
		view = Vector3(5, 14, 56),
	},
	solar_eclipse =
	{
		when = "2026-08-12 18:27:40",
		cycle = {cloud_cover = 0.0, latitude = 43.54, longitude = -5.66},
		facing = "sun",
		view = Vector3(5, 6.5, 24),
	},
	lunar_eclipse =
	{
		when = "2025-09-07 17:50",
		cycle = {cloud_cover = 0.0, latitude = 37.9, longitude = 25.0},
		facing = "moon",
		view = Vector3(-6, 8.5, 26),
	},
	storybook =
	{
		when = "2025-04-08",
		sun_degrees = 9.0,
		style = "storybook",
		cycle = {cloud_cover = 0.3, cloud_seed = 1},
		facing = "sun",
		view = Vector3(22, 15, 56),
	},
	alien =
	{
		when = "2025-04-10",
		sun_degrees = 7.0,
		style = "alien",
		cycle = {cloud_cover = 0.12, cloud_seed = 3},
		facing = "moon",
		view = Vector3(14, 17, 56),
	},
	three_moons =
	{
		when = "14 Greenleaf 412 AL, 22:25",
		calendar = "three_moons",
		cycle = {cloud_cover = 0.1, cloud_seed = 2},
		facing = "moon",
		view = Vector3(-2, 15, 46),
	},
	swamp =
	{
		when = "2025-04-08",
		sun_degrees = 22.0,
		ground = "hills",
		layer =
		{
			fog_distance = 300.0,
			fog_color = Color(0.82, 0.95, 0.76),
			mist_density_per_metre = 0.01,
			mist_top_metres = 3.0,
			saturation = 0.6,
			dusk_color = Color(1.0, 1.0, 0.85),
		},
		cycle = {},
		eye_metres = 7.0,
		facing = "sun",
		view = Vector3(25, 14, 60),
	},
	mist =
	{
		when = "2025-04-08",
		sun_degrees = 7.0,
		ground = "hills",
		layer = {mist_density_per_metre = 0.006, mist_top_metres = 25.0},
		cycle = {cloud_cover = 0.22, cloud_seed = 1},
		eye_metres = 130.0,
		facing = "sun",
		view = Vector3(22, 3, 50),
	},
	cloud_sea =
	{
		when = "2025-04-08",
		sun_degrees = 9.0,
		ground = "none",
		layer = {below_horizon = SkyStyle.BELOW_CLOUDS},
		cycle = {cloud_cover = 0.1},
		facing = "sun",
		view = Vector3(25, -8, 56),
	},
	aurora =
	{
		when = "2025-01-28 23:40",
		layer = {aurora_brightness = 1.0},
		cycle = {cloud_cover = 0.0, latitude = 66.0},
		facing = "north",
		view = Vector3(0, 20, 60),
	},
	storm =
	{
		when = "2025-07-08 17:30",
		weather = {kind = DayNightWeather.STORM, strike = Vector3(-2400, 0, -400)},
		cycle = {},
		facing = "sun",
		view = Vector3(0, 14, 54),
	},
	storm_clouds =
	{
		when = "2025-07-08 17:30",
		weather = {storm_in_hours = 2.0},
		cycle = {},
		facing = "sun",
		view = Vector3(16, 13, 50),
	},
	rainbow =
	{
		when = "2025-04-08",
		sun_degrees = 14.0,
		ground = "hills",
		weather = {kind = DayNightWeather.CLOUDY, rain_hours_ago = 0.6},
		cycle = {},
		eye_metres = 130.0,
		facing = "sun",
		view = Vector3(192, 15, 62),
	},
}
const ON_SHEET: Array[String] = [
	"noon", "golden_hour", "red_sun", "afterglow", "moonlit_clouds", "milky_way"
]
