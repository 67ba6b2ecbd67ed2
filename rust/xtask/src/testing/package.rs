//! Installs the zip as a user would: unpacks it, opens the editor, plays, exports and plays that.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use regex::bytes::Regex;

use super::launch::{COMPATIBILITY, EDITOR_PLUGIN, FIXED_FPS, Launcher, MAIN_SCENE};
use super::suite::Suite;
use super::tally::Tally;
use super::workers::Job;
use crate::checkout::ADDON;
use crate::engine::Screen;
use crate::export::{Preset, Resources};
use crate::package::archive::{self, Library};
use crate::project::{self, Project};
use crate::target::Target;
use crate::{files, tools};

/// It runs whatever the filter, because nothing else imports the project.
const EDITOR_SUITE: &str = "package/test_first_opening";
/// It runs in a dedicated server, and the others in an ordinary game.
const SERVER_SUITE: &str = "package/test_server";
/// A method that the addon never calls, and a name of the same length.
const RENAMED_METHOD: [&str; 2] = ["get_has_tracking_data", "get_has_tracking_gone"];
const ADDON_FOLDERS: [&str; 2] = [ADDON, "third party/sky"];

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
            // This is not done earlier, since the editor would then open the scene and run the
            // suite twice.
            trial.project.add_settings(MAIN_SCENE)?;
            trial.play_and_export(suites, tally)?;
            match suites.iter().find(|suite| suite.id == SERVER_SUITE) {
                Some(suite) if folder == ADDON => trial.serve(suite, tally),
                _ => Ok(()),
            }
        })
    })
}

fn make_zip(launcher: &Launcher, library: &Path, folder: &Path) -> Result<PathBuf> {
    let contents = files::read(library)?;
    let zip = folder.join(archive::FILE_NAME);
    let library = Library { name: project::library_in_addon()?, contents };
    archive::write(&launcher.checkout.addon(), &[library], &zip)?;
    Ok(zip)
}

fn install(launcher: &Launcher, zip: &Path, folder: &str) -> Result<Project> {
    let project = Project::empty()?;
    project.unpack_addon(zip)?;
    let destination = project.folder.join(folder);
    fs::create_dir_all(destination.parent().context("the addon is in no folder")?)?;
    fs::rename(project.folder.join(ADDON), destination)?;
    for name in ["harness", "package"] {
        project.add_folder(&launcher.checkout.tests().join(name), name)?;
    }
    project.add_settings(EDITOR_PLUGIN)?;
    Ok(project)
}

struct Trial<'a> {
    launcher: &'a Launcher<'a>,
    project: Project,
    /// The addon's folder in the project.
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
        let is_for_game = |suite: &&Suite| ![EDITOR_SUITE, SERVER_SUITE].contains(&&*suite.id);
        let suites: Vec<_> = suites.iter().filter(is_for_game).collect();
        if suites.is_empty() {
            return Ok(());
        }
        let elsewhere = tempfile::tempdir()?;
        let preset = Preset::new(Target::host()?, tools::godot::release_template(&engine.program)?);
        // These are the filters of `docs/platforms.md`, and the tests' own folders.
        let selected = Preset {
            resources: Resources::Selected,
            include_filter: "addons/day_night_cycle/*, harness/*, package/*",
            exclude_filter: "addons/day_night_cycle/bin/*",
            ..preset.clone()
        };
        let preset = if self.folder == ADDON { selected } else { preset };
        let game = preset.export(engine, &self.project, elsewhere.path())?;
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

    /// The server's engine lacks a method, as one does that was compiled without XR.
    fn serve(&self, suite: &Suite, tally: &mut Tally) -> Result<()> {
        let (engine, elsewhere) = (self.launcher.engine, tempfile::tempdir()?);
        let preset = Preset::new(Target::host()?, tools::godot::release_template(&engine.program)?);
        let preset = Preset { resources: Resources::ForDedicatedServer, ..preset };
        let server = preset.export(engine, &self.project, elsewhere.path())?;
        let (program, [name, other_name]) = (files::read(&server)?, RENAMED_METHOD);
        fs::write(&server, Regex::new(name)?.replace_all(&program, other_name.as_bytes()))?;
        let mut command = engine.command_for(&server, Screen::Headless)?;
        command.args(FIXED_FPS).arg("--").arg(format!("res://{}.gd", suite.id)).args(&suite.tests);
        self.launcher.judge(&mut command, &suite.id, Some("server"), tally)
    }

    fn variant(&self, stage: &str) -> String {
        if self.folder == ADDON { stage.into() } else { format!("{stage}_moved") }
    }
}
