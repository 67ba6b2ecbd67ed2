//! Draws rain, snow, fog and bolts on a canvas, where the cycle's tint and a game's lamps light them.
//! It also switches the weather on the ground on and off.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use godot::classes::RenderingServer;
use godot::classes::rendering_server::MultimeshTransformFormat;
use godot::prelude::*;
use scenery::weather_display::{Drops2d, NearShelters, RoofColumns, Screen};

use super::frame::DisplayFrame;
use super::ground_2d::Ground2d;
use super::observer::Observer;
use super::rendering::{self, BoltMesh, DROPS_PER_BATCH};
use super::roofs_2d::RoofRay;
use crate::convert::geometry::{vec2, vector2, vector3};
use crate::drivers::nodes::SKY_2D_LAYER;
use crate::drivers::own_material::{OwnMaterial, Uniform};
use crate::drivers::renderer::OwnedRid;
use crate::drivers::shader_mesh;
use crate::drivers::volume_registry;
use crate::runtime::Runtime;

const FRONT_Z: i32 = 4000;
const BACKDROP_LAYER: i32 = SKY_2D_LAYER + 1;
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
    /// It draws nothing that shows, and only warms the ground's shader up.
    ground_sample: Item,
    ground: Ground2d,
    batches: DropBatches,
    node: Gd<Node>,
    motion: Drops2d,
    shelters: NearShelters,
    /// They are followed only in a side view, while drops fall or the weather is heard.
    roofs: Option<(Box<RoofColumns>, Option<RoofRay>)>,
}

impl Picture2d {
    pub fn new(node: &Gd<Node>, observer: &Observer, runtime: &Arc<Runtime>) -> Option<Self> {
        let item =
            |name, z_index| Some(Item::new(observer.space, OwnMaterial::load(name)?, z_index));
        let batches = DropBatches::new();
        let far_drops = DropLayer::new(item("drops_2d", -FRONT_Z)?, &batches);
        far_drops.item.material.set("is_far", true);
        let ground_sample = item("ground_2d", FRONT_Z)?;
        ground_sample.add_unseen_shapes();
        Some(Self {
            near_drops: DropLayer::new(item("drops_2d", FRONT_Z)?, &batches),
            far_drops,
            fog: Fog::new(item("fog_2d", FRONT_Z - 1)?),
            bolt: BoltPicture::new(item("bolt_2d", FRONT_Z + 1)?),
            ground_sample,
            ground: Ground2d::new(OwnMaterial::load("ground_2d")?, node, observer, runtime),
            batches,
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
        let is_ground_covered = frame.covers_surfaces && frame.weather.is_ground_covered;
        let has_ground = is_ground_covered && outdoor_share > 0.0 && !is_side_view;
        self.ground.set_on(has_ground);
        self.ground_sample.set_visible(frame.is_warming_up);
        let has_layers = self.near_drops.item.is_visible || self.fog.item.is_visible || has_ground;
        if has_layers || frame.bolt.is_some() || frame.is_heard {
            observer.locate(runtime);
        }
        self.bolt.show(frame, observer, outdoor_share);
        if !has_layers {
            return;
        }

        let screen = &observer.screen;
        self.follow_shelters(observer.space, screen);
        self.ground.follow_level(frame, observer);
        self.motion.advance(&frame.weather, screen, frame.delta_seconds);
        let count = Drops2d::count(&frame.weather, amount, screen);
        self.batches.make_room_for(count);
        for layer in [&mut self.near_drops, &mut self.far_drops] {
            layer.show(count, frame.weather.snow_share, &self.motion, screen, is_side_view);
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
            let items = [&self.near_drops.item, &self.far_drops.item, &self.fog.item];
            for material in items.map(|it| &it.material).into_iter().chain([self.ground.material()])
            {
                material.set("shelter_count", rows.len() as i64 / 2);
                material.set("shelter_rows", rows.clone());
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
    /// It starts hidden and empty.
    fn new(canvas: Rid, material: OwnMaterial, z_index: i32) -> Self {
        let mut server = RenderingServer::singleton();
        let item = OwnedRid::new(server.canvas_item_create(), &server);
        server.canvas_item_set_parent(item.rid(), canvas);
        server.canvas_item_set_visible(item.rid(), false);
        server.canvas_item_set_material(item.rid(), material.rid());
        server.canvas_item_set_z_index(item.rid(), z_index);
        server.canvas_item_set_custom_rect_ex(item.rid(), true).rect(EVERYWHERE).done();
        Self { item, material, is_visible: false }
    }

    fn add_mesh(&self, mesh: &OwnedRid) {
        RenderingServer::singleton().canvas_item_add_mesh(self.item.rid(), mesh.rid());
    }

    /// A rectangle, as tiles and sprites are drawn, and a polygon. Each has a shader of its own.
    fn add_unseen_shapes(&self) {
        let (mut server, item) = (RenderingServer::singleton(), self.item.rid());
        server.canvas_item_add_rect(
            item,
            Rect2::new(Vector2::ZERO, Vector2::ONE),
            Color::TRANSPARENT_BLACK,
        );
        let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::DOWN];
        server.canvas_item_add_polygon(item, &corners.into(), &[Color::TRANSPARENT_BLACK].into());
    }

    #[inline]
    fn set_visible(&mut self, is_visible: bool) {
        if std::mem::replace(&mut self.is_visible, is_visible) != is_visible {
            RenderingServer::singleton().canvas_item_set_visible(self.item.rid(), is_visible);
        }
    }
}

/// The quads of both layers of drops. Only the batches that have a drop are drawn.
struct DropBatches {
    multimesh: OwnedRid,
    _mesh: OwnedRid,
    drawn_count: Option<u32>,
}

impl DropBatches {
    fn new() -> Self {
        let (mut server, mesh) =
            (RenderingServer::singleton(), shader_mesh::quads(DROPS_PER_BATCH));
        let multimesh = OwnedRid::new(server.multimesh_create(), &server);
        let count = Drops2d::MOST.div_ceil(DROPS_PER_BATCH);
        let identities = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0].repeat(count as usize);
        let format = MultimeshTransformFormat::TRANSFORM_2D;
        server.multimesh_allocate_data(multimesh.rid(), count as i32, format);
        server.multimesh_set_mesh(multimesh.rid(), mesh.rid());
        server.multimesh_set_buffer(multimesh.rid(), &identities.as_slice().into());
        Self { multimesh, _mesh: mesh, drawn_count: None }
    }

    fn make_room_for(&mut self, drop_count: f32) {
        let count = rendering::batches_for(drop_count);
        if self.drawn_count.replace(count) != Some(count) {
            RenderingServer::singleton()
                .multimesh_set_visible_instances(self.multimesh.rid(), count as i32);
        }
    }
}

struct DropLayer {
    item: Item,
    drop_count: Uniform<f32>,
    snow_share: Uniform<f32>,
    pixels_per_metre: Uniform<f32>,
    seconds: Uniform<f32>,
    area: Uniform<Rect2>,
    travel: Uniform<Vector4>,
    rain_direction: Uniform<Vector2>,
    is_side_view: Uniform<bool>,
}

impl DropLayer {
    fn new(item: Item, batches: &DropBatches) -> Self {
        RenderingServer::singleton()
            .canvas_item_add_multimesh(item.item.rid(), batches.multimesh.rid());
        let material = &item.material;
        Self {
            drop_count: material.uniform("drop_count"),
            snow_share: material.uniform("snow_share"),
            pixels_per_metre: material.uniform("pixels_per_metre"),
            seconds: material.uniform("seconds"),
            area: material.uniform("box"),
            travel: material.uniform("travel"),
            rain_direction: material.uniform("rain_direction"),
            is_side_view: material.uniform("is_side_view"),
            item,
        }
    }

    fn show(
        &mut self,
        drop_count: f32,
        snow_share: f32,
        motion: &Drops2d,
        screen: &Screen,
        is_side_view: bool,
    ) {
        if !self.item.is_visible {
            return;
        }
        let (size, rain, snow) = (screen.repeat_size(), motion.rain_travel, motion.snow_travel);
        self.drop_count.set(drop_count);
        self.snow_share.set(snow_share);
        self.pixels_per_metre.set(screen.pixels_per_metre);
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
    thickness: Uniform<f32>,
    seconds: Uniform<f32>,
    pixels_per_metre: Uniform<f32>,
}

impl Fog {
    fn new(item: Item) -> Self {
        let (material, mesh) = (&item.material, shader_mesh::quads(1));
        item.add_mesh(&mesh);
        Self {
            area: material.uniform("screen"),
            thickness: material.uniform("thickness"),
            seconds: material.uniform("seconds"),
            pixels_per_metre: material.uniform("pixels_per_metre"),
            item,
            _mesh: mesh,
        }
    }

    fn show(&mut self, thickness: f32, motion: &Drops2d, screen: &Screen) {
        if self.item.is_visible {
            let margin = FOG_MARGIN_METRES * screen.pixels_per_metre;
            self.area.set(rectangle(screen.corner, screen.size).grow(margin));
            self.thickness.set(thickness);
            self.seconds.set(motion.seconds());
            self.pixels_per_metre.set(screen.pixels_per_metre);
        }
    }
}

struct BoltPicture {
    item: Item,
    mesh: BoltMesh,
    /// The canvas behind the world, which a side view's bolt is on.
    backdrop: Option<OwnedRid>,
    foot: Uniform<Vector2>,
    height_pixels: Uniform<f32>,
    brightness: Uniform<f32>,
    opacity: Uniform<f32>,
}

impl BoltPicture {
    fn new(item: Item) -> Self {
        let (material, mesh) = (&item.material, BoltMesh::new());
        item.add_mesh(&mesh.mesh);
        Self {
            foot: material.uniform("foot"),
            height_pixels: material.uniform("height_pixels"),
            brightness: material.uniform("brightness"),
            opacity: material.uniform("opacity"),
            item,
            mesh,
            backdrop: None,
        }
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
        self.foot.set(vector2(foot));
        self.height_pixels.set(height);
        self.brightness.set(brightness);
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
