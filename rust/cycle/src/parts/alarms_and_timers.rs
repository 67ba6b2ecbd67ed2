//! The alarms and timers, and which of them is due next.

use clock::{AlarmBook, AlarmId, AlarmRule, Instant, SkyEvent, Span, Ticket};

use crate::almanac::Almanac;
use crate::event::Event;
use crate::timers::{TimerId, Timers};

/// An alarm that is still to fire.
///
/// ```
/// let mut cycle = cycle::Cycle::default();
/// cycle.schedule("bread", cycle::When::In { game_seconds: 60.0 })?;
/// let bread = &cycle.alarms()[0];
/// assert_eq!(bread.due.map(|due| (due - cycle.instant()).seconds()), Some(60.0));
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct AlarmInfo {
    /// The id that it was scheduled with.
    pub id: AlarmId,
    /// How it was scheduled: the end of the node's method's name, such as `daily`.
    pub kind: &'static str,
    /// When it next fires. `None` if it never will, as for a sun event that doesn't happen at this
    /// place.
    pub due: Option<Instant>,
}

#[derive(Debug, Default)]
pub(crate) struct AlarmsAndTimers {
    alarms: AlarmBook,
    /// Whether due times are stale. Only passing forward needs them, so jumps stay cheap.
    has_stale_times: bool,
    timers: Timers,
    /// The one-shot alarms that may have become past since [`Self::take_fired`]. `None` means that
    /// any alarm may have. It stays `None` until the first call, so a game that never forgets past
    /// alarms keeps no list.
    fired: Option<Vec<(AlarmId, Ticket)>>,
}

impl AlarmsAndTimers {
    pub fn add_alarm(&mut self, id: AlarmId, rule: AlarmRule, almanac: &Almanac, now: Instant) {
        let due = almanac.next_firing(&rule, now);
        self.alarms.insert(id.clone(), rule, due);
        if due.is_none() {
            self.note_firing(&id);
        }
    }

    /// Adds an alarm that another cycle has been firing.
    pub fn adopt_alarm(&mut self, id: AlarmId, rule: AlarmRule, almanac: &Almanac, now: Instant) {
        self.add_alarm(id, rule, almanac, now);
        // It may still have a firing to deliver.
        self.fired = None;
    }

    /// Notes that an alarm's firing has been delivered, so that a one-shot alarm can be forgotten.
    #[inline]
    pub fn note_firing(&mut self, id: &AlarmId) {
        let Some(fired) = &mut self.fired else { return };
        if let Some((AlarmRule::Once(_) | AlarmRule::At(_), ticket)) = self.alarms.get(id) {
            fired.push((id.clone(), ticket));
        }
        // A list that is longer than the alarms themselves saves no work.
        if fired.len() > self.alarms.count() {
            self.fired = None;
        }
    }

    /// The alarms that may have become past since the last call, or `None` if any may have.
    pub fn take_fired(&mut self) -> Option<Vec<AlarmId>> {
        let fired = self.fired.replace(Vec::new())?;
        let is_unchanged = |(id, ticket): &(AlarmId, Ticket)| self.ticket(id) == Some(*ticket);
        Some(fired.into_iter().filter(is_unchanged).map(|(id, _)| id).collect())
    }

    /// Removes an alarm, and tells whether there was one.
    pub fn remove_alarm(&mut self, id: &str) -> bool {
        self.alarms.remove(id)
    }

    pub fn replace_alarms(&mut self, alarms: Vec<(AlarmId, AlarmRule)>) {
        self.alarms.clear();
        self.note_stale_times();
        for (id, rule) in alarms {
            self.alarms.insert(id, rule, None);
        }
    }

    /// Every alarm, past ones too, in the order of scheduling.
    pub fn alarms(&self) -> Vec<(AlarmId, AlarmRule)> {
        self.alarms.list()
    }

    pub fn rule(&self, id: &str) -> Option<(&AlarmRule, Ticket)> {
        self.alarms.get(id)
    }

    /// The alarm's ticket, which changes each time that its id is scheduled again.
    pub fn ticket(&self, id: &str) -> Option<Ticket> {
        self.alarms.get(id).map(|(_, ticket)| ticket)
    }

    /// An alarm, unless it is unknown or is a one-shot alarm that has fired.
    pub fn describe(&self, id: &str, almanac: &Almanac, now: Instant) -> Option<AlarmInfo> {
        let (rule, _) = self.alarms.get(id)?;
        let due = almanac.next_firing(rule, now);
        let kind = match rule {
            AlarmRule::Once(_) => due.map(|_| "in")?,
            AlarmRule::At(_) => due.map(|_| "at")?,
            AlarmRule::Every { .. } => "every",
            AlarmRule::Daily { .. } => "daily",
            AlarmRule::Weekly { .. } => "weekly",
            AlarmRule::Yearly { .. } => "yearly",
            AlarmRule::Monthly { .. } => "monthly",
            AlarmRule::Festival { .. } => "festival",
            AlarmRule::Sky { event: SkyEvent::Sun(_), .. } => "solar",
            AlarmRule::Sky { event: SkyEvent::SunAltitude { .. }, .. } => "sun_altitude",
            AlarmRule::Sky { event: SkyEvent::MoonPhase { .. }, .. } => "moon_phase",
        };
        Some(AlarmInfo { id: id.into(), kind, due })
    }

    pub fn start_timer(&mut self, due: Instant) -> TimerId {
        self.timers.start(due)
    }

    pub fn timer_due(&self, id: TimerId) -> Option<Instant> {
        self.timers.due(id)
    }

    /// When the next alarm or timer is due.
    #[inline]
    pub fn next_due(&mut self, almanac: &Almanac, now: Instant) -> Instant {
        if std::mem::take(&mut self.has_stale_times) {
            self.alarms.rearm(|rule| almanac.next_firing(rule, now));
        }
        self.alarms.next_due().min(self.timers.next_due())
    }

    /// Takes the next alarm or timer that is due by `now`, alarms first. An alarm comes with its
    /// ticket.
    #[inline]
    pub fn take_due(&mut self, almanac: &Almanac, now: Instant) -> Option<(Event, Option<Ticket>)> {
        match self.alarms.take_due(now, |rule| almanac.next_firing(rule, now)) {
            Some((id, ticket)) => Some((Event::AlarmFired(id), Some(ticket))),
            None => self.timers.take_due(now).map(|id| (Event::TimerExpired(id), None)),
        }
    }

    /// The clock has moved by `shift` in some way other than passing forward.
    pub fn note_discontinuity(&mut self, shift: Span) {
        self.timers.shift(shift);
        self.note_stale_times();
    }

    /// Keeps the length of each alarm's wait when a new zone moves the present instant.
    pub fn shift_alarms(&mut self, shift: Span) {
        if shift != Span::ZERO {
            self.edit_alarms(|rule| rule.shift(shift));
        }
    }

    /// Tells whether any rule has changed. Each alarm keeps its ticket.
    pub fn edit_alarms(&mut self, edit: impl Fn(&mut AlarmRule)) -> bool {
        let has_changed = self.alarms.edit_rules(edit);
        if has_changed {
            self.note_stale_times();
        }
        has_changed
    }

    pub fn has_alarms(&self) -> bool {
        self.alarms.count() > 0
    }

    fn note_stale_times(&mut self) {
        (self.has_stale_times, self.fired) = (true, None);
    }
}
