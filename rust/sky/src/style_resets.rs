//! The properties that a layer sets back to a new style's value.

/// A set of properties, which a layer applies even where they have a new style's value.
///
/// ```
/// let resets = sky::Resets::of(["haze", "moon_size"]);
/// assert!(resets.contains("haze") && !resets.contains("ozone"));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Resets(u64);

impl Resets {
    /// Every property of a `SkyStyle` that a layer can set.
    pub const PROPERTIES: [&str; 40] = [
        "air_density",
        "air_color",
        "haze",
        "haze_color",
        "ozone",
        "ground_color",
        "below_horizon",
        "fog_distance",
        "fog_color",
        "mist_density_per_metre",
        "mist_top_metres",
        "saturation",
        "night_color",
        "indoor_color",
        "dawn_color",
        "dusk_color",
        "sky_tint",
        "sky_energy",
        "sun_tint",
        "sun_energy",
        "ambient_tint",
        "ambient_energy",
        "sun_size",
        "sun_glare",
        "light_shafts",
        "moon_size",
        "moon_color",
        "moon_energy",
        "moon_texture",
        "star_brightness",
        "star_twinkle",
        "milky_way_brightness",
        "night_sky_texture",
        "aurora_brightness",
        "aurora_color",
        "shooting_stars_per_minute",
        "cloud_color",
        "cloud_size",
        "cloud_softness",
        "cirrus_amount",
    ];

    /// It leaves out a name that is not among [`Self::PROPERTIES`].
    pub fn of<'a>(properties: impl IntoIterator<Item = &'a str>) -> Self {
        Self(properties.into_iter().map(bit).fold(0, std::ops::BitOr::bitor))
    }

    /// Whether the set has the property of this name.
    #[inline]
    pub fn contains(self, property: &str) -> bool {
        debug_assert!(bit(property) != 0, "{property} is no property of a style");
        self.0 != 0 && self.0 & bit(property) != 0
    }
}

fn bit(property: &str) -> u64 {
    Resets::PROPERTIES.iter().position(|it| *it == property).map_or(0, |index| 1 << index)
}
