//! What the scripts that draw and play the weather call. These are not for games.

use cycle::{Instant, Span};
use glam::Vec2;
use godot::classes::ShaderMaterial;
use godot::prelude::*;

use super::{DayNightCycle, runtime};

#[godot_api(secondary)]
impl DayNightCycle {
    // 0 is rain, 1 is wind, and each later number is a thunder. Gives the sample rate and the data.
    #[func]
    fn _get_weather_sound(number: i64) -> VarArray {
        let clip = match number {
            0 => sound::rain(),
            1 => sound::wind(),
            _ => sound::thunder(number as u64),
        };
        varray![clip.samples_a_second as i64, &PackedByteArray::from(clip.to_pcm_bytes())]
    }

    #[func]
    fn _get_fed_materials(&self) -> Array<Gd<ShaderMaterial>> {
        self.runtime.scene.fed_materials()
    }

    // For each frame, so it allocates nothing. Its columns are the intensity, the snow's share and
    // the visibility; the wind; and the wetness, the snow's depth and the kind.
    #[func]
    fn _get_shown_weather(&self, space: Variant, at: Vector3) -> Basis {
        let now =
            self.read_at(&space, at, |it, regions| it.shown_conditions(it.instant(), regions));
        now.map_or(Basis::from_scale(Vector3::ZERO), |it| {
            Basis::from_cols(
                Vector3::new(it.intensity_mm_per_hour, it.snow_share, it.visibility_metres),
                Vector3::new(it.wind_metres_per_second.x, 0.0, it.wind_metres_per_second.y),
                Vector3::new(it.wetness, it.snow_depth_metres, (it.kind as u8).into()),
            )
        })
    }

    // The X and Z of a strike since that time, null for none, or false if time has been skipped.
    #[func]
    fn _get_strike(
        &self,
        since_seconds: f64,
        metres: Vector2,
        space: Variant,
        at: Vector3,
    ) -> Variant {
        let since = Instant::EPOCH + Span::from_seconds(since_seconds);
        self.read_at(&space, at, |cycle, regions| {
            match cycle.strike_since(since, Vec2::new(metres.x, metres.y), regions) {
                Some(strike) => Vector2::new(strike.x, strike.y).to_variant(),
                None if cycle.has_skipped_lightning(since) => false.to_variant(),
                None => Variant::nil(),
            }
        })
    }

    #[func]
    fn _get_camera_3d(&self) -> Option<Gd<Node>> {
        self.runtime.scene.camera()
    }

    // Toward the lightning, with its brightness as the length.
    #[func(gd_self)]
    fn _set_flash(this: Gd<Self>, flash: Vector3) {
        runtime(&this).scene.change_view(|view| view.set_flash(flash.to_array().into()));
    }
}
