//! When an alarm is to fire, as a game asks for it.

use clock::{AlarmRule, Clock, Date, Instant, Refusal, SkyEvent, Span, SunEvent, require_within};

use crate::almanac::moons::require_moon;
use crate::limits::longest_passage_seconds;

/// When an alarm fires. Hours and minutes are in local time.
///
/// ```
/// use cycle::{Cycle, When};
///
/// let mut cycle = Cycle::default();
/// cycle.schedule("lamps", When::Solar { event: "sunset", offset_minutes: -15.0 })?;
/// assert!(cycle.schedule("shop", When::Daily { hour: 25, minute: 0 }).is_err());
/// assert_eq!(cycle.alarms().len(), 1);
/// # Ok::<(), cycle::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are the arguments of the node's `schedule_*` methods")]
pub enum When<'a> {
    /// Once, after a wait.
    In { game_seconds: f64 },
    /// Each time that a period has passed.
    Every { game_seconds: f64 },
    /// Once, when the clock reaches a date and time.
    At { date: Date, hour: i64, minute: i64 },
    /// Each day.
    Daily { hour: i64, minute: i64 },
    /// On one day of each week.
    Weekly { weekday: i64, hour: i64, minute: i64 },
    /// On one day of each month, or on the last day of a shorter month.
    Monthly { day: i64, hour: i64, minute: i64 },
    /// On the first day of each festival of this name.
    Festival { name: &'a str, hour: i64, minute: i64 },
    /// When a moon, counted from 0, has a phase from 0 (new) through 0.5 (full).
    MoonPhase { phase: f64, moon: i64 },
    /// When the sun's centre climbs or sinks through an altitude.
    SunAltitude { degrees: f64, rising: bool },
    /// On one day of each year.
    Yearly { month: i64, day: i64, hour: i64, minute: i64 },
    /// `offset_minutes` after each sun event of this name, or before it if negative.
    Solar { event: &'a str, offset_minutes: f64 },
}

impl When<'_> {
    pub(crate) fn rule(self, clock: &Clock, now: Instant) -> Result<AlarmRule, Refusal> {
        let (calendar, shape) = (clock.calendar(), clock.shape());
        let time = |hour, minute| shape.since_midnight(hour, minute, 0);
        Ok(match self {
            Self::In { game_seconds } => AlarmRule::Once(after_wait(clock, now, game_seconds)?),
            Self::Every { game_seconds } => {
                let longest = longest_passage_seconds(shape.day());
                require_within("game_seconds", game_seconds, 1.0..=longest)?;
                let period = Span::from_seconds(game_seconds);
                AlarmRule::Every { first: now + period, period }
            }
            Self::At { date, hour, minute } => {
                let day_index = calendar.day_index(calendar.check(date)?);
                AlarmRule::At(clock.local(day_index, time(hour, minute)?))
            }
            Self::Daily { hour, minute } => AlarmRule::Daily { time: time(hour, minute)? },
            Self::Weekly { weekday, hour, minute } => {
                require_within("weekday", weekday, 0..=calendar.week_days() - 1)?;
                AlarmRule::Weekly { weekday, time: time(hour, minute)? }
            }
            Self::Monthly { day, hour, minute } => {
                require_within("day", day, 1..=calendar.longest_month_days())?;
                AlarmRule::Monthly { day, time: time(hour, minute)? }
            }
            Self::Festival { name, hour, minute } => {
                calendar.require_festival("festival", name)?;
                AlarmRule::Festival { name: name.into(), time: time(hour, minute)? }
            }
            Self::MoonPhase { phase, moon } => {
                let phase_millionths = millionths(require_within("phase", phase, 0.0..=1.0)?);
                require_moon(calendar, moon)?;
                AlarmRule::at(SkyEvent::MoonPhase { moon, phase_millionths })
            }
            Self::SunAltitude { degrees, rising } => {
                let microdegrees = millionths(require_within("degrees", degrees, -90.0..=90.0)?);
                AlarmRule::at(SkyEvent::SunAltitude { microdegrees, rising })
            }
            Self::Yearly { month, day, hour, minute } => {
                require_within("month", month, 1..=calendar.month_count())?;
                require_within("day", day, 1..=calendar.most_days_in_month(month))?;
                AlarmRule::Yearly { month, day, time: time(hour, minute)? }
            }
            Self::Solar { event, offset_minutes } => {
                let event = SkyEvent::Sun(SunEvent::from_name(event)?);
                let day_minutes = shape.day().in_units_of(shape.minute());
                require_within("offset_minutes", offset_minutes, -day_minutes..=day_minutes)?;
                AlarmRule::Sky { event, offset: shape.minute().scaled(offset_minutes) }
            }
        })
    }
}

fn millionths(number: f64) -> i64 {
    (number * 1e6).round() as i64
}

/// The instant at which a wait ends. Even a wait of 0 ends only when time next moves.
pub(crate) fn after_wait(
    clock: &Clock,
    now: Instant,
    game_seconds: f64,
) -> Result<Instant, Refusal> {
    let longest = longest_passage_seconds(clock.shape().day());
    require_within("game_seconds", game_seconds, 0.0..=longest)?;
    Ok(now + Span::from_seconds(game_seconds).max(Span::MICROSECOND))
}
