//! Colours a canvas through one `CanvasModulate`.

use godot::classes::{CanvasModulate, RenderingServer};
use godot::prelude::*;
use scenery::plan::{Origin, Srgba};

use crate::convert::plain::{color, srgba};
use crate::drivers::driven::Driven;
use crate::drivers::nodes;
use crate::drivers::writer::Writer;

pub struct TintDriver {
    pub node: Gd<CanvasModulate>,
    /// The node must not be written in the editor, so the colour goes straight to the renderer.
    is_previewed: bool,
    /// The author's colour and the tint, as the renderer last had them.
    previewed: Option<[Srgba; 2]>,
    color: Driven<CanvasModulate, Color>,
}

impl TintDriver {
    /// Makes `driver` drive `node`, unless it already does.
    pub fn retarget(driver: &mut Option<Self>, node: Option<Gd<CanvasModulate>>) {
        if let Some(former) = driver {
            // A node that enters or leaves the canvas sends its own colour to the renderer.
            former.previewed = None;
            if nodes::is_same(Some(&former.node), node.as_ref()) {
                return;
            }
            former.restore();
        }
        *driver = node.map(|node| {
            let origin = nodes::origin(&node, nodes::needs_proxy(&node));
            let color = Driven::new(&node, |it| it.get_color(), |it, to| it.set_color(to))
                .noted("color", origin == Origin::Authors);
            Self { node, is_previewed: origin == Origin::Proxy, previewed: None, color }
        });
    }

    pub fn is_visible(&self) -> bool {
        nodes::is_present(&self.node) && self.node.is_visible_in_tree()
    }

    /// Returns whether its colour has been edited.
    pub fn gather(&mut self) -> bool {
        self.node.is_instance_valid() && self.color.notice_edit(&self.node)
    }

    pub fn apply(&mut self, tint: Srgba, writer: &mut Writer) {
        if !writer.finds(&self.node) {
            return;
        }
        let authored = srgba(self.color.authored());
        if !self.is_previewed {
            writer.color(&mut self.color, &mut self.node, authored * tint);
        } else if !self.is_visible() {
            self.previewed = None;
        } else if writer.precision.update(&mut self.previewed, [authored, tint]) {
            self.send(color(authored * tint));
        }
    }

    pub fn restore(&mut self) {
        if self.is_previewed && self.is_visible() {
            self.previewed = None;
            self.send(self.node.get_color());
        } else if self.node.is_instance_valid() {
            self.color.restore(&mut self.node);
        }
    }

    fn send(&self, color: Color) {
        RenderingServer::singleton().canvas_set_modulate(self.node.get_canvas(), color);
    }
}
