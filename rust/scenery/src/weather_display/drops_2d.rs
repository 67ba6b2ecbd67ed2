//! How many drops fall on a canvas, how they move, and which shelters keep them out.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::drops_3d::WIND_SHARE;
use super::shown::ShownWeather;
use crate::volumes::{Shelter, Volumes};

/// A canvas without a scale of its own shows this height.
const SCREEN_HEIGHT_METRES: f32 = 12.0;
const HEAVY_DROPS_ON_SCREEN: f32 = 1300.0;
/// The area that repeats is at most this many screens, if the screen shows 2 m or more each way.
const MOST_REPEAT_SCREENS: u32 = 16;
const RAIN_METRES_PER_SECOND: f32 = 14.0;
const SNOW_METRES_PER_SECOND: f32 = 1.3;
/// Every drop of `drops_2d.gdshader` is back in its place after so many repeats, and seconds.
const PERIOD_REPEATS: f32 = 16.0;
const PERIOD_SECONDS: f64 = 600.0;
/// `cover_2d.gdshaderinc` has room for this many.
const MOST_SHELTERS: usize = 16;
/// Shelters are listed this far beyond the screen, as a share of its height.
const SHELTER_MARGIN_SHARE: f32 = 0.25;

/// The part of a canvas that shows, in the canvas's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// Its top left corner.
    pub corner: Vec2,
    /// Its width and its height.
    pub size: Vec2,
    /// The canvas's scale.
    pub pixels_per_metre: f32,
}

impl Screen {
    /// At a `pixels_per_metre` of 0, the scale follows from the screen's height.
    pub fn new(corner: Vec2, size: Vec2, pixels_per_metre: f32) -> Self {
        let by_height = size.y.max(1.0) / SCREEN_HEIGHT_METRES;
        let pixels_per_metre = if pixels_per_metre > 0.0 { pixels_per_metre } else { by_height };
        Self { corner, size, pixels_per_metre }
    }

    #[expect(missing_docs, reason = "the name says it all")]
    pub fn centre(&self) -> Vec2 {
        self.corner + self.size / 2.0
    }

    /// The size of the area after which the drops repeat. It is a power of two, so that they keep
    /// their places while the camera zooms a little.
    pub fn repeat_size(&self) -> Vec2 {
        let least = self.size + 2.0 * self.pixels_per_metre;
        least.map(|pixels| (pixels.ceil().min(1e9) as u32).next_power_of_two() as f32)
    }
}

/// The motion of the drops on a canvas.
#[derive(Debug, Default)]
pub struct Drops2d {
    /// How far the rain has moved, in pixels.
    pub rain_travel: Vec2,
    /// How far the snow has moved, in pixels.
    pub snow_travel: Vec2,
    /// The way that the rain falls, as a unit vector.
    pub rain_direction: Vec2,
    seconds: f64,
}

impl Drops2d {
    /// The largest [`Self::count`].
    pub const MOST: u32 =
        super::MOST_DROP_AMOUNT * HEAVY_DROPS_ON_SCREEN as u32 * MOST_REPEAT_SCREENS;

    /// How many fall in the area that repeats. A fraction is one faint drop.
    pub fn count(weather: &ShownWeather, amount: f32, screen: &Screen) -> f32 {
        let screens =
            screen.repeat_size().element_product() / screen.size.element_product().max(1.0);
        (weather.density * amount * HEAVY_DROPS_ON_SCREEN * screens).min(Self::MOST as f32)
    }

    /// Moves them on by one frame.
    pub fn advance(&mut self, weather: &ShownWeather, screen: &Screen, seconds: f32) {
        let wind = weather.wind_metres_per_second.x * WIND_SHARE;
        let rain = Vec2::new(wind, RAIN_METRES_PER_SECOND);
        let snow = Vec2::new(0.5 * wind, SNOW_METRES_PER_SECOND);
        let period = screen.repeat_size() * PERIOD_REPEATS;
        for (travel, velocity) in [(&mut self.rain_travel, rain), (&mut self.snow_travel, snow)] {
            *travel += velocity * screen.pixels_per_metre * seconds;
            *travel -= (*travel / period).floor() * period;
        }
        self.rain_direction = rain.normalize();
        self.seconds += f64::from(seconds);
        self.seconds -= (self.seconds / PERIOD_SECONDS).floor() * PERIOD_SECONDS;
    }

    /// The clock of the splashes, the flakes' sway and the fog's drift.
    pub fn seconds(&self) -> f32 {
        self.seconds as f32
    }
}

/// The shelters that are nearest to the screen.
#[derive(Debug, Default)]
pub struct NearShelters {
    shelters: Vec<Shelter>,
    /// The revision of the shelters, and the corners of the area in which they were listed.
    listed: Option<(u64, Vec2, Vec2)>,
}

impl NearShelters {
    /// Returns whether it has listed them again. A canvas without volumes has `None`.
    pub fn follow(&mut self, volumes: Option<&Volumes>, screen: &Screen) -> bool {
        let Some((volumes, revision)) = volumes.and_then(|it| Some((it, it.shelter_revision()?)))
        else {
            self.shelters.clear();
            return self.listed.take().is_some();
        };
        let (min, max) = (screen.corner, screen.corner + screen.size);
        if self.listed.is_some_and(|(listed_revision, listed_min, listed_max)| {
            listed_revision == revision
                && listed_min.cmple(min).all()
                && max.cmple(listed_max).all()
        }) {
            return false;
        }
        let margin = SHELTER_MARGIN_SHARE * screen.size.y;
        let (min, max) = (min - margin, max + margin);
        self.listed = Some((revision, min, max));
        volumes.shelters_within(min.extend(0.0), max.extend(0.0), &mut self.shelters);
        let distance = |it: &Shelter| it.centre().xy().distance_squared(screen.centre());
        self.shelters.sort_unstable_by(|one, other| distance(one).total_cmp(&distance(other)));
        self.shelters.truncate(MOST_SHELTERS);
        true
    }

    /// Two for each shelter. They turn a place's X, Y and 1 into its X and Y in the unit square.
    pub fn rows(&self) -> impl Iterator<Item = Vec3> {
        self.shelters.iter().map(Shelter::world_to_cube).flat_map(|it| {
            [0, 1].map(|axis| Vec3::new(it.x_axis[axis], it.y_axis[axis], it.translation[axis]))
        })
    }
}
