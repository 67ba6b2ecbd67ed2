//! Emits the clock's events as signals, and skips signals that have no connections.

use cycle::{Argument, Event, EventKind};
use godot::prelude::*;

const KINDS: usize = EventKind::ALL.len();

/// The name of the signal for each [`EventKind`]. Making a `StringName` takes a lock in the engine,
/// so each is made once.
pub struct SignalNames([StringName; KINDS]);

impl SignalNames {
    pub fn new() -> Self {
        Self(std::array::from_fn(|index| EventKind::ALL[index].name().into()))
    }
}

/// Emits the signals of one tick or one request.
pub struct Emitter<'a> {
    node: Gd<Node>,
    names: &'a SignalNames,
    /// Whether each [`EventKind`] has connections, or None if unknown. Asking the engine is slow.
    is_connected: [Option<bool>; KINDS],
}

impl<'a> Emitter<'a> {
    pub fn new(node: Gd<Node>, names: &'a SignalNames) -> Self {
        Self { node, names, is_connected: [None; KINDS] }
    }

    pub fn is_connected(&mut self, kind: EventKind) -> bool {
        let name = &self.names.0[kind as usize];
        *self.is_connected[kind as usize].get_or_insert_with(|| self.node.has_connections(name))
    }

    /// Emits an event's signal if it has connections, and returns whether a script may have run.
    pub fn emit(&mut self, event: &Event) -> bool {
        let kind = EventKind::from(event);
        if kind == EventKind::DateChanged {
            // Check again each day, so that a finished `await` doesn't slow down a year's advance.
            self.forget(true);
        }
        let is_connected = self.is_connected(kind);
        if is_connected {
            let mut send = |it: &[Variant]| self.node.emit_signal(&self.names.0[kind as usize], it);
            event.with_arguments(|arguments| match *arguments {
                [one] => send(&[variant(one)]),
                [one, other] => send(&[variant(one), variant(other)]),
                _ => send(&arguments.iter().copied().map(variant).collect::<Vec<_>>()),
            });
        }
        is_connected
    }

    /// Call after a script has run, since it may have connected to any signal. Returns whether the
    /// node still exists.
    pub fn recover_from_script(&mut self) -> bool {
        self.forget(false);
        self.node.is_instance_valid()
    }

    fn forget(&mut self, answer: bool) {
        self.is_connected = self.is_connected.map(|known| known.filter(|known| *known != answer));
    }
}

fn variant(argument: Argument) -> Variant {
    match argument {
        Argument::Bool(value) => value.to_variant(),
        Argument::Int(value) => value.to_variant(),
        Argument::Float(value) => value.to_variant(),
        Argument::String(value) => value.to_variant(),
    }
}
