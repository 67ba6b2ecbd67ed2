//! Starts, stops and directs the weather that follows the clock.

use std::sync::Arc;

use clock::{Cause, Refusal, Span, require_within};
use weather::{Climate, Forecaster, Kind, Plan};

use super::Cycle;
use crate::limits;
use crate::messages::SharedWeather;

impl Cycle {
    /// The weather, if there is any.
    #[inline]
    pub fn forecaster(&self) -> Option<&Forecaster> {
        self.weather_state.forecaster()
    }

    /// Like [`Self::forecaster`], for a request that needs one.
    pub fn require_forecaster(&self) -> Result<&Forecaster, Refusal> {
        let message = "a DayNightWeather must be the child of a DayNightCycle";
        self.forecaster().ok_or_else(|| Refusal::new(Cause::Argument, message))
    }

    /// Gives the cycle weather. A plan that was loaded before, or a server's, replaces this one.
    pub fn start_weather(&mut self, climate: Arc<Climate>, seed: i64, fixed_kind: Option<Kind>) {
        let plan = Plan { seed, fixed_kind, spells: Vec::new() };
        self.weather_state.start(climate, self.almanac().weather_year(), plan);
        self.follow_server_weather();
    }

    /// Takes the weather away, with its plan.
    pub fn stop_weather(&mut self) {
        self.weather_state.stop();
    }

    /// Changes the weather's own climate.
    pub fn set_climate(&mut self, climate: Arc<Climate>) -> Result<(), Refusal> {
        if self.require_forecaster()?.climate().spec() != climate.spec() {
            self.require_weather_change()?;
            self.weather_state.change(|own, _, _| *own = climate);
        }
        Ok(())
    }

    /// Changes the weather's plan, all or not at all.
    pub fn change_weather_plan(
        &mut self,
        change: impl FnOnce(&mut Plan) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let old = self.require_forecaster()?.plan();
        let mut plan = old.clone();
        change(&mut plan)?;
        if plan != *old {
            let plan = plan.check()?;
            self.require_weather_change()?;
            self.weather_state.change(|_, _, own| *own = plan);
        }
        Ok(())
    }

    /// Forces a spell of one kind.
    pub fn force_weather(
        &mut self,
        kind: Kind,
        from_total_seconds: f64,
        game_seconds: f64,
    ) -> Result<(), Refusal> {
        let from = self.almanac().instant_at("from_total_seconds", from_total_seconds)?;
        let longest = limits::longest_passage_seconds(self.almanac().day());
        let length =
            Span::from_seconds(require_within("game_seconds", game_seconds, 1.0..=longest)?);
        let (now, year) = (self.instant(), *self.require_forecaster()?.year());
        self.change_weather_plan(|plan| plan.force(kind, from, length, now, &year))
    }

    /// Drops the spells to come, and lets any under way ease out.
    pub fn clear_forced_weather(&mut self) -> Result<(), Refusal> {
        let now = self.instant();
        self.change_weather_plan(|plan| {
            plan.clear_forced(now);
            Ok(())
        })
    }

    /// Fits the weather to a new place or calendar, which has moved the present instant by `shift`.
    pub(super) fn relocate_weather(&mut self, shift: Span) {
        // A client is sent spells that have moved already.
        let shift = if self.is_following() { Span::ZERO } else { shift };
        let almanac = self.position.almanac();
        self.weather_state.change(|_, year, plan| {
            *year = almanac.weather_year();
            plan.shift(shift);
        });
    }

    pub(super) fn follow_server_weather(&mut self) {
        if let Some(shared) = self.source.session().and_then(|session| session.weather.as_ref()) {
            let SharedWeather { climate, plan } = shared.clone();
            self.weather_state.change(|own, _, own_plan| (*own, *own_plan) = (climate, plan));
        }
    }

    fn require_weather_change(&mut self) -> Result<(), Refusal> {
        self.source.require_authority()?;
        self.spend_move()
    }
}
