@tool
extends RefCounted
## Gives each list watch its turn to look for edits. Only the main thread may use it.

## This bounds the cost of a frame, however many lists scripts have read.
const _LOOKS_PER_FRAME: int = 2

## A weak reference, so that nothing runs once the last watch is gone.
static var _shared: WeakRef

var _looks: Array[Callable] = []
var _next: int = 0
## Those whose lists were read in this frame.
var _read: Array[Callable] = []


## The caller must keep the result, for as long as [param look] is to be called.
static func enlist(look: Callable) -> RefCounted:
	var poller: RefCounted = _shared.get_ref() if _shared else null
	if poller == null:
		poller = new()
		_shared = weakref(poller)
	poller._looks.append(look)
	return poller


## Looks now at the lists that were read in this frame, for a query that must not be stale.
static func catch_up() -> void:
	var poller: RefCounted = _shared.get_ref() if _shared else null
	if poller and OS.get_thread_caller_id() == OS.get_main_thread_id():
		poller.look_at_read()


func _init() -> void:
	# An autoload's lists may be read before there is a tree.
	_start.call_deferred()


func note_read(look: Callable) -> void:
	if _read.is_empty():
		look_at_read.call_deferred()
		DayNightCycle._expect_list_edits(get_instance_id())
	_read.append(look)


func _start() -> void:
	var tree := Engine.get_main_loop() as SceneTree
	if tree:
		tree.process_frame.connect(_take_turns)


func look_at_read() -> void:
	if _read.is_empty():
		return
	var read := _read
	_read = []
	for look: Callable in read:
		if look.is_valid():
			look.call()


func _take_turns() -> void:
	var looks_left := _LOOKS_PER_FRAME
	while looks_left > 0 and _next < _looks.size():
		if _looks[_next].is_valid():
			_looks[_next].call()
			_next += 1
			looks_left -= 1
		else:
			_looks[_next] = _looks[-1]
			_looks.pop_back()
	if _next >= _looks.size():
		_next = 0
