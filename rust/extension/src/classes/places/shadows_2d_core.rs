//! What `DayNightShadows2D` forwards to.
//!
//! The state's lock is never held while a shadow is drawn, since a texture may be a script.

use std::collections::{BTreeMap, VecDeque};
use std::iter::successors;
use std::mem::replace;
use std::sync::{Arc, MutexGuard, Weak};

use godot::classes::notify::ObjectNotification;
use godot::classes::{CanvasLayer, Material, RenderingServer, Viewport};
use godot::prelude::*;
use scenery::drop_shadows::ShadowFall;

use super::sprite_shadow::{self, ShadowSettings};
use crate::classes::node::{DayNightCycle, runtime_of_cycle};
use crate::classes::script_core::{self, core_of, owner};
use crate::classes::shared_cache::SharedCache;
use crate::convert::geometry::vector2;
use crate::drivers::nodes::set_connected;
use crate::drivers::own_material::{OwnMaterial, Uniform};
use crate::drivers::renderer::OwnedRid;
use crate::lock::Lock;
use crate::runtime::Runtime;

/// The copy of the ground is made before all else at its Z index, however the sprites are sorted.
const FIRST_DRAW_INDEX: i32 = -(1 << 30);
/// After a change that affects all shadows, about this many cards are drawn again in a frame.
const REDRAWN_CARDS_PER_FRAME: usize = 2000;
/// Reading a sprite and its ancestors costs about as much as drawing this many cards.
const CARDS_PER_SPRITE_READ: usize = 11;

thread_local! {
    static STATES: SharedCache<Shared> = const { SharedCache::new() };
}

/// The inside of a `DayNightShadows2D`, which is not for games.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool)]
pub struct DayNightShadows2DCore {
    #[var(usage_flags = [STORAGE])]
    owner_id: i64,
    shared: Arc<Shared>,
    base: Base<RefCounted>,
}

#[derive(Default)]
struct Shared(Lock<State>);

#[derive(Default)]
struct State {
    color: Color,
    max_stretch: f32,
    settings: ShadowSettings,
    runtime: Weak<Runtime>,
    fall: ShadowFall,
    no_shadow_group: StringName,
    depth_meta: StringName,
    /// For flat sprites, and for solid ones.
    materials: Option<[ShadowMaterial; 2]>,
    in_tree: Option<InTree>,
    /// All that are below the node, so that a refresh needn't search the tree.
    sprites: BTreeMap<InstanceId, Sprite>,
    /// The sprites that wait to be read again, in their order.
    outdated: VecDeque<InstanceId>,
}

struct InTree {
    node_id: InstanceId,
    /// Copies the screen once the ground is drawn.
    ground_copy: OwnedRid,
}

#[derive(Default)]
struct Sprite {
    /// `None` if it casts no shadow.
    shadow: Option<OwnedRid>,
    is_outdated: bool,
    has_refused_depth: bool,
}

struct ShadowMaterial {
    _material: OwnMaterial,
    shade: Uniform<Color>,
    direction: Uniform<Vector2>,
    length_per_height: Uniform<f32>,
    max_length_pixels: Uniform<f32>,
}

#[godot_api]
impl IRefCounted for DayNightShadows2DCore {
    fn on_notification(&mut self, what: ObjectNotification) {
        script_core::refill_after_reload(what, self.owner_id);
    }
}

#[godot_api]
impl DayNightShadows2DCore {
    #[func]
    fn create(shadows: Gd<Node2D>) -> Gd<Self> {
        let owner_id = shadows.instance_id().to_i64();
        Gd::from_init_fn(|base| Self { owner_id, shared: Arc::default(), base })
    }

    /// The shadows are drawn with copies of it. Call it once, before the node enters the tree.
    #[func]
    fn set_material(&self, material: Gd<Material>) {
        let copy = || OwnMaterial::copy_of(&material);
        let Some((flat, solid)) = copy().zip(copy()) else { return };
        solid.set("turns_to_light", false);
        let mut state = self.shared.lock();
        state.settings.flat_material = flat.rid();
        state.settings.solid_material = solid.rid();
        state.materials = Some([flat, solid].map(ShadowMaterial::new));
    }

    /// Takes the script's constants. Call it once, before the node enters the tree.
    #[func]
    fn set_names(&self, no_shadow_group: StringName, depth_meta: StringName) {
        let mut state = self.shared.lock();
        (state.no_shadow_group, state.depth_meta) = (no_shadow_group, depth_meta);
    }

    #[func(gd_self)]
    fn set_properties(
        this: Gd<Self>,
        color: Color,
        max_length_pixels: f32,
        max_stretch: f32,
        stands_on_origin: bool,
        z_index: i32,
    ) {
        let shared = Self::shared(&this);
        let mut state = shared.lock();
        (state.color, state.max_stretch) = (color, max_stretch);
        let new = ShadowSettings { max_length_pixels, stands_on_origin, z_index, ..state.settings };
        if replace(&mut state.settings, new) != new {
            state.outdate_all();
        }
        drop(state);
        Self::follow_visibility(this.clone());
        Self::process(this);
    }

    #[func(gd_self)]
    fn set_cycle(this: Gd<Self>, cycle: Option<Gd<DayNightCycle>>) {
        let runtime = cycle.as_ref().map(runtime_of_cycle);
        Self::shared(&this).lock().runtime =
            runtime.as_ref().map(Arc::downgrade).unwrap_or_default();
        Self::follow_light(this);
    }

    /// Call it once the node's children have entered the tree too. Each sprite is drawn after that,
    /// and its shadow with it.
    #[func(gd_self)]
    fn enter_tree(this: Gd<Self>) {
        let Some(node) = Self::node(&this) else { return };
        let ground_copy = sprite_shadow::item_under(node.get_canvas());
        let mut server = RenderingServer::singleton();
        server.canvas_item_set_draw_index(ground_copy.rid(), FIRST_DRAW_INDEX);
        server.canvas_item_set_copy_to_backbuffer(ground_copy.rid(), true, Rect2::default());
        Self::shared(&this).lock().in_tree =
            Some(InTree { node_id: node.instance_id(), ground_copy });
        Self::follow_visibility(this.clone());
        Self::set_tree_connected(&this, true);
        for class in sprite_shadow::SPRITE_CLASSES {
            for sprite in node.find_children_ex("*").type_(class).owned(false).done().iter_shared()
            {
                Self::follow_sprite(&this, &sprite);
            }
        }
    }

    #[func(gd_self)]
    fn exit_tree(this: Gd<Self>) {
        Self::set_tree_connected(&this, false);
        // The sprites have left the tree already, as children do before their parents.
        Self::shared(&this).lock().in_tree = None;
    }

    #[func(gd_self)]
    fn follow_visibility(this: Gd<Self>) {
        let shared = Self::shared(&this);
        let State { in_tree, settings, .. } = &*shared.lock();
        if let Some((in_tree, node)) = in_tree.as_ref().zip(Self::node(&this)) {
            let (mut server, item) = (RenderingServer::singleton(), in_tree.ground_copy.rid());
            server.canvas_item_set_visible(item, node.is_visible_in_tree());
            server.canvas_item_set_z_index(item, settings.z_index);
        }
    }

    #[func(gd_self)]
    fn refresh(this: Gd<Self>) {
        Self::shared(&this).lock().outdate_all();
        Self::process(this);
    }

    #[func(gd_self)]
    fn follow_light(this: Gd<Self>) {
        Self::shared(&this).follow_light();
    }

    #[func]
    fn get_caster_count(&self) -> i64 {
        self.shared.lock().sprites.values().filter(|it| it.shadow.is_some()).count() as i64
    }

    #[func]
    fn get_shadow_offset(&self, height_pixels: f32) -> Vector2 {
        let State { fall, settings, .. } = &*self.shared.lock();
        vector2(fall.offset(height_pixels, settings.max_length_pixels))
    }

    /// The work of one frame.
    #[func(gd_self)]
    fn process(this: Gd<Self>) {
        let shared = Self::shared(&this);
        shared.follow_light();
        let mut spent_cards = 0;
        while spent_cards < REDRAWN_CARDS_PER_FRAME {
            let Some(sprite_id) = shared.lock().outdated.pop_front() else { break };
            spent_cards += CARDS_PER_SPRITE_READ;
            let is_below = shared.lock().sprites.contains_key(&sprite_id);
            if is_below && let Ok(sprite) = Gd::try_from_instance_id(sprite_id) {
                Self::follow_sprite(&this, &sprite);
                spent_cards += shared.draw(sprite_id);
            }
        }
    }

    #[func(gd_self)]
    fn draw_shadow(this: Gd<Self>, sprite_id: i64) {
        if let Some(sprite_id) = InstanceId::try_from_i64(sprite_id) {
            Self::shared(&this).draw(sprite_id);
        }
    }

    #[func(gd_self)]
    fn note_added(this: Gd<Self>, node: Gd<Node>) {
        let is_below = || Self::node(&this).is_some_and(|root| root.is_ancestor_of(&node));
        if sprite_shadow::is_sprite(&node) && is_below() {
            Self::follow_sprite(&this, &node);
        }
    }

    #[func(gd_self)]
    fn note_removed(this: Gd<Self>, node: Gd<Node>) {
        let former = Self::shared(&this).lock().sprites.remove(&node.instance_id_unchecked());
        if former.is_some_and(|it| it.shadow.is_some()) {
            Self::set_sprite_connected(&this, &node, false);
        }
    }
}

impl DayNightShadows2DCore {
    fn shared(this: &Gd<Self>) -> Arc<Shared> {
        STATES.with(|it| {
            it.get_or_insert(this.instance_id_unchecked(), || this.bind().shared.clone())
        })
    }

    fn node(this: &Gd<Self>) -> Option<Gd<Node2D>> {
        owner(this.bind().owner_id)
    }

    fn set_tree_connected(this: &Gd<Self>, is_wanted: bool) {
        let Some(tree) = Self::node(this).and_then(|it| it.get_tree_or_null()) else { return };
        set_connected(&tree, "node_added", &this.callable("note_added"), is_wanted);
        set_connected(&tree, "node_removed", &this.callable("note_removed"), is_wanted);
        // Unlike `_process`, this signal continues in a paused tree, where the time can still be set.
        set_connected(&tree, "process_frame", &this.callable("process"), is_wanted);
    }

    fn set_sprite_connected(this: &Gd<Self>, sprite: &Gd<Node>, is_wanted: bool) {
        let draw = this.callable("draw_shadow").bind(vslice![sprite.instance_id().to_i64()]);
        set_connected(sprite, "draw", &draw, is_wanted);
    }

    /// Gives a sprite below the node a shadow if it casts one, and otherwise takes its shadow away.
    fn follow_sprite(this: &Gd<Self>, sprite: &Gd<Node>) {
        let shared = Self::shared(this);
        let Some(root_id) = shared.lock().in_tree.as_ref().map(|it| it.node_id) else { return };
        let no_shadow_group = shared.lock().no_shadow_group.clone();
        let casts = is_caster(sprite, root_id, &no_shadow_group);
        let mut state = shared.lock();
        let known = state.sprites.entry(sprite.instance_id_unchecked()).or_default();
        known.is_outdated = false;
        if known.shadow.is_some() != casts {
            let caster = sprite.clone().try_cast::<Node2D>().ok().filter(|_| casts);
            known.shadow = caster.map(|it| sprite_shadow::item_under(it.get_canvas_item()));
            Self::set_sprite_connected(this, sprite, casts);
        }
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock()
    }

    fn follow_light(&self) {
        let runtime = self.lock().runtime.upgrade();
        let light = runtime.map(|it| it.canvas_light());
        let State { color, max_stretch, settings, fall, materials, .. } = &mut *self.lock();
        *fall = light.map(|it| ShadowFall::under(&it, *max_stretch)).unwrap_or_default();
        for material in materials.iter_mut().flatten() {
            material.shade.set(color.with_alpha(color.a * fall.strength));
            material.direction.set(vector2(fall.direction));
            material.length_per_height.set(fall.length_per_height);
            material.max_length_pixels.set(settings.max_length_pixels);
        }
    }

    /// Returns how many cards it has drawn.
    fn draw(&self, sprite_id: InstanceId) -> usize {
        let Ok(sprite) = Gd::try_from_instance_id(sprite_id) else { return 0 };
        let depth_meta = self.lock().depth_meta.clone();
        let depth = sprite_shadow::depth_of(&sprite, &depth_meta);
        let mut state = self.lock();
        let settings = state.settings;
        let Some(known) = state.sprites.get_mut(&sprite_id) else { return 0 };
        let Some(item) = known.shadow.as_ref().map(OwnedRid::rid) else { return 0 };
        let had_refused = replace(&mut known.has_refused_depth, depth.is_err());
        drop(state);
        if let Err(problem) = &depth
            && !had_refused
        {
            godot_error!("DayNightShadows2D: {problem}");
        }
        sprite_shadow::draw(item, &sprite, depth.unwrap_or_default(), settings)
    }
}

impl State {
    /// Those that wait already keep their turns, so that a tweened setting reaches every shadow.
    fn outdate_all(&mut self) {
        for (id, sprite) in &mut self.sprites {
            if !replace(&mut sprite.is_outdated, true) {
                self.outdated.push_back(*id);
            }
        }
    }
}

impl ShadowMaterial {
    fn new(material: OwnMaterial) -> Self {
        Self {
            shade: material.uniform("shade"),
            direction: material.uniform("direction"),
            length_per_height: material.uniform("length_per_height"),
            max_length_pixels: material.uniform("max_length_pixels"),
            _material: material,
        }
    }
}

/// Whether a sprite casts a shadow for its ancestor with this id.
fn is_caster(sprite: &Gd<Node>, root_id: InstanceId, no_shadow_group: &StringName) -> bool {
    let keeps_shadows_away = |node: Gd<Node>| {
        node.is_in_group(no_shadow_group)
            || core_of::<DayNightShadows2DCore>(&node).is_some()
            || node.clone().try_cast::<CanvasLayer>().is_ok()
            || node.try_cast::<Viewport>().is_ok()
    };
    sprite.is_inside_tree()
        && !successors(Some(sprite.clone()), |it| it.get_parent())
            .take_while(|it| it.instance_id_unchecked() != root_id)
            .any(keeps_shadows_away)
}
