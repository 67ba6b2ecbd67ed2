extends "res://engine/test_dates.gd"
## The same, with a release library on each platform.
