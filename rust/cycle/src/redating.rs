//! Carries a game's dates over to a calendar that a patch or a script has changed.

use clock::{AlarmRule, Calendar, Clock, Date, Instant, LocalTime, MOST_MOONS, SkyEvent, Span};
use weather::Plan;

use crate::fingerprint::calendar_fingerprint;

/// What an alarm follows once its moon is gone. No calendar has a moon with this index.
pub(crate) const NO_MOON: i64 = MOST_MOONS as i64;
/// The default of a `GameCalendar`'s moon, so that such a moon is taken for Earth's.
const EARTHS_LUNAR_PERIOD_DAYS: f64 = 29.53;

/// Each date keeps its year, month, day and time, or gets the closest that the new calendar has.
/// What was past stays past, and what was to come is still to come.
pub(crate) struct Redating<'a> {
    former: &'a Clock,
    clock: &'a Clock,
    former_now: Instant,
    now: Instant,
    /// Whether each instant has the same date and time in both calendars.
    keeps_dates: bool,
    /// For each of the former calendar's months, its index in the new one, or `None` if it is gone.
    /// The next two hold the same for weekdays and moons.
    months: Vec<Option<usize>>,
    weekdays: Vec<Option<usize>>,
    moons: Vec<Option<usize>>,
}

impl<'a> Redating<'a> {
    /// Carries over a state that was saved at `former_now`.
    pub fn of_state(former: &'a Clock, clock: &'a Clock, former_now: Instant) -> Self {
        let mut redating = Self::of_running_game(former, clock, former_now, former_now);
        let [old, new] = [former, clock].map(|clock| {
            let calendar = clock.calendar();
            (1..=calendar.month_count()).map(|month| calendar.month_name(month)).collect::<Vec<_>>()
        });
        // If the number of months is the same, a month with another name has only been renamed.
        if old.len() != new.len() {
            redating.months = new_indices(&old, &new, &[String::eq]);
        }
        redating.now = redating.same_date(former_now);
        redating
    }

    /// Carries over a running game whose clock moves from `former_now` to `now` as its calendar is
    /// replaced.
    pub fn of_running_game(
        former: &'a Clock,
        clock: &'a Clock,
        former_now: Instant,
        now: Instant,
    ) -> Self {
        let calendars = [former, clock].map(Clock::calendar);
        let [old_weekdays, weekdays] = calendars.map(|calendar| {
            (0..calendar.week_days()).map(|day| calendar.weekday_name(day)).collect::<Vec<_>>()
        });
        // A moon that has no name of its own, or a new one, is still known by its period.
        let [old_moons, moons] = calendars.map(names_and_periods_of_moons);
        let matchers: [Matcher<(&str, f64)>; 3] =
            [|a, b| a == b, |a, b| a.0 == b.0, |a, b| a.1 == b.1];
        Self {
            former,
            clock,
            former_now,
            now,
            keeps_dates: calendar_fingerprint(calendars[0]) == calendar_fingerprint(calendars[1]),
            months: Vec::new(),
            weekdays: new_indices(&old_weekdays, &weekdays, &[String::eq]),
            moons: new_indices(&old_moons, &moons, &matchers),
        }
    }

    pub fn now(&self) -> Instant {
        self.now
    }

    /// Whether instants have other dates now.
    pub fn moves_dates(&self) -> bool {
        !self.keeps_dates
    }

    /// The new instant of one that was in the future. It stays in the future.
    pub fn upcoming(&self, instant: Instant) -> Instant {
        self.same_date(instant).max(self.now + Span::MICROSECOND)
    }

    /// The new number of the day that starts now.
    pub fn day_number(&self, former: i64) -> i64 {
        former.saturating_add(self.clock.read(self.now).0 - self.former.read(self.former_now).0)
    }

    /// The past keeps its distance in days, so that the ground is as wet or as white as it was.
    pub fn plan(&self, plan: &Plan) -> Plan {
        let scale = self.clock.shape().day().in_units_of(self.former.shape().day());
        let moved = |instant: Instant| match instant <= self.former_now {
            true => self.now - (self.former_now - instant).scaled(scale),
            false => self.upcoming(instant),
        };
        plan.redated(moved, scale)
    }

    /// Keeps an alarm's wait, its date, its weekday or its moon. One that the new calendar has no
    /// place for is left as it is, since a script may be halfway through its edits.
    pub fn follow(&self, rule: &mut AlarmRule) {
        rule.shift(self.now - self.former_now);
        match rule {
            AlarmRule::At(local) if self.moves_dates() => {
                let now = self.now.to_local(self.clock.zone().offset_at(self.now).value);
                let was_to_come = self.former.zone().first_reaching(*local) > self.former_now;
                let same = self.same_local_time(*local);
                *local =
                    if was_to_come { same.max(now + Span::MICROSECOND) } else { same.min(now) };
            }
            AlarmRule::Weekly { weekday, .. } => {
                *weekday = found(&self.weekdays, *weekday).unwrap_or(*weekday)
            }
            AlarmRule::Sky { event: SkyEvent::MoonPhase { moon, .. }, .. } => {
                *moon = found(&self.moons, *moon).unwrap_or(*moon);
            }
            _ => {}
        }
    }

    /// Whether a repeating alarm would lose its next firing, because the closest time that the new
    /// calendar has for it is not in the future.
    pub fn passes_over(&self, rule: &AlarmRule) -> bool {
        let due = || {
            rule.next_after(self.former_now, self.former, |_, _| None).map(|it| self.same_date(it))
        };
        self.moves_dates()
            && match rule {
                AlarmRule::Monthly { .. } | AlarmRule::Yearly { .. } => {
                    due().is_some_and(|it| it <= self.now)
                }
                // These would lose only the hours at a day's end, since each new day has its own
                // firing.
                AlarmRule::Daily { .. } | AlarmRule::Weekly { .. } => due() == Some(self.now),
                _ => false,
            }
    }

    /// Like [`Self::follow`], and gives an alarm the closest day and time if its own are gone.
    pub fn fit(&self, rule: &mut AlarmRule) {
        if let AlarmRule::Sky { event: SkyEvent::MoonPhase { moon, .. }, .. } = rule
            && self.moons.get(*moon as usize) == Some(&None)
        {
            *moon = NO_MOON;
        }
        self.follow(rule);
        if !self.moves_dates() {
            return;
        }
        match rule {
            AlarmRule::Weekly { weekday, .. } => {
                *weekday = (*weekday).min(self.clock.calendar().week_days() - 1)
            }
            AlarmRule::Yearly { month, .. } => *month = self.month(*month),
            _ => {}
        }
        if let AlarmRule::Daily { time }
        | AlarmRule::Weekly { time, .. }
        | AlarmRule::Monthly { time, .. }
        | AlarmRule::Yearly { time, .. }
        | AlarmRule::Festival { time, .. } = rule
        {
            *time = self.same_time(*time);
        }
    }

    fn same_date(&self, instant: Instant) -> Instant {
        if self.keeps_dates {
            return instant;
        }
        let local =
            self.same_local_time(instant.to_local(self.former.zone().offset_at(instant).value));
        self.clock.clamp(self.clock.zone().first_reaching(local))
    }

    fn same_local_time(&self, local: LocalTime) -> LocalTime {
        let (former, calendar) = (self.former.calendar(), self.clock.calendar());
        let ((day_index, time), days) =
            (local.split(self.former.shape().day()), former.day_range());
        let date = former.date(day_index.clamp(*days.start(), *days.end()));
        let date = calendar.fit(Date { month: self.month(date.month), ..date });
        self.clock.local(calendar.day_index(date), self.same_time(time))
    }

    fn month(&self, former: i64) -> i64 {
        let month = found(&self.months, former - 1).map_or(former, |index| index + 1);
        month.min(self.clock.calendar().month_count())
    }

    /// An hour, a minute or a second that is gone becomes the last second before it.
    fn same_time(&self, since_midnight: Span) -> Span {
        let (former, shape) = (self.former.shape(), self.clock.shape());
        let within =
            |span: Span, whole: Span| if span < whole { span } else { whole - Span::SECOND };
        let time = former.time(since_midnight);
        let in_minute = within(Span(since_midnight.0 % former.minute().0), shape.minute());
        let in_hour = within(shape.minute() * time.minute + in_minute, shape.hour());
        within(shape.hour() * time.hour + in_hour, shape.day())
    }
}

type Matcher<T> = fn(&T, &T) -> bool;

/// Finds each former entry of a list among the new ones, by each matcher in turn. An entry that
/// matches none is taken to have been renamed, and keeps its index if that is still free.
fn new_indices<T>(former: &[T], new: &[T], matchers: &[Matcher<T>]) -> Vec<Option<usize>> {
    let (mut indices, mut is_taken) = (vec![None; former.len()], vec![false; new.len()]);
    for matcher in matchers.iter().map(Some).chain([None]) {
        for (index, slot) in indices.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
            let fits = |other: &usize| {
                !is_taken[*other]
                    && matcher.map_or(*other == index, |it| it(&former[index], &new[*other]))
            };
            // Among equals, an entry stays in its own place.
            *slot = (index..new.len()).chain(0..index.min(new.len())).find(fits);
            if let Some(taken) = *slot {
                is_taken[taken] = true;
            }
        }
    }
    indices
}

fn found(indices: &[Option<usize>], former: i64) -> Option<i64> {
    indices.get(usize::try_from(former).ok()?).copied().flatten().map(|index| index as i64)
}

fn names_and_periods_of_moons(calendar: &Calendar) -> Vec<(&str, f64)> {
    let unlisted_days =
        calendar.invented().map_or(EARTHS_LUNAR_PERIOD_DAYS, |it| it.spec().lunar_period_days);
    match calendar.moons() {
        [] => vec![("", unlisted_days)],
        moons => moons.iter().map(|moon| (moon.name.as_str(), moon.period_days)).collect(),
    }
}
