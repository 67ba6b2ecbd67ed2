//! Draws patches of the map of roofs.
//!
//! Copies of one frame's roofs are drawn from above, in a scenario of their own. A camera in the
//! game's scenario would draw shadows, miss glass, and trigger its screen notifiers. The patches
//! that were searched are then copied from that picture to the map, which keeps all its others.

use glam::{IVec2, Vec3, Vec3Swizzles};
use godot::classes::rendering_server::{
    CanvasItemTextureFilter, EnvironmentBg, ViewportClearMode, ViewportUpdateMode,
};
use godot::classes::{BoxMesh, Engine, Mesh, RenderingServer};
use godot::prelude::*;
use scenery::weather_display::roof_map::{
    OVERHEAD_METRES, Patch, SIZE_METRES, TEXELS_PER_METRE, WINDOW_METRES,
};

use super::edits::Edits;
use super::shapes::{Base, MOST_SINGLE_PLACES, Roof, Shape, Shapes};
use crate::classes::weather_display::rendering;
use crate::convert::geometry::{vector2, vector3};
use crate::drivers::own_material::OwnMaterial;
use crate::drivers::renderer::OwnedRid;
use crate::drivers::shader_mesh;

/// The drops' shader knows this colour, which stands for no height.
const UNKNOWN: Color = Color::from_rgb(0.0, 1.0, 1.0);
/// No roof or ground. It has blue for leaves to take away.
const EMPTY: Color = Color::from_rgb(0.0, 0.0, 1.0);
const CAMERA_NEAR_METRES: f32 = 1.0;
const CAMERA_FAR_METRES: f32 = CAMERA_NEAR_METRES + (SIZE_METRES.y + OVERHEAD_METRES) as f32;

/// The fields are dropped in order, so that the renderer never holds what has been freed.
pub struct Painter {
    /// What the renderer has yet to draw.
    batch: Option<Batch>,
    item: OwnedRid,
    map: OwnedRid,
    _spacer: OwnedRid,
    _canvas: OwnedRid,
    from_above: OwnedRid,
    camera: OwnedRid,
    _environment: OwnedRid,
    scenario: OwnedRid,
    material: OwnMaterial,
    foliage_material: OwnMaterial,
    server: Gd<RenderingServer>,
    engine: Gd<Engine>,
    from_above_texture: Rid,
    /// The map's.
    pub texture: Rid,
    /// A shelter's shape.
    pub cube: Gd<Mesh>,
}

struct Batch {
    /// How many frames the engine had drawn before it.
    frames_drawn: i32,
    instances: Vec<OwnedRid>,
    _multimeshes: Vec<OwnedRid>,
    /// A game may let go of a mesh before the frame is drawn.
    _shapes: Vec<Shape>,
}

impl Painter {
    /// The map is drawn before the `parent` viewport.
    pub fn new(parent: Rid) -> Option<Self> {
        let (material, mut server) =
            (OwnMaterial::load("roof_height")?, RenderingServer::singleton());
        let foliage_material = OwnMaterial::load("roof_foliage")?;
        let (canvas, item) = (
            OwnedRid::new(server.canvas_create(), &server),
            OwnedRid::new(server.canvas_item_create(), &server),
        );
        server.canvas_item_set_parent(item.rid(), canvas.rid());
        server.canvas_item_set_default_texture_filter(item.rid(), CanvasItemTextureFilter::NEAREST);
        // Deeper viewports are drawn first, and a split screen's are children of `parent` too.
        let spacer = viewport(&mut server, parent, IVec2::ZERO);
        let texels = SIZE_METRES.xz() * TEXELS_PER_METRE;
        let map = viewport(&mut server, spacer.rid(), texels);
        server.viewport_set_disable_3d(map.rid(), true);
        server.viewport_set_clear_mode(map.rid(), ViewportClearMode::NEVER);
        server.viewport_attach_canvas(map.rid(), canvas.rid());

        let (camera, environment) = (
            OwnedRid::new(server.camera_create(), &server),
            OwnedRid::new(server.environment_create(), &server),
        );
        server.environment_set_background(environment.rid(), EnvironmentBg::COLOR);
        server.environment_set_bg_color(environment.rid(), EMPTY);
        server.camera_set_environment(camera.rid(), environment.rid());
        server.camera_set_orthogonal(
            camera.rid(),
            WINDOW_METRES as f32,
            CAMERA_NEAR_METRES,
            CAMERA_FAR_METRES,
        );
        let (from_above, scenario) = (
            viewport(&mut server, map.rid(), IVec2::splat(WINDOW_METRES * TEXELS_PER_METRE)),
            OwnedRid::new(server.scenario_create(), &server),
        );
        server.viewport_set_disable_2d(from_above.rid(), true);
        server.viewport_set_scenario(from_above.rid(), scenario.rid());
        server.viewport_attach_camera(from_above.rid(), camera.rid());
        Some(Self {
            from_above_texture: server.viewport_get_texture(from_above.rid()),
            texture: server.viewport_get_texture(map.rid()),
            batch: None,
            item,
            map,
            _spacer: spacer,
            _canvas: canvas,
            from_above,
            camera,
            _environment: environment,
            scenario,
            material,
            foliage_material,
            server,
            engine: Engine::singleton(),
            cube: BoxMesh::new_gd().upcast(),
        })
    }

    /// Returns whether it can paint. It can't until the engine has drawn what was painted last,
    /// which a minimised window doesn't.
    #[inline]
    pub fn begin_frame(&mut self) -> bool {
        self.batch.take_if(|batch| batch.frames_drawn != self.engine.get_frames_drawn());
        self.batch.is_none()
    }

    /// Draws in each of the ways that it will, so that the driver compiles them and allocates now.
    pub fn warm_up(&mut self, edits: &Edits) {
        let mut shapes = Shapes::new(edits);
        for (count, is_foliage) in
            [1, MOST_SINGLE_PLACES + 1].into_iter().flat_map(|it| [(it, false), (it, true)])
        {
            let shape = shapes.of_mesh(&BoxMesh::new_gd().upcast(), |_| is_foliage);
            let roof = Roof { shape, place: Transform3D::IDENTITY };
            for _ in 0..count {
                shapes.add(roof);
            }
        }
        let patch = [Patch { corner: IVec2::ZERO, size: 1 }];
        self.paint(Vec3::NEG_ONE, &patch, &patch, shapes.list);
    }

    /// Marks some patches as `unknown`, and then fills the `drawn` ones with `shapes`. `origin` is the
    /// lowest corner of the window that those lie in, at the map's bottom.
    pub fn paint(&mut self, origin: Vec3, unknown: &[Patch], drawn: &[Patch], shapes: Vec<Shape>) {
        if unknown.is_empty() && drawn.is_empty() {
            return;
        }
        let batch = self.copy(shapes);
        let has_roofs = !batch.instances.is_empty();
        self.batch = Some(batch);
        let (server, item) = (&mut self.server, self.item.rid());
        server.canvas_item_clear(item);
        for patch in unknown {
            server.canvas_item_add_rect(item, square(patch.first_texel(), patch), UNKNOWN);
        }
        for patch in drawn {
            let on_map = square(patch.first_texel(), patch);
            if has_roofs {
                let source =
                    square((patch.corner - origin.xz().as_ivec2()) * TEXELS_PER_METRE, patch);
                server.canvas_item_add_texture_rect_region(
                    item,
                    on_map,
                    self.from_above_texture,
                    source,
                );
            } else {
                server.canvas_item_add_rect(item, on_map, EMPTY);
            }
        }
        server.viewport_set_update_mode(self.map.rid(), ViewportUpdateMode::ONCE);
        if has_roofs {
            let downward = Basis::from_cols(Vector3::RIGHT, Vector3::FORWARD, Vector3::UP);
            let half = WINDOW_METRES as f32 / 2.0;
            let place = Transform3D::new(
                downward,
                vector3(origin + Vec3::new(half, CAMERA_FAR_METRES, half)),
            );
            self.material.set("top_metres", origin.y + SIZE_METRES.y as f32);
            server.camera_set_transform(self.camera.rid(), place);
            server.viewport_set_update_mode(self.from_above.rid(), ViewportUpdateMode::ONCE);
        }
    }

    fn copy(&mut self, shapes: Vec<Shape>) -> Batch {
        let (mut instances, mut multimeshes) = (Vec::new(), Vec::new());
        let Self { server, scenario, material, foliage_material, .. } = self;
        for Shape { base, places, is_foliage, .. } in
            shapes.iter().filter(|it| !it.places.is_empty())
        {
            let material = if *is_foliage { &*foliage_material } else { &*material };
            let rid = match base {
                Base::Mesh(mesh) => mesh.get_rid(),
                Base::MultiMesh(multimesh) => multimesh.get_rid(),
            };
            if matches!(base, Base::Mesh(_)) && places.len() > MOST_SINGLE_PLACES {
                let multimesh = rendering::multimesh(rid, places);
                let instance =
                    shader_mesh::instance(server, scenario.rid(), multimesh.rid(), material);
                // The renderer picks a multimesh's level of detail as if no copy were enlarged.
                let scales = places.iter().flat_map(|it| it.basis.to_cols()).map(Vector3::length);
                server.instance_geometry_set_lod_bias(instance.rid(), scales.fold(1.0, f32::max));
                instances.push(instance);
                multimeshes.push(multimesh);
            } else {
                for place in places {
                    let instance = shader_mesh::instance(server, scenario.rid(), rid, material);
                    server.instance_set_transform(instance.rid(), *place);
                    instances.push(instance);
                }
            }
        }
        Batch {
            frames_drawn: self.engine.get_frames_drawn(),
            instances,
            _multimeshes: multimeshes,
            _shapes: shapes,
        }
    }
}

/// It is drawn only when it is told to.
fn viewport(server: &mut Gd<RenderingServer>, parent: Rid, size: IVec2) -> OwnedRid {
    let viewport = OwnedRid::new(server.viewport_create(), server);
    server.viewport_set_size(viewport.rid(), size.x, size.y);
    server.viewport_set_positional_shadow_atlas_size(viewport.rid(), 0);
    server.viewport_set_parent_viewport(viewport.rid(), parent);
    server.viewport_set_update_mode(viewport.rid(), ViewportUpdateMode::DISABLED);
    server.viewport_set_active(viewport.rid(), true);
    viewport
}

fn square(first_texel: IVec2, patch: &Patch) -> Rect2 {
    let side = (patch.size * TEXELS_PER_METRE) as f32;
    Rect2::new(vector2(first_texel.as_vec2()), Vector2::splat(side))
}
