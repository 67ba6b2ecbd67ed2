//! `cargo xtask bench`.

use anyhow::{Context, Result};

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen};
use crate::process;
use crate::project::Project;

const ENGINE_BENCHMARKS: &str = "res://bench/run.gd";

pub fn run(checkout: &Checkout) -> Result<()> {
    let engine = Engine::new(checkout)?;
    process::run(&mut cargo::command(checkout, &["bench", "--package", "cycle"]))?;

    // In a copy, since a test run would put its debug library back into the original.
    let project = Project::scratch_copy(checkout, &checkout.tests())?;
    project.prepare(checkout, &engine, &cargo::build_library(checkout, Profile::Release)?)?;
    let mut command = engine.command(&project.folder, Screen::Headless)?;
    let run = engine.run(command.args(["--script", ENGINE_BENCHMARKS]))?;
    run.require_clean().with_context(|| format!("running {ENGINE_BENCHMARKS}"))?;
    print!("{}", run.log);
    Ok(())
}
