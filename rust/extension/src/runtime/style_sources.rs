//! The `SkyStyle` resources that a view's style and layers came from.

use std::collections::BTreeMap;
use std::sync::Arc;

use cycle::Refusal;
use godot::prelude::*;
use scenery::SkyView;
use sky::Style;

#[derive(Default)]
pub struct StyleSources {
    pub base: Option<Gd<Resource>>,
    /// By id.
    pub layers: BTreeMap<String, Gd<Resource>>,
}

impl StyleSources {
    pub fn contains(&self, resource: &Gd<Resource>) -> bool {
        self.base.iter().chain(self.layers.values()).any(|it| it == resource)
    }

    /// Gives `view` the new `style` of a resource, wherever that is used.
    pub fn pass_on_edit(
        &self,
        resource: &Gd<Resource>,
        style: &Arc<Style>,
        view: &mut SkyView,
    ) -> Result<(), Refusal> {
        if self.base.as_ref() == Some(resource) {
            view.alter_style(Style::clone(style))?;
        }
        self.layers.iter().filter(|(_, it)| *it == resource).try_for_each(|(id, _)| {
            let weight = view.layer(id).map_or(0.0, |layer| layer.weight);
            view.set_layer(id, style.clone(), weight.into())
        })
    }
}
