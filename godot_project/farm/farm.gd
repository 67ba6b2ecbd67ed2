extends Node2D
## The Farm demo: turns the player's keys and clicks into what the other nodes do.

const MENU_SCENE: String = "res://menu/menu.tscn"
const COMMAND_KEYS: Dictionary[Key, StringName] = {
	KEY_E: &"use",
	KEY_F5: &"save",
	KEY_F9: &"load",
	KEY_N: &"season",
	KEY_H: &"host",
	KEY_J: &"join",
}

var _finder := DayNightCycleFinder.new(self)

@onready var _farmer: Farmer = %Farmer
@onready var _house: FarmHouse = %House
@onready var _ledger: FarmLedger = %Ledger
@onready var _lobby: FarmLobby = %Lobby
@onready var _save_file: FarmSaveFile = %SaveFile
@onready var _hud: FarmHud = %Hud


func _ready() -> void:
	_finder.listen(&"day_started", _set_asleep.bind(false).unbind(1))
	_finder.listen(&"time_jumped", _set_asleep.bind(false).unbind(2))
	_finder.listen(&"fast_forward_finished", _set_asleep.bind(false).unbind(1))
	_finder.cycle_changed.connect(_set_asleep.bind(false).unbind(1))
	_hud.show_ledger(_ledger)


func _process(_delta: float) -> void:
	_hud.show_hint(_farmer.find_spot(), _ledger)


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key.pressed or key.echo:
		return
	if key.is_action(&"ui_accept"):
		run(&"use")
	elif key.physical_keycode in COMMAND_KEYS:
		run(COMMAND_KEYS[key.physical_keycode])


func run(command: StringName) -> void:
	match command:
		&"use":
			_use(_farmer.find_spot())
		&"host":
			_lobby.host()
		&"join":
			_lobby.join()
		&"menu":
			get_tree().change_scene_to_file(MENU_SCENE)
		_:
			_run_as_owner(command)


## These need the clock, which belongs to the host.
func _run_as_owner(command: StringName) -> void:
	var cycle := _finder.get_cycle()
	if cycle == null:
		_hud.announce("This farm has no clock")
	elif not multiplayer.is_server():
		_hud.announce("Only the host can do that")
	elif command == &"save":
		_hud.announce(_save_file.write(cycle))
	elif command == &"load":
		_hud.announce(_save_file.read(cycle))
	elif command == &"season":
		cycle.month = cycle.month % cycle.calendar.month_lengths.size() + 1


func _use(spot: FarmSpot) -> void:
	if spot == null or not spot.can_use(_ledger) or _lobby.is_connecting():
		return
	if spot == _house.bed:
		_set_asleep(true)
	_ledger.request_use.rpc_id(1, _ledger.get_path_to(spot))


func _set_asleep(is_asleep: bool) -> void:
	_farmer.visible = not is_asleep
	_house.bed.show_sleeper(is_asleep)


func _on_lobby_changed(news: String) -> void:
	_set_asleep(false)
	_hud.announce(news)
