//! Gives the map of roofs to the weather's own materials, and to each 3D one that the cycle feeds.
//!
//! A game's material that draws the weather itself must not be covered by the weather's pass too.
//! So it gets a mark as its last pass, or else it is told to leave the weather to the pass.
//!
//! It writes through the `RenderingServer`, so that the values are never saved with a material.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use glam::Vec3;
use godot::classes::{Material, RenderingServer, ResourceLoader, ShaderMaterial, shader};
use godot::prelude::*;
use scenery::weather_display::ShaderTraits;

use super::materials::{restore_next_pass, traits_of};
use crate::addon;
use crate::classes::weather_display::frame::FrameCount;
use crate::convert::geometry::vector3;
use crate::drivers::material_bindings::{Binders, Bindings};
use crate::drivers::material_search::passes_from;
use crate::drivers::nodes;
use crate::runtime::Runtime;

const IS_COVERED: &str = "dnc_is_covered";

static BINDERS: Binders = Binders::new();

pub struct Surfaces {
    texture: Rid,
    own_materials: Vec<InstanceId>,
    /// Whether the pass covers the level, and the mark that exempts a material from it.
    covering: Option<Option<Rid>>,
    /// By a game's material, the last of its passes, which has the mark as its next one.
    marked: BTreeMap<InstanceId, Gd<Material>>,
    runtime: Weak<Runtime>,
    overlay_path: GString,
    /// The addon's overlay, which is fed wherever a game uses it, once the game has loaded it.
    overlay: Option<InstanceId>,
    bindings: Bindings,
    origin: Option<Vec3>,
}

impl Surfaces {
    pub fn new(texture: Rid, own_materials: Vec<InstanceId>, runtime: &Arc<Runtime>) -> Self {
        // They need it for their warm-up, long before the map has anything on it.
        for material in own_materials.iter().copied().filter_map(nodes::by_id::<Material>) {
            RenderingServer::singleton().material_set_param(
                material.get_rid(),
                "dnc_roofs",
                &texture.to_variant(),
            );
        }
        Self {
            texture,
            own_materials,
            covering: None,
            marked: BTreeMap::new(),
            runtime: Arc::downgrade(runtime),
            overlay_path: addon::path("materials/weather_overlay.tres"),
            overlay: None,
            bindings: BINDERS.join(),
            origin: None,
        }
    }

    /// `origin` is the map's, or `None` while the weather shows on no surface.
    #[inline]
    pub fn follow(
        &mut self,
        origin: Option<Vec3>,
        covering: Option<Option<Rid>>,
        count: FrameCount,
        runtime: &Runtime,
    ) {
        if std::mem::replace(&mut self.covering, covering) != covering {
            self.origin = None;
            self.withdraw();
        }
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
        let own = self.own_materials.iter().copied().chain(self.overlay);
        let wanted: BTreeSet<_> = runtime.scene.fed_materials().into_iter().chain(own).collect();
        self.take_map_from(self.bindings.materials() - &wanted);

        let has_lost_any = self.bindings.has_lost_any();
        let gives_all = has_lost_any || has_moved;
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
                let is_new = has_lost_any || !self.bindings.materials().contains(&id);
                self.bindings.bind(id);
                // A sky would bake its reflections again for any new value.
                if shader.get_mode() == shader::Mode::SPATIAL {
                    for (name, value) in &values {
                        server.material_set_param(material.get_rid(), name, value);
                    }
                    if is_new && !self.own_materials.contains(&id) {
                        self.avoid_covering_twice(material, traits_of(&shader));
                    }
                }
            }
        }
    }

    fn avoid_covering_twice(&mut self, material: Gd<ShaderMaterial>, traits: ShaderTraits) {
        let Some(mark) = self.covering else { return };
        let mut server = RenderingServer::singleton();
        match mark.filter(|_| traits.reads_surface && !traits.moves_vertices) {
            _ if traits.is_transparent && !traits.is_overlay => {}
            Some(mark) => {
                let id = material.instance_id_unchecked();
                if let Some(last) = passes_from(material.upcast()).last() {
                    server.material_set_next_pass(last.get_rid(), mark);
                    self.marked.insert(id, last);
                }
            }
            None => server.material_set_param(material.get_rid(), IS_COVERED, &true.to_variant()),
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
        for last in materials.iter().filter_map(|id| self.marked.remove(id)) {
            restore_next_pass(&last);
        }
        let own = materials.into_iter().filter(|id| self.bindings.unbind(*id));
        for material in own.filter_map(nodes::by_id::<ShaderMaterial>) {
            if material.get_shader().is_some_and(|it| it.get_mode() == shader::Mode::SPATIAL) {
                let mut server = RenderingServer::singleton();
                for name in ["dnc_roofs", IS_COVERED] {
                    server.material_set_param(material.get_rid(), name, &Variant::nil());
                }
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
