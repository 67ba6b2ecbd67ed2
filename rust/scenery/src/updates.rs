//! Decides how much of a scene each tick looks at.

use crate::SceneryInterpolator;

/// Edits that the engine doesn't announce, such as to a light's colour, are noticed within this
/// many ticks.
pub const EDIT_NOTICE_TICKS: u32 = SceneryInterpolator::MOST_TICKS + 1;
/// A swapped environment would show the wrong time of day, so that is checked more often.
const TICKS_PER_SWAP_CHECK: u32 = 4;
/// Fewer changes in a row also come as a scene starts, or as a script sets a few things in turn.
const LEAST_TWEEN_TICKS: u8 = 8;

/// An update of the scene that does more than interpolate.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Update {
    /// Works out the light again, and writes it.
    Light,
    /// First looks for edits and for new nodes, which takes many calls into the engine.
    Full,
}

/// Makes an update a full one just often enough that no edit goes unnoticed for too long.
///
/// ```
/// use scenery::{EDIT_NOTICE_TICKS, Update, UpdateTimer};
///
/// let mut timer = UpdateTimer::default();
/// let updates = (0..2 * EDIT_NOTICE_TICKS).map(|_| timer.begin_update(Update::Light));
/// assert_eq!(updates.filter(|it| *it == Update::Full).count(), 2);
/// ```
#[derive(Debug, Default)]
pub struct UpdateTimer {
    ticks_since_full: u32,
    ticks_since_update: u32,
}

impl UpdateTimer {
    /// Whether the next tick must be a full update.
    #[inline]
    pub fn is_full_due(&self) -> bool {
        self.ticks_since_full + 1 >= EDIT_NOTICE_TICKS
    }

    /// Whether the next tick must check that the environment and the camera are the same.
    #[inline]
    pub fn is_swap_check_due(&self) -> bool {
        (self.ticks_since_full + 1).is_multiple_of(TICKS_PER_SWAP_CHECK)
    }

    /// Counts a tick that was only interpolated.
    #[inline]
    pub fn note_interpolated(&mut self) {
        self.ticks_since_full += 1;
        self.ticks_since_update += 1;
    }

    /// Counts a tick that needs `least`, and returns the update to make. It is a full one if the
    /// next update would come too late for that, since one between the two would be extra work.
    pub fn begin_update(&mut self, least: Update) -> Update {
        self.note_interpolated();
        let ticks_to_next = std::mem::take(&mut self.ticks_since_update);
        if least == Update::Light && self.ticks_since_full + ticks_to_next <= EDIT_NOTICE_TICKS {
            return Update::Light;
        }
        self.ticks_since_full = 0;
        Update::Full
    }
}

/// Notices that a setting changes between each two ticks, as under a tween. Each change brings an
/// update of its own, so the ticks then need none.
///
/// ```
/// let mut tween = scenery::TweenWatch::default();
/// for _frame in 0..8 {
///     assert!(!tween.is_running());
///     tween.note_change();
///     tween.note_tick();
/// }
/// assert!(tween.is_running());
/// tween.note_tick();
/// assert!(tween.is_at_rest());
/// ```
#[derive(Debug, Default)]
pub struct TweenWatch {
    has_changed: bool,
    /// How many ticks in a row have come after a change.
    ticks: u8,
}

impl TweenWatch {
    /// A setting has changed.
    pub fn note_change(&mut self) {
        self.has_changed = true;
    }

    /// Ticks may be left out while it [is at rest](Self::is_at_rest).
    pub fn note_tick(&mut self) {
        let has_changed = std::mem::take(&mut self.has_changed);
        self.ticks = if has_changed { self.ticks.saturating_add(1) } else { 0 };
    }

    /// Whether another change can be expected before the next tick.
    pub fn is_running(&self) -> bool {
        self.ticks >= LEAST_TWEEN_TICKS
    }

    /// Whether nothing has changed since the tick before the last.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        !self.has_changed && self.ticks == 0
    }
}
