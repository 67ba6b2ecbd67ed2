class_name FarmPlot
extends FarmSpot
## A patch of soil, whose crop grows by one stage a day, or two if it has rained.

enum Stage { EMPTY = -1, SOWN, SPROUT, LEAFY, RIPE }

## The rows of the sprite sheet.
const CROP_NAMES: Array[String] = ["turnip", "carrot", "pumpkin"]

@export_enum("Turnip", "Carrot", "Pumpkin") var crop: int = 0
@export var stage: Stage = Stage.EMPTY:
	set(value):
		stage = value
		if is_node_ready():
			_show_stage()

@onready var _plant: Sprite2D = $Plant


func _ready() -> void:
	_show_stage()


func grow(stages: int) -> void:
	if stage != Stage.EMPTY:
		stage = mini(stage + stages, Stage.RIPE) as Stage


func describe(ledger: FarmLedger) -> String:
	if stage == Stage.RIPE:
		return "Pick the " + CROP_NAMES[crop]
	if stage == Stage.EMPTY:
		return "Sow a " + CROP_NAMES[crop] if ledger.seeds > 0 else "The shop sells seeds"
	return "Ripe tomorrow" if stage == Stage.LEAFY else "Ripe in %d days" % (Stage.RIPE - stage)


func can_use(ledger: FarmLedger) -> bool:
	return stage == Stage.RIPE or stage == Stage.EMPTY and ledger.seeds > 0


func use(ledger: FarmLedger) -> void:
	if stage == Stage.RIPE:
		ledger.harvest += 1
		stage = Stage.EMPTY
	else:
		ledger.seeds -= 1
		stage = Stage.SOWN


func _show_stage() -> void:
	_plant.visible = stage != Stage.EMPTY
	_plant.frame_coords = Vector2i(maxi(stage, 0), crop)
