extends "res://engine/test_system_clock.gd"
## The same, with a release library on each platform.
