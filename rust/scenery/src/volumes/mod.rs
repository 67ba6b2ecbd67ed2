//! Boxes that give a place its own style or climate, make it indoors, or keep rain out.
//!
//! In 2D, a box is one unit deep, and all positions have a Z of 0.

mod boxes;
mod index;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use cycle::weather::{Climate, Region};
use glam::Vec3;
use sky::{Style, StyleLayer, smoothstep};

pub use boxes::{OrientedBox, Shelter};
use index::{Envelope, Index, envelope};

/// Weights move in steps that can't be seen, so that a swaying camera seldom repaints the sky.
const WEIGHT_STEPS: f32 = 1024.0;

/// A place. Its effects are whole inside its box, and fade out over an edge round that.
///
/// See [`Volumes`] for an example.
#[derive(Clone, Debug)]
pub struct Volume {
    /// Where it is.
    pub bounds: OrientedBox,
    /// What a camera in it sees.
    pub style: Option<Arc<Style>>,
    /// The id of the resource that the style comes from, for [`Volumes::replace_style`].
    pub style_id: Option<u64>,
    /// Its own weather.
    pub climate: Option<Arc<Climate>>,
    /// The id of the resource that the climate comes from, for [`Volumes::replace_climate`].
    pub climate_id: Option<u64>,
    /// The width over which the style and the climate fade.
    pub edge: f32,
    /// A higher one lies over a lower one. Among equals, the smaller box lies over the larger.
    pub priority: i64,
    /// If it is indoors, the width over which its darkness fades.
    pub indoor_edge: Option<f32>,
    /// Where it keeps rain and snow out.
    pub shelter: Option<Shelter>,
}

impl Volume {
    /// A volume that has no effect yet.
    pub fn new(bounds: OrientedBox) -> Self {
        Self {
            bounds,
            style: None,
            style_id: None,
            climate: None,
            climate_id: None,
            edge: 0.0,
            priority: 0,
            indoor_edge: None,
            shelter: None,
        }
    }

    fn envelope_with_edge(&self, edge: f32) -> Envelope {
        envelope(self.bounds.centre, self.bounds.half_extents(), edge)
    }

    fn style_envelope(&self) -> Option<Envelope> {
        self.style.as_ref().map(|_| self.envelope_with_edge(self.edge))
    }

    fn climate_envelope(&self) -> Option<Envelope> {
        self.climate.as_ref().map(|_| self.envelope_with_edge(self.edge))
    }

    fn room_envelope(&self) -> Option<Envelope> {
        self.indoor_edge.map(|edge| self.envelope_with_edge(edge))
    }

    fn shelter_envelope(&self) -> Option<Envelope> {
        self.shelter.map(|shelter| envelope(shelter.centre(), shelter.half_extents(), 0.0))
    }
}

/// 1 at no `distance`, and 0 beyond the `edge`.
pub fn fade(distance: f32, edge: f32) -> f32 {
    if distance == 0.0 {
        return 1.0;
    }
    let weight = 1.0 - smoothstep(0.0, edge, distance);
    (weight * WEIGHT_STEPS).round() / WEIGHT_STEPS
}

/// The volumes of one world, by id. A search or a move takes time in the logarithm of their number.
///
/// ```
/// use glam::{Affine3A, Vec3};
/// use scenery::{OrientedBox, Volume, Volumes};
///
/// let (mut volumes, mut layers) = (Volumes::default(), Vec::new());
/// let bounds = OrientedBox::new(Affine3A::IDENTITY, Vec3::splat(10.0)).unwrap();
/// let style = Some(sky::Style::default().into());
/// volumes.insert(7, Volume { style, edge: 4.0, ..Volume::new(bounds) });
/// volumes.layers_at(Vec3::X * 7.0, &mut layers);
/// assert_eq!(layers[0].weight, 0.5, "halfway through the edge");
/// ```
#[derive(Debug, Default)]
pub struct Volumes {
    by_id: BTreeMap<u64, Volume>,
    /// The id of each style's or climate's resource, with that of each volume that has it.
    users: BTreeSet<(u64, u64)>,
    styled: Index,
    with_climate: Index,
    rooms: Index,
    shelters: Index,
    indoor_revision: u64,
    shelter_revision: u64,
    /// Kept, so that a query allocates nothing.
    found: Vec<Found>,
}

/// A volume whose style or climate applies at a point.
#[derive(Debug)]
struct Found {
    /// The priority, and then the bits of the box's diagonal, which sort as the diagonal does.
    rank: (i64, Reverse<u32>),
    id: u64,
    weight: f32,
}

impl Volumes {
    /// Adds a volume, or replaces the one with this id.
    pub fn insert(&mut self, id: u64, volume: Volume) {
        let former = self.by_id.insert(id, volume.clone());
        self.reindex(id, former.as_ref(), Some(&volume));
    }

    /// Does nothing if there is no such volume.
    pub fn remove(&mut self, id: u64) {
        let former = self.by_id.remove(&id);
        self.reindex(id, former.as_ref(), None);
    }

    /// Gives an edited style to each volume with this `style_id`.
    pub fn replace_style(&mut self, style_id: u64, style: &Arc<Style>) {
        let mut has_room_changed = false;
        for (_, id) in self.users.range((style_id, 0)..=(style_id, u64::MAX)) {
            let Some(volume) = self.by_id.get_mut(id) else { continue };
            has_room_changed |= volume.indoor_edge.is_some();
            if volume.style.replace(style.clone()).is_none() {
                self.styled.replace(*id, None, volume.style_envelope());
            }
        }
        if has_room_changed {
            self.indoor_revision = new_revision();
        }
    }

    /// Gives an edited climate to each volume with this `climate_id`.
    pub fn replace_climate(&mut self, climate_id: u64, climate: &Arc<Climate>) {
        for (_, id) in self.users.range((climate_id, 0)..=(climate_id, u64::MAX)) {
            let Some(volume) = self.by_id.get_mut(id) else { continue };
            if volume.climate.replace(climate.clone()).is_none() {
                self.with_climate.replace(*id, None, volume.climate_envelope());
            }
        }
    }

    /// Whether there is no volume at all.
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// Whether any volume has a style or a climate.
    pub fn has_style_or_climate(&self) -> bool {
        !(self.styled.is_empty() && self.with_climate.is_empty())
    }

    /// A number that changes with any volume that is indoors. `None` if there is no such volume.
    pub fn indoor_revision(&self) -> Option<u64> {
        (!self.rooms.is_empty()).then_some(self.indoor_revision)
    }

    /// A number that changes when a shelter comes, goes or moves. `None` if there is no shelter.
    pub fn shelter_revision(&self) -> Option<u64> {
        (!self.shelters.is_empty()).then_some(self.shelter_revision)
    }

    /// Replaces `layers` with the styles that apply at a point, from the lowest up.
    pub fn layers_at(&mut self, point: Vec3, layers: &mut Vec<StyleLayer>) {
        let Self { by_id, styled, found, .. } = self;
        weigh(styled, by_id, point, found);
        layers.clear();
        layers.extend(found.iter().filter_map(|&Found { id, weight, .. }| {
            Some(StyleLayer { style: by_id[&id].style.clone()?, weight })
        }));
    }

    /// Replaces `regions` with the climates that apply at a point, from the lowest up.
    pub fn regions_at(&mut self, point: Vec3, regions: &mut Vec<Region>) {
        let Self { by_id, with_climate, found, .. } = self;
        weigh(with_climate, by_id, point, found);
        regions.clear();
        regions.extend(found.iter().filter_map(|&Found { id, weight, .. }| {
            Some(Region { climate: by_id[&id].climate.clone()?, weight })
        }));
    }

    /// At most `count` volumes that are indoors and about within `reach` of a point, nearest first.
    pub fn indoors_near(
        &self,
        point: Vec3,
        reach: f32,
        count: usize,
    ) -> impl Iterator<Item = (u64, &Volume)> {
        self.rooms.nearest(point, reach).take(count).map(|id| (id, &self.by_id[&id]))
    }

    /// Whether a point is inside a shelter.
    pub fn is_sheltered(&self, point: Vec3) -> bool {
        let mut is_sheltered = false;
        self.shelters.each_at(point, |id| {
            is_sheltered |= self.by_id[&id].shelter.is_some_and(|it| it.contains(point));
        });
        is_sheltered
    }

    /// Replaces `shelters` with those that may reach into the box between two opposite corners, in
    /// no particular order.
    pub fn shelters_within(&self, corner: Vec3, opposite: Vec3, shelters: &mut Vec<Shelter>) {
        shelters.clear();
        let area = index::between(corner.as_dvec3(), opposite.as_dvec3());
        self.shelters.each_touching(area, |id| shelters.extend(self.by_id[&id].shelter));
    }

    fn reindex(&mut self, id: u64, former: Option<&Volume>, new: Option<&Volume>) {
        let follow = |index: &mut Index, envelope_of: fn(&Volume) -> Option<Envelope>| {
            index.replace(id, former.and_then(envelope_of), new.and_then(envelope_of));
        };
        follow(&mut self.styled, Volume::style_envelope);
        follow(&mut self.with_climate, Volume::climate_envelope);
        follow(&mut self.rooms, Volume::room_envelope);
        follow(&mut self.shelters, Volume::shelter_envelope);
        let [former_resources, new_resources] =
            [former, new].map(|volume| volume.map_or([None; 2], |it| [it.style_id, it.climate_id]));
        if former_resources != new_resources {
            for resource_id in former_resources.into_iter().flatten() {
                self.users.remove(&(resource_id, id));
            }
            self.users.extend(new_resources.into_iter().flatten().map(|it| (it, id)));
        }
        if former.iter().chain(&new).any(|volume| volume.indoor_edge.is_some()) {
            self.indoor_revision = new_revision();
        }
        if former.and_then(|it| it.shelter) != new.and_then(|it| it.shelter) {
            self.shelter_revision = new_revision();
        }
    }
}

/// Replaces `found` with each volume of `index` that applies at a point, from the lowest up.
#[inline]
fn weigh(index: &Index, by_id: &BTreeMap<u64, Volume>, point: Vec3, found: &mut Vec<Found>) {
    found.clear();
    index.each_at(point, |id| {
        let Volume { bounds, edge, priority, .. } = &by_id[&id];
        let weight = fade(bounds.distance_to(point), *edge);
        if weight > 0.0 {
            let rank = (*priority, Reverse(bounds.size.length().to_bits()));
            found.push(Found { rank, id, weight });
        }
    });
    found.sort_unstable_by_key(|it| (it.rank, it.id));
}

/// No number comes twice, so a world whose volumes have all been replaced can't seem unchanged.
fn new_revision() -> u64 {
    static LATEST: AtomicU64 = AtomicU64::new(0);
    LATEST.fetch_add(1, Ordering::Relaxed) + 1
}
