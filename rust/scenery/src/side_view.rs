//! Lays the sky out on the screen of a 2D game that is seen from the side.

use glam::Vec2;

/// What an author chooses.
///
/// ```
/// use glam::Vec2;
///
/// let view = scenery::SideView { horizon: 0.5, parallax: Vec2::new(0.0, 0.5), pixel_size: 4 };
/// assert_eq!(view.horizon_pixels(320.0, Vec2::Y * 22.0), 172.0);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct SideView {
    /// From 0 at the top of the screen to 1 at its bottom.
    pub horizon: f32,
    /// How far the clouds (X) and the horizon (Y) move for each pixel that the camera does.
    pub parallax: Vec2,
    /// The width of the squares that the sky is drawn in.
    pub pixel_size: i64,
}

impl SideView {
    /// `world_shift` is how far the camera has moved the world on the screen.
    pub fn horizon_pixels(&self, screen_height: f32, world_shift: Vec2) -> f32 {
        let pixels = self.horizon * screen_height + world_shift.y * self.parallax.y;
        let square = self.pixel_size as f32;
        if self.pixel_size > 1 { (pixels / square + 0.5).floor() * square } else { pixels }
    }

    /// How far the view has moved along the nearest clouds.
    pub fn cloud_shift_pixels(&self, world_shift: Vec2) -> f32 {
        -world_shift.x * self.parallax.x
    }

    /// The scene's X and Z of the direction that the view faces, which is toward the equator.
    ///
    /// ```
    /// let facing = |latitude| scenery::SideView::facing(latitude, 0.0).round();
    /// assert_eq!([facing(45.0), facing(-45.0)], [glam::Vec2::Y, glam::Vec2::NEG_Y]);
    /// ```
    pub fn facing(latitude: f64, north_degrees: f64) -> Vec2 {
        let bearing_degrees = north_degrees + if latitude >= 0.0 { 180.0 } else { 0.0 };
        let (sine, cosine) = bearing_degrees.to_radians().sin_cos();
        Vec2::new(sine as f32, -cosine as f32)
    }
}
