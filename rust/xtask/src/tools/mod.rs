//! Finds the programs that the tasks need, and gets those that are missing.

pub mod godot;
pub mod system;
