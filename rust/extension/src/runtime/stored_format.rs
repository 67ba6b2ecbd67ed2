//! Migrates a node that a scene of format version 1 has stored.
//!
//! A scene file leaves out each property that has its default. In version 1 four flags were off
//! by default, and now they are on. So newer scenes store a format version, and in a node from a
//! scene without one, each of those flags is off unless something has set it.
//!
//! Godot builds a scene's node just as a script would, and tells only the root when it has
//! finished. So the question of where a node came from waits until a flag is first needed.

use std::sync::MutexGuard;

use cycle::{Cause, Refusal};
use godot::prelude::*;

use super::scene_origin::{self, NodeSource};
use crate::lock::Lock;
use crate::report;

const UNMARKED_VERSION: i64 = 1;
const CURRENT_VERSION: i64 = 2;

/// A property that was off by default in version 1.
#[derive(Clone, Copy)]
pub enum MigratedFlag {
    ReplaceSky,
    DimBakedLight,
    TintBackdrops,
    SaveAndSyncClouds,
}

impl MigratedFlag {
    const ALL: [Self; 4] =
        [Self::ReplaceSky, Self::DimBakedLight, Self::TintBackdrops, Self::SaveAndSyncClouds];
}

#[derive(Default)]
pub struct StoredFormat(Lock<Known>);

#[derive(Default)]
struct Known {
    /// The version whose defaults the node has. None until its origin is known.
    version: Option<i64>,
    /// For each [`MigratedFlag`], whether a scene or a script has given it a value.
    is_set: [bool; MigratedFlag::ALL.len()],
}

/// The flags that must take another default, each with its value.
pub type Changes = Vec<(MigratedFlag, bool)>;

/// The version for a scene to store with `node`.
///
/// Godot stores only what differs from a throwaway instance, which it never names. So a node
/// without a name gives the version that needs no mark.
pub fn version_to_store(node: &Node) -> i64 {
    if node.get_name().is_empty() { UNMARKED_VERSION } else { CURRENT_VERSION }
}

impl StoredFormat {
    pub fn note_set(&self, flag: MigratedFlag) {
        self.known().is_set[flag as usize] = true;
    }

    /// A scene that inherits or instances an older one stores every flag that it wants off. So its
    /// format version holds for the node, whichever version the older scene has.
    pub fn note_mark(&self, version: i64) -> Changes {
        if version > CURRENT_VERSION {
            let message = format!(
                "this scene has format version {version}, and this release knows only up to \
                 {CURRENT_VERSION}, so some of its settings may be lost: update the addon"
            );
            report::log(&Refusal::new(Cause::Data, message));
        }
        if version > UNMARKED_VERSION {
            self.take_defaults_of(CURRENT_VERSION)
        } else {
            Changes::new()
        }
    }

    /// Finds out where the node came from, unless that is known.
    pub fn settle(&self, node: impl FnOnce() -> Option<Gd<Node>>) -> Changes {
        if self.known().version.is_some() {
            return Changes::new();
        }
        let Some(node) = node() else { return Changes::new() };
        match scene_origin::source_of(&node) {
            NodeSource::SceneFile => self.take_defaults_of(UNMARKED_VERSION),
            NodeSource::Unknown if !node.is_inside_tree() => Changes::new(),
            NodeSource::Unknown | NodeSource::Elsewhere => self.take_defaults_of(CURRENT_VERSION),
        }
    }

    fn take_defaults_of(&self, version: i64) -> Changes {
        let mut known = self.known();
        if known.version.replace(version).unwrap_or(CURRENT_VERSION) == version {
            return Changes::new();
        }
        let unset = MigratedFlag::ALL.into_iter().filter(|it| !known.is_set[*it as usize]);
        unset.map(|flag| (flag, version != UNMARKED_VERSION)).collect()
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock()
    }
}
