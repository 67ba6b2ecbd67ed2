//! The node's methods, by topic.
//!
//! A method that can emit a signal takes `this`, not `self`, so that the node is not borrowed while
//! handlers run. A method that changes something also takes `this`, since Godot lists a `&self`
//! method as `const`.

mod alarms;
mod canvas;
mod dates;
mod passing;
mod saving;
mod sky;
mod styles;

use godot::prelude::*;

use super::{DayNightCycle, runtime_of_cycle};
use crate::drivers::ActiveNodes;

fn active_nodes(this: &Gd<DayNightCycle>) -> ActiveNodes {
    let runtime = runtime_of_cycle(this);
    runtime.scene.active_nodes(&runtime.clock)
}
