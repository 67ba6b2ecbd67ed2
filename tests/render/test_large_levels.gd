extends "res://support/cycle_suite.gd"
## The lights of a level with many meshes are found, however they enter.

const MESHES = 1500

var level := Node3D.new()
var sun := DirectionalLight3D.new()


func before_each():
	for _index in MESHES:
		level.add_child(MeshInstance3D.new())


func start_night() -> void:
	await start({time_of_day = 0.0, paused = true})


func mesh(index: int) -> Node:
	return level.get_child(index)


# On one renderer.
func test_a_saved_sun_has_the_authors_energy_when_it_is_ready():
	await start_night()
	sun.light_energy = 0.0
	sun.set_meta("_day_night_authored_light_energy", [1.5, 0.0])
	mesh(1000).add_child(sun)
	var energies := []
	sun.ready.connect(func(): energies.append(sun.light_energy))
	# A lookup in the middle must not forget the sun, which has not entered yet.
	mesh(800).tree_entered.connect(cycle.get_active_sun_light)
	add_child(level)
	equal([energies, cycle.get_active_sun_light()], [[1.5], sun])


# On one renderer.
func test_a_sun_that_a_script_adds_while_the_level_enters_is_found():
	await start_night()
	mesh(1000).tree_entered.connect(mesh(1000).add_child.bind(sun))
	add_child(level)
	equal(cycle.get_active_sun_light(), sun)


# On one renderer.
func test_a_sun_that_takes_the_place_of_another_node_is_found():
	await start_night()
	mesh(900).add_child(Node.new())
	mesh(1000).tree_entered.connect(func(): mesh(900).get_child(0).free())
	mesh(1100).tree_entered.connect(mesh(1100).add_child.bind(sun))
	add_child(level)
	equal(cycle.get_active_sun_light(), sun)


# On one renderer.
func test_a_sun_that_comes_after_the_level_is_found():
	await start_night()
	level.move_child(mesh(700), -1)
	add_child(level)
	add_child(sun)
	equal(cycle.get_active_sun_light(), sun)


# On one renderer.
func test_a_driven_sun_keeps_the_authors_energy_through_a_new_search():
	sun.light_energy = 1.5
	add_child(sun)
	await start_night()
	mesh(1000).tree_entered.connect(mesh(1000).add_child.bind(Node.new()))
	add_child(level)
	equal(sun.light_energy, 0.0)
	cycle.free()
	equal(sun.light_energy, 1.5)
