//! The properties that are saved in files. A private copy must have the same values for these.

use godot::classes::ClassDb;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

pub fn stored_properties(resource: &Gd<Resource>) -> Vec<(Gd<Resource>, StringName, Variant)> {
    let with_value = |name: StringName| (resource.clone(), name.clone(), resource.get(&name));
    resource.get_property_list().iter_shared().filter_map(stored_name).map(with_value).collect()
}

/// The name in an entry of a property list, if files store that property.
fn stored_name(property: VarDictionary) -> Option<StringName> {
    let usage = property.get("usage")?.try_to::<PropertyUsageFlags>().ok()?;
    let name = StringName::from(&property.get("name")?.stringify());
    usage.is_set(PropertyUsageFlags::STORAGE).then_some(name)
}

/// The stored properties that these classes declare themselves.
pub fn stored_names(classes: &[&str]) -> Vec<StringName> {
    let names_of = |class: &&str| {
        let properties =
            ClassDb::singleton().class_get_property_list_ex(*class).no_inheritance(true).done();
        properties.iter_shared().filter_map(stored_name).collect::<Vec<_>>()
    };
    classes.iter().flat_map(names_of).collect()
}
