extends "res://engine/test_pace.gd"
## The same, with a release library on each platform.
