extends "res://engine/test_threads.gd"
## The same, with a release library on each platform.
