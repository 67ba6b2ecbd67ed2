//! Migrates a node that a scene of format version 1 has stored.
//!
//! A scene file leaves out each property that has its default. In version 1 four switches were off
//! by default, and now they are on. So newer scenes store a format version, and in a node from a
//! scene without one, each of those switches is off unless something has set it.
//!
//! Godot builds a scene's node just as a script would, and tells only the root when it has finished.
//! So the question of where a node came from waits until a switch is first needed.

use std::sync::{Mutex, MutexGuard, PoisonError};

use cycle::{Cause, Refusal};

use super::Runtime;
use super::scene_files::{self, Origin};
use crate::report;

const UNMARKED_VERSION: i64 = 1;
const CURRENT_VERSION: i64 = 2;

/// A property that was off by default in version 1.
#[derive(Clone, Copy)]
pub enum Switch {
    ReplaceSky,
    DimBakedLight,
    TintBackdrops,
    SaveAndSyncClouds,
}

impl Switch {
    const ALL: [Self; 4] =
        [Self::ReplaceSky, Self::DimBakedLight, Self::TintBackdrops, Self::SaveAndSyncClouds];
}

#[derive(Default)]
pub struct StoredFormat(Mutex<Known>);

#[derive(Clone, Copy, Default)]
struct Known {
    /// The version whose defaults the node has. None until its origin is known.
    version: Option<i64>,
    /// By [`Switch`]: whether a scene or a script has given it a value.
    is_set: [bool; Switch::ALL.len()],
}

impl StoredFormat {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Runtime {
    pub fn switch(&self, switch: Switch) -> bool {
        self.migrate();
        match switch {
            Switch::ReplaceSky => self.scene.settings().replace_sky,
            Switch::DimBakedLight => self.scene.settings().dim_baked_light,
            Switch::TintBackdrops => self.scene.settings().tint_backdrops,
            Switch::SaveAndSyncClouds => self.read(|cycle| cycle.sharing().clouds),
        }
    }

    pub fn set_switch(&self, switch: Switch, is_on: bool) {
        self.format.known().is_set[switch as usize] = true;
        self.write_switch(switch, is_on);
    }

    /// The version for a scene to store.
    ///
    /// Godot stores only what differs from a throwaway instance, which it never names. So a node
    /// without a name gives the version that needs no mark.
    pub fn format_version(&self) -> i64 {
        let has_name = self.owner.node().is_some_and(|node| !node.get_name().is_empty());
        if has_name { CURRENT_VERSION } else { UNMARKED_VERSION }
    }

    /// A scene that inherits or instances an older one stores every switch that it wants off. So
    /// its mark holds for the node, whatever the older scene is.
    pub fn set_format_version(&self, version: i64) {
        if version > CURRENT_VERSION {
            let message = format!(
                "this scene has format version {version}, and this release knows only up to \
                 {CURRENT_VERSION}, so some of its settings may be lost: update the addon"
            );
            report::log(&Refusal::new(Cause::Data, message));
        }
        if version > UNMARKED_VERSION {
            self.take_defaults_of(CURRENT_VERSION);
        }
    }

    /// Call this before a switch has any effect. After the node's origin is known, it does nothing.
    pub fn migrate(&self) {
        if self.format.known().version.is_some() {
            return;
        }
        let Some(node) = self.owner.node() else { return };
        match scene_files::origin_of(&node) {
            Origin::SceneFile => self.take_defaults_of(UNMARKED_VERSION),
            Origin::Unknown if !node.is_inside_tree() => {}
            Origin::Unknown | Origin::Elsewhere => self.take_defaults_of(CURRENT_VERSION),
        }
    }

    fn take_defaults_of(&self, version: i64) {
        let former = {
            let mut known = self.format.known();
            Known { version: known.version.replace(version), ..*known }
        };
        if former.version.unwrap_or(CURRENT_VERSION) == version {
            return;
        }
        for switch in Switch::ALL.into_iter().filter(|it| !former.is_set[*it as usize]) {
            self.write_switch(switch, version != UNMARKED_VERSION);
        }
    }

    fn write_switch(&self, switch: Switch, is_on: bool) {
        match switch {
            Switch::ReplaceSky => self.scene.switch(|it| it.replace_sky = is_on),
            Switch::DimBakedLight => self.scene.switch(|it| it.dim_baked_light = is_on),
            Switch::TintBackdrops => self.scene.switch(|it| it.tint_backdrops = is_on),
            Switch::SaveAndSyncClouds => {
                report::code(self.try_adjust(|cycle| cycle.change_sharing(|it| it.clouds = is_on)));
            }
        }
    }
}
