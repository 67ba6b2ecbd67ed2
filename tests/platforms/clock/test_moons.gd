extends "res://engine/test_moons.gd"
## The same, with a release library on each platform.
