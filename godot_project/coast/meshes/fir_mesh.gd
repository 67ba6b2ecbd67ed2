@tool
class_name CoastFirMesh
extends PrimitiveMesh
## A fir about six metres tall, in tiers with ragged hems.

const TIERS: int = 5
const SIDES: int = 10


func _create_mesh_array() -> Array:
	var facets := CoastFacets.new()
	facets.add_limb(Vector3.DOWN * 0.5, Vector3.UP * 1.5, 0.22, 0.16)
	for tier: int in TIERS:
		var height := 0.8 + tier * 0.95
		var hem := CoastFacets.ring(SIDES, 1.8 - tier * 0.3, height)
		for index: int in range(tier % 2, SIDES, 2):
			hem[index] = hem[index] * Vector3(0.74, 1.0, 0.74) + Vector3.UP * 0.22
		facets.add_band(hem, CoastFacets.ring(SIDES, 0.0, height + 1.75 - tier * 0.08))
		hem.reverse()
		facets.add_band(hem, CoastFacets.ring(SIDES, 0.0, height + 0.3))
	return facets.to_arrays()
