//! Setting and reading the date, and arithmetic on dates.

use cycle::{Date, Festival, Formatter, Refusal, Time};
use godot::classes::TranslationServer;
use godot::global::Error;
use godot::init::is_main_thread;
use godot::prelude::*;

use super::{DayNightCycle, runtime_of_cycle};
use crate::convert::dates::{PartialDateTime, read_date, write_date};
use crate::report::answer_or;

#[godot_api(secondary)]
impl DayNightCycle {
    /// Jumps to a date and time. Alarms between the old time and the new time don't fire.
    #[func(gd_self)]
    fn set_datetime(
        this: Gd<Self>,
        year: i64,
        month: i64,
        day: i64,
        #[opt(default = 0)] hour: i64,
        #[opt(default = 0)] minute: i64,
        #[opt(default = 0)] second: i64,
    ) -> Error {
        let (date, time) = (Date::new(year, month, day), Time { hour, minute, second });
        runtime_of_cycle(&this).request(|cycle| cycle.set_datetime(date, time))
    }

    /// Jumps to a date and time, given as a dictionary with the keys that Godot's `Time` uses.
    /// Missing parts stay as they are, with one exception: if you give an hour or a minute, the
    /// missing smaller units become 0. If daylight saving repeats an hour, `dst` says which of the
    /// two hours is meant.
    #[func(gd_self)]
    fn set_datetime_dict(this: Gd<Self>, datetime: AnyDictionary) -> Error {
        let reading = PartialDateTime::new(&datetime);
        runtime_of_cycle(&this).request(|cycle| {
            let reading = reading?;
            let (date, time) = reading.over(cycle.now().date(), cycle.now().time());
            cycle.set_datetime_with_daylight_saving(date, time, reading.is_daylight_saving)
        })
    }

    /// Jumps to a date, a time or both, given as text: `2025-06-21T14:30`, `21 June 2025`,
    /// `2:30 pm`. An ambiguous date such as `03/04/2025` is refused.
    #[func(gd_self)]
    fn set_datetime_string(this: Gd<Self>, text: GString) -> Error {
        runtime_of_cycle(&this).request(|cycle| cycle.set_datetime_text(&text.to_string()))
    }

    /// The date and time, with the keys that Godot's `Time` uses: `year`, `month`, `day`,
    /// `weekday`, `hour`, `minute`, `second` and `dst`.
    #[func]
    fn get_datetime_dict(&self) -> VarDictionary {
        self.read(|cycle| {
            let (mut datetime, time) =
                (write_date(cycle.now().date(), cycle.now().weekday()), cycle.now().time());
            datetime.set("hour", time.hour);
            datetime.set("minute", time.minute);
            datetime.set("second", time.second);
            datetime.set("dst", cycle.now().is_daylight_saving());
            datetime
        })
    }

    /// The date and time as text, formatted with a strftime pattern such as `%a %d %b, %H:%M`.
    /// Names, such as those of months, are translated with `tr`. A bad pattern gives an empty
    /// string.
    #[func(gd_self)]
    fn format(this: Gd<Self>, pattern: GString) -> GString {
        write(&this, &pattern, Ok(runtime_of_cycle(&this).read(|cycle| cycle.now().formatter())))
    }

    /// Like `format`, but for another date, given as a dictionary with `year`, `month` and `day`.
    #[func(gd_self)]
    fn format_date(this: Gd<Self>, pattern: GString, date: AnyDictionary) -> GString {
        let date = read_date("date", &date);
        write(
            &this,
            &pattern,
            runtime_of_cycle(&this).read(|cycle| cycle.now().formatter_on(date?)),
        )
    }

    /// Like `format`, but for another hour of today, such as 14.5 or a value from `get_sun_times`.
    #[func(gd_self)]
    fn format_time(this: Gd<Self>, pattern: GString, hour: f64) -> GString {
        write(
            &this,
            &pattern,
            runtime_of_cycle(&this).read(|cycle| cycle.now().formatter_at_hour(hour)),
        )
    }

    /// Hours in a day of the calendar in use: 24 on Earth.
    #[func]
    fn get_hours_per_day(&self) -> i64 {
        self.read(|cycle| cycle.calendar().day_shape().hours_per_day())
    }

    /// Minutes in an hour of the calendar in use: 60 on Earth.
    #[func]
    fn get_minutes_per_hour(&self) -> i64 {
        self.read(|cycle| cycle.calendar().day_shape().minutes_per_hour())
    }

    /// Game seconds until the clock next shows this time. If it shows this time now, the result is
    /// a whole day. A time that doesn't exist gives -1.
    #[func]
    fn get_seconds_until(&self, hour: i64, #[opt(default = 0)] minute: i64) -> f64 {
        answer_or(-1.0, self.read(|cycle| cycle.now().seconds_until(hour, minute)))
    }

    /// Days from one date to another, negative if `to` is earlier. Each is a dictionary with
    /// `year`, `month` and `day`. A date that doesn't exist gives 0.
    #[func]
    fn get_days_between(&self, from: AnyDictionary, to: AnyDictionary) -> i64 {
        let (from, to) = (read_date("from", &from), read_date("to", &to));
        answer_or(0, self.read(|cycle| cycle.almanac().days_between(from?, to?)))
    }

    /// The date that is `days` days after `date`, with `year`, `month`, `day` and `weekday`. A date
    /// that doesn't exist gives an empty dictionary.
    #[func]
    fn get_date_after(&self, date: AnyDictionary, days: i64) -> VarDictionary {
        let date = read_date("date", &date);
        let later = self.read(|cycle| {
            let later = cycle.almanac().add_days(date?, days)?;
            Ok(write_date(later, cycle.almanac().weekday_of(later)?))
        });
        answer_or(VarDictionary::new(), later)
    }

    /// The weekday of any date, from 0. A day outside the week gives -1, and so does a date that doesn't
    /// exist.
    #[func]
    fn get_weekday_of(&self, date: AnyDictionary) -> i64 {
        let date = read_date("date", &date);
        answer_or(-1, self.read(|cycle| cycle.almanac().weekday_of(date?)))
    }

    /// The name of today's festival, or an empty string. Of several, it is the shortest one's.
    #[func]
    fn get_festival(&self) -> GString {
        self.read(|cycle| name_of(cycle.calendar().festival(cycle.now().date())))
    }

    /// What `get_festival` gives on any date.
    #[func]
    fn get_festival_of(&self, date: AnyDictionary) -> GString {
        let date = read_date("date", &date);
        answer_or(
            GString::new(),
            self.read(|cycle| cycle.almanac().festival_of(date?).map(name_of)),
        )
    }

    /// The season of any date, from 0. A date that doesn't exist gives -1.
    #[func]
    fn get_season_of(&self, date: AnyDictionary) -> i64 {
        let date = read_date("date", &date);
        answer_or(-1, self.read(|cycle| cycle.almanac().season_of(date?)))
    }

    /// The number of days in any month. A month that doesn't exist gives 0.
    #[func]
    fn get_days_in_month(&self, year: i64, month: i64) -> i64 {
        answer_or(0, self.read(|cycle| cycle.almanac().days_in_month(year, month)))
    }

    /// The number of days in any year. A year outside the clock's range gives 0.
    #[func]
    fn get_days_in_year(&self, year: i64) -> i64 {
        answer_or(0, self.read(|cycle| cycle.almanac().days_in_year(year)))
    }
}

fn name_of(festival: Option<&Festival>) -> GString {
    festival.map_or_else(GString::new, |it| GString::from(&it.name))
}

fn write(
    node: &Gd<DayNightCycle>,
    pattern: &GString,
    formatter: Result<impl Formatter, Refusal>,
) -> GString {
    let may_use_node = is_main_thread() || !node.is_inside_tree();
    let translate = |name: &str| {
        if may_use_node {
            node.tr(name).to_string()
        } else {
            TranslationServer::singleton().translate(name).to_string()
        }
    };
    let text = formatter.and_then(|formatter| formatter(&pattern.to_string(), &translate));
    GString::from(&answer_or(String::new(), text))
}
