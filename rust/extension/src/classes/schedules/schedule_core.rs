//! What `DayNightSchedule` forwards to.

use std::sync::Arc;

use godot::classes::notify::ObjectNotification;
use godot::prelude::*;

use super::followers::{Follower, Followers};
use super::period_core::DayNightPeriodCore;
use super::schedule::Schedule;
use crate::classes::node::DayNightCycle;
use crate::classes::script_core;
use crate::runtime::list_edits::{self, HasLists, ListWatch};

const PERIODS: &str = "periods";

/// The inside of a `DayNightSchedule`, which is not for games.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool)]
pub struct DayNightScheduleCore {
    #[var(usage_flags = [STORAGE])]
    owner_id: i64,
    #[init(val = Schedule::new(None))]
    schedule: Arc<Schedule>,
    lists: ListWatch,
    base: Base<RefCounted>,
}

#[godot_api]
impl IRefCounted for DayNightScheduleCore {
    fn on_notification(&mut self, what: ObjectNotification) {
        if what == ObjectNotification::EXTENSION_RELOADED {
            self.schedule.set_node(self.owner_id);
        }
        script_core::refill_after_reload(what, self.owner_id);
    }
}

#[godot_api]
impl DayNightScheduleCore {
    // `periods` is the node's first, empty list, and `announce` takes each new id.
    #[func]
    fn create(owner_id: i64, periods: Variant, announce: Callable) -> Gd<Self> {
        let (schedule, lists) = (Schedule::new(Some(announce)), ListWatch::default());
        schedule.set_node(owner_id);
        lists.set(PERIODS, &periods);
        Gd::from_init_fn(|base| Self { owner_id, schedule, lists, base })
    }

    #[func(gd_self)]
    fn set_periods(this: Gd<Self>, periods: Variant) {
        this.bind().lists.set(PERIODS, &periods);
        Self::announce_edit(this);
    }

    #[func(gd_self)]
    fn set_default_id(this: Gd<Self>, id: String) {
        let schedule = this.bind().schedule.clone();
        schedule.set_default_id(id);
    }

    // Outside the tree, it answers from the cycle but emits nothing.
    #[func(gd_self)]
    fn set_cycle(this: Gd<Self>, cycle: Option<Gd<DayNightCycle>>, is_in_tree: bool) {
        Self::follow_list(&this).set_followers(cycle.as_ref().map(Followers::of), is_in_tree);
    }

    #[func]
    fn note_read(&self) {
        self.lists.note_read(self);
    }

    #[func(gd_self)]
    fn get_current(this: Gd<Self>) -> String {
        Self::edited_schedule(&this).id_at(None)
    }

    #[func(gd_self)]
    fn get_at(this: Gd<Self>, total_seconds: f64) -> String {
        Self::edited_schedule(&this).id_at(Some(total_seconds))
    }

    #[func(gd_self)]
    fn get_seconds_until(this: Gd<Self>, id: String) -> f64 {
        Self::edited_schedule(&this).seconds_until(&id)
    }

    #[func(gd_self)]
    fn get_warnings(this: Gd<Self>) -> PackedStringArray {
        let schedule = Self::follow_list(&this);
        let is_empty = this.bind().periods().is_empty();
        let problem = if is_empty { Some("Add a period.".into()) } else { schedule.problem() };
        problem.iter().map(GString::from).collect()
    }
}

impl DayNightScheduleCore {
    /// Follows every edit so far, for a query.
    fn edited_schedule(this: &Gd<Self>) -> Arc<Schedule> {
        list_edits::apply_and_announce();
        let schedule = Self::follow_list(this);
        // A cycle outside the tree doesn't tell of a new calendar.
        schedule.follow_calendar();
        schedule.log_unfit_periods();
        schedule
    }

    /// The list is compared even if no read was noted, since a script may have kept it.
    fn follow_list(this: &Gd<Self>) -> Arc<Schedule> {
        let core = this.bind();
        let (schedule, is_edited) = (core.schedule.clone(), core.lists.mark_seen());
        drop(core);
        if is_edited {
            Self::announce_edit(this.clone());
        }
        schedule
    }

    fn periods(&self) -> Vec<Option<Gd<Object>>> {
        let list = self.lists.get(PERIODS).and_then(|it| it.try_to::<AnyArray>().ok());
        list.iter().flat_map(AnyArray::iter_shared).map(|it| it.try_to().ok()).collect()
    }
}

impl HasLists for DayNightScheduleCore {
    const NOTE_READ: &'static str = "note_read";
    const APPLIES_EDITS: bool = false;

    fn announce_edit(this: Gd<Self>) {
        let core = this.bind();
        let (schedule, periods) = (core.schedule.clone(), core.periods());
        drop(core);
        schedule.set_periods(periods.into_iter().map(DayNightPeriodCore::period_of).collect());
    }
}
