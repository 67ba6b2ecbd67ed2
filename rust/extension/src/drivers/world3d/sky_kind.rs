//! Whose sky an environment shows.

#[derive(Clone, Copy, PartialEq)]
pub enum SkyKind {
    /// The addon's.
    Own,
    /// An author's that knows nothing of the hour: a panorama, or a shader that isn't fed.
    Picture,
    Other,
}
