//! Private copies that are shown in place of an author's objects.

pub mod environment;
pub mod light2d;
pub mod light3d;
mod light_look;
mod stored;
