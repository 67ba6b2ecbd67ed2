//! `cargo xtask bench`.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen};
use crate::process;
use crate::project::Project;

const HEADLESS_SCRIPTS: &[&str] = &[
    "res://bench/speeds.gd",
    "res://bench/game.gd",
    "res://bench/run.gd",
    "res://bench/weather.gd",
    "res://bench/load.gd",
    "res://bench/schedules.gd",
    "res://bench/lookups.gd",
    "res://bench/places.gd",
];
const WINDOWED_SCRIPTS: [&str; 6] = [
    "res://bench/frames.gd",
    "res://bench/drivers.gd",
    "res://bench/probes.gd",
    "res://bench/materials.gd",
    "res://bench/roofs.gd",
    "res://bench/surfaces.gd",
];
const TIMEOUT: Duration = Duration::from_secs(1200);
const RENDERERS: [&str; 2] = ["forward_plus", "gl_compatibility"];

pub fn run(checkout: &Checkout) -> Result<()> {
    let mut engine = Engine::new(checkout)?;
    engine.timeout = TIMEOUT;
    let in_rust = ["bench", "--package", "cycle", "--package", "scenery", "--package", "weather"];
    process::run(&mut cargo::command(checkout, &in_rust))?;

    // In a copy, since a test run would put its debug library back into the original.
    let project = Project::scratch_copy(checkout, &checkout.tests())?;
    project.prepare(checkout, &engine, &cargo::build_library(checkout, Profile::Release)?)?;
    let headless = HEADLESS_SCRIPTS.iter().map(|script| (*script, Screen::Headless, None));
    let windowed = WINDOWED_SCRIPTS
        .into_iter()
        .flat_map(|script| RENDERERS.map(|renderer| (script, Screen::Window, Some(renderer))));
    for (script, screen, renderer) in headless.chain(windowed) {
        let mut command = engine.command(&project.folder, screen)?;
        command.args(renderer.into_iter().flat_map(|renderer| ["--rendering-method", renderer]));
        let run = engine
            .run(command.args(["--fixed-fps", "60", "--script", script]))?
            .without_probe_atlas_leak();
        run.require_clean().with_context(|| format!("running {script}"))?;
        print!("{}", run.log);
    }
    Ok(())
}
