//! The factor that the engine puts on every material's emission. It has no getter for that.

use godot::classes::Camera3D;

use crate::drivers::renderer;

/// A practical camera is at f/16 and a 100th of a second.
const PRACTICAL_APERTURE: f32 = 16.0;
const PRACTICAL_SHUTTER_SPEED: f32 = 100.0;

pub fn of(camera: &Camera3D) -> f32 {
    let of_world = || camera.get_world_3d()?.get_camera_attributes();
    let Some(attributes) = camera.get_attributes().or_else(of_world) else { return 1.0 };
    let multiplier = attributes.get_exposure_multiplier();
    if !renderer::has_physical_light_units() {
        return multiplier;
    }
    let read = |name: &str, default: f32| attributes.get(name).try_to().unwrap_or(default);
    let aperture = read("exposure_aperture", PRACTICAL_APERTURE);
    let shutter_speed = read("exposure_shutter_speed", PRACTICAL_SHUTTER_SPEED);
    // The saturation-based exposure of ISO 12232.
    multiplier * attributes.get_exposure_sensitivity() / (120.0 * aperture.powi(2) * shutter_speed)
}
