//! What `DayNightVolume3D` and `DayNightVolume2D` forward to.
//!
//! It keeps the volume's entry in the registry current. Cycles search that, so a volume has no tick.

use std::mem::replace;
use std::sync::MutexGuard;

use glam::{Affine3A, Vec3};
use godot::classes::notify::ObjectNotification;
use godot::prelude::*;
use scenery::{OrientedBox, Shelter, Volume};

use crate::classes::script_core::{self, owner};
use crate::classes::style::SkyStyle;
use crate::classes::weather::ClimateUse;
use crate::convert::geometry::{affine, affine_of_2d, vec3};
use crate::drivers::space::space_of;
use crate::drivers::volume_registry;
use crate::lock::Lock;

const NO_EFFECT: &str =
    "This volume does nothing. Give it a Style or a Climate, or turn on Indoors or Shelter.";

/// The inside of a `DayNightVolume3D` or a `DayNightVolume2D`, which is not for games.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool)]
pub struct DayNightVolumeCore {
    #[var(usage_flags = [STORAGE])]
    owner_id: i64,
    state: Lock<State>,
    base: Base<RefCounted>,
}

#[derive(Default)]
struct State {
    properties: Properties,
    climate: Option<ClimateUse>,
    /// While the node is in a world or on a canvas.
    space: Option<Rid>,
}

#[derive(Default)]
struct Properties {
    size: Vec3,
    style: Option<Gd<SkyStyle>>,
    edge: f32,
    priority: i64,
    indoor_edge: Option<f32>,
    is_shelter: bool,
}

#[godot_api]
impl IRefCounted for DayNightVolumeCore {
    fn on_notification(&mut self, what: ObjectNotification) {
        script_core::refill_after_reload(what, self.owner_id);
    }
}

#[godot_api]
impl DayNightVolumeCore {
    #[func]
    fn create(volume: Gd<Node>) -> Gd<Self> {
        let owner_id = volume.instance_id().to_i64();
        Gd::from_init_fn(|base| Self { owner_id, state: Lock::default(), base })
    }

    /// Lengths are in metres or in pixels. A 2D volume's depth is not used.
    #[func]
    #[expect(clippy::too_many_arguments, reason = "each is a property of the script")]
    fn set_properties(
        &self,
        size: Vector3,
        style: Option<Gd<SkyStyle>>,
        edge: f32,
        priority: i64,
        indoors: bool,
        indoor_edge: f32,
        shelter: bool,
    ) {
        let properties = Properties {
            size: vec3(size),
            style,
            // A script's float may be too large for 32 bits.
            edge: edge.min(f32::MAX),
            priority,
            indoor_edge: indoors.then_some(indoor_edge.min(f32::MAX)),
            is_shelter: shelter || indoors,
        };
        // Freeing a resource may run a script, so that waits until the lock is free.
        let _former = replace(&mut self.state().properties, properties);
        self.follow_node();
    }

    /// Returns false if the climate is refused.
    #[func]
    fn set_climate(&self, climate: Option<Gd<Resource>>) -> bool {
        let climate = climate.as_ref().and_then(ClimateUse::of);
        let node_class = if self.is_2d() { "DayNightVolume2D" } else { "DayNightVolume3D" };
        if climate.as_ref().is_some_and(|it| !it.is_accepted_by(node_class, self.owner_id)) {
            return false;
        }
        let _former = replace(&mut self.state().climate, climate);
        self.follow_node();
        true
    }

    /// Does nothing outside the tree.
    #[func]
    fn enter_space(&self) {
        self.exit_space();
        let space = owner(self.owner_id).and_then(|node| space_of(&node, self.is_2d()));
        self.state().space = space;
        self.follow_node();
    }

    #[func]
    fn exit_space(&self) {
        if let Some(space) = self.state().space.take() {
            volume_registry::set(space, self.owner_id as u64, None);
        }
    }

    /// Call it when the node has moved, or has been shown or hidden.
    #[func]
    fn follow_node(&self) {
        let state = self.state();
        let Some(space) = state.space else { return };
        let place = owner(self.owner_id).and_then(|node| visible_box(node, state.properties.size));
        let volume = place.and_then(|(transform, size)| state.volume(transform, size));
        volume_registry::set(space, self.owner_id as u64, volume);
    }

    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        let State { properties, climate, .. } = &*self.state();
        match climate {
            Some(climate) => climate.warnings().iter().map(GString::from).collect(),
            None if properties.style.is_none() && !properties.is_shelter => {
                [GString::from(NO_EFFECT)].into()
            }
            None => PackedStringArray::new(),
        }
    }
}

impl DayNightVolumeCore {
    fn is_2d(&self) -> bool {
        owner::<Node2D>(self.owner_id).is_some()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }
}

/// The node never leaves its space if its script is taken away, or if the library is reloaded.
impl Drop for DayNightVolumeCore {
    fn drop(&mut self) {
        self.exit_space();
    }
}

impl State {
    fn volume(&self, transform: Affine3A, size: Vec3) -> Option<Volume> {
        let Properties { ref style, edge, priority, indoor_edge, is_shelter, .. } = self.properties;
        Some(Volume {
            bounds: OrientedBox::new(transform, size)?,
            style: style.as_ref().map(|it| it.bind().shared()),
            style_id: style.as_ref().map(id_of),
            climate: self.climate.as_ref().and_then(ClimateUse::last_valid),
            climate_id: self.climate.as_ref().map(|it| id_of(it.resource())),
            edge,
            priority,
            indoor_edge,
            shelter: if is_shelter { Shelter::new(transform, size) } else { None },
        })
    }
}

fn id_of<T: GodotClass>(resource: &Gd<T>) -> u64 {
    resource.instance_id_unchecked().to_i64() as u64
}

/// A node's global transform, and the size of its box. `None` while it is hidden.
fn visible_box(node: Gd<Node>, size: Vec3) -> Option<(Affine3A, Vec3)> {
    let (is_visible, transform, size) = match node.try_cast::<Node2D>() {
        Ok(flat) => (
            flat.is_visible_in_tree(),
            affine_of_2d(&flat.get_global_transform()),
            size.with_z(1.0),
        ),
        Err(node) => {
            let solid = node.try_cast::<Node3D>().ok()?;
            (solid.is_visible_in_tree(), affine(&solid.get_global_transform()), size)
        }
    };
    is_visible.then_some((transform, size))
}
