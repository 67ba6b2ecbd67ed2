//! What to write instead, when a zone's name is not an IANA name.

/// Windows lists up to six cities for a zone.
const MOST_PLACES: usize = 8;

/// One sentence for the error message. `known` are the IANA names.
pub(super) fn hint_for(name: &str, known: &[String]) -> String {
    let name = name.trim().to_lowercase();
    if let Some(zone) = zone_of_city(&name, known) {
        return format!("Did you mean {zone:?}?");
    }
    match offset_hours(&name) {
        Some(hours) => {
            format!("For a fixed offset, leave time_zone empty and set utc_offset to {hours}")
        }
        None => "IANA names are an area and a city. Abbreviations and Windows' names are not \
                 read. For a fixed offset, use utc_offset"
            .to_owned(),
    }
}

/// Finds the city in `Berlin`, `America/New York` or `(UTC+01:00) Amsterdam, Berlin`.
fn zone_of_city<'a>(name: &str, known: &'a [String]) -> Option<&'a String> {
    name.split([',', ')', '/', '\\']).take(MOST_PLACES).find_map(|place| {
        let city = place.trim().replace(' ', "_");
        // The "cities" of Etc are offsets with the opposite sign.
        known.iter().filter(|zone| !zone.starts_with("Etc/")).find(|zone| {
            zone.rsplit_once('/').is_some_and(|(_, its_city)| its_city.eq_ignore_ascii_case(&city))
        })
    })
}

/// Reads `GMT+2`, `UTC-03:30`, `+0545` or `5.5`.
fn offset_hours(name: &str) -> Option<f64> {
    let name = name.replace([' ', '(', ')'], "").replace(['\u{2212}', '\u{2013}'], "-");
    let signed = name.strip_prefix("utc").or(name.strip_prefix("gmt")).unwrap_or(&name);
    let digits = signed.trim_start_matches(['+', '-']);
    let is_packed = digits.len() > 2 && digits.bytes().all(|digit| digit.is_ascii_digit());
    let (hours, minutes) = match digits.split_once(':') {
        None if is_packed => digits.split_at(digits.len() - 2),
        parts => parts.unwrap_or((digits, "0")),
    };
    let minutes = minutes.parse::<u8>().ok().filter(|minutes| *minutes < 60)?;
    let hours = hours.parse::<f64>().ok()? + f64::from(minutes) / 60.0;
    (hours <= 18.0).then_some(if signed.starts_with('-') { 0.0 - hours } else { hours })
}
