//! Finds the few volumes that are near a place, without looking at the others.

use std::ops::ControlFlow;

use glam::{DVec3, Vec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// Envelopes are larger by this share, so that rounding can't leave out a box's corners.
const ROUNDING_SHARE: f64 = 1e-4;
/// The tree groups envelopes by the space that they fill, so none may be flat.
const LEAST_HALF_EXTENT: f64 = 1e-3;

/// A box along the world's axes. It has 64-bit numbers, so that its cubic size can't overflow.
pub(super) type Envelope = AABB<[f64; 3]>;

pub(super) fn envelope(centre: Vec3, half_extents: Vec3, edge: f32) -> Envelope {
    let reach = half_extents.min(Vec3::MAX).as_dvec3() + f64::from(edge);
    let reach = (reach * (1.0 + ROUNDING_SHARE)).max(DVec3::splat(LEAST_HALF_EXTENT));
    between(centre.as_dvec3() - reach, centre.as_dvec3() + reach)
}

pub(super) fn between(corner: DVec3, opposite: DVec3) -> Envelope {
    AABB::from_corners(corner.into(), opposite.into())
}

/// The envelopes of volumes, each with its volume's id.
#[derive(Debug, Default)]
pub(super) struct Index(RTree<GeomWithData<Rectangle<[f64; 3]>, u64>>);

impl Index {
    pub fn is_empty(&self) -> bool {
        self.0.size() == 0
    }

    /// `former` must be what this id was last given. `None` is no entry.
    pub fn replace(&mut self, id: u64, former: Option<Envelope>, new: Option<Envelope>) {
        if former == new {
            return;
        }
        let entry = |envelope| GeomWithData::new(Rectangle::from_aabb(envelope), id);
        if let Some(former) = former {
            self.0.remove(&entry(former));
        }
        if let Some(new) = new {
            self.0.insert(entry(new));
        }
    }

    /// Visits the id of each envelope that touches `area`.
    pub fn each_touching(&self, area: Envelope, mut visit: impl FnMut(u64)) {
        _ = self.0.locate_in_envelope_intersecting_int(area, |entry| {
            visit(entry.data);
            ControlFlow::<()>::Continue(())
        });
    }

    /// Visits the id of each envelope that holds `point`.
    #[inline]
    pub fn each_at(&self, point: Vec3, visit: impl FnMut(u64)) {
        if !self.is_empty() {
            self.each_touching(AABB::from_point(point.as_dvec3().into()), visit);
        }
    }

    /// The ids of the envelopes within `reach` of `point`, nearest first.
    pub fn nearest(&self, point: Vec3, reach: f32) -> impl Iterator<Item = u64> {
        self.0
            .nearest_neighbor_iter_with_distance_2(point.as_dvec3().into())
            .take_while(move |(_, distance_squared)| *distance_squared <= f64::from(reach).powi(2))
            .map(|(entry, _)| entry.data)
    }
}

#[cfg(test)]
mod tests {
    use rstar::{Envelope as _, ParentNode, RTreeNode, RTreeObject};

    use super::*;

    const SPACING: f32 = 30.0;

    /// How many envelopes a search for `point` compares it with.
    fn comparisons<T: RTreeObject<Envelope = Envelope>>(
        node: &ParentNode<T>,
        point: Vec3,
    ) -> usize {
        let within = |child: &RTreeNode<T>| match child {
            RTreeNode::Parent(it) if it.envelope().contains_point(&point.as_dvec3().into()) => {
                comparisons(it, point)
            }
            _ => 0,
        };
        node.children().len() + node.children().iter().map(within).sum::<usize>()
    }

    fn on_grid(id: u64) -> Vec3 {
        Vec3::new((id % 100) as f32, (id / 100) as f32, 0.0) * SPACING
    }

    fn most_comparisons(index: &Index, count: u64) -> usize {
        (0..count).map(|id| comparisons(index.0.root(), on_grid(id))).max().unwrap_or_default()
    }

    #[test]
    fn a_search_among_ten_thousand_compares_about_a_hundred_at_most_also_after_all_have_moved() {
        for (count, depth) in [(1_000, 10.0), (10_000, 10.0), (10_000, 0.0)] {
            let at = |id| Some(envelope(on_grid(id), Vec3::new(10.0, 10.0, depth), 0.0));
            let mut index = Index::default();
            for id in 0..count {
                index.replace(id, None, at(id));
            }
            let at_first = most_comparisons(&index, count);
            for id in 0..count {
                index.replace(id, at(id), at(id * 7919 % count));
            }
            let after_moves = most_comparisons(&index, count);
            assert_eq!(index.0.size() as u64, count);
            assert!(at_first.max(after_moves) <= 120, "{count}: {at_first}, then {after_moves}");
        }
    }
}
