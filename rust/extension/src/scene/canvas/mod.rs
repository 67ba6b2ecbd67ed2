//! Writes the light of a moment to a 2D canvas: a tint for the shade, and a light for the rest.

mod casting;
mod flat_light;
mod light;
mod preview;
mod tint;

use cycle::Scenery;
use godot::classes::ShaderMaterial;
use godot::prelude::*;

use super::{Cast, SceneDriver, SceneSettings, claims, nodes};
use casting::Canvas;
pub use casting::CanvasRole;
pub use flat_light::FlatLight;
use light::LightRig;
use tint::TintRig;

#[derive(Default)]
pub struct CanvasRigs {
    canvas: Option<Canvas>,
    tint: Option<TintRig>,
    light: Option<LightRig>,
}

impl CanvasRigs {
    fn is_current(&self, canvas: Canvas) -> bool {
        self.canvas == Some(canvas)
            && self.tint.as_ref().is_none_or(TintRig::is_present)
            && self.light.as_ref().is_none_or(LightRig::is_present)
    }

    pub fn restore(&mut self) {
        self.tint.iter_mut().for_each(TintRig::restore);
        self.light.iter_mut().for_each(LightRig::restore);
    }
}

impl SceneDriver {
    /// Finds or makes what is to be driven, under `host`, and tells whether there is a canvas.
    pub fn prepare_canvas(
        &mut self,
        host: &Gd<Node>,
        materials: &Array<Option<Gd<ShaderMaterial>>>,
        is_stale: bool,
    ) -> bool {
        let Some(canvas) = Canvas::of(host) else { return false };
        if self.world.is_some() {
            self.dismiss(host);
        }
        if is_stale || self.claims_version != claims::version() || !self.canvas.is_current(canvas) {
            self.recast_canvas(host, canvas);
        }
        self.feed.choose(None, materials);
        true
    }

    pub fn drive_canvas(&mut self, settings: &SceneSettings, scenery: &Scenery) {
        self.feed.serve(scenery, 0.0, settings.shader_globals);
        let CanvasRigs { canvas: Some(canvas), tint: Some(tint), light: Some(light) } =
            &mut self.canvas
        else {
            return;
        };
        let flat = FlatLight::of(scenery);
        // Each of the two makes sense only with the other: a light alone would bleach the scene.
        let added = if tint.is_shown() { flat.added(canvas.is_linear) } else { Color::BLACK };
        light.drive(flat.direction, added, settings.light_step_degrees);
        tint.drive(if light.is_shown() { flat.shade } else { flat.lit });
    }

    /// Lets go of the canvas, if there is one, and removes what was made for it.
    pub(super) fn leave_canvas(&mut self, host: &Gd<Node>) {
        if self.canvas.canvas.is_some() {
            std::mem::take(&mut self.canvas).restore();
            nodes::discard_all(host);
        }
    }

    fn recast_canvas(&mut self, host: &Gd<Node>, canvas: Canvas) {
        let host_id = host.instance_id();
        self.claims_version = claims::version();
        let leads = !claims::is_used_by_other(host_id, canvas.owner);
        let canvas_nodes = casting::cast(host, canvas, leads);
        self.cast = Cast { canvas_nodes, shares_world: !leads, ..Cast::default() };

        let [tint, light] = canvas_nodes;
        self.canvas.canvas = Some(canvas);
        TintRig::recast(&mut self.canvas.tint, nodes::by_id(tint));
        LightRig::recast(&mut self.canvas.light, nodes::by_id(light), host);
        claims::note_use(host_id, leads.then_some(canvas.owner).into_iter().collect());
    }
}
