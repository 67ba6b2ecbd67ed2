extends "res://render/test_precipitation_2d.gd"
## The same, with a release library on each platform.
