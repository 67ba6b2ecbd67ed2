//! The clocks outside the game.

use clock::{Instant, MachineZone};

/// The clocks outside the game. A tick reads only the clock that it needs.
///
/// ```
/// let real_time = cycle::FixedTime { system_now: cycle::Instant(5_000_000), steady_seconds: 0.0 };
/// let mut cycle = cycle::Cycle::default();
/// cycle.start(cycle::Stage::Running, &real_time);
/// cycle.set_follows_system_clock(true, &real_time)?;
/// assert_eq!(cycle.instant(), cycle::RealTime::system_now(&real_time));
/// # Ok::<(), cycle::Refusal>(())
/// ```
pub trait RealTime {
    /// The system's clock, in UTC.
    fn system_now(&self) -> Instant;
    /// Real seconds since any fixed point. It ignores pause and time scale.
    fn steady_seconds(&self) -> f64;
    /// The zone that the system is set to, if that is known. It is asked for at each tick.
    fn machine_zone(&self) -> Option<MachineZone> {
        None
    }
}

/// A [`RealTime`] that returns the values in its fields, for tests and replays.
///
/// ```
/// use cycle::{Cycle, FixedTime, Stage};
///
/// let mut cycle = Cycle::default();
/// cycle.set_follows_system_clock(true, &FixedTime::EPOCH)?;
/// cycle.start(Stage::Running, &FixedTime::EPOCH);
/// assert_eq!(cycle.now().date().year, 1970);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FixedTime {
    /// See [`RealTime::system_now`].
    pub system_now: Instant,
    /// See [`RealTime::steady_seconds`].
    pub steady_seconds: f64,
}

impl FixedTime {
    /// Both clocks stand at zero.
    pub const EPOCH: Self = Self { system_now: Instant::EPOCH, steady_seconds: 0.0 };
}

impl RealTime for FixedTime {
    fn system_now(&self) -> Instant {
        self.system_now
    }

    fn steady_seconds(&self) -> f64 {
        self.steady_seconds
    }
}
