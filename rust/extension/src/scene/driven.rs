//! One property of an author's object, while the driver writes it.

pub struct Driven<O, T> {
    get: fn(&O) -> T,
    set: fn(&mut O, T),
    held: Option<Held<T>>,
}

struct Held<T> {
    authored: T,
    written: T,
}

impl<O, T: Clone + PartialEq> Driven<O, T> {
    pub fn new(get: fn(&O) -> T, set: fn(&mut O, T)) -> Self {
        Self { get, set, held: None }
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
        let held = self.held.take().filter(|held| held.written == *present);
        held.map_or_else(|| present.clone(), |held| held.authored)
    }
}
