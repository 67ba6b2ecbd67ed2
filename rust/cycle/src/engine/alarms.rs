//! Schedules, lists and cancels alarms and timers.

use clock::{AlarmId, AlarmRule, Date, Instant, Refusal, Span, SunEvent, require_within};

use super::Cycle;
use crate::almanac::Almanac;
use crate::flow::LONGEST_PASSAGE_DAYS;
use crate::{Event, TimerId};

/// An alarm that is still to fire.
#[derive(Clone, Debug, PartialEq)]
pub struct AlarmInfo {
    /// Its name.
    pub id: AlarmId,
    /// How it was scheduled: `in`, `at`, `every`, `daily`, `weekly`, `yearly` or `solar`.
    pub kind: &'static str,
    /// When it next fires. A solar alarm may wait for an event that never comes here.
    pub due: Option<Instant>,
}

impl Almanac {
    pub fn next_firing(&self, rule: &AlarmRule, after: Instant) -> Option<Instant> {
        rule.next_after(after, self.clock(), |event, after| self.next_sun_event(event, after))
    }
}

impl Cycle {
    /// Fires once, after a wait.
    pub fn schedule_in(&mut self, id: &str, game_seconds: f64) -> Result<(), Refusal> {
        let due = self.after_wait(game_seconds)?;
        self.schedule(id, AlarmRule::Once(due))
    }

    /// Fires each time that a period has passed.
    pub fn schedule_every(&mut self, id: &str, game_seconds: f64) -> Result<(), Refusal> {
        require_within("game_seconds", game_seconds, 1.0..=self.longest_wait_seconds())?;
        let period = Span::from_seconds(game_seconds);
        self.schedule(id, AlarmRule::Every { first: self.now.instant + period, period })
    }

    /// Fires once, when the clock reaches a date and time.
    pub fn schedule_at(
        &mut self,
        id: &str,
        date: Date,
        hour: i64,
        minute: i64,
    ) -> Result<(), Refusal> {
        let day_index = self.calendar().day_index(self.calendar().check(date)?);
        let local = self.clock().local(day_index, self.time_at(hour, minute)?);
        self.schedule(id, AlarmRule::At(local))
    }

    /// Fires each day.
    pub fn schedule_daily(&mut self, id: &str, hour: i64, minute: i64) -> Result<(), Refusal> {
        self.schedule(id, AlarmRule::Daily { time: self.time_at(hour, minute)? })
    }

    /// Fires on one day of each week.
    pub fn schedule_weekly(
        &mut self,
        id: &str,
        weekday: i64,
        hour: i64,
        minute: i64,
    ) -> Result<(), Refusal> {
        require_within("weekday", weekday, 0..=self.calendar().week_days() - 1)?;
        self.schedule(id, AlarmRule::Weekly { weekday, time: self.time_at(hour, minute)? })
    }

    /// Fires on one day of each year.
    pub fn schedule_yearly(
        &mut self,
        id: &str,
        (month, day): (i64, i64),
        hour: i64,
        minute: i64,
    ) -> Result<(), Refusal> {
        require_within("month", month, 1..=self.calendar().month_count())?;
        require_within("day", day, 1..=self.calendar().most_days_in_month(month))?;
        self.schedule(id, AlarmRule::Yearly { month, day, time: self.time_at(hour, minute)? })
    }

    /// Fires so many minutes after each sun event of this name, or before it if negative.
    pub fn schedule_solar(
        &mut self,
        id: &str,
        event: &str,
        offset_minutes: f64,
    ) -> Result<(), Refusal> {
        let (event, shape) = (SunEvent::from_name(event)?, self.clock().shape());
        let day_minutes = shape.day().in_units_of(shape.minute());
        require_within("offset_minutes", offset_minutes, -day_minutes..=day_minutes)?;
        self.schedule(id, AlarmRule::Solar { event, offset: shape.minute().scaled(offset_minutes) })
    }

    fn schedule(&mut self, id: &str, rule: AlarmRule) -> Result<(), Refusal> {
        if id.is_empty() {
            return Err(Refusal::argument("id", "a name", id));
        }
        self.cancel(id);
        self.alarms.insert(id.into(), rule, self.almanac.next_firing(&rule, self.now.instant));
        Ok(())
    }

    /// Forgets an alarm, and tells whether there was one.
    pub fn cancel(&mut self, id: &str) -> bool {
        self.owed.retain(|event| !matches!(event, Event::AlarmFired(owed) if **owed == *id));
        if let Some(follower) = &mut self.follower {
            follower.shared_alarms.note_cancel(id);
        }
        self.alarms.remove(id)
    }

    /// Forgets every alarm.
    pub fn cancel_all(&mut self) {
        self.alarms.clear();
    }

    /// Forgets the one-shot alarms in the past, which would fire again if the clock went back.
    pub fn forget_past_alarms(&mut self) {
        let waiting: Vec<Event> = self.undelivered_passage().cloned().collect();
        for (id, _) in self.alarms.list() {
            if self.alarm(&id).is_none() && !waiting.contains(&Event::AlarmFired(id.clone())) {
                self.alarms.remove(&id);
            }
        }
    }

    /// An alarm, unless it is unknown or has had its one firing.
    pub fn alarm(&self, id: &str) -> Option<AlarmInfo> {
        let (rule, _) = self.alarms.get(id)?;
        let due = self.almanac.next_firing(&rule, self.now.instant);
        let kind = match rule {
            AlarmRule::Once(_) => due.map(|_| "in")?,
            AlarmRule::At(_) => due.map(|_| "at")?,
            AlarmRule::Every { .. } => "every",
            AlarmRule::Daily { .. } => "daily",
            AlarmRule::Weekly { .. } => "weekly",
            AlarmRule::Yearly { .. } => "yearly",
            AlarmRule::Solar { .. } => "solar",
        };
        Some(AlarmInfo { id: id.into(), kind, due })
    }

    /// The alarms still to fire, soonest first.
    pub fn alarms(&self) -> Vec<AlarmInfo> {
        let mut alarms: Vec<_> =
            self.alarms.list().iter().filter_map(|(id, _)| self.alarm(id)).collect();
        alarms.sort_by_key(|alarm| alarm.due.unwrap_or(Instant::NEVER));
        alarms
    }

    /// Starts a wait that jumps neither shorten nor lengthen.
    pub fn start_timer(&mut self, game_seconds: f64) -> Result<TimerId, Refusal> {
        let due = self.after_wait(game_seconds)?;
        Ok(self.timers.start(due))
    }

    /// Game seconds until a timer expires, or 0 after that.
    pub fn timer_seconds_left(&self, id: TimerId) -> f64 {
        self.timers.due(id).map_or(0.0, |due| (due - self.now.instant).seconds())
    }

    #[inline]
    pub(super) fn rearm_if_needed(&mut self) {
        if std::mem::take(&mut self.alarms_need_rearming) {
            self.alarms.rearm(|rule| self.almanac.next_firing(rule, self.now.instant));
        }
    }

    /// Even a wait of 0 ends only when time next moves.
    fn after_wait(&mut self, game_seconds: f64) -> Result<Instant, Refusal> {
        require_within("game_seconds", game_seconds, 0.0..=self.longest_wait_seconds())?;
        if self.delivering && game_seconds < 1.0 {
            self.guard.spend_quick_reschedule()?;
        }
        Ok(self.now.instant + Span::from_seconds(game_seconds).max(Span::MICROSECOND))
    }

    fn longest_wait_seconds(&self) -> f64 {
        (self.almanac.day() * LONGEST_PASSAGE_DAYS).seconds()
    }

    pub(super) fn time_at(&self, hour: i64, minute: i64) -> Result<Span, Refusal> {
        self.clock().shape().since_midnight(hour, minute, 0)
    }
}
