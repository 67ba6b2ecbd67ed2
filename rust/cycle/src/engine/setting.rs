//! Sets the time, the place and the calendar. No time passes.

use clock::{Calendar, Date, Instant, Refusal, Span, YEARS, require_within};

use super::system_clock::require_gregorian;
use super::{Cycle, Stage};
use crate::almanac::Almanac;
use crate::moment::Moment;
use crate::save::fingerprint;
use crate::sync::Action;
use crate::{Event, Place};

/// The date and time last asked for, before a short month or a clock change bent them.
///
/// Outside a running game the next change starts from it. Properties may then arrive in any
/// order, and undoing "February" brings back the 31st.
#[derive(Clone, Copy, Debug)]
pub(super) struct Draft {
    pub date: Date,
    pub hours: f64,
    /// Where it put the clock.
    pub instant: Instant,
}

impl Cycle {
    /// Sets the year. 29 February becomes the 28th in a common one.
    pub fn set_year(&mut self, year: i64) -> Result<(), Refusal> {
        require_within("year", year, YEARS)?;
        self.redraft(|draft| draft.date.year = year)
    }

    /// Sets the month. One too short for the day takes its last.
    pub fn set_month(&mut self, month: i64) -> Result<(), Refusal> {
        require_within("month", month, 1..=self.calendar().month_count())?;
        self.redraft(|draft| draft.date.month = month)
    }

    /// Sets the day of the month.
    pub fn set_day(&mut self, day: i64) -> Result<(), Refusal> {
        if self.stage == Stage::Running {
            self.calendar().check(Date { day, ..self.date() })?;
        }
        require_within("day", day, 1..=self.calendar().longest_month_days())?;
        self.redraft(|draft| draft.date.day = day)
    }

    /// Sets the hours since midnight. The day's whole length means its last instant.
    pub fn set_time_of_day(&mut self, hours: f64) -> Result<(), Refusal> {
        let day_hours = self.clock().shape().hours_per_day() as f64;
        if hours > day_hours && hours.is_finite() {
            let allowed = format!("from 0 to {day_hours} (timeline_hours goes on past midnight)");
            return Err(Refusal::argument("time_of_day", allowed, hours));
        }
        let hours =
            require_within("time_of_day", hours, 0.0..=day_hours)?.min(day_hours.next_down());
        self.redraft(|draft| draft.hours = hours)
    }

    /// Sets the date and the time at once.
    pub fn set_datetime(&mut self, date: Date, time: clock::Time) -> Result<(), Refusal> {
        self.set_datetime_in_pass(date, time, None)
    }

    /// The same. Of a reading that comes twice, `is_daylight_saving` picks the pass.
    pub fn set_datetime_in_pass(
        &mut self,
        date: Date,
        time: clock::Time,
        is_daylight_saving: Option<bool>,
    ) -> Result<(), Refusal> {
        let (clock, zone) = (self.clock(), self.clock().zone());
        let date = self.calendar().check(date)?;
        let time = clock.shape().since_midnight(time.hour, time.minute, time.second)?;
        let usual = clock.instant_for(date, time, self.instant());
        let local = usual.to_local(zone.offset_at(usual).value);
        let first = zone.first_reaching(local);
        let second = local.to_instant(zone.offset_at(zone.offset_at(first).until).value);
        let picked = [usual, first, second].into_iter().find(|pass| {
            clock.read(*pass) == clock.read(usual)
                && is_daylight_saving == Some(zone.is_daylight_saving(*pass))
        });
        self.set_instant(picked.unwrap_or(usual))
    }

    /// Sets the date, the time or both from text as people type it.
    pub fn set_datetime_text(&mut self, text: &str) -> Result<(), Refusal> {
        self.set_instant(self.clock().parse(text, self.instant())?)
    }

    /// Sets the seconds since the calendar's epoch.
    pub fn set_total_seconds(&mut self, seconds: f64) -> Result<(), Refusal> {
        if seconds.is_nan() {
            return Err(Refusal::argument("total_seconds", "a number", seconds));
        }
        let instant = Instant::EPOCH + Span::from_seconds(seconds);
        self.set_instant(self.clock().check("total_seconds", instant)?)
    }

    fn set_instant(&mut self, instant: Instant) -> Result<(), Refusal> {
        self.require_free_clock()?;
        self.spend_move()?;
        self.jump(instant);
        self.draft = self.draft_of_shown();
        if self.is_previewing() {
            self.return_to_authored_time();
        }
        Ok(())
    }

    fn redraft(&mut self, change: impl FnOnce(&mut Draft)) -> Result<(), Refusal> {
        let mut draft = self.current_draft();
        change(&mut draft);
        draft.instant = self.instant_of(&draft, &self.almanac);
        self.set_instant(draft.instant)?;
        self.draft = draft;
        Ok(())
    }

    fn current_draft(&self) -> Draft {
        let holds = self.stage != Stage::Running && self.draft.instant == self.instant();
        if holds || self.is_previewing() { self.draft } else { self.draft_of_shown() }
    }

    fn draft_of_shown(&self) -> Draft {
        Draft { date: self.date(), hours: self.time_of_day(), instant: self.instant() }
    }

    fn instant_of(&self, draft: &Draft, almanac: &Almanac) -> Instant {
        let clock = almanac.clock();
        let time = clock.shape().from_hours("time_of_day", draft.hours);
        let time = time.unwrap_or_else(|_| clock.shape().wrap_hours(draft.hours));
        clock.instant_for(clock.calendar().fit(draft.date), time, self.instant())
    }

    /// Puts the clock at `instant`, which ends all passage under way.
    pub(crate) fn jump(&mut self, instant: Instant) {
        self.jump_keeping_fast_forward(instant);
        self.finish_fast_forward(false);
    }

    pub(crate) fn jump_keeping_fast_forward(&mut self, instant: Instant) {
        let (from, to) = (self.now.instant, self.clock().clamp(instant));
        self.record(|| Action::Jump { to_micros: to.0 });
        self.stop_passing();
        self.land(to);
        if self.stage != Stage::Building {
            self.enqueue(Event::TimeJumped { from, to });
        }
    }

    /// Goes up each time that the clock is set, as against passing time.
    pub fn jump_count(&self) -> u64 {
        self.jump_count
    }

    pub(crate) fn land(&mut self, instant: Instant) {
        let before = std::mem::replace(&mut self.now, Moment::at(&self.almanac, instant));
        self.lagging = None;
        self.jump_count += 1;
        self.note_discontinuity(instant - before.instant);
        if self.stage != Stage::Building {
            self.enqueue_display(Some(&before), false);
        }
    }

    /// The settings of the place.
    pub fn place(&self) -> &Place {
        self.almanac.place()
    }

    /// Changes them. The clock keeps its reading, unless it follows the system's.
    pub fn change_place(&mut self, change: impl FnOnce(&mut Place)) -> Result<(), Refusal> {
        let mut place = self.place().clone();
        change(&mut place);
        if place == *self.place() {
            return Ok(());
        }
        self.require_authority()?;
        place.check_new_hours(self.place(), self.clock().shape())?;
        let almanac = Almanac::new(self.calendar().clone(), place)?;
        self.spend_move()?;
        let keeps_instant = almanac.clock().zone() == self.clock().zone()
            || self.follows_system_clock && self.stage == Stage::Running;
        let now = self.now.instant;
        let reread = |instant: Instant| {
            let (day_index, time) = self.clock().read(instant);
            if keeps_instant { instant } else { almanac.clock().instant_on(day_index, time) }
        };
        let (shift, draft_instant) = (reread(now) - now, reread(self.draft.instant));
        self.draft.instant = draft_instant;
        self.adopt_almanac(almanac, shift);
        Ok(())
    }

    /// Changes the place under the clock, whose count moves by `shift`. Waits keep their length.
    pub(crate) fn adopt_almanac(&mut self, almanac: Almanac, shift: Span) {
        if almanac.place() != self.place() {
            self.record_relocation(almanac.place(), shift);
        }
        self.almanac = almanac;
        let clock = self.almanac.clock();
        let moved = |instant: &mut Instant| *instant = clock.clamp(*instant + shift);
        self.queue.iter_mut().for_each(|queued| moved(&mut queued.instant));
        self.advance_target.iter_mut().for_each(moved);
        self.fast_forward.iter_mut().for_each(|forward| moved(&mut forward.target));
        if shift != Span::ZERO {
            self.alarms.shift(shift);
        }
        self.land(self.clock().clamp(self.now.instant + shift));
        // The calendar's end can leave the target no longer ahead.
        if self.fast_forward.as_ref().is_some_and(|forward| forward.target <= self.now.instant) {
            self.finish_fast_forward(true);
        }
    }

    /// Its calendar.
    pub fn calendar(&self) -> &Calendar {
        self.clock().calendar()
    }

    /// Changes the calendar, keeping the date and time as nearly as the new one allows.
    pub fn set_calendar(&mut self, calendar: Calendar) -> Result<(), Refusal> {
        if calendar == *self.calendar() {
            return Ok(());
        }
        if self.follows_system_clock {
            require_gregorian(&calendar)?;
        }
        let almanac = Almanac::new(calendar, self.place().clone())?;
        self.spend_move()?;
        if fingerprint(almanac.clock().calendar()) != fingerprint(self.calendar()) {
            self.restart_sync();
        }
        let mut draft = self.current_draft();
        let from = self.now.instant;
        draft.instant = self.instant_of(&draft, &almanac);
        self.draft = draft;
        if draft.instant == from && !self.is_previewing() {
            self.adopt_almanac(almanac, Span::ZERO);
            return Ok(());
        }
        self.almanac = almanac;
        // Instants of the old calendar mean nothing in the new one.
        self.queue.iter_mut().for_each(|queued| queued.instant = draft.instant);
        self.alarms.shift(draft.instant - from);
        self.jump(self.previewed(draft.instant));
        Ok(())
    }
}
