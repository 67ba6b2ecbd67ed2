//! The classes that Godot sees. They check and convert arguments, and pass the work to a `Runtime`.

mod calendar;
mod editor_plugin;
mod internal_nodes;
mod node;
mod own_material;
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
