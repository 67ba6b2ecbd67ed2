//! Boxes that give a place its own style or climate, or make it indoors. In 2D they have no depth.

use std::collections::BTreeMap;
use std::sync::Arc;

use cycle::weather::{Climate, Region};
use glam::{Affine3A, Quat, Vec3, Vec3A};
use sky::{Style, StyleLayer};

use crate::maths::smoothstep;

/// Weights move in steps that can't be seen, so that a swaying camera seldom repaints the sky.
const WEIGHT_STEPS: f64 = 1024.0;

/// A box, turned any way. Lengths are in the units of its world: metres or pixels.
///
/// ```
/// use glam::{Affine3A, Vec3};
///
/// let room = scenery::OrientedBox::new(Affine3A::from_scale(Vec3::splat(2.0)), Vec3::ONE).unwrap();
/// assert_eq!(room.distance_to(Vec3::X * 4.0), 3.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrientedBox {
    /// Its middle.
    pub centre: Vec3,
    /// From its own axes to the world's.
    pub rotation: Quat,
    /// Its length along each of its own axes.
    pub size: Vec3,
}

impl OrientedBox {
    /// `None` if the transform has a scale of zero, or a number is not finite.
    pub fn new(transform: Affine3A, size: Vec3) -> Option<Self> {
        let (scale, rotation, centre) = transform.to_scale_rotation_translation();
        let (rotation, size) = (rotation.normalize(), (size * scale).abs());
        (centre.is_finite() && rotation.is_finite() && size.is_finite()).then_some(Self {
            centre,
            rotation,
            size,
        })
    }

    /// 0 inside it.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        let local = self.rotation.inverse() * (point - self.centre);
        (local.abs() - self.size / 2.0).max(Vec3::ZERO).length()
    }
}

/// A place. Its effects are whole inside its box, and fade out over an edge round that.
///
/// See [`Volumes`] for an example.
#[derive(Clone, Debug)]
pub struct Volume {
    /// Where it is.
    pub bounds: OrientedBox,
    /// What a camera in it sees.
    pub style: Option<Arc<Style>>,
    /// Its own weather.
    pub climate: Option<Arc<Climate>>,
    /// The width over which the style and the climate fade.
    pub edge: f32,
    /// A higher one lies over a lower one. Among equals, the smaller box lies over the larger.
    pub priority: i64,
    /// If it is indoors, the width over which its darkness fades.
    pub indoor_edge: Option<f32>,
}

/// 1 at no `distance`, and 0 beyond the `edge`.
pub fn fade(distance: f32, edge: f32) -> f32 {
    if distance == 0.0 {
        return 1.0;
    }
    let weight = 1.0 - smoothstep(0.0, edge.into(), distance.into());
    ((weight * WEIGHT_STEPS).round() / WEIGHT_STEPS) as f32
}

/// The volumes of one world, by id.
///
/// ```
/// use glam::{Affine3A, Vec3};
/// use scenery::{OrientedBox, Volume, Volumes};
///
/// let (mut volumes, mut layers) = (Volumes::default(), Vec::new());
/// let bounds = OrientedBox::new(Affine3A::IDENTITY, Vec3::splat(10.0)).unwrap();
/// let style = Some(sky::Style::default().into());
/// let (climate, indoor_edge) = (None, None);
/// volumes.insert(7, Volume { bounds, style, climate, edge: 4.0, priority: 0, indoor_edge });
/// volumes.layers_at(Vec3::X * 7.0, &mut layers);
/// assert_eq!(layers[0].weight, 0.5, "halfway through the edge");
/// ```
#[derive(Debug, Default)]
pub struct Volumes {
    by_id: BTreeMap<u64, Volume>,
    styled: Spheres,
    with_climate: Spheres,
    indoors: Spheres,
    indoor_revision: u64,
    /// Kept, so that a query allocates nothing.
    found: Vec<(f32, u64)>,
}

/// A sphere round each volume, in a list that is quick to search.
#[derive(Debug, Default)]
struct Spheres {
    /// Centres and radii.
    spheres: Vec<glam::Vec4>,
    ids: Vec<u64>,
    indices: BTreeMap<u64, usize>,
}

impl Volumes {
    /// Adds a volume, or replaces the one with this id.
    pub fn insert(&mut self, id: u64, volume: Volume) {
        self.remove(id);
        if volume.style.is_some() {
            self.styled.add(id, &volume.bounds, volume.edge);
        }
        if volume.climate.is_some() {
            self.with_climate.add(id, &volume.bounds, volume.edge);
        }
        if let Some(edge) = volume.indoor_edge {
            self.indoors.add(id, &volume.bounds, 2.0 * edge);
            self.indoor_revision += 1;
        }
        self.by_id.insert(id, volume);
    }

    /// Does nothing if there is no such volume.
    pub fn remove(&mut self, id: u64) {
        self.styled.remove(id);
        self.with_climate.remove(id);
        self.indoor_revision += u64::from(self.indoors.remove(id));
        self.by_id.remove(&id);
    }

    /// Whether there is no volume at all.
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// Whether any volume has a style or a climate.
    pub fn change_the_sky(&self) -> bool {
        !(self.styled.ids.is_empty() && self.with_climate.ids.is_empty())
    }

    /// A number that changes with any volume that is indoors. `None` if there is no such volume.
    pub fn indoor_revision(&self) -> Option<u64> {
        (!self.indoors.ids.is_empty()).then_some(self.indoor_revision)
    }

    /// Replaces `layers` with the styles that apply at a point, from the lowest up.
    pub fn layers_at(&mut self, point: Vec3, layers: &mut Vec<StyleLayer>) {
        let Self { by_id, styled, found, .. } = self;
        styled.weigh(by_id, point, found);
        layers.clear();
        layers.extend(found.iter().filter_map(|&(weight, id)| {
            Some(StyleLayer { style: by_id[&id].style.clone()?, weight })
        }));
    }

    /// Replaces `regions` with the climates that apply at a point, from the lowest up.
    pub fn regions_at(&mut self, point: Vec3, regions: &mut Vec<Region>) {
        let Self { by_id, with_climate, found, .. } = self;
        with_climate.weigh(by_id, point, found);
        regions.clear();
        regions.extend(found.iter().filter_map(|&(weight, id)| {
            Some(Region { climate: by_id[&id].climate.clone()?, weight })
        }));
    }

    /// At most `count` volumes that are indoors and about within `reach` of a point, nearest first.
    pub fn indoors_near(
        &mut self,
        point: Vec3,
        reach: f32,
        count: usize,
    ) -> impl Iterator<Item = (u64, &Volume)> {
        let Self { by_id, indoors, found, .. } = self;
        found.clear();
        indoors.each_within(point, reach, |id, gap| found.push((gap, id)));
        let by_gap = |one: &(f32, u64), other: &(f32, u64)| one.0.total_cmp(&other.0);
        if found.len() > count {
            found.select_nth_unstable_by(count, by_gap);
            found.truncate(count);
        }
        found.sort_unstable_by(by_gap);
        found.iter().map(|(_, id)| (*id, &by_id[id]))
    }
}

impl Spheres {
    fn add(&mut self, id: u64, bounds: &OrientedBox, edge: f32) {
        self.indices.insert(id, self.ids.len());
        self.ids.push(id);
        // A little larger, so that rounding can't leave out the box's corners.
        self.spheres.push(bounds.centre.extend(0.501 * bounds.size.length() + edge));
    }

    fn remove(&mut self, id: u64) -> bool {
        let Some(index) = self.indices.remove(&id) else { return false };
        self.spheres.swap_remove(index);
        self.ids.swap_remove(index);
        self.indices.extend(self.ids.get(index).map(|moved| (*moved, index)));
        true
    }

    /// Replaces `found` with the weight and the id of each volume at a point, from the lowest up.
    fn weigh(&self, by_id: &BTreeMap<u64, Volume>, point: Vec3, found: &mut Vec<(f32, u64)>) {
        found.clear();
        self.each_within(point, 0.0, |id, _| {
            let weight = fade(by_id[&id].bounds.distance_to(point), by_id[&id].edge);
            found.extend((weight > 0.0).then_some((weight, id)));
        });
        found.sort_unstable_by_key(|(_, id)| {
            // The bits of a float that isn't negative sort as the float does.
            let diagonal = by_id[id].bounds.size.length().to_bits();
            (by_id[id].priority, std::cmp::Reverse(diagonal), *id)
        });
    }

    /// Gives the id of each sphere within `reach` of a point, and the gap between the two.
    fn each_within(&self, point: Vec3, reach: f32, mut visit: impl FnMut(u64, f32)) {
        for (sphere, id) in self.spheres.iter().zip(&self.ids) {
            let squared = Vec3A::from_vec4(*sphere).distance_squared(point.into());
            if squared <= (sphere.w + reach).powi(2) {
                visit(*id, squared.sqrt() - sphere.w);
            }
        }
    }
}
