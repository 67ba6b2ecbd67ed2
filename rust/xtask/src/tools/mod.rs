//! Finds the programs that the tasks need, and gets those that are missing.

pub mod actionlint;
mod cache;
pub mod chromium;
pub mod conda;
mod download;
pub mod gdtoolkit;
pub mod godot;
#[cfg(test)]
mod loopback;
pub mod python;
pub mod system;
pub mod wine;
