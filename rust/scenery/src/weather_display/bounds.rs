//! The bounds of roofs and shelters, which tell what part of the map of roofs each one touches.

use glam::{Affine3A, Vec3};

use crate::volumes::Shelter;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: Vec3,
    /// Its highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// Larger than any level.
    pub const EVERYWHERE: Self = Self { min: Vec3::splat(-1e12), max: Vec3::splat(1e12) };

    /// The smallest box that holds a shelter.
    pub fn of_shelter(shelter: &Shelter) -> Self {
        Self::around(shelter.centre(), shelter.half_extents())
    }

    /// The box that reaches so far from a point, along each axis.
    pub fn around(centre: Vec3, reach: Vec3) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    /// Boxes that only touch count too.
    pub fn intersects(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Whether a ray touches it.
    pub fn is_hit(&self, start: Vec3, direction: Vec3) -> bool {
        // The margin keeps a ray that runs along a face from giving NaN.
        let margin = Vec3::splat(1e-3);
        let [one, other] =
            [self.min - margin, self.max + margin].map(|it| (it - start) / direction);
        one.min(other).max_element().max(0.0) <= one.max(other).min_element()
    }

    /// The smallest box that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The smallest box that holds this one after a transform.
    pub fn transformed(&self, transform: &Affine3A) -> Self {
        let centre = transform.transform_point3((self.min + self.max) / 2.0);
        Self::around(centre, transform.matrix3.abs() * ((self.max - self.min) / 2.0))
    }
}
