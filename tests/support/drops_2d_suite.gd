extends "res://support/canvas_suite.gd"
## A suite about rain on a black canvas.

var weather := DayNightWeather.new()


func before_each():
	super()
	viewport.get_child(0).color = Color.BLACK
	viewport.get_child(0).size *= 3.0
	add_cycle()
	weather.fixed_kind = DayNightWeather.RAIN
	weather.volume_db = -80.0
	cycle.add_child(weather)
	await frames(2)


func drop_share(image: Image, area: Rect2i) -> float:
	var count := 0
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			count += int(image.get_pixel(x, y).g > 0.02)
	return float(count) / area.get_area()
