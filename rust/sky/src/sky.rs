//! One sky: its style and weather, and the last colours worked out for them.

use glam::{DVec3, Vec2};

use crate::circumstances::{Circumstances, TOTALITY_SHARE};
use crate::clouds::Clouds;
use crate::color::luminance;
use crate::dome::DomeSample;
use crate::look::{self, Look};
use crate::settings::{ViewSettings, Weather};
use crate::style_stack::StyleStack;
use crate::{
    Bodies, Body, CloudShade, Dome, Drift, Frame, Lighting, Palette, StarField, Style, StyleLayer,
    Viewpoint,
};

/// Sunlight above the air.
const SOLAR_LUX: f32 = 133_800.0;
const FULL_MOON_LUX: f32 = 0.32;
/// Starlight and airglow on level ground.
const NIGHT_LUX: f32 = 0.001;
/// The share of daylight that a fully overcast sky lets through.
const OVERCAST_SHARE: f32 = 0.2;

/// A sky. It works nothing out until it is asked, so it costs nothing in a game that shows no sky.
///
/// ```
/// let mut sky = sky::Sky::default();
/// sky.weather.cloud_cover = 0.0;
/// let lux = sky.illuminance_lux(&sky::Bodies::under_sun(90.0), sky::Drift::default());
/// assert!((100_000.0..130_000.0).contains(&lux), "as measured under a clear, high sun");
/// ```
#[derive(Default)]
pub struct Sky {
    /// Its weather.
    pub weather: Weather,
    /// How it is shown.
    pub view: ViewSettings,
    styles: StyleStack,
    /// By viewpoint.
    exposed: Vec<Exposed>,
    dome_count: u64,
}

#[derive(Default)]
struct Exposed {
    /// The circumstances and the revision of the styles.
    key: Option<(Circumstances, u64)>,
    look: Look,
    palette: Palette,
    dome: Dome,
    /// It changes when the dome no longer looks like `revised_sample`.
    dome_revision: u64,
    revised_sample: Option<DomeSample>,
}

/// A sky at one moment, from one viewpoint. See [`Viewpoint`] for an example.
pub struct SeenSky<'a> {
    exposed: &'a Exposed,
    bodies: &'a Bodies,
    clouds: Clouds,
    weather: Weather,
    view: ViewSettings,
}

impl SeenSky<'_> {
    /// Its light. If clouds are drawn, `eye_km` is the X and Z under them at which they dim it.
    pub fn lighting(&self, eye_km: Option<Vec2>) -> Lighting {
        self.lighting_and_shade(eye_km).0
    }

    /// Like [`Self::lighting`]. There is a shade while single clouds can dim a light that shines.
    pub fn lighting_and_shade(&self, eye_km: Option<Vec2>) -> (Lighting, Option<CloudShade>) {
        let Self { exposed, bodies, clouds, weather, view } = self;
        let clouds = eye_km.map(|eye_km| clouds.seen_from(eye_km));
        Lighting::new(&exposed.look, &exposed.palette, bodies, weather, view, clouds)
    }

    /// Whether stars and planets show.
    pub fn shows_stars(&self) -> bool {
        self.exposed.look.stars > 0.0
    }

    /// The shaders' data.
    pub fn frame(&self, star_field: &StarField) -> Frame {
        let Self { exposed, bodies, clouds, weather, view } = self;
        Frame::new(&exposed.look, clouds, bodies, star_field, weather, view)
    }
}

impl std::fmt::Debug for Sky {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Sky").field("weather", &self.weather).finish_non_exhaustive()
    }
}

impl Sky {
    /// A sky that starts no thread, as every sky in a browser. See [`Self::work_on_tables`].
    pub fn without_threads() -> Self {
        Self { styles: StyleStack::without_threads(), ..Self::default() }
    }

    /// Replaces the style, or a running blend's target. It must be within [`Style::limits`].
    pub fn alter_style(&mut self, style: Style) {
        self.styles.blend_mut().alter(style);
    }

    /// Fades from the present look to another, as [`Self::step_blend`] lets time pass.
    pub fn blend_to_style(&mut self, style: Style, seconds: f32) {
        self.styles.blend_mut().blend_to(style, seconds);
    }

    /// Advances the blend, if there is one.
    #[inline]
    pub fn step_blend(&mut self, seconds: f64) {
        if self.is_blending() {
            self.styles.blend_mut().step(seconds as f32);
        }
    }

    /// Whether a blend is under way.
    pub fn is_blending(&self) -> bool {
        self.styles.blend().is_blending()
    }

    /// Leaves out Earth's haze, while a level shows something else in its place. A fog that a style
    /// sets, or that layers or the weather add, is kept.
    pub fn set_fog_replaced(&mut self, is_replaced: bool) {
        self.styles.set_fog_replaced(is_replaced);
    }

    /// The layers over the style, from the lowest up.
    pub fn layers(&self) -> &[StyleLayer] {
        self.styles.layers()
    }

    /// Lets the caller change [`Self::layers`].
    pub fn layers_mut(&mut self) -> &mut Vec<StyleLayer> {
        self.styles.layers_mut()
    }

    /// Sets the layers that only one viewpoint has. They lie over [`Self::layers`].
    pub fn set_layers_at(&mut self, viewpoint: Viewpoint, layers: &[StyleLayer]) {
        self.styles.set_layers_at(viewpoint, layers);
    }

    /// Raises the [revision](Self::revision), when a viewpoint's weather has changed by itself.
    pub fn note_new_weather(&mut self) {
        self.styles.raise_revision();
    }

    /// The style's `indoor_color`, under all layers and then under `own`.
    pub fn indoor_color(&self, own: Option<&StyleLayer>) -> DVec3 {
        let mut color = self.styles.value(Viewpoint::OPEN, ("indoor_color", |it| &it.indoor_color));
        if let Some(layer) = own {
            layer.cover_value(&mut color, ("indoor_color", |it| &it.indoor_color));
        }
        color.into()
    }

    /// How many times their true size the sun and the moon are drawn.
    pub fn disc_sizes(&self, viewpoint: Viewpoint) -> [f32; 2] {
        [
            self.styles.value(viewpoint, ("sun_size", |it| &it.sun_size)),
            self.styles.value(viewpoint, ("moon_size", |it| &it.moon_size)),
        ]
    }

    /// A number that changes with the style and its lookup tables. `None` while new tables are
    /// being made, since any query may then switch to them.
    #[inline]
    pub fn revision(&self) -> Option<u64> {
        self.styles.revision()
    }

    /// Blocks until the lookup tables for a new style are ready.
    pub fn wait_for_tables(&mut self) {
        self.styles.prepare(Viewpoint::OPEN, true);
        self.styles.prepare_all(true);
    }

    /// False once a thread for the lookup tables has failed to start.
    pub fn has_threads(&self) -> bool {
        self.styles.tables().has_threads()
    }

    /// Whether lookup tables are unfinished and have no thread, so that each frame must call
    /// [`Self::work_on_tables`].
    pub fn needs_frames(&self) -> bool {
        self.styles.tables().needs_frames()
    }

    /// Works out a small piece of the tables that have no thread, once for each `frame_number`.
    pub fn work_on_tables(&mut self, frame_number: u64) {
        self.styles.work_on_tables(frame_number);
    }

    /// The light of a moment. Single clouds dim it only if they are `drawn`.
    pub fn lighting(&mut self, bodies: &Bodies, drift: Drift, drawn: bool) -> Lighting {
        self.seen_from(Viewpoint::OPEN, bodies, drift).lighting(drawn.then_some(Vec2::ZERO))
    }

    /// The shaders' data for a moment.
    pub fn frame(&mut self, bodies: &Bodies, star_field: &StarField, drift: Drift) -> Frame {
        self.seen_from(Viewpoint::OPEN, bodies, drift).frame(star_field)
    }

    /// The sky of a moment from any viewpoint.
    pub fn seen_from<'a>(
        &'a mut self,
        viewpoint: Viewpoint,
        bodies: &'a Bodies,
        drift: Drift,
    ) -> SeenSky<'a> {
        let (clouds, weather, view) = (self.clouds(viewpoint, drift), self.weather, self.view);
        SeenSky { exposed: self.expose(viewpoint, bodies, false), bodies, clouds, weather, view }
    }

    /// The dome of the latest moment asked for, and a number that changes when it visibly does.
    pub fn dome(&self) -> Option<(&Dome, u64)> {
        self.dome_at(Viewpoint::OPEN)
    }

    /// [`Self::dome`] for any viewpoint. No two viewpoints have the same number.
    pub fn dome_at(&self, viewpoint: Viewpoint) -> Option<(&Dome, u64)> {
        self.exposed.get(viewpoint.index()).map(|exposed| (&exposed.dome, exposed.dome_revision))
    }

    /// The colour drawn in a direction above the horizon, leaving out clouds, discs and stars.
    pub fn color(&mut self, bodies: &Bodies, direction: DVec3) -> DVec3 {
        let Exposed { dome, look, .. } = self.expose(Viewpoint::OPEN, bodies, true);
        let direction = direction.with_y(direction.y.max(0.0)).normalize_or(DVec3::X);
        let clear = dome.color(direction.as_vec3(), bodies.sun.direction.as_vec3());
        look.sky_fog().over(clear, direction.as_vec3(), bodies.high_light()).into()
    }

    /// The share of the sun's disc that the horizon, the moon and the clouds don't hide.
    pub fn sun_visibility(&self, bodies: &Bodies, drift: Drift) -> f64 {
        let clouds = self.clouds(Viewpoint::OPEN, drift);
        let clear = clouds.transmittance(bodies.sun.direction.as_vec3());
        f64::from(bodies.sun.risen() * clear) * bodies.uncovered_sun
    }

    /// The light on level ground in the open, in lux.
    pub fn illuminance_lux(&mut self, bodies: &Bodies, drift: Drift) -> f64 {
        let (clouds, overcast) = (self.clouds(Viewpoint::OPEN, drift), self.weather.overcast());
        let (mix, _) = self.styles.prepare(Viewpoint::OPEN, true);
        let share_from = |body: &Body| {
            let (degrees, direction) = (body.altitude_degrees as f32, body.direction.as_vec3());
            let by_sky = mix.skies().map(|(_, atmosphere, share)| {
                let beam = luminance(atmosphere.clarity(degrees)) * direction.y.max(0.0);
                let (sky, clear) =
                    (atmosphere.sky_irradiance(degrees), clouds.transmittance(direction));
                let diffuse = sky * (1.0 - overcast)
                    + (sky * overcast + beam * (1.0 - clear)) * OVERCAST_SHARE;
                share * (beam * clear + diffuse)
            });
            by_sky.sum::<f32>()
        };
        let sun =
            SOLAR_LUX * (bodies.uncovered_sun as f32).max(TOTALITY_SHARE) * share_from(&bodies.sun);
        let moon = FULL_MOON_LUX * bodies.moonlight() * share_from(&bodies.moon);
        ((sun + moon) * (1.0 - self.weather.gloom) + NIGHT_LUX).into()
    }

    fn clouds(&self, viewpoint: Viewpoint, drift: Drift) -> Clouds {
        let Weather { cloud_cover, cloud_seed, .. } = self.weather;
        Clouds::new(
            drift,
            cloud_seed,
            cloud_cover,
            self.styles.value(viewpoint, ("cloud_size", |it| &it.cloud_size)),
            self.styles.value(viewpoint, ("cloud_softness", |it| &it.cloud_softness)),
        )
    }

    fn expose(&mut self, viewpoint: Viewpoint, bodies: &Bodies, waits: bool) -> &Exposed {
        let (mix, revision) = self.styles.prepare(viewpoint, waits);
        let circumstances = circumstances(bodies, self.weather, self.view);
        let key = Some((circumstances, revision));
        if self.exposed.len() <= viewpoint.index() {
            self.exposed.resize_with(viewpoint.index() + 1, Exposed::default);
        }
        let exposed = &mut self.exposed[viewpoint.index()];
        if exposed.key != key {
            (exposed.key, exposed.look) = (key, Look::default());
            exposed.dome.clear();
            for (style, atmosphere, share) in mix.skies() {
                let (look, sky) = look::expose(style, atmosphere, &circumstances);
                exposed.look.add_scaled(&look, share);
                exposed.dome.add(sky, share);
            }
            let sample = exposed.dome.sample();
            if !exposed.revised_sample.as_ref().is_some_and(|it| it.looks_like(&sample)) {
                exposed.revised_sample = Some(sample);
                self.dome_count += 1;
                exposed.dome_revision = self.dome_count;
            }
            let sun_sine = circumstances.sun_degrees.to_radians().sin();
            exposed.palette = Palette::new(&exposed.look, &exposed.dome, sun_sine);
        }
        exposed
    }
}

/// Rounded to steps that can't be seen, so that most ticks can keep the last colours.
fn circumstances(bodies: &Bodies, weather: Weather, view: ViewSettings) -> Circumstances {
    let stepped = |value: f32, step: f32| (value / step).round() * step;
    let sun_degrees = (bodies.sun.altitude_degrees as f32).max(-30.0);
    let sun_step = if (-16.0..8.0).contains(&sun_degrees) { 0.02 } else { 0.1 };
    Circumstances {
        sun_degrees: stepped(sun_degrees, sun_step),
        morning_share: stepped(bodies.morning_share as f32, 1.0 / 256.0),
        moon_degrees: stepped((bodies.moon.altitude_degrees as f32).clamp(-1.0, 30.0), 0.1),
        moonlight: stepped(bodies.moonlight().sqrt(), 0.004).powi(2),
        moon_tint: bodies.moon_tint.map(|it| stepped(it, 1.0 / 128.0)),
        uncovered_sun: stepped((bodies.uncovered_sun as f32).powf(0.25), 1.0 / 512.0).powi(4),
        overcast: stepped(weather.overcast(), 1.0 / 1024.0),
        gloom: stepped(weather.gloom, 1.0 / 512.0),
        fog_per_metre: stepped(weather.fog_per_metre.sqrt(), 1e-4).powi(2),
        snow_cover: stepped(weather.snow_cover(), 1.0 / 128.0),
        night_brightness: view.night_brightness,
    }
}
