extends "res://render/test_sky_picture.gd"
## The same, with a release library on each platform.
