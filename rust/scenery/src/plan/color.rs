//! Colours as the engine's properties hold them.

use std::ops::Mul;

use glam::{DVec3, Vec3, Vec4};

use crate::maths::{to_linear, to_srgb};

/// An sRGB colour with alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Srgba(pub Vec4);

impl Srgba {
    /// It leaves a colour as it is when it multiplies that.
    pub const WHITE: Self = Self(Vec4::ONE);

    /// An opaque colour whose channels need no conversion.
    pub const fn opaque(channels: Vec3) -> Self {
        Self(Vec4::new(channels.x, channels.y, channels.z, 1.0))
    }

    /// Encodes linear light as sRGB, with an alpha of 1.
    pub fn from_linear(linear: DVec3) -> Self {
        Self::opaque(to_srgb(linear).as_vec3())
    }

    /// Drops the alpha.
    pub fn to_linear(self) -> Vec3 {
        to_linear(self.0.truncate())
    }

    /// Fades from a `linear` colour to the `authored` one, which it gives exactly at a share of 1.
    pub(super) fn toward_authored(linear: DVec3, authored: Self, share: f64) -> Self {
        if share == 1.0 {
            return authored;
        }
        Self(Self::from_linear(linear).0.lerp(authored.0, share as f32))
    }
}

impl Mul for Srgba {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }
}
