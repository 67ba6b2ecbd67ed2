class_name FarmSaveFile
extends Node
## Writes the clock, the ledger and the farmer's place to one file. Each method returns its news.

@export var ledger: FarmLedger
@export var farmer: Farmer
@export var path: String = "user://farm.save"


func write(cycle: DayNightCycle) -> String:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return "Can't save: " + error_string(FileAccess.get_open_error())
	file.store_var(
		{"clock": cycle.save_state(), "ledger": ledger.save_state(), "farmer": farmer.position}
	)
	return "Saved"


func read(cycle: DayNightCycle) -> String:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		return "There is no saved farm yet"
	# The clock goes last, since it is the one check that also changes something.
	var save: Variant = file.get_var() if _is_whole(file) else null
	if (
		save is not Dictionary
		or save.get("farmer") is not Vector2
		or not ledger.can_load(save.get("ledger"))
		or cycle.load_state(save.get("clock")) != OK
	):
		return "The saved farm is damaged"
	ledger.load_state(save.ledger)
	farmer.position = save.farmer
	return "Loaded"


## A stored value begins with its length in four bytes.
func _is_whole(file: FileAccess) -> bool:
	var is_whole := file.get_32() + 4 == file.get_length()
	file.seek(0)
	return is_whole
