//! The project's commands: `cargo xtask --help` lists them.

mod api;
mod bench;
mod cargo;
mod check;
mod checkout;
mod cross;
mod demo;
mod engine;
mod export;
mod files;
mod gallery;
mod inspect;
mod lint;
mod log;
mod package;
mod process;
mod project;
mod release;
mod run;
mod target;
mod testing;
mod tools;
mod windows;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use checkout::Checkout;

/// Builds, tests and shows DayNightCycle.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build and open the demo. Without a display, render a day as a picture
    Demo(demo::Options),
    /// Put a release library into the addon, which is then ready to copy into a game
    Build(release::Options),
    /// Write the addon as a zip into dist/, with every library that is in its bin/
    Package(package::Options),
    /// On Linux: put a Windows library into the addon, check it, and test under Wine
    Windows,
    /// Give the addon's new scripts and shaders their .uid files
    Uids,
    /// Run the tests, in Rust and in Godot
    Test(testing::Options),
    /// Check the layout, style and types of all Rust and GDScript
    Lint(lint::Options),
    /// Type-check the extension for other systems, which needs none of their linkers
    Check(check::Options),
    /// Format all Rust and GDScript
    Format,
    /// Render the pictures of the sky in docs/images
    Gallery,
    /// Rewrite the API reference and the snapshot of the interface
    Api,
    /// Measure speed, in Rust and in Godot
    Bench,
}

fn run(task: Task) -> Result<()> {
    let checkout = Checkout::locate()?;
    match task {
        Task::Demo(options) => demo::run(&checkout, &options),
        Task::Build(options) => release::run(&checkout, &options),
        Task::Package(options) => package::run(&checkout, &options),
        Task::Windows => windows::run(&checkout),
        Task::Uids => package::uids::update(&checkout),
        Task::Test(options) => testing::run(&checkout, &options),
        Task::Lint(options) => lint::run(&checkout, &options),
        Task::Check(options) => check::run(&checkout, &options),
        Task::Format => lint::format(&checkout),
        Task::Gallery => gallery::render(&checkout),
        Task::Api => api::write(&checkout),
        Task::Bench => bench::run(&checkout),
    }
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
