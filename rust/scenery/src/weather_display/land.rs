//! Joins a scene's positions to the level land on which lightning strikes.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// How a scene shows the land. A position on a canvas has a Z of 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields' names give their meaning and their unit")]
pub enum Land {
    /// A 3D world.
    World,
    /// A canvas that is seen from above.
    FromAbove { pixels_per_metre: f32 },
    /// A canvas that is seen from the side.
    FromTheSide { pixels_per_metre: f32 },
}

impl Land {
    /// A position of the scene as an X and a Z on the land.
    #[inline]
    pub fn metres_of(self, position: Vec3) -> Vec2 {
        match self {
            Self::World => position.xz(),
            Self::FromAbove { pixels_per_metre } => position.xy() / pixels_per_metre,
            Self::FromTheSide { pixels_per_metre } => Vec2::X * position.x / pixels_per_metre,
        }
    }

    /// The opposite of [`Self::metres_of`], at the observer's height.
    pub fn position_of(self, metres: Vec2, observer: Vec3) -> Vec3 {
        match self {
            Self::World => Vec3::new(metres.x, observer.y, metres.y),
            Self::FromAbove { pixels_per_metre } => (metres * pixels_per_metre).extend(0.0),
            Self::FromTheSide { pixels_per_metre } => {
                Vec3::new(metres.x * pixels_per_metre, observer.y, 0.0)
            }
        }
    }
}
