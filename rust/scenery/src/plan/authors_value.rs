//! The rule that keeps an author's value while a driver writes the property.
//!
//! No engine signal reports an edit. So any value that the driver did not write is taken to be the
//! author's new one, and a driver must read a property before it overwrites it.

/// What is known of one driven property.
///
/// ```
/// let mut energy = scenery::plan::AuthorsValue::amount(2.0);
/// assert_eq!(energy.write(energy.authored() * 0.25).value, Some(0.5));
/// assert!(!energy.notice(0.5), "that is the driver's own value");
/// assert!(energy.notice(3.0) && energy.authored() == 3.0);
/// ```
#[derive(Clone, Debug)]
pub struct AuthorsValue<T> {
    authored: T,
    /// What the property held when it was last read or written.
    shown: T,
    note: NoteState,
    is_same: fn(&T, &T) -> bool,
    /// Takes a value to write and the author's. See [`Self::amount`].
    mark: fn(T, &T) -> T,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum NoteState {
    Absent,
    Current,
    /// It holds an author's value that an edit has replaced.
    Outdated,
}

/// What to do to an object. See [`AuthorsValue`] for an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Write<T> {
    /// `None` if the property has the value already.
    pub value: Option<T>,
    /// It must be carried out first, since setting a property can run a script that copies the object.
    pub note: NoteUpdate,
}

/// A note is stored on the object, and holds the author's value and the written one. With it, a
/// copy of the object can get the author's value back. See [`AuthorsValue`] for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoteUpdate {
    /// The note is right as it is.
    Keep,
    /// The property has the author's value, so no note is needed.
    Remove,
    /// Only the written value is new.
    Written,
    /// Both values are new.
    Both,
}

impl<T: Clone + PartialEq> AuthorsValue<T> {
    /// `present` is the property's value before any driver has written it.
    pub fn new(present: T) -> Self {
        let (authored, note) = (present.clone(), NoteState::Absent);
        Self { authored, shown: present, note, is_same: T::eq, mark: |value, _| value }
    }

    /// The author's value, as of the last [`Self::notice`].
    #[inline]
    pub fn authored(&self) -> T {
        self.authored.clone()
    }

    /// The property's value, as of the last [`Self::notice`] or [`Self::write`].
    #[inline]
    pub fn shown(&self) -> T {
        self.shown.clone()
    }

    /// Whether the object has the author's value and no note, as far as is known.
    #[inline]
    pub fn is_restored(&self) -> bool {
        self.note == NoteState::Absent
    }

    /// Takes the property's `present` value, and returns whether that is an edit.
    #[inline]
    pub fn notice(&mut self, present: T) -> bool {
        if (self.is_same)(&self.shown, &present) {
            return false;
        }
        (self.authored, self.shown) = (present.clone(), present);
        if self.note == NoteState::Current {
            self.note = NoteState::Outdated;
        }
        true
    }

    /// Whether [`Self::write`] would have nothing to do, so that the property needn't be read.
    #[inline]
    pub fn shows(&self, value: &T) -> bool {
        self.note != NoteState::Outdated
            && (self.is_same)(&self.shown, &(self.mark)(value.clone(), &self.authored))
    }

    /// Plans to give the property `value`. [`Self::notice`] must have been called just before.
    #[inline]
    pub fn write(&mut self, value: T) -> Write<T> {
        let value = (self.mark)(value, &self.authored);
        let is_new = !(self.is_same)(&self.shown, &value);
        let needs_note = !(self.is_same)(&self.authored, &value);
        let note = match (needs_note, self.note) {
            (false, NoteState::Absent) => NoteUpdate::Keep,
            (false, _) => NoteUpdate::Remove,
            (true, NoteState::Current) if is_new => NoteUpdate::Written,
            (true, NoteState::Current) => NoteUpdate::Keep,
            (true, _) => NoteUpdate::Both,
        };
        self.note = if needs_note { NoteState::Current } else { NoteState::Absent };
        self.shown = value.clone();
        Write { value: is_new.then_some(value), note }
    }
}

impl AuthorsValue<f32> {
    /// For a number that the driver may take to zero. It writes that as -0, which equals 0, but
    /// lets it notice a script that writes a 0 of its own.
    pub fn amount(present: f32) -> Self {
        Self {
            is_same: |one, other| one.to_bits() == other.to_bits(),
            mark: |value, authored| match (value == 0.0, *authored == 0.0) {
                (true, true) => *authored,
                (true, false) => -0.0,
                (false, _) => value,
            },
            ..Self::new(present)
        }
    }
}
