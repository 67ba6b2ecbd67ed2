//! Drives the one 3D world or 2D canvas that a cycle is in.

use cycle::{Cycle, Instant};
use godot::classes::{Engine, Environment, ShaderMaterial};
use godot::prelude::*;
use scenery::plan::Claim;
use scenery::{FlashGuard, Pacing, Scenery, SceneryKey, SkyView, Timing, Update, UpdateTimer};

use super::canvas2d::CanvasDriver;
use super::cloud_shadows::CloudShadows;
use super::feed::{Feed, ShaderView};
use super::node_index::NodeIndex;
use super::scene_settings::{SceneMode, SceneSettings};
use super::space::Canvas;
use super::status::SceneStatus;
use super::world3d::{self, WorldDriver};
use super::{Ownership, engine_classes, nodes};

/// After an edit, the scene is driven just before each frame is drawn, until this many drives in a
/// row have found no edit.
const EDIT_WATCH_DRIVES: u32 = 8;

#[derive(Default)]
enum Target {
    #[default]
    None,
    World(Box<WorldDriver>),
    Canvas(Box<CanvasDriver>),
}

pub struct SceneDriver {
    ownership: &'static Ownership,
    status: SceneStatus,
    ownership_version: u64,
    target: Target,
    feed: Feed,
    cloud_shadows: Option<CloudShadows>,
    /// The materials that it feeds besides the listed ones.
    found_materials: Vec<InstanceId>,
    flash_guard: FlashGuard,
    pacing: Pacing,
    timer: UpdateTimer,
    edit_watch_left: u32,
    /// Whether an edit has been gathered since the last apply.
    has_gathered_edit: bool,
    /// As of the last full update.
    settings: SceneSettings,
    /// What was last observed, and the revision of the view that it came from.
    scenery: Option<Scenery>,
    sky_revision: Option<u64>,
    is_editor: bool,
}

impl SceneDriver {
    pub fn new(ownership: &'static Ownership) -> Self {
        Self {
            ownership,
            status: SceneStatus::default(),
            ownership_version: 0,
            target: Target::None,
            feed: Feed::default(),
            cloud_shadows: None,
            found_materials: Vec::new(),
            flash_guard: FlashGuard::default(),
            pacing: Pacing::default(),
            timer: UpdateTimer::default(),
            edit_watch_left: 0,
            has_gathered_edit: false,
            settings: SceneSettings::default(),
            scenery: None,
            sky_revision: None,
            is_editor: Engine::singleton().is_editor_hint(),
        }
    }

    pub fn status(&self) -> SceneStatus {
        self.status
    }

    pub fn shown_environment(&self) -> Option<Gd<Environment>> {
        let Target::World(driver) = &self.target else { return None };
        driver.shown_environment()
    }

    /// The camera that a 3D world is seen through, which may be in another viewport.
    pub fn camera(&self, ticker: &Node) -> Option<InstanceId> {
        let Target::World(driver) = &self.target else { return None };
        nodes::id_of(driver.camera(ticker))
    }

    pub fn found_materials(&self) -> &[InstanceId] {
        &self.found_materials
    }

    /// Whether it has work for the very next frame, even if no tick comes.
    pub fn is_busy(&self) -> bool {
        !self.flash_guard.is_at_rest()
            || matches!(&self.target, Target::World(driver) if driver.is_busy())
    }

    /// Whether a script or a tween keeps writing to a driven property. Its value would be drawn
    /// instead of the driver's.
    pub fn is_following_edits(&self) -> bool {
        self.edit_watch_left > 0
    }

    /// Returns the update to make, which may be more thorough than `least`.
    pub fn begin_update(&mut self, least: Update) -> Update {
        let needs_full =
            least == Update::Full || self.is_following_edits() || !self.has_same_scene();
        self.timer.begin_update(if needs_full { Update::Full } else { Update::Light })
    }

    /// The cheap checks that can't wait for the next full update.
    #[inline]
    fn has_same_scene(&self) -> bool {
        self.ownership_version == self.ownership.version()
            && match &self.target {
                Target::None => false,
                Target::World(driver) => {
                    !driver.has_stale_facts()
                        && (!self.timer.is_swap_check_due() || driver.has_same_view())
                }
                Target::Canvas(driver) => !driver.has_stale_facts(),
            }
    }

    /// The first step of a full update. It finds the nodes to drive, or creates them under `ticker`.
    pub fn look_at_scene(
        &mut self,
        ticker: &Gd<Node>,
        settings: SceneSettings,
        listed: Vec<Gd<ShaderMaterial>>,
        mut attached: Vec<Gd<ShaderMaterial>>,
        needs_lookup: bool,
    ) {
        let is_new = self.follow_ticker(ticker, engine_classes::usable_mode(settings.mode));
        self.settings = settings;
        self.cloud_shadows = match &self.target {
            Target::World(driver) if settings.cloud_shadows => {
                self.cloud_shadows.take().or_else(|| CloudShadows::new(driver.scenario()))
            }
            _ => None,
        };
        attached.extend(self.cloud_shadows.as_ref().map(CloudShadows::material));
        let claimant = self.ownership.claimant(ticker);
        claimant
            .claim(Claim::Listed, listed.iter().chain(&attached).map(Gd::instance_id).collect());
        let former_version =
            std::mem::replace(&mut self.ownership_version, self.ownership.version());
        let needs_lookup = needs_lookup || is_new || former_version != self.ownership_version;
        match &mut self.target {
            Target::None => return,
            Target::World(driver) => {
                if needs_lookup || !driver.is_current(ticker) {
                    self.status = driver.find_nodes(ticker, &settings);
                }
                self.has_gathered_edit |= driver.gather(ticker);
            }
            Target::Canvas(driver) => {
                if needs_lookup || !driver.is_current() {
                    self.status = driver.find_nodes(ticker, &settings);
                }
            }
        }
        if needs_lookup {
            self.found_materials = NodeIndex::materials_for(ticker, claimant);
        }
        let found = self.found_materials.iter().filter_map(|id| nodes::by_id(*id));
        let world = if let Target::World(driver) = &self.target { Some(driver) } else { None };
        let skies = world.into_iter().flat_map(|driver| driver.sky_shaders());
        self.feed.choose(skies, &attached, listed.into_iter().chain(found));
        if self.feed.is_read_by_game()
            && let Some(camera) = world.and_then(|driver| driver.camera(ticker))
        {
            self.feed.camera_exposure = world3d::camera_exposure::of(&camera);
        }
    }

    /// Starts again if the mode, the world or the canvas has changed, and returns whether it did.
    fn follow_ticker(&mut self, ticker: &Gd<Node>, mode: SceneMode) -> bool {
        let world = (mode == SceneMode::Spatial).then(|| world3d::world_of(ticker)).flatten();
        let canvas = (mode == SceneMode::Canvas).then(|| Canvas::of(ticker)).flatten();
        match (&self.target, &world, canvas) {
            (Target::World(driver), Some(world), _) if driver.is_of(world) => return false,
            (Target::Canvas(driver), _, Some(canvas)) if driver.is_of(canvas) => return false,
            // Nodes created before the ticker last left the tree, or before a hot reload, may be
            // reused.
            (Target::None, Some(_), _) | (Target::None, _, Some(_)) => {
                nodes::discard_other_dimension(ticker, canvas.is_some());
            }
            _ => self.release_and_remove(ticker),
        }
        let claimant = self.ownership.claimant(ticker);
        let world = world.map(|it| Target::World(Box::new(WorldDriver::new(it, claimant))));
        let canvas = canvas.map(|it| Target::Canvas(Box::new(CanvasDriver::new(it, claimant))));
        self.target = world.or(canvas).unwrap_or_default();
        true
    }

    /// Works out the scenery, and returns whether it is to be shown. It calls no script, so the
    /// clock may be locked.
    pub fn observe(
        &mut self,
        ticker: &Gd<Node>,
        cycle: &Cycle,
        view: &mut SkyView,
        has_changed: bool,
        now: Timing,
    ) -> bool {
        if !has_changed && self.flash_guard.holds_picture(&now) {
            self.scenery = None;
            return false;
        }
        view.set_fog_replaced(matches!(&self.target, Target::World(it) if it.replaces_fog()));
        view.set_cloud_shadows_drawn(self.cloud_shadows.is_some());
        let viewpoint = match &mut self.target {
            Target::None => return false,
            Target::World(driver) => {
                let viewpoint = driver.observe(ticker, (cycle, now), view, has_changed);
                self.feed.move_eye(driver.eye.position_km());
                viewpoint
            }
            Target::Canvas(driver) => driver.places.observe(ticker, view),
        };
        let scenery = self.scenery.insert(self.feed.observe(cycle, view, viewpoint, has_changed));
        self.flash_guard.smooth(scenery, now);
        self.sky_revision = view.revision();
        true
    }

    /// Writes the scenery that [`Self::observe`] has worked out.
    pub fn apply(&mut self, ticker: &Gd<Node>, now: Timing) {
        let Some(scenery) = &self.scenery else { return };
        let (settings, is_editor) = (&self.settings, self.is_editor);
        let mut is_edited = std::mem::take(&mut self.has_gathered_edit);
        let unfollowed = match &mut self.target {
            Target::None => None,
            Target::World(driver) => {
                is_edited |= driver.apply(ticker, settings, scenery, now.days(), &mut self.feed);
                self.pacing = self.feed.pacing(driver.pixel_radians());
                if let Some(shadows) = &mut self.cloud_shadows {
                    // Their edges cross near ground far faster than the clouds cross the sky.
                    self.pacing = self.pacing.with_sky_on_every_tick();
                    shadows.apply(scenery, driver.camera_position());
                }
                is_editor.then(|| driver.unfollowed(settings, &self.feed))
            }
            Target::Canvas(driver) => {
                // A canvas has few values, and an edit to its tint would colour the whole screen.
                is_edited |= driver.gather(settings);
                self.feed.upload(scenery, ShaderView::default(), settings.shader_globals);
                is_edited |= driver.apply(ticker, settings, scenery);
                is_editor.then(|| driver.unfollowed(settings))
            }
        };
        self.status.unfollowed = unfollowed.unwrap_or_default();
        self.edit_watch_left = match is_edited && !is_editor {
            true => EDIT_WATCH_DRIVES,
            false => self.edit_watch_left.saturating_sub(1),
        };
    }

    /// Whether [`Self::resend`] must be called just before each frame is drawn.
    pub fn needs_resending(&self) -> bool {
        matches!(self.target, Target::World(_))
    }

    pub fn resend(&self) {
        if let Target::World(driver) = &self.target {
            driver.resend();
        }
    }

    /// Follows a tick by interpolation, or else returns the update that it needs.
    #[inline]
    pub fn interpolate(&mut self, instant: Instant) -> Result<(), Update> {
        if self.timer.is_full_due() || !self.has_same_scene() {
            return Err(Update::Full);
        }
        let key = SceneryKey { instant, sky_revision: self.sky_revision };
        let (Target::World(driver), Some(scenery)) = (&mut self.target, &mut self.scenery) else {
            return Err(Update::Light);
        };
        if !self.flash_guard.is_at_rest() || !driver.interpolate_places(key) {
            return Err(Update::Light);
        }
        let mut due = self.pacing.due(instant);
        due.sky |= self.feed.move_eye(driver.eye.position_km());
        if !self.feed.move_to(key) {
            return Err(Update::Light);
        }
        due.sky |= self.feed.step_wind();
        if due.any() {
            self.feed.place_lights(scenery);
            if due.sky {
                self.feed.write_motion(scenery, self.settings.shader_globals);
            }
            if due.lights && !driver.interpolate(&self.settings, scenery) {
                return Err(Update::Full);
            }
        }
        self.timer.note_interpolated();
        Ok(())
    }

    /// Restores the author's values, and stops driving.
    pub fn release(&mut self) {
        match &mut self.target {
            Target::None => {}
            Target::World(driver) => driver.restore(),
            Target::Canvas(driver) => driver.restore(),
        }
        self.feed.release();
        *self = Self::new(self.ownership);
    }

    /// Like `release`, but also removes the nodes that were created.
    fn release_and_remove(&mut self, ticker: &Gd<Node>) {
        self.release();
        let claimant = self.ownership.claimant(ticker);
        claimant.claim(Claim::Used, Vec::new());
        claimant.claim(Claim::Tinted, Vec::new());
        nodes::discard_all(ticker);
    }
}
