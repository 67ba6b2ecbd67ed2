extends "res://engine/test_sky_style.gd"
## The same, with a release library on each platform.
