//! Night, dawn, day and dusk.

/// The four parts of a day.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.set_time_of_day(23.0)?;
/// assert_eq!(cycle.now().phase(), cycle::Phase::Night);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The sun is more than 6 degrees down.
    Night,
    /// Twilight, with the sun climbing.
    Dawn,
    /// From sunrise to sunset.
    Day,
    /// Twilight, with the sun sinking.
    Dusk,
}
