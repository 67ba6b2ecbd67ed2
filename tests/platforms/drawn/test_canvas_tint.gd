extends "res://render/test_canvas_tint.gd"
## The same, with a release library on each platform.
