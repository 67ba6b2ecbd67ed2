extends "res://engine/test_saving.gd"
## The same, with a release library on each platform.
