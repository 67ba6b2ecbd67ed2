//! Tints what is drawn behind a canvas: the layers below it, and the window's clear colour.

use godot::classes::{CanvasLayer, CanvasModulate, Engine, RenderingServer};
use godot::prelude::*;
use scenery::plan::Claim;

use super::node_lookup::Canvas;
use super::tint::TintDriver;
use crate::drivers::driven::Driven;
use crate::drivers::node_index::{Kind, authored};
use crate::drivers::{Claimant, nodes};

/// No signal reports a new `layer` or group, so those are checked once in this many refreshes.
const REFRESHES_PER_COMPARISON: u32 = 16;

#[derive(Default)]
pub struct Backdrops {
    /// Every layer in the viewports that show the canvas, including the HUD's layers.
    layers: Vec<Gd<CanvasLayer>>,
    modulates: Vec<Gd<CanvasModulate>>,
    drivers: Vec<BackdropDriver>,
    has_clear_color: bool,
    clear_color: Option<Driven<RenderingServer, Color>>,
    refreshes_left: u32,
}

struct BackdropDriver {
    layer: Gd<CanvasLayer>,
    /// The author's own `CanvasModulate`. The tint multiplies its colour.
    modulate: Option<TintDriver>,
    /// If the layer has no `CanvasModulate`, the colour last sent to the renderer.
    sent: Option<Color>,
}

impl Backdrops {
    pub fn find(&mut self, host: &Gd<Node>, canvas: Canvas) {
        let viewport = host.get_viewport();
        self.layers = authored(host, Kind::CanvasLayer).collect();
        // A split screen shows one world in several viewports, each with backdrops of its own.
        self.layers.retain(|layer| {
            let own = layer.get_viewport();
            own == viewport
                || nodes::id_of(own.and_then(|it| it.find_world_2d())) == Some(canvas.owner)
        });
        self.modulates = authored(host, Kind::CanvasModulate).collect();
        self.refreshes_left = 0;
        // The clear colour is global, so changing it in the editor would change the editor too.
        let is_window = viewport.is_some_and(|it| it.get_parent().is_none());
        self.has_clear_color = is_window && !Engine::singleton().is_editor_hint();
    }

    /// Whether a backdrop has no `CanvasModulate`. If it has one, a script may be tinting it.
    pub fn has_untinted(&self, host: Claimant, canvas: Canvas) -> bool {
        self.behind(host, canvas).any(|layer| modulate_of(&layer, &self.modulates).is_none())
    }

    /// The layers behind the canvas that no other cycle lights.
    fn behind(&self, host: Claimant, canvas: Canvas) -> impl Iterator<Item = Gd<CanvasLayer>> {
        let is_backdrop = move |layer: &&Gd<CanvasLayer>| {
            nodes::is_present(layer)
                && layer.get_layer() < canvas.layer
                && !nodes::is_ignored(layer)
                && !host.is_used_by_other(layer.instance_id())
        };
        self.layers.iter().filter(is_backdrop).cloned()
    }

    pub fn notice_edits(&mut self) -> bool {
        let modulates = self.drivers.iter_mut().flat_map(|it| &mut it.modulate);
        modulates.fold(false, |seen, it| seen | it.notice_edit())
            | self
                .clear_color
                .as_mut()
                .is_some_and(|it| it.notice_edit(&RenderingServer::singleton()))
    }

    pub fn drive(&mut self, host: Claimant, canvas: Canvas, tint: Color) {
        if self.refreshes_left == 0 {
            self.refreshes_left = REFRESHES_PER_COMPARISON;
            self.retarget_drivers(host, canvas);
        }
        self.refreshes_left -= 1;
        self.drivers.iter_mut().for_each(|driver| driver.drive(tint));
        if let Some(clear_color) = &mut self.clear_color {
            clear_color.drive(&mut RenderingServer::singleton(), |authored| authored * tint);
        }
    }

    fn retarget_drivers(&mut self, host: Claimant, canvas: Canvas) {
        let server = RenderingServer::singleton().instance_id();
        let mut ids: Vec<_> = self.behind(host, canvas).map(|layer| layer.instance_id()).collect();
        ids.extend(self.has_clear_color.then_some(server));
        ids.retain(|id| !host.is_tinted_by_other(*id));
        host.claim(Claim::Tinted, ids.clone());
        if ids.contains(&server) {
            self.clear_color.get_or_insert_with(|| {
                Driven::new(
                    &RenderingServer::singleton(),
                    |_| RenderingServer::singleton().get_default_clear_color(),
                    |it, color| it.set_default_clear_color(color),
                )
            });
        }
        let layers = ids.into_iter().filter_map(|id| nodes::by_id(Some(id)));
        let make = |layer| BackdropDriver { layer, modulate: None, sent: None };
        let (drivers, restore) = (&mut self.drivers, BackdropDriver::restore);
        nodes::retarget_each(drivers, layers, |driver| &driver.layer, make, restore);
        for driver in &mut self.drivers {
            let node = modulate_of(&driver.layer, &self.modulates);
            if !nodes::is_same(driver.modulate.as_ref().map(TintDriver::node), node.as_ref()) {
                TintDriver::retarget(&mut driver.modulate, node);
            }
        }
    }

    pub fn restore(&mut self) {
        self.drivers.drain(..).for_each(|mut driver| driver.restore());
        self.clear_color.iter_mut().for_each(|it| it.restore(&mut RenderingServer::singleton()));
    }
}

fn modulate_of(layer: &CanvasLayer, among: &[Gd<CanvasModulate>]) -> Option<Gd<CanvasModulate>> {
    let is_shown_there = |node: &&Gd<CanvasModulate>| {
        nodes::is_present(node)
            && node.is_visible_in_tree()
            && node.get_canvas() == layer.get_canvas()
    };
    among.iter().find(is_shown_there).cloned()
}

impl BackdropDriver {
    fn drive(&mut self, tint: Color) {
        if let Some(modulate) = self.modulate.as_mut().filter(|it| it.is_shown()) {
            modulate.drive(tint);
            self.sent = None;
        } else if self.sent.replace(tint) != Some(tint) {
            self.send(tint);
        }
    }

    fn restore(&mut self) {
        self.modulate.iter_mut().for_each(TintDriver::restore);
        if self.sent.take().is_some() {
            self.send(Color::WHITE);
        }
    }

    fn send(&self, color: Color) {
        if self.layer.is_instance_valid() {
            RenderingServer::singleton().canvas_set_modulate(self.layer.get_canvas(), color);
        }
    }
}
