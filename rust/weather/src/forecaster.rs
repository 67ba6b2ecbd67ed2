//! Answers questions about the weather, and keeps the days that were last asked about.

use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use clock::{Calendar, Clock, Held, Instant, Span, TimeZone};
use glam::DVec2;

use crate::climate::{Climate, Region};
use crate::conditions::{self, Conditions};
use crate::day::Day;
use crate::forecast::{self, Forecast};
use crate::ground::{Ground, History};
use crate::hour::Hour;
use crate::hourly::HOURS;
use crate::ice;
use crate::kind::Kind;
use crate::lightning::{self, Strike};
use crate::maths::lerp;
use crate::model::Model;
use crate::plan::{Edit, Plan};
use crate::possible_kinds;
use crate::settings::Settings;
use crate::temperature::snow_share;
use crate::wind::{self, CLOUD_KM_PER_HOUR_PER_METRE_PER_SECOND};
use crate::year::Year;

const CACHED_DAYS: usize = 16;
const KEPT_HISTORIES: usize = 8;

/// The weather of one world. Where a method takes regions, the first lies over the world's own
/// climate, and each later one over those before it. Its caches make it faster, and never change an
/// answer.
///
/// ```
/// let (forecaster, now) = (weather::Forecaster::example(), clock::Instant::EPOCH);
/// assert_eq!(forecaster.conditions(now, &[]).kind, forecaster.kind(now).value);
/// ```
#[derive(Debug)]
pub struct Forecaster {
    year: Year,
    plan: Plan,
    cached: RefCell<VecDeque<CachedDay>>,
    /// Each has its region's climate.
    histories: RefCell<VecDeque<(Option<Arc<Climate>>, History)>>,
}

/// A region's climate, or `None` for the plan's own.
type RegionClimate<'a> = Option<&'a Arc<Climate>>;

#[derive(Debug)]
struct CachedDay {
    climate: Option<Arc<Climate>>,
    day: Day,
    /// The part of the day in which its settings hold.
    part: Held<()>,
    /// The hour of that day that was last asked about.
    hour: Hour,
    ground: Option<Ground>,
    kind: Option<Held<Kind>>,
    /// The index of an hour, and the ice at its start and at its end.
    ice: Option<(usize, [f32; 2])>,
}

impl Forecaster {
    /// The weather of a plan.
    pub fn new(year: Year, plan: Plan) -> Self {
        let (cached, histories) =
            (VecDeque::with_capacity(CACHED_DAYS), VecDeque::with_capacity(KEPT_HISTORIES));
        Self { year, plan, cached: cached.into(), histories: histories.into() }
    }

    /// [`Settings::example`] on Earth.
    pub fn example() -> Self {
        let year = Year::of(&Clock::new(Calendar::Gregorian, TimeZone::UTC), 30.0);
        Self::new(year, Plan::of(Settings::example()))
    }

    /// The days and the seasons that it counts in.
    pub fn year(&self) -> &Year {
        &self.year
    }

    /// The scene's settings, and all that the game has done to its weather.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Edits the plan, and forgets the answers that this may change.
    pub fn edit(&mut self, edit: Edit) {
        for (_, history) in self.histories.get_mut() {
            history.forget_from(edit.date(), &self.year);
        }
        self.cached.get_mut().retain(|it| it.day.span.end < edit.date());
        self.plan.edit(edit);
    }

    /// Gives it the year of another place or calendar.
    pub fn set_year(&mut self, year: Year) {
        self.year = year;
        self.histories.get_mut().clear();
        self.cached.get_mut().clear();
    }

    /// The kind under its own climate, and a stretch of time through which that stays.
    pub fn kind(&self, instant: Instant) -> Held<Kind> {
        self.with_day(None, instant, |_, cached| cached.kind(instant))
    }

    /// Each day of a span, with flags that have the bit of every kind that [`Self::kind`] gives in
    /// it, and maybe of others.
    pub fn possible_kinds(&self, span: Range<Instant>) -> impl Iterator<Item = Held<i64>> {
        let model = self.model(None);
        model.day_parts(span).map(move |part| Held {
            value: possible_kinds::of(&model, &part),
            from: part.span.start,
            until: part.span.end,
        })
    }

    /// The weather at an instant.
    pub fn conditions(&self, instant: Instant, regions: &[Region]) -> Conditions {
        self.blend(regions, |climate| self.conditions_in(climate, instant), Conditions::toward)
    }

    /// How far still water has frozen, from 0 to 1. That takes a lasting frost.
    pub fn ice(&self, instant: Instant, regions: &[Region]) -> f32 {
        self.blend(regions, |climate| self.ice_in(climate, instant), lerp)
    }

    /// The water that falls between two instants. `from` must not be later than `to`.
    pub fn precipitation_mm(&self, from: Instant, to: Instant, regions: &[Region]) -> f64 {
        self.blend(
            regions,
            |climate| forecast::precipitation_mm(&self.model(climate), from..to),
            |below, own, weight| below + (own - below) * f64::from(weight),
        )
    }

    /// Sums up a day. At the edge of a region, it is for the climate that counts the most.
    pub fn forecast(&self, day: Range<Instant>, regions: &[Region]) -> Forecast {
        let strongest = regions.iter().rfind(|region| region.weight >= 0.5);
        forecast::of(&self.model(strongest.map(|it| &it.climate)), day)
    }

    /// The lightning after `from` and up to `to`. There is at most one strike in each `slot`.
    pub fn strikes(
        &self,
        (from, to): (Instant, Instant),
        slot: Span,
        regions: &[Region],
    ) -> impl Iterator<Item = Strike> {
        let slots = from.0.div_euclid(slot.0)..=to.0.div_euclid(slot.0);
        let seed =
            move |index: i64| self.model(None).natural_at(Instant::EPOCH + slot * index).seed;
        let strikes = slots.filter_map(move |it| lightning::in_slot(seed(it), slot, it));
        strikes.filter(move |Strike { instant, .. }| {
            from < *instant
                && *instant <= to
                && self.conditions(*instant, regions).kind == Kind::Storm
        })
    }

    /// How far the wind has carried the clouds to the east and the south, since some fixed time.
    pub fn cloud_drift_km(&self, instant: Instant) -> DVec2 {
        let travel = wind::travel(&self.model(None).natural_at(instant), self.year.read(instant));
        travel * (HOURS as f64 * CLOUD_KM_PER_HOUR_PER_METRE_PER_SECOND)
    }

    /// About how far the wind carries the clouds in a day.
    pub fn cloud_km_per_day(&self, instant: Instant) -> f64 {
        let climate = self.model(None).natural_at(instant).climate;
        let metres_per_second = f64::from(climate.spec().wind_metres_per_second);
        metres_per_second * HOURS as f64 * CLOUD_KM_PER_HOUR_PER_METRE_PER_SECOND
    }

    /// Whether a spell is easing in or out, which is faster than any natural change.
    pub fn is_easing(&self, instant: Instant) -> bool {
        self.plan.spells().count() > 0
            && self.with_day(None, instant, |_, cached| cached.hour.is_easing(instant))
    }

    fn blend<T>(
        &self,
        regions: &[Region],
        answer: impl Fn(RegionClimate) -> T,
        mix: impl Fn(T, T, f32) -> T,
    ) -> T {
        let (lowest, above) = match regions.iter().rposition(|region| region.weight >= 1.0) {
            Some(index) => (Some(&regions[index].climate), &regions[index + 1..]),
            None => (None, regions),
        };
        above
            .iter()
            .fold(answer(lowest), |below, it| mix(below, answer(Some(&it.climate)), it.weight))
    }

    fn conditions_in(&self, climate: RegionClimate, instant: Instant) -> Conditions {
        self.with_day(climate, instant, |model, cached| {
            let (kind, day) = (cached.kind(instant).value, &cached.day);
            let ground = cached.ground.get_or_insert_with(|| Ground::new(day, cached.part.from));
            let surface = ground.at(model, || self.history(climate), day, &cached.hour, instant);
            let (air, time) = (cached.hour.air(day, instant), self.year.read(instant));
            let natural = model.natural_at(instant);
            Conditions {
                kind,
                cloud_cover: air.cover,
                temperature_celsius: air.celsius,
                precipitation_mm_per_hour: air.mm_per_hour * self.year.hours_per_calendar_hour(),
                snow_share: snow_share(air.celsius),
                wind_metres_per_second: wind::metres_per_second(&natural, time, &air),
                visibility_metres: conditions::visibility_metres(&air),
                wetness: surface.wetness,
                snow_depth_metres: surface.snow_depth_metres,
                storminess: air.storm,
                intensity_mm_per_hour: air.mm_per_hour,
            }
        })
    }

    /// It lags by an hour, so that it depends on no later decision.
    fn ice_in(&self, climate: RegionClimate, instant: Instant) -> f32 {
        self.with_day(climate, instant, |model, cached| {
            let Hour { index, span, .. } = &cached.hour;
            cached.ice.take_if(|(known_index, _)| known_index != index);
            let (_, [start, end]) = *(cached.ice)
                .get_or_insert_with(|| (*index, ice::through_hour_before(model, span.start)));
            lerp(start, end, (instant - span.start).in_units_of(span.end - span.start) as f32)
        })
    }

    fn history(&self, climate: RegionClimate) -> RefMut<'_, History> {
        RefMut::map(self.histories.borrow_mut(), |histories| {
            let found = histories.iter().position(|(known, _)| is_same(known.as_ref(), climate));
            let index = found.unwrap_or_else(|| {
                histories.truncate(KEPT_HISTORIES - 1);
                histories.push_front((climate.cloned(), History::default()));
                0
            });
            &mut histories[index].1
        })
    }

    fn model<'a>(&'a self, climate: RegionClimate<'a>) -> Model<'a> {
        Model { plan: &self.plan, year: &self.year, climate: climate.map(Arc::as_ref) }
    }

    fn with_day<T>(
        &self,
        climate: RegionClimate,
        instant: Instant,
        query: impl FnOnce(&Model, &mut CachedDay) -> T,
    ) -> T {
        let (model, mut cached) = (self.model(climate), self.cached.borrow_mut());
        let is_wanted =
            |it: &CachedDay| it.part.covers(instant) && is_same(it.climate.as_ref(), climate);
        let index = cached.iter().position(is_wanted).unwrap_or_else(|| {
            let change = self.plan.change_at(instant);
            let day = model.day(change.value, self.year.read(instant).0);
            let part =
                Held { value: (), from: day.span.start, until: day.span.end }.during(&change);
            let (climate, hour) = (climate.cloned(), Hour::at(&day, instant));
            cached.truncate(CACHED_DAYS - 1);
            cached.push_front(CachedDay {
                climate,
                day,
                part,
                hour,
                ground: None,
                kind: None,
                ice: None,
            });
            0
        });
        let cached = &mut cached[index];
        if !cached.hour.span.contains(&instant) {
            cached.hour = Hour::at(&cached.day, instant);
        }
        query(&model, cached)
    }
}

fn is_same(one: RegionClimate, other: RegionClimate) -> bool {
    one.map(Arc::as_ptr) == other.map(Arc::as_ptr)
}

impl CachedDay {
    fn kind(&mut self, instant: Instant) -> Held<Kind> {
        self.kind.take_if(|kind| !kind.covers(instant));
        *self.kind.get_or_insert_with(|| self.hour.kind(&self.day, instant).during(&self.part))
    }
}
