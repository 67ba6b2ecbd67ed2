//! Notices seasons whose names don't agree with their daylight or their weather.

use clock::{Calendar, CalendarSpec, Clock, InventedCalendar, NamedSeason, SeasonKind, TimeZone};
use weather::{Climate, Year};

use crate::settings::Place;

/// Nearer to the equator, the length of the day changes too little for a player to notice.
const LEAST_SEASONAL_LATITUDE: f64 = 10.0;
/// How many days of the year are tried as the equinox, and how many of each season are sampled for
/// its rain.
const SAMPLES: i64 = 24;

/// The first disagreement, as sentences that say what to set.
pub(crate) fn find(
    calendar: &Calendar,
    place: &Place,
    climate: Option<&Climate>,
) -> Option<String> {
    let of_calendar = || {
        let calendar = calendar.invented()?;
        let has_seasonal_daylight = calendar.spec().axial_tilt_degrees > 0.0
            && place.latitude.abs() >= LEAST_SEASONAL_LATITUDE
            && !place.fixed_daylight;
        if climate.is_none() && !has_seasonal_daylight {
            return None;
        }
        misnamed_month(calendar)
            .or_else(|| misplaced_seasons(calendar, place.latitude))
            .or_else(|| misplaced_rain(calendar, place.latitude, climate?))
    };
    climate.and_then(|it| it.hemisphere_warning(place.latitude)).or_else(of_calendar)
}

/// A farming game often names its months for the seasons, and never looks at `season_names`.
fn misnamed_month(calendar: &InventedCalendar) -> Option<String> {
    let (spec, seasons) = (calendar.spec(), calendar.named_seasons());
    if spec.month_lengths.len() != seasons.len() || !spec.season_start_days.is_sorted() {
        return None;
    }
    let (month, season) = spec.month_names.iter().zip(&seasons).find(|(name, season)| {
        SeasonKind::of_name(name).zip(season.kind).is_some_and(|(one, other)| one != other)
    })?;
    let season = &spec.season_names[season.index as usize];
    Some(format!(
        "The month {month} has the sun and the weather of the season {season}. Put the calendar's \
         season_names in the order of its month_names."
    ))
}

fn misplaced_seasons(calendar: &InventedCalendar, latitude: f64) -> Option<String> {
    if !calendar.has_seasons_in_order() {
        let message = "The seasons' names don't agree with their sun and weather. Put the \
                       calendar's season_names in the order spring, summer, autumn, winter.";
        return Some(message.into());
    }
    let is_southern = latitude < 0.0;
    let day = calendar.corrected_equinox(calendar.spring_equinox_day_index(), is_southern)? + 1;
    let side = if is_southern { "south" } else { "north" };
    Some(format!(
        "The seasons' names don't agree with their sun and weather {side} of the equator. Set the \
         calendar's spring_equinox_day to {day}."
    ))
}

fn misplaced_rain(calendar: &InventedCalendar, latitude: f64, climate: &Climate) -> Option<String> {
    let seasons = calendar.named_seasons();
    let named = [SeasonKind::Wet, SeasonKind::Dry]
        .into_iter()
        .find_map(|kind| seasons.iter().find(|it| it.kind == Some(kind)))?;
    let (alike, others): (Vec<_>, Vec<_>) = seasons.iter().partition(|it| it.kind == named.kind);
    if others.is_empty() {
        return None;
    }
    let is_wet = named.kind == Some(SeasonKind::Wet);
    // With this equinox: by how many mm a day the season is wetter, or drier, as its name says.
    let margin = |spring_equinox_day: i64| {
        let spec = CalendarSpec { spring_equinox_day, ..calendar.spec().clone() };
        let year = Year::of(&Clock::new(Calendar::invent(spec).ok()?, TimeZone::UTC), latitude);
        let extra_mm = daily_mm(&alike, climate, &year) - daily_mm(&others, climate, &year);
        Some(if is_wet { extra_mm } else { -extra_mm })
    };
    if margin(calendar.spec().spring_equinox_day)? > 0.0 {
        return None;
    }
    let year_days: i64 = seasons.iter().map(|it| it.days).sum();
    let best = (0..SAMPLES)
        .map(|sample| sample * year_days / SAMPLES)
        .filter(|day| calendar.corrected_equinox(*day, latitude < 0.0).is_none())
        .filter_map(|day| Some((day + 1, margin(day + 1).filter(|it| *it > 0.0)?)))
        .max_by(|one, other| one.1.total_cmp(&other.1));
    let remedy = match best {
        Some((day, _)) => format!("Set the calendar's spring_equinox_day to {day}"),
        None => "Change the climate's precipitation_mm".into(),
    };
    let name = &calendar.spec().season_names[named.index as usize];
    let wetter = if is_wet { "wetter" } else { "drier" };
    Some(format!("The season {name} is no {wetter} than the rest of the year. {remedy}."))
}

fn daily_mm(seasons: &[&NamedSeason], climate: &Climate, year: &Year) -> f64 {
    let season_mm = |season: &&NamedSeason| {
        let days = (0..SAMPLES).map(|sample| season.first_day + sample * season.days / SAMPLES);
        let sum: f64 = days.map(|day| f64::from(climate.usual_day_mm(year, day))).sum();
        sum * season.days as f64
    };
    let days: i64 = seasons.iter().map(|it| it.days).sum();
    seasons.iter().map(season_mm).sum::<f64>() / (days * SAMPLES) as f64
}
