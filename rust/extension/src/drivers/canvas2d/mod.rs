//! Writes the light of a moment to a 2D canvas: a tint for the shade, and a light for the rest.

mod backdrops;
mod casting;
mod flat_light;
mod light;
mod preview;
mod tint;

use cycle::Scenery;
use godot::classes::Engine;
use godot::prelude::*;

use super::{Cast, SceneSettings, Unfollowed, claims, nodes};
use backdrops::Backdrops;
pub use casting::{Canvas, CanvasRole};
pub use flat_light::FlatLight;
use light::LightRig;
use tint::TintRig;

pub struct CanvasRigs {
    canvas: Canvas,
    tint: Option<TintRig>,
    light: Option<LightRig>,
    backdrops: Backdrops,
}

impl CanvasRigs {
    pub fn new(canvas: Canvas) -> Self {
        Self { canvas, tint: None, light: None, backdrops: Backdrops::default() }
    }

    pub fn is_of(&self, canvas: Canvas) -> bool {
        self.canvas == canvas
    }

    pub fn is_current(&self) -> bool {
        self.tint.as_ref().is_none_or(TintRig::is_present)
            && self.light.as_ref().is_none_or(LightRig::is_present)
    }

    /// Finds or makes what is to be driven, under `host`.
    pub fn recast(&mut self, host: &Gd<Node>, settings: &SceneSettings) -> Cast {
        let (host_id, canvas) = (host.instance_id(), self.canvas);
        let leads = !claims::is_used_by_other(host_id, canvas.owner);
        let canvas_nodes = casting::cast(host, canvas, leads);

        let [tint, light] = canvas_nodes;
        TintRig::recast(&mut self.tint, nodes::by_id(tint));
        LightRig::recast(&mut self.light, nodes::by_id(light), host);
        let tints_backdrops = leads && settings.tint_backdrops;
        if !tints_backdrops {
            std::mem::take(&mut self.backdrops).restore();
            claims::take_backdrops(host_id, &mut Vec::new());
        }
        if tints_backdrops || leads && Engine::singleton().is_editor_hint() {
            self.backdrops.find(host, canvas);
        }
        claims::note_use(host_id, leads.then_some(canvas.owner).into_iter().collect());
        Cast { canvas_nodes, shares_world: !leads, ..Cast::default() }
    }

    pub fn drive(&mut self, host: &Gd<Node>, settings: &SceneSettings, scenery: &Scenery) {
        let (Some(tint), Some(light)) = (&mut self.tint, &mut self.light) else { return };
        let (flat, is_lit) = (FlatLight::of(scenery), tint.is_shown());
        // Each of the two makes sense only with the other: a light alone would bleach the scene.
        let added = if is_lit { flat.added(self.canvas.is_linear) } else { Color::BLACK };
        light.drive(flat.direction, added, settings.light_step_degrees);
        tint.drive(if light.is_shown() { flat.shade } else { flat.lit });
        if settings.tint_backdrops {
            let color = if is_lit { flat.backdrop } else { Color::WHITE };
            self.backdrops.drive(host.instance_id(), self.canvas, color);
        }
    }

    pub fn unfollowed(&self, host: &Gd<Node>, settings: &SceneSettings) -> Unfollowed {
        let backdrop = !settings.tint_backdrops
            && self.backdrops.has_untinted(host.instance_id(), self.canvas);
        Unfollowed { backdrop, ..Unfollowed::default() }
    }

    /// Puts back what authors set.
    pub fn restore(&mut self) {
        self.tint.iter_mut().for_each(TintRig::restore);
        self.light.iter_mut().for_each(LightRig::restore);
        self.backdrops.restore();
    }
}
