//! `cargo xtask demo`.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen, display};
use crate::process;
use crate::project::Project;

const DAY_RENDERER: &str = "res://tools/render_day.gd";

#[derive(Args)]
pub struct Options {
    /// Open the demo in Godot's editor
    #[arg(long)]
    editor: bool,
    /// Render a day as a picture, as happens anyway without a display
    #[arg(long, conflicts_with = "editor")]
    picture: bool,
}

pub fn run(checkout: &Checkout, options: &Options) -> Result<()> {
    let has_display = display::is_present();
    ensure!(
        has_display || !options.editor,
        "--editor needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set"
    );
    let engine = Engine::new(checkout)?;
    let project = Project::in_place(checkout.demo());
    project.prepare(checkout, &engine, &cargo::build_library(checkout, Profile::Debug)?)?;
    if options.picture || !has_display {
        return render_day(checkout, &engine, &project);
    }
    // Attended, so with the user's own settings and no time limit.
    let mut command = Command::new(&engine.program);
    process::run(
        command.arg("--path").arg(&project.folder).args(options.editor.then_some("--editor")),
    )
}

fn render_day(checkout: &Checkout, engine: &Engine, project: &Project) -> Result<()> {
    let picture = checkout.output_folder("demo")?.join("day.png");
    if picture.exists() {
        fs::remove_file(&picture).with_context(|| format!("removing {}", picture.display()))?;
    }
    eprintln!("Rendering a day as a picture");
    let mut command = engine.command(&project.folder, Screen::Window)?;
    let run = engine.run(command.args(["--script", DAY_RENDERER, "--"]).arg(&picture))?;
    run.require_clean().context("rendering the day")?;
    ensure!(picture.is_file(), "{DAY_RENDERER} saved no picture");
    println!("{}", picture.display());
    Ok(())
}
