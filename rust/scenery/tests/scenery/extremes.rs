//! Any place, date, calendar and wind that a cycle accepts gives scenery that can be drawn.

use cycle::{Calendar, CalendarSpec};
use glam::DVec2;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{drain, running_on, scenery, seeded};

/// One of the two ends, or anything between them.
fn within(limit: f64) -> impl Strategy<Value = f64> {
    prop_oneof![select(vec![-limit, 0.0, limit]), -limit..limit]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn directions_are_unit_vectors_and_lights_are_finite(
        day_parts in select(vec![None, Some(2), Some(400)]),
        (latitude, longitude, north_degrees) in (within(90.0), within(180.0), within(1e300)),
        fixed_daylight: bool,
        year in within(9998.0),
        day_share in 0.0..1.0,
        wind in [within(1000.0), within(1000.0)],
    ) {
        let mut cycle = running_on("00:00");
        if let Some(parts) = day_parts {
            let (hours_per_day, minutes_per_hour, seconds_per_minute) = (parts, parts, parts);
            let short = CalendarSpec { month_lengths: vec![1, 2], ..CalendarSpec::default() };
            let spec = CalendarSpec { hours_per_day, minutes_per_hour, seconds_per_minute, ..short };
            cycle.set_calendar(Calendar::invent(spec).unwrap()).unwrap();
        }
        cycle.change_place(|place| {
            (place.latitude, place.longitude) = (latitude, longitude);
            (place.north_degrees, place.fixed_daylight) = (north_degrees, fixed_daylight);
        }).unwrap();
        cycle.set_year(year as i64).unwrap();
        cycle.set_time_of_day(day_share * day_parts.unwrap_or(24) as f64).unwrap();
        cycle.set_wind(DVec2::from(wind)).unwrap();
        drain(&mut cycle);

        let shown = scenery(&cycle);
        prop_assert!(shown.sun_direction.is_normalized() && shown.moon_direction.is_normalized());
        prop_assert!(shown.lighting.sun.energy.is_finite() && shown.lighting.moon.energy.is_finite());
    }
}
