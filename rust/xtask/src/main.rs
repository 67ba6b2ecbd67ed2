//! The project's commands: `cargo xtask --help` lists them.

mod cargo;
mod checkout;
mod engine;
mod files;
mod process;
mod project;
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
    /// Run the tests, in Rust and in Godot
    Test(testing::Options),
}

fn run(task: Task) -> Result<()> {
    let checkout = Checkout::locate()?;
    match task {
        Task::Test(options) => testing::run(&checkout, &options),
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
