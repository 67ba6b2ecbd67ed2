//! The resource that holds a sky's look. This file declares its properties.

mod accessors;
mod editing;
mod resets;
mod values;

use std::sync::Weak;

use godot::classes::{Curve, Gradient, Texture2D};
use godot::prelude::*;
use sky::Style;

use crate::classes::subscribers::Subscribers;
use crate::lock::Lock;

/// The look of a sky: its air, fog, light, sun, moon, stars and clouds. Assign it to
/// `DayNightCycle.sky_style`.
///
/// A new style looks like Earth's sky. Presets are in the addon's `styles` folder. A node shows
/// edits to its style at once, except that edits to the air, haze or ozone take a few frames to
/// calculate. A bad value logs one error and changes nothing.
#[derive(GodotClass)]
#[class(base = Resource, init, tool)]
pub struct SkyStyle {
    /// How much air there is, up to 10. Earth has 1. Less air gives a darker sky. More air gives a
    /// paler sky with longer sunsets.
    #[export_group(name = "Atmosphere")]
    #[var(get, set)]
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    air_density: PhantomVar<f64>,
    /// The colour that the air scatters, which is the colour of the sky by day. Sunsets have the
    /// opposite colour.
    #[var(get, set)]
    #[export(color_no_alpha)]
    air_color: PhantomVar<Color>,
    /// How hazy the air is: 0 is clear mountain air, and 1 is a thick summer haze. More haze widens
    /// the glow around the sun, makes sunsets redder and makes the fog thicker.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    haze: PhantomVar<f64>,
    /// The colour of the light that haze scatters.
    #[var(get, set)]
    #[export(color_no_alpha)]
    haze_color: PhantomVar<Color>,
    /// How much ozone there is, up to 10. Earth has 1. It makes twilight blue.
    #[var(get, set)]
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    ozone: PhantomVar<f64>,
    /// The colour of the land that is drawn below the horizon. It also lights objects from below.
    #[var(get, set)]
    #[export(color_no_alpha)]
    ground_color: PhantomVar<Color>,
    /// What is drawn below the horizon: `BELOW_HAZE`, `BELOW_CLOUDS` or `BELOW_SKY`.
    #[var(get, set, hint = ENUM, hint_string = "Haze,Clouds,Sky", usage_flags = [DEFAULT])]
    below_horizon: PhantomVar<i64>,

    /// The distance at which the fog hides two thirds of an object, under a clear sky and with the
    /// default `haze`. 0 for no fog. Under 2,000 it starts to hide the low sky, and at 100 it hides
    /// the clouds and the sun. If the environment has its own fog or sky, any distance but the
    /// default is added to that.
    #[export_group(name = "Fog")]
    #[var(get, set)]
    #[export(range = (0.0, 20000.0, 1.0, or_greater, suffix = "m"))]
    fog_distance: PhantomVar<f64>,
    /// Tints the fog and the mist, which take their light from the time of day.
    #[var(get, set)]
    #[export(color_no_alpha)]
    fog_color: PhantomVar<Color>,
    /// How thick the ground mist is, up to 1. At 0.01, 100 metres of it hide two thirds of an
    /// object. 0 for no mist. It is added to an environment's own fog.
    #[var(get, set)]
    #[export(range = (0.0, 0.2, 0.001, or_greater))]
    mist_density_per_metre: PhantomVar<f64>,
    /// The world's Y up to which the ground mist reaches.
    #[var(get, set)]
    #[export(range = (-100.0, 500.0, 0.1, or_less, or_greater, suffix = "m"))]
    mist_top_metres: PhantomVar<f64>,

    /// How vivid the clear sky is. 0 is grey.
    #[export_group(name = "Light")]
    #[var(get, set)]
    #[export(range = (0.0, 2.0, 0.01))]
    saturation: PhantomVar<f64>,
    /// The colour of the night sky and of the ambient light at night.
    #[var(get, set)]
    #[export(color_no_alpha)]
    night_color: PhantomVar<Color>,
    /// The ambient light when the node's `indoor_blend` is 1.
    #[var(get, set)]
    #[export(color_no_alpha)]
    indoor_color: PhantomVar<Color>,
    /// Tints the sky and the sun's light around sunrise.
    #[var(get, set)]
    #[export(color_no_alpha)]
    dawn_color: PhantomVar<Color>,
    /// Tints the sky and the sun's light around sunset.
    #[var(get, set)]
    #[export(color_no_alpha)]
    dusk_color: PhantomVar<Color>,
    /// Multiplies the sky's colour, depending on the sun's altitude. The gradient's left end is for
    /// 30 degrees below the horizon, its middle for the horizon, and its right end for 30 degrees
    /// above it.
    #[var(get, set)]
    #[export]
    sky_tint: PhantomVar<Option<Gd<Gradient>>>,
    /// Multiplies the sky's brightness. The horizontal axis is the sun's altitude, as in
    /// `sky_tint`.
    #[var(get, set)]
    #[export]
    sky_energy: PhantomVar<Option<Gd<Curve>>>,
    /// Multiplies the colour of the sun's light and disc. The horizontal axis is the sun's
    /// altitude, as in `sky_tint`.
    #[var(get, set)]
    #[export]
    sun_tint: PhantomVar<Option<Gd<Gradient>>>,
    /// Multiplies the sun's energy. The horizontal axis is the sun's altitude, as in `sky_tint`.
    #[var(get, set)]
    #[export]
    sun_energy: PhantomVar<Option<Gd<Curve>>>,
    /// Multiplies the colour of the ambient light. The horizontal axis is the sun's altitude, as in
    /// `sky_tint`.
    #[var(get, set)]
    #[export]
    ambient_tint: PhantomVar<Option<Gd<Gradient>>>,
    /// Multiplies the ambient light's energy. The horizontal axis is the sun's altitude, as in
    /// `sky_tint`.
    #[var(get, set)]
    #[export]
    ambient_energy: PhantomVar<Option<Gd<Curve>>>,

    /// The size of the drawn sun, as a multiple of its real size. It doesn't change the times of
    /// sunsets and eclipses.
    #[export_group(name = "Sun and Moon")]
    #[var(get, set)]
    #[export(range = (0.0, 40.0, 0.1, suffix = "×"))]
    sun_size: PhantomVar<f64>,
    /// The strength of the glare around the sun. 0 for none.
    #[var(get, set)]
    #[export(range = (0.0, 4.0, 0.01))]
    sun_glare: PhantomVar<f64>,
    /// The strength of the shafts of light that fan out from clouds at a low sun. 0 for none.
    #[var(get, set)]
    #[export(range = (0.0, 3.0, 0.01))]
    light_shafts: PhantomVar<f64>,
    /// The size of the drawn moon, as a multiple of its real size.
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
    /// A picture of a full moon that just fills the texture, with north at the top. The sky adds
    /// the phases. Alpha is ignored. If empty, Earth's moon is drawn.
    #[var(get, set)]
    #[export]
    moon_texture: PhantomVar<Option<Gd<Texture2D>>>,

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
    /// A panorama of 360 by 180 degrees that replaces the Milky Way, and turns with the stars. Its
    /// middle row lies along the Milky Way. `milky_way_brightness` multiplies it.
    #[var(get, set)]
    #[export]
    night_sky_texture: PhantomVar<Option<Gd<Texture2D>>>,
    /// The brightness of the aurora, which hangs toward the nearer pole at night. 0 for none.
    #[var(get, set)]
    #[export(range = (0.0, 4.0, 0.01))]
    aurora_brightness: PhantomVar<f64>,
    /// The colour of the aurora's lower edge. Its top fades toward violet.
    #[var(get, set)]
    #[export(color_no_alpha)]
    aurora_color: PhantomVar<Color>,
    /// How many shooting stars cross the whole night sky in a real minute, on average.
    #[var(get, set)]
    #[export(range = (0.0, 60.0, 0.1))]
    shooting_stars_per_minute: PhantomVar<f64>,

    /// Tints the clouds.
    #[export_group(name = "Clouds")]
    #[var(get, set)]
    #[export(color_no_alpha)]
    cloud_color: PhantomVar<Color>,
    /// Multiplies the width of the cumulus (low, puffy clouds).
    #[var(get, set)]
    #[export(range = (0.25, 4.0, 0.01, suffix = "×"))]
    cloud_size: PhantomVar<f64>,
    /// How soft the clouds' edges are: 0 is sharp, and 1 is misty.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    cloud_softness: PhantomVar<f64>,
    /// The amount of cirrus (high, thin clouds). It fades out as the node's `cloud_cover` falls
    /// below 0.2.
    #[var(get, set)]
    #[export(range = (0.0, 1.0, 0.01))]
    cirrus_amount: PhantomVar<f64>,

    // This comes last, so that it has the last word when a style is loaded or copied.
    /// The properties that a layer or a volume sets back to a new style's value. Assigning such a
    /// number or colour adds the property to this list, and `unset` takes it out. List an empty
    /// gradient, curve or texture yourself.
    #[export_group(name = "As a Layer")]
    #[var(get, set)]
    #[export]
    reset_properties: PhantomVar<PackedStringArray>,

    values: Lock<values::Values>,
    shared: Lock<Weak<Style>>,
    subscribers: Subscribers,
    base: Base<Resource>,
}

impl SkyStyle {
    pub fn style(&self) -> Style {
        self.values().style.clone()
    }
}

impl AsRef<Subscribers> for SkyStyle {
    fn as_ref(&self) -> &Subscribers {
        &self.subscribers
    }
}
