//! Whether a cycle is being built, edited or played, and what has happened in its game so
//! far.

use clock::Instant;

/// Whether a cycle is being built, edited or played.
///
/// ```
/// use cycle::{Cycle, FixedTime, Stage};
///
/// let mut cycle = Cycle::default();
/// cycle.set_time_of_day(12.0)?;
/// assert_eq!(cycle.next_event(true), None);
/// cycle.start(Stage::Running, &FixedTime::EPOCH);
/// cycle.set_time_of_day(13.0)?;
/// assert_eq!(cycle.next_event(true), Some(cycle::Event::HourChanged(13)));
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// The scene is loading, and sets properties in any order. Setting the time emits nothing.
    #[default]
    Building,
    /// The scene is open in the editor. No passage event is emitted: see
    /// [`Event::is_passage`](crate::Event::is_passage).
    Editing,
    /// A game is running.
    Running,
}

#[derive(Debug, Default)]
pub(crate) struct Lifecycle {
    stage: Stage,
    loaded_instant: Option<Instant>,
    has_ticked: bool,
    has_passed_time: bool,
}

impl Lifecycle {
    #[inline]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn start(&mut self, stage: Stage) {
        self.stage = stage;
    }

    pub fn note_loaded_state(&mut self, instant: Instant, is_new_game: bool) {
        (self.loaded_instant, self.has_passed_time) = (Some(instant), !is_new_game);
    }

    /// Notes that the game has a past now. Time that passes in the editor's preview doesn't count.
    #[inline]
    pub fn note_passing_time(&mut self) {
        self.has_passed_time |= self.stage != Stage::Editing;
    }

    /// Whether no time has passed yet, here or in the game that was loaded.
    pub fn is_new_game(&self) -> bool {
        !self.has_passed_time
    }

    pub fn has_loaded_state(&self) -> bool {
        self.loaded_instant.is_some()
    }

    /// Whether a state has been loaded, no tick has come yet, and the clock is still at that
    /// state's instant. The level's scripts are then still setting it up.
    pub fn is_setting_up_loaded_game(&self, now: Instant) -> bool {
        !self.has_ticked && self.loaded_instant == Some(now)
    }

    /// Notes a tick, and tells whether it is the first since the start.
    #[inline]
    pub fn note_tick(&mut self) -> bool {
        let is_first = !self.has_ticked && self.stage != Stage::Building;
        self.has_ticked |= is_first;
        is_first
    }
}
