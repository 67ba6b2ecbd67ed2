extends "res://harness/suite.gd"


func test_waits_for_ever():
	check(true)
	await renamed
