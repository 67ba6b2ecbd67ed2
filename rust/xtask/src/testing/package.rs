//! Installs the zip as a user would: unpacks it, opens the editor, plays, exports and plays that.

use std::env::consts;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use zip::ZipArchive;

use super::launch::{COMPATIBILITY, EDITOR_PLUGIN, FIXED_FPS, Launcher};
use super::suite::Suite;
use super::tally::Tally;
use super::workers::Job;
use crate::checkout::ADDON;
use crate::engine::Screen;
use crate::package::archive::{self, Library};
use crate::project::{self, Project};
use crate::{files, tools};

/// It runs whatever the filter, because nothing else imports the project.
const EDITOR_SUITE: &str = "package/test_first_opening";
const ADDON_FOLDERS: [&str; 2] = [ADDON, "third party/sky"];
/// A release template runs no script from the command line.
const MAIN_SCENE: &str = "[application]\nrun/main_scene=\"res://package/main.tscn\"";
const PRESET: &str = "Game";

/// They test `given_zip`, or else one made with `library`.
pub fn jobs<'a>(
    given_zip: Option<&'a Path>,
    library: &'a Path,
    suites: &'a [Suite],
) -> [Job<'a>; 2] {
    ADDON_FOLDERS.map(|folder| {
        Job::new(Screen::Window, move |launcher, tally| {
            let scratch = tempfile::tempdir()?;
            let made_zip = || make_zip(launcher, library, scratch.path());
            let zip = given_zip.map_or_else(made_zip, |zip| Ok(zip.into()))?;
            let trial = Trial { launcher, project: install(launcher, &zip, folder)?, folder };
            trial.open_editor(tally)?;
            trial.play_and_export(suites, tally)
        })
    })
}

fn make_zip(launcher: &Launcher, library: &Path, folder: &Path) -> Result<PathBuf> {
    let contents = files::read(library)?;
    let zip = folder.join(archive::FILE_NAME);
    let library = Library { name: project::library_in_addon(), contents };
    archive::write(&launcher.checkout.addon(), &[library], &zip)?;
    Ok(zip)
}

fn install(launcher: &Launcher, zip: &Path, folder: &str) -> Result<Project> {
    let project = Project::empty()?;
    let unpack =
        || Ok::<_, anyhow::Error>(ZipArchive::new(File::open(zip)?)?.extract(&project.folder)?);
    unpack().with_context(|| format!("unpacking {}", zip.display()))?;
    let destination = project.folder.join(folder);
    fs::create_dir_all(destination.parent().context("the addon is in no folder")?)?;
    fs::rename(project.folder.join(ADDON), destination)
        .with_context(|| format!("{} holds no {ADDON}", zip.display()))?;
    for name in ["harness", "package"] {
        project.add_folder(&launcher.checkout.tests().join(name), name)?;
    }
    project.add_settings(EDITOR_PLUGIN)?;
    Ok(project)
}

struct Trial<'a> {
    launcher: &'a Launcher<'a>,
    project: Project,
    /// The addon's, in the project.
    folder: &'a str,
}

impl Trial<'_> {
    fn open_editor(&self, tally: &mut Tally) -> Result<()> {
        let mut command = self.launcher.engine.command(&self.project.folder, Screen::Headless)?;
        command.arg("--editor").env("TEST_ADDON", format!("res://{}", self.folder));
        command.arg("--").arg(format!("res://{EDITOR_SUITE}.gd"));
        self.launcher.judge(&mut command, EDITOR_SUITE, Some(&self.variant("editor")), tally)
    }

    fn play_and_export(&self, suites: &[Suite], tally: &mut Tally) -> Result<()> {
        let engine = self.launcher.engine;
        let suites: Vec<_> = suites.iter().filter(|suite| suite.id != EDITOR_SUITE).collect();
        if suites.is_empty() {
            return Ok(());
        }
        // Not before, or the editor would have opened the scene, and run the suite twice.
        self.project.add_settings(MAIN_SCENE)?;
        let elsewhere = tempfile::tempdir()?;
        let game = elsewhere.path().join(format!("game{}", consts::EXE_SUFFIX));
        self.export(&game).context("exporting the game")?;
        for suite in suites {
            for (stage, mut command) in [
                ("project", engine.command(&self.project.folder, Screen::Window)?),
                ("export", engine.command_for(&game, Screen::Window)?),
            ] {
                let variant = self.variant(stage);
                self.launcher.draw_with(&mut command, COMPATIBILITY, &variant)?;
                command.env("TEST_ADDON", format!("res://{}", self.folder));
                command.env("TEST_PROJECT", &self.project.folder).env("TEST_STAGE", stage);
                command.args(FIXED_FPS).args(["--resolution", "160x90"]);
                command.arg("--").arg(format!("res://{}.gd", suite.id)).args(&suite.tests);
                self.launcher.judge(&mut command, &suite.id, Some(&variant), tally)?;
            }
        }
        Ok(())
    }

    fn export(&self, game: &Path) -> Result<()> {
        let engine = self.launcher.engine;
        let preset = export_preset(&tools::godot::release_template(&engine.program)?)?;
        files::write(&self.project.folder.join("export_presets.cfg"), preset)?;
        let mut command = engine.command(&self.project.folder, Screen::Headless)?;
        engine.run(command.args(["--quiet", "--export-release", PRESET]).arg(game))?.require_clean()
    }

    fn variant(&self, stage: &str) -> String {
        if self.folder == ADDON { stage.into() } else { format!("{stage}_moved") }
    }
}

/// A new preset as the editor makes it, but for the template.
fn export_preset(template: &Path) -> Result<String> {
    let platform = match consts::OS {
        "linux" => "Linux",
        "windows" => "Windows Desktop",
        other => bail!("this test exports on Linux and Windows, and not on {other}"),
    };
    let architecture = consts::ARCH.replace("aarch64", "arm64");
    let template = serde_json::to_string(template)?;
    Ok(format!(
        r#"[preset.0]
name="{PRESET}"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
binary_format/architecture="{architecture}"
custom_template/release={template}
"#
    ))
}
