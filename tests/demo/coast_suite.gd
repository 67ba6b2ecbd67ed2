extends "demo_suite.gd"
## A suite whose tests each begin on the Coast.

var walker: CoastWalker
var camera: CoastCamera


func before_each():
	await open(COAST)
	walker = scene.get_node("%Walker")
	camera = scene.get_node("%Camera")
