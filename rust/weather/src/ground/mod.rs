//! How wet the ground is, and how deep its snow.
//!
//! Each depends on a fixed number of earlier days, so that any date takes as long as any other.

mod history;
mod snow;
mod tally;

use std::cell::RefMut;

use clock::Instant;

use crate::day::Day;
use crate::hour::Hour;
use crate::hourly::HOURS;
use crate::maths::lerp;
use crate::model::Model;
pub use history::History;
use tally::{Rates, Tally};

/// Less than this counts as dry, so that the ground gets quite dry.
const DAMP: f32 = 0.04;

/// The ground from some instant of a day to its end, while the settings stay the same.
#[derive(Clone, Debug)]
pub struct Ground {
    start: Instant,
    rates: Rates,
    /// One for each hour that has been asked about.
    tallies: [Option<Tally>; HOURS],
    /// The water in the snow of earlier days, at this day's start and at its end.
    old_snow_mm: Option<[f32; 2]>,
}

/// Open ground at one instant.
pub struct Surface {
    /// From 0 to 1.
    pub wetness: f32,
    pub snow_depth_metres: f32,
}

impl Ground {
    /// `day` must have the settings that hold from `start`.
    pub fn new(day: &Day, start: Instant) -> Self {
        Self { start, rates: Rates::of(day), tallies: [None; HOURS], old_snow_mm: None }
    }

    /// The ground at an instant of an hour of the day that this was made from. Only the first
    /// question about each hour needs the `history`.
    pub fn at<'a>(
        &mut self,
        model: &Model,
        history: impl Fn() -> RefMut<'a, History>,
        day: &Day,
        hour: &Hour,
        instant: Instant,
    ) -> Surface {
        let (earlier, later) = self.tallies.split_at_mut(hour.index);
        let tally = later[0].get_or_insert_with(|| {
            let start = hour.span.start.max(self.start);
            let earlier = earlier.iter().rev().find_map(|tally| *tally);
            Tally::new(start, history().totals_at(model, day.index, start, earlier))
        });
        let (wetness, snow_change) = tally.read(day, hour, &self.rates, instant);
        // This comes second, since adding up yesterday's rain may have given its snow too.
        let [at_start, at_end] =
            *self.old_snow_mm.get_or_insert_with(|| history().old_snow_mm(model, day.index));
        let old_mm = lerp(at_start, at_end, day.hour_of(instant) / HOURS as f32);
        let mm = snow_change.applied_to(old_mm, 1.0);
        Surface {
            wetness: ((wetness - DAMP) / (1.0 - 2.0 * DAMP)).clamp(0.0, 1.0),
            // Fresh snow is ten times as deep as its water, and deep snow packs down.
            snow_depth_metres: 0.01 * mm / (1.0 + mm / 40.0).sqrt(),
        }
    }
}
