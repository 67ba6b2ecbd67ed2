//! The limits, names and rules that the addon's scripts share with Rust.

use cycle::{Calendar, Cycle, Flags, MOST_DAYS_PER_YEAR, SeasonKind, YEARS, time_of_hour};
use godot::prelude::*;
use scenery::weather_display::MOST_DROP_AMOUNT;

use crate::classes::node::{DayNightCycle, runtime_of_cycle};
use crate::classes::schedules::flag_hint;
use crate::drivers::nodes::{CYCLE_ENTERED_SIGNAL, IGNORE_GROUP, SKY_2D_LAYER, TICKER_GROUP};

/// Answers the addon's own scripts, and is not for games.
#[derive(GodotClass)]
#[class(base = Object, no_init, tool)]
pub struct DayNightFacts;

#[godot_api]
impl DayNightFacts {
    #[constant]
    const FIRST_YEAR: i64 = *YEARS.start();
    #[constant]
    const LAST_YEAR: i64 = *YEARS.end();
    #[constant]
    const MOST_DAYS_PER_YEAR: i64 = MOST_DAYS_PER_YEAR;
    #[constant]
    const MOST_DROP_AMOUNT: i64 = MOST_DROP_AMOUNT as i64;
    #[constant]
    const SKY_2D_LAYER: i64 = SKY_2D_LAYER as i64;

    /// The group of the nodes that cycles leave alone.
    #[func]
    fn get_ignore_group() -> StringName {
        IGNORE_GROUP.into()
    }

    /// The group that holds one hidden child of each cycle.
    #[func]
    fn get_ticker_group() -> StringName {
        TICKER_GROUP.into()
    }

    /// The user signal of the tree that each cycle emits as it enters, with itself as the argument.
    #[func]
    fn get_cycle_entered_signal() -> StringName {
        CYCLE_ENTERED_SIGNAL.into()
    }

    /// The inspector's names for the flags of a switch's property, or nothing if it holds none.
    #[func]
    fn get_flag_hint(property: String) -> String {
        let hint = |flags| flag_hint(flags, &Calendar::Gregorian);
        Flags::of_property(&property).map(hint).unwrap_or_default()
    }

    /// What each season's name suggests: from 0 for spring to 3 for winter, or -1 for none of those.
    #[func]
    fn get_season_quarters(cycle: Gd<DayNightCycle>) -> PackedInt64Array {
        let quarter = |name: &String| SeasonKind::of_name(name).and_then(SeasonKind::quarter);
        let names = read(&cycle, |it| it.calendar().season_names());
        names.iter().map(|name| quarter(name).unwrap_or(-1)).collect()
    }

    /// The places of today's festivals in the calendar's `festivals`.
    #[func]
    fn get_festival_indices(cycle: Gd<DayNightCycle>) -> PackedInt64Array {
        read(&cycle, |it| {
            let todays: Vec<_> = it.calendar().festivals_on(it.now().date()).collect();
            let numbered = (0..).zip(it.calendar().festivals());
            numbered.filter(|(_, festival)| todays.contains(festival)).map(|it| it.0).collect()
        })
    }

    /// The first moon's phase, as a period's `moon_phases` names it.
    #[func]
    fn get_moon_phase_name(cycle: Gd<DayNightCycle>) -> GString {
        read(&cycle, |it| {
            let names = Flags::MoonPhases.names(it.calendar());
            let name = it.now().named_moon_phase().and_then(|phase| names.get(phase as usize));
            name.map(GString::from).unwrap_or_default()
        })
    }

    /// The minutes from midnight to the first whole minute from `day_start_hour` on.
    #[func]
    fn get_day_start_minute(cycle: Gd<DayNightCycle>) -> i64 {
        read(&cycle, |it| {
            let shape = it.calendar().day_shape();
            let hour = shape.wrap_hours(it.place().day_start_hour).in_units_of(shape.hour());
            time_of_hour(shape, hour).in_units_of(shape.minute()).round() as i64
        })
    }

    #[func]
    fn get_seconds_per_minute(cycle: Gd<DayNightCycle>) -> i64 {
        read(&cycle, |it| it.calendar().day_shape().seconds_per_minute())
    }
}

fn read<T>(cycle: &Gd<DayNightCycle>, query: impl FnOnce(&Cycle) -> T) -> T {
    runtime_of_cycle(cycle).read(query)
}
