//! Draws rain, snow, fog and bolts on a canvas, where the cycle's tint and a game's lamps light them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use godot::classes::RenderingServer;
use godot::prelude::*;
use scenery::weather_display::{Drops2d, NearShelters, RoofColumns, Screen};

use super::frame::DisplayFrame;
use super::observer::Observer;
use super::rendering::{self, BoltMesh};
use super::roofs_2d::RoofRay;
use crate::classes::own_material::{OwnMaterial, Uniform};
use crate::convert::geometry::{vec2, vector2, vector3};
use crate::drivers::renderer::OwnedRid;
use crate::drivers::volume_registry;
use crate::runtime::Runtime;

const FRONT_Z: i32 = 4000;
/// Just in front of a `DayNightSky2D`.
const BACKDROP_LAYER: i32 = -127;
/// The fog reaches this far beyond the screen, since a camera may move after the weather has.
const FOG_MARGIN_METRES: f32 = 2.0;
/// Large enough for a shader to place the vertices anywhere.
const EVERYWHERE: Rect2 = Rect2::new(Vector2::splat(-1e7), Vector2::splat(2e7));

/// The fields are dropped in order, so that the renderer never holds what has been freed.
pub struct Picture2d {
    near_drops: DropLayer,
    /// In a side view, these fall behind the world.
    far_drops: DropLayer,
    fog: Fog,
    bolt: BoltPicture,
    _drops_mesh: OwnedRid,
    node: Gd<Node>,
    motion: Drops2d,
    shelters: NearShelters,
    /// They are followed only in a side view, while drops fall or the weather is heard.
    roofs: Option<(Box<RoofColumns>, Option<RoofRay>)>,
}

impl Picture2d {
    pub fn new(node: &Gd<Node>, observer: &Observer) -> Option<Self> {
        let (canvas, drops_mesh) = (observer.space, rendering::quads(Drops2d::MOST));
        let item = |name, mesh: &OwnedRid, z_index| {
            Some(Item::new(canvas, mesh.rid(), rendering::load_material(name)?, z_index))
        };
        let (fog_mesh, bolt_mesh) = (rendering::quads(1), BoltMesh::new());
        let far_drops = DropLayer::new(item("drops_2d", &drops_mesh, -FRONT_Z)?);
        far_drops.item.material.set("is_far", true);
        Some(Self {
            near_drops: DropLayer::new(item("drops_2d", &drops_mesh, FRONT_Z)?),
            far_drops,
            fog: Fog::new(item("fog_2d", &fog_mesh, FRONT_Z - 1)?, fog_mesh),
            bolt: BoltPicture::new(item("bolt_2d", &bolt_mesh.mesh, FRONT_Z + 1)?, bolt_mesh),
            _drops_mesh: drops_mesh,
            node: node.clone(),
            motion: Drops2d::default(),
            shelters: NearShelters::default(),
            roofs: None,
        })
    }

    pub fn has_roof_over(&self, point: Vec3) -> bool {
        self.roofs.as_ref().is_some_and(|(columns, _)| columns.covers(point.xy()))
    }

    /// Returns whether it needs the next step too.
    pub fn step_physics(&mut self, observer: &Observer) -> bool {
        let Some((columns, ray)) = &mut self.roofs else { return false };
        let mut physics =
            ray.as_ref().and_then(|_| observer.viewport.find_world_2d()?.get_direct_space_state());
        let find_roof = |from, to| ray.as_mut()?.find_roof(physics.as_mut()?, from, to);
        if columns.follow(&observer.screen, find_roof) {
            self.near_drops.set_roofs(columns);
        }
        true
    }

    pub fn show(&mut self, frame: &DisplayFrame, observer: &mut Observer, runtime: &Runtime) {
        let outdoor_share = 1.0 - frame.indoor_share;
        let amount = frame.drop_amount * outdoor_share;
        let has_drops = frame.weather.density * amount > 0.0;
        let fog_thickness = frame.weather.fog_thickness * outdoor_share;
        let is_side_view = observer.is_side_view();
        self.near_drops.item.set_visible(has_drops || frame.is_warming_up);
        self.far_drops.item.set_visible(has_drops && is_side_view);
        self.fog.item.set_visible(fog_thickness > 0.0 || frame.is_warming_up);
        self.set_following_roofs((has_drops || frame.is_heard) && is_side_view);
        let has_layers = self.near_drops.item.is_visible || self.fog.item.is_visible;
        if has_layers || frame.bolt.is_some() || frame.is_heard {
            observer.locate(runtime);
        }
        self.bolt.show(frame, observer, outdoor_share);
        if !has_layers {
            return;
        }

        let screen = &observer.screen;
        self.follow_shelters(observer.space, screen);
        self.motion.advance(&frame.weather, screen, frame.delta_seconds);
        let count = Drops2d::count(&frame.weather, amount, screen);
        let state = Vector3::new(count, frame.weather.snow_share, screen.pixels_per_metre);
        for layer in [&mut self.near_drops, &mut self.far_drops] {
            layer.show(state, &self.motion, screen, is_side_view);
        }
        self.fog.show(fog_thickness, &self.motion, screen);
    }

    fn set_following_roofs(&mut self, follows: bool) {
        if !follows {
            self.roofs = None;
        } else if self.roofs.is_none() {
            let (columns, _) = self.roofs.insert((Box::default(), RoofRay::new()));
            self.near_drops.set_roofs(columns);
            self.node.set_physics_process(true);
        }
    }

    fn follow_shelters(&mut self, canvas: Rid, screen: &Screen) {
        let is_new = volume_registry::with(canvas, |it| self.shelters.follow(Some(it), screen));
        if is_new.unwrap_or_else(|| self.shelters.follow(None, screen)) {
            let rows: PackedVector3Array = self.shelters.rows().map(vector3).collect();
            for item in [&self.near_drops.item, &self.far_drops.item, &self.fog.item] {
                item.material.set("shelter_count", rows.len() as i64 / 2);
                item.material.set("shelter_rows", rows.clone());
            }
        }
    }
}

/// Something on a canvas whose shader places its vertices.
struct Item {
    item: OwnedRid,
    material: OwnMaterial,
    is_visible: bool,
}

impl Item {
    /// It starts hidden.
    fn new(canvas: Rid, mesh: Rid, material: OwnMaterial, z_index: i32) -> Self {
        let mut server = RenderingServer::singleton();
        let item = OwnedRid::new(server.canvas_item_create(), &server);
        server.canvas_item_set_parent(item.rid(), canvas);
        server.canvas_item_set_visible(item.rid(), false);
        server.canvas_item_set_material(item.rid(), material.rid());
        server.canvas_item_set_z_index(item.rid(), z_index);
        server.canvas_item_set_custom_rect_ex(item.rid(), true).rect(EVERYWHERE).done();
        server.canvas_item_add_mesh(item.rid(), mesh);
        Self { item, material, is_visible: false }
    }

    #[inline]
    fn set_visible(&mut self, is_visible: bool) {
        if std::mem::replace(&mut self.is_visible, is_visible) != is_visible {
            RenderingServer::singleton().canvas_item_set_visible(self.item.rid(), is_visible);
        }
    }
}

struct DropLayer {
    item: Item,
    state: Uniform<Vector3>,
    seconds: Uniform<f32>,
    area: Uniform<Rect2>,
    travel: Uniform<Vector4>,
    rain_direction: Uniform<Vector2>,
    is_side_view: Uniform<bool>,
}

impl DropLayer {
    fn new(item: Item) -> Self {
        let material = &item.material;
        Self {
            state: material.uniform("state"),
            seconds: material.uniform("seconds"),
            area: material.uniform("box"),
            travel: material.uniform("travel"),
            rain_direction: material.uniform("rain_direction"),
            is_side_view: material.uniform("is_side_view"),
            item,
        }
    }

    fn show(&mut self, state: Vector3, motion: &Drops2d, screen: &Screen, is_side_view: bool) {
        if !self.item.is_visible {
            return;
        }
        let (size, rain, snow) = (screen.repeat_size(), motion.rain_travel, motion.snow_travel);
        self.state.set(state);
        self.seconds.set(motion.seconds());
        self.area.set(rectangle(screen.centre() - size / 2.0, size));
        self.travel.set(Vector4::new(rain.x, rain.y, snow.x, snow.y));
        self.rain_direction.set(vector2(motion.rain_direction));
        self.is_side_view.set(is_side_view);
    }

    fn set_roofs(&self, columns: &RoofColumns) {
        self.item.material.set("roof_heights", PackedFloat32Array::from(columns.heights()));
    }
}

struct Fog {
    item: Item,
    _mesh: OwnedRid,
    area: Uniform<Rect2>,
    state: Uniform<Vector3>,
}

impl Fog {
    fn new(item: Item, mesh: OwnedRid) -> Self {
        let (area, state) = (item.material.uniform("screen"), item.material.uniform("state"));
        Self { item, _mesh: mesh, area, state }
    }

    fn show(&mut self, thickness: f32, motion: &Drops2d, screen: &Screen) {
        if self.item.is_visible {
            let margin = FOG_MARGIN_METRES * screen.pixels_per_metre;
            self.area.set(rectangle(screen.corner, screen.size).grow(margin));
            self.state.set(Vector3::new(thickness, motion.seconds(), screen.pixels_per_metre));
        }
    }
}

struct BoltPicture {
    item: Item,
    mesh: BoltMesh,
    /// The canvas behind the world, which a side view's bolt is on.
    backdrop: Option<OwnedRid>,
    state: Uniform<Vector4>,
    opacity: Uniform<f32>,
}

impl BoltPicture {
    fn new(item: Item, mesh: BoltMesh) -> Self {
        let (state, opacity) = (item.material.uniform("state"), item.material.uniform("opacity"));
        Self { item, mesh, backdrop: None, state, opacity }
    }

    /// A side view has it behind the world. From above, it shows only if it strikes near the screen.
    fn show(&mut self, frame: &DisplayFrame, observer: &Observer, outdoor_share: f32) {
        let shown = frame.bolt.filter(|_| outdoor_share > 0.0);
        let shown = shown.or(frame.is_warming_up.then_some(BoltMesh::UNSEEN));
        self.item.set_visible(shown.is_some());
        let Some((bolt, brightness)) = shown else { return };
        self.follow_canvas(observer);
        self.mesh.shape(bolt);
        let (foot, height) = match observer.is_side_view() {
            true => {
                let window = vec2(observer.viewport.get_visible_rect().size);
                bolt.on_backdrop(&observer.screen, window)
            }
            false => bolt.on_canvas(&observer.screen),
        };
        self.state.set(Vector4::new(foot.x, foot.y, height, brightness));
        self.opacity.set(outdoor_share);
    }

    fn follow_canvas(&mut self, observer: &Observer) {
        if observer.is_side_view() == self.backdrop.is_some() {
            return;
        }
        let mut server = RenderingServer::singleton();
        let backdrop = observer.is_side_view().then(|| {
            let (canvas, viewport) = (server.canvas_create(), observer.viewport.get_viewport_rid());
            server.viewport_attach_canvas(viewport, canvas);
            server.viewport_set_canvas_stacking(viewport, canvas, BACKDROP_LAYER, 0);
            OwnedRid::new(canvas, &server)
        });
        let canvas = backdrop.as_ref().map_or(observer.space, |it| it.rid());
        server.canvas_item_set_parent(self.item.item.rid(), canvas);
        self.backdrop = backdrop;
    }
}

fn rectangle(corner: Vec2, size: Vec2) -> Rect2 {
    Rect2::new(vector2(corner), vector2(size))
}
