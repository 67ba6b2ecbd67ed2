//! What `DayNightSwitch` forwards to.

use std::sync::Arc;

use cycle::SwitchBy;
use godot::classes::notify::ObjectNotification;
use godot::prelude::*;

use super::followers::Followers;
use super::period_core::DayNightPeriodCore;
use super::switch::Switch;
use crate::classes::node::DayNightCycle;
use crate::classes::script_core;
use crate::drivers::marks::SWITCH_PARENTS;
use crate::drivers::switch_target::SwitchTarget;

/// The inside of a `DayNightSwitch`, which is not for games.
#[derive(GodotClass)]
#[class(base = RefCounted, init, tool)]
pub struct DayNightSwitchCore {
    #[var(usage_flags = [STORAGE])]
    owner_id: i64,
    #[init(val = Switch::new(None))]
    switch: Arc<Switch>,
}

#[godot_api]
impl IRefCounted for DayNightSwitchCore {
    fn on_notification(&mut self, what: ObjectNotification) {
        if what == ObjectNotification::EXTENSION_RELOADED {
            self.switch.set_node(self.owner_id);
        }
        script_core::refill_after_reload(what, self.owner_id);
    }
}

#[godot_api]
impl DayNightSwitchCore {
    // `announce` takes whether the switch is on, at each change.
    #[func]
    fn create(owner_id: i64, announce: Callable) -> Gd<Self> {
        let switch = Switch::new(Some(announce));
        switch.set_node(owner_id);
        Gd::from_object(Self { owner_id, switch })
    }

    #[func(gd_self)]
    fn switch_by_phases(this: Gd<Self>, phases: i64, weather_kinds: i64) {
        switch_of(&this).set_times(SwitchBy::Phases(phases), weather_kinds);
    }

    #[func(gd_self)]
    fn switch_by_hours(this: Gd<Self>, on_hour: f64, off_hour: f64, weather_kinds: i64) {
        switch_of(&this).set_times(SwitchBy::Hours { on_hour, off_hour }, weather_kinds);
    }

    #[func(gd_self)]
    fn set_periods(
        this: Gd<Self>,
        only_during: Option<Gd<Object>>,
        never_during: Option<Gd<Object>>,
    ) {
        switch_of(&this)
            .set_periods([only_during, never_during].map(DayNightPeriodCore::period_of));
    }

    #[func(gd_self)]
    fn set_transition(this: Gd<Self>, fade_seconds: f64, stagger_seconds: f64) {
        switch_of(&this).set_transition(fade_seconds, stagger_seconds);
    }

    #[func(gd_self)]
    fn set_cycle(this: Gd<Self>, cycle: Option<Gd<DayNightCycle>>) {
        switch_of(&this).set_followers(cycle.as_ref().map(Followers::of));
    }

    #[func(gd_self)]
    fn mark_parent(this: Gd<Self>) {
        switch_of(&this).mark_parent();
    }

    // The node is leaving the tree.
    #[func(gd_self)]
    fn release(this: Gd<Self>) {
        switch_of(&this).release();
    }

    #[func]
    fn is_on(&self) -> bool {
        self.switch.fade().is_on()
    }

    #[func]
    fn get_level(&self) -> f64 {
        self.switch.fade().level()
    }

    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        let placing = script_core::owner::<Node>(self.owner_id).and_then(|it| placing_warning(&it));
        placing.map(String::from).iter().chain(&self.switch.warnings()).map(GString::from).collect()
    }
}

fn switch_of(core: &Gd<DayNightSwitchCore>) -> Arc<Switch> {
    core.bind().switch.clone()
}

fn placing_warning(switch: &Node) -> Option<&'static str> {
    match switch.get_parent().filter(SwitchTarget::can_drive) {
        Some(parent) => (SWITCH_PARENTS.count(parent.instance_id()) > 1)
            .then_some("The parent has several switches, which fight over it. Keep one."),
        None => (!switch.has_connections("switched")).then_some(
            "Put this under a light, a sound, particles or something visible, or connect switched.",
        ),
    }
}
