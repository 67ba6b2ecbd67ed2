//! What the editor shows about the node: warnings, and ranges that fit the calendar.

use cycle::TimeZone;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use scenery::plan::{self, LitSpace, WarningFacts};

use crate::classes::calendar::GameCalendar;
use crate::drivers::{SceneMode, WorldRole, nodes};
use crate::runtime::Runtime;

pub fn warnings(runtime: &Runtime) -> Vec<String> {
    let (settings, status) = (runtime.scene.settings(), runtime.scene.status());
    let is_missing = |role: &WorldRole| {
        let node = nodes::by_id::<Node>(settings.assigned[*role as usize]);
        settings.mode == SceneMode::Spatial && node.is_some_and(|node| !node.is_inside_tree())
    };
    let label = |role: WorldRole| GString::from(role.property()).capitalize().to_string();
    let space = if settings.mode == SceneMode::Canvas { LitSpace::Canvas } else { LitSpace::World };
    let refusal = GameCalendar::of(runtime).and_then(|calendar| calendar.bind().build().err());
    let facts = WarningFacts {
        calendar_fault: refusal.map(|refusal| refusal.to_string()),
        shared: status.shares_world.then_some(space),
        missing_nodes: WorldRole::ALL.into_iter().filter(is_missing).map(label).collect(),
        unfollowed: status.unfollowed,
        has_style: runtime.scene.style().is_some(),
    };
    runtime.read(|cycle| plan::warnings(cycle, &facts))
}

pub fn fit_hint(runtime: &Runtime, property: &mut PropertyInfo) {
    let calendar = runtime.read(|cycle| cycle.calendar().clone());
    let hours_per_day = calendar.day_shape().hours_per_day();
    let hint = &mut property.hint_info;
    let text = match property.property_name.to_string().as_str() {
        "month" => format!("1,{},1", calendar.month_count()),
        "day" => format!("1,{},1", calendar.longest_month_days()),
        // The end of the slider must stay on the same date.
        "time_of_day" => format!("0,{}.99,0.01,suffix:h", hours_per_day - 1),
        "day_start_hour" | "fixed_sunrise_hour" | "fixed_sunset_hour" => {
            format!("0,{hours_per_day},0.01,suffix:h")
        }
        "time_zone" if runtime.owner.in_editor() => {
            hint.hint = PropertyHint::ENUM_SUGGESTION;
            TimeZone::names().join(",")
        }
        _ => return,
    };
    hint.hint_string = GString::from(&text);
}
