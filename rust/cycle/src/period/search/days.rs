//! Rules out whole days. It keeps its answers, since weekdays, seasons and dates come again.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use clock::Span;

use super::dates::Dates;
use super::piece_set::PieceSet;
use super::pieces::Pieces;
use super::proof::{Extent, exposed};
use crate::period::rule::{Day, Rule};

/// What a day's weekday and season leave open, before its date counts.
pub struct Opening {
    wanted: PieceSet,
    /// The times of day at which one of those may apply.
    pub times: Vec<Range<Span>>,
}

pub struct Days<'a> {
    all: &'a Pieces<'a>,
    /// The rivals, and the wanted pieces that the daily rivals don't hide.
    candidates: PieceSet,
    after_midnight: PieceSet,
    dated: PieceSet,
    weekday_rivals: PieceSet,
    dates: Dates<'a>,
    /// By today's weekday and season, and yesterday's.
    by_weekday: HashMap<[i64; 4], (PieceSet, Rc<Opening>)>,
    /// By the pieces that they were worked out from.
    openings: HashMap<PieceSet, Rc<Opening>>,
    is_exposed: HashMap<PieceSet, bool>,
}

impl<'a> Days<'a> {
    /// None if the daily rivals hide every wanted piece.
    pub fn new(all: &'a Pieces<'a>) -> Option<Self> {
        let daily = all.select(|it| it.rule.is_none_or(Rule::is_daily));
        let candidates = exposed(all, all.wanted | daily, Extent::All) | all.rivals;
        candidates.meets(&all.wanted).then(|| Self {
            all,
            candidates,
            after_midnight: all.select(|it| it.is_after_midnight),
            dated: all.select(|it| it.rule.is_some_and(Rule::is_dated)),
            weekday_rivals: all.rivals & all.select(|it| it.rule.is_some_and(Rule::has_weekdays)),
            dates: Dates::new(all),
            by_weekday: HashMap::new(),
            openings: HashMap::new(),
            is_exposed: HashMap::new(),
        })
    }

    /// The pieces of a day and its open times, unless no wanted piece can apply on it.
    pub fn plan(
        &mut self,
        today: &Day<'a>,
        yesterday: &Day<'a>,
    ) -> Option<(PieceSet, Rc<Opening>)> {
        let all = self.all;
        let key = [today.weekday, today.season, yesterday.weekday, yesterday.season];
        let (pieces, opening) = self.by_weekday.entry(key).or_insert_with(|| {
            let pieces = self.candidates & on_weekday(all, today, yesterday);
            let sure = pieces - (all.rivals & self.dated);
            let opening =
                self.openings.entry(sure).or_insert_with(|| Opening::new(all, sure).into());
            (opening.wanted | pieces & all.rivals, opening.clone())
        });
        if opening.times.is_empty() {
            return None;
        }
        let (mut pieces, opening) = (*pieces, opening.clone());
        if pieces.meets(&self.dated) {
            let [today, yesterday] = [today, yesterday].map(|day| self.dates.ruled_out(day));
            pieces = pieces - (today - self.after_midnight) - (yesterday & self.after_midnight);
            // Without the weekdays, one proof serves a date in every year.
            if !pieces.meets(&all.wanted) || !self.is_exposed(&(pieces - self.weekday_rivals)) {
                return None;
            }
        }
        Some((pieces.before_any(&all.certain_rivals), opening))
    }

    /// False if the rivals among a day's pieces are shown to hide the wanted ones under every sky.
    pub fn is_exposed(&mut self, pieces: &PieceSet) -> bool {
        let (all, pieces) = (self.all, pieces.before_any(&self.all.certain_rivals));
        let prove = || exposed(all, pieces, Extent::Any).meets(&all.wanted);
        *self.is_exposed.entry(pieces).or_insert_with(prove)
    }
}

impl Opening {
    fn new(all: &Pieces, pieces: PieceSet) -> Self {
        let wanted = exposed(all, pieces, Extent::All);
        let under_any_sky = wanted | ((pieces & all.rivals) - all.sky_rivals);
        let mut times: Vec<Range<Span>> = Vec::new();
        for segment in all.open_segments(&under_any_sky, all.whole_day.clone()) {
            match times.last_mut() {
                Some(last) if last.end == segment.time.start => last.end = segment.time.end,
                _ => times.push(segment.time.clone()),
            }
        }
        Self { wanted, times }
    }
}

/// The pieces whose conditions on the weekday and the season hold.
fn on_weekday<'a>(all: &Pieces, today: &Day<'a>, yesterday: &Day<'a>) -> PieceSet {
    all.select(|piece| {
        let day = if piece.is_after_midnight { yesterday } else { today };
        piece.rule.is_none_or(|rule| rule.allows_weekday_and_season(day))
    })
}
