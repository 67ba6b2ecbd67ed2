//! The classes that Godot sees: the node, its resources and hidden children, and the scripts' cores.

mod calendar;
mod editor_plugin;
mod facts;
mod internal_nodes;
mod node;
mod places;
mod receiver;
mod schedules;
mod script_core;
mod shared_cache;
mod style;
mod subscribers;
mod timer;
mod weather;
mod weather_display;
