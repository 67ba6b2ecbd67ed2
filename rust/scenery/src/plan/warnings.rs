//! What the editor warns about on a cycle's node.

use cycle::{Calendar, Cycle};

/// The parts of a level that don't fully follow the time of day with the current settings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Unfollowed {
    /// The background is the author's, so no clouds are drawn.
    pub sky: bool,
    /// A lightmap is not dimmed.
    pub lightmap: bool,
    /// The sun's direct light is in a lightmap too.
    pub baked_sun: bool,
    /// A canvas layer behind the world is not tinted.
    pub backdrop: bool,
}

/// What a cycle lights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LitSpace {
    /// A 3D world.
    World,
    /// A 2D canvas.
    Canvas,
}

/// What the warnings must know besides the cycle.
#[derive(Clone, Debug, Default)]
pub struct WarningFacts {
    /// Why the node's calendar resource can't be used, if it can't.
    pub calendar_fault: Option<String>,
    /// Set if another cycle lights the same space, and this one has nothing of its own to drive.
    pub shared: Option<LitSpace>,
    /// The inspector's labels of the assigned nodes that are not in the scene.
    pub missing_nodes: Vec<String>,
    /// What doesn't follow the day.
    pub unfollowed: Unfollowed,
    /// Whether the node has a Sky Style.
    pub has_style: bool,
}

/// Each says what is wrong, and then what to do.
pub fn warnings(cycle: &Cycle, facts: &WarningFacts) -> Vec<String> {
    let mut warnings = clock_warnings(cycle);
    if let Some(fault) = &facts.calendar_fault {
        warnings.push(format!("The calendar can't be used: {fault}. Mend it, or clear it."));
    }
    if let Some(space) = facts.shared {
        let (space, other_remedy) = match space {
            LitSpace::World => ("world", ", or give this one a Sun Light of its own"),
            LitSpace::Canvas => ("canvas", ""),
        };
        warnings.push(format!(
            "Another DayNightCycle already lights this {space}. Set Scene Mode to None on one of \
             them{other_remedy}."
        ));
    }
    for label in &facts.missing_nodes {
        warnings.push(format!("{label} is not in the scene. Pick another, or clear it."));
    }
    let wants_own_sky = facts.has_style || cycle.cloud_settings().cloud_cover > 0.0;
    warnings.extend(level_warnings(facts.unfollowed, wants_own_sky).map(String::from));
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
