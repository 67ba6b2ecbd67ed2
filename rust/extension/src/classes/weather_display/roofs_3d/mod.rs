//! Keeps the map of roofs round the observer, for the drops, the surfaces and the sound.
//!
//! `scenery::weather_display::roof_map` decides what to do in each frame. Here the world is searched,
//! the map is drawn, and shaders are given it.

mod draw_order;
mod edits;
mod exemptions;
mod grids;
mod materials;
mod motion;
mod names;
mod overhead;
mod painter;
mod reader;
mod roles;
mod search;
mod shapes;
mod surfaces;

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use godot::classes::{GeometryInstance3D, RenderingServer};
use godot::prelude::*;
use scenery::Shelter;
use scenery::weather_display::Bounds;
use scenery::weather_display::roof_map::RoofMap;

use super::frame::{DisplayFrame, FrameCount};
use super::observer::Observer;
use crate::drivers::node_index::{NodeIndex, NodeKind};
use crate::drivers::own_material::OwnMaterial;
use crate::drivers::{nodes, volume_registry};
use crate::runtime::Runtime;
use draw_order::DrawOrder;
use exemptions::Exemptions;
use grids::Grids;
use motion::Motion;
pub use overhead::Overhead;
use painter::Painter;
use reader::Reader;
use search::Search;
use shapes::Shapes;
use surfaces::Surfaces;

/// While only the sound needs the map, it is kept this far round the observer.
const HEARING_REACH_METRES: f32 = 4.0;
/// Under a high roof, the open air may be this far to one side.
const BURIED_REACH_METRES: f32 = 48.0;
/// A vehicle over the observer is looked for on one frame in this many.
const VEHICLE_FRAMES: u64 = 6;
/// The level's materials are looked at anew after this many frames.
const MATERIAL_FRAMES: u32 = 256;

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
    exemptions: Exemptions,
    /// `None` while no weather lies on the level.
    draw_order: Option<DrawOrder>,
    painter: Painter,
    overhead: Overhead,
    motion: Motion,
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
    /// The mesh that is the roof of the observer's vehicle.
    vehicle: Option<Gd<GeometryInstance3D>>,
    /// Those on the map, and the revision and the map's bounds for which they were listed.
    shelters: Vec<Shelter>,
    shelters_key: Option<(u64, Bounds)>,
}

impl Roofs3d {
    pub fn new(
        node: &Node,
        observer: &Observer,
        own_materials: Vec<InstanceId>,
        runtime: &Arc<Runtime>,
    ) -> Option<Self> {
        let painter = Painter::new(observer.viewport.get_viewport_rid())?;
        Some(Self {
            surfaces: Surfaces::new(painter.texture, own_materials, runtime),
            exemptions: Exemptions::new(),
            draw_order: None,
            overhead: Overhead::default(),
            motion: Motion::new(),
            painter,
            knowledge: None,
            tree: node.get_tree_or_null()?,
            scenario: observer.space,
            has_render_thread: !RenderingServer::singleton().is_on_render_thread(),
        })
    }

    /// It is a few frames old, and is followed only while something is heard.
    pub fn covers_observer(&self) -> bool {
        self.knowledge.as_ref().is_some_and(|it| it.reader.is_covered || it.vehicle.is_some())
    }

    /// See [`cover::exposure`](scenery::weather_display::cover::exposure).
    #[inline]
    pub fn exposure(&self) -> f32 {
        self.knowledge.as_ref().map_or(1.0, |it| it.reader.exposure)
    }

    /// The room in the observer's vehicle, where it is drawn in this frame.
    #[inline]
    pub fn world_to_cabin(&self) -> Option<Affine3A> {
        let mut vehicle =
            self.knowledge.as_ref()?.vehicle.as_ref().filter(|it| nodes::is_present(it))?.clone();
        let place = vehicle.get_global_transform_interpolated();
        overhead::world_to_cabin(&vehicle, &place)
    }

    /// See [`Exemptions::mark`].
    pub fn mark(&self) -> Option<&OwnMaterial> {
        self.exemptions.mark()
    }

    /// Has every roof drawn again.
    pub fn refresh(&mut self) {
        self.overhead.refresh();
        if let Some(known) = &mut self.knowledge {
            known.map.note_change(&Bounds::EVERYWHERE);
        }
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
        self.motion.frame += 1;
        let covers = frame.covers_surfaces && need == Some(Need::Shown);
        self.exemptions.follow(covers, frame.count, &self.tree, self.scenario);
        self.follow_draw_order(covers, frame.count);
        match need {
            Some(need) if can_paint => self.work(need, frame, position),
            Some(_) => {}
            None => self.knowledge = None,
        }
        if can_paint && need.is_none() && frame.is_warming_up {
            self.painter.warm_up(&self.overhead.edits);
        }
        let origin = self.knowledge.as_ref().and_then(|it| it.map.origin());
        let covering = covers.then(|| self.exemptions.mark().map(OwnMaterial::rid));
        self.surfaces.follow(
            origin.filter(|_| need == Some(Need::Shown)),
            covering,
            frame.count,
            runtime,
        );
    }

    #[inline]
    fn follow_draw_order(&mut self, covers: bool, count: FrameCount) {
        let is_new = covers && self.draw_order.is_none();
        if !covers {
            self.draw_order = None;
        } else if is_new || count.is_poll() {
            let order = self.draw_order.get_or_insert_default();
            if count.is_every(MATERIAL_FRAMES) {
                order.look_again();
            }
            for grid in NodeIndex::nodes(&self.tree, NodeKind::GridMap) {
                order.note(&grid);
            }
        }
    }

    fn work(&mut self, need: Need, frame: &DisplayFrame, position: Vec3) {
        let known = self.knowledge.get_or_insert_with(|| Knowledge {
            map: RoofMap::default(),
            grids: Grids::default(),
            reader: Reader::new(self.painter.texture),
            vehicle: None,
            shelters: Vec::new(),
            shelters_key: None,
        });
        // Lightning doesn't flash deep underground.
        let reads = frame.is_heard || frame.weather.is_storm;
        let reading_steps = if reads { known.reader.follow(&known.map, position) } else { 0 };
        if !reads {
            // The observer may leave the mine meanwhile.
            known.reader.exposure = 1.0;
        }
        let reach_metres = match need {
            Need::OnlyHeard if known.reader.exposure < 1.0 => BURIED_REACH_METRES,
            Need::OnlyHeard => HEARING_REACH_METRES,
            _ => f32::INFINITY,
        };
        let unknown = known.map.place(position, reach_metres);
        known.follow_shelters(self.scenario);
        let steps = reading_steps + known.grids.work(&mut known.map, &self.tree, self.scenario);
        if known.map.frame().is_multiple_of(VEHICLE_FRAMES) && position.is_finite() {
            known.vehicle = self.overhead.vehicle_over(position, &mut self.motion, self.scenario);
        }
        let shapes = (&self.painter.cube, Shapes::new(&self.overhead.edits));
        let actors = (&mut self.motion, &mut self.exemptions);
        let mut search = Search::new(
            self.scenario,
            &known.grids,
            &known.shelters,
            shapes,
            actors,
            self.draw_order.as_mut(),
            steps,
        );
        // Each search waits for a separate render thread, and Godot warns if that is on every frame.
        if !self.has_render_thread || known.map.frame().is_multiple_of(2) {
            known.map.work(&mut search);
        }
        let (shapes, drawn) = search.finish();
        if let Some(origin) = known.map.origin() {
            let window = known.map.window().unwrap_or_default().as_vec2();
            self.painter.paint(Vec3::new(window.x, origin.y, window.y), &unknown, &drawn, shapes);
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
