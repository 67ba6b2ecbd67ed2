//! The classes that Godot sees: a thin edge over the `cycle` crate.
//!
//! Any call into the engine may run a game's script, which may call back. So no lock on the
//! clock, and no borrow of a node, is held across one.

#![expect(
    clippy::arc_with_non_send_sync,
    reason = "Godot moves nodes between threads, `Gd` or not"
)]

mod addon;
mod calendar;
mod convert;
mod drivers;
mod editor_plugin;
mod helpers;
mod node;
mod report;
mod runtime;
mod style;
mod timer;
mod users;

#[expect(unsafe_code, reason = "`godot` marks the entry point of every extension unsafe")]
mod entry {
    use godot::prelude::*;

    struct Library;

    #[gdextension]
    unsafe impl ExtensionLibrary for Library {}
}
