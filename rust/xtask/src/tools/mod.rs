//! Finds the programs that the tasks need, and gets those that are missing.

pub mod actionlint;
mod cache;
mod download;
pub mod gdtoolkit;
pub mod godot;
#[cfg(test)]
mod loopback;
pub mod system;
