extends "res://harness/suite.gd"


func test_quits_early():
	check(true)
	get_tree().quit()
	await frames(5)
