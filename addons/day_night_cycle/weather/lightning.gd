@tool
extends RefCounted
## Times the flash and the thunder of each strike, in real seconds.

signal struck(position: Vector3)
signal thundered(strength: float)

const DayNightBolt := preload("bolt.gd")

const SOUND_METRES_PER_SECOND: float = 343.0
## A strike flashes twice, so this keeps to the three flashes a second that WCAG 2.3.1 allows.
const LEAST_GAP_SECONDS: float = 1.0
## The thunder and the flash are half as strong from this far.
const HALF_STRENGTH_METRES: float = 1200.0

var bolt := DayNightBolt.new()

var _since_flash_seconds: float = LEAST_GAP_SECONDS
## For each thunder on its way: the seconds left, its strength, and 1 if the storm made it.
var _thunders: Array[Vector3] = []


func is_at_rest() -> bool:
	return can_flash() and _thunders.is_empty()


func can_flash() -> bool:
	return _since_flash_seconds >= LEAST_GAP_SECONDS


## [param offset_metres] leads over the land from the observer to the strike.
func strike(position: Vector3, offset_metres: Vector2, is_natural: bool = false) -> void:
	var metres := offset_metres.length()
	_thunders.append(Vector3(metres / SOUND_METRES_PER_SECOND, _get_strength(metres), is_natural))
	if can_flash():
		_since_flash_seconds = 0.0
		bolt.move_to(position, offset_metres)
	struck.emit(position)


func pass_time(real_seconds: float) -> void:
	_since_flash_seconds += real_seconds
	var first := _get_stroke(_since_flash_seconds, 0.0, 0.05)
	bolt.brightness = maxf(first, 0.85 * _get_stroke(_since_flash_seconds, 0.16, 0.11))
	var arrived: Array[Vector3] = []
	for index: int in range(_thunders.size() - 1, -1, -1):
		_thunders[index].x -= real_seconds
		if _thunders[index].x <= 0.0:
			arrived.append(_thunders.pop_at(index))
	for thunder: Vector3 in arrived:
		thundered.emit(thunder.y)


## Toward where the bolt leaves the clouds, with the flash's brightness as its length.
func get_flash() -> Vector3:
	var offset := bolt.offset_metres
	var toward := Vector3(offset.x, DayNightBolt.HEIGHT_METRES, offset.y).normalized()
	return toward * bolt.brightness * sqrt(_get_strength(offset.length()))


## For when time has been skipped.
func forget_natural_thunder() -> void:
	_thunders = _thunders.filter(func(thunder: Vector3) -> bool: return thunder.z == 0.0)


func forget() -> void:
	_thunders.clear()
	bolt.brightness = 0.0
	_since_flash_seconds = LEAST_GAP_SECONDS


func _get_strength(metres: float) -> float:
	return 1.0 / (1.0 + metres / HALF_STRENGTH_METRES)


func _get_stroke(seconds: float, start_seconds: float, decay_seconds: float) -> float:
	var glow := exp(-maxf(seconds - start_seconds - 0.03, 0.0) / decay_seconds)
	return glow if seconds >= start_seconds and glow > 0.02 else 0.0
