//! The weather of a cycle that has any, and the kind that its listeners last heard of.

use std::sync::Arc;

use clock::{Held, Instant, Span};
use weather::{Climate, Forecaster, Kind, Plan, Year};

use crate::event::Event;

#[derive(Debug, Default)]
pub(crate) struct WeatherState {
    forecaster: Option<Box<Forecaster>>,
    /// A plan that was loaded while there was no weather. It is kept for weather that comes later.
    waiting_plan: Option<Plan>,
    announced: Option<Kind>,
    /// The time through which the kind is known to be the announced one.
    checked: Option<Held<()>>,
    revision: u32,
}

impl WeatherState {
    #[inline]
    pub fn forecaster(&self) -> Option<&Forecaster> {
        self.forecaster.as_deref()
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.forecaster().map(Forecaster::plan).or(self.waiting_plan.as_ref())
    }

    /// Changes with the climate and the plan.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// A waiting plan takes the place of this one.
    pub fn start(&mut self, climate: Arc<Climate>, year: Year, plan: Plan) {
        let plan = self.waiting_plan.take().unwrap_or(plan);
        self.replace(Some(Forecaster::new(climate, year, plan)));
        self.announce_again();
    }

    pub fn stop(&mut self) {
        self.replace(None);
    }

    /// Does nothing if there is no weather.
    pub fn change(&mut self, change: impl FnOnce(&mut Arc<Climate>, &mut Year, &mut Plan)) {
        let Some(old) = self.forecaster() else { return };
        let (mut climate, mut year, mut plan) =
            (old.climate().clone(), *old.year(), old.plan().clone());
        change(&mut climate, &mut year, &mut plan);
        if (climate.spec(), &year, &plan) != (old.climate().spec(), old.year(), old.plan()) {
            self.replace(Some(Forecaster::new(climate, year, plan)));
        }
    }

    /// A state without a plan leaves the seed and the fixed kind, and ends the old game's spells.
    pub fn load(&mut self, saved: Option<Plan>) {
        if self.forecaster.is_none() {
            self.waiting_plan = saved;
            return;
        }
        self.change(|_, _, plan| {
            *plan = saved.unwrap_or(Plan { spells: Vec::new(), ..*plan });
        });
    }

    pub fn announce_again(&mut self) {
        (self.announced, self.checked) = (None, None);
    }

    /// The event for a kind that listeners have not heard of yet.
    #[inline]
    pub fn take_event(&mut self, now: Instant) -> Option<Event> {
        let is_known = match self.forecaster {
            Some(_) => self.checked.is_some_and(|checked| checked.covers(now)),
            None => self.announced.is_none(),
        };
        if is_known { None } else { self.check(now) }
    }

    /// The nearest instant, forward or back, at which the kind may change.
    #[inline]
    pub fn next_boundary(&self, backwards: bool) -> Instant {
        match (self.checked, backwards) {
            (Some(checked), false) => checked.until,
            (Some(checked), true) => checked.from - Span::MICROSECOND,
            (None, false) => Instant::NEVER,
            (None, true) => Instant::DISTANT_PAST,
        }
    }

    fn check(&mut self, now: Instant) -> Option<Event> {
        let held = self.forecaster().map(|forecaster| forecaster.kind(now));
        self.checked = held.map(|Held { from, until, .. }| Held { value: (), from, until });
        let kind = held.map(|held| held.value);
        (std::mem::replace(&mut self.announced, kind) != kind)
            .then_some(Event::WeatherChanged(kind))
    }

    fn replace(&mut self, forecaster: Option<Forecaster>) {
        (self.forecaster, self.checked) = (forecaster.map(Box::new), None);
        self.revision = self.revision.wrapping_add(1);
    }
}
