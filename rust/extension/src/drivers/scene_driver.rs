//! Drives the one 3D world or 2D canvas that a cycle is in.

use cycle::Cycle;
use godot::classes::{Engine, Environment, ShaderMaterial};
use godot::prelude::*;
use scenery::plan::Claim;
use scenery::{FlashGuard, Pacing, Scenery, SceneryInterpolator, SceneryKey, SkyView, Timing};
use sky::Viewpoint;

use super::canvas2d::{Canvas, CanvasDriver};
use super::feed::{Feed, View};
use super::node_index::NodeIndex;
use super::scene_settings::{SceneMode, SceneSettings};
use super::status::SceneStatus;
use super::world3d::{self, WorldDriver};
use super::{Ownership, engine_classes, nodes};

/// Edits that the node isn't told about, such as a light's colour, are noticed within this many
/// ticks.
pub const EDIT_NOTICE_TICKS: u32 = SceneryInterpolator::MOST_TICKS + 1;
/// A swapped environment would show the wrong time of day, so that is checked more often.
const TICKS_PER_SWAP_CHECK: u32 = 4;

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
    /// The materials that it feeds besides the listed ones.
    found_materials: Vec<InstanceId>,
    flash_guard: FlashGuard,
    pacing: Pacing,
    cheap_ticks_left: u32,
    edit_watch_left: u32,
}

impl SceneDriver {
    pub fn new(ownership: &'static Ownership) -> Self {
        Self {
            ownership,
            status: SceneStatus::default(),
            ownership_version: 0,
            target: Target::None,
            feed: Feed::default(),
            found_materials: Vec::new(),
            flash_guard: FlashGuard::default(),
            pacing: Pacing::default(),
            cheap_ticks_left: 0,
            edit_watch_left: 0,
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
    pub fn camera(&self, host: &Node) -> Option<InstanceId> {
        let Target::World(driver) = &self.target else { return None };
        nodes::id_of(driver.camera(host))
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

    /// Finds the nodes to drive, or creates them under `host`. Returns false if there is no world
    /// or canvas to drive.
    pub fn prepare(
        &mut self,
        host: &Gd<Node>,
        settings: &SceneSettings,
        listed: Vec<Gd<ShaderMaterial>>,
        needs_lookup: bool,
    ) -> bool {
        let is_new = self.follow_host(host, engine_classes::usable_mode(settings.mode));
        let claimant = self.ownership.claimant(host);
        claimant.claim(Claim::Listed, listed.iter().map(Gd::instance_id).collect());
        let former_version =
            std::mem::replace(&mut self.ownership_version, self.ownership.version());
        let needs_lookup = needs_lookup || is_new || former_version != self.ownership_version;
        match &mut self.target {
            Target::None => return false,
            Target::World(driver) => {
                if needs_lookup || !driver.is_current(host) {
                    self.status = driver.find_nodes(host, settings);
                }
            }
            Target::Canvas(driver) => {
                if needs_lookup || !driver.is_current() {
                    self.status = driver.find_nodes(host, settings);
                }
            }
        }
        if needs_lookup {
            self.found_materials = NodeIndex::materials_for(host, claimant);
        }
        let found = self.found_materials.iter().filter_map(|id| nodes::by_id(Some(*id)));
        let world = if let Target::World(driver) = &self.target { Some(driver) } else { None };
        let skies = world.into_iter().flat_map(|driver| driver.sky_shaders());
        self.feed.choose(skies, listed.into_iter().chain(found));
        true
    }

    /// Starts again if the mode, the world or the canvas has changed, and returns whether it did.
    fn follow_host(&mut self, host: &Gd<Node>, mode: SceneMode) -> bool {
        let world = (mode == SceneMode::Spatial).then(|| world3d::world_of(host)).flatten();
        let canvas = (mode == SceneMode::Canvas).then(|| Canvas::of(host)).flatten();
        match (&self.target, &world, canvas) {
            (Target::World(driver), Some(world), _) if driver.is_of(world) => return false,
            (Target::Canvas(driver), _, Some(canvas)) if driver.is_of(canvas) => return false,
            // Nodes created before the host last left the tree, or before a hot reload, may be
            // reused.
            (Target::None, Some(_), _) | (Target::None, _, Some(_)) => {
                nodes::discard_other_dimension(host, canvas.is_some());
            }
            _ => self.release_and_remove(host),
        }
        let claimant = self.ownership.claimant(host);
        let world = world.map(|it| Target::World(Box::new(WorldDriver::new(it, claimant))));
        let canvas = canvas.map(|it| Target::Canvas(Box::new(CanvasDriver::new(it, claimant))));
        self.target = world.or(canvas).unwrap_or_default();
        true
    }

    /// Calculates the scenery, or returns None if the last picture should stay. It calls no script,
    /// so the clock may be locked.
    pub fn observe(
        &mut self,
        host: &Gd<Node>,
        cycle: &Cycle,
        view: &mut SkyView,
        has_changed: bool,
        now: Timing,
    ) -> Option<Scenery> {
        if !has_changed && self.flash_guard.holds_picture(&now) {
            self.cheap_ticks_left = 0;
            return None;
        }
        view.set_fog_replaced(matches!(&self.target, Target::World(it) if it.replaces_fog()));
        let viewpoint = match &mut self.target {
            Target::None => Viewpoint::OPEN,
            Target::World(driver) => {
                let viewpoint = driver.observe(host, (cycle, now), view, has_changed);
                self.feed.move_eye(driver.eye.position_km());
                viewpoint
            }
            Target::Canvas(driver) => driver.places.observe(host, view),
        };
        let mut scenery = self.feed.observe(cycle, view, viewpoint, has_changed);
        self.flash_guard.smooth(&mut scenery, now);
        Some(scenery)
    }

    pub fn drive(
        &mut self,
        host: &Gd<Node>,
        settings: &SceneSettings,
        scenery: &Scenery,
        now: Timing,
    ) {
        let is_editor = Engine::singleton().is_editor_hint();
        let mut is_edited = false;
        let unfollowed = match &mut self.target {
            Target::None => None,
            Target::World(driver) => {
                is_edited = driver.drive(host, settings, scenery, now.days(), &mut self.feed);
                self.pacing = self.feed.pacing(driver.pixel_radians());
                self.cheap_ticks_left =
                    if self.flash_guard.is_at_rest() { EDIT_NOTICE_TICKS - 1 } else { 0 };
                is_editor.then(|| driver.unfollowed(settings, &self.feed))
            }
            Target::Canvas(driver) => {
                self.feed.upload(scenery, View::default(), settings.shader_globals);
                is_edited = driver.drive(host, settings, scenery);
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

    /// The cheap update between two full ones. Returns false if a full update is needed.
    #[inline]
    pub fn interpolate(&mut self, settings: &SceneSettings, key: SceneryKey) -> bool {
        let Target::World(driver) = &mut self.target else { return false };
        if self.cheap_ticks_left == 0
            || self.ownership_version != self.ownership.version()
            || self.cheap_ticks_left % TICKS_PER_SWAP_CHECK == 1 && !driver.has_same_view()
            || !driver.interpolate_places(key)
        {
            return false;
        }
        self.cheap_ticks_left -= 1;
        let mut due = self.pacing.due(key.instant);
        due.sky |= self.feed.move_eye(driver.eye.position_km());
        if !due.any() {
            return self.feed.move_to(key);
        }
        let Some(scenery) = self.feed.interpolate(key) else { return false };
        if due.sky {
            self.feed.write(&scenery, settings.shader_globals);
        }
        !due.lights || driver.interpolate(settings, &scenery)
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
    fn release_and_remove(&mut self, host: &Gd<Node>) {
        self.release();
        let claimant = self.ownership.claimant(host);
        claimant.claim(Claim::Used, Vec::new());
        claimant.claim(Claim::Tinted, Vec::new());
        nodes::discard_all(host);
    }
}
