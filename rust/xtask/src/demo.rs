//! `cargo xtask demo`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::cargo::{self, Profile};
use crate::checkout::{ADDON, Checkout};
use crate::engine::{Engine, Screen, display};
use crate::export::Preset;
use crate::package::archive::LICENCE_FILES;
use crate::project::Project;
use crate::target::Target;
use crate::{files, process};

const DAY_RENDERER: &str = "res://tools/render_day.gd";

#[derive(Args)]
pub struct Options {
    /// Open the demo in Godot's editor
    #[arg(long)]
    editor: bool,
    /// Render a day as a picture, as happens anyway without a display
    #[arg(long, conflicts_with = "editor")]
    picture: bool,
    /// Export the demo for the web into dist/web, with the export templates in this folder
    #[arg(long, value_name = "TEMPLATES", conflicts_with_all = ["editor", "picture"], requires = "zip")]
    web: Option<PathBuf>,
    /// The zip with the libraries for that export
    #[arg(long, value_name = "FILE", requires = "web")]
    zip: Option<PathBuf>,
}

pub fn run(checkout: &Checkout, options: &Options) -> Result<()> {
    if let (Some(templates), Some(zip)) = (&options.web, &options.zip) {
        return export_for_web(checkout, templates, zip);
    }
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
    // A person is watching, so Godot gets their own settings and no time limit.
    let mut command = Command::new(&engine.program);
    process::run(
        command.arg("--path").arg(&project.folder).args(options.editor.then_some("--editor")),
    )
}

fn export_for_web(checkout: &Checkout, templates: &Path, zip: &Path) -> Result<()> {
    let preset = Preset::with_template_in(templates, Target::Web)?;
    let project = Project::scratch_copy(checkout, &checkout.demo())?;
    project.unpack_addon(zip)?;
    project.list_extension()?;
    let folder = checkout.root.join("dist/web");
    files::remove_folder(&folder)?;
    fs::create_dir_all(&folder)?;
    println!("{}", preset.export(&Engine::new(checkout)?, &project, &folder)?.display());
    for name in LICENCE_FILES {
        files::copy(&project.folder.join(ADDON).join(name), &folder.join(name))?;
    }
    Ok(())
}

fn render_day(checkout: &Checkout, engine: &Engine, project: &Project) -> Result<()> {
    let picture = checkout.output_folder("demo")?.join("day.png");
    if picture.exists() {
        fs::remove_file(&picture).with_context(|| format!("removing {}", picture.display()))?;
    }
    eprintln!("Rendering a day as a picture");
    let mut command = engine.command(&project.folder, Screen::Window)?;
    let run = engine
        .run(command.args(["--script", DAY_RENDERER, "--"]).arg(&picture))?
        .without_probe_atlas_leak();
    run.require_clean().context("rendering the day")?;
    ensure!(picture.is_file(), "{DAY_RENDERER} saved no picture");
    println!("{}", picture.display());
    Ok(())
}
