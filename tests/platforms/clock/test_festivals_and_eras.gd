extends "res://engine/test_festivals_and_eras.gd"
## The same, with a release library on each platform.
