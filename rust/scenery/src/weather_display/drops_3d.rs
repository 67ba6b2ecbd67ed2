//! How many drops fall in a 3D world, and how the wind and the camera move them.

use glam::{DVec3, Vec2, Vec3};

use super::shown::ShownWeather;

const HEAVY_DROP_COUNT: f32 = 7168.0;
/// Near the ground, the wind is slower than where it is measured.
pub(super) const WIND_SHARE: f32 = 0.5;
/// Every drop of `drops_3d.gdshader` is back in its place after so many metres along X or Z, and
/// after so many seconds.
const PERIODS: DVec3 = DVec3::new(768.0, 768.0, 1280.0);
/// A faster camera has been moved to another place.
const FASTEST_CAMERA_METRES_PER_SECOND: f32 = 300.0;
/// A camera that moves in physics steps seems to start and stop from frame to frame.
const VELOCITY_SMOOTHING_SECONDS: f32 = 0.08;
/// A step this small turns a streak by less than half a degree.
const VELOCITY_STEP_METRES_PER_SECOND: f32 = 1.0 / 16.0;

/// The motion of the drops in a 3D world.
#[derive(Debug, Default)]
pub struct Drops3d {
    drift: DVec3,
    wind: Vec2,
    camera: Option<Vec3>,
    camera_velocity: Vec3,
}

impl Drops3d {
    /// The largest [`Self::count`].
    pub const MOST: u32 = super::MOST_DROP_AMOUNT * HEAVY_DROP_COUNT as u32;

    /// How many fall. A fraction is one faint drop.
    #[inline]
    pub fn count(weather: &ShownWeather, amount: f32, is_low_quality: bool) -> f32 {
        let count = weather.density * HEAVY_DROP_COUNT * amount;
        count.min(Self::MOST as f32) * if is_low_quality { 0.5 } else { 1.0 }
    }

    /// Moves them on by one frame, in which the camera has come to this position.
    #[inline]
    pub fn advance(&mut self, weather: &ShownWeather, camera: Option<Vec3>, seconds: f32) {
        self.wind = weather.wind_metres_per_second * WIND_SHARE;
        if seconds == 0.0 {
            return;
        }
        self.drift += (self.wind.extend(1.0) * seconds).as_dvec3();
        if self.drift.cmplt(DVec3::ZERO).any() || self.drift.cmpge(PERIODS).any() {
            self.drift = self.drift.rem_euclid(PERIODS);
        }
        let moved = std::mem::replace(&mut self.camera, camera).zip(camera);
        self.camera_velocity = match moved.map(|(from, to)| (to - from) / seconds) {
            Some(latest) if latest.length() < FASTEST_CAMERA_METRES_PER_SECOND => {
                let kept_share = (-seconds / VELOCITY_SMOOTHING_SECONDS).exp();
                let lag = (self.camera_velocity - latest) * kept_share;
                // A lag that decayed for ever would become a subnormal number, and those are slow.
                if lag.length_squared() < 1e-8 { latest } else { latest + lag }
            }
            _ => Vec3::ZERO,
        };
    }

    /// Forgets the camera while no drops fall, since it isn't followed then.
    pub fn stop(&mut self) {
        (self.camera, self.camera_velocity) = (None, Vec3::ZERO);
    }

    /// How far the wind has carried them along X and Z, and for how many seconds they have fallen.
    #[inline]
    pub fn drift(&self) -> Vec3 {
        self.drift.as_vec3()
    }

    /// The air's velocity relative to the camera. It moves in steps, so it is seldom new.
    #[inline]
    pub fn air_velocity(&self) -> Vec3 {
        let velocity = Vec3::new(self.wind.x, 0.0, self.wind.y) - self.camera_velocity;
        (velocity / VELOCITY_STEP_METRES_PER_SECOND).as_ivec3().as_vec3()
            * VELOCITY_STEP_METRES_PER_SECOND
    }
}
