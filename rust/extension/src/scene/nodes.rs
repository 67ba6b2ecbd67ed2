//! The nodes that a driver works with, in 2D and 3D: an author's, and those made under the host.

use godot::classes::Engine;
use godot::prelude::*;

use crate::helpers::Ticker;

pub fn by_id<T: GodotClass>(id: Option<InstanceId>) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id?).ok()
}

/// Either may have been freed.
pub fn is_same<T: GodotClass>(one: Option<&Gd<T>>, other: Option<&Gd<T>>) -> bool {
    one.map(Gd::instance_id_unchecked) == other.map(Gd::instance_id_unchecked)
}

#[inline]
pub fn is_present<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    node.is_instance_valid() && node.upcast_ref().is_inside_tree()
}

/// The author's nodes of a class, in the tree or in the scene being edited, in tree order.
pub fn authored(host: &Gd<Node>, class: &str) -> Vec<Gd<Node>> {
    let root =
        host.get_tree_or_null().and_then(|tree| match Engine::singleton().is_editor_hint() {
            true => tree.get_edited_scene_root(),
            false => tree.get_root().map(Gd::upcast),
        });
    let Some(root) = root else { return Vec::new() };
    let descendants = root.find_children_ex("*").type_(class).owned(false).done();
    let nodes = root.is_class(class).then_some(root).into_iter().chain(descendants.iter_shared());
    nodes.filter(|node| node.is_inside_tree() && !is_made(node)).collect()
}

pub fn is_made(node: &Node) -> bool {
    node.get_parent().is_some_and(|parent| parent.try_cast::<Ticker>().is_ok())
}

/// The editor may copy an author's node at any moment, so there it is never written.
pub fn is_off_limits(node: &Node) -> bool {
    Engine::singleton().is_editor_hint() && !is_made(node)
}

/// Makes or removes `host`'s child of this name. With no owner, it is never saved.
pub fn keep(
    host: &Gd<Node>,
    name: &str,
    is_wanted: bool,
    make: impl FnOnce() -> Gd<Node>,
) -> Option<Gd<Node>> {
    let present = host.get_node_or_null(name);
    if !is_wanted {
        present.into_iter().for_each(discard);
        return None;
    }
    present.or_else(|| {
        let mut node = make();
        node.set_name(name);
        host.clone().add_child(&node);
        Some(node)
    })
}

pub fn discard_all(host: &Gd<Node>) {
    host.get_children().iter_shared().for_each(discard);
}

fn discard(mut made: Gd<Node>) {
    made.queue_free();
    made.get_parent().iter_mut().for_each(|host| host.remove_child(&made));
}
