//! What `DayNightClimate` calls. That class is a script, and this is not for games.

use godot::prelude::*;

use super::DayNightCycle;
use crate::convert::weather::read_climate;

#[godot_api(secondary)]
impl DayNightCycle {
    // A faulty climate has none.
    #[func]
    fn _get_climate_unit_warnings(climate: VarDictionary) -> PackedStringArray {
        let warnings = read_climate(&climate).map(|it| it.unit_warnings()).unwrap_or_default();
        warnings.iter().map(GString::from).collect()
    }

    #[func]
    fn _expect_list_edits(poller_id: i64) {
        crate::runtime::list_edits::expect(poller_id);
    }
}
