//! What `DayNightPeriod` forwards to.

use std::sync::Arc;

use cycle::{Flags, Period};
use godot::classes::notify::ObjectNotification;
use godot::prelude::*;

use super::period::{NamedPeriod, SharedPeriod};
use crate::classes::script_core;
use crate::runtime::list_edits::{HasLists, ListWatch};

const FESTIVALS: &str = "festivals";

/// The inside of a `DayNightPeriod`, which is not for games.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool)]
pub struct DayNightPeriodCore {
    #[var(usage_flags = [STORAGE])]
    owner_id: i64,
    period: Arc<SharedPeriod>,
    lists: ListWatch,
    base: Base<RefCounted>,
}

#[godot_api]
impl IRefCounted for DayNightPeriodCore {
    fn on_notification(&mut self, what: ObjectNotification) {
        if what == ObjectNotification::EXTENSION_RELOADED {
            self.period.set_resource(self.owner_id);
        }
        script_core::refill_after_reload(what, self.owner_id);
    }
}

#[godot_api]
impl DayNightPeriodCore {
    // Only a `Variant` shares a packed array with the script, so that edits in place can be seen.
    #[func]
    fn create(owner_id: i64, festivals: Variant) -> Gd<Self> {
        let (period, lists) = (Arc::<SharedPeriod>::default(), ListWatch::default());
        period.set_resource(owner_id);
        lists.set(FESTIVALS, &festivals);
        Gd::from_init_fn(|base| Self { owner_id, period, lists, base })
    }

    #[func(gd_self)]
    fn set_id_and_priority(this: Gd<Self>, id: String, priority: i64) {
        Self::edit(&this, |it| (it.id, it.times.priority) = (id, priority));
    }

    #[func(gd_self)]
    fn set_time_of_day(this: Gd<Self>, from_hour: f64, to_hour: f64, phases: i64) {
        Self::edit_times(&this, |times| Period { from_hour, to_hour, phases, ..times });
    }

    #[func(gd_self)]
    fn set_days(this: Gd<Self>, weekdays: i64, seasons: i64, any_festival: bool) {
        Self::edit_times(&this, |times| Period { weekdays, seasons, any_festival, ..times });
    }

    #[func(gd_self)]
    fn set_dates(this: Gd<Self>, from_month: i64, from_day: i64, to_month: i64, to_day: i64) {
        let (from_date, to_date) = ([from_month, from_day], [to_month, to_day]);
        Self::edit_times(&this, |times| Period { from_date, to_date, ..times });
    }

    #[func(gd_self)]
    fn set_festivals(this: Gd<Self>, festivals: Variant) {
        this.bind().lists.set(FESTIVALS, &festivals);
        Self::read_festivals(&this);
    }

    #[func(gd_self)]
    fn set_sky(this: Gd<Self>, moon: i64, moon_phases: i64, weather_kinds: i64) {
        Self::edit_times(&this, |times| Period { moon, moon_phases, weather_kinds, ..times });
    }

    #[func]
    fn note_read(&self) {
        self.lists.note_read(self);
    }

    // The names of a property's flags for the inspector, or nothing if it holds no flags.
    #[func]
    fn get_flag_hint(&self, property: String) -> String {
        Flags::of_property(&property).map(|flags| self.period.hint(flags)).unwrap_or_default()
    }
}

impl DayNightPeriodCore {
    /// None for an empty slot.
    pub(super) fn period_of(resource: Option<Gd<Object>>) -> Option<Arc<SharedPeriod>> {
        Some(script_core::core_of::<Self>(&*resource?)?.bind().period.clone())
    }

    fn edit(this: &Gd<Self>, change: impl FnOnce(&mut NamedPeriod)) {
        let period = this.bind().period.clone();
        period.edit(change);
    }

    fn edit_times(this: &Gd<Self>, change: impl FnOnce(Period) -> Period) {
        Self::edit(this, |it| it.times = change(std::mem::take(&mut it.times)));
    }

    fn read_festivals(this: &Gd<Self>) {
        let list = this.bind().lists.get(FESTIVALS);
        let names: PackedStringArray = list.and_then(|it| it.try_to().ok()).unwrap_or_default();
        let festivals = names.as_slice().iter().map(String::from).collect();
        Self::edit_times(this, |times| Period { festivals, ..times });
    }
}

impl HasLists for DayNightPeriodCore {
    const NOTE_READ: &'static str = "note_read";
    const APPLIES_EDITS: bool = false;

    fn announce_edit(this: Gd<Self>) {
        Self::read_festivals(&this);
        let owner_id = this.bind().owner_id;
        if let Some(mut resource) = script_core::owner::<Resource>(owner_id) {
            resource.emit_changed();
        }
    }
}
