@tool
extends EditorProperty
## Offers the resources in one of the addon's folders by name, because Quick Load doesn't list an
## addon's files.

const _OWN_NAME: String = "Custom"

var _list := OptionButton.new()
## The resource for each item of the list. The first is null. The list has one more item, "Custom",
## which is selected for any other resource.
var _presets: Array[Resource] = [null]


func _init(folder_name: String, name_of_null: String) -> void:
	var script: Script = get_script()
	var folder := script.resource_path.get_base_dir().get_base_dir().path_join(folder_name)
	_list.add_item(name_of_null)
	for file: String in ResourceLoader.list_directory(folder):
		var preset := load(folder.path_join(file)) if file.ends_with(".tres") else null
		if preset:
			_presets.append(preset)
			_list.add_item(preset.resource_name if preset.resource_name else file.get_basename())
	_list.add_item(_OWN_NAME)
	_list.set_item_disabled(_presets.size(), true)
	_list.flat = true
	_list.clip_text = true
	_list.fit_to_longest_item = false
	_list.item_selected.connect(_pick)
	add_child(_list)
	add_focusable(_list)


func _update_property() -> void:
	label = "Preset"
	var index := _presets.find(get_edited_object().get(get_edited_property()))
	_list.select(index if index >= 0 else _presets.size())


func _set_read_only(is_read_only: bool) -> void:
	_list.disabled = is_read_only


func _pick(index: int) -> void:
	emit_changed(get_edited_property(), _presets[index])
