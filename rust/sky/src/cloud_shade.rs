//! What single clouds take from the beam of the sun or the moon.
//!
//! It changes within seconds, while the rest of the light can stay steady for minutes. So it can be
//! worked out by itself, for any moment between two others.

use glam::Vec3;

use crate::clouds::Clouds;

/// The clouds in front of the light that shines, at one moment.
///
/// ```
/// let (mut sky, noon) = (sky::Sky::default(), sky::Bodies::under_sun(60.0));
/// let seen = sky.seen_from(sky::Viewpoint::OPEN, &noon, sky::Drift::default());
/// let shade: sky::CloudShade = seen.lighting_and_shade(Some(glam::Vec2::ZERO)).1.unwrap();
/// assert_eq!(shade.excess_toward(&shade, 0.5), 0.0, "nothing moves between the two");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CloudShade {
    clouds: Clouds,
    direction: Vec3,
    /// The share of the beam that these clouds can take.
    weight: f32,
    pub(crate) transmittance: f32,
}

impl CloudShade {
    pub(crate) fn new(clouds: Clouds, direction: Vec3, weight: f32) -> Self {
        Self { clouds, direction, weight, transmittance: clouds.transmittance(direction) }
    }

    /// At a `share` of the way to a `later` moment, how far the beam's
    /// [direct share](crate::Beam::direct_share) lies above a straight line between the two.
    pub fn excess_toward(&self, later: &Self, share: f32) -> f32 {
        let clouds = self.clouds.toward(&later.clouds, share);
        let straight = self.transmittance + (later.transmittance - self.transmittance) * share;
        let direction = self.direction.lerp(later.direction, share);
        (clouds.transmittance(direction) - straight) * later.weight
    }
}
