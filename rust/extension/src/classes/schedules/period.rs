//! The values of one `DayNightPeriod`, and the nodes that use them.

use std::collections::BTreeMap;
use std::sync::{Arc, MutexGuard, Weak};

use cycle::{Calendar, Flags, Period};
use godot::prelude::*;

use crate::classes::script_core;
use crate::lock::Lock;

/// The inspector shows no more flags than this.
const MOST_SHOWN_FLAGS: usize = 32;

#[derive(Clone, Default, PartialEq)]
pub struct NamedPeriod {
    pub id: String,
    pub times: Period,
}

/// A schedule or a switch.
pub trait PeriodUser {
    /// The period at this index in its list has been edited. It may run scripts.
    fn follow_edit(&self, index: usize);
}

/// A user's key, and the period's index in that user's list.
pub type UserSlot = (i64, usize);

#[derive(Default)]
pub struct SharedPeriod(Lock<State>);

#[derive(Default)]
struct State {
    values: Arc<NamedPeriod>,
    /// The `changed` signal won't do, since threads that load scenes may share a period.
    users: BTreeMap<UserSlot, Weak<dyn PeriodUser>>,
    /// In the editor, the calendar whose weekdays and seasons the inspector shows.
    shown_calendar: Option<Calendar>,
    resource_id: i64,
}

impl SharedPeriod {
    pub fn values(&self) -> Arc<NamedPeriod> {
        self.state().values.clone()
    }

    pub fn set_resource(&self, resource_id: i64) {
        self.state().resource_id = resource_id;
    }

    pub fn edit(&self, change: impl FnOnce(&mut NamedPeriod)) {
        let mut state = self.state();
        change(Arc::make_mut(&mut state.values));
        let users: Vec<_> =
            state.users.iter().map(|((_, index), it)| (*index, it.clone())).collect();
        drop(state);
        for (index, user) in users {
            if let Some(user) = user.upgrade() {
                user.follow_edit(index);
            }
        }
    }

    pub fn add_user(&self, slot: UserSlot, user: Weak<dyn PeriodUser>) {
        self.state().users.insert(slot, user);
    }

    pub fn remove_user(&self, slot: UserSlot) {
        self.state().users.remove(&slot);
    }

    /// The names of some flags, as the inspector takes them.
    pub fn hint(&self, flags: Flags) -> String {
        let calendar = self.state().shown_calendar.clone().unwrap_or(Calendar::Gregorian);
        flag_hint(flags, &calendar)
    }

    /// Makes the inspector show the weekdays and seasons of a calendar.
    pub fn show_names_of(&self, calendar: &Calendar) {
        if self.state().shown_calendar.as_ref().is_some_and(|it| it.is_same(calendar)) {
            return;
        }
        let hints = || [Flags::Weekdays, Flags::Seasons].map(|flags| self.hint(flags));
        let before = hints();
        self.state().shown_calendar = Some(calendar.clone());
        let resource = script_core::owner::<Object>(self.state().resource_id);
        if let Some(mut resource) = resource.filter(|_| hints() != before) {
            resource.notify_property_list_changed();
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock()
    }
}

/// The names of some flags, as the inspector takes them.
pub fn flag_hint(flags: Flags, calendar: &Calendar) -> String {
    let names = flags.names(calendar).into_iter().take(MOST_SHOWN_FLAGS);
    names.map(|name| name.replace([',', ':'], " ")).collect::<Vec<_>>().join(",")
}
