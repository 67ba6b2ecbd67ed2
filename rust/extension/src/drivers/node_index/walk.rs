//! Goes through many nodes at once.
//!
//! This is several times faster than `find_children`, which makes an array for each node, and ten
//! times faster than hearing of each node through `node_added`.

use std::iter::successors;

use godot::prelude::*;

use super::interest::Interest;

#[derive(Default)]
pub struct Walk {
    pub found: Vec<(InstanceId, Interest)>,
    pub node_count: i32,
    pub last_node: Option<InstanceId>,
    /// It is kept because siblings are often of one class.
    last_class: Option<(GString, Interest)>,
}

impl Walk {
    /// Visits every node, in the tree's order.
    pub fn of_tree(tree: &SceneTree) -> Self {
        let mut walk = Self::default();
        if let Some(root) = tree.get_root() {
            walk.visit(&root.upcast());
        }
        walk
    }

    /// While `node` enters the tree as part of a larger branch, it visits the rest of that branch.
    pub fn of_still_to_enter(node: Gd<Node>) -> Self {
        let mut walk = Self::default();
        for parent in successors(Some(node), |it| it.get_parent()) {
            for child in all_children(&parent).filter(|child| !child.is_inside_tree()) {
                walk.visit(&child);
            }
        }
        walk
    }

    fn visit(&mut self, node: &Gd<Node>) {
        // Each use of a `Gd` checks that its object is alive, so it is used only once.
        let (id, node): (_, &Node) = (node.instance_id_unchecked(), node);
        let class = node.get_class();
        let known = self.last_class.take().filter(|(known, _)| *known == class);
        let interest = known.map_or_else(|| Interest::of(node, &class), |(_, it)| it);
        if interest.exists() {
            self.found.push((id, interest));
        }
        (self.last_node, self.last_class) = (Some(id), Some((class, interest)));
        self.node_count += 1;
        for child in all_children(node) {
            self.visit(&child);
        }
    }
}

/// Whether a sibling of `node`, or of a node above it, is waiting to enter. It looks only at the
/// last of each, so it is cheap, and may miss some.
pub fn has_waiting_siblings(node: Gd<Node>) -> bool {
    successors(node.get_parent(), |it| it.get_parent())
        .any(|parent| all_children(&parent).next_back().is_some_and(|last| !last.is_inside_tree()))
}

/// Internal ones too.
fn all_children(parent: &Node) -> impl DoubleEndedIterator<Item = Gd<Node>> {
    let count = parent.get_child_count_ex().include_internal(true).done();
    (0..count).filter_map(|index| parent.get_child_ex(index).include_internal(true).done())
}
