//! `cargo xtask bench`.

use anyhow::{Context, Result};

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen};
use crate::process;
use crate::project::Project;

const TICKS: &str = "res://bench/run.gd";
const FRAMES: &str = "res://bench/frames.gd";
const RENDERERS: [&str; 2] = ["forward_plus", "gl_compatibility"];

pub fn run(checkout: &Checkout) -> Result<()> {
    let engine = Engine::new(checkout)?;
    process::run(&mut cargo::command(checkout, &["bench", "--package", "cycle"]))?;

    // In a copy, since a test run would put its debug library back into the original.
    let project = Project::scratch_copy(checkout, &checkout.tests())?;
    project.prepare(checkout, &engine, &cargo::build_library(checkout, Profile::Release)?)?;
    let headless = [(TICKS, Screen::Headless, None)];
    let windowed = RENDERERS.map(|renderer| (FRAMES, Screen::Window, Some(renderer)));
    for (script, screen, renderer) in headless.into_iter().chain(windowed) {
        let mut command = engine.command(&project.folder, screen)?;
        command.args(renderer.into_iter().flat_map(|renderer| ["--rendering-method", renderer]));
        let run = engine.run(command.args(["--fixed-fps", "60", "--script", script]))?;
        run.require_clean().with_context(|| format!("running {script}"))?;
        print!("{}", run.log);
    }
    Ok(())
}
