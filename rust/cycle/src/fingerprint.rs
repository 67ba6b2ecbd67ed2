//! Tells whether two calendars give the same date and time for every instant.

use clock::{Calendar, LeapRule};

/// A checksum of what decides dates and times, or `None` for the Gregorian calendar.
///
/// Names, seasons, festivals, eras and the sky are left out, so an update to a game may change
/// them. Saves hold this value, so the way it is computed must not change.
pub fn calendar_fingerprint(calendar: &Calendar) -> Option<u32> {
    let Calendar::Invented(invented) = calendar else {
        return None;
    };
    let spec = invented.spec();
    let LeapRule { every_years, skip_every_years, keep_every_years, month, year_offset } =
        spec.leap;
    // Each term has an effect only if the one before it does.
    let leap = [every_years, month, skip_every_years, keep_every_years];
    let leap = leap.into_iter().take_while(|term| *term != 0);
    let offset = (every_years != 0 && year_offset != 0).then_some([0, year_offset]);
    let leap = leap.chain(offset.into_iter().flatten());
    let shape = [spec.hours_per_day, spec.minutes_per_hour, spec.seconds_per_minute];
    let counts = [calendar.week_days(), calendar.month_count()];
    let mut hasher = crc32fast::Hasher::new();
    for number in shape.into_iter().chain(counts).chain(spec.month_lengths.clone()).chain(leap) {
        hasher.update(&number.to_le_bytes());
    }
    Some(hasher.finalize())
}
