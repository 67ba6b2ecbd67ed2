@tool
extends RefCounted
## Sets one node anywhere between off and on, in the way that suits its class.
##
## It scales properties only during a fade and then puts them back. So a script may change a lamp's
## energy at any other time.
##
## Classes that an export template may lack are named as text, so that this still compiles there.

## The name of hidden metadata that holds the original and the dimmed value, so that a copy of a
## dimmed node knows its original value. Saved games contain this name, so it must never change.
const _NOTE: StringName = &"_day_night_switch_dimmed"

var _node: Node
var _switch_script: Script
## The properties that the current fade scales.
var _dimmed: Array[DimmedProperty] = []
var _is_fading: bool = false
var _was_showing: Dictionary[StringName, bool] = {}


class DimmedProperty:
	var target: Object
	var property: NodePath
	var authored: float

	func _init(object: Object, path: NodePath) -> void:
		target = object
		property = path
		authored = object.get_indexed(path)
		# If the node was copied during a fade and not edited since, use the original value from its
		# metadata.
		var note: Array = object.get_meta(_NOTE, [])
		if note.size() == 2 and is_equal_approx(authored, note[1]):
			authored = note[0]

	func scale(level: float) -> void:
		if not is_instance_valid(target):
			return
		var value := authored * level
		if level == 1.0:
			value = authored
		elif property == ^"volume_db":
			value = authored + linear_to_db(level)
		elif property == ^"transparency":
			value = lerpf(1.0, authored, level)
		target.set_indexed(property, value)
		target.set_meta(_NOTE, null if level == 1.0 else [authored, value])


static func can_drive(node: Node) -> bool:
	return node != null and (_is_sound(node) or &"visible" in node)


static func _is_sound(node: Node) -> bool:
	return ["AudioStreamPlayer", "AudioStreamPlayer2D", "AudioStreamPlayer3D"].any(node.is_class)


static func _is_gpu_particles(node: Node) -> bool:
	return node.is_class("GPUParticles2D") or node.is_class("GPUParticles3D")


static func _is_cpu_particles(node: Node) -> bool:
	return node.is_class("CPUParticles2D") or node.is_class("CPUParticles3D")


## Skips any descendant that has its own switch, which is a child with [param switch_script].
func _init(node: Node, switch_script: Script) -> void:
	_node = node
	_switch_script = switch_script
	for property: StringName in [&"visible", &"emitting"]:
		if property in node:
			_was_showing[property] = node.get(property)
	_gather_properties()
	_dimmed = _dimmed.filter(func(it: DimmedProperty) -> bool: return it.target.has_meta(_NOTE))
	dim(1.0)


func turn_on() -> void:
	if _is_sound(_node):
		if not _node.get(&"playing"):
			_node.call(&"play")
		return
	if _is_gpu_particles(_node) or _is_cpu_particles(_node):
		# Hidden particles freeze. Without a restart, they would appear again where they stopped.
		if not _node.get(&"visible"):
			_node.call(&"restart")
		_node.set(&"emitting", true)
	_node.set(&"visible", true)


## Existing GPU particles stay visible until their lifetime ends, unless [param at_once] is true.
func turn_off(at_once: bool) -> void:
	if _is_sound(_node):
		_node.call(&"stop")
		return
	if _is_gpu_particles(_node) or _is_cpu_particles(_node):
		_node.set(&"emitting", false)
	if at_once or not _is_gpu_particles(_node):
		_node.set(&"visible", false)


## At 0 and at 1, every property has its original value.
func dim(level: float) -> void:
	var is_between := level > 0.0 and level < 1.0
	if is_between and not _is_fading:
		_gather_properties()
	_is_fading = is_between
	for dimmed: DimmedProperty in _dimmed:
		dimmed.scale(level if is_between else 1.0)
	if not is_between:
		_dimmed.clear()


## Restores the node's original values. A sound is neither started nor stopped.
func release() -> void:
	dim(1.0)
	for property: StringName in _was_showing:
		_node.set(property, _was_showing[property])


func _gather_properties() -> void:
	if _is_sound(_node):
		_dimmed.append(DimmedProperty.new(_node, ^"volume_db"))
	elif _is_gpu_particles(_node):
		_dimmed.append(DimmedProperty.new(_node, ^"amount_ratio"))
	elif _is_cpu_particles(_node):
		# Fade the alpha, because changing `amount` would restart the particles.
		_dimmed.append(DimmedProperty.new(_node, ^"color:a"))
	elif _node.is_class("Node3D") or _node is CanvasItem:
		if _node is CanvasItem and not _node.is_class("Light2D"):
			_dimmed.append(DimmedProperty.new(_node, ^"modulate:a"))
		_gather_lights_and_meshes(_node)


## Lights and meshes don't inherit a fade from their parent, so each is faded separately.
func _gather_lights_and_meshes(node: Node) -> void:
	if node.is_class("Light3D"):
		_dimmed.append(DimmedProperty.new(node, ^"light_energy"))
	elif node.is_class("Light2D"):
		_dimmed.append(DimmedProperty.new(node, ^"energy"))
	elif node.is_class("GeometryInstance3D"):
		_dimmed.append(DimmedProperty.new(node, ^"transparency"))
	for child: Node in node.get_children():
		# Skip children that aren't hidden with the node. They would flash at each end of the fade.
		var hides_with_node := child.is_class("Node3D" if node.is_class("Node3D") else "CanvasItem")
		if hides_with_node and not child.get_children().any(is_instance_of.bind(_switch_script)):
			_gather_lights_and_meshes(child)
