//! Checks each change to a style, and passes it on to the nodes that use it.

use std::sync::{Arc, MutexGuard, Weak};

use glam::Vec3;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use scenery::check_style;
use sky::Style;

use super::SkyStyle;
use super::values::Values;
use crate::classes::receiver::Receiver;
use crate::convert::{linear, srgb};
use crate::drivers::volume_registry;
use crate::report;

impl SkyStyle {
    pub(super) fn values(&self) -> MutexGuard<'_, Values> {
        self.values.lock()
    }

    /// One copy for all the layers and volumes that use this style, until it is edited.
    pub fn shared(&self) -> Arc<Style> {
        let mut shared = self.shared.lock();
        let style = shared.upgrade().unwrap_or_else(|| self.style().into());
        *shared = Arc::downgrade(&style);
        style
    }

    pub(super) fn color(&self, property: &str, part: fn(&Style) -> Vec3) -> Color {
        let values = self.values();
        values.colors.get(property).copied().unwrap_or_else(|| srgb(part(&values.style).into()))
    }

    pub(super) fn change<T: PartialEq>(
        this: impl Receiver<Self>,
        property: &str,
        part: fn(&mut Style) -> &mut T,
        value: T,
    ) {
        Self::edit(this, |values| {
            values.note_assignment(property, value == *part(&mut Style::default()));
            *part(&mut values.style) = value;
        });
    }

    pub(super) fn recolor(
        this: impl Receiver<Self>,
        property: &'static str,
        part: fn(&mut Style) -> &mut Vec3,
        color: Color,
    ) {
        let of_new_style = *part(&mut Style::default());
        let is_reset = color == srgb(of_new_style.into());
        Self::edit(this, |values| {
            values.note_assignment(property, is_reset);
            // Converting it back to linear would round it, and a layer would take it for a change.
            *part(&mut values.style) = if is_reset { of_new_style } else { linear(color) };
            values.colors.insert(property, color);
        });
    }

    pub(super) fn swap_ramp_part<T: Inherits<Resource>>(
        this: impl Receiver<Self>,
        part: fn(&mut Values) -> &mut Option<Gd<T>>,
        new: Option<Gd<T>>,
    ) {
        let (this, mut old) = (this.into_gd(), None);
        let listener = this.callable("_on_ramp_changed");
        let is_accepted = Self::edit(this, |values| {
            old = std::mem::replace(part(values), new.clone());
            values.resample_ramps();
        });
        // Reference counted, since one curve may be used for two properties.
        if let Some(new) = new.filter(|_| is_accepted) {
            new.upcast().connect_flags("changed", &listener, ConnectFlags::REFERENCE_COUNTED);
        }
        if let Some(old) = old.filter(|_| is_accepted) {
            old.upcast().disconnect("changed", &listener);
        }
    }

    /// Returns whether the changed values can be used. If not, nothing has changed.
    pub(super) fn edit(this: impl Receiver<Self>, change: impl FnOnce(&mut Values)) -> bool {
        let mut this = this.into_gd();
        let outcome = {
            let resource = this.bind();
            let mut values = resource.values();
            let mut changed = values.clone();
            change(&mut changed);
            check_style(&changed.style).map(|()| *values = changed)
        };
        if let Err(refusal) = outcome {
            report::log(&refusal);
            return false;
        }
        *this.bind().shared.lock() = Weak::new();
        let runtimes = this.bind().subscribers.runtimes();
        for runtime in runtimes {
            let style = this.bind().shared();
            runtime.scene.follow_style_edit(&this.clone().upcast(), &style);
        }
        volume_registry::replace_style(this.instance_id().to_i64() as u64, || this.bind().shared());
        this.emit_changed();
        true
    }
}
