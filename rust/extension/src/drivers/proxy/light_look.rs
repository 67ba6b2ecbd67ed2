//! Copies how a light looks, and notices when that has been edited since.

use godot::prelude::*;

use super::stored::stored_names;

pub struct LightLook {
    names: Vec<StringName>,
    /// What was last copied: the source's visibility, and a hash of each of `names`.
    copied: Option<(bool, Vec<u32>)>,
}

impl LightLook {
    /// `classes` define how a light looks. Their base classes define its place in the tree.
    pub fn new(classes: &[&str]) -> Self {
        Self { names: stored_names(classes), copied: None }
    }

    pub fn is_current(&self, source: &Object, is_visible: bool) -> bool {
        self.copied.as_ref() == Some(&(is_visible, self.hashes(source)))
    }

    pub fn copy(&mut self, source: &Object, is_visible: bool, copy: &mut Object) {
        for name in &self.names {
            copy.set(name, &source.get(name));
        }
        copy.set("visible", &is_visible.to_variant());
        self.copied = Some((is_visible, self.hashes(source)));
    }

    /// Returns whether anything had been copied.
    pub fn forget(&mut self) -> bool {
        self.copied.take().is_some()
    }

    fn hashes(&self, source: &Object) -> Vec<u32> {
        self.names.iter().map(|name| source.get(name).hash_u32()).collect()
    }
}
