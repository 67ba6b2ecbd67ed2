//! Applies the volumes of a 2D canvas: the style at the middle of the screen, and dark rooms.

use glam::{DVec3, Vec3};
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{CanvasItem, CanvasLayer, Engine};
use godot::prelude::*;
use scenery::plan::Precision;
use scenery::{SkyView, indoors};
use sky::Viewpoint;

use super::room_light::RoomLight;
use crate::drivers::camera_layers::CameraLayers;
use crate::drivers::node_index::{NodeIndex, NodeKind};
use crate::drivers::nodes;
use crate::drivers::rooms::Rooms;
use crate::drivers::space::{self, Canvas};

/// The engine draws at most 256 lights in a viewport, and a level's own must fit too.
const MOST_ROOMS: usize = 64;
/// Rooms this far outside the screen are dark already, as a share of its diagonal.
const REACH_SHARE: f32 = 0.75;

pub struct Places {
    canvas: Canvas,
    layers: CameraLayers,
    rooms: Rooms,
    lights: Vec<(u64, RoomLight)>,
    spare_lights: Vec<RoomLight>,
}

impl Places {
    pub fn new(canvas: Canvas) -> Self {
        let (layers, rooms) = (CameraLayers::new(0), Rooms::new(canvas.rid));
        Self { canvas, layers, rooms, lights: Vec::new(), spare_lights: Vec::new() }
    }

    pub fn observe(&mut self, ticker: &Node, view: &mut SkyView) -> Viewpoint {
        let (canvas, screen) = (self.canvas, std::cell::OnceCell::new());
        let screen = || *screen.get_or_init(|| screen_in_canvas(ticker, canvas));
        self.rooms.find(MOST_ROOMS, view, screen);
        self.layers.show(canvas.rid, || Some(screen()?.0), view)
    }

    /// `shade` is the light in the shadows outside, or `None` if the canvas isn't lit.
    pub fn apply(&mut self, ticker: &Node, shade: Option<DVec3>, precision: Precision) {
        let (Some(shade), canvas) = (shade.filter(|_| self.rooms.exist()), self.canvas) else {
            self.spare_lights.clear();
            return self.lights.clear();
        };
        if self.lights.is_empty() && self.spare_lights.is_empty() {
            self.spare_lights = lights_before_lamps(ticker, canvas);
        }
        let (lights, spares) = (&mut self.lights, &mut self.spare_lights);
        for (room, light) in self.rooms.pair_with(lights, spares, || RoomLight::new(canvas)) {
            light.fit(room.shape);
            light.shine(indoors::light(room.color, shade), canvas.is_linear, precision);
        }
        for light in &mut self.spare_lights {
            light.turn_off();
        }
    }
}

/// A room's light wipes out the lights that joined the canvas before it. So all that may ever be
/// needed are made at once, and the level's lamps are taken off the canvas meanwhile.
fn lights_before_lamps(ticker: &Node, canvas: Canvas) -> Vec<RoomLight> {
    let found =
        ticker.get_tree_or_null().map(|tree| NodeIndex::nodes(&tree, NodeKind::PointLight2D));
    let lamps = found.into_iter().flatten().filter_map(|it| it.try_cast::<CanvasItem>().ok());
    let mut lamps: Vec<_> = lamps.filter(|lamp| lamp.get_canvas() == canvas.rid).collect();
    let mut notify = |what| {
        for lamp in lamps.iter_mut().filter(|lamp| nodes::is_present(lamp)) {
            lamp.notify(what);
        }
    };
    notify(CanvasItemNotification::EXIT_CANVAS);
    let lights = (0..MOST_ROOMS).map(|_| RoomLight::new(canvas)).collect();
    notify(CanvasItemNotification::ENTER_CANVAS);
    lights
}

/// The middle of the screen, and how far from it rooms matter.
fn screen_in_canvas(ticker: &Node, canvas: Canvas) -> Option<(Vec3, f32)> {
    let viewport = ticker.get_viewport()?;
    let (layer, is_editor) =
        (nodes::by_id::<CanvasLayer>(canvas.owner), Engine::singleton().is_editor_hint());
    let to_canvas = space::screen_to_canvas(&viewport, layer.as_deref(), is_editor)?;
    let screen = viewport.get_visible_rect();
    let (middle, diagonal) = (to_canvas * screen.center(), to_canvas.basis_xform(screen.size));
    Some((Vec3::new(middle.x, middle.y, 0.0), REACH_SHARE * diagonal.length()))
}
