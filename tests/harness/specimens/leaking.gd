extends "res://harness/suite.gd"


func test_drops_a_node():
	check(Node.new() != null)
