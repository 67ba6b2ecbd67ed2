//! Sets the date and the time. No time passes, so no alarm fires.

use clock::{Date, Instant, Refusal, YEARS, require_within};

use super::Cycle;
use crate::event::Event;
use crate::log::Action;
use crate::parts::lifecycle::Stage;
use crate::parts::requested_time::RequestedTime;

impl Cycle {
    /// Sets the year. 29 February becomes the 28th if that is not a leap year.
    pub fn set_year(&mut self, year: i64) -> Result<(), Refusal> {
        require_within("year", year, YEARS)?;
        self.change_requested_time(|date, _| date.year = year)
    }

    /// Sets the month. If the month is too short for the day, the day becomes its last.
    pub fn set_month(&mut self, month: i64) -> Result<(), Refusal> {
        require_within("month", month, 1..=self.calendar().month_count())?;
        self.change_requested_time(|date, _| date.month = month)
    }

    /// Sets the day of the month.
    pub fn set_day(&mut self, day: i64) -> Result<(), Refusal> {
        if self.stage() == Stage::Running {
            self.calendar().check(Date { day, ..self.now().date() })?;
        }
        require_within("day", day, 1..=self.calendar().longest_month_days())?;
        self.change_requested_time(|date, _| date.day = day)
    }

    /// Sets the hours since midnight. The day's full length, such as 24, means its last instant.
    pub fn set_time_of_day(&mut self, hours: f64) -> Result<(), Refusal> {
        let day_hours = self.clock().shape().hours_per_day() as f64;
        if hours > day_hours && hours.is_finite() {
            let allowed = format!("from 0 to {day_hours} (timeline_hours goes on past midnight)");
            return Err(Refusal::argument("time_of_day", allowed, hours));
        }
        let hours =
            require_within("time_of_day", hours, 0.0..=day_hours)?.min(day_hours.next_down());
        self.change_requested_time(|_, time_of_day| *time_of_day = hours)
    }

    /// Sets the date and the time at once.
    pub fn set_datetime(&mut self, date: Date, time: clock::Time) -> Result<(), Refusal> {
        self.set_datetime_with_daylight_saving(date, time, None)
    }

    /// Like [`Self::set_datetime`]. When daylight saving repeats an hour, `is_daylight_saving` says
    /// which is meant.
    pub fn set_datetime_with_daylight_saving(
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
        self.set_instant(self.almanac().instant_at("total_seconds", seconds)?)
    }

    fn set_instant(&mut self, instant: Instant) -> Result<(), Refusal> {
        self.require_free_clock()?;
        self.count_move()?;
        self.jump(instant);
        self.requested = RequestedTime::of(self.now());
        if self.is_previewing() {
            self.return_to_authored_time();
        }
        Ok(())
    }

    fn change_requested_time(
        &mut self,
        change: impl FnOnce(&mut Date, &mut f64),
    ) -> Result<(), Refusal> {
        let former = self.current_request();
        let (mut date, mut hours) = (former.date(), former.hours());
        change(&mut date, &mut hours);
        let requested = RequestedTime::new(date, hours, self.clock(), self.instant());
        self.set_instant(requested.instant())?;
        self.requested = requested;
        Ok(())
    }

    pub(super) fn current_request(&self) -> RequestedTime {
        let holds = self.stage() != Stage::Running && self.requested.instant() == self.instant();
        if holds || self.is_previewing() { self.requested } else { RequestedTime::of(self.now()) }
    }

    /// Counts the times that the clock was set. Passing time doesn't count.
    pub fn jump_count(&self) -> u64 {
        self.position.jump_count()
    }

    /// Puts the clock at `instant`, which ends the tick, the advance and the fast-forward under
    /// way.
    pub(super) fn jump(&mut self, instant: Instant) {
        self.bring_weather_settings_back_to(self.clock().clamp(instant));
        self.jump_keeping_fast_forward(instant);
        self.finish_fast_forward(false);
    }

    pub(super) fn jump_keeping_fast_forward(&mut self, instant: Instant) {
        let (from, to) = (self.position.instant(), self.clock().clamp(instant));
        self.log_action(|| Action::Jump { to });
        self.pending.stop();
        self.weather_fade = None;
        self.move_to(to);
        if self.stage() != Stage::Building {
            self.enqueue(Event::TimeJumped { from, to });
        }
    }

    /// Puts the clock at `instant`, and emits only display events. A tick or an advance goes on.
    pub(super) fn move_to(&mut self, instant: Instant) {
        let before = self.position.jump_to(instant);
        self.alarms.note_discontinuity(instant - before.instant);
        if self.stage() != Stage::Building {
            self.events.push_display(Some(&before), self.position.reached(), false);
        }
    }
}
