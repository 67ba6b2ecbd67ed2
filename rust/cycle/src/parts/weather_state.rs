//! A cycle's weather, and the kind that its listeners last heard of.

use clock::{Held, Instant};
use weather::{Edit, Forecaster, Kind, Plan, Year};

use crate::event::Event;

#[derive(Debug, Default)]
pub(crate) struct WeatherState {
    /// It stays when the weather is turned off, since the plan belongs to the game.
    forecaster: Option<Box<Forecaster>>,
    is_on: bool,
    /// Whether a state's plan was loaded while the weather was off.
    pub has_waiting_plan: bool,
    /// Whether the log has an edit of the plan that no announcement has followed yet.
    pub has_unannounced_edit: bool,
    announced: Option<Kind>,
    /// The time through which the kind is known to be the announced one.
    checked: Option<Held<()>>,
    revision: u32,
}

impl WeatherState {
    /// The forecaster, or `None` while the weather is off.
    #[inline]
    pub fn forecaster(&self) -> Option<&Forecaster> {
        self.forecaster.as_deref().filter(|_| self.is_on)
    }

    /// The plan, even while the weather is off.
    pub fn plan(&self) -> Option<&Plan> {
        self.forecaster.as_deref().map(Forecaster::plan)
    }

    /// Changes whenever the weather's answers may have.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn switch(&mut self, is_on: bool) {
        self.is_on = is_on;
        if is_on {
            self.announced = None;
        }
        self.note_new_answers();
    }

    /// `year` is needed only for a first plan. Until there is one, other edits do nothing.
    pub fn edit(&mut self, edit: Edit, year: impl FnOnce() -> Year) {
        match (&mut self.forecaster, edit) {
            (Some(forecaster), edit) => forecaster.edit(edit),
            (None, Edit::Replace(plan)) => {
                self.forecaster = Some(Forecaster::new(year(), *plan).into())
            }
            (None, _) => {}
        }
        self.note_new_answers();
    }

    pub fn set_year(&mut self, year: impl FnOnce() -> Year) {
        let Some(forecaster) = &mut self.forecaster else { return };
        let year = year();
        if year != *forecaster.year() {
            forecaster.set_year(year);
            self.note_new_answers();
        }
    }

    pub fn announce_again(&mut self) {
        (self.announced, self.checked) = (None, None);
    }

    /// Whether listeners know the kind at this instant.
    #[inline]
    pub fn is_announced(&self, now: Instant) -> bool {
        !self.has_unannounced_edit
            && match self.is_on {
                true => self.checked.is_some_and(|checked| checked.covers(now)),
                false => self.announced.is_none(),
            }
    }

    /// The event for a kind that listeners have not heard of yet.
    pub fn take_event(&mut self, now: Instant) -> Option<Event> {
        let held = self.forecaster().map(|forecaster| forecaster.kind(now));
        self.checked = held.map(|held| held.with(()));
        let kind = held.map(|held| held.value);
        (std::mem::replace(&mut self.announced, kind) != kind)
            .then_some(Event::WeatherChanged(kind))
    }

    /// The nearest instant, forward or back, at which the kind may change.
    #[inline]
    pub fn next_boundary(&self, backwards: bool) -> Instant {
        match (self.checked, backwards) {
            (Some(checked), _) => checked.boundary(backwards),
            (None, false) => Instant::NEVER,
            (None, true) => Instant::DISTANT_PAST,
        }
    }

    fn note_new_answers(&mut self) {
        (self.checked, self.revision) = (None, self.revision.wrapping_add(1));
    }
}
