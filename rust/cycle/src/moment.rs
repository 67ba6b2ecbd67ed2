//! Everything that signals report about one instant, and how long each part stays true.

use clock::{Date, Held, Instant, Season, Span};

use crate::almanac::Almanac;
use crate::phase::Phase;

/// An instant, with its date, its time and the part of the day.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub instant: Instant,
    pub offset: Held<Span>,
    pub day_index: i64,
    pub date: Date,
    pub season: Season,
    pub hour: Held<i64>,
    pub minute: Held<i64>,
    pub phase: Held<Phase>,
    pub day_number: Held<i64>,
}

impl Moment {
    pub fn at(almanac: &Almanac, instant: Instant) -> Self {
        let (day_index, _) = almanac.clock().read(instant);
        let (date, season) = almanac.date_and_season(day_index);
        let unknown = Held { value: 0, from: instant, until: instant };
        let mut moment = Self {
            instant,
            offset: almanac.clock().zone().offset_at(instant),
            day_index,
            date,
            season,
            hour: unknown,
            minute: unknown,
            phase: almanac.phase_at(instant),
            day_number: unknown,
        };
        moment.move_to(almanac, instant);
        moment
    }

    /// Moves to `instant`, and works out again only the parts that have changed.
    pub fn move_to(&mut self, almanac: &Almanac, instant: Instant) {
        self.instant = instant;
        if !self.minute.covers(instant) {
            self.read_clock(almanac);
        }
        if !self.phase.covers(instant) {
            self.phase = almanac.phase_at(instant);
        }
        if !self.day_number.covers(instant) {
            self.day_number = almanac.day_number_at(instant);
        }
    }

    fn read_clock(&mut self, almanac: &Almanac) {
        let (clock, instant) = (almanac.clock(), self.instant);
        if !self.offset.covers(instant) {
            self.offset = clock.zone().offset_at(instant);
        }
        let (shape, offset) = (clock.shape(), self.offset);
        let (day_index, since_midnight) = instant.to_local(offset.value).split(shape.day());
        if day_index != self.day_index {
            self.day_index = day_index;
            (self.date, self.season) = almanac.date_and_season(day_index);
        }
        let held = |value: i64, unit: Span| {
            let from = instant - Span(since_midnight.0 % unit.0);
            Held { value, from, until: from + unit }.during(&offset)
        };
        let time = shape.time(since_midnight);
        self.hour = held(time.hour, shape.hour());
        self.minute = held(time.minute, shape.minute());
    }

    pub fn since_midnight(&self, almanac: &Almanac) -> Span {
        self.instant.to_local(self.offset.value).split(almanac.clock().shape().day()).1
    }

    pub fn is_day(&self) -> bool {
        self.phase.value == Phase::Day
    }

    /// The period around this moment in which no day starts and the phase stays the same.
    pub fn quiet_stretch(&self) -> Held<()> {
        self.phase.with(()).during(&self.day_number)
    }

    /// The nearest instant, forward or back, at which a signal may be due.
    #[inline]
    pub fn next_boundary(&self, backwards: bool, hears_minutes: bool) -> Instant {
        let unit = if hears_minutes { &self.minute } else { &self.hour };
        // Every tick comes here, so only the end that is needed is worked out.
        if backwards {
            unit.from.max(self.phase.from).max(self.day_number.from) - Span::MICROSECOND
        } else {
            unit.until.min(self.phase.until).min(self.day_number.until)
        }
    }
}
