extends "res://harness/suite.gd"
## A script that names a class doesn't compile in an export template without that class.

const FOLDERS = ["debug", "hud", "nodes"]
## Bases of what authors most often leave out.
const OPTIONAL = ["Node3D", "RegEx", "Noise", "CollisionObject2D", "Tree", "RichTextLabel"]
## A 2D game never loads it, as long as no other script names it.
const ONLY_FOR_3D = "day_night_volume_3d.gd"


func code_of(source: String) -> String:
	return RegEx.create_from_string('"[^"\\n]*"|#.*').sub(source, "", true)


func optional_classes_in(source: String) -> Array:
	var found := RegEx.create_from_string("\\b[A-Z]\\w+").search_all(code_of(source))
	var classes := found.map(func(it): return it.get_string()).filter(ClassDB.class_exists)
	return classes.filter(
		func(it): return OPTIONAL.any(func(base): return ClassDB.is_parent_class(it, base))
	)


func test_the_addons_nodes_name_none():
	equal(optional_classes_in('it is Light3D or it.is_class("Decal")  # RegEx'), ["Light3D"])
	for folder in FOLDERS:
		var path: String = "res://addons/day_night_cycle/" + folder
		var scripts := Array(DirAccess.get_files_at(path)).filter(
			func(it): return it.ends_with(".gd")
		)
		check(not scripts.is_empty(), path)
		for file in scripts:
			var source := FileAccess.get_file_as_string(path.path_join(file))
			equal(optional_classes_in(source), ["Node3D"] if file == ONLY_FOR_3D else [], file)
			check(file == ONLY_FOR_3D or "DayNightVolume3D" not in code_of(source), file)
