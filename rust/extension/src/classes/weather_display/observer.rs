//! Where the weather is seen and heard from.

use glam::{Vec2, Vec3};
use godot::classes::{Camera3D, CanvasLayer, Engine, Viewport};
use godot::prelude::*;
use scenery::weather_display::{Land, Screen};

use super::frame::FrameCount;
use super::settings::PictureSettings;
use crate::convert::geometry::{vec2, vec3};
use crate::drivers::{nodes, renderer, space};
use crate::runtime::Runtime;

pub struct Observer {
    pub viewport: Gd<Viewport>,
    /// A world's scenario or a canvas. It is invalid for 3D in a template without that.
    pub space: Rid,
    /// Keeps the space alive, since it takes a few frames to notice that a viewport has another.
    _world: Option<Gd<Resource>>,
    is_2d: bool,
    is_in_editor: bool,
    layer: Option<Gd<CanvasLayer>>,
    camera: Option<Gd<Camera3D>>,
    /// The weather's `observer`. Without one, the camera observes.
    node: Option<Gd<Node>>,
    global_position: StringName,
    settings: PictureSettings,
    is_located: bool,
    /// In metres or in a canvas's pixels. These three are as of [`Self::locate`].
    pub position: Vec3,
    pub camera_position: Option<Vec3>,
    pub screen: Screen,
}

impl Observer {
    /// `None` outside the tree.
    pub fn new(node: &Gd<Node>, is_2d: bool) -> Option<Self> {
        let (viewport, space) = (node.get_viewport()?, space::space_of(node, is_2d));
        let world = match is_2d {
            true => viewport.find_world_2d().map(Gd::upcast),
            false => space.and_then(|_| viewport.find_world_3d()).map(Gd::upcast),
        };
        Some(Self {
            viewport,
            space: space.unwrap_or(Rid::Invalid),
            _world: world,
            is_2d,
            is_in_editor: Engine::singleton().is_editor_hint(),
            layer: space::canvas_layer_of(node).filter(|_| is_2d),
            camera: None,
            node: None,
            global_position: "global_position".into(),
            settings: PictureSettings::default(),
            is_located: false,
            position: Vec3::ZERO,
            camera_position: None,
            screen: Screen::new(Vec2::ZERO, Vec2::ZERO, 0.0),
        })
    }

    pub fn has_same_space(&self, node: &Gd<Node>) -> bool {
        // A layer's canvas is its own for good, and a node that leaves its layer leaves the tree.
        let space = match self.is_2d {
            true if self.layer.is_some() => return true,
            true => self.viewport.find_world_2d().map(|it| it.get_canvas()),
            false => space::space_of(node, false),
        };
        space.unwrap_or(Rid::Invalid) == self.space
    }

    #[inline]
    pub fn begin_frame(&mut self, settings: &PictureSettings, count: FrameCount) {
        if settings.observer != self.settings.observer {
            self.node = nodes::by_id(settings.observer);
        }
        (self.settings, self.is_located) = (*settings, false);
        // A camera can stay current in its own viewport while the cycle turns to another one.
        if count.is_poll() {
            self.camera = None;
        }
    }

    pub fn is_side_view(&self) -> bool {
        self.settings.side_view
    }

    /// Whether a canvas's scale is the author's, and so doesn't follow the zoom.
    pub fn has_fixed_scale(&self) -> bool {
        self.settings.pixels_per_metre > 0.0
    }

    #[inline]
    pub fn land(&self) -> Land {
        let pixels_per_metre = self.screen.pixels_per_metre;
        match (self.is_2d, self.settings.side_view) {
            (false, _) => Land::World,
            (true, false) => Land::FromAbove { pixels_per_metre },
            (true, true) => Land::FromTheSide { pixels_per_metre },
        }
    }

    /// Whether the camera's picture is mixed with those of earlier frames.
    pub fn is_blurred_over_frames(&self) -> bool {
        let viewport = self.camera.as_ref().and_then(|it| it.get_viewport());
        viewport.is_some_and(|it| it.is_using_taa()) && renderer::is_forward_plus()
    }

    /// Whether anything draws the space.
    pub fn is_drawn(&mut self, runtime: &Runtime) -> bool {
        self.locate(runtime);
        self.is_2d || self.camera_position.is_some()
    }

    /// Asks the engine only on the first call of a frame.
    #[inline]
    pub fn locate(&mut self, runtime: &Runtime) {
        if std::mem::replace(&mut self.is_located, true) {
            return;
        }
        let middle = if self.is_2d { self.locate_screen() } else { self.locate_camera(runtime) };
        self.position = self.node_position().unwrap_or(middle);
    }

    #[inline]
    fn locate_camera(&mut self, runtime: &Runtime) -> Vec3 {
        if !self.camera.as_ref().is_some_and(|it| nodes::is_present(it) && it.is_current()) {
            self.camera = self.find_camera(runtime);
        }
        self.camera_position = self.camera.as_ref().map(|it| vec3(it.get_global_position()));
        self.camera_position.unwrap_or_default()
    }

    fn find_camera(&self, runtime: &Runtime) -> Option<Gd<Camera3D>> {
        if !space::has_3d() {
            return None;
        }
        // A cycle in `SCENE_NONE` knows of no camera.
        let of_cycle = runtime.scene.camera().and_then(|it| it.try_cast().ok());
        of_cycle.or_else(|| self.viewport.get_camera_3d())
    }

    fn locate_screen(&mut self) -> Vec3 {
        let (mut corner, mut size) = (self.screen.corner, self.screen.size);
        let layer = self.layer.as_deref();
        if let Some(to_canvas) = space::screen_to_canvas(&self.viewport, layer, self.is_in_editor) {
            let area = to_canvas * self.viewport.get_visible_rect();
            (corner, size) = (vec2(area.position), vec2(area.size));
        }
        self.screen = Screen::new(corner, size, self.settings.pixels_per_metre);
        self.screen.centre().extend(0.0)
    }

    /// Any node with a `global_position` will do, whatever its class.
    #[inline]
    fn node_position(&self) -> Option<Vec3> {
        let node = self.node.as_ref().filter(|it| nodes::is_present(it))?;
        let position = node.get(&self.global_position);
        match position.get_type() {
            VariantType::VECTOR3 => Some(vec3(position.to())),
            VariantType::VECTOR2 => Some(vec2(position.to()).extend(0.0)),
            _ => None,
        }
    }
}
