@tool
extends RefCounted
## Notices edits in place to an object's lists, which nothing announces.
##
## A script must read a list before it can edit it, so the property's getter calls
## [method note_read]. The lists are then compared at the end of the frame. Since the script may
## keep the list, they also get a turn in later frames. Lists that no script reads cost nothing.

const _DayNightPoller := preload("list_poller.gd")

## By property. Godot shares a list among all who hold it, so these are the object's own.
var lists: Dictionary[String, Variant] = {}

var _on_edited: Callable
var _hash: int
var _poller: _DayNightPoller
var _is_read: bool = false


func _init(first_lists: Dictionary[String, Variant], on_edited: Callable) -> void:
	lists = first_lists
	_hash = lists.hash()
	_on_edited = on_edited


## The caller must announce the change.
func replace(property: String, list: Variant) -> void:
	lists[property] = list
	_hash = lists.hash()


func note_read() -> void:
	if OS.get_thread_caller_id() != OS.get_main_thread_id():
		note_read.call_deferred()
	elif not _is_read:
		_is_read = true
		if _poller == null:
			_poller = _DayNightPoller.enlist(look)
		_poller.note_read(look)


func look() -> void:
	_is_read = false
	var present_hash := lists.hash()
	if present_hash != _hash:
		_hash = present_hash
		_on_edited.call()
