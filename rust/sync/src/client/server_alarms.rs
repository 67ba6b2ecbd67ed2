//! A client's copy of the server's alarms. They don't fire here until the server is gone.

use clock::{AlarmBook, AlarmId, AlarmRule, Span};

use cycle::AlarmEdit;

/// `None` until a whole list has started to arrive.
#[derive(Debug)]
pub(super) struct ServerAlarms(Option<AlarmBook>);

impl ServerAlarms {
    /// A client that joins a server without alarms needs no list of them.
    pub fn at_join(server_has_alarms: bool) -> Self {
        Self((!server_has_alarms).then(AlarmBook::default))
    }

    pub fn edit(&mut self, edit: AlarmEdit) {
        match (edit, &mut self.0) {
            (AlarmEdit::CancelAll, book) => *book = Some(AlarmBook::default()),
            (AlarmEdit::Schedule(id, rule), Some(book)) => book.insert(id, rule, None),
            (AlarmEdit::Cancel(id), Some(book)) => _ = book.remove(&id),
            (_, None) => {}
        }
    }

    /// Does what a new zone did to the server's alarms.
    pub fn shift(&mut self, shift: Span) {
        if let Some(book) = self.0.as_mut().filter(|_| shift != Span::ZERO) {
            book.edit_rules(|rule| rule.shift(shift));
        }
    }

    pub fn has_arrived(&self) -> bool {
        self.0.is_some()
    }

    /// The server's alarms, in the order of scheduling.
    pub fn list(&self) -> Vec<(AlarmId, AlarmRule)> {
        self.0.iter().flat_map(AlarmBook::list).collect()
    }
}
