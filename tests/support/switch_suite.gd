extends "res://support/clock_suite.gd"
## A suite about switches under a paused cycle, which starts at noon.

const BY_HOURS = {switch_by = DayNightSwitch.SwitchBy.HOURS}

var switch: DayNightSwitch


func before_each():
	await start_paused({time_of_day = 12.0})


## Puts a new `switch` under `parent`, adds that to the tree unless it has a place, and returns it.
func switched(parent: Node, properties := {}) -> Node:
	switch = DayNightSwitch.new()
	for key in properties:
		switch.set(key, properties[key])
	parent.add_child(switch)
	if parent.get_parent() == null:
		add_child(parent)
	return parent


func lamp(properties := {}) -> OmniLight3D:
	var light := OmniLight3D.new()
	light.light_energy = 2.0
	return switched(light, properties)
