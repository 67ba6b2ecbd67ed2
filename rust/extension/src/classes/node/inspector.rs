//! What the editor shows about the node: warnings, and ranges that fit the calendar.

use cycle::{Calendar, Cycle, TimeZone};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use crate::classes::calendar::GameCalendar;
use crate::drivers::{SceneMode, Unfollowed, WorldRole};
use crate::runtime::Runtime;

pub fn warnings(runtime: &Runtime) -> Vec<String> {
    let mut warnings = runtime.read(clock_warnings);
    if let Some(Err(refusal)) = GameCalendar::of(runtime).map(|calendar| calendar.bind().build()) {
        warnings.push(format!("The calendar can't be used: {refusal}. Mend it, or clear it."));
    }
    let (settings, status) = (runtime.scene.settings(), runtime.scene.status());
    if status.shares_world && settings.mode == SceneMode::Canvas {
        warnings.push(
            "Another DayNightCycle already lights this canvas. Set Scene Mode to None on one of \
             them."
                .into(),
        );
    } else if status.shares_world {
        warnings.push(
            "Another DayNightCycle already lights this world. Set Scene Mode to None on one of \
             them, or give this one a Sun Light of its own."
                .into(),
        );
    }
    for role in WorldRole::ALL.into_iter().filter(|_| settings.mode == SceneMode::Spatial) {
        let assigned = settings.assigned[role as usize];
        let node = assigned.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok());
        if node.is_some_and(|node| !node.is_inside_tree()) {
            let label = GString::from(role.property()).capitalize();
            warnings.push(format!("{label} is not in the scene. Pick another, or clear it."));
        }
    }
    let wants_own_sky =
        runtime.scene.style().is_some() || runtime.read(Cycle::cloud_settings).cloud_cover > 0.0;
    warnings.extend(level_warnings(status.unfollowed, wants_own_sky).map(String::from));
    warnings
}

fn level_warnings(
    unfollowed: Unfollowed,
    wants_own_sky: bool,
) -> impl Iterator<Item = &'static str> {
    let warnings = [
        (
            unfollowed.sky && wants_own_sky,
            "The environment keeps its own sky, so the clouds, moon and stars aren't drawn, and a \
             Sky Style only tints the light. Turn on Replace Sky to see them. To keep your sky, \
             set Cloud Cover to 0 and clear Sky Style.",
        ),
        (
            unfollowed.lightmap,
            "A LightmapGI stays as bright at night as it was baked. Turn on Dim Baked Light, or \
             put it in the group day_night_ignore.",
        ),
        (
            unfollowed.baked_sun,
            "The sun's shadows are baked into a LightmapGI, and can't move. Set the sun's Bake \
             Mode to Dynamic, and bake again.",
        ),
        (
            unfollowed.backdrop,
            "A canvas layer behind the world stays bright at night. Turn on Tint Backdrops, or \
             put it in the group day_night_ignore.",
        ),
    ];
    warnings.into_iter().filter_map(|(applies, text)| applies.then_some(text))
}

fn clock_warnings(cycle: &Cycle) -> Vec<String> {
    let (place, mut warnings) = (cycle.place(), Vec::new());
    let hours_per_day = cycle.calendar().day_shape().hours_per_day();
    let mut hours = vec![("Day Start Hour", place.day_start_hour)];
    if place.fixed_daylight {
        hours.push(("Fixed Sunrise Hour", place.fixed_sunrise_hour));
        hours.push(("Fixed Sunset Hour", place.fixed_sunset_hour));
        if place.fixed_sunrise_hour == place.fixed_sunset_hour {
            warnings.push("The sun sets as it rises. Move Fixed Sunset Hour later.".into());
        }
    }
    for (name, _) in hours.iter().filter(|(_, hour)| *hour > hours_per_day as f64) {
        warnings.push(format!("{name} is past the end of the day. Set it below {hours_per_day}."));
    }
    let is_real_sky = *cycle.calendar() == Calendar::Gregorian;
    let has_zone = !place.time_zone.trim().is_empty();
    let follows_system_clock = cycle.follows_system_clock();
    if !is_real_sky && has_zone && !follows_system_clock {
        warnings.push("A calendar keeps local solar time and ignores Time Zone. Clear it.".into());
    }
    if is_real_sky
        && !place.fixed_daylight
        && let Some(hours) = place.odd_noon_hours(follows_system_clock)
    {
        let remedy = match has_zone {
            true => "Set Longitude to a place in the Time Zone".into(),
            false => format!(
                "Set UTC Offset to about {:.0}, or name a Time Zone",
                place.longitude / 15.0
            ),
        };
        warnings.push(format!(
            "At this longitude the sun is highest {hours:.0} hours away from 12:00. {remedy}."
        ));
    }
    warnings.extend(cycle.season_warning());
    warnings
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
