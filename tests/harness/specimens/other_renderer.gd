extends "res://harness/suite.gd"
## Sound, but run with a demand for a renderer that is not in use.


func test_passes():
	check(true)
