@tool
extends RefCounted
## The weather at the viewpoint, for one frame.

## Rain and snow have all their drops at these rates.
const HEAVY_RAIN_MM_PER_HOUR: float = 14.0
const HEAVY_SNOW_MM_PER_HOUR: float = 2.5

var mm_per_hour: float = 0.0
var snow_share: float = 0.0
var visibility_metres: float = INF
var wind := Vector3.ZERO
var is_ground_changed: bool = false
var is_storm: bool = false
## The cycle's `indoor_blend`.
var indoor_share: float = 0.0


## The library packs it as a [Basis], which needs no allocation.
func read(packed: Basis) -> void:
	mm_per_hour = packed.x.x
	snow_share = packed.x.y
	visibility_metres = packed.x.z
	wind = packed.y
	is_ground_changed = packed.z.x + packed.z.y > 0.0
	is_storm = packed.z.z == 5.0


## The share of all drops that fall, from 0 to 1.
func get_density() -> float:
	var heavy := lerpf(HEAVY_RAIN_MM_PER_HOUR, HEAVY_SNOW_MM_PER_HOUR, snow_share)
	return minf(pow(mm_per_hour / heavy, 0.6), 1.0)
