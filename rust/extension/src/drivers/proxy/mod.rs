//! Private copies that are shown in place of an author's objects.

pub mod mirror;
pub mod stand_in;
pub mod stored;
