extends "res://engine/test_alarms.gd"
## The same, with a release library on each platform.
