//! Whether a cycle is being built, edited or played, and whether it has ticked or loaded a save
//! yet.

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
    has_loaded_state: bool,
    has_ticked: bool,
}

impl Lifecycle {
    #[inline]
    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn start(&mut self, stage: Stage) {
        self.stage = stage;
    }

    pub fn note_loaded_state(&mut self) {
        self.has_loaded_state = true;
    }

    pub fn has_loaded_state(&self) -> bool {
        self.has_loaded_state
    }

    /// Notes a tick, and tells whether it is the first since the start.
    #[inline]
    pub fn note_tick(&mut self) -> bool {
        let is_first = !self.has_ticked && self.stage != Stage::Building;
        self.has_ticked |= is_first;
        is_first
    }
}
