//! The resource that holds a sky's look. This file declares its properties.

mod accessors;
mod editing;

use std::collections::BTreeMap;

use godot::classes::{Curve, Gradient};
use godot::prelude::*;
use sky::Style;

use crate::classes::subscribers::Subscribers;

/// The look of a sky: its air, light, discs, stars and clouds. Give it to `DayNightCycle.sky_style`.
///
/// A new one is Earth. Presets lie in the addon's `styles` folder. A node follows changes to its
/// style at once, except that a change to the air takes a few frames to work out. A bad value logs
/// one error and changes nothing.
#[derive(GodotClass)]
#[class(base = Resource, init, tool)]
pub struct SkyStyle {
    /// How much air there is, up to 10. Earth has 1. Less gives a darker sky, and more a paler one
    /// with longer sunsets.
    #[export_group(name = "Atmosphere")]
    #[var(get, set)]
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    air_density: PhantomVar<f64>,
    /// The hue that the air scatters, which is that of the sky by day. Sunsets take the opposite
    /// one.
    #[var(get, set)]
    #[export(color_no_alpha)]
    air_color: PhantomVar<Color>,
    /// From a mountain's clear air to a thick summer haze. It widens the sun's halo, reddens
    /// sunsets and thickens the fog.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    haze: PhantomVar<f64>,
    /// The hue of the light that haze scatters.
    #[var(get, set)]
    #[export(color_no_alpha)]
    haze_color: PhantomVar<Color>,
    /// How much ozone there is, up to 10. Earth has 1. It makes twilight blue.
    #[var(get, set)]
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    ozone: PhantomVar<f64>,
    /// The land that is drawn below the horizon, and that lights objects from beneath.
    #[var(get, set)]
    #[export(color_no_alpha)]
    ground_color: PhantomVar<Color>,
    /// How far one sees through the default haze before the fog has taken two thirds of the view. 0
    /// for no fog. An environment with fog of its own keeps its density.
    #[var(get, set)]
    #[export(range = (0.0, 20000.0, 1.0, or_greater, suffix = "m"))]
    fog_distance: PhantomVar<f64>,

    /// How vivid the clear sky is. 0 is grey.
    #[export_group(name = "Light")]
    #[var(get, set)]
    #[export(range = (0.0, 2.0, 0.01))]
    saturation: PhantomVar<f64>,
    /// The hue of the night sky and of its ambient light.
    #[var(get, set)]
    #[export(color_no_alpha)]
    night_color: PhantomVar<Color>,
    /// The ambient light when the node's `indoor_blend` is 1.
    #[var(get, set)]
    #[export(color_no_alpha)]
    indoor_color: PhantomVar<Color>,
    /// Multiplies the sky's colour by the sun's altitude: the left end is 30 degrees below the
    /// horizon, the middle is the horizon, and the right end is 30 degrees above it.
    #[var(set)]
    #[export]
    sky_tint: Option<Gd<Gradient>>,
    /// Multiplies the sky's brightness by the sun's altitude, laid out as `sky_tint` is.
    #[var(set)]
    #[export]
    sky_energy: Option<Gd<Curve>>,
    /// Multiplies the colour of the sun's light and disc, laid out as `sky_tint` is.
    #[var(set)]
    #[export]
    sun_tint: Option<Gd<Gradient>>,
    /// Multiplies the sun's energy, laid out as `sky_tint` is.
    #[var(set)]
    #[export]
    sun_energy: Option<Gd<Curve>>,
    /// Multiplies the colour of the ambient light, laid out as `sky_tint` is.
    #[var(set)]
    #[export]
    ambient_tint: Option<Gd<Gradient>>,
    /// Multiplies the ambient light's energy, laid out as `sky_tint` is.
    #[var(set)]
    #[export]
    ambient_energy: Option<Gd<Curve>>,

    /// How many times larger than life the sun is drawn. Sunsets and eclipses keep their true
    /// times.
    #[export_group(name = "Sun and Moon")]
    #[var(get, set)]
    #[export(range = (0.0, 40.0, 0.1, suffix = "×"))]
    sun_size: PhantomVar<f64>,
    /// How many times larger than life the moon is drawn.
    #[var(get, set)]
    #[export(range = (0.0, 60.0, 0.1, suffix = "×"))]
    moon_size: PhantomVar<f64>,
    /// Tints the moon's disc and light.
    #[var(get, set)]
    #[export(color_no_alpha)]
    moon_color: PhantomVar<Color>,
    /// Multiplies the moon's light, by up to 10.
    #[var(get, set)]
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    moon_energy: PhantomVar<f64>,

    /// Multiplies the light of stars and planets, by up to 10.
    #[export_group(name = "Stars")]
    #[var(get, set)]
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    star_brightness: PhantomVar<f64>,
    /// How much stars twinkle.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    star_twinkle: PhantomVar<f64>,
    /// Multiplies the Milky Way's light, by up to 10.
    #[var(get, set)]
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    milky_way_brightness: PhantomVar<f64>,

    /// Tints the clouds.
    #[export_group(name = "Clouds")]
    #[var(get, set)]
    #[export(color_no_alpha)]
    cloud_color: PhantomVar<Color>,
    /// How wide the cumulus clouds are.
    #[var(get, set)]
    #[export(range = (0.25, 4.0, 0.01, suffix = "×"))]
    cloud_size: PhantomVar<f64>,
    /// From crisp edges to misty ones.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    cloud_softness: PhantomVar<f64>,
    /// How much of the high, thin layer there is. It fades out as `cloud_cover` falls below 0.2.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    cirrus_amount: PhantomVar<f64>,

    /// Always within its limits.
    style: Style,
    /// By property, as they were set. The way back from linear light would round them.
    colors: BTreeMap<&'static str, Color>,
    subscribers: Subscribers,
    base: Base<Resource>,
}

impl SkyStyle {
    pub fn style(&self) -> &Style {
        &self.style
    }
}

impl AsRef<Subscribers> for SkyStyle {
    fn as_ref(&self) -> &Subscribers {
        &self.subscribers
    }
}
