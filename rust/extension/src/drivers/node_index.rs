//! The nodes of the tree that a driver may want, by kind.
//!
//! The tree is searched once, when the first cycle needs it. After that the index is told of each
//! node that enters, so finding a light costs the same however many other nodes there are. It
//! also runs the search for materials.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use godot::classes::Engine;
use godot::prelude::*;

use super::material_search::{Holder, MaterialSearch};
use super::{Claimant, authored_notes, nodes, renderer};

const SIGNAL: &str = "node_listed";
/// The tree's metadata that holds the index, for all cycles.
const META: &str = "_day_night_node_index";
/// Nodes that have left are removed from a list when its length is a power of two, and at least
/// this.
const SHORTEST_PRUNED: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Light3D,
    WorldEnvironment,
    Camera,
    Probe,
    Lightmap,
    VoxelGi,
    GridMap,
    PointLight2D,
    CanvasModulate,
    Light2D,
    CanvasLayer,
}

impl Kind {
    const BY_CLASS: [(&str, Self); 11] = [
        ("DirectionalLight3D", Self::Light3D),
        ("WorldEnvironment", Self::WorldEnvironment),
        ("Camera3D", Self::Camera),
        ("ReflectionProbe", Self::Probe),
        ("LightmapGI", Self::Lightmap),
        ("VoxelGI", Self::VoxelGi),
        ("GridMap", Self::GridMap),
        ("PointLight2D", Self::PointLight2D),
        ("CanvasModulate", Self::CanvasModulate),
        ("DirectionalLight2D", Self::Light2D),
        ("CanvasLayer", Self::CanvasLayer),
    ];

    /// Whether a driver must look up its nodes again when one of these enters.
    fn is_driven(self) -> bool {
        !matches!(self, Self::GridMap | Self::PointLight2D)
    }

    fn is_2d(self) -> bool {
        matches!(self, Self::CanvasModulate | Self::Light2D | Self::CanvasLayer)
    }
}

/// What the index does with the nodes of a class.
#[derive(Clone, Copy)]
struct Interest {
    kind: Option<Kind>,
    holder: Option<Holder>,
}

impl Interest {
    /// This runs for every node of a game, so the result is kept for each `class`. That can't
    /// change, and a borrow of the index would cost more than all the rest.
    fn of(node: &Node, class: &GString) -> Self {
        thread_local! {
            static BY_CLASS: RefCell<BTreeMap<Box<[char]>, Interest>> = RefCell::default();
        }
        BY_CLASS.with_borrow_mut(|known| match known.get(class.chars()) {
            Some(interest) => *interest,
            None => *known.entry(class.chars().into()).or_insert(Self::of_new_class(node)),
        })
    }

    fn of_new_class(node: &Node) -> Self {
        let kind = Kind::BY_CLASS.into_iter().find(|(class, _)| node.is_class(*class));
        match kind.map(|(_, kind)| kind) {
            Some(kind) if kind.is_driven() => Self { kind: Some(kind), holder: None },
            _ if renderer::is_headless() => Self { kind: None, holder: None },
            kind => Self { kind, holder: Holder::of(node) },
        }
    }

    fn exists(self) -> bool {
        self.kind.is_some() || self.holder.is_some()
    }
}

/// Visits the nodes below `parent` in the tree's order. This is several times faster than
/// `find_children`, which makes an array for each node.
fn visit_below(parent: &Node, visit: &mut impl FnMut(&Gd<Node>)) {
    let count = parent.get_child_count_ex().include_internal(true).done();
    // The nodes that are still to enter the tree will be announced then.
    if count == 0 || !parent.is_inside_tree() {
        return;
    }
    for index in 0..count {
        if let Some(child) = parent.get_child_ex(index).include_internal(true).done() {
            visit(&child);
            visit_below(&child, visit);
        }
    }
}

#[derive(GodotClass)]
#[class(base = RefCounted, init, tool, internal, rename = DayNightCycleNodeIndex)]
pub struct NodeIndex {
    /// By [`Kind`]. Some may have left the tree.
    lists: [BTreeSet<InstanceId>; Kind::BY_CLASS.len()],
    /// False again after a hot reload.
    has_searched: bool,
    materials: MaterialSearch,
}

#[godot_api(no_typed_signals)]
impl NodeIndex {
    #[signal]
    fn node_listed(is_2d: bool);

    #[func(gd_self)]
    fn note_node(this: Gd<Self>, node: Gd<Node>) {
        let interest = Interest::of(&node, &node.get_class());
        if interest.exists() {
            Self::list(this, &[(node.instance_id(), interest)]);
        }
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
    pub fn nodes(tree: &SceneTree, kind: Kind) -> Vec<Gd<Node>> {
        Self::of(tree).map_or_else(Vec::new, |mut index| index.bind_mut().prune(kind))
    }

    /// The materials in the tree that the cycle of `host` should feed, though it doesn't list them.
    pub fn materials_for(host: &Gd<Node>, claimant: Claimant) -> Vec<InstanceId> {
        let index = host.get_tree_or_null().and_then(|tree| Self::of(&tree));
        index.map_or_else(Vec::new, |it| it.bind().materials.materials_for(claimant))
    }

    fn search(this: Gd<Self>, tree: &SceneTree) {
        let Some(root) = tree.get_root() else { return };
        let (mut found, mut last) = (Vec::new(), None::<(GString, Interest)>);
        visit_below(&root, &mut |node| {
            // Siblings are often of one class.
            let class = node.get_class();
            let known = last.take().filter(|(known, _)| *known == class);
            let interest = known.map_or_else(|| Interest::of(node, &class), |(_, it)| it);
            if interest.exists() {
                found.push((node.instance_id_unchecked(), interest));
            }
            last = Some((class, interest));
        });
        Self::list(this, &found);
    }

    fn list(mut this: Gd<Self>, found: &[(InstanceId, Interest)]) {
        let (mut index, mut starts_queue) = (this.bind_mut(), false);
        for &(id, Interest { kind, holder }) in found {
            if let Some(kind) = kind {
                index.insert(kind, id);
            }
            starts_queue |= holder.is_some_and(|holder| index.materials.note_entered(id, holder));
        }
        drop(index);
        // It is deferred, since a script often assigns the material just after adding the node.
        if starts_queue {
            this.call_deferred("look_at_entered", &[]);
        }
        for &(id, Interest { kind, .. }) in found {
            if let Some(kind) = kind.filter(|kind| kind.is_driven())
                && let Some(node) = nodes::by_id(Some(id))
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
            for is_2d in [false, true] {
                this.emit_signal(SIGNAL, vslice![is_2d]);
            }
        }
    }

    fn of(tree: &SceneTree) -> Option<Gd<Self>> {
        tree.has_meta(META).then(|| tree.get_meta(META).try_to().ok())?
    }

    /// Forgets the nodes that have left the tree, and returns the rest.
    fn prune(&mut self, kind: Kind) -> Vec<Gd<Node>> {
        let mut nodes = Vec::new();
        self.lists[kind as usize].retain(|id| {
            let node = Gd::<Node>::try_from_instance_id(*id).ok().filter(|it| it.is_inside_tree());
            node.map(|node| nodes.push(node)).is_some()
        });
        nodes
    }

    fn insert(&mut self, kind: Kind, id: InstanceId) {
        let length = self.lists[kind as usize].len();
        if length >= SHORTEST_PRUNED && length.is_power_of_two() {
            self.prune(kind);
        }
        self.lists[kind as usize].insert(id);
    }
}

/// The author's nodes of a kind, in the tree or in the scene being edited.
pub fn authored<T: Inherits<Node>>(
    host: &Gd<Node>,
    kind: Kind,
) -> impl Iterator<Item = Gd<T>> + use<T> {
    let tree = host.get_tree_or_null();
    let mut nodes = tree.as_ref().map_or_else(Vec::new, |it| NodeIndex::nodes(it, kind));
    if Engine::singleton().is_editor_hint() {
        let root = tree.and_then(|tree| tree.get_edited_scene_root());
        nodes.retain(|node| root.as_ref().is_some_and(|it| it == node || it.is_ancestor_of(node)));
    }
    nodes.into_iter().filter(|node| !nodes::is_made(node)).filter_map(|node| node.try_cast().ok())
}
