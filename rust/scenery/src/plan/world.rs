//! Shares a moment's light out among a 3D world's lights, its fill lights and its ambient light.

use glam::{DVec3, Vec3};
use sky::{Beam, Lighting};

use super::environment::EnvironmentFacts;
use super::level_light::LevelLight;
use super::light::LightFacts;
use crate::baked_light::{self, Fill};
use crate::maths::luminance;
use crate::{Scenery, ambient, indoors};

/// With fainter shadows, Compatibility would draw the light in another way, and stall to compile every
/// material again as the sky closes.
const LEAST_SHADOW_OPACITY: f64 = 0.004;

/// What holds for every camera of a world.
#[derive(Clone, Copy, Debug, Default)]
pub struct WorldFacts {
    /// Whether it has a room, whose roof no light may pass.
    pub has_rooms: bool,
    /// Its fill lights, if it needs any.
    pub fill: Option<Fill>,
    /// See [`EnvironmentFacts::shade_brightness`].
    pub shade_brightness: f64,
    /// Compatibility adds a light with shadows to the picture after encoding the picture as sRGB.
    adds_in_srgb: bool,
    /// For the sun and the moon, the author's colour times the author's energy.
    authored_gains: [Vec3; 2],
    /// The sun's `shadow_opacity`, or 0 if it casts none. The moon's shadows match.
    shadow_opacity: f32,
}

/// The light that one camera's environment is planned from.
#[derive(Clone, Copy, Debug)]
pub struct ViewLight {
    /// It has what rooms take from the beams, and lacks what the fill lights give.
    pub lighting: Lighting,
    /// What each fill light gives.
    pub fill_light: DVec3,
    /// The factor for light that was baked by day.
    pub lightmap_share: f32,
}

impl WorldFacts {
    /// A world with this sun and moon, and with no rooms or fill lights.
    pub fn new(sun_and_moon: [Option<&LightFacts>; 2], is_compatibility: bool) -> Self {
        let gain = |light: &LightFacts| light.color.to_linear() * light.energy;
        Self {
            adds_in_srgb: is_compatibility && sun_and_moon[0].is_some_and(|it| it.casts_shadows),
            authored_gains: sun_and_moon.map(|light| light.map_or(Vec3::ZERO, gain)),
            shadow_opacity: sun_and_moon[0]
                .filter(|it| it.casts_shadows)
                .map_or(0.0, |it| it.shadow_opacity),
            ..Self::default()
        }
    }

    /// The beams for the sun's and the moon's lights.
    #[inline]
    pub fn beams(&self, lighting: &Lighting) -> [Beam; 2] {
        [lighting.sun, lighting.moon].map(|beam| {
            let beam = if self.has_rooms { indoors::unscattered(beam) } else { beam };
            self.for_renderer(beam, lighting)
        })
    }

    /// See [`FogView::light_gain`](super::FogView::light_gain).
    pub fn light_gain(&self, scenery: &Scenery) -> Vec3 {
        let (beam, lighting) = (scenery.main_light().0, &scenery.lighting);
        let given = self.for_renderer(beam, lighting);
        let gain = given.color * given.energy / (beam.color * beam.energy).max(DVec3::splat(1e-9));
        gain.as_vec3() * self.authored_gains[usize::from(scenery.is_moonlit())]
    }

    /// `lighting` is that of [`Self::view_light`].
    pub fn level_light(
        &self,
        scenery: &Scenery,
        environment: &EnvironmentFacts,
        lighting: &Lighting,
    ) -> LevelLight {
        let gain = self.authored_gains[usize::from(scenery.is_moonlit())];
        let (beam, _) = scenery.main_light();
        let raised = self.for_level(beam, &scenery.lighting).energy / beam.energy.max(1e-9);
        LevelLight {
            beam_gain: (luminance(gain.into()) * raised) as f32,
            shadow_opacity: self.shadow_opacity,
            ambient: environment.ambient_luminance(lighting),
            white: environment.tone_curve.white_light(),
            white_in_beam: match self.adds_in_srgb {
                true => environment.tone_curve.white_light_of_sum(),
                false => environment.tone_curve.white_light(),
            },
        }
    }

    /// The light for a camera that sees `scenery` through `environment`.
    pub fn view_light(&self, scenery: &Scenery, environment: &EnvironmentFacts) -> ViewLight {
        let mut lighting = scenery.lighting;
        if self.has_rooms {
            indoors::add_scattered_light(scenery, &mut lighting);
        }
        environment.lift_night(&mut lighting);
        let lightmap_share = baked_light::lightmap_share(&lighting) as f32;
        let moved = self.fill.map(|fill| baked_light::move_ambient_to_fills(&mut lighting, fill));
        ViewLight { lighting, fill_light: moved.unwrap_or_default(), lightmap_share }
    }

    #[inline]
    fn for_level(&self, beam: Beam, lighting: &Lighting) -> Beam {
        // In a world with rooms, light without shadows would pass their roofs.
        match self.shade_brightness > 0.0 && !self.has_rooms {
            true => ambient::beam_in_bright_shade(beam, self.shade_brightness, lighting),
            false => beam,
        }
    }

    #[inline]
    fn for_renderer(&self, beam: Beam, lighting: &Lighting) -> Beam {
        let beam = self.for_level(beam, lighting);
        if !self.adds_in_srgb {
            return beam;
        }
        let shadow_opacity = beam.shadow_opacity.max(LEAST_SHADOW_OPACITY);
        Beam { shadow_opacity, ..lighting.for_srgb_addition(beam) }
    }
}
