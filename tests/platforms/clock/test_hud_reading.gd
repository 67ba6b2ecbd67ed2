extends "res://engine/test_hud_reading.gd"
## The same, with a release library on each platform.
