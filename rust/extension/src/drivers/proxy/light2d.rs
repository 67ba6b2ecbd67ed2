//! Shows a driven light in the editor, where the author's light is never written.
//!
//! A 2D light can't be hidden without changing its properties. So one private copy subtracts
//! exactly what the author's light adds, and a second copy gives the driven light.

use godot::classes::DirectionalLight2D;
use godot::classes::light_2d::BlendMode;
use godot::prelude::*;

use super::light_look::LightLook;
use crate::drivers::nodes::{child_if_wanted, needs_proxy};

pub struct Light2DProxy {
    pub source: Gd<DirectionalLight2D>,
    pub copy: Gd<DirectionalLight2D>,
    eraser: Gd<DirectionalLight2D>,
    look: LightLook,
    copied_transform: Transform2D,
}

impl Light2DProxy {
    /// Makes or removes the copies under `ticker`, as `source` needs them.
    pub fn for_source(ticker: &Gd<Node>, source: Option<&Gd<DirectionalLight2D>>) -> Option<Self> {
        let source = source.filter(|it| needs_proxy(it));
        let [copy, eraser] = ["light_2d_proxy", "light_2d_eraser"].map(|name| {
            let make = || DirectionalLight2D::new_alloc().upcast();
            child_if_wanted(ticker, name, source.is_some(), make)?.try_cast().ok()
        });
        Some(Self {
            source: source?.clone(),
            copy: copy?,
            eraser: eraser?,
            look: LightLook::new(&["Light2D", "DirectionalLight2D"]),
            copied_transform: Transform2D::IDENTITY,
        })
    }

    pub fn is_current(&self) -> bool {
        self.look.is_current(&self.source, self.source.is_visible_in_tree())
            && self.copied_transform == self.source.get_global_transform()
    }

    pub fn copy_source(&mut self) {
        for copy in [&mut self.copy, &mut self.eraser] {
            self.look.copy(&self.source, self.source.is_visible_in_tree(), copy);
        }
        self.copied_transform = self.source.get_global_transform();
        self.eraser.set_transform(self.copied_transform);
        self.eraser.set_blend_mode(BlendMode::SUB);
    }
}
