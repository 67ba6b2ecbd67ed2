//! A plain clock that walks minute by minute. It shares no logic with the cycle.
//!
//! Time is whole seconds since day 0 began, and the sun keeps fixed hours.

use cycle::{Date, Event};

pub const SUNRISE_HOUR: i64 = 6;
pub const SUNSET_HOUR: i64 = 20;
const DAY_MINUTES: i64 = 1440;

/// Events, each with the second in which it came.
pub type Record = Vec<(i64, Event)>;

/// When an alarm fires. Every number but a month's and a day's counts minutes.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    Once { minute: i64 },
    Every { first: i64, period: i64 },
    Daily { time: i64 },
    Weekly { weekday: i64, time: i64 },
    Yearly { month: i64, day: i64, time: i64 },
    AfterSunset { offset: i64 },
}

#[derive(Clone, Debug)]
pub struct Model {
    /// Otherwise a year is four months of three days, each a season.
    pub is_gregorian: bool,
    pub day_start_hour: i64,
    pub seconds: i64,
    pub speed: i64,
    pub paused: bool,
    pub alarms: Vec<(String, Rule)>,
}

impl Model {
    pub fn date(&self, minute: i64) -> Date {
        let mut days = minute / DAY_MINUTES;
        if !self.is_gregorian {
            return Date::new(days / 12 + 1, days % 12 / 3 + 1, days % 3 + 1);
        }
        // Every fourth year is a leap year until 2100.
        let (mut year, mut month) = (1970 + days / 1461 * 4, 1);
        days %= 1461;
        loop {
            let february = if year % 4 == 0 { 29 } else { 28 };
            let length = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1];
            if days < length {
                return Date::new(year, month as i64, days + 1);
            }
            days -= length;
            (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
        }
    }

    fn season(&self, date: Date) -> i64 {
        if self.is_gregorian { (date.month + 9) / 3 % 4 } else { date.month - 1 }
    }

    fn display(&self, from: i64, to: i64) -> Vec<Event> {
        let (old, new) = (self.date(from), self.date(to));
        let (hour, minute) = (to / 60 % 24, to % 60);
        let changes = [
            (old.year != new.year, Event::YearChanged(new.year)),
            (self.season(old) != self.season(new), Event::SeasonChanged(self.season(new))),
            (old != new, Event::DateChanged(new)),
            (from / 60 != to / 60, Event::HourChanged(hour)),
            (from != to, Event::MinuteChanged { hour, minute }),
        ];
        changes.into_iter().filter_map(|(changed, event)| changed.then_some(event)).collect()
    }

    fn passage(&self, now: i64) -> Vec<Event> {
        let (days, time_now) = (now / DAY_MINUTES, now % DAY_MINUTES);
        let daily = [
            (self.day_start_hour, Event::DayStarted(days + 1)),
            (SUNRISE_HOUR, Event::SunRose),
            (SUNSET_HOUR, Event::SunSet),
        ];
        let first_weekday = if self.is_gregorian { 4 } else { 0 };
        let fired = self.alarms.iter().filter(|(_, rule)| match *rule {
            Rule::Once { minute } => minute == now,
            Rule::Every { first, period } => now >= first && (now - first) % period == 0,
            Rule::Daily { time } => time == time_now,
            Rule::Weekly { weekday, time } => {
                time == time_now && weekday == (days + first_weekday) % 7
            }
            Rule::Yearly { month, day, time } => {
                time == time_now && self.date(now) == Date { month, day, ..self.date(now) }
            }
            Rule::AfterSunset { offset } => (now - offset) % DAY_MINUTES == SUNSET_HOUR * 60,
        });
        let daily = daily.into_iter().filter(|(hour, _)| hour * 60 == time_now).map(|(_, it)| it);
        daily.chain(fired.map(|(id, _)| Event::AlarmFired(id.as_str().into()))).collect()
    }

    pub fn pass(&mut self, seconds: i64) -> Record {
        let (mut minute, mut record) = (self.seconds / 60, Record::new());
        self.seconds += seconds;
        while minute < self.seconds / 60 {
            minute += 1;
            let events = [self.display(minute - 1, minute), self.passage(minute)].concat();
            record.extend(events.into_iter().map(|event| (minute * 60, event)));
        }
        while minute > self.seconds / 60 {
            minute -= 1;
            let events = self.display(minute + 1, minute);
            record.extend(events.into_iter().map(|event| (minute * 60 + 59, event)));
        }
        record
    }

    pub fn jump(&mut self, seconds: i64) -> Record {
        let events = self.display(self.seconds / 60, seconds / 60);
        self.seconds = seconds;
        events.into_iter().map(|event| (seconds, event)).collect()
    }
}
