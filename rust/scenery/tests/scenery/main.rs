//! Gives the crate the scenery of a real cycle, as the extension does.

#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod canvas_light;
mod extremes;
mod flashes;
mod interpolator;
mod kept_sky;
mod moonlight;
mod moons;
mod outdoors;
mod pacing;
mod plan;
mod probes;
mod support;
mod updates;
mod volumes;
mod weather;
mod weather_display;
mod wind;
