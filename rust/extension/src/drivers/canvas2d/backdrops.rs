//! Tints what is drawn behind a canvas: the layers below it, and the window's clear colour.

use godot::classes::{CanvasLayer, CanvasModulate, Engine, RenderingServer};
use godot::prelude::*;
use scenery::plan::{Claim, Srgba};

use super::tint::TintDriver;
use crate::convert::plain::{color, srgba};
use crate::drivers::driven::Driven;
use crate::drivers::node_index::{NodeKind, authored};
use crate::drivers::space::Canvas;
use crate::drivers::writer::Writer;
use crate::drivers::{Claimant, nodes};

pub struct Backdrops {
    canvas: Canvas,
    claimant: Claimant,
    /// Every layer in the viewports that show the canvas, including the HUD's layers.
    layers: Vec<Gd<CanvasLayer>>,
    modulates: Vec<Gd<CanvasModulate>>,
    /// What [`Self::behind`] gave when the drivers were chosen. `None` after a new search.
    chosen: Option<Vec<(InstanceId, Option<InstanceId>)>>,
    drivers: Vec<BackdropDriver>,
    has_clear_color: bool,
    clear_color: Option<(Gd<RenderingServer>, Driven<RenderingServer, Color>)>,
}

struct BackdropDriver {
    layer: Gd<CanvasLayer>,
    /// The author's own `CanvasModulate`. The tint multiplies its colour.
    modulate: Option<TintDriver>,
    /// If the layer has no `CanvasModulate`, the colour last sent to the renderer.
    sent: Option<Srgba>,
}

impl Backdrops {
    pub fn new(canvas: Canvas, claimant: Claimant) -> Self {
        let (layers, modulates, chosen, drivers, clear_color) = Default::default();
        Self {
            canvas,
            claimant,
            layers,
            modulates,
            chosen,
            drivers,
            has_clear_color: false,
            clear_color,
        }
    }

    pub fn find(&mut self, ticker: &Gd<Node>) {
        let viewport = ticker.get_viewport();
        self.layers = authored(ticker, NodeKind::CanvasLayer).collect();
        // A split screen shows one world in several viewports, each with backdrops of its own.
        self.layers.retain(|layer| {
            let own = layer.get_viewport();
            own == viewport
                || nodes::id_of(own.and_then(|it| it.find_world_2d())) == Some(self.canvas.owner)
        });
        self.modulates = authored(ticker, NodeKind::CanvasModulate).collect();
        self.chosen = None;
        // The clear colour is global, so changing it in the editor would change the editor too.
        let is_window = viewport.is_some_and(|it| it.get_parent().is_none());
        self.has_clear_color = is_window && !Engine::singleton().is_editor_hint();
    }

    /// Whether a backdrop has no `CanvasModulate`. If it has one, a script may be tinting it.
    pub fn has_untinted(&self) -> bool {
        self.behind().any(|(_, modulate)| modulate.is_none())
    }

    /// The layers behind the canvas that no other cycle lights, each with its `CanvasModulate`.
    fn behind(&self) -> impl Iterator<Item = (InstanceId, Option<InstanceId>)> {
        let is_backdrop = |layer: &&Gd<CanvasLayer>| {
            nodes::is_present(layer)
                && layer.get_layer() < self.canvas.layer
                && !nodes::is_ignored(layer)
                && !self.claimant.is_used_by_other(layer.instance_id())
        };
        self.layers.iter().filter(is_backdrop).map(|layer| {
            (layer.instance_id(), modulate_of(layer, &self.modulates).map(Gd::instance_id))
        })
    }

    /// No signal reports a new `layer` or group, so it looks for those too. Returns whether a
    /// colour has been edited.
    pub fn gather(&mut self) -> bool {
        if self.chosen.as_ref().is_none_or(|chosen| !self.behind().eq(chosen.iter().copied())) {
            self.choose();
        }
        let mut is_edited =
            self.clear_color.as_mut().is_some_and(|(server, color)| color.notice_edit(server));
        for modulate in self.drivers.iter_mut().flat_map(|driver| &mut driver.modulate) {
            is_edited |= modulate.gather();
        }
        is_edited
    }

    fn choose(&mut self) {
        let (server, chosen) = (RenderingServer::singleton(), Vec::from_iter(self.behind()));
        let mut ids: Vec<_> = chosen.iter().map(|(layer, _)| *layer).collect();
        ids.extend(self.has_clear_color.then_some(server.instance_id()));
        ids.retain(|id| !self.claimant.is_tinted_by_other(*id));
        self.claimant.claim(Claim::Tinted, ids.clone());
        self.chosen = Some(chosen);
        if ids.contains(&server.instance_id()) && self.clear_color.is_none() {
            let get = |_: &RenderingServer| RenderingServer::singleton().get_default_clear_color();
            let color = Driven::new(&server, get, |it, to| it.set_default_clear_color(to));
            self.clear_color = Some((server, color));
        }
        let layers = ids.into_iter().filter_map(nodes::by_id);
        let make = |layer| BackdropDriver { layer, modulate: None, sent: None };
        let (drivers, restore) = (&mut self.drivers, BackdropDriver::restore);
        nodes::retarget_each(drivers, layers, |driver| &driver.layer, make, restore);
        for driver in &mut self.drivers {
            TintDriver::retarget(
                &mut driver.modulate,
                modulate_of(&driver.layer, &self.modulates).cloned(),
            );
        }
    }

    pub fn apply(&mut self, tint: Srgba, writer: &mut Writer) {
        for driver in &mut self.drivers {
            driver.apply(tint, writer);
        }
        if let Some((server, color)) = &mut self.clear_color {
            writer.color(color, server, srgba(color.authored()) * tint);
        }
    }

    pub fn restore(&mut self) {
        for mut driver in self.drivers.drain(..) {
            driver.restore();
        }
        if let Some((mut server, mut color)) = self.clear_color.take() {
            color.restore(&mut server);
        }
    }
}

fn modulate_of<'a>(
    layer: &CanvasLayer,
    among: &'a [Gd<CanvasModulate>],
) -> Option<&'a Gd<CanvasModulate>> {
    let canvas = layer.get_canvas();
    among
        .iter()
        .find(|it| nodes::is_present(it) && it.get_canvas() == canvas && it.is_visible_in_tree())
}

impl BackdropDriver {
    fn apply(&mut self, tint: Srgba, writer: &mut Writer) {
        if let Some(modulate) = &mut self.modulate {
            modulate.apply(tint, writer);
            self.sent = None;
        } else if writer.precision.update(&mut self.sent, tint) {
            self.send(tint);
        }
    }

    fn restore(&mut self) {
        if let Some(modulate) = &mut self.modulate {
            modulate.restore();
        }
        if self.sent.take().is_some() {
            self.send(Srgba::WHITE);
        }
    }

    fn send(&self, tint: Srgba) {
        if self.layer.is_instance_valid() {
            RenderingServer::singleton().canvas_set_modulate(self.layer.get_canvas(), color(tint));
        }
    }
}
