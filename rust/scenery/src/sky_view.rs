//! The sky of one view: its style, its settings, and the light that it gives at a cycle's moment.

use std::sync::Arc;

use cycle::weather::Region;
use cycle::{Cycle, Instant, Refusal, Wind, require_within};
use glam::{DVec3, Vec3};
use sky::{Bodies, Dome, Drift, Sky, Style, StyleLayer, ViewSettings, Viewpoint, Weather};

use crate::interval::Sample;
use crate::scenery::{Needs, Scenery};
use crate::{bodies, moons, weather};

const LONGEST_BLEND_SECONDS: f64 = 86_400.0;

// `Wind` removes multiples of its `REPEAT_KM` from the drift. That must not move the clouds.
const _: () = assert!(Wind::REPEAT_KM % sky::REPEAT_KM == 0.0);

/// Refuses a style with a value that could give a black or NaN picture.
pub fn check_style(style: &Style) -> Result<(), Refusal> {
    style.limits().try_for_each(|(name, value, range)| require_within(name, value, range).map(drop))
}

/// The inputs of the scenery that can change even when no setting is changed.
///
/// See [`SceneryInterpolator`](crate::SceneryInterpolator) for an example.
///
/// ```
/// let (cycle, mut view) = (cycle::Cycle::default(), scenery::SkyView::default());
/// let before: scenery::SceneryKey = view.key(&cycle);
/// view.alter_style(sky::Style { sun_size: 10.0, ..Default::default() })?;
/// assert_ne!(view.key(&cycle).sky_revision, before.sky_revision);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SceneryKey {
    /// The moment shown.
    pub instant: Instant,
    /// See [`SkyView::revision`].
    pub sky_revision: Option<u64>,
}

/// The sky of one view. It keeps the last colours that it worked out, which is why its queries take
/// `&mut self`.
///
/// ```
/// let (cycle, mut view) = (cycle::Cycle::default(), scenery::SkyView::default());
/// let zenith = view.color(&cycle, glam::DVec3::Y)?;
/// assert!(zenith.z > zenith.x, "the morning sky is blue");
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Debug, Default)]
pub struct SkyView {
    sky: Sky,
    /// The id of each of the sky's layers.
    layer_ids: Vec<String>,
    /// The climates of each viewpoint's volumes.
    regions: Vec<Vec<Region>>,
    pub(crate) flash: Vec3,
}

impl SkyView {
    /// How the light is shown.
    pub fn settings(&self) -> ViewSettings {
        self.sky.view
    }

    /// Changes how the light is shown. If a value is out of range, nothing changes.
    pub fn change_settings(
        &mut self,
        change: impl FnOnce(&mut ViewSettings),
    ) -> Result<(), Refusal> {
        let mut view = self.sky.view;
        change(&mut view);
        require_within("cloud_dimming", view.cloud_dimming, 0.0..=1.0)?;
        require_within("cloud_shadow_scale", view.cloud_shadow_scale, 0.001..=10.0)?;
        require_within("night_brightness", view.night_brightness, 0.0..=1.0)?;
        require_within("indoor_blend", view.indoor_blend, 0.0..=1.0)?;
        require_within("cloud_parallax", view.cloud_parallax, 0.0..=100.0)?;
        self.sky.view = view;
        Ok(())
    }

    /// Replaces the style, or a running blend's target.
    pub fn alter_style(&mut self, style: Style) -> Result<(), Refusal> {
        check_style(&style)?;
        self.sky.alter_style(style);
        Ok(())
    }

    /// Fades to another style over `real_seconds`, which [`Self::step_blend`] counts.
    pub fn blend_to_style(&mut self, style: Style, real_seconds: f64) -> Result<(), Refusal> {
        check_style(&style)?;
        require_within("real_seconds", real_seconds, 0.0..=LONGEST_BLEND_SECONDS)?;
        self.sky.blend_to_style(style, real_seconds as f32);
        Ok(())
    }

    /// Lays a style over the others. A layer that has this id already keeps its place among them.
    pub fn set_layer(&mut self, id: &str, style: Arc<Style>, weight: f64) -> Result<(), Refusal> {
        if id.is_empty() {
            return Err(Refusal::argument("id", "a name", id));
        }
        let weight = require_within("weight", weight, 0.0..=1.0)? as f32;
        let known = self.layer(id);
        if known.is_none_or(|known| !Arc::ptr_eq(&known.style, &style)) {
            check_style(&style)?;
        }
        let layer = StyleLayer { style, weight };
        match self.layer_index(id) {
            Some(_) if known == Some(&layer) => {}
            Some(index) => self.sky.layers_mut()[index] = layer,
            None => {
                self.layer_ids.push(id.into());
                self.sky.layers_mut().push(layer);
            }
        }
        Ok(())
    }

    /// Returns whether there was such a layer.
    pub fn remove_layer(&mut self, id: &str) -> bool {
        let Some(index) = self.layer_index(id) else { return false };
        self.layer_ids.remove(index);
        self.sky.layers_mut().remove(index);
        true
    }

    /// The layer with this id.
    pub fn layer(&self, id: &str) -> Option<&StyleLayer> {
        Some(&self.sky.layers()[self.layer_index(id)?])
    }

    /// The layers' ids, from the lowest up.
    pub fn layer_ids(&self) -> &[String] {
        &self.layer_ids
    }

    fn layer_index(&self, id: &str) -> Option<usize> {
        self.layer_ids.iter().position(|known| known == id)
    }

    /// See [`ViewSettings::draws_cloud_shadows`].
    pub fn set_cloud_shadows_drawn(&mut self, are_drawn: bool) {
        self.sky.view.draws_cloud_shadows = are_drawn;
    }

    /// See [`Sky::set_fog_replaced`].
    pub fn set_fog_replaced(&mut self, is_replaced: bool) {
        self.sky.set_fog_replaced(is_replaced);
    }

    /// See [`Sky::set_layers_at`].
    pub fn set_layers_at(&mut self, viewpoint: Viewpoint, layers: &[StyleLayer]) {
        self.sky.set_layers_at(viewpoint, layers);
    }

    /// Sets the climates that lie over the weather's own at one viewpoint.
    pub fn set_regions_at(&mut self, Viewpoint(index): Viewpoint, regions: &[Region]) {
        self.regions.resize_with(self.regions.len().max(usize::from(index) + 1), Vec::new);
        let known = &mut self.regions[usize::from(index)];
        if known != regions {
            regions.clone_into(known);
            self.sky.note_new_weather();
        }
    }

    /// See [`Self::set_regions_at`].
    pub fn regions_at(&self, Viewpoint(index): Viewpoint) -> &[Region] {
        self.regions.get(usize::from(index)).map_or(&[], Vec::as_slice)
    }

    /// Shows a flash of lightning in a direction, whose length is its brightness from 0 to 1.
    pub fn set_flash(&mut self, flash: Vec3) -> Result<(), Refusal> {
        require_within("the flash", flash.length(), 0.0..=1.01).map(|_| self.flash = flash)
    }

    /// The `indoor_color` of a place that may have its `own` style.
    pub fn indoor_color(&self, own: Option<Arc<Style>>) -> DVec3 {
        self.sky.indoor_color(own.map(|style| StyleLayer { style, weight: 1.0 }).as_ref())
    }

    /// Advances the blend. It uses real time, so a paused clock doesn't stop it.
    #[inline]
    pub fn step_blend(&mut self, delta_seconds: f64) {
        self.sky.step_blend(delta_seconds);
    }

    /// Whether a blend is under way.
    #[inline]
    pub fn is_blending(&self) -> bool {
        self.sky.is_blending()
    }

    /// A number that changes with the style. `None` until a new style's lookup tables are ready.
    #[inline]
    pub fn revision(&self) -> Option<u64> {
        self.sky.revision()
    }

    /// Blocks until the lookup tables for a new style are ready.
    pub fn wait_for_tables(&mut self) {
        self.sky.wait_for_tables();
    }

    /// See [`Sky::has_threads`].
    pub fn has_threads(&self) -> bool {
        self.sky.has_threads()
    }

    /// See [`Sky::needs_frames`].
    pub fn needs_frames(&self) -> bool {
        self.sky.needs_frames()
    }

    /// See [`Sky::work_on_tables`].
    pub fn work_on_tables(&mut self, frame_number: u64) {
        self.sky.work_on_tables(frame_number);
    }

    /// The key of the moment that `cycle` shows.
    #[inline]
    pub fn key(&self, cycle: &Cycle) -> SceneryKey {
        SceneryKey { instant: cycle.instant(), sky_revision: self.revision() }
    }

    /// The scenery at the moment that `cycle` shows.
    pub fn scenery(&mut self, cycle: &Cycle, needs: Needs) -> Scenery {
        let mut scenery = self.sample(cycle, cycle.instant(), needs).scenery;
        scenery.add_flash(self.flash);
        scenery
    }

    /// The scenery at any instant, without lightning. The season is that of the cycle's own moment.
    pub(crate) fn sample(&mut self, cycle: &Cycle, instant: Instant, needs: Needs) -> Sample {
        let (heavens, to_scene) = (cycle.almanac().view(instant), cycle.place().to_scene());
        let (drift, bodies) = (
            self.take_weather(cycle, instant, needs.viewpoint),
            self.bodies(cycle, &heavens, needs.viewpoint),
        );
        let Needs { draws_clouds, frame, viewpoint, eye_km } = needs;
        let sky = self.sky.seen_from(viewpoint, &bodies, drift);
        let star_field = || bodies::star_field(&heavens, to_scene, sky.shows_stars());
        let (lighting, shade) = sky.lighting_and_shade(draws_clouds.then_some(eye_km));
        let scenery = Scenery {
            sun_direction: bodies.sun.direction,
            moon_direction: bodies.moon.direction,
            pole: to_scene * cycle.almanac().pole().0,
            lighting,
            frame: frame.then(|| sky.frame(&star_field())),
            season: cycle.now().season(),
            season_progress: cycle.now().season_progress(),
        };
        Sample { instant, scenery, shade }
    }

    /// The clear sky of the latest [`Self::scenery`], and a number that changes when it does.
    pub fn dome(&self, viewpoint: Viewpoint) -> Option<(&Dome, u64)> {
        self.sky.dome_at(viewpoint)
    }

    /// The share of the sun's disc that the horizon, the moon and the clouds don't hide.
    pub fn sun_visibility(&mut self, cycle: &Cycle) -> f64 {
        let (bodies, drift) = self.bodies_and_drift(cycle);
        self.sky.sun_visibility(&bodies, drift)
    }

    /// The light on level ground in the open, in lux.
    pub fn illuminance_lux(&mut self, cycle: &Cycle) -> f64 {
        let (bodies, drift) = self.bodies_and_drift(cycle);
        self.sky.illuminance_lux(&bodies, drift)
    }

    /// The colour drawn in a direction of the scene, leaving out clouds, discs and stars.
    pub fn color(&mut self, cycle: &Cycle, direction: DVec3) -> Result<DVec3, Refusal> {
        let unit = direction.try_normalize().ok_or_else(|| {
            Refusal::argument("direction", "a finite vector that is not zero", direction.to_array())
        })?;
        let (bodies, _) = self.bodies_and_drift(cycle);
        Ok(self.sky.color(&bodies, unit))
    }

    fn bodies_and_drift(&mut self, cycle: &Cycle) -> (Bodies, Drift) {
        let heavens = cycle.almanac().view(cycle.instant());
        let drift = self.take_weather(cycle, cycle.instant(), Viewpoint::OPEN);
        (self.bodies(cycle, &heavens, Viewpoint::OPEN), drift)
    }

    fn bodies(&self, cycle: &Cycle, heavens: &astro::View, viewpoint: Viewpoint) -> Bodies {
        let bodies = bodies::of(heavens, cycle.place().to_scene());
        match cycle.calendar().moons() {
            [] => bodies,
            _ => moons::add(bodies, cycle, heavens, self.sky.disc_sizes(viewpoint)),
        }
    }

    /// Gives the sky the cycle's clouds, and returns how far the wind has moved them by `instant`.
    fn take_weather(&mut self, cycle: &Cycle, instant: Instant, viewpoint: Viewpoint) -> Drift {
        let cycle::CloudSettings { cloud_cover, cloud_seed, .. } = cycle.cloud_settings();
        self.sky.weather = match cycle.shown_conditions(instant, self.regions_at(viewpoint)) {
            Some(conditions) => weather::shown(&conditions, cloud_seed),
            None => Weather { cloud_cover, cloud_seed, ..Weather::default() },
        };
        let hours = cycle.almanac().hours_since_epoch(instant);
        Drift { hours, kilometres: cycle.cloud_drift_km(instant) }
    }
}
