extends "res://engine/test_schedules.gd"
## The same, with a release library on each platform.
