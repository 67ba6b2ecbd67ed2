extends "res://render/test_precipitation.gd"
## The same, with a release library on each platform.


## It replaces the test of that name, and checks only a shelter: a template may lack the physics and
## the modules that the other roofs need. And a browser plays no sound before a click, so Godot
## would never free one.
func test_each_kind_of_roof_keeps_rain_out_and_muffles_it_but_an_actor_does_not():
	add_box(Vector3(40, 40, 0.2), Vector3(0, 0, -5))
	add_volume({size = Vector3(14, 0.2, 14), position = Vector3(0, 20, 0), shelter = true})
	await frames(32)
	equal(drop_share(await shoot("shelter")), 0.0)
