@tool
extends RefCounted
## Makes a mesh of quads that a shader places.


## A vertex is the quad's number and its corner's, from 0 to 3.
static func make_mesh(count: int) -> ArrayMesh:
	var vertices := PackedVector2Array()
	var indices := PackedInt32Array()
	for quad: int in count:
		for corner: int in 4:
			vertices.append(Vector2(quad, corner))
		for corner: int in [0, 1, 2, 2, 1, 3]:
			indices.append(4 * quad + corner)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_INDEX] = indices
	return mesh_of(arrays)


static func mesh_of(arrays: Array) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh


static func material_of(shader: Shader) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	return material
