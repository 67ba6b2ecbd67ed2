class_name FarmHud
extends CanvasLayer
## The purse, the clock, the buttons and the hints. On a CanvasLayer, night doesn't darken them.

signal commanded(command: StringName)

const NEWS_SECONDS: float = 4.0
const NEWS_FADE_SECONDS: float = 0.5

var _news_fade: Tween

@onready var _hint: Control = %Hint
@onready var _news: Label = %News


func _ready() -> void:
	for button: Button in %Buttons.get_children():
		button.pressed.connect(commanded.emit.bind(StringName(button.name.to_lower())))
	announce(_news.text)


func show_ledger(ledger: FarmLedger) -> void:
	(%Coins as Label).text = str(ledger.coins)
	(%Seeds as Label).text = str(ledger.seeds)
	(%Harvest as Label).text = str(ledger.harvest)


## Floats over [param spot], or hides if that is null.
func show_hint(spot: FarmSpot, ledger: FarmLedger) -> void:
	_hint.visible = spot != null
	if spot:
		(%HintText as Label).text = spot.describe(ledger)
		(%HintKey as Label).visible = spot.can_use(ledger)
		_hint.reset_size()
		var anchor := spot.get_global_transform_with_canvas() * spot.hint_offset
		_hint.position = (anchor - _hint.size * Vector2(0.5, 1.0)).round()


func announce(news: String) -> void:
	_news.text = news
	_news.modulate.a = 1.0
	if _news_fade:
		_news_fade.kill()
	_news_fade = create_tween()
	_news_fade.tween_property(_news, "modulate:a", 0.0, NEWS_FADE_SECONDS).set_delay(NEWS_SECONDS)
