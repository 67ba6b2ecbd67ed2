extends CollisionShape3D
## Takes its shape from a mesh that is built on loading.

@export var source: MeshInstance3D


func _ready() -> void:
	shape = source.mesh.create_trimesh_shape()
