//! The volumes that are indoors and near enough to be darkened, in 2D and 3D.

use glam::{DVec3, Vec3};
use godot::prelude::*;
use scenery::SkyView;
use scenery::plan::RoomShape;

use super::volume_registry;

/// The part of a volume that its darkness depends on.
#[derive(Clone, Copy)]
pub struct Room {
    pub id: u64,
    pub shape: RoomShape,
    /// Its style's `indoor_color`.
    pub color: DVec3,
}

pub struct Rooms {
    space: Rid,
    near: Vec<Room>,
    revision: Option<u64>,
}

impl Rooms {
    pub fn new(space: Rid) -> Self {
        Self { space, near: Vec::new(), revision: None }
    }

    /// Whether the space had any, near or not.
    #[inline]
    pub fn exist(&self) -> bool {
        self.revision.is_some()
    }

    /// Whether no room has come, gone or changed since [`Self::find`].
    #[inline]
    pub fn are_current(&self) -> bool {
        volume_registry::with(self.space, |it| it.indoor_revision()).flatten() == self.revision
    }

    /// Finds up to `count` for each of `eyes`, which are positions and how far each can see. They
    /// are asked for only if the space has rooms.
    pub fn find<Eyes: IntoIterator<Item = (Vec3, f32)>>(
        &mut self,
        count: usize,
        view: &SkyView,
        eyes: impl FnOnce() -> Eyes,
    ) {
        self.near.clear();
        let space = self.space;
        let find = |volumes: &mut scenery::Volumes| {
            let revision = volumes.indoor_revision()?;
            for (position, reach) in eyes() {
                for (id, volume) in volumes.indoors_near(position, reach, count) {
                    if self.near.iter().all(|room| room.id != id) {
                        let edge = volume.indoor_edge.unwrap_or_default();
                        let shape = RoomShape { bounds: volume.bounds, edge };
                        let color = view.indoor_color(volume.style.clone());
                        self.near.push(Room { id, shape, color });
                    }
                }
            }
            Some(revision)
        };
        self.revision = volume_registry::with(space, find).flatten();
    }

    /// Pairs each room that is near with one of `objects`: its own, a spare, or else a new one. The
    /// rest go to `spares`.
    pub fn pair_with<'a, T, Make: Fn() -> T>(
        &'a self,
        objects: &'a mut Vec<(u64, T)>,
        spares: &mut Vec<T>,
        make: Make,
    ) -> impl Iterator<Item = (&'a Room, &'a mut T)> + use<'a, T, Make> {
        let has_gone = |(id, _): &mut (u64, T)| self.near.iter().all(|room| room.id != *id);
        spares.extend(objects.extract_if(.., has_gone).map(|(_, object)| object));
        for (index, room) in self.near.iter().enumerate() {
            let known = objects[index..].iter().position(|(id, _)| *id == room.id);
            let known = known.map_or(objects.len(), |offset| index + offset);
            if known == objects.len() {
                objects.push((room.id, spares.pop().unwrap_or_else(&make)));
            }
            objects.swap(index, known);
        }
        self.near.iter().zip(objects.iter_mut().map(|(_, object)| object))
    }
}
