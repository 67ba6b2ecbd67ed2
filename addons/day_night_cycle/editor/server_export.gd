@tool
extends EditorExportPlugin
## Keeps [ShaderMaterial]s in a dedicated server's export. Their textures are still stripped.
##
## Godot would replace each with a [PlaceholderMaterial], which no typed array or variable of
## [ShaderMaterial]s can hold. The cycle's [code]sky_materials[/code] would come out empty, and a
## script that preloads one would not compile.


## Godot asks plugins in the order of their names, and takes the first answer. Its own plugin is
## named "DedicatedServer", so this name must sort before that.
func _get_name() -> String:
	return "DayNightCycle"


func _begin_customize_resources(
	_platform: EditorExportPlatform, _features: PackedStringArray
) -> bool:
	return get_export_preset().get_export_filter() == EditorExportPreset.EXPORT_CUSTOMIZED


## A file that the preset keeps is left to Godot's plugin, which then keeps its textures too.
func _customize_resource(resource: Resource, path: String) -> Resource:
	var is_kept := resource is ShaderMaterial and (path.is_empty() or _is_stripped(path))
	return resource if is_kept else null


## Godot caches customized resources under this number. Change it when the rule above changes.
func _get_customization_configuration_hash() -> int:
	return 1


## A file or a folder without a mode of its own has that of the folder above it.
func _is_stripped(path: String) -> bool:
	var mode := get_export_preset().get_file_export_mode(path)
	if mode != EditorExportPreset.MODE_FILE_NOT_CUSTOMIZED or path == "res://":
		return mode == EditorExportPreset.MODE_FILE_STRIP
	return _is_stripped(path.left(path.rfind("/", path.length() - 2) + 1))
