extends "res://engine/test_random_calls.gd"
## The same, with a release library on each platform.
