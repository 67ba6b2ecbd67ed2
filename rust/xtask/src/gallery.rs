//! `cargo xtask gallery`.

use anyhow::{Context, Result, ensure};

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen};
use crate::project::Project;

const RENDERER: &str = "res://tools/render_gallery.gd";

pub fn render(checkout: &Checkout) -> Result<()> {
    let engine = Engine::new(checkout)?;
    let project = Project::in_place(checkout.demo());
    project.prepare(checkout, &engine, &cargo::build_library(checkout, Profile::Debug)?)?;
    eprintln!("Rendering the gallery");
    let folder = checkout.root.join("docs").join("images");
    let mut command = engine.command(&project.folder, Screen::Window)?;
    let run = engine.run(command.args(["--script", RENDERER, "--"]).arg(&folder))?;
    run.require_clean().context("rendering the gallery")?;
    ensure!(run.log.contains("gallery.jpg"), "{RENDERER} did not finish:\n{}", run.log);
    print!("{}", run.log);
    Ok(())
}
