//! The nodes of the tree that a driver may want, by kind.
//!
//! The tree is searched once, when the first cycle needs it. After that the index is told of each
//! node that enters, so finding a light costs the same however many other nodes there are. It
//! also runs the search for materials.
//!
//! Hearing of a node costs more than the engine takes to add it. So when a large branch enters, the
//! index walks the rest of it ahead, and doesn't listen until that has entered.

mod interest;
mod walk;

use std::cell::Cell;
use std::collections::BTreeSet;

use godot::classes::Engine;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::material_search::MaterialSearch;
use super::{Claimant, authored_notes, nodes, renderer};
use interest::Interest;
pub use interest::NodeKind;
use walk::Walk;

const SIGNAL: &str = "node_listed";
/// The tree's metadata that holds the index, for all cycles.
const META: &str = "_day_night_node_index";
/// Nodes that have left are removed from a list when its length is a power of two, and at least
/// this.
const SHORTEST_PRUNED: usize = 64;
/// A branch may be walked ahead when this many nodes have entered in one frame, and each time that
/// their number doubles.
const LEAST_NODES_OF_LARGE_BRANCH: usize = 512;
/// A script that adds a node meanwhile forces a search of the whole tree. That must not cost more
/// than the walk has saved, so the tree may be only this many times the size of the branch.
const MOST_TREE_TO_BRANCH_RATIO: i32 = 10;

#[derive(GodotClass)]
#[class(base = RefCounted, init, tool, internal, rename = DayNightCycleNodeIndex)]
pub struct NodeIndex {
    /// By [`NodeKind`]. Some may have left the tree.
    lists: [BTreeSet<InstanceId>; NodeKind::BY_CLASS.len()],
    /// False again after a hot reload.
    has_searched: bool,
    materials: MaterialSearch,
    /// Set while it doesn't listen.
    entering: Option<EnteringBranch>,
}

/// A branch that has been listed ahead.
struct EnteringBranch {
    tree: InstanceId,
    last_node: InstanceId,
    /// The size of the tree once the branch has entered, if no script adds or removes a node.
    final_node_count: i32,
}

#[godot_api(no_typed_signals)]
impl NodeIndex {
    #[signal]
    fn node_listed(is_2d: bool);

    #[func(gd_self)]
    fn note_node(this: Gd<Self>, node: Gd<Node>) {
        let interest = Interest::of(&node, &node.get_class());
        if interest.exists() {
            Self::list(this.clone(), &[(node.instance_id(), interest)]);
        }
        let count = count_entered_node();
        let is_due = count >= LEAST_NODES_OF_LARGE_BRANCH && count.is_power_of_two();
        if is_due && walk::has_waiting_siblings(node.clone()) {
            Self::list_ahead(this, node);
        }
    }

    /// Ends [`Self::list_ahead`]. If anything else has happened meanwhile, it searches the tree.
    #[func(gd_self)]
    fn listen_again(mut this: Gd<Self>) {
        let Some(branch) = this.bind_mut().entering.take() else { return };
        let Some(mut tree) = nodes::by_id::<SceneTree>(branch.tree) else { return };
        tree.connect("node_added", &this.callable("note_node"));
        let last = nodes::by_id::<Node>(branch.last_node).filter(|it| it.is_inside_tree());
        let is_as_walked = tree.get_node_count() == branch.final_node_count
            && last.is_some_and(|last| Walk::of_still_to_enter(last).node_count == 0);
        if !is_as_walked {
            Self::search(this.clone(), &tree);
        }
        Self::announce_to_all(this);
    }

    #[func(gd_self)]
    fn look_at_entered(this: Gd<Self>) {
        Self::search_materials(this, MaterialSearch::look_at_entered);
    }

    #[func(gd_self)]
    fn work_for_a_frame(this: Gd<Self>) {
        Self::search_materials(this, MaterialSearch::work_for_a_frame);
    }

    #[func(gd_self)]
    fn forget_resource(mut this: Gd<Self>, resource: InstanceId) {
        this.bind_mut().materials.forget(resource);
    }
}

impl NodeIndex {
    /// `listener` is told of each node that is listed from now on, and whether that is 2D.
    pub fn subscribe(mut tree: Gd<SceneTree>, listener: &Callable) {
        let mut index = Self::of(&tree).unwrap_or_else(|| {
            let index = Self::new_gd();
            tree.set_meta(META, &index.to_variant());
            tree.connect("node_added", &index.callable("note_node"));
            if !renderer::is_headless() {
                tree.connect("process_frame", &index.callable("work_for_a_frame"));
            }
            index
        });
        if !std::mem::replace(&mut index.bind_mut().has_searched, true) {
            Self::search(index.clone(), &tree);
        }
        if !index.is_connected(SIGNAL, listener) {
            index.connect(SIGNAL, listener);
        }
    }

    /// The index is freed when its last listener unsubscribes.
    pub fn unsubscribe(mut tree: Gd<SceneTree>, listener: &Callable) {
        let Some(mut index) = Self::of(&tree).filter(|it| it.is_connected(SIGNAL, listener)) else {
            return;
        };
        index.disconnect(SIGNAL, listener);
        if !index.has_connections(SIGNAL) {
            tree.remove_meta(META);
        }
    }

    /// The nodes of this kind in the tree, oldest first. Empty while there is no subscriber.
    pub fn nodes(tree: &SceneTree, kind: NodeKind) -> Vec<Gd<Node>> {
        Self::of(tree).map_or_else(Vec::new, |mut index| index.bind_mut().prune(kind))
    }

    /// The materials in the tree that the cycle of `ticker` should feed, though it doesn't list them.
    pub fn materials_for(ticker: &Gd<Node>, claimant: Claimant) -> Vec<InstanceId> {
        let index = ticker.get_tree_or_null().and_then(|tree| Self::of(&tree));
        index.map_or_else(Vec::new, |it| it.bind().materials.materials_for(claimant))
    }

    /// Lists what is not listed yet.
    fn search(this: Gd<Self>, tree: &SceneTree) {
        let mut found = Walk::of_tree(tree).found;
        let index = this.bind();
        found
            .retain(|(id, it)| it.kind.is_none_or(|kind| !index.lists[kind as usize].contains(id)));
        drop(index);
        Self::list(this, &found);
    }

    /// Lists the nodes that are about to enter after `node`, and stops listening until they have.
    fn list_ahead(mut this: Gd<Self>, node: Gd<Node>) {
        let Some(mut tree) = node.get_tree_or_null() else { return };
        let (walk, tree_count) = (Walk::of_still_to_enter(node), tree.get_node_count());
        let is_large = walk.node_count >= tree_count / MOST_TREE_TO_BRANCH_RATIO;
        let Some(last) = nodes::by_id::<Node>(walk.last_node).filter(|_| is_large) else { return };
        this.bind_mut().entering = Some(EnteringBranch {
            tree: tree.instance_id(),
            last_node: last.instance_id(),
            final_node_count: tree_count + walk.node_count,
        });
        tree.disconnect("node_added", &this.callable("note_node"));
        // A removal could hide an addition from the count, and the last node may never enter.
        let resume = this.callable("listen_again");
        connect_once(last.upcast(), "tree_entered", &resume);
        connect_once(tree.upcast(), "node_removed", &resume.unbind(1));
        resume.call_deferred(&[]);
        Self::list(this, &walk.found);
    }

    fn announce_to_all(mut this: Gd<Self>) {
        for is_2d in [false, true] {
            this.emit_signal(SIGNAL, vslice![is_2d]);
        }
    }

    fn list(mut this: Gd<Self>, found: &[(InstanceId, Interest)]) {
        let (mut guard, mut starts_queue) = (this.bind_mut(), false);
        let index = &mut *guard;
        for &(id, Interest { kind, drawing_class }) in found {
            if let Some(kind) = kind {
                index.insert(kind, id);
            }
            starts_queue |= drawing_class
                .is_some_and(|drawing_class| index.materials.note_entered(id, drawing_class));
        }
        drop(guard);
        // It is deferred, since a script often assigns the material just after adding the node.
        if starts_queue {
            this.call_deferred("look_at_entered", &[]);
        }
        for &(id, Interest { kind, .. }) in found {
            if let Some(kind) = kind.filter(|kind| kind.is_driven())
                && let Some(node) = nodes::by_id(id)
            {
                authored_notes::recover_node(&node);
                this.emit_signal(SIGNAL, vslice![kind.is_2d()]);
            }
        }
    }

    fn search_materials(mut this: Gd<Self>, work: fn(&mut MaterialSearch, &dyn Fn() -> Callable)) {
        // Reading a node's property can run its script, which may add a node. So the index is not
        // borrowed meanwhile.
        let mut search = std::mem::take(&mut this.bind_mut().materials);
        work(&mut search, &|| this.callable("forget_resource"));
        let has_changed = search.take_change();
        this.bind_mut().materials.resume(search);
        if has_changed {
            Self::announce_to_all(this);
        }
    }

    fn of(tree: &SceneTree) -> Option<Gd<Self>> {
        tree.has_meta(META).then(|| tree.get_meta(META).try_to().ok())?
    }

    /// Returns the nodes that are in the tree. It forgets the others, unless they may be entering.
    fn prune(&mut self, kind: NodeKind) -> Vec<Gd<Node>> {
        let mut nodes = Vec::new();
        self.lists[kind as usize].retain(|id| {
            let node = Gd::<Node>::try_from_instance_id(*id).ok().filter(|it| it.is_inside_tree());
            let stays = node.is_some() || self.entering.is_some();
            nodes.extend(node);
            stays
        });
        nodes
    }

    fn insert(&mut self, kind: NodeKind, id: InstanceId) {
        let length = self.lists[kind as usize].len();
        if length >= SHORTEST_PRUNED && length.is_power_of_two() {
            self.prune(kind);
        }
        self.lists[kind as usize].insert(id);
    }
}

/// Returns how many nodes have entered in this frame, with this one. The index doesn't keep the
/// count, since borrowing it is slow.
fn count_entered_node() -> usize {
    thread_local! {
        static FRAME_AND_COUNT: Cell<(u64, usize)> = const { Cell::new((0, 0)) };
    }
    let (frame, (counted_frame, count)) =
        (Engine::singleton().get_process_frames(), FRAME_AND_COUNT.get());
    let count = if frame == counted_frame { count + 1 } else { 1 };
    FRAME_AND_COUNT.set((frame, count));
    count
}

fn connect_once(mut source: Gd<Object>, signal: &str, callable: &Callable) {
    if !source.is_connected(signal, callable) {
        source.connect_flags(signal, callable, ConnectFlags::ONE_SHOT);
    }
}

/// The author's nodes of a kind, in the tree or in the scene being edited.
pub fn authored<T: Inherits<Node>>(
    ticker: &Gd<Node>,
    kind: NodeKind,
) -> impl Iterator<Item = Gd<T>> + use<T> {
    let tree = ticker.get_tree_or_null();
    let mut nodes = tree.as_ref().map_or_else(Vec::new, |it| NodeIndex::nodes(it, kind));
    if Engine::singleton().is_editor_hint() {
        let root = tree.and_then(|tree| tree.get_edited_scene_root());
        nodes.retain(|node| root.as_ref().is_some_and(|it| it == node || it.is_ancestor_of(node)));
    }
    nodes.into_iter().filter(|node| !nodes::is_made(node)).filter_map(|node| node.try_cast().ok())
}
