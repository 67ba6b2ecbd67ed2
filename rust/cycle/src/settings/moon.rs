//! Which moon the world has.

/// The settings of the moon.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.change_moon(|moon| moon.is_full_every_night = true)?;
/// assert_eq!(cycle.now().moon_phase(), 0.5);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoonSettings {
    /// Replaces the true moon with one that is always full, and opposite the sun.
    pub is_full_every_night: bool,
}
