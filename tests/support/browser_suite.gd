extends "res://support/clock_suite.gd"
## A suite that runs in real time in a browser.

## Only a failing test waits this long.
const PATIENCE_MSEC = 120000

var _has_given_up := false


func until(condition: Callable, what: String) -> void:
	var deadline_msec := Time.get_ticks_msec() + (2000 if _has_given_up else PATIENCE_MSEC)
	while not condition.call() and Time.get_ticks_msec() < deadline_msec:
		await frames(1)
	if not require(true if condition.call() else false, "gave up waiting until " + what):
		_has_given_up = true


## Returns in the first frame after the tab has come back.
func hide_tab(seconds: float) -> void:
	var window := JavaScriptBridge.get_interface("window")
	var count: int = window.timesHidden
	window.hideTab(seconds)
	var is_back := func(): return window.timesHidden > count and not window.document.hidden
	await until(is_back, "the tab is back")
