extends "res://harness/suite.gd"
## Every test here must fail.


func before_each():
	check(true)


func after_each():
	check(true)


func test_false_check():
	check(false)


func test_failure_between_passes():
	check(true)
	check(false)
	check(true)


func test_failure_after_a_wait():
	check(true)
	await ticks(2)
	check(false)


func test_no_assertion():
	await ticks(1)


func test_only_requirements():
	require(true)
	require_equal(1, 1)


func test_false_requirement():
	check(true)
	require(false)


func test_unequal_requirement():
	check(true)
	require_equal(1, 2)


func test_unequal_numbers():
	equal(1, 2)


func test_unequal_types():
	equal("1", 1)


func test_unequal_arrays():
	equal([1, [2]], [1, [3]])


func test_object_is_not_null():
	equal(self, null)


func test_far_numbers():
	near(1.0, 1.2, 0.1)


func test_far_vectors():
	near(Vector3.UP, Vector3.ZERO, 0.9)


func test_far_colours():
	near(Color.RED, Color(1, 0, 0, 0.5), 0.1)


func test_nan_number():
	near(NAN, 0.0, INF)


func test_nan_in_a_vector():
	near(Vector3(0, NAN, 0), Vector3.ZERO, INF)


func test_nan_in_a_colour():
	near(Color(0, NAN, 0), Color.BLACK, INF)


func test_null_is_near_nothing():
	near(null, 0.0, INF)


func test_unexpected_error():
	check(true)
	push_error("odd")


func test_unexpected_warning():
	check(true)
	push_warning("odd")


func test_missing_error():
	expect_error("odd")


func test_error_twice():
	expect_error("odd")
	push_error("odd")
	push_error("odd")


func test_warning_in_place_of_error():
	expect_error("odd")
	push_warning("odd")


func test_script_error():
	check(true)
	var nothing = null
	nothing.explode()


func test_script_error_after_a_wait():
	check(true)
	await ticks(1)
	var nothing = null
	nothing.explode()


func test_picture_with_no_window():
	check(true)
	await picture("nothing")
