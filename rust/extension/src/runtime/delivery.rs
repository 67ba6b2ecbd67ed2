//! Pulls the clock's events and emits each as a signal, with no lock held.

use std::sync::MutexGuard;

use cycle::Event;
use godot::global::Error;
use godot::prelude::*;

use super::{Runtime, State};
use crate::report;

#[derive(Clone, Copy)]
enum Kind {
    Year,
    Season,
    Date,
    Hour,
    Minute,
    Phase,
    DayStarted,
    SunRose,
    SunSet,
    Alarm,
    Jump,
    FastForward,
}

/// By [`Kind`]. Making a `StringName` takes a lock in the engine, so each is made once.
pub(super) struct SignalNames([StringName; 12]);

impl SignalNames {
    pub fn new() -> Self {
        let names = [
            "year_changed",
            "season_changed",
            "date_changed",
            "hour_changed",
            "minute_changed",
            "day_phase_changed",
            "day_started",
            "sun_rose",
            "sun_set",
            "alarm_fired",
            "time_jumped",
            "fast_forward_finished",
        ];
        Self(names.map(StringName::from))
    }
}

/// Emits one delivery's signals, and remembers which of them nobody hears.
struct Emitter<'a> {
    node: Gd<Node>,
    names: &'a SignalNames,
    /// Bits by [`Kind`]. Any handler may connect, so each one that runs clears `unheard`.
    unheard: u16,
    heard: u16,
}

impl Emitter<'_> {
    fn is_heard(&mut self, kind: Kind) -> bool {
        let bit = 1 << kind as u16;
        if (self.heard | self.unheard) & bit == 0 {
            let is_heard = self.node.has_connections(&self.names.0[kind as usize]);
            *if is_heard { &mut self.heard } else { &mut self.unheard } |= bit;
        }
        self.heard & bit != 0
    }

    /// Tells whether a script may have run.
    fn send<const N: usize>(&mut self, kind: Kind, arguments: impl Fn() -> [Variant; N]) -> bool {
        let is_heard = self.is_heard(kind);
        if is_heard {
            self.node.emit_signal(&self.names.0[kind as usize], &arguments());
        }
        is_heard
    }

    fn emit(&mut self, runtime: &Runtime, event: Event) -> bool {
        let int = |value: i64| value.to_variant();
        match event {
            Event::YearChanged(year) => self.send(Kind::Year, || [int(year)]),
            Event::SeasonChanged(season) => self.send(Kind::Season, || [int(season)]),
            Event::DateChanged(date) => {
                // A listener that has gone, such as one `await`, must not slow a whole year.
                self.heard = 0;
                self.send(Kind::Date, || [date.year, date.month, date.day].map(int))
            }
            Event::HourChanged(hour) => self.send(Kind::Hour, || [int(hour)]),
            Event::MinuteChanged { hour, minute } => {
                self.send(Kind::Minute, || [hour, minute].map(int))
            }
            Event::PhaseChanged(phase) => self.send(Kind::Phase, || [int(phase as i64)]),
            Event::DayStarted(day_number) => self.send(Kind::DayStarted, || [int(day_number)]),
            Event::SunRose => self.send(Kind::SunRose, || []),
            Event::SunSet => self.send(Kind::SunSet, || []),
            Event::AlarmFired(id) => self.send(Kind::Alarm, || [(&*id).to_variant()]),
            Event::TimeJumped { from, to } => {
                self.send(Kind::Jump, || [from, to].map(|instant| instant.seconds().to_variant()))
            }
            Event::FastForwardFinished { reached_target } => {
                self.send(Kind::FastForward, || [reached_target.to_variant()])
            }
            Event::TimerExpired(id) => {
                let timer = runtime.state().timers.remove(&id);
                timer.map(|mut timer| timer.emit_signal("timeout", &[])).is_some()
            }
        }
    }
}

impl Runtime {
    /// Carries out what was asked of the clock. Inside a handler, the outer delivery does that.
    /// Only a runaway handler makes it fail.
    #[inline]
    pub(super) fn deliver(&self, mut state: MutexGuard<State>) -> Error {
        if !state.cycle.is_delivering()
            && let Some(first) = state.cycle.next_event(true)
        {
            drop(state);
            return self.deliver_from(first);
        }
        Error::OK
    }

    fn deliver_from(&self, first: Event) -> Error {
        let Some(node) = self.node() else { return Error::OK };
        let mut emitter = Emitter { node, names: &self.signal_names, unheard: 0, heard: 0 };
        let mut next = Some(first);
        while let Some(event) = next {
            if emitter.emit(self, event) {
                if !emitter.node.is_instance_valid() {
                    return Error::OK;
                }
                emitter.unheard = 0;
            }
            let hears_minutes = emitter.is_heard(Kind::Minute);
            next = self.state().cycle.next_event(hears_minutes);
        }
        let runaway = self.state().cycle.take_runaway();
        runaway.iter().for_each(report::log);
        report::code(runaway.map_or(Ok(()), Err))
    }
}
