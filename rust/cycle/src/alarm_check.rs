//! Checks an alarm's rule that comes from outside, as from a saved state.

use clock::{AlarmRule, Refusal, SkyEvent, Span, require_within};

use crate::redating::NO_MOON;

const MOST_COUNT: i64 = 10_001;
const FURTHEST_MICROS: i64 = i64::MAX / 2;
const LONGEST_DAY_MICROS: i64 = 400_000_000 * Span::SECOND.0;

/// Refuses a rule that no calendar allows. Any other may have been made under another calendar.
pub fn check_alarm_rule(rule: AlarmRule) -> Result<AlarmRule, Refusal> {
    let count = |name, value, least| require_within(name, value, least..=MOST_COUNT);
    let micros = |name, value, least| require_within(name, value, least..=FURTHEST_MICROS);
    let time_of_day = |time: Span| micros("time_micros", time.0, 0);
    match rule {
        AlarmRule::Once(instant) => micros("instant_micros", instant.0, -FURTHEST_MICROS),
        AlarmRule::At(local) => micros("local_micros", local.0, -FURTHEST_MICROS),
        AlarmRule::Every { first, period } => micros("first_micros", first.0, -FURTHEST_MICROS)
            .and(micros("period_micros", period.0, Span::SECOND.0)),
        AlarmRule::Daily { time } | AlarmRule::Festival { time, .. } => time_of_day(time),
        AlarmRule::Monthly { day, time } => count("day", day, 1).and(time_of_day(time)),
        AlarmRule::Weekly { weekday, time } => count("weekday", weekday, 0).and(time_of_day(time)),
        AlarmRule::Yearly { month, day, time } => {
            count("month", month, 1).and(count("day", day, 1)).and(time_of_day(time))
        }
        AlarmRule::Sky { event: SkyEvent::SunAltitude { microdegrees, .. }, .. } => {
            require_within("microdegrees", microdegrees, -90_000_000..=90_000_000)
        }
        AlarmRule::Sky { event: SkyEvent::MoonPhase { moon, phase_millionths }, .. } => {
            require_within("moon", moon, 0..=NO_MOON).and(require_within(
                "phase_millionths",
                phase_millionths,
                0..=1_000_000,
            ))
        }
        AlarmRule::Sky { event: SkyEvent::Sun(_), offset } => {
            require_within("offset_micros", offset.0, -LONGEST_DAY_MICROS..=LONGEST_DAY_MICROS)
        }
    }
    .map(|_| rule)
}
