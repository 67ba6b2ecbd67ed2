//! A private copy of an environment, shown in its place.
//!
//! The editor can save a resource at any moment, and two worlds can share one. In both cases the
//! original must stay as its author left it.

use godot::classes::{Camera3D, Engine, Environment, Material, RenderingServer, World3D};
use godot::prelude::*;

use super::stored::stored_properties;

/// A resource doesn't report its edits, so in the editor it is checked once in this many refreshes.
const REFRESHES_PER_COMPARISON: u32 = 10;
/// Metadata that the copy has while the renderer uses it in place of the world's environment.
const HANDED_OVER: &str = "handed_over";

pub struct EnvironmentProxy {
    world: Gd<World3D>,
    /// The one camera that is shown the copy. `None` is the whole world.
    camera: Option<Gd<Camera3D>>,
    source: Option<Gd<Environment>>,
    pub copy: Gd<Environment>,
    /// Every stored property of the source, its sky and its material, as it was copied.
    copied: Vec<(Gd<Resource>, StringName, Variant)>,
    refreshes: u32,
    /// Whether the copy goes straight to the renderer. The editor would show a warning on a
    /// `WorldEnvironment` whose world has another environment.
    bypasses_world: bool,
}

impl EnvironmentProxy {
    /// `resources` are the source and what it holds, outermost first. A sky material that
    /// `is_driven` is copied too.
    pub fn new(
        mut world: Gd<World3D>,
        camera: Option<Gd<Camera3D>>,
        source: Option<Gd<Environment>>,
        resources: &[Gd<Resource>],
        is_driven: fn(&Gd<Material>) -> bool,
    ) -> Self {
        let mut copy = source.as_ref().map_or_else(Environment::new_gd, Gd::duplicate_resource);
        if let Some(mut sky) = copy.get_sky().as_ref().map(Gd::duplicate_resource) {
            if let Some(material) = sky.get_material().filter(is_driven) {
                sky.set_material(&material.duplicate_resource());
            }
            copy.set_sky(&sky);
        }
        let copied = resources.iter().flat_map(stored_properties).collect();
        let bypasses_world = Engine::singleton().is_editor_hint();
        if bypasses_world {
            // A world that changes sends its own environment to the renderer again. The handler is
            // an engine method, because a Rust handler could outlive a hot reload.
            world.connect("changed", &copy.callable("remove_meta").bind(vslice![HANDED_OVER]));
        }
        Self { world, camera, source, copy, copied, refreshes: 0, bypasses_world }
    }

    pub fn is_current(&mut self, compares_now: bool) -> bool {
        self.refreshes = (self.refreshes + 1) % REFRESHES_PER_COMPARISON;
        let is_same = |(resource, name, value): &(Gd<Resource>, StringName, Variant)| {
            // By hash, so that a NaN doesn't count as an edit for ever.
            resource.get(name).hash_u32() == value.hash_u32()
        };
        self.refreshes != 0 && !compares_now || self.copied.iter().all(is_same)
    }

    /// Shows the copy only if the source would be shown: a world uses only its first
    /// `WorldEnvironment`.
    pub fn show(&mut self) {
        if self.camera.is_some() {
            return self.hand_to_camera(Some(&self.copy));
        }
        if self.world.get_environment() != self.source {
            return;
        }
        if !self.bypasses_world {
            self.world.set_environment(&self.copy);
        } else if !self.is_shown() {
            self.hand_to_renderer(Some(&self.copy));
            self.copy.set_meta(HANDED_OVER, &true.to_variant());
        }
    }

    pub fn hide(&mut self) {
        if self.camera.is_some() {
            return self.hand_to_camera(None);
        }
        if !self.is_shown() {
            return;
        }
        if self.bypasses_world {
            self.hand_to_renderer(self.source.as_ref());
            self.copy.remove_meta(HANDED_OVER);
        } else {
            self.world.set_environment(self.source.as_ref());
        }
    }

    pub fn is_shown(&self) -> bool {
        match self.bypasses_world {
            true => self.copy.has_meta(HANDED_OVER),
            false => self.world.get_environment().as_ref() == Some(&self.copy),
        }
    }

    /// An environment that the camera has been given meanwhile comes first.
    fn hand_to_camera(&self, environment: Option<&Gd<Environment>>) {
        let Some(camera) = self.camera.as_ref().filter(|it| it.is_instance_valid()) else { return };
        let own = camera.get_environment();
        let rid = own.as_ref().or(environment).map_or(Rid::Invalid, |it| it.get_rid());
        RenderingServer::singleton().camera_set_environment(camera.get_camera_rid(), rid);
    }

    fn hand_to_renderer(&self, environment: Option<&Gd<Environment>>) {
        let rid = environment.map_or(Rid::Invalid, |environment| environment.get_rid());
        RenderingServer::singleton().scenario_set_environment(self.world.get_scenario(), rid);
    }
}
