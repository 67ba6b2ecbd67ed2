@tool
extends RefCounted
## Pieces of a level as an author would have made them, before there was a cycle.

const DAY_BLUE = Color(0.5, 0.7, 0.95)
const DAY_SHADER = "shader_type sky;\nvoid sky() { COLOR = vec3(0.5, 0.7, 0.95); }"


static func environment_with(material: Material) -> Environment:
	var environment := Environment.new()
	if material:
		environment.background_mode = Environment.BG_SKY
		environment.sky = Sky.new()
		environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
		environment.sky.sky_material = material
	return environment


static func add_environment(parent: Node, material: Material = null) -> Environment:
	var node := WorldEnvironment.new()
	node.environment = environment_with(material)
	parent.add_child(node, true)
	return node.environment


static func shader_sky(code := DAY_SHADER) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = code
	return material


static func panorama_sky() -> PanoramaSkyMaterial:
	var material := PanoramaSkyMaterial.new()
	material.panorama = ImageTexture.create_from_image(filled(DAY_BLUE, Image.FORMAT_RGB8))
	return material


## An even light on `ground`, which is its sibling, and from all round on whatever moves.
static func lightmap_for(ground: MeshInstance3D) -> LightmapGI:
	ground.mesh.add_uv2 = true
	var layers := Texture2DArray.new()
	layers.create_from_images([filled(Color(0.5, 0.5, 0.5), Image.FORMAT_RGBAH)])
	var data := LightmapGIData.new()
	data.lightmap_textures = [layers]
	data.add_user("../" + ground.name, Rect2(0, 0, 1, 1), 0, -1)
	var harmonics := PackedColorArray()
	for index in 4 * 9:
		harmonics.append(Color(0.6, 0.6, 0.6) if index % 9 == 0 else Color.BLACK)
	var corners := [
		Vector3(0, 90, 0), Vector3(0, -40, 90), Vector3(90, -40, -50), Vector3(-90, -40, -50)
	]
	var level_plane := PackedFloat32Array([0, 1, 0, 0]).to_byte_array().to_int32_array()
	var probe_data := {
		bounds = AABB(Vector3.ONE * -20.0, Vector3.ONE * 40.0),
		points = PackedVector3Array(corners),
		tetrahedra = PackedInt32Array([0, 1, 2, 3]),
		bsp = level_plane + PackedInt32Array([-1, -1]),
		sh = harmonics,
		interior = false,
		baked_exposure = 1.0,
	}
	data.set("probe_data", probe_data)
	var lightmap := LightmapGI.new()
	lightmap.light_data = data
	return lightmap


static func filled(color: Color, format: Image.Format) -> Image:
	var image := Image.create_empty(8, 4, false, format)
	image.fill(color)
	return image


## What a file would hold of it.
static func stored(object: Object) -> Dictionary:
	var values := {}
	for property in object.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			values[property.name] = object.get(property.name)
	return values
