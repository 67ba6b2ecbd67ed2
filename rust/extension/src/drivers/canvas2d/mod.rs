//! Writes the light of one moment to a 2D canvas: a tint for the shade, and a light for the rest.

mod backdrops;
mod light;
mod node_lookup;
mod places;
mod room_light;
mod tint;

use godot::classes::Engine;
use godot::prelude::*;
use scenery::Scenery;
use scenery::plan::{CanvasFacts, CanvasPlan, Claim, Precision, Unfollowed};

use super::space::Canvas;
use super::writer::write_plan;
use super::{ActiveNodes, Claimant, SceneSettings, SceneStatus, nodes};
use backdrops::Backdrops;
use light::LightDriver;
use places::Places;
use tint::TintDriver;

pub struct CanvasDriver {
    canvas: Canvas,
    claimant: Claimant,
    tint: Option<TintDriver>,
    light: Option<LightDriver>,
    backdrops: Backdrops,
    pub places: Places,
    facts: CanvasFacts,
    /// That of the next apply. `None` if the facts must be gathered first.
    precision: Option<Precision>,
}

impl CanvasDriver {
    pub fn new(canvas: Canvas, claimant: Claimant) -> Self {
        Self {
            canvas,
            claimant,
            tint: None,
            light: None,
            backdrops: Backdrops::new(canvas, claimant),
            places: Places::new(canvas),
            facts: CanvasFacts::default(),
            precision: None,
        }
    }

    pub fn is_of(&self, canvas: Canvas) -> bool {
        self.canvas == canvas
    }

    /// Whether the nodes that were found are still there.
    pub fn is_current(&self) -> bool {
        self.tint.as_ref().is_none_or(|tint| nodes::is_present(&tint.node))
            && self.light.as_ref().is_none_or(LightDriver::is_present)
    }

    /// A check for every tick: whether the tint or the light has been shown, hidden or removed.
    pub fn has_stale_facts(&self) -> bool {
        let (Some(tint), Some(light)) = (&self.tint, &self.light) else { return false };
        (tint.is_visible(), light.is_visible()) != (self.facts.shows_tint, self.facts.shows_light)
    }

    /// Finds the nodes to drive, or creates them under `ticker`.
    pub fn find_nodes(&mut self, ticker: &Gd<Node>, settings: &SceneSettings) -> SceneStatus {
        let (claimant, canvas) = (self.claimant, self.canvas);
        let is_first_cycle = !claimant.is_used_by_other(canvas.owner);
        let canvas_nodes = node_lookup::find_or_make(ticker, canvas, is_first_cycle);

        let [tint, light] = canvas_nodes;
        TintDriver::retarget(&mut self.tint, nodes::by_id(tint));
        LightDriver::retarget(&mut self.light, nodes::by_id(light), ticker);
        let tints_backdrops = is_first_cycle && settings.tint_backdrops;
        if !tints_backdrops {
            std::mem::replace(&mut self.backdrops, Backdrops::new(canvas, claimant)).restore();
            claimant.claim(Claim::Tinted, Vec::new());
        }
        // The editor warns about backdrops that are not tinted.
        if tints_backdrops || is_first_cycle && Engine::singleton().is_editor_hint() {
            self.backdrops.find(ticker);
        }
        claimant.claim(Claim::Used, Vec::from_iter(is_first_cycle.then_some(canvas.owner)));
        self.precision = None;
        let nodes = ActiveNodes::Canvas(canvas_nodes);
        SceneStatus { nodes, shares_world: !is_first_cycle, ..SceneStatus::default() }
    }

    /// Polls the nodes, and returns whether a driven property has been edited.
    pub fn gather(&mut self, settings: &SceneSettings) -> bool {
        let (Some(tint), Some(light)) = (&mut self.tint, &mut self.light) else { return false };
        let is_edited =
            tint.gather() | light.gather() | (settings.tint_backdrops && self.backdrops.gather());
        let is_linear = self.canvas.is_linear;
        self.facts = CanvasFacts {
            is_linear,
            shows_tint: tint.is_visible(),
            shows_light: light.is_visible(),
        };
        self.precision = Some(Precision::Exact);
        is_edited
    }

    /// Writes `scenery` with the facts that it has. Returns whether the next frame needs new ones,
    /// because of an edit or a node that has gone.
    pub fn apply(
        &mut self,
        ticker: &Gd<Node>,
        settings: &SceneSettings,
        scenery: &Scenery,
    ) -> bool {
        let gather = |it: &mut Self| it.gather(settings);
        write_plan(
            self,
            |it| &mut it.precision,
            gather,
            |it, writer| {
                let (Some(tint), Some(light)) = (&mut it.tint, &mut it.light) else { return };
                let plan = CanvasPlan::new(it.facts, scenery);
                light.apply(&plan, settings.light_step_degrees, writer);
                tint.apply(plan.tint, writer);
                it.places.apply(ticker, plan.shade, writer.precision);
                it.backdrops.apply(plan.backdrop, writer);
            },
        )
    }

    pub fn unfollowed(&self, settings: &SceneSettings) -> Unfollowed {
        let backdrop = !settings.tint_backdrops && self.backdrops.has_untinted();
        Unfollowed { backdrop, ..Unfollowed::default() }
    }

    /// Restores the author's values.
    pub fn restore(&mut self) {
        if let Some(tint) = &mut self.tint {
            tint.restore();
        }
        if let Some(light) = &mut self.light {
            light.restore();
        }
        self.backdrops.restore();
    }
}
