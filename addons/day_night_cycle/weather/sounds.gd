@tool
extends Node
## Plays rain, wind and thunder through a bus of its own, which muffles them under cover.

const DayNightMixerWait := preload("mixer_wait.gd")
const DayNightShown := preload("shown.gd")

## The library's numbers for its sounds.
const RAIN: int = 0
const WIND: int = 1
const FIRST_THUNDER: int = 2
const THUNDER_COUNT: int = 3
const OFF_DB: float = -80.0
const FADE_SECONDS: float = 0.5
const OPEN_HERTZ: float = 16000.0
const MUFFLED_HERTZ: float = 900.0
const MUFFLED_DB: float = -5.0
const FAINT_WIND_METRES_PER_SECOND: float = 4.0
const LOUD_WIND_METRES_PER_SECOND: float = 24.0

var muffling: float = 0.0

var _weather: Node
## By the library's number.
var _players: Array[AudioStreamPlayer] = []
var _built_in: Dictionary[int, AudioStream] = {}
var _levels := Vector2.ZERO
var _filter := AudioEffectLowPassFilter.new()
var _bus := StringName("DayNightWeather %d" % get_instance_id())
var _thunder_count: int = 0


func _exit_tree() -> void:
	stop()


## [param is_covered] is called only while something can be heard.
func play(weather: Node, shown: DayNightShown, is_covered: Callable, real_seconds: float) -> void:
	_weather = weather
	var rain := 0.0
	if shown.mm_per_hour > 0.0:
		rain = 0.5 * shown.get_density() * (1.0 - shown.snow_share)
	var speed := shown.wind.length()
	var wind := clampf(
		remap(speed, FAINT_WIND_METRES_PER_SECOND, LOUD_WIND_METRES_PER_SECOND, 0.0, 0.6), 0.0, 0.6
	)
	var wanted := Vector2(rain, wind) if _is_on() else Vector2.ZERO
	if wanted == Vector2.ZERO and _levels == Vector2.ZERO and not _is_thundering():
		return
	var covered := 1.0 if is_covered.call() else shown.indoor_share
	var was_silent := _levels == Vector2.ZERO
	muffling = (
		covered if was_silent else move_toward(muffling, covered, real_seconds / FADE_SECONDS)
	)
	_levels = _levels.move_toward(wanted, real_seconds / FADE_SECONDS)
	_prepare_bus()
	_play_loop(RAIN, weather.get(&"rain_stream"), _levels.x)
	_play_loop(WIND, weather.get(&"wind_stream"), _levels.y)
	_players[WIND].pitch_scale = 0.8 + wind


func play_thunder(strength: float) -> void:
	if _weather == null or not _is_on():
		return
	_prepare_bus()
	var number := FIRST_THUNDER + _thunder_count % THUNDER_COUNT
	_thunder_count += 1
	var player := _players[number]
	player.stream = _choose(number, _weather.get(&"thunder_stream"))
	player.volume_db = linear_to_db(0.85 * strength)
	# Distant thunder has lost its high notes.
	player.pitch_scale = 0.6 + 0.45 * strength
	player.play()


func stop() -> void:
	for player: AudioStreamPlayer in _players:
		player.stop()
	if _players:
		DayNightMixerWait.note_stop(get_tree().root)
	_levels = Vector2.ZERO
	_weather = null
	if AudioServer.get_bus_index(_bus) >= 0:
		AudioServer.remove_bus(AudioServer.get_bus_index(_bus))


func _is_on() -> bool:
	return _weather.get(&"volume_db") > OFF_DB


func _is_thundering() -> bool:
	return _players and _players[FIRST_THUNDER + (_thunder_count + 2) % THUNDER_COUNT].playing


## A game may replace the whole bus layout at any time.
func _prepare_bus() -> void:
	var index := AudioServer.get_bus_index(_bus)
	if index < 0:
		index = AudioServer.bus_count
		AudioServer.bus_count += 1
		AudioServer.set_bus_name(index, _bus)
		AudioServer.add_bus_effect(index, _filter)
	if AudioServer.get_bus_send(index) != _weather.get(&"bus"):
		AudioServer.set_bus_send(index, _weather.get(&"bus"))
	AudioServer.set_bus_volume_db(index, _weather.get(&"volume_db") + MUFFLED_DB * muffling)
	_filter.cutoff_hz = OPEN_HERTZ * pow(MUFFLED_HERTZ / OPEN_HERTZ, muffling)
	while _players.size() < FIRST_THUNDER + THUNDER_COUNT:
		var player := AudioStreamPlayer.new()
		player.bus = _bus
		# A browser's own playback would leave the filter out.
		player.playback_type = AudioServer.PLAYBACK_TYPE_STREAM
		_players.append(player)
		add_child(player)


func _play_loop(number: int, authors: AudioStream, level: float) -> void:
	var player := _players[number]
	if level == 0.0:
		player.stop()
		return
	var stream := _choose(number, authors)
	if player.stream != stream:
		player.stream = stream
	player.volume_db = linear_to_db(level)
	if not player.playing:
		player.play()


func _choose(number: int, authors: AudioStream) -> AudioStream:
	if authors:
		return authors
	if number not in _built_in:
		var made := DayNightCycle._get_weather_sound(number)
		var stream := AudioStreamWAV.new()
		stream.format = AudioStreamWAV.FORMAT_16_BITS
		stream.stereo = true
		stream.mix_rate = made[0]
		stream.data = made[1]
		if number < FIRST_THUNDER:
			stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
			stream.loop_end = (made[1].size() >> 2) - 1
		_built_in[number] = stream
	return _built_in[number]
