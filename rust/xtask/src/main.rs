//! The project's commands: `cargo xtask --help` lists them.

mod bench;
mod cargo;
mod checkout;
mod demo;
mod engine;
mod files;
mod lint;
mod process;
mod project;
mod release;
mod testing;
mod tools;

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
    Build,
    /// Run the tests, in Rust and in Godot
    Test(testing::Options),
    /// Check the layout, style and types of all Rust and GDScript
    Lint(lint::Options),
    /// Format all Rust and GDScript
    Format,
    /// Measure speed, in Rust and in Godot
    Bench,
}

fn run(task: Task) -> Result<()> {
    let checkout = Checkout::locate()?;
    match task {
        Task::Demo(options) => demo::run(&checkout, &options),
        Task::Build => release::build(&checkout),
        Task::Test(options) => testing::run(&checkout, &options),
        Task::Lint(options) => lint::run(&checkout, &options),
        Task::Format => lint::format(&checkout),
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
