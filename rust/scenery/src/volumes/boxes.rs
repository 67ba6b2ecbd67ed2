//! The shapes of volumes. Lengths are in the units of their world: metres or pixels.

use glam::{Affine3A, Mat3A, Quat, Vec3};

/// A box, turned any way.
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

    /// How far it reaches from its middle along each of the world's axes.
    pub(super) fn half_extents(&self) -> Vec3 {
        Mat3A::from_quat(self.rotation).abs() * (self.size / 2.0)
    }
}

/// A box that keeps rain and snow out. Unlike an [`OrientedBox`], it is skewed if its node is.
///
/// ```
/// use glam::{Affine3A, Vec3};
///
/// let porch = scenery::Shelter::new(Affine3A::IDENTITY, Vec3::splat(4.0)).unwrap();
/// assert!(porch.contains(Vec3::X * 2.0) && !porch.contains(Vec3::X * 2.1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shelter {
    cube_to_world: Affine3A,
    world_to_cube: Affine3A,
}

impl Shelter {
    /// `None` if the box has no inside, or a number is not finite.
    pub fn new(transform: Affine3A, size: Vec3) -> Option<Self> {
        let cube_to_world = transform * Affine3A::from_scale(size);
        let world_to_cube = cube_to_world.as_daffine3().inverse().as_affine3a();
        let is_solid = cube_to_world.is_finite() && world_to_cube.is_finite();
        is_solid.then_some(Self { cube_to_world, world_to_cube })
    }

    /// Makes this box out of the cube from -0.5 to 0.5.
    pub fn cube_to_world(&self) -> Affine3A {
        self.cube_to_world
    }

    /// The inverse of [`Self::cube_to_world`].
    pub fn world_to_cube(&self) -> Affine3A {
        self.world_to_cube
    }

    /// Its middle.
    pub fn centre(&self) -> Vec3 {
        self.cube_to_world.translation.into()
    }

    /// A point on a face counts as inside.
    pub fn contains(&self, point: Vec3) -> bool {
        let in_cube = self.world_to_cube.transform_vector3(point - self.centre());
        in_cube.abs().cmple(Vec3::splat(0.5)).all()
    }

    /// How far it reaches from its middle along each of the world's axes.
    pub(crate) fn half_extents(&self) -> Vec3 {
        self.cube_to_world.matrix3.abs() * Vec3::splat(0.5)
    }
}
