class_name FarmLedger
extends Node
## What all the farmers share: the purse and the field. Only the host changes it.

signal changed(ledger: FarmLedger)

const COUNTS: Array[StringName] = [&"coins", &"seeds", &"harvest"]
## A day with this much rain waters the field.
const WATERING_MM: float = 1.0
const DAY_SECONDS: float = 86400.0

## Its children are the plots.
@export var field: Node
@export var weather: DayNightWeather
@export var coins: int = 20
@export var seeds: int = 4
@export var harvest: int = 0

var _finder := DayNightCycleFinder.new(self)


func _ready() -> void:
	# It comes once for each day that passes, awake or asleep, and never for a load.
	_finder.listen(&"day_started", _grow_crops.unbind(1))
	multiplayer.peer_connected.connect(_share.unbind(1))


## Playing alone is hosting without guests, so this is the one way to use a spot.
@rpc("any_peer", "call_local", "reliable")
func request_use(spot_path: NodePath) -> void:
	var spot := get_node_or_null(spot_path) as FarmSpot
	if multiplayer.is_server() and spot and spot.can_use(self):
		spot.use(self)
		_share()


func save_state() -> Dictionary:
	var stages: Array[int] = []
	for plot: FarmPlot in field.get_children():
		stages.append(plot.stage)
	return {"coins": coins, "seeds": seeds, "harvest": harvest, "stages": stages}


func can_load(state: Variant) -> bool:
	if state is not Dictionary or state.get("stages") is not Array:
		return false
	var stages: Array = state.stages
	var is_count := func(key: String) -> bool: return state.get(key) is int and state[key] >= 0
	var is_stage := func(stage: Variant) -> bool: return stage in FarmPlot.Stage.values()
	return (
		COUNTS.all(is_count) and stages.size() == field.get_child_count() and stages.all(is_stage)
	)


func load_state(state: Dictionary) -> void:
	_take.rpc(state)


func _grow_crops() -> void:
	if multiplayer.is_server():
		# The weather can be asked about any time, so rain counts while the farmer sleeps too.
		var now := _finder.get_cycle().total_seconds
		var is_watered := weather.get_precipitation_mm(now - DAY_SECONDS, now) >= WATERING_MM
		for plot: FarmPlot in field.get_children():
			plot.grow(2 if is_watered else 1)
		_share()


func _share() -> void:
	if multiplayer.is_server():
		_take.rpc(save_state())


@rpc("authority", "call_local", "reliable")
func _take(state: Dictionary) -> void:
	for key: String in COUNTS:
		set(key, state[key])
	for plot: FarmPlot in field.get_children():
		plot.stage = state.stages[plot.get_index()]
	changed.emit(self)
