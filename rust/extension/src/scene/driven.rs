//! One property of an author's object, while the driver writes it.

use godot::classes::Engine;
use godot::obj::Singleton;

/// How many edits an undo can go back through and still find what the author had set.
const REMEMBERED_EDITS: usize = 64;

pub struct Driven<O, T> {
    get: fn(&O) -> T,
    set: fn(&mut O, T),
    held: Option<Held<T>>,
    /// What each edit overwrote. An undo writes the driven value back, not the authored one.
    before_edits: Vec<Held<T>>,
}

#[derive(Clone)]
struct Held<T> {
    authored: T,
    written: T,
}

impl<O, T: Clone + PartialEq> Driven<O, T> {
    pub fn new(get: fn(&O) -> T, set: fn(&mut O, T)) -> Self {
        Self { get, set, held: None, before_edits: Vec::new() }
    }

    /// Writes what `from_authored` makes of the author's value, and tells whether that was news.
    pub fn drive(&mut self, object: &mut O, from_authored: impl FnOnce(T) -> T) -> bool {
        let present = (self.get)(object);
        let authored = self.authored(&present);
        let written = from_authored(authored.clone());
        let is_news = written != present;
        self.held = Some(Held { authored, written: written.clone() });
        if is_news {
            (self.set)(object, written);
        }
        is_news
    }

    pub fn restore(&mut self, object: &mut O) {
        if self.held.is_some() {
            self.drive(object, |authored| authored);
            self.held = None;
        }
    }

    /// A value that the driver didn't write is an edit, and the author's from now on.
    fn authored(&mut self, present: &T) -> T {
        let Some(held) = self.held.take() else { return present.clone() };
        if held.written == *present {
            return held.authored;
        }
        if let Some(undone) = self.before_edits.iter().rposition(|it| it.written == *present) {
            return self.before_edits.remove(undone).authored;
        }
        if Engine::singleton().is_editor_hint() {
            self.before_edits.drain(..self.before_edits.len().saturating_sub(REMEMBERED_EDITS));
            self.before_edits.push(held);
        }
        present.clone()
    }
}
