//! Which cameras of a world get a sky of their own, and how fine their pixels are.

/// An orthographic camera's rays all have one direction, which would draw the sky as streaks. So
/// its sky is drawn with this field of view.
pub const ORTHOGRAPHIC_FOV_DEGREES: f32 = 60.0;
/// As at 1080p with Godot's default field of view. A small viewport may be shown enlarged.
const LARGEST_PIXEL_RADIANS: f64 = 0.001_42;
/// Each has a sky of its own to bake. Further cameras see what the main one does.
const MOST_OTHER_CAMERAS: usize = 8;

/// What a world's cameras use on Forward+, where each of these needs help.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AntiAliasing {
    /// How far the cameras see, if any of them has MSAA.
    pub msaa_far_metres: Option<f32>,
    /// Whether any camera draws a background with TAA.
    pub has_taa: bool,
}

/// A camera that is in use in a world whose volumes change the sky.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraFacts<Id> {
    /// A [`ViewerPlan`] refers to the camera by this.
    pub id: Id,
    /// The environment that it has in place of the world's.
    pub environment: Option<Id>,
    /// Whether the world or another camera has that environment too.
    pub shares_environment: bool,
    /// Whether it draws the viewport that the cycle is in.
    pub is_in_cycles_viewport: bool,
}

/// Which cameras are shown the place that they are in.
#[derive(Clone, Debug, PartialEq)]
pub struct ViewerPlan<Id> {
    /// The world's environment and lights show this camera's place.
    pub main: Option<Id>,
    /// The cameras with a view of their own, and the environment of each that has one.
    pub others: Vec<(Id, Option<Id>)>,
}

impl<Id> Default for ViewerPlan<Id> {
    fn default() -> Self {
        Self { main: None, others: Vec::new() }
    }
}

impl<Id: Copy> ViewerPlan<Id> {
    /// Replaces the plan, and reuses its list.
    pub fn choose(&mut self, cameras: &[CameraFacts<Id>]) {
        let is_main = |it: &CameraFacts<Id>| cameras.len() == 1 || it.is_in_cycles_viewport;
        self.main = cameras.iter().find(|it| is_main(it)).map(|it| it.id);
        let others = cameras.iter().filter(|it| !is_main(it) && !it.shares_environment);
        self.others.clear();
        self.others.extend(others.take(MOST_OTHER_CAMERAS).map(|it| (it.id, it.environment)));
    }

    /// Whether a camera shows a copy of the world's environment, which must then keep the author's
    /// values.
    pub fn copies_world_environment(&self) -> bool {
        self.others.iter().any(|(_, environment)| environment.is_none())
    }
}

/// The smallest angle that a pixel covers. Each camera is a field of view in degrees, and the
/// pixels across it.
pub fn pixel_radians(cameras: impl Iterator<Item = (f32, f32)>) -> f64 {
    let of_camera = |(fov_degrees, pixels): (f32, f32)| {
        f64::from(2.0 * (fov_degrees / 2.0).to_radians().tan() / pixels.max(1.0))
    };
    cameras.map(of_camera).fold(LARGEST_PIXEL_RADIANS, f64::min)
}
