//! Keeps the sky in step with a `SkyStyle`, and with the materials that want its data.

use std::sync::Arc;

use cycle::sky::Style;
use godot::classes::ShaderMaterial;
use godot::global::Error;
use godot::prelude::*;

use super::Runtime;
use crate::convert::materials::Materials;
use crate::report;
use crate::style::SkyStyle;

impl Runtime {
    pub fn style(&self) -> Option<Gd<SkyStyle>> {
        self.state().style.clone()
    }

    pub fn blend_to_style(
        self: &Arc<Self>,
        resource: Option<Gd<SkyStyle>>,
        real_seconds: f64,
    ) -> Error {
        let style = resource.as_ref().map(|it| it.bind().style().clone()).unwrap_or_default();
        let outcome = self.state().cycle.blend_to_style(style, real_seconds);
        if outcome.is_ok() {
            let former = std::mem::replace(&mut self.state().style, resource.clone());
            former.iter().for_each(|former| former.bind().users().remove(self));
            resource.iter().for_each(|resource| resource.bind().users().add(self));
            self.queue_refresh();
        }
        report::code(outcome)
    }

    pub fn alter_style(&self, style: Style) {
        let outcome = self.state().cycle.alter_style(style);
        report::code(outcome);
        self.queue_refresh();
    }

    pub fn sky_materials(&self) -> Array<Option<Gd<ShaderMaterial>>> {
        self.state().sky_materials.clone()
    }

    pub fn attach_material(&self, material: InstanceId, is_attached: bool) {
        let mut state = self.state();
        state.attached_materials.retain(|id| *id != material && id.lookup_validity());
        state.attached_materials.extend(is_attached.then_some(material));
        drop(state);
        self.queue_refresh();
    }

    pub fn set_sky_materials(&self, materials: &Materials) {
        let Ok(materials) = materials.typed().inspect_err(report::log) else { return };
        let _former = std::mem::replace(&mut self.state().sky_materials, materials);
        self.queue_refresh();
    }
}
