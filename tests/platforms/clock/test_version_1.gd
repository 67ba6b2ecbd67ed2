extends "res://engine/test_version_1.gd"
## The same, with a release library on each platform.
