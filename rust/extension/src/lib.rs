//! Joins the `cycle` and `scenery` crates to Godot.
//!
//! These modules import only from later ones: `classes`, `runtime`, `drivers`, `convert`.
//!
//! A call into the engine that writes or emits may run a game's script, which may call back into this
//! crate. So the clock's lock is not held during such a call, and no class that a script holds is
//! ever borrowed mutably.

#![expect(
    clippy::arc_with_non_send_sync,
    reason = "Godot moves nodes between threads, `Gd` or not"
)]
#![cfg_attr(
    target_os = "android",
    allow(clippy::missing_const_for_thread_local, reason = "there it misses the `const`")
)]

mod addon;
mod classes;
mod convert;
mod drivers;
mod entry;
mod lock;
mod report;
mod runtime;
mod weak_list;
