extends "res://render/test_large_levels.gd"
## The same without a window, where a cycle takes no notice of meshes.
