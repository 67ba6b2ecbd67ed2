//! Whose sky an environment shows.

#[derive(Clone, Copy, PartialEq)]
pub enum SkyKind {
    /// The addon's.
    Own,
    /// An author's sky that ignores the time: a panorama, or a shader that reads no data from the
    /// cycle.
    Picture,
    Other,
}
