//! Has Godot compile the addon's and the demo's scripts under the demo's strict settings.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::gdscript;
use crate::cargo::{self, Profile};
use crate::checkout::{ADDON, Checkout};
use crate::engine::{Engine, Screen};
use crate::files;
use crate::project::Project;
use crate::run::Run;

const COMPILER: &str = "harness/compile.gd";
/// Godot spares addons its warnings: through the first setting until 4.5, the second from 4.6.
const WARN_IN_ADDONS: &str = "[debug]
gdscript/warnings/exclude_addons=false
gdscript/warnings/directory_rules={}";
const UNTYPED_SCRIPT: &str = "extends Node\n\nvar untyped = 1\n";

pub fn check(checkout: &Checkout) -> Result<()> {
    let engine = Engine::new(checkout)?;
    let project = Project::scratch_copy(checkout, &checkout.demo())?;
    project.prepare(checkout, &engine, &cargo::build_library(checkout, Profile::Debug)?)?;
    project.add_settings(WARN_IN_ADDONS)?;
    files::copy(&checkout.tests().join(COMPILER), &project.folder.join(COMPILER))?;

    compile(&engine, &project, &gdscript::in_folder(&project.folder)?)?.require_clean()?;

    // That silence means something only if Godot does refuse an untyped script, in both places.
    for folder in ["", ADDON] {
        let script = Path::new(folder).join("untyped_on_purpose.gd");
        files::write(&project.folder.join(&script), UNTYPED_SCRIPT)?;
        let run = compile(&engine, &project, std::slice::from_ref(&script))?;
        ensure!(
            run.bad_ending.is_some() && run.log.contains("has no static type"),
            "Godot accepts an untyped declaration in res://{folder}: the demo's project.godot must \
             set debug/gdscript/warnings/untyped_declaration=2\n{}",
            run.log
        );
    }
    Ok(())
}

fn compile(engine: &Engine, project: &Project, scripts: &[PathBuf]) -> Result<Run> {
    let resource = |script: &Path| format!("res://{}", script.display()).replace('\\', "/");
    let mut command = engine.command(&project.folder, Screen::Headless)?;
    command.arg("--script").arg(resource(Path::new(COMPILER))).arg("--");
    engine.run(command.args(scripts.iter().map(|script| resource(script))))
}
