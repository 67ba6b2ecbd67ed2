//! Gives the map of roofs to the drops, and to each 3D material that the cycle feeds.
//!
//! It writes through the `RenderingServer`, so that the values are never saved with a material.

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use glam::Vec3;
use godot::classes::{RenderingServer, ResourceLoader, ShaderMaterial, shader};
use godot::prelude::*;

use crate::addon;
use crate::classes::weather_display::frame::FrameCount;
use crate::convert::geometry::vector3;
use crate::drivers::material_bindings::{Binders, Bindings};
use crate::drivers::nodes;
use crate::runtime::Runtime;

static BINDERS: Binders = Binders::new();

pub struct Surfaces {
    texture: Rid,
    drops_material: InstanceId,
    runtime: Weak<Runtime>,
    overlay_path: GString,
    /// The addon's overlay, which is fed wherever a game uses it, once the game has loaded it.
    overlay: Option<InstanceId>,
    bindings: Bindings,
    origin: Option<Vec3>,
}

impl Surfaces {
    pub fn new(texture: Rid, drops_material: InstanceId, runtime: &Arc<Runtime>) -> Self {
        Self {
            texture,
            drops_material,
            runtime: Arc::downgrade(runtime),
            overlay_path: addon::path("materials/weather_overlay.tres"),
            overlay: None,
            bindings: BINDERS.join(),
            origin: None,
        }
    }

    /// `origin` is the map's, or `None` while the weather shows on no surface.
    #[inline]
    pub fn follow(&mut self, origin: Option<Vec3>, count: FrameCount, runtime: &Runtime) {
        let has_moved = std::mem::replace(&mut self.origin, origin) != origin;
        match origin {
            Some(origin) if has_moved || count.is_poll() => self.give(origin, has_moved, runtime),
            None if has_moved => self.withdraw(),
            _ => {}
        }
    }

    fn give(&mut self, origin: Vec3, has_moved: bool, runtime: &Runtime) {
        self.feed_overlay(
            nodes::id_of(ResourceLoader::singleton().get_cached_ref(&self.overlay_path)),
            runtime,
        );
        let own = [Some(self.drops_material), self.overlay].into_iter().flatten();
        let wanted: BTreeSet<_> = runtime.scene.fed_materials().into_iter().chain(own).collect();
        self.take_map_from(self.bindings.materials() - &wanted);

        let gives_all = self.bindings.has_lost_any() || has_moved;
        let mut server = RenderingServer::singleton();
        let values = [
            ("dnc_roofs", self.texture.to_variant()),
            ("dnc_roofs_origin", vector3(origin).to_variant()),
        ]
        .map(|(name, value)| (StringName::from(name), value));
        for id in wanted {
            if (gives_all || !self.bindings.materials().contains(&id))
                && let Some(material) = nodes::by_id::<ShaderMaterial>(id)
                && let Some(shader) = material.get_shader()
            {
                self.bindings.bind(id);
                // A sky would bake its reflections again for any new value.
                for (name, value) in
                    values.iter().filter(|_| shader.get_mode() == shader::Mode::SPATIAL)
                {
                    server.material_set_param(material.get_rid(), name, value);
                }
            }
        }
    }

    fn feed_overlay(&mut self, overlay: Option<InstanceId>, runtime: &Runtime) {
        let former = std::mem::replace(&mut self.overlay, overlay);
        if former != overlay {
            for (material, is_fed) in [(former, false), (overlay, true)] {
                if let Some(material) = material {
                    runtime.scene.attach_material(material, is_fed);
                }
            }
        }
    }

    fn take_map_from(&mut self, materials: BTreeSet<InstanceId>) {
        let own = materials.into_iter().filter(|id| self.bindings.unbind(*id));
        for material in own.filter_map(nodes::by_id::<ShaderMaterial>) {
            if material.get_shader().is_some_and(|it| it.get_mode() == shader::Mode::SPATIAL) {
                let mut server = RenderingServer::singleton();
                server.material_set_param(material.get_rid(), "dnc_roofs", &Variant::nil());
            }
        }
    }

    fn withdraw(&mut self) {
        self.take_map_from(self.bindings.materials().clone());
        if let Some(runtime) = self.runtime.upgrade() {
            self.feed_overlay(None, &runtime);
        }
    }
}

impl Drop for Surfaces {
    fn drop(&mut self) {
        self.withdraw();
    }
}
