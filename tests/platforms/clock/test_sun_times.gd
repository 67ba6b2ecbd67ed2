extends "res://engine/test_sun_times.gd"
## The same, with a release library on each platform.
