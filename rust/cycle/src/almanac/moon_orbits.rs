//! The orbits of an invented calendar's moons.

use astro::MoonOrbit;
use clock::{InventedCalendar, MoonSpec};

pub(super) fn first_orbit(calendar: &InventedCalendar) -> MoonOrbit {
    let period_days = calendar.spec().lunar_period_days;
    // It is full as year 1 begins, so that a game's first night is bright.
    let unlisted =
        MoonOrbit { period_days, new_moon_days: -period_days / 2.0, inclination_degrees: 0.0 };
    calendar.spec().moons.first().map_or(unlisted, orbit_of)
}

pub(super) fn orbit_of(moon: &MoonSpec) -> MoonOrbit {
    let MoonSpec { period_days, new_moon_day, inclination_degrees, .. } = *moon;
    MoonOrbit { period_days, new_moon_days: new_moon_day, inclination_degrees }
}
