extends "res://engine/test_switch_schedule.gd"
## The same, with a release library on each platform.
