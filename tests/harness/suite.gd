@tool
extends Node
## The base of every suite. Each `test_*` method runs on a new instance, inside the tree.

const HarnessComparison := preload("res://harness/comparison.gd")
const HarnessOutput := preload("res://harness/output.gd")
const HarnessPacer := preload("res://harness/pacer.gd")
const HarnessReport := preload("res://harness/report.gd")

## Set by the runner.
var harness_pacer: HarnessPacer
## False during `before_each` and `after_each`, whose checks are not the test's own.
var harness_is_in_test: bool = false


func before_each() -> void:
	pass


func after_each() -> void:
	pass


func check(condition: bool, message := "") -> bool:
	return _harness_assert(condition, "check failed", message)


func equal(actual: Variant, expected: Variant, message := "") -> bool:
	if HarnessComparison.are_equal(actual, expected):
		return check(true)
	return _harness_assert(false, _harness_mismatch(actual, expected), message)


## For numbers, vectors and colours, by the distance between them. NaN is near nothing.
func near(actual: Variant, expected: Variant, tolerance: float, message := "") -> bool:
	if HarnessComparison.distance(actual, expected) <= tolerance:
		return check(true)
	var problem := "%s within %s" % [_harness_mismatch(actual, expected), tolerance]
	return _harness_assert(false, problem, message)


## For set-up. It fails as `check` does, but a test that only requires things asserts nothing.
func require(condition: bool, message := "") -> bool:
	return condition or _harness_assert(false, "requirement failed", message)


func require_equal(actual: Variant, expected: Variant, message := "") -> bool:
	return HarnessComparison.are_equal(actual, expected) or equal(actual, expected, message)


## This test must log exactly one error that contains `fragment`. Call it twice for two.
func expect_error(fragment: String) -> void:
	HarnessReport.line("expect-error", fragment)


func expect_warning(fragment: String) -> void:
	HarnessReport.line("expect-warning", fragment)


## For random input: this test may log any number of errors that contain `fragment`, but no panic.
func allow_errors(fragment: String) -> void:
	HarnessReport.line("allow-errors", fragment)


## Godot 4.6 never frees seven textures of a world's reflection probes, and says so when it quits.
func allow_probe_atlas_leak() -> void:
	HarnessReport.line("probe-atlas")


## Resumes once every node has run exactly `count` more physics steps.
func ticks(count: int) -> void:
	await harness_pacer.ticks(count)


## Resumes once every node has run exactly `count` more frames.
func frames(count: int) -> void:
	await harness_pacer.frames(count)


## The largest difference in a channel, in steps of an 8-bit screen.
func levels_apart(one: Color, other: Color) -> float:
	var apart := one - other
	return 255.0 * max(absf(apart.r), absf(apart.g), absf(apart.b))


## Draws the next frame of `viewport`, or of the window, and saves it as `file_name`.png.
func picture(file_name: String, viewport: Viewport = null) -> Image:
	if DisplayServer.get_name() == "headless":
		check(false, "picture() needs a window, which this kind of suite lacks")
		return null
	await frames(1)
	if Engine.is_editor_hint():
		# An idle editor draws nothing.
		RenderingServer.force_draw()
	else:
		await RenderingServer.frame_post_draw
	var image := (viewport if viewport else get_tree().root).get_texture().get_image()
	if not HarnessOutput.keep(file_name + ".png", image.save_png_to_buffer()):
		check(false, "could not save %s.png" % file_name)
	return image


func _harness_mismatch(actual: Variant, expected: Variant) -> String:
	return (
		"got %s, expected %s"
		% [HarnessComparison.describe(actual), HarnessComparison.describe(expected)]
	)


func _harness_assert(holds: bool, problem: String, message: String) -> bool:
	if holds:
		# One line a test is enough, and some tests make thousands of checks.
		if harness_is_in_test and not has_meta(&"harness_asserted"):
			set_meta(&"harness_asserted", true)
			HarnessReport.line("asserted")
	else:
		HarnessReport.line(
			"fail", _harness_caller() + (message + ": " if message else "") + problem
		)
	return holds


## Empty before Godot 4.5, which keeps a stack only for a debugger.
func _harness_caller() -> String:
	for call_site: Dictionary in get_stack():
		if call_site.source != "res://harness/suite.gd":
			return "%s:%d: " % [call_site.source.get_file(), call_site.line]
	return ""
