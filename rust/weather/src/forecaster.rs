//! Answers questions about the weather, and keeps the days that were last asked about.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use clock::{Calendar, Clock, Held, Instant, Span, TimeZone};
use glam::DVec2;

use crate::climate::{Climate, Region};
use crate::climate_spec::ClimateSpec;
use crate::conditions::{self, Conditions};
use crate::day::Day;
use crate::forecast::{self, Forecast};
use crate::ground::Ground;
use crate::hourly::HOURS;
use crate::kind::Kind;
use crate::lightning::{self, Strike};
use crate::model::Model;
use crate::outline::Source;
use crate::plan::{Plan, Spell};
use crate::temperature::snow_share;
use crate::wind::{self, CLOUD_KM_PER_HOUR_PER_METRE_PER_SECOND};
use crate::year::Year;

const KEPT_DAYS: usize = 16;

/// The weather of one world. Where a method takes regions, they lie over its own climate, from the
/// lowest up. What it keeps makes it faster, and never changes an answer.
///
/// ```
/// let (forecaster, now) = (weather::Forecaster::example(), clock::Instant::EPOCH);
/// assert_eq!(forecaster.conditions(now, &[]).kind, forecaster.kind(now).value);
/// ```
#[derive(Debug)]
pub struct Forecaster {
    climate: Arc<Climate>,
    year: Year,
    plan: Plan,
    joined_spells: Vec<Spell>,
    kept: RefCell<VecDeque<KeptDay>>,
}

#[derive(Debug)]
struct KeptDay {
    climate: Arc<Climate>,
    day: Day,
    ground: Option<Ground>,
    kind: Option<Held<Kind>>,
}

impl Forecaster {
    /// The plan must be valid: see [`Plan::check`].
    pub fn new(climate: Arc<Climate>, year: Year, plan: Plan) -> Self {
        let kept = VecDeque::with_capacity(KEPT_DAYS).into();
        Self { climate, year, joined_spells: plan.joined_spells(), plan, kept }
    }

    /// [`ClimateSpec::example`] on Earth.
    pub fn example() -> Self {
        let climate = Climate::new(ClimateSpec::example()).expect("the example is valid");
        let year = Year::of(&Clock::new(Calendar::Gregorian, TimeZone::UTC), 30.0);
        Self::new(climate.into(), year, Plan::default())
    }

    /// Its own climate.
    pub fn climate(&self) -> &Arc<Climate> {
        &self.climate
    }

    /// Its year.
    pub fn year(&self) -> &Year {
        &self.year
    }

    /// Its plan.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Replaces its plan with a valid one.
    pub fn set_plan(&mut self, plan: Plan) {
        *self = Self::new(self.climate.clone(), self.year, plan);
    }

    /// The kind under its own climate, and a stretch of time through which that stays.
    pub fn kind(&self, instant: Instant) -> Held<Kind> {
        self.with_day(&self.climate, instant, |model, kept| kept.kind(model, instant))
    }

    /// The weather at an instant.
    pub fn conditions(&self, instant: Instant, regions: &[Region]) -> Conditions {
        self.blend(regions, |climate| self.conditions_in(climate, instant), Conditions::toward)
    }

    /// The water that falls between two instants, in order.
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
        forecast::of(&self.model(strongest.map_or(&self.climate, |it| &it.climate)), day)
    }

    /// The lightning after `from` and up to `to`. There is at most one strike in each `slot`.
    pub fn strikes(
        &self,
        (from, to): (Instant, Instant),
        slot: Span,
        regions: &[Region],
    ) -> impl Iterator<Item = Strike> {
        let slots = from.0.div_euclid(slot.0)..=to.0.div_euclid(slot.0);
        let strikes = slots.filter_map(move |it| lightning::in_slot(self.plan.seed, slot, it));
        strikes.filter(move |Strike { instant, .. }| {
            from < *instant
                && *instant <= to
                && self.conditions(*instant, regions).kind == Kind::Storm
        })
    }

    /// How far the wind has carried the clouds to the east and the south, since some fixed time.
    pub fn cloud_drift_km(&self, instant: Instant) -> DVec2 {
        let travel = wind::travel(&self.model(&self.climate).source, self.year.read(instant));
        travel * (HOURS as f64 * CLOUD_KM_PER_HOUR_PER_METRE_PER_SECOND)
    }

    /// About how far they go in a day.
    pub fn cloud_km_per_day(&self) -> f64 {
        let metres_per_second = f64::from(self.climate.spec().wind_metres_per_second);
        metres_per_second * HOURS as f64 * CLOUD_KM_PER_HOUR_PER_METRE_PER_SECOND
    }

    /// Whether a spell is easing in or out, which is faster than any natural change.
    pub fn is_easing(&self, instant: Instant) -> bool {
        let eases =
            |spell: &Spell, start: Instant| start <= instant && instant < start + spell.ease;
        self.joined_spells.iter().any(|it| eases(it, it.from) || eases(it, it.until))
    }

    fn blend<T>(
        &self,
        regions: &[Region],
        answer: impl Fn(&Arc<Climate>) -> T,
        mix: impl Fn(T, T, f32) -> T,
    ) -> T {
        let (lowest, above) = match regions.iter().rposition(|region| region.weight >= 1.0) {
            Some(index) => (&regions[index].climate, &regions[index + 1..]),
            None => (&self.climate, regions),
        };
        above.iter().fold(answer(lowest), |below, it| mix(below, answer(&it.climate), it.weight))
    }

    fn conditions_in(&self, climate: &Arc<Climate>, instant: Instant) -> Conditions {
        self.with_day(climate, instant, |model, kept| {
            let (kind, day) = (kept.kind(model, instant).value, &kept.day);
            let ground = kept.ground.get_or_insert_with(|| Ground::of(model, day));
            let (air, time) = (model.air(day, instant), self.year.read(instant));
            Conditions {
                kind,
                cloud_cover: air.cover,
                temperature_celsius: air.celsius,
                precipitation_mm_per_hour: air.mm_per_hour * self.year.hours_per_calendar_hour(),
                snow_share: snow_share(air.celsius),
                wind_metres_per_second: wind::metres_per_second(&model.source, time, &air),
                visibility_metres: conditions::visibility_metres(&air),
                wetness: ground.wetness(model, day, instant),
                snow_depth_metres: ground.snow_depth_metres(model, day, instant),
                storminess: air.storm,
                intensity_mm_per_hour: air.mm_per_hour,
            }
        })
    }

    fn model<'a>(&'a self, climate: &'a Climate) -> Model<'a> {
        let source = Source { climate, year: &self.year, seed: self.plan.seed };
        Model { source, fixed_kind: self.plan.fixed_kind, spells: &self.joined_spells }
    }

    fn with_day<T>(
        &self,
        climate: &Arc<Climate>,
        instant: Instant,
        query: impl FnOnce(&Model, &mut KeptDay) -> T,
    ) -> T {
        let (model, mut kept) = (self.model(climate), self.kept.borrow_mut());
        let is_wanted =
            |it: &KeptDay| it.day.span.contains(&instant) && Arc::ptr_eq(&it.climate, climate);
        let index = kept.iter().position(is_wanted).unwrap_or_else(|| {
            let day = model.day(self.year.read(instant).0);
            kept.truncate(KEPT_DAYS - 1);
            kept.push_front(KeptDay { climate: climate.clone(), day, ground: None, kind: None });
            0
        });
        query(&model, &mut kept[index])
    }
}

impl KeptDay {
    fn kind(&mut self, model: &Model, instant: Instant) -> Held<Kind> {
        self.kind.take_if(|kind| !kind.covers(instant));
        *self.kind.get_or_insert_with(|| model.kind(&self.day, instant))
    }
}
