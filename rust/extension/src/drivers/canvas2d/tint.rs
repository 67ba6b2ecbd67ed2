//! Colours a canvas through one `CanvasModulate`.

use godot::classes::{CanvasModulate, RenderingServer};
use godot::prelude::*;

use crate::drivers::driven::Driven;
use crate::drivers::nodes;

pub struct TintDriver {
    node: Gd<CanvasModulate>,
    /// The node must not be written in the editor, so the colour goes straight to the renderer.
    is_previewed: bool,
    /// The author's colour and the tint, as the renderer last had them.
    previewed: Option<(Color, Color)>,
    color: Driven<CanvasModulate, Color>,
}

impl TintDriver {
    /// Makes `driver` drive `node`, unless it already does.
    pub fn retarget(driver: &mut Option<Self>, node: Option<Gd<CanvasModulate>>) {
        if nodes::is_same(driver.as_ref().map(|driver| &driver.node), node.as_ref()) {
            // A node that enters or leaves the canvas sends its own colour to the renderer.
            driver.iter_mut().for_each(|driver| driver.previewed = None);
            return;
        }
        driver.iter_mut().for_each(Self::restore);
        *driver = node.map(|node| Self {
            is_previewed: nodes::needs_proxy(&node),
            color: Driven::new(&node, |it| it.get_color(), |it, to| it.set_color(to))
                .noted("color", !nodes::is_made(&node)),
            node,
            previewed: None,
        });
    }

    pub fn node(&self) -> &Gd<CanvasModulate> {
        &self.node
    }

    pub fn is_present(&self) -> bool {
        nodes::is_present(&self.node)
    }

    pub fn notice_edit(&mut self) -> bool {
        self.is_present() && self.color.notice_edit(&self.node)
    }

    pub fn is_shown(&self) -> bool {
        self.is_present() && self.node.is_visible_in_tree()
    }

    pub fn drive(&mut self, tint: Color) {
        if self.is_previewed {
            let wanted = self.is_shown().then(|| (self.node.get_color(), tint));
            if std::mem::replace(&mut self.previewed, wanted) != wanted {
                wanted.into_iter().for_each(|(authored, tint)| self.send(authored * tint));
            }
        } else if self.is_present() {
            self.color.drive(&mut self.node, |authored| authored * tint);
        }
    }

    pub fn restore(&mut self) {
        if self.is_previewed && self.is_shown() {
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
