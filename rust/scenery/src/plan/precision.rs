//! Which changes are too small to be worth an engine call.

use glam::DVec3;

use super::color::Srgba;

/// An energy, a density or a linear colour may lag by this share.
const UNSEEN_SHARE: f32 = crate::pacing::LIGHT_SHARE as f32;
/// An sRGB channel may lag by a quarter of an 8-bit step.
const UNSEEN_SRGB: f32 = 0.001;
/// A light may lag by a seventh of a pixel at 1080p.
const UNSEEN_TURN_RADIANS: f64 = 0.000_2;

/// How closely a level is to follow a plan.
///
/// The first write after facts are gathered is exact, so a value never lags for long.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    /// Every value is written.
    Exact,
    /// Only a value that has changed by a visible step is written.
    Visible,
}

/// A value that can differ from another by less than the eye can see.
pub trait Near {
    /// Zero is near no other amount, so that a light goes fully out.
    fn is_near(&self, other: &Self) -> bool;
}

impl Precision {
    /// Whether the `shown` value may stay in place of the `wanted` one.
    #[inline]
    pub fn keeps<T: Near>(self, shown: &T, wanted: &T) -> bool {
        self == Self::Visible && shown.is_near(wanted)
    }

    /// Like [`Self::keeps`], for unit vectors toward a light.
    #[inline]
    pub fn keeps_direction(self, shown: DVec3, wanted: DVec3) -> bool {
        self == Self::Visible && shown.distance_squared(wanted) < UNSEEN_TURN_RADIANS.powi(2)
    }

    /// Stores the `wanted` value unless the `shown` one may stay. Returns whether it must be sent.
    #[inline]
    pub fn update<T: Near + PartialEq>(self, shown: &mut Option<T>, wanted: T) -> bool {
        let stays = shown.as_ref().is_some_and(|it| *it == wanted || self.keeps(it, &wanted));
        if !stays {
            *shown = Some(wanted);
        }
        !stays
    }
}

impl Near for f32 {
    #[inline]
    fn is_near(&self, other: &Self) -> bool {
        (self - other).abs() <= UNSEEN_SHARE * self.abs().min(other.abs())
    }
}

impl Near for DVec3 {
    #[inline]
    fn is_near(&self, other: &Self) -> bool {
        let unseen = self.abs().min(other.abs()) * f64::from(UNSEEN_SHARE);
        (*self - *other).abs().cmple(unseen).all()
    }
}

impl Near for Srgba {
    #[inline]
    fn is_near(&self, other: &Self) -> bool {
        self.0.abs_diff_eq(other.0, UNSEEN_SRGB)
    }
}

impl<T: Near, const N: usize> Near for [T; N] {
    #[inline]
    fn is_near(&self, other: &Self) -> bool {
        self.iter().zip(other).all(|(one, other)| one.is_near(other))
    }
}

impl<T: Near> Near for Option<T> {
    #[inline]
    fn is_near(&self, other: &Self) -> bool {
        match (self, other) {
            (Some(one), Some(other)) => one.is_near(other),
            _ => self.is_none() && other.is_none(),
        }
    }
}
