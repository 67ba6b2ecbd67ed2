//! The wind, the ice and the time of year, as plants and water show them.
//!
//! The wind is eased tick by tick. So nothing lurches when the clock jumps, and the weather's gusts
//! even out under a fast clock.

use cycle::Cycle;
use cycle::weather::{CLOUD_KM_PER_HOUR_PER_METRE_PER_SECOND, Region, Year};
use glam::{Vec2, Vec3};
use sky::{Frame, smoothstep};

/// The weather is read anew after this many ticks, which the easing hides.
const READING_TICKS: u32 = 16;
/// The share of the way that the wind's X and Z and the gale go in a tick. Waves outlast a gust.
const EASING_SHARES: Vec3 = Vec3::new(1.0 / 60.0, 1.0 / 60.0, 1.0 / 150.0);
/// The easing ends this near to its goal, so that a still scene is no longer written to.
const UNSEEN_DIFFERENCE: f32 = 0.005;
/// The cycle's own `wind` may be far faster, for a time lapse.
const FASTEST_METRES_PER_SECOND: f32 = 40.0;
/// The first whitecaps come at the first speed, and the sea is at its roughest from the second.
const GALE_METRES_PER_SECOND: [f32; 2] = [6.0, 17.0];
/// A thunderstorm's squalls count as this much more wind.
const SQUALL_METRES_PER_SECOND: f32 = 9.0;
/// On Earth, plants keep their summer look up to the first latitude, and turn fully from the second.
const SEASONAL_DEGREES: [f32; 2] = [18.0, 28.0];

/// What one view's plants and water are told.
///
/// ```
/// let mut outdoors = scenery::Outdoors::default();
/// outdoors.follow(&cycle::Cycle::default(), &[], true);
/// assert!(outdoors.wind_metres_per_second().x > 0.0, "the cycle's own wind is from the west");
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Outdoors {
    /// The wind's X and Z, and the gale.
    shown: Vec3,
    goal: Vec3,
    /// `None` before the first reading.
    ticks_since_reading: Option<u32>,
    /// From 0 for open water to 1 where it has frozen over.
    pub ice: f32,
    /// From 0 at the start of spring to 4 at the end of winter.
    pub seasons_since_spring: f32,
    /// From 0 where it is summer all year to 1.
    pub season_strength: f32,
}

impl Outdoors {
    /// Along the scene's X and Z.
    pub fn wind_metres_per_second(&self) -> Vec2 {
        self.shown.truncate()
    }

    /// From 0 up to a fresh breeze, and without weather, to 1 in a storm.
    pub fn gale(&self) -> f32 {
        self.shown.z
    }

    /// Takes a [step](Self::step), after reading the cycle if that is due or `has_changed`.
    pub fn follow(&mut self, cycle: &Cycle, regions: &[Region], has_changed: bool) {
        if has_changed || self.ticks_since_reading.is_none_or(|it| it + 1 >= READING_TICKS) {
            self.read_weather(cycle, regions);
            self.read_season(cycle);
            if self.ticks_since_reading.replace(0).is_none() {
                self.shown = self.goal;
            }
        }
        self.step();
    }

    /// Goes on by one tick, and returns whether the wind has changed.
    #[inline]
    pub fn step(&mut self) -> bool {
        let Some(ticks) = &mut self.ticks_since_reading else { return false };
        *ticks = ticks.saturating_add(1);
        let former = self.shown;
        self.shown = match former.abs_diff_eq(self.goal, UNSEEN_DIFFERENCE) {
            true => self.goal,
            false => former + (self.goal - former) * EASING_SHARES,
        };
        self.shown != former
    }

    /// Puts it into the shaders' data.
    #[inline]
    pub fn write(&self, frame: &mut Frame) {
        frame.set_wind(self.wind_metres_per_second(), self.gale());
        frame.set_season(self.seasons_since_spring, self.season_strength, self.ice);
    }

    fn read_weather(&mut self, cycle: &Cycle, regions: &[Region]) {
        let (wind, gale) = match cycle.shown_conditions(cycle.instant(), regions) {
            Some(it) => {
                let wind = it.wind_metres_per_second;
                let speed = wind.length() + SQUALL_METRES_PER_SECOND * it.storminess;
                (wind, smoothstep(GALE_METRES_PER_SECOND[0], GALE_METRES_PER_SECOND[1], speed))
            }
            None => {
                let km_per_hour = cycle.cloud_settings().wind.velocity;
                ((km_per_hour / CLOUD_KM_PER_HOUR_PER_METRE_PER_SECOND).as_vec2(), 0.0)
            }
        };
        self.goal = wind.clamp_length_max(FASTEST_METRES_PER_SECOND).extend(gale);
        self.ice = cycle.forecaster().map_or(0.0, |it| it.ice(cycle.instant(), regions));
    }

    fn read_season(&mut self, cycle: &Cycle) {
        let (calendar, latitude) = (cycle.calendar(), cycle.place().latitude);
        self.seasons_since_spring =
            Year::of(cycle.almanac().clock(), latitude).seasons_since_spring(cycle.instant());
        // An invented calendar's seasons are meant to show, wherever its sun stands.
        self.season_strength = match calendar.invented() {
            Some(invented) => f32::from(invented.spec().season_names.len() > 1),
            None => smoothstep(SEASONAL_DEGREES[0], SEASONAL_DEGREES[1], latitude.abs() as f32),
        };
    }
}
