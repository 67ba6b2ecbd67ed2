//! Finds a `MultiplayerSynchronizer` that sets what `multiplayer_sync` already sends.

use std::collections::BTreeSet;

use cycle::{Cause, Refusal};
use godot::classes::MultiplayerSynchronizer;
use godot::prelude::*;

/// The properties whose clash has been reported. A synchronizer sets them on every frame.
#[derive(Default)]
pub struct Clashes(BTreeSet<String>);

impl Clashes {
    /// What to log after a client has refused to set `property`, if anything.
    pub fn explain(
        &mut self,
        node: &Gd<Node>,
        property: &str,
        refusal: Refusal,
    ) -> Option<Refusal> {
        if self.0.contains(property) {
            return None;
        }
        let Some((synchronizer, properties)) = synchronizer_of(node, property) else {
            return Some(refusal);
        };
        self.0.extend(properties);
        let message = format!(
            "the MultiplayerSynchronizer {} sets {property}, which this clock already gets from its \
             server. Take the clock's time and settings out of that synchronizer's list.",
            synchronizer.get_path()
        );
        Some(Refusal::new(Cause::NotInCharge, message))
    }
}

/// The synchronizer that sets this property of the node, and all the node's properties that it sets.
fn synchronizer_of(
    node: &Gd<Node>,
    property: &str,
) -> Option<(Gd<MultiplayerSynchronizer>, Vec<String>)> {
    let root = node.get_tree_or_null()?.get_root()?;
    let found = root.find_children_ex("*").type_("MultiplayerSynchronizer").owned(false).done();
    found.iter_shared().find_map(|synchronizer| {
        let synchronizer = synchronizer.try_cast::<MultiplayerSynchronizer>().ok()?;
        let properties = properties_set_by(&synchronizer, node)?;
        properties.iter().any(|it| it == property).then_some((synchronizer, properties))
    })
}

fn properties_set_by(
    synchronizer: &MultiplayerSynchronizer,
    node: &Gd<Node>,
) -> Option<Vec<String>> {
    let root = synchronizer.get_node_or_null(&synchronizer.get_root_path())?;
    let paths = synchronizer.get_replication_config()?.get_properties();
    let property_of = |path: NodePath| {
        let text = path.to_string();
        let (target, properties) = text.split_once(':')?;
        let target = root.get_node_or_null(if target.is_empty() { "." } else { target })?;
        properties.split(':').next().filter(|_| target == *node).map(String::from)
    };
    Some(paths.iter_shared().filter_map(property_of).collect())
}
