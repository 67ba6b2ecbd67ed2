//! What `DayNightSky2D` forwards to.

use std::sync::{Arc, Weak};

use glam::Vec2;
use godot::classes::control::MouseFilter;
use godot::classes::notify::ObjectNotification;
use godot::classes::{
    CanvasLayer, ColorRect, Engine, Material, ProjectSettings, RenderingServer, Viewport,
};
use godot::prelude::*;
use scenery::SideView;

use crate::classes::internal_nodes::ensure_child;
use crate::classes::node::{DayNightCycle, runtime_of_cycle};
use crate::classes::script_core::{self, owner};
use crate::classes::shared_cache::SharedCache;
use crate::convert::geometry::{vec2, vector2};
use crate::drivers::nodes::set_connected;
use crate::drivers::own_material::{OwnMaterial, Uniform};
use crate::drivers::{SceneMode, renderer};
use crate::lock::Lock;
use crate::runtime::Runtime;

const PICTURE_NAME: &str = "DayNightSky2DPicture";

thread_local! {
    static SKIES: SharedCache<Lock<State>> = const { SharedCache::new() };
}

/// The inside of a `DayNightSky2D`, which is not for games.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool)]
pub struct DayNightSky2DCore {
    #[var(usage_flags = [STORAGE])]
    owner_id: i64,
    state: Arc<Lock<State>>,
    base: Base<RefCounted>,
}

#[derive(Default)]
struct State {
    view: SideView,
    field_of_view_radians: f32,
    disc_scale: f32,
    /// Of the cycle that feeds the picture's material.
    runtime: Weak<Runtime>,
    placement: Option<Placement>,
    picture: Option<SkyRect>,
}

/// Where the node is drawn, while it is in the tree.
struct Placement {
    layer: Gd<CanvasLayer>,
    viewport: Gd<Viewport>,
    is_editor: bool,
}

/// The hidden child that fills the screen.
struct SkyRect {
    rectangle: Gd<ColorRect>,
    material: OwnMaterial,
    is_shown: bool,
    size: Vector2,
    size_pixels: Uniform<Vector2>,
    horizon_pixels: Uniform<f32>,
    cloud_shift_pixels: Uniform<f32>,
    facing: Uniform<Vector2>,
    pixel_size: Uniform<f32>,
    field_of_view_radians: Uniform<f32>,
    disc_scale: Uniform<f32>,
    is_linear: Uniform<bool>,
}

#[godot_api]
impl IRefCounted for DayNightSky2DCore {
    fn on_notification(&mut self, what: ObjectNotification) {
        script_core::refill_after_reload(what, self.owner_id);
    }
}

#[godot_api]
impl DayNightSky2DCore {
    #[func]
    fn create(sky: Gd<CanvasLayer>) -> Gd<Self> {
        let owner_id = sky.instance_id().to_i64();
        Gd::from_init_fn(|base| Self { owner_id, state: Arc::default(), base })
    }

    /// Gives the node its picture, with a copy of this material. Call it once.
    #[func]
    fn add_picture(&self, material: Gd<Material>) {
        let picture = owner(self.owner_id).and_then(|sky| SkyRect::under(sky, &material));
        self.state.lock().picture = picture;
    }

    #[func]
    fn set_properties(
        &self,
        horizon: f32,
        parallax: Vector2,
        pixel_size: i64,
        field_of_view_degrees: f32,
        disc_scale: f32,
    ) {
        let mut state = self.state.lock();
        state.view = SideView { horizon, parallax: vec2(parallax), pixel_size };
        state.field_of_view_radians = field_of_view_degrees.to_radians();
        state.disc_scale = disc_scale;
    }

    #[func(gd_self)]
    fn set_cycle(this: Gd<Self>, cycle: Option<Gd<DayNightCycle>>) {
        let (shared, new) = (this.bind().state.clone(), cycle.as_ref().map(runtime_of_cycle));
        let mut state = shared.lock();
        let former = state.runtime.upgrade();
        state.runtime = new.as_ref().map(Arc::downgrade).unwrap_or_default();
        let material = state.picture.as_ref().map(|it| it.material.id());
        drop(state);
        for (runtime, is_attached) in [(former, false), (new, true)] {
            if let Some((runtime, material)) = runtime.zip(material) {
                runtime.scene.attach_material(material, is_attached);
            }
        }
        Self::update_warnings(&this);
        Self::follow_view(this);
    }

    #[func(gd_self)]
    fn set_in_tree(this: Gd<Self>, is_in_tree: bool) {
        let Some(layer) = owner::<CanvasLayer>(this.bind().owner_id) else { return };
        let (follow_view, is_editor) =
            (this.callable("follow_view"), Engine::singleton().is_editor_hint());
        // Unlike `_process`, this comes after the camera has moved, and in a paused tree too.
        set_connected(&RenderingServer::singleton(), "frame_pre_draw", &follow_view, is_in_tree);
        // An idle editor draws nothing until something has changed.
        if is_editor && let Some(tree) = layer.get_tree_or_null() {
            set_connected(&tree, "process_frame", &follow_view, is_in_tree);
        }
        let viewport = layer.get_viewport().filter(|_| is_in_tree);
        this.bind().state.lock().placement =
            viewport.map(|viewport| Placement { layer, viewport, is_editor });
    }

    #[func(gd_self)]
    fn follow_view(this: Gd<Self>) {
        let core_id = this.instance_id_unchecked();
        let shared = SKIES.with(|it| it.get_or_insert(core_id, || this.bind().state.clone()));
        let runtime = shared.lock().runtime.upgrade();
        let facing = runtime.filter(|it| it.scene.settings().mode != SceneMode::None).map(|it| {
            it.read(|cycle| SideView::facing(cycle.place().latitude, cycle.place().north_degrees))
        });
        let has_come_or_gone = shared.lock().show(facing);
        if has_come_or_gone {
            Self::update_warnings(&this);
        }
    }

    #[func]
    fn get_horizon_pixels(&self) -> f32 {
        let State { view, placement, .. } = &*self.state.lock();
        placement.as_ref().map_or(0.0, |it| view.horizon_pixels(it.size().y, it.world_shift()))
    }

    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        let runtime = self.state.lock().runtime.upgrade();
        if runtime.is_some_and(|it| it.scene.settings().mode == SceneMode::None) {
            return [GString::from("The cycle draws no sky. Set its Scene Mode to 2D.")].into();
        }
        PackedStringArray::new()
    }
}

impl DayNightSky2DCore {
    fn update_warnings(this: &Gd<Self>) {
        let owner_id = this.bind().owner_id;
        if let Some(mut sky) = owner::<Node>(owner_id) {
            sky.update_configuration_warnings();
        }
    }
}

impl State {
    /// `facing` is `None` if no cycle feeds the sky. Returns whether the picture has come or gone.
    fn show(&mut self, facing: Option<Vec2>) -> bool {
        let Some(picture) = &mut self.picture else { return false };
        let has_come_or_gone = picture.is_shown != facing.is_some();
        if has_come_or_gone && picture.rectangle.is_instance_valid() {
            picture.is_shown = facing.is_some();
            picture.rectangle.set_visible(picture.is_shown);
        }
        let placement = self.placement.as_ref().filter(|it| it.layer.is_visible());
        if let Some((placement, facing)) = placement.zip(facing) {
            let (size, shift) = (placement.size(), placement.world_shift());
            if size != picture.size && picture.rectangle.is_instance_valid() {
                picture.size = size;
                picture.rectangle.set_size(size);
            }
            let view = self.view;
            picture.size_pixels.set(size);
            picture.horizon_pixels.set(view.horizon_pixels(size.y, shift));
            picture.cloud_shift_pixels.set(view.cloud_shift_pixels(shift));
            picture.facing.set(vector2(facing));
            picture.pixel_size.set(view.pixel_size as f32);
            picture.field_of_view_radians.set(self.field_of_view_radians);
            picture.disc_scale.set(self.disc_scale);
            picture.is_linear.set(renderer::has_linear_canvas(&placement.viewport));
        }
        has_come_or_gone
    }
}

impl Placement {
    /// In the editor's 2D view, that of the game's window.
    fn size(&self) -> Vector2 {
        if !self.is_editors_view() {
            return self.viewport.get_visible_rect().size;
        }
        let [x, y] = ["width", "height"].map(|side| {
            let setting = format!("display/window/size/viewport_{side}");
            ProjectSettings::singleton().get_setting(&setting).try_to_relaxed().unwrap_or_default()
        });
        Vector2::new(x, y)
    }

    fn is_editors_view(&self) -> bool {
        let edited_view = || self.layer.get_tree_or_null()?.get_edited_scene_root()?.get_viewport();
        self.is_editor && edited_view().as_ref() == Some(&self.viewport)
    }

    /// How far the camera has moved the world on the screen.
    fn world_shift(&self) -> Vec2 {
        vec2(self.viewport.get_canvas_transform().origin)
    }
}

impl SkyRect {
    fn under(mut sky: Gd<Node>, material: &Gd<Material>) -> Option<Self> {
        let material = OwnMaterial::copy_of(material)?;
        let child = ensure_child::<ColorRect>(&mut sky, PICTURE_NAME);
        let mut rectangle = child.try_cast::<ColorRect>().ok()?;
        rectangle.set_mouse_filter(MouseFilter::IGNORE);
        rectangle.set_material(material.resource());
        rectangle.hide();
        Some(Self {
            rectangle,
            is_shown: false,
            size: Vector2::ZERO,
            size_pixels: material.uniform("size_pixels"),
            horizon_pixels: material.uniform("horizon_pixels"),
            cloud_shift_pixels: material.uniform("cloud_shift_pixels"),
            facing: material.uniform("facing"),
            pixel_size: material.uniform("pixel_size"),
            field_of_view_radians: material.uniform("field_of_view_radians"),
            disc_scale: material.uniform("disc_scale"),
            is_linear: material.uniform("is_linear"),
            material,
        })
    }
}
