extends "res://engine/test_handlers.gd"
## The same, with a release library on each platform.
