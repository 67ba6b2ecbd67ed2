extends "res://support/drops_2d_suite.gd"
## What stops the rain in a side view.


func test_a_static_body_is_a_roof_in_a_side_view_and_an_actor_is_not():
	weather.side_view = true
	for body: PhysicsBody2D in [StaticBody2D.new(), CharacterBody2D.new()]:
		var shape := CollisionShape2D.new()
		shape.shape = RectangleShape2D.new()
		shape.shape.size = Vector2(120, 10)
		body.add_child(shape)
		body.position = Vector2(80 if body is StaticBody2D else 240, 100)
		viewport.add_child(body)
	await ticks(36)
	var image := await picture("roof_2d", viewport)
	equal(drop_share(image, Rect2i(35, 100, 90, 220)), 0.0)
	check(
		(
			drop_share(image, Rect2i(35, 0, 90, 90)) > 0.02
			and drop_share(image, Rect2i(195, 110, 90, 200)) > 0.02
		)
	)


func test_in_a_side_view_rain_also_falls_behind_a_roof_where_nothing_hides_it():
	weather.side_view = true
	var ceiling := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(9000, 10)
	ceiling.add_child(shape)
	viewport.add_child(ceiling)
	viewport.get_child(0).z_index = -4001
	await ticks(36)
	check(drop_share(await picture("behind_2d", viewport), Rect2i(0, 20, 320, 300)) > 0.02)
