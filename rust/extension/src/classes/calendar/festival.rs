//! The resource that names some days of an invented year.

use cycle::Festival;
use godot::prelude::*;

use super::entries::{Entry, EntryValues};
use crate::classes::receiver::Receiver;

/// One or more named days of each year. Add it to `GameCalendar.festivals`.
///
/// Its days are days of a month. For a day between two months, make the first month a day longer, and
/// put a festival that is `outside_week` on that day.
#[derive(GodotClass)]
#[class(base = Resource, init, tool)]
pub struct DayNightFestival {
    /// Its name, for text, alarms and periods. Several festivals may have the same one.
    #[var(get, set)]
    #[export]
    name: PhantomVar<GString>,
    /// The month of its first day, from 1.
    #[var(get, set)]
    #[export(range = (1.0, 12.0, 1.0, or_greater))]
    month: PhantomVar<i64>,
    /// Its first day, from 1. On the leap day, it comes only in leap years.
    #[var(get, set)]
    #[export(range = (1.0, 31.0, 1.0, or_greater))]
    day: PhantomVar<i64>,
    /// Its days, which may run on into the next month or year. If they include the leap day, there is
    /// one fewer in other years.
    #[var(get, set)]
    #[export(range = (1.0, 14.0, 1.0, or_greater, suffix = "days"))]
    length_days: PhantomVar<i64>,
    /// Its days have no weekday: `weekday` is -1, and the week goes on afterwards.
    #[var(get, set)]
    #[export]
    outside_week: PhantomVar<bool>,

    values: EntryValues<Festival>,
    base: Base<Resource>,
}

#[godot_api(no_typed_signals)]
#[rustfmt::skip]
impl DayNightFestival {
    #[func(rename = get_festival_name)] fn get_name(&self) -> GString { GString::from(&self.spec().name) }
    #[func(gd_self, rename = set_festival_name)] fn set_name(this: impl Receiver<Self>, name: GString) { Self::rename(this, name, |it| &mut it.name) }
    #[func] fn get_month(&self) -> i64 { self.spec().month }
    #[func(gd_self)] fn set_month(this: impl Receiver<Self>, month: i64) { Self::edit(this, |it| it.month = month) }
    #[func] fn get_day(&self) -> i64 { self.spec().day }
    #[func(gd_self)] fn set_day(this: impl Receiver<Self>, day: i64) { Self::edit(this, |it| it.day = day) }
    #[func] fn get_length_days(&self) -> i64 { self.spec().length_days }
    #[func(gd_self)] fn set_length_days(this: impl Receiver<Self>, days: i64) { Self::edit(this, |it| it.length_days = days) }
    #[func] fn get_outside_week(&self) -> bool { self.spec().outside_week }
    #[func(gd_self)] fn set_outside_week(this: impl Receiver<Self>, is_outside: bool) { Self::edit(this, |it| it.outside_week = is_outside) }
}

impl Entry for DayNightFestival {
    type Spec = Festival;
    const PROPERTY: &'static str = "festivals";

    fn values(&self) -> &EntryValues<Festival> {
        &self.values
    }
}
