//! Which properties a style sets, for when it is a layer, and how one is unset again.

use cycle::Refusal;
use godot::classes::IResource;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use sky::Resets;

use super::SkyStyle;
use crate::classes::receiver::Receiver;

/// What the inspector's revert arrow assigns. A new style's value would count as set.
const UNSET: &str = "unset";

#[godot_api]
impl IResource for SkyStyle {
    #[func(gd_self)]
    fn on_property_get_revert(this: Gd<Self>, property: StringName) -> Option<Variant> {
        require_property("property", &property.to_string()).ok()?;
        let is_listed = this.bind().values().style.resets.contains(&property.to_string());
        let is_set = is_listed || this.get(&property) != new_styles_value(&property);
        is_set.then(|| StringName::from(UNSET).to_variant())
    }

    #[func(gd_self)]
    fn on_set(this: Gd<Self>, property: StringName, value: Variant) -> bool {
        value.get_type() == VariantType::STRING_NAME
            && value.stringify() == UNSET
            && Self::unset_property(this, &property).is_ok()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "reset_properties" {
            let (element, hint) = (VariantType::STRING.ord(), PropertyHint::ENUM.ord());
            let choices = format!("{element}/{hint}:{}", Resets::PROPERTIES.join(","));
            property.hint_info.hint = PropertyHint::TYPE_STRING;
            property.hint_info.hint_string = GString::from(&choices);
        }
    }
}

impl SkyStyle {
    pub(super) fn unset_property(mut this: Gd<Self>, property: &StringName) -> Result<(), Refusal> {
        let name = property.to_string();
        require_property("property", &name)?;
        this.set(property, &new_styles_value(property));
        Self::edit(this, |values| values.note_assignment(&name, false));
        Ok(())
    }

    pub(super) fn list_resets(
        this: impl Receiver<Self>,
        properties: &PackedStringArray,
    ) -> Result<(), Refusal> {
        let names: Vec<_> = properties.as_slice().iter().map(String::from).collect();
        for name in names.iter().filter(|name| !name.is_empty()) {
            require_property("each of reset_properties", name)?;
        }
        Self::edit(this, |values| values.list_resets(names));
        Ok(())
    }
}

fn require_property(argument: &str, name: &str) -> Result<(), Refusal> {
    let allowed = "the name of a SkyStyle's property, such as \"haze\"";
    match Resets::PROPERTIES.contains(&name) {
        true => Ok(()),
        false => Err(Refusal::argument(argument, allowed, name)),
    }
}

fn new_styles_value(property: &StringName) -> Variant {
    SkyStyle::new_gd().get(property)
}
