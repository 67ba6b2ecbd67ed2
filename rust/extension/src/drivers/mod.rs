//! Writes the light of a moment to a 3D world or a 2D canvas, and only what has changed.
//!
//! What an author set stays the source: the driver scales it, notices edits to it, and puts it
//! back when it lets go. In the editor it writes to private copies alone.

mod authored_notes;
mod canvas2d;
pub mod claims;
mod driven;
mod feed;
mod node_index;
mod nodes;
mod proxy;
mod renderer;
mod settings;
mod world3d;

use cycle::{Cue, Cycle, Scenery};
use godot::classes::{Engine, Environment, ShaderMaterial};
use godot::prelude::*;
use scenery::{FlashGuard, Timing};

use canvas2d::{Canvas, CanvasRigs};
pub use canvas2d::{CanvasRole, FlatLight};
use feed::{Feed, View};
pub use node_index::NodeIndex;
pub use settings::{Role, SceneMode, SceneSettings};
use world3d::WorldRigs;

/// Edits that no call announces, such as to a light's colour, are noticed after so many ticks.
const MOST_GLIDES: u32 = 16;
/// A swapped environment would show the wrong hour, so that is looked for more often.
const GLIDES_PER_SWAP_CHECK: u32 = 4;

/// After an edit, the scene is driven just before each frame until so many drives have seen none.
const EDIT_WATCH_DRIVES: u32 = 8;

/// The nodes in use.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cast {
    /// By [`Role`].
    pub nodes: [Option<InstanceId>; 3],
    /// By [`CanvasRole`].
    pub canvas_nodes: [Option<InstanceId>; 2],
    /// Another cycle lights this world, and this one has nothing of its own to drive.
    pub shares_world: bool,
    /// Known in the editor alone.
    pub unfollowed: Unfollowed,
}

/// The parts of a level that don't follow the day in full, as the settings stand.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Unfollowed {
    /// An author's background, which draws no clouds.
    pub sky: bool,
    pub camera_environment: bool,
    pub lightmap: bool,
    /// The sun's direct light is in the lightmap too.
    pub baked_sun: bool,
    pub backdrop: bool,
}

#[derive(Default)]
enum Rigs {
    #[default]
    None,
    World(Box<WorldRigs>),
    Canvas(Box<CanvasRigs>),
}

#[derive(Default)]
pub struct SceneDriver {
    cast: Cast,
    claims_version: u64,
    rigs: Rigs,
    feed: Feed,
    flash_guard: FlashGuard,
    glides_left: u32,
    edit_watch_left: u32,
}

impl SceneDriver {
    pub fn cast(&self) -> Cast {
        self.cast
    }

    pub fn shown_environment(&self) -> Option<Gd<Environment>> {
        let Rigs::World(rigs) = &self.rigs else { return None };
        rigs.shown_environment()
    }

    /// Whether it has work for the very next frame, even if no tick comes.
    pub fn is_busy(&self) -> bool {
        !self.flash_guard.is_at_rest() || matches!(&self.rigs, Rigs::World(rigs) if rigs.is_busy())
    }

    /// Whether a script or a tween keeps writing to what is driven, and would have the last word.
    pub fn is_following_edits(&self) -> bool {
        self.edit_watch_left > 0
    }

    /// Finds or makes what is to be driven, under `host`, and tells whether there is anything.
    pub fn prepare(
        &mut self,
        host: &Gd<Node>,
        settings: &SceneSettings,
        materials: impl Iterator<Item = Gd<ShaderMaterial>>,
        is_stale: bool,
    ) -> bool {
        let is_new = self.follow_host(host, settings.mode);
        let former_version = std::mem::replace(&mut self.claims_version, claims::version());
        let is_stale = is_stale || is_new || former_version != self.claims_version;
        match &mut self.rigs {
            Rigs::None => return false,
            Rigs::World(rigs) => {
                if is_stale || !rigs.is_current(settings) {
                    self.cast = rigs.recast(host, settings);
                }
                self.feed.choose(rigs.sky_shaders(), materials);
            }
            Rigs::Canvas(rigs) => {
                if is_stale || !rigs.is_current() {
                    self.cast = rigs.recast(host, settings);
                }
                self.feed.choose(std::iter::empty(), materials);
            }
        }
        true
    }

    /// Starts afresh if the mode, the world or the canvas is another, and tells whether it is.
    fn follow_host(&mut self, host: &Gd<Node>, mode: SceneMode) -> bool {
        let world = (mode == SceneMode::Spatial).then(|| world3d::world_of(host)).flatten();
        let canvas = (mode == SceneMode::Canvas).then(|| Canvas::of(host)).flatten();
        match (&self.rigs, &world, canvas) {
            (Rigs::World(rigs), Some(world), _) if rigs.is_of(world) => return false,
            (Rigs::Canvas(rigs), _, Some(canvas)) if rigs.is_of(canvas) => return false,
            // What was made before the host last left the tree, or before a hot reload, may serve.
            (Rigs::None, Some(_), _) | (Rigs::None, _, Some(_)) => {
                nodes::discard_other_dimension(host, canvas.is_some());
            }
            _ => self.dismiss(host),
        }
        let world = world.map(|world| Rigs::World(Box::new(WorldRigs::new(world))));
        let canvas = canvas.map(|canvas| Rigs::Canvas(Box::new(CanvasRigs::new(canvas))));
        self.rigs = world.or(canvas).unwrap_or_default();
        true
    }

    /// Takes what it needs from the clock, unless the last picture is to stay. It calls no script,
    /// so the clock may be locked.
    pub fn observe(
        &mut self,
        cycle: &mut Cycle,
        has_changed: bool,
        now: Timing,
    ) -> Option<Scenery> {
        if !has_changed && self.flash_guard.holds_picture(&now) {
            self.glides_left = 0;
            return None;
        }
        let mut scenery = self.feed.observe(cycle, has_changed);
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
        driven::take_edit();
        let unfollowed = match &mut self.rigs {
            Rigs::None => None,
            Rigs::World(rigs) => {
                rigs.drive(host, settings, scenery, now.days(), &mut self.feed);
                self.glides_left = if self.flash_guard.is_at_rest() { MOST_GLIDES } else { 0 };
                is_editor.then(|| rigs.unfollowed(settings, &self.feed))
            }
            Rigs::Canvas(rigs) => {
                self.feed.serve(scenery, View::default(), settings.shader_globals);
                rigs.drive(host, settings, scenery);
                is_editor.then(|| rigs.unfollowed(host, settings))
            }
        };
        self.cast.unfollowed = unfollowed.unwrap_or_default();
        self.edit_watch_left = match driven::take_edit() && !is_editor {
            true => EDIT_WATCH_DRIVES,
            false => self.edit_watch_left.saturating_sub(1),
        };
    }

    /// The cheap step between two full ones: it moves only what moves, and tells whether it could.
    #[inline]
    pub fn glide(&mut self, settings: &SceneSettings, cue: Cue) -> bool {
        let Rigs::World(rigs) = &mut self.rigs else { return false };
        if self.glides_left == 0
            || self.claims_version != claims::version()
            || self.glides_left % GLIDES_PER_SWAP_CHECK == 1 && !rigs.has_same_view()
        {
            return false;
        }
        self.glides_left -= 1;
        let Some(scenery) = self.feed.glide(cue) else { return false };
        self.feed.write(&scenery, settings.shader_globals);
        rigs.glide(settings, &scenery)
    }

    /// Puts back what authors set, and lets go of it.
    pub fn release(&mut self) {
        match &mut self.rigs {
            Rigs::None => {}
            Rigs::World(rigs) => rigs.restore(),
            Rigs::Canvas(rigs) => rigs.restore(),
        }
        self.feed.release();
        *self = Self::default();
    }

    /// Lets go, and removes what was made.
    fn dismiss(&mut self, host: &Gd<Node>) {
        self.release();
        claims::note_use(host.instance_id(), Vec::new());
        claims::take_backdrops(host.instance_id(), &mut Vec::new());
        nodes::discard_all(host);
    }
}
