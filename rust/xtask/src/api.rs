//! `cargo xtask api`.

use anyhow::{Context, Result};

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen};
use crate::project::Project;

const WRITER: &str = "res://interface/write.gd";

pub fn write(checkout: &Checkout) -> Result<()> {
    let engine = Engine::new(checkout)?;
    let project = Project::in_place(checkout.tests());
    project.prepare(checkout, &engine, &cargo::build_library(checkout, Profile::Debug)?)?;
    let mut command = engine.command(&project.folder, Screen::Headless)?;
    let run = engine.run(command.args(["--script", WRITER]))?;
    run.require_clean().with_context(|| format!("running {WRITER}"))?;
    print!("{}", run.log);
    Ok(())
}
