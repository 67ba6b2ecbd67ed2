//! `strftime`-style patterns.

use super::names::{Names, shorten};
use crate::refusal::refuse;
use crate::{Clock, Date, Instant, Refusal, Span, Time, TimeZone};

const WIDEST_FIELD: usize = 32;

/// What a pattern needs besides the clock.
///
/// ```
/// use clock::{Calendar, Clock, FormatContext, Instant, TimeZone};
///
/// let utc = Clock::new(Calendar::Gregorian, TimeZone::UTC);
/// let sydney = FormatContext { southern: true, translate: &str::to_uppercase };
/// assert_eq!(utc.format("%B, %K", Instant::EPOCH, &sydney)?, "JANUARY, SUMMER");
/// # Ok::<(), clock::Refusal>(())
/// ```
pub struct FormatContext<'a> {
    /// Whether Earth's seasons are flipped.
    pub southern: bool,
    /// Translates the name of a month, weekday, season, festival or era, and `am` or `pm`.
    pub translate: &'a dyn Fn(&str) -> String,
}

enum Field {
    Number { value: i64, width: usize, fill: char },
    Text(String),
}

struct PatternWriter<'a> {
    clock: &'a Clock,
    context: &'a FormatContext<'a>,
    instant: Instant,
    day_index: i64,
    date: Date,
    time: Time,
}

impl Clock {
    /// Writes `instant` by a pattern such as `%a %-d %B, %H:%M`.
    pub fn format(
        &self,
        pattern: &str,
        instant: Instant,
        context: &FormatContext,
    ) -> Result<String, Refusal> {
        let (day_index, since_midnight) = self.read(instant);
        let (date, time) = (self.calendar().date(day_index), self.shape().time(since_midnight));
        PatternWriter { clock: self, context, instant, day_index, date, time }.write(pattern)
    }
}

impl PatternWriter<'_> {
    fn write(&self, pattern: &str) -> Result<String, Refusal> {
        let mut out = String::new();
        let mut chars = pattern.chars().peekable();
        while let Some(char) = chars.next() {
            if char != '%' {
                out.push(char);
                continue;
            }
            let flag = chars.next_if(|flag| "-_0^".contains(*flag));
            let mut width = None;
            while let Some(digit) = chars.next_if(char::is_ascii_digit) {
                let digits = width.unwrap_or(0) * 10 + (digit as usize - '0' as usize);
                width = Some(digits.min(WIDEST_FIELD));
            }
            let code = chars.next();
            let field = code.and_then(|code| self.field(code)).ok_or_else(|| unknown_code(code))?;
            out += &pad(field, flag, width);
        }
        Ok(out)
    }

    fn field(&self, code: char) -> Option<Field> {
        let (calendar, date, time) = (self.clock.calendar(), self.date, self.time);
        let zeros = |value, width| Field::Number { value, width, fill: '0' };
        let spaces = |value| Field::Number { value, width: 2, fill: ' ' };
        let name = |name: String| {
            Field::Text(if name.is_empty() { name } else { (self.context.translate)(&name) })
        };
        let short = |long: String| name(shorten(&long).to_owned());
        let (weekday, year) = (calendar.weekday(self.day_index), calendar.shown_year(date.year));
        let festival = || calendar.festival(date).map(|it| it.name.clone()).unwrap_or_default();
        let half_day_hours = self.clock.shape().morning_hours();
        let half_day_hour = (time.hour + half_day_hours - 1) % half_day_hours + 1;
        let meridiem = if time.hour < half_day_hours { "am" } else { "pm" };
        Some(match code {
            'Y' => zeros(year, 4),
            'E' => name(self.era_name().to_owned()),
            'f' => name(festival()),
            'y' => zeros(year.rem_euclid(100), 2),
            'm' => zeros(date.month, 2),
            'd' => zeros(date.day, 2),
            'e' => spaces(date.day),
            'j' => zeros(calendar.day_of_year(date), 3),
            'H' => zeros(time.hour, 2),
            'k' => spaces(time.hour),
            'I' => zeros(half_day_hour, 2),
            'l' => spaces(half_day_hour),
            'M' => zeros(time.minute, 2),
            'S' => zeros(time.second, 2),
            'p' => name(meridiem.to_uppercase()),
            'P' => name(meridiem.to_owned()),
            'B' => name(calendar.month_name(date.month)),
            'b' | 'h' => short(calendar.month_name(date.month)),
            'A' => name(weekday.map_or_else(festival, |it| calendar.weekday_name(it))),
            'a' => weekday.map_or_else(|| name(festival()), |it| short(calendar.weekday_name(it))),
            'w' => zeros(weekday.unwrap_or(-1), 1),
            'u' if weekday == Some(0) => zeros(calendar.week_days(), 1),
            'u' => zeros(weekday.unwrap_or(-1), 1),
            'x' => Field::Text(self.date_in_words().ok()?),
            'K' => name(calendar.season_name(calendar.season(date, self.context.southern).index)),
            's' => zeros(self.instant.0.div_euclid(Span::SECOND.0), 1),
            'F' => Field::Text(
                format!("{} {}", self.era_name(), Date { year, ..date }).trim_start().into(),
            ),
            'T' => Field::Text(self.write("%H:%M:%S").ok()?),
            'R' => Field::Text(self.write("%H:%M").ok()?),
            'z' => Field::Text(self.offset()),
            'Z' => Field::Text(self.zone_name()),
            'n' => Field::Text("\n".into()),
            't' => Field::Text("\t".into()),
            '%' => Field::Text("%".into()),
            _ => return None,
        })
    }

    fn era_name(&self) -> &str {
        self.clock.calendar().era(self.date.year).map_or("", |era| era.name.trim())
    }

    /// A festival outside the week stands in place of the month, if its name alone tells the date.
    fn date_in_words(&self) -> Result<String, Refusal> {
        let calendar = self.clock.calendar();
        let year = if self.era_name().is_empty() { "%Y" } else { "%-Y %E" };
        let festival = calendar.festival(self.date).filter(|festival| {
            festival.outside_week && Names::of(calendar, str::to_owned).is_unique(&festival.name)
        });
        match festival.zip(calendar.invented()) {
            None => self.write(&format!("%-d %B {year}")),
            Some((festival, _)) if festival.length_days == 1 => self.write(&format!("%f {year}")),
            Some((festival, calendar)) => {
                self.write(&format!("{} %f {year}", calendar.day_of_festival(festival, self.date)))
            }
        }
    }

    fn zone_name(&self) -> String {
        match self.clock.zone().abbreviation(self.instant) {
            Some(abbreviation) => abbreviation,
            None if *self.clock.zone() == TimeZone::UTC => "UTC".to_owned(),
            None => format!("UTC{}", self.offset()),
        }
    }

    fn offset(&self) -> String {
        let minutes = self.clock.zone().offset_at(self.instant).value.0 / Span::SECOND.0 / 60;
        let sign = if minutes < 0 { '-' } else { '+' };
        format!("{sign}{:02}{:02}", minutes.abs() / 60, minutes.abs() % 60)
    }
}

fn unknown_code(code: Option<char>) -> Refusal {
    let typed: String = std::iter::once('%').chain(code).collect();
    refuse(format!(
        "pattern has the unknown code {typed:?}. Use one of %Y %y %m %d %e %j %H %k %I %l %M %S \
         %p %P %B %b %A %a %w %u %K %E %f %x %F %T %R %z %Z %s %n %t, or %% for a percent sign"
    ))
}

fn pad(field: Field, flag: Option<char>, chosen_width: Option<usize>) -> String {
    match field {
        Field::Text(text) => {
            let text = if flag == Some('^') { text.to_uppercase() } else { text };
            format!("{text:>width$}", width = chosen_width.unwrap_or(0))
        }
        Field::Number { value, width, fill } => {
            let width = chosen_width.unwrap_or(width + usize::from(value < 0));
            match (flag, fill) {
                (Some('-'), _) => value.to_string(),
                (Some('_'), _) | (None | Some('^'), ' ') => format!("{value:>width$}"),
                _ => format!("{value:0width$}"),
            }
        }
    }
}
