//! Keeps the map of roofs round the observer, for the drops, the surfaces and the sound.
//!
//! `scenery::weather_display::roof_map` decides what to do in each frame. Here the world is searched,
//! the map is drawn, and shaders are given it.

mod actors;
mod grids;
mod painter;
mod reader;
mod search;
mod shapes;
mod surfaces;

use std::sync::Arc;

use glam::Vec3;
use godot::classes::RenderingServer;
use godot::prelude::*;
use scenery::Shelter;
use scenery::weather_display::Bounds;
use scenery::weather_display::roof_map::RoofMap;

use super::frame::DisplayFrame;
use super::observer::Observer;
use crate::drivers::volume_registry;
use crate::runtime::Runtime;
use grids::Grids;
use painter::Painter;
use reader::Reader;
use search::Search;
use surfaces::Surfaces;

/// While only the sound needs the map, it is kept this far round the observer.
const HEARING_REACH_METRES: f32 = 4.0;

/// What the map is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// Drops fall, or the ground is wet or snowy.
    Shown,
    ShownSoon,
    OnlyHeard,
}

pub struct Roofs3d {
    /// It comes first, so that no material is left with a freed texture.
    surfaces: Surfaces,
    painter: Painter,
    /// `None` while the map isn't needed.
    knowledge: Option<Knowledge>,
    tree: Gd<SceneTree>,
    scenario: Rid,
    has_render_thread: bool,
}

/// What is known of the world's roofs. It goes out of date unless it is followed on every frame.
struct Knowledge {
    map: RoofMap,
    grids: Grids,
    reader: Reader,
    /// Those on the map, and the revision and the map's bounds for which they were listed.
    shelters: Vec<Shelter>,
    shelters_key: Option<(u64, Bounds)>,
}

impl Roofs3d {
    pub fn new(
        node: &Node,
        observer: &Observer,
        drops_material: InstanceId,
        runtime: &Arc<Runtime>,
    ) -> Option<Self> {
        let painter = Painter::new(observer.viewport.get_viewport_rid())?;
        Some(Self {
            surfaces: Surfaces::new(painter.texture, drops_material, runtime),
            painter,
            knowledge: None,
            tree: node.get_tree_or_null()?,
            scenario: observer.space,
            has_render_thread: !RenderingServer::singleton().is_on_render_thread(),
        })
    }

    /// It is a few frames old, and is followed only while something is heard.
    pub fn covers_observer(&self) -> bool {
        self.knowledge.as_ref().is_some_and(|it| it.reader.is_covered)
    }

    #[inline]
    pub fn follow(
        &mut self,
        need: Option<Need>,
        frame: &DisplayFrame,
        position: Vec3,
        runtime: &Runtime,
    ) {
        let can_paint = self.painter.begin_frame();
        match need {
            Some(need) if can_paint => self.work(need, frame, position),
            Some(_) => {}
            None => self.knowledge = None,
        }
        if can_paint && need.is_none() && frame.is_warming_up {
            self.painter.warm_up();
        }
        let origin = self.knowledge.as_ref().and_then(|it| it.map.origin());
        self.surfaces.follow(origin.filter(|_| need == Some(Need::Shown)), frame.count, runtime);
    }

    fn work(&mut self, need: Need, frame: &DisplayFrame, position: Vec3) {
        let known = self.knowledge.get_or_insert_with(|| Knowledge {
            map: RoofMap::default(),
            grids: Grids::default(),
            reader: Reader::new(self.painter.texture),
            shelters: Vec::new(),
            shelters_key: None,
        });
        let reading_steps =
            if frame.is_heard { known.reader.follow(&known.map, position) } else { 0 };
        let reach_metres =
            if need == Need::OnlyHeard { HEARING_REACH_METRES } else { f32::INFINITY };
        let unknown = known.map.place(position, reach_metres);
        known.follow_shelters(self.scenario);
        let steps = reading_steps + known.grids.work(&mut known.map, &self.tree, self.scenario);
        let mut search =
            Search::new(self.scenario, &known.grids, &known.shelters, &self.painter.cube, steps);
        // Each search waits for a separate render thread, and Godot warns if that is on every frame.
        if !self.has_render_thread || known.map.frame().is_multiple_of(2) {
            known.map.work(&mut search);
        }
        let (shapes, drawn) = search.finish();
        if let Some(origin) = known.map.origin() {
            self.painter.paint(origin, &unknown, &drawn, shapes);
        }
    }
}

impl Knowledge {
    /// A shelter counts at once, since its changes are reported.
    fn follow_shelters(&mut self, scenario: Rid) {
        let revision = volume_registry::with(scenario, |it| it.shelter_revision()).flatten();
        let key = revision.zip(self.map.bounds());
        if std::mem::replace(&mut self.shelters_key, key) == key {
            return;
        }
        let former = std::mem::take(&mut self.shelters);
        if let Some((_, Bounds { min, max })) = key {
            volume_registry::with(scenario, |it| it.shelters_within(min, max, &mut self.shelters));
        }
        self.map.note_new_shelters(&former, &self.shelters);
    }
}
