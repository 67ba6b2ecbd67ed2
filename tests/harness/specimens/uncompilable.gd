extends "res://harness/suite.gd"


func test_calls_an_unknown_function():
	check(no_such_function())
