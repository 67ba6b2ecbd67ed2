//! Follows the system's clock, even when the computer sleeps or its clock is corrected.
//!
//! An invented calendar has no zone. Each of its days takes one local day of the machine, and its
//! first day was 1 January 1970.

use clock::{Calendar, DayShape, Instant, LocalTime, Refusal, Span};

use super::Cycle;
use crate::almanac::Almanac;
use crate::parts::lifecycle::Stage;
use crate::parts::pending_time::TickLeft;
use crate::real_time::RealTime;
use crate::settings::Place;

/// A longer gap is treated as a corrected clock, not a sleep, so the cycle jumps over its events.
const LONGEST_SLEEP_DAYS: i64 = 366;
/// If the system's clock goes back by less than this, as when a time server corrects it, the cycle
/// waits for it to catch up. That way no event is repeated.
const LONGEST_WAIT: Span = Span(60 * Span::SECOND.0);
/// The cycle is always up to a frame behind the system's clock. Only a longer gap counts as
/// catching up.
const LONGEST_FRAME: Span = Span(5 * Span::SECOND.0);

impl Cycle {
    /// Whether the system's clock is in charge, or will be once no external source is.
    pub fn follows_system_clock(&self) -> bool {
        self.source.wants_system_clock
    }

    /// Starts or stops following the system's clock. In a running game, starting jumps to its time.
    /// Stopping leaves the machine's zone, and keeps the time that the clock shows.
    pub fn set_follows_system_clock(
        &mut self,
        follows: bool,
        real_time: &impl RealTime,
    ) -> Result<(), Refusal> {
        if follows && !self.source.wants_system_clock {
            self.source.require_authority()?;
            if self.stage() == Stage::Running {
                self.count_move()?;
                self.jump_to_system_clock(real_time);
            }
        }
        self.source.wants_system_clock = follows;
        if !follows && !self.is_following() {
            self.change_place(|place| place.machine_zone = None)?;
        }
        Ok(())
    }

    /// Whether the tick under way passes time that the system's clock has already passed.
    #[inline]
    pub fn is_ticking_to_system_clock(&self) -> bool {
        self.source.is_system_clock() && self.pending.tick_left().is_some()
    }

    /// Leaves the rest of such a tick to the next one, after the events of this instant.
    pub fn postpone_tick(&mut self) {
        if self.is_ticking_to_system_clock() {
            self.pending.end_tick();
        }
    }

    /// Whether events that are already past on the system's clock are still to come here.
    pub fn is_catching_up(&self, real_time: &impl RealTime) -> bool {
        let gap = || from_utc(self.almanac(), real_time.system_now()) - self.position.instant();
        self.source.is_system_clock()
            && self.stage() == Stage::Running
            && !self.flow.is_stopped()
            && self.to_real(gap()) > LONGEST_FRAME
    }

    /// Takes the time or the zone from the system, as a game starts that follows its clock.
    pub(super) fn start_system_clock(&mut self, real_time: &impl RealTime) {
        // After a load, the first tick passes the time since the save.
        if self.lifecycle.has_loaded_state() {
            self.follow_machine_zone(real_time);
        } else {
            self.jump_to_system_clock(real_time);
        }
    }

    pub(super) fn tick_to_system_clock(&mut self, real_time: &impl RealTime) {
        if self.flow.is_stopped() {
            return;
        }
        self.follow_machine_zone(real_time);
        let system_now = from_utc(self.almanac(), real_time.system_now());
        let gap = system_now - self.position.instant();
        if self.to_real(gap) < -LONGEST_WAIT || gap > self.almanac().day() * LONGEST_SLEEP_DAYS {
            self.jump(system_now);
        } else if gap > Span::ZERO {
            self.pending.set_tick_left(TickLeft::Until(system_now));
        }
    }

    /// The game seconds that pass in each real second under the system's clock.
    pub(super) fn system_clock_rate(&self) -> f64 {
        self.almanac().day().in_units_of(DayShape::EARTH.day())
    }

    /// The present instant in another calendar, if the system's clock is in charge.
    pub(super) fn system_instant_under(&self, almanac: &Almanac) -> Option<Instant> {
        if !self.source.is_system_clock() || self.stage() != Stage::Running {
            return None;
        }
        let now = self.position.instant();
        let since_epoch = now - Instant::EPOCH;
        Some(match (self.calendar(), almanac.calendar()) {
            (Calendar::Gregorian, _) => from_utc(almanac, now),
            (_, Calendar::Gregorian) => {
                almanac.clock().zone().first_reaching(LocalTime(self.to_real(since_epoch).0))
            }
            _ => Instant::EPOCH + rescale(since_epoch, self.almanac().day(), almanac.day()),
        })
    }

    /// Takes the machine's zone and time in one jump, so that listeners hear of no time in between.
    fn jump_to_system_clock(&mut self, real_time: &impl RealTime) {
        if let Some(almanac) = self.almanac_in_new_machine_zone(real_time) {
            self.relocate_before_jump(almanac);
        }
        self.jump(from_utc(self.almanac(), real_time.system_now()));
    }

    fn follow_machine_zone(&mut self, real_time: &impl RealTime) {
        if let Some(almanac) = self.almanac_in_new_machine_zone(real_time) {
            self.adopt_almanac(almanac, Span::ZERO);
        }
    }

    fn almanac_in_new_machine_zone(&self, real_time: &impl RealTime) -> Option<Almanac> {
        let machine_zone = real_time.machine_zone();
        if machine_zone == self.place().machine_zone || self.stage() == Stage::Editing {
            return None;
        }
        let place = Place { machine_zone, ..self.place().clone() };
        Almanac::new(self.calendar().clone(), place, self.almanac().moon_settings()).ok()
    }

    fn to_real(&self, game: Span) -> Span {
        rescale(game, self.almanac().day(), DayShape::EARTH.day())
    }
}

/// The game's instant when the system's clock is at `utc`.
fn from_utc(almanac: &Almanac, utc: Instant) -> Instant {
    if *almanac.calendar() == Calendar::Gregorian {
        return almanac.clock().clamp(utc);
    }
    let offset = almanac.place().zone().map_or(Span::ZERO, |zone| zone.offset_at(utc).value);
    let since_epoch = rescale(utc + offset - Instant::EPOCH, DayShape::EARTH.day(), almanac.day());
    almanac.clock().clamp(Instant::EPOCH + since_epoch)
}

/// The same number of days, where a day has another length.
fn rescale(span: Span, from_day: Span, to_day: Span) -> Span {
    let micros = i128::from(span.0) * i128::from(to_day.0) / i128::from(from_day.0);
    Span(micros.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
}
