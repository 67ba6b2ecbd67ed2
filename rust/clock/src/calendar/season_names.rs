//! Reads the names of an invented calendar's seasons, and finds the equinox that suits them.

use std::f64::consts::TAU;

use super::InventedCalendar;

/// Seasons that begin at the equinoxes and the solstices are an eighth of a year from their ideal
/// places, and seasons that have swapped names are a quarter.
const MOST_EQUINOX_ERROR_YEARS: f64 = 3.0 / 16.0;

/// Each kind's words, in lower case.
const WORDS: [(SeasonKind, &str); 6] = [
    (
        SeasonKind::Spring,
        "spring frühling frühjahr printemps primavera lente vår wiosna весна 春 春季 春天 봄",
    ),
    (
        SeasonKind::Summer,
        "summer sommer été verano verão estate zomer sommar lato лето 夏 夏季 夏天 여름",
    ),
    (
        SeasonKind::Autumn,
        "autumn fall herbst automne otoño outono autunno herfst höst jesień осень 秋 秋季 秋天 가을",
    ),
    (SeasonKind::Winter, "winter hiver invierno inverno vinter zima зима 冬 冬季 冬天 겨울"),
    (SeasonKind::Wet, "wet rainy rains monsoon regenzeit pluies lluvias chuvosa 雨季 우기"),
    (SeasonKind::Dry, "dry drought trockenzeit sèche seca 旱季 乾季 건기"),
];

/// What a season's name says about its weather.
///
/// ```
/// use clock::SeasonKind;
///
/// assert_eq!(SeasonKind::of_name("Late Fall"), Some(SeasonKind::Autumn));
/// assert_eq!(SeasonKind::of_name("Snowfall"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the word itself")]
pub enum SeasonKind {
    Spring,
    Summer,
    Autumn,
    Winter,
    Wet,
    Dry,
}

impl SeasonKind {
    /// The kind of the first word in a name that has one.
    pub fn of_name(name: &str) -> Option<Self> {
        let kind_of = |word: &str| WORDS.iter().find(|it| it.1.split(' ').any(|it| it == word));
        let name = name.to_lowercase();
        name.split(|it: char| !it.is_alphabetic()).find_map(kind_of).map(|(kind, _)| *kind)
    }

    /// The quarters of a year from the middle of spring to its own middle. A wet or a dry season
    /// has none.
    pub fn quarter(self) -> Option<i64> {
        (!matches!(self, Self::Wet | Self::Dry)).then_some(self as i64)
    }
}

/// A season of a year without a leap day, and the kind that its name suggests.
///
/// ```
/// let calendar = clock::Calendar::invent(clock::CalendarSpec::default())?;
/// let summer = calendar.invented().map(|it| it.named_seasons()[1]);
/// assert_eq!(summer.map(|it| (it.first_day, it.days)), Some((90, 90)));
/// # Ok::<(), clock::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedSeason {
    /// Its place in the calendar's list of seasons, from 0.
    pub index: i64,
    /// `None` if its name suggests no kind.
    pub kind: Option<SeasonKind>,
    /// The days of the year before it starts.
    pub first_day: i64,
    /// Its length. It may go on into the next year.
    pub days: i64,
}

impl InventedCalendar {
    /// All its seasons, in order.
    pub fn named_seasons(&self) -> Vec<NamedSeason> {
        let starts = &self.days_before_season;
        let season = |(index, first_day): (usize, &i64)| NamedSeason {
            index: index as i64,
            kind: self.spec().season_names.get(index).and_then(|it| SeasonKind::of_name(it)),
            first_day: *first_day,
            days: (starts[(index + 1) % starts.len()] - first_day - 1)
                .rem_euclid(self.common_year_days)
                + 1,
        };
        starts.iter().enumerate().map(season).collect()
    }

    /// Whether those of spring, summer, autumn and winter that it has follow in that order.
    pub fn has_seasons_in_order(&self) -> bool {
        let quarters: Vec<_> =
            self.named_seasons().iter().filter_map(|it| it.kind?.quarter()).collect();
        let next_quarters = quarters.iter().cycle().skip(1);
        quarters.iter().zip(next_quarters).filter(|(quarter, next)| next < quarter).count() <= 1
    }

    /// If a northern spring equinox on day index `equinox` gives the seasons the wrong sun or
    /// weather for their names, the day index that gives them the right ones.
    pub fn corrected_equinox(&self, equinox: i64, is_southern: bool) -> Option<i64> {
        let (seasons, year_days) = (self.named_seasons(), self.common_year_days);
        let ideal = self.ideal_equinox(&seasons, is_southern)?;
        let is_right = if seasons.len() == 4 {
            // Four seasons each get three whole months of weather, counted from the equinox's.
            let has =
                |it: &NamedSeason, day: i64| (day - it.first_day).rem_euclid(year_days) < it.days;
            seasons.iter().any(|it| has(it, equinox) && has(it, ideal))
        } else {
            let days = (equinox - ideal).rem_euclid(year_days);
            days.min(year_days - days) as f64 <= MOST_EQUINOX_ERROR_YEARS * year_days as f64
        };
        (!is_right).then_some(ideal)
    }

    /// The middle of the season that the equinox belongs in, or else what the others suggest.
    fn ideal_equinox(&self, seasons: &[NamedSeason], is_southern: bool) -> Option<i64> {
        let year_days = self.common_year_days as f64;
        let quarter_of =
            |it: &NamedSeason| Some((it.kind?.quarter()? + 2 * i64::from(is_southern)) % 4);
        let has_own_season = seasons.iter().any(|it| quarter_of(it) == Some(0));
        let suggested_radians = seasons.iter().filter_map(|season| {
            let quarter = quarter_of(season).filter(|quarter| *quarter == 0 || !has_own_season)?;
            let middle = (season.first_day + season.days / 2) as f64;
            Some(TAU * (middle / year_days - quarter as f64 / 4.0))
        });
        // Days wrap round at the new year, so they are averaged as angles.
        let (x, y) = suggested_radians
            .map(|radians| (libm::cos(radians), libm::sin(radians)))
            .reduce(|sum, it| (sum.0 + it.0, sum.1 + it.1))?;
        let day = (libm::atan2(y, x) / TAU * year_days).round() as i64;
        Some(day.rem_euclid(self.common_year_days))
    }
}
