//! Writes the light of one moment to a 2D canvas: a tint for the shade, and a light for the rest.

mod backdrops;
mod light;
mod node_lookup;
mod places;
mod room_light;
mod tint;

use glam::DVec3;
use godot::classes::Engine;
use godot::prelude::*;
use scenery::plan::Claim;
use scenery::{CanvasLight, Scenery};

use super::{ActiveNodes, Claimant, SceneSettings, SceneStatus, Unfollowed, nodes};
use crate::convert::srgb;
use backdrops::Backdrops;
use light::LightDriver;
pub use node_lookup::Canvas;
use places::Places;
use tint::TintDriver;

pub struct CanvasDriver {
    canvas: Canvas,
    claimant: Claimant,
    tint: Option<TintDriver>,
    light: Option<LightDriver>,
    backdrops: Backdrops,
    pub places: Places,
}

impl CanvasDriver {
    pub fn new(canvas: Canvas, claimant: Claimant) -> Self {
        Self {
            canvas,
            claimant,
            tint: None,
            light: None,
            backdrops: Backdrops::default(),
            places: Places::new(canvas),
        }
    }

    pub fn is_of(&self, canvas: Canvas) -> bool {
        self.canvas == canvas
    }

    pub fn is_current(&self) -> bool {
        self.tint.as_ref().is_none_or(TintDriver::is_present)
            && self.light.as_ref().is_none_or(LightDriver::is_present)
    }

    /// Finds the nodes to drive, or creates them under `host`.
    pub fn find_nodes(&mut self, host: &Gd<Node>, settings: &SceneSettings) -> SceneStatus {
        let (claimant, canvas) = (self.claimant, self.canvas);
        let is_first_cycle = !claimant.is_used_by_other(canvas.owner);
        let canvas_nodes = node_lookup::find_or_make(host, canvas, is_first_cycle);

        let [tint, light] = canvas_nodes;
        TintDriver::retarget(&mut self.tint, nodes::by_id(tint));
        LightDriver::retarget(&mut self.light, nodes::by_id(light), host);
        let tints_backdrops = is_first_cycle && settings.tint_backdrops;
        if !tints_backdrops {
            std::mem::take(&mut self.backdrops).restore();
            claimant.claim(Claim::Tinted, Vec::new());
        }
        if tints_backdrops || is_first_cycle && Engine::singleton().is_editor_hint() {
            self.backdrops.find(host, canvas);
        }
        claimant.claim(Claim::Used, is_first_cycle.then_some(canvas.owner).into_iter().collect());
        let nodes = ActiveNodes::Canvas(canvas_nodes);
        SceneStatus { nodes, shares_world: !is_first_cycle, ..SceneStatus::default() }
    }

    /// Returns whether it has found an edit.
    pub fn drive(&mut self, host: &Gd<Node>, settings: &SceneSettings, scenery: &Scenery) -> bool {
        let (Some(tint), Some(light)) = (&mut self.tint, &mut self.light) else { return false };
        let is_edited = tint.notice_edit() | light.notice_edits() | self.backdrops.notice_edits();
        let (canvas_light, is_lit) = (CanvasLight::of(scenery), tint.is_shown());
        // The tint and the light only work together: the light alone would make the scene too
        // bright.
        let added = if is_lit { canvas_light.added(self.canvas.is_linear) } else { DVec3::ZERO };
        light.drive(canvas_light.direction, added, settings.light_step_degrees);
        tint.drive(srgb(if light.is_shown() { canvas_light.shade } else { canvas_light.lit }));
        self.places.drive(host, is_lit.then_some(canvas_light.shade));
        if settings.tint_backdrops {
            let color = if is_lit { srgb(canvas_light.backdrop) } else { Color::WHITE };
            self.backdrops.drive(self.claimant, self.canvas, color);
        }
        is_edited
    }

    pub fn unfollowed(&self, settings: &SceneSettings) -> Unfollowed {
        let backdrop =
            !settings.tint_backdrops && self.backdrops.has_untinted(self.claimant, self.canvas);
        Unfollowed { backdrop, ..Unfollowed::default() }
    }

    /// Restores the author's values.
    pub fn restore(&mut self) {
        self.tint.iter_mut().for_each(TintDriver::restore);
        self.light.iter_mut().for_each(LightDriver::restore);
        self.backdrops.restore();
    }
}
