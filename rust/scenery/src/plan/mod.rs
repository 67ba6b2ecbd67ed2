//! What the drivers are to write to a level, worked out from plain facts about it.

mod authors_value;
mod claims;

pub use authors_value::{AuthorsValue, NoteUpdate, Write};
pub use claims::{Claim, Claims};
