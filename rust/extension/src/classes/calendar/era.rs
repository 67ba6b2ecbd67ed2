//! The resource that gives other numbers to the years.

use cycle::Era;
use godot::prelude::*;

use super::entries::{Entry, EntryValues};
use crate::classes::receiver::Receiver;

/// A run of years that are counted together. Add it to `GameCalendar.eras`.
///
/// It lasts until the next era, and the earliest era also covers all years before it. Only text uses
/// its numbers. The node's `year`, its signals and its dictionaries keep the plain year.
#[derive(GodotClass)]
#[class(base = Resource, init, tool)]
pub struct DayNightEra {
    /// What is written after the year, such as "AD". It may be empty. No two eras may have the same.
    #[var(get, set)]
    #[export]
    name: PhantomVar<GString>,
    /// The node's `year` in which it starts.
    #[var(get, set)]
    #[export(range = (-9998.0, 9998.0, 1.0))]
    first_year: PhantomVar<i64>,
    /// The number that text shows for that year, up to 9,000,000.
    #[var(get, set)]
    #[export]
    first_number: PhantomVar<i64>,
    /// Later years have lower numbers, as in "BC".
    #[var(get, set)]
    #[export]
    counts_down: PhantomVar<bool>,

    values: EntryValues<Era>,
    base: Base<Resource>,
}

#[godot_api(no_typed_signals)]
#[rustfmt::skip]
impl DayNightEra {
    #[func(rename = get_era_name)] fn get_name(&self) -> GString { GString::from(&self.spec().name) }
    #[func(gd_self, rename = set_era_name)] fn set_name(this: impl Receiver<Self>, name: GString) { Self::rename(this, name, |it| &mut it.name) }
    #[func] fn get_first_year(&self) -> i64 { self.spec().first_year }
    #[func(gd_self)] fn set_first_year(this: impl Receiver<Self>, year: i64) { Self::edit(this, |it| it.first_year = year) }
    #[func] fn get_first_number(&self) -> i64 { self.spec().first_number }
    #[func(gd_self)] fn set_first_number(this: impl Receiver<Self>, number: i64) { Self::edit(this, |it| it.first_number = number) }
    #[func] fn get_counts_down(&self) -> bool { self.spec().counts_down }
    #[func(gd_self)] fn set_counts_down(this: impl Receiver<Self>, counts_down: bool) { Self::edit(this, |it| it.counts_down = counts_down) }
}

impl Entry for DayNightEra {
    type Spec = Era;
    const PROPERTY: &'static str = "eras";

    fn values(&self) -> &EntryValues<Era> {
        &self.values
    }
}
