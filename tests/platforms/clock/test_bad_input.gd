extends "res://engine/test_bad_input.gd"
## The same, with a release library on each platform.
