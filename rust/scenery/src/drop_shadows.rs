//! The shadows that sprites throw on the ground of a top-down game. Lengths are in pixels.
//!
//! A shadow is drawn as upright flat pictures, called cards, which a shader lays on the ground. So
//! the cards depend only on the sprite, and the light is a few uniforms that all shadows share.

use glam::{Affine2, BVec2, Vec2, Vec3Swizzles};

use crate::canvas_light::CanvasLight;

/// Keeps a shadow's length finite with the light on the horizon, or just below it.
const LOWEST_SINE: f64 = 0.001;
/// A solid object's shadow is cast by a grid of cards that are about this far apart.
const CARD_SPACING_PIXELS: f32 = 8.0;
/// In each of the grid's two directions.
const MOST_CARDS: u8 = 24;
/// A card across a solid object stretches one column of the sprite's pixels.
const COLUMN_WIDTH_PIXELS: f32 = 0.001;
/// A sprite counts as no smaller than this, so that its shadow's bounds are finite.
const LEAST_SCALE: f32 = 0.001;

/// How all shadows fall.
///
/// ```
/// use scenery::drop_shadows::ShadowFall;
///
/// let fall = ShadowFall { direction: glam::Vec2::X, length_per_height: 2.0, strength: 1.0 };
/// assert_eq!(fall.offset(30.0, 50.0), glam::Vec2::X * 50.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowFall {
    /// A unit vector on the canvas.
    pub direction: Vec2,
    /// A shadow's length, as a multiple of its object's height.
    pub length_per_height: f32,
    /// From 0 for no shadows to 1 for those of a clear noon.
    pub strength: f32,
}

impl Default for ShadowFall {
    /// No shadows.
    fn default() -> Self {
        Self { direction: Vec2::NEG_Y, length_per_height: 0.0, strength: 0.0 }
    }
}

impl ShadowFall {
    /// `most_stretch` limits [`Self::length_per_height`].
    pub fn under(light: &CanvasLight, most_stretch: f32) -> Self {
        let away = -light.direction.xz();
        let stretch = away.length() / light.direction.y.max(LOWEST_SINE);
        Self {
            direction: away.as_vec2().normalize_or(Vec2::NEG_Y),
            length_per_height: (stretch as f32).min(most_stretch),
            strength: light.shadow_strength() as f32,
        }
    }

    /// From the base of an object to the tip of its shadow.
    pub fn offset(&self, height: f32, longest: f32) -> Vec2 {
        self.direction * (height * self.length_per_height).min(longest)
    }
}

/// A rectangle along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    /// Its top left corner.
    pub position: Vec2,
    /// In a [`Card`]'s area, a negative size flips the picture in place.
    pub size: Vec2,
}

/// One picture of a shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    /// The part of the texture to draw.
    pub source: Rectangle,
    /// Where to draw it. The origin is on the ground, and -Y is up.
    pub area: Rectangle,
    /// From the card's coordinates to the sprite's.
    pub place: Affine2,
}

/// What a sprite's shadow depends on, in the sprite's own pixels.
#[derive(Clone, Copy, Debug)]
pub struct Caster {
    /// The part of its texture that it shows.
    pub source: Rectangle,
    /// How far its picture is moved from its origin.
    pub offset: Vec2,
    /// Whether the picture's middle is at the offset, and not its top left corner.
    pub is_centred: bool,
    /// Along X and Y.
    pub is_flipped: BVec2,
    /// Whether it touches the ground at its origin, and not at its picture's bottom edge.
    pub stands_on_origin: bool,
    /// Of a solid object, measured up the screen. A flat one has 0.
    pub depth: f32,
}

impl Caster {
    /// Whether it keeps its footprint. A flat sprite's one card turns to face the light.
    pub fn is_solid(&self) -> bool {
        self.depth > 0.0
    }

    /// There are none if the whole picture is below the ground.
    pub fn cards(&self) -> Vec<Card> {
        let Some((source, area)) = self.above_ground() else { return Vec::new() };
        let foot_y = if self.stands_on_origin { 0.0 } else { area.position.y + area.size.y };
        let foot = Vec2::new(area.position.x + area.size.x / 2.0, foot_y);
        let area = Rectangle { position: area.position - foot, ..area };
        let signs = Vec2::select(self.is_flipped, Vec2::NEG_ONE, Vec2::ONE);
        let card = |source, area: Rectangle, place| Card {
            source,
            area: Rectangle { size: area.size * signs, ..area },
            place,
        };
        let whole = |behind| card(source, area, Affine2::from_translation(foot - Vec2::Y * behind));
        if !self.is_solid() {
            return vec![whole(0.0)];
        }
        let side = Rectangle {
            position: Vec2::new(0.0, area.position.y),
            size: Vec2::new(self.depth, area.size.y),
        };
        let column = |from_left: f32| {
            let pixel_middle = from_left.min(area.size.x - 0.5).max(0.5);
            let source = Rectangle {
                position: source.position + Vec2::X * pixel_middle,
                size: Vec2::new(COLUMN_WIDTH_PIXELS, source.size.y),
            };
            let origin = foot + Vec2::X * (area.position.x + from_left) * signs.x;
            card(source, side, Affine2::from_cols(Vec2::NEG_Y, Vec2::Y, origin))
        };
        card_distances(self.depth)
            .map(whole)
            .chain(card_distances(area.size.x).map(column))
            .collect()
    }

    /// All that the shadow may cover, so that it isn't culled while its sprite is off the screen.
    /// The reach is doubled, since a sprite may shrink without being drawn again.
    pub fn bounds(&self, longest_shadow: f32, global_scale: Vec2) -> Rectangle {
        let area = self.area();
        let reach = 2.0 * longest_shadow / global_scale.abs().min_element().max(LEAST_SCALE);
        let margin = reach + self.depth + area.size.x;
        Rectangle { position: area.position - margin, size: area.size + 2.0 * margin }
    }

    fn area(&self) -> Rectangle {
        let size = self.source.size;
        Rectangle {
            position: self.offset - if self.is_centred { size / 2.0 } else { Vec2::ZERO },
            size,
        }
    }

    /// The part of the texture that is above the ground, and where it is drawn.
    fn above_ground(&self) -> Option<(Rectangle, Rectangle)> {
        let (mut source, mut area) = (self.source, self.area());
        let sunk =
            if self.stands_on_origin { (area.position.y + area.size.y).max(0.0) } else { 0.0 };
        area.size.y -= sunk;
        source.size.y -= sunk;
        if self.is_flipped.y {
            source.position.y += sunk;
        }
        (area.size.y > 0.0).then_some((source, area))
    }
}

/// Evenly spaced from 0 to `length`, one for each card.
fn card_distances(length: f32) -> impl Iterator<Item = f32> {
    let gap_count = ((length / CARD_SPACING_PIXELS).ceil() as u8).clamp(1, MOST_CARDS - 1);
    (0..=gap_count).map(move |index| length * f32::from(index) / f32::from(gap_count))
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;

    const POST: Caster = Caster {
        source: Rectangle { position: Vec2::new(100.0, 0.0), size: Vec2::new(16.0, 32.0) },
        offset: Vec2::ZERO,
        is_centred: true,
        is_flipped: BVec2::FALSE,
        stands_on_origin: false,
        depth: 0.0,
    };

    fn fall_toward(direction: DVec3) -> ShadowFall {
        let (shade, lit) = (DVec3::splat(0.2), DVec3::ONE);
        ShadowFall::under(&CanvasLight { direction, shade, lit, backdrop: lit }, 10.0)
    }

    #[test]
    fn shadows_fall_away_from_the_light_and_stay_finite_at_the_horizon_and_the_zenith() {
        let morning = fall_toward(DVec3::new(0.8, 0.6, 0.0));
        assert!(morning.offset(30.0, 128.0).abs_diff_eq(Vec2::new(-40.0, 0.0), 1e-4));
        assert_eq!(fall_toward(DVec3::new(0.0, -0.01, 1.0)).offset(2.0, 128.0), Vec2::NEG_Y * 20.0);
        assert_eq!(fall_toward(DVec3::Y), ShadowFall { strength: 1.0, ..ShadowFall::default() });
    }

    #[test]
    fn a_flat_sprite_is_one_card_that_stands_on_its_bottom_edge() {
        let area = Rectangle { position: Vec2::new(-8.0, -32.0), size: POST.source.size };
        let place = Affine2::from_translation(Vec2::Y * 16.0);
        assert_eq!(POST.cards(), [Card { source: POST.source, area, place }]);
    }

    #[test]
    fn pixels_below_the_origin_cast_nothing_whichever_way_up_the_picture_is() {
        let standing = Caster { stands_on_origin: true, offset: Vec2::NEG_Y * 6.0, ..POST };
        let flipped = Caster { is_flipped: BVec2::new(false, true), ..standing };
        let [upright, flipped] = [standing, flipped].map(|it| it.cards()[0]);
        assert_eq!((upright.source.position.y, upright.source.size.y), (0.0, 22.0));
        assert_eq!((flipped.source.position.y, flipped.area.size.y), (10.0, -22.0));
        assert_eq!(Caster { offset: Vec2::Y * 16.0, ..standing }.cards(), []);
    }

    #[test]
    fn a_solid_is_a_grid_of_cards_over_its_footprint_however_deep_it_is() {
        let feet = |depth| -> Vec<_> {
            Caster { depth, ..POST }.cards().iter().map(|it| it.place.translation).collect()
        };
        let expected = [(0.0, 16.0), (0.0, 8.0), (-8.0, 16.0), (0.0, 16.0), (8.0, 16.0)];
        assert_eq!(feet(8.0), expected.map(Vec2::from));
        assert_eq!(feet(1e9).len(), usize::from(MOST_CARDS) + 3);
    }
}
