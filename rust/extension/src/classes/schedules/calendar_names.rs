//! The names that the clock HUD needs.

use godot::prelude::*;

use crate::classes::node::DayNightCycle;
use crate::classes::script_core::runtime_of_cycle;

/// Tells the addon's scripts the names in the calendar that a cycle uses, and is not for games.
#[derive(GodotClass)]
#[class(base = Object, no_init, tool)]
pub struct DayNightCalendarNames;

#[godot_api]
impl DayNightCalendarNames {
    #[func]
    fn get_seasons(cycle: Gd<DayNightCycle>) -> PackedStringArray {
        let names = runtime_of_cycle(&cycle).read(|it| it.calendar().season_names());
        names.iter().map(GString::from).collect()
    }
}
