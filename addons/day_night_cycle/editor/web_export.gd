@tool
extends EditorExportPlugin
## Ticks Extensions Support in every preset for the web. Without it, a game can't load the library.


func _get_name() -> String:
	return "DayNightCycleWeb"


func _supports_platform(platform: EditorExportPlatform) -> bool:
	return platform.get_os_name() == "Web"


func _get_export_options_overrides(_platform: EditorExportPlatform) -> Dictionary:
	return {"variant/extensions_support": true}
