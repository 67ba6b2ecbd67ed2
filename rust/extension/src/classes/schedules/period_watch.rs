//! The periods of one schedule or switch: it follows edits to them, and keeps the last good ones.
//!
//! It is used under its node's lock, so it runs no script and logs nothing. It returns a [`Report`]
//! for that instead.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Weak};

use cycle::{Calendar, Cycle, Period};
use godot::classes::Engine;
use godot::prelude::*;

use super::followers::Followers;
use super::period::{NamedPeriod, PeriodUser, SharedPeriod};
use crate::classes::script_core;

/// An error names no more periods than this.
const MOST_NAMED_PERIODS: usize = 3;

/// What tells a schedule's periods from a switch's.
pub struct Slots {
    pub node_class: &'static str,
    /// The name that an error gives the period at an index.
    pub label: fn(usize) -> String,
    pub may_be_empty: bool,
}

/// Which of the accepted periods the cycle has to be given again.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ChangedPeriods {
    #[default]
    None,
    One(usize),
    All,
}

/// What is left to do once the node's lock is free.
#[derive(Default)]
#[must_use]
pub struct Report {
    pub changed: ChangedPeriods,
    error: Option<String>,
    /// In the editor, the node whose warnings may have changed.
    node_id: Option<i64>,
    /// In the editor, the periods that are to show this calendar's names.
    names: Option<(Calendar, Vec<Arc<SharedPeriod>>)>,
}

impl Report {
    pub fn show(self) {
        if let Some(error) = self.error {
            godot_error!("{error}");
        }
        if let Some((calendar, periods)) = self.names {
            for period in periods {
                period.show_names_of(&calendar);
            }
        }
        if let Some(mut node) = self.node_id.and_then(script_core::owner::<Node>) {
            node.update_configuration_warnings();
        }
    }
}

pub struct PeriodWatch {
    /// Under this key, the cycle watches the periods.
    pub key: i64,
    pub node_id: i64,
    pub in_editor: bool,
    slots: &'static Slots,
    user: Weak<dyn PeriodUser>,
    periods: Vec<Option<Arc<SharedPeriod>>>,
    /// While it has a cycle.
    link: Option<Link>,
}

struct Link {
    followers: Arc<Followers>,
    /// The calendar that the periods were checked against, and the places of those that failed.
    calendar: Calendar,
    faulty: BTreeSet<usize>,
    /// None until a list has been good.
    accepted: Option<Vec<Option<Arc<NamedPeriod>>>>,
    /// Whether the periods have been edited since they were last accepted.
    is_refused: bool,
    has_logged_unfit: bool,
}

impl PeriodWatch {
    pub fn new(slots: &'static Slots, user: Weak<dyn PeriodUser>) -> Self {
        static NEXT_KEY: AtomicI64 = AtomicI64::new(0);
        let (key, in_editor) =
            (NEXT_KEY.fetch_add(1, Ordering::Relaxed), Engine::singleton().is_editor_hint());
        Self { key, node_id: 0, in_editor, slots, user, periods: Vec::new(), link: None }
    }

    pub fn followers(&self) -> Option<&Arc<Followers>> {
        self.link.as_ref().map(|link| &link.followers)
    }

    /// None if it has no cycle.
    pub fn with_cycle<T>(&self, work: impl FnOnce(&mut Cycle) -> T) -> Option<T> {
        self.followers()?.with_cycle(work)
    }

    /// The last good periods. None if there never were any under this cycle.
    pub fn accepted(&self) -> Option<&[Option<Arc<NamedPeriod>>]> {
        self.link.as_ref()?.accepted.as_deref()
    }

    /// The periods as they are, good or not.
    pub fn latest(&self) -> Vec<Option<Arc<NamedPeriod>>> {
        self.periods.iter().map(|it| Some(it.as_ref()?.values())).collect()
    }

    pub fn is_following(&self, followers: Option<&Arc<Followers>>) -> bool {
        self.followers().map(Arc::as_ptr) == followers.map(Arc::as_ptr)
    }

    /// The caller then adds the node to the `followers`.
    pub fn set_followers(&mut self, followers: Option<Arc<Followers>>) -> Report {
        self.unlink();
        self.link = followers.map(|followers| Link {
            followers,
            calendar: Calendar::Gregorian,
            faulty: BTreeSet::new(),
            accepted: None,
            is_refused: false,
            has_logged_unfit: false,
        });
        self.take_new_list()
    }

    pub fn set_periods(&mut self, periods: Vec<Option<Arc<SharedPeriod>>>) -> Report {
        self.leave_periods();
        self.periods = periods;
        self.take_new_list()
    }

    /// Only the edited period is checked.
    pub fn follow_edit(&mut self, index: usize) -> Report {
        let Some(calendar) = self.calendar().filter(|_| index < self.periods.len()) else {
            return Report::default();
        };
        self.check_all_under(calendar);
        let values = self.periods[index].as_ref().map(|it| it.values());
        let Some(link) = &mut self.link else { return Report::default() };
        let is_faulty = values.as_ref().is_some_and(|it| it.times.check(&link.calendar).is_err());
        if is_faulty {
            link.faulty.insert(index);
        } else {
            link.faulty.remove(&index);
        }
        match &mut link.accepted {
            Some(accepted) if link.faulty.is_empty() && !link.is_refused => {
                accepted[index] = values;
                self.report(ChangedPeriods::One(index))
            }
            _ => self.accept_if_valid(is_faulty),
        }
    }

    /// A new calendar may have the festival or the moon that was missing, or may lack one.
    pub fn follow_calendar(&mut self) -> Report {
        if !self.calendar().is_some_and(|calendar| self.check_all_under(calendar)) {
            return Report::default();
        }
        let is_mended = self.link.as_ref().is_some_and(|it| it.is_refused) && self.is_good();
        let report =
            if is_mended { self.accept_if_valid(false) } else { self.report(ChangedPeriods::None) };
        self.with_names(report)
    }

    /// One error if the calendar has changed to one that an accepted period doesn't fit.
    pub fn report_unfit_periods(&mut self) -> Report {
        let is_unfit = self.has_unfit_period();
        let link = self.link.as_mut().filter(|_| !self.in_editor);
        let has_logged =
            link.is_none_or(|it| std::mem::replace(&mut it.has_logged_unfit, is_unfit));
        let problem = if is_unfit && !has_logged { self.problem() } else { None };
        let class = self.slots.node_class;
        let error = problem
            .map(|it| format!("{class}: the new calendar doesn't fit {it} That never applies."));
        Report { error, ..Report::default() }
    }

    /// What is wrong with the periods as they are.
    pub fn problem(&self) -> Option<String> {
        if let Err(refusal) = Period::check_count(self.periods.len()) {
            return Some(format!("{refusal}."));
        }
        let calendar = self.calendar();
        let mut problems =
            (0..self.periods.len()).filter_map(|it| self.problem_at(it, calendar.as_ref()));
        let named: Vec<String> = problems.by_ref().take(MOST_NAMED_PERIODS).collect();
        let rest = match problems.count() {
            0 => String::new(),
            count => format!(" {count} more periods are faulty."),
        };
        (!named.is_empty()).then(|| named.join(" ") + &rest)
    }

    /// For any edit, since that may change the node's warnings.
    pub fn report(&self, changed: ChangedPeriods) -> Report {
        Report { changed, node_id: self.in_editor.then_some(self.node_id), ..Report::default() }
    }

    fn problem_at(&self, index: usize, calendar: Option<&Calendar>) -> Option<String> {
        let label = || (self.slots.label)(index);
        let Some(period) = &self.periods[index] else {
            return (!self.slots.may_be_empty).then(|| format!("{} is empty.", label()));
        };
        let NamedPeriod { id, times } = &*period.values();
        let refusal = times.check(calendar?).err()?;
        let id = if id.is_empty() { String::new() } else { format!(" ({id})") };
        Some(format!("{}{id}: {refusal}.", label()))
    }

    fn take_new_list(&mut self) -> Report {
        let Some(calendar) = self.calendar() else { return self.report(ChangedPeriods::None) };
        for (index, period) in self.periods.iter().enumerate() {
            if let Some(period) = period {
                period.add_user((self.key, index), self.user.clone());
            }
        }
        self.check_all(calendar);
        let report = self.accept_if_valid(true);
        self.with_names(report)
    }

    /// Accepts the periods if all are good. If not, it logs why when the fault `is_new`.
    fn accept_if_valid(&mut self, is_new: bool) -> Report {
        let accepted = self.is_good().then(|| self.latest());
        let tells = accepted.is_none() && is_new && !self.in_editor;
        let is_being_fitted = tells && self.has_unfit_period();
        let Some(link) = &mut self.link else { return Report::default() };
        link.is_refused = accepted.is_none();
        if accepted.is_some() {
            link.accepted = accepted;
            return self.report(ChangedPeriods::All);
        }
        if is_being_fitted {
            link.has_logged_unfit = false;
            link.followers.log_unfit_periods_later();
        }
        let problem = if tells && !is_being_fitted { self.problem() } else { None };
        let error = problem.map(|it| format!("{}: {it}", self.slots.node_class));
        Report { error, ..self.report(ChangedPeriods::None) }
    }

    /// Returns whether the calendar is new.
    fn check_all_under(&mut self, calendar: Calendar) -> bool {
        let is_new = self.link.as_ref().is_some_and(|it| !it.calendar.is_same(&calendar));
        if is_new {
            self.check_all(calendar);
        }
        is_new
    }

    fn check_all(&mut self, calendar: Calendar) {
        let is_faulty = |index: &usize| self.problem_at(*index, Some(&calendar)).is_some();
        let faulty = (0..self.periods.len()).filter(is_faulty).collect();
        if let Some(link) = &mut self.link {
            (link.faulty, link.calendar) = (faulty, calendar);
        }
    }

    fn is_good(&self) -> bool {
        self.link.as_ref().is_some_and(|it| it.faulty.is_empty())
            && Period::check_count(self.periods.len()).is_ok()
    }

    fn has_unfit_period(&self) -> bool {
        self.accepted().is_some()
            && self.with_cycle(|it| it.has_unfit_period(self.key)) == Some(true)
    }

    fn calendar(&self) -> Option<Calendar> {
        self.with_cycle(|cycle| cycle.calendar().clone())
    }

    fn with_names(&self, report: Report) -> Report {
        let link = self.link.as_ref().filter(|_| self.in_editor);
        let names =
            link.map(|it| (it.calendar.clone(), self.periods.iter().flatten().cloned().collect()));
        Report { names, ..report }
    }

    fn leave_periods(&self) {
        for (index, period) in self.periods.iter().enumerate().filter(|_| self.link.is_some()) {
            if let Some(period) = period {
                period.remove_user((self.key, index));
            }
        }
    }

    fn unlink(&mut self) {
        self.leave_periods();
        if let Some(link) = self.link.take() {
            link.followers.remove(self.key);
        }
    }
}

impl Drop for PeriodWatch {
    fn drop(&mut self) {
        self.unlink();
    }
}
