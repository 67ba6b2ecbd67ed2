//! `cargo xtask gallery`.

use anyhow::{Context, Result, ensure};

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen};
use crate::project::Project;

/// Each script, with the last picture that it writes. The log must name that picture.
const SCRIPTS: [(&str, &str); 4] = [
    ("res://tools/render_gallery.gd", "gallery.jpg"),
    ("res://tools/render_levels.gd", "trail.jpg"),
    ("res://tools/render_village.gd", "outdoors_snow.jpg"),
    ("res://tools/render_coast.gd", "coast_cave.jpg"),
];

pub fn render(checkout: &Checkout) -> Result<()> {
    let engine = Engine::new(checkout)?;
    let project = Project::in_place(checkout.demo());
    project.prepare(checkout, &engine, &cargo::build_library(checkout, Profile::Debug)?)?;
    eprintln!("Rendering the gallery");
    let folder = checkout.root.join("docs").join("images");
    for (script, last_picture) in SCRIPTS {
        let mut command = engine.command(&project.folder, Screen::Window)?;
        let run = engine
            .run(command.args(["--fixed-fps", "60", "--script", script, "--"]).arg(&folder))?
            .without_probe_atlas_leak();
        run.require_clean().context("rendering the gallery")?;
        ensure!(run.log.contains(last_picture), "{script} did not finish:\n{}", run.log);
        print!("{}", run.log);
    }
    Ok(())
}
