//! The plain data that the extension's drivers write to lights, environments and shaders.

use glam::{DVec3, Vec2, Vec3};
use sky::{Beam, Frame, Lighting, Viewpoint};

/// Which [`Scenery`] the caller needs, and which of its optional parts.
///
/// ```
/// let needs = scenery::Needs { draws_clouds: false, frame: false, ..Default::default() };
/// let morning = scenery::SkyView::default().scenery(&cycle::Cycle::default(), needs);
/// assert!(morning.frame.is_none(), "what is not needed is not worked out");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Needs {
    /// Whether clouds are drawn. If so, a cloud that crosses the sun may dim the light.
    pub draws_clouds: bool,
    /// Whether a shader needs [`Scenery::frame`].
    pub frame: bool,
    /// Whose layers apply.
    pub viewpoint: Viewpoint,
    /// The X and Z under the clouds at which they dim the light.
    pub eye_km: Vec2,
}

/// One moment in the scene. Directions are unit vectors, with refraction.
///
/// ```
/// use scenery::{Needs, SkyView};
///
/// let needs = Needs { draws_clouds: true, frame: true, ..Default::default() };
/// let morning = SkyView::default().scenery(&cycle::Cycle::default(), needs);
/// assert!(morning.sun_direction.x > 0.0, "the sun is in the east");
/// assert!(morning.frame.is_some());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenery {
    /// Toward the sun.
    pub sun_direction: DVec3,
    /// Toward the moon.
    pub moon_direction: DVec3,
    /// Toward the point about which the sky turns.
    pub pole: DVec3,
    /// The lights, the ambient light and the fog.
    pub lighting: Lighting,
    /// The shaders' data, if it was asked for.
    pub frame: Option<Frame>,
    /// See [`cycle::Reading::season`].
    pub season: i64,
    /// See [`cycle::Reading::season_progress`].
    pub season_progress: f64,
}

impl Scenery {
    /// Lightning is added last, so that a flash needs nothing else worked out again.
    #[inline]
    pub(crate) fn add_flash(&mut self, flash: Vec3) {
        if flash != Vec3::ZERO {
            self.lighting.add_flash(flash.length());
            if let Some(frame) = &mut self.frame {
                frame.set_flash(flash);
            }
        }
    }

    /// The moon's beam while it shines, and else the sun's, with the direction toward it.
    pub fn main_light(&self) -> (Beam, DVec3) {
        match self.is_moonlit() {
            true => (self.lighting.moon, self.moon_direction),
            false => (self.lighting.sun, self.sun_direction),
        }
    }

    /// Whether there are single clouds, and a beam for them to shade.
    pub fn has_cloud_shadows(&self) -> bool {
        let (beam, _) = self.main_light();
        beam.energy * beam.shadow_opacity > 0.0 && self.frame.is_some_and(|it| it.has_clouds())
    }

    /// Whether the main light is the moon's.
    #[inline]
    pub fn is_moonlit(&self) -> bool {
        self.lighting.moon.energy > 0.0
    }
}
