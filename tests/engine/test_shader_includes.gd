extends "res://harness/suite.gd"
## A shader may name any of the addon's includes, in any order.

var includes := find_includes("res://addons/day_night_cycle")


func find_includes(folder: String) -> Array:
	var found := []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gdshaderinc"):
			found.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		found += find_includes(folder.path_join(inner))
	return found


## A shader that doesn't compile lists no uniforms.
func compiles(paths: Array) -> bool:
	var lines := paths.map(func(path): return '#include "%s"\n' % path)
	var shader := Shader.new()
	shader.code = "shader_type spatial;\n%suniform float mine;\n" % "".join(lines)
	return shader.get_shader_uniform_list().any(func(it): return it.name == "mine")


func before_each():
	# Held, or Godot would read each file again for each shader.
	set_meta("loaded", includes.map(func(path): return load(path)))


func test_each_compiles_alone():
	check(includes.size() >= 20, str(includes))
	for path in includes:
		check(compiles([path]), path)


func test_any_two_compile_in_either_order():
	for first in includes:
		for second in includes.filter(func(it): return it != first):
			check(compiles([first, second]), "%s and then %s" % [first, second])


func test_all_compile_together_in_either_order():
	check(compiles(includes))
	includes.reverse()
	check(compiles(includes), "backwards")
