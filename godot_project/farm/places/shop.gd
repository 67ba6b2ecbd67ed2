class_name FarmShop
extends FarmSpot
## Buys the harvest and sells seeds, during the hours of its DayNightSwitch.

const COINS_PER_CROP: int = 12
const COINS_PER_BAG: int = 10
const SEEDS_PER_BAG: int = 3

@onready var _hours: DayNightSwitch = $Open/Hours
@onready var _sign: Label = $Sign


func _ready() -> void:
	# In twelve hours, like the clock.
	_sign.text = "%d – %d" % [wrapf(_hours.on_hour, 1, 13), wrapf(_hours.off_hour, 1, 13)]


func describe(ledger: FarmLedger) -> String:
	if not _hours.is_on():
		return "Closed until %d:00" % _hours.on_hour
	if ledger.harvest > 0:
		return "Sell the harvest for %d coins" % (ledger.harvest * COINS_PER_CROP)
	if ledger.coins < COINS_PER_BAG:
		return "Seeds cost %d coins" % COINS_PER_BAG
	return "Buy %d seeds for %d coins" % [SEEDS_PER_BAG, COINS_PER_BAG]


func can_use(ledger: FarmLedger) -> bool:
	return _hours.is_on() and (ledger.harvest > 0 or ledger.coins >= COINS_PER_BAG)


func use(ledger: FarmLedger) -> void:
	if ledger.harvest > 0:
		ledger.coins += ledger.harvest * COINS_PER_CROP
		ledger.harvest = 0
	else:
		ledger.coins -= COINS_PER_BAG
		ledger.seeds += SEEDS_PER_BAG
