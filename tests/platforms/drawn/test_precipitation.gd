extends "res://render/test_precipitation.gd"
## The same, with a release library on each platform.
