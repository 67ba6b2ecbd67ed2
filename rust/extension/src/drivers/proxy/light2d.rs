//! Shows a driven light in the editor, where the author's light is never written.
//!
//! A 2D light can't be hidden without changing its properties. So one private copy subtracts
//! exactly what the author's light adds, and a second copy gives the driven light.

use godot::classes::DirectionalLight2D;
use godot::classes::light_2d::BlendMode;
use godot::prelude::*;

use super::stored::stored_names;
use crate::drivers::nodes::{keep, needs_proxy};

/// These classes define how a light looks. Their base classes define its place in the tree.
const LOOK_CLASSES: [&str; 2] = ["Light2D", "DirectionalLight2D"];

pub struct Light2DProxy {
    pub source: Gd<DirectionalLight2D>,
    pub copy: Gd<DirectionalLight2D>,
    eraser: Gd<DirectionalLight2D>,
    names: Vec<StringName>,
    /// Hashes of what was last copied.
    copied: Vec<u32>,
}

impl Light2DProxy {
    /// Makes or removes the copies under `host`, as `source` needs them.
    pub fn keep(host: &Gd<Node>, source: Option<&Gd<DirectionalLight2D>>) -> Option<Self> {
        let source = source.filter(|it| needs_proxy(it));
        let [copy, eraser] = ["light_2d_proxy", "light_2d_eraser"].map(|name| {
            let make = || DirectionalLight2D::new_alloc().upcast();
            keep(host, name, source.is_some(), make)?.try_cast().ok()
        });
        Some(Self {
            source: source?.clone(),
            copy: copy?,
            eraser: eraser?,
            names: stored_names(&LOOK_CLASSES),
            copied: Vec::new(),
        })
    }

    pub fn is_current(&self) -> bool {
        self.copied == self.look()
    }

    pub fn copy_source(&mut self) {
        for copy in [&mut self.copy, &mut self.eraser] {
            for name in &self.names {
                copy.set(name, &self.source.get(name));
            }
            copy.set_visible(self.source.is_visible_in_tree());
        }
        self.eraser.set_transform(self.source.get_global_transform());
        self.eraser.set_blend_mode(BlendMode::SUB);
        self.copied = self.look();
    }

    fn look(&self) -> Vec<u32> {
        let place = [
            self.source.is_visible_in_tree().to_variant(),
            self.source.get_global_transform().to_variant(),
        ];
        let values = self.names.iter().map(|name| self.source.get(name)).chain(place);
        values.map(|value| value.hash_u32()).collect()
    }
}
