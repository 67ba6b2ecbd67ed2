//! Exports one game from the zip for each platform, and runs its suites there.
//!
//! Linux goes first. What it records goes into the other games, which compare themselves with it.

mod browser;
mod game;
mod web_server;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::launch::MAIN_SCENE;
use super::suite::Suite;
use super::tally::Tally;
use super::workers::{Job, Workers};
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen};
use crate::export::Preset;
use crate::project::Project;
use crate::target::Target;
use crate::{files, tools};
use game::{Game, Group};

const REFERENCE: Target = Target::LinuxX86_64;
const TEST_FOLDERS: &[&str] =
    &["engine", "fixtures", "harness", "package", "platforms", "render", "support"];
/// Where the game finds what Linux recorded, under an extension that Godot doesn't import.
const RECORDS: (&str, &str) = ("platforms/from_linux", "record");
const SETTINGS: &str = "run/flush_stdout_on_print=true
[debug]
file_logging/enable_file_logging.pc=false
[display]
window/size/viewport_width=640
window/size/viewport_height=360
[rendering]
; Games under Wine share `user://`, and two that make the cache's folders at once log an error.
shader_compiler/shader_cache/enabled=false
; Each driver does this in its own way, which shows in the ripples.
textures/default_filters/anisotropic_filtering_level=0";

#[derive(Args)]
#[group(id = "platform_options")]
pub struct Options {
    /// For the platforms kind: a folder of export templates, under Godot's own file names
    #[arg(long, value_name = "FOLDER")]
    templates: Option<PathBuf>,
    /// For the platforms kind: those to compare with Linux
    #[arg(long, value_delimiter = ',', value_name = "TARGETS")]
    #[arg(default_value = "windows-x86_64,linux-arm64,web,web-threads")]
    platforms: Vec<Target>,
}

/// All that the tests need from the user, checked before anything slow starts.
pub struct Plan<'a> {
    zip: &'a Path,
    presets: Vec<Preset>,
}

impl<'a> Plan<'a> {
    pub fn new(options: &Options, zip: Option<&'a Path>) -> Result<Self> {
        let zip = zip.context("the platforms tests need --zip: run `cargo xtask package --all`")?;
        let templates = options.templates.as_deref().context(
            "the platforms tests need --templates, a folder of Godot's export templates",
        )?;
        ensure!(Target::host()? == REFERENCE, "the platforms tests need {REFERENCE}");
        let preset = |&target: &Target| {
            ensure!(game::RUNNABLE.contains(&target), "{REFERENCE} can't run a game for {target}");
            Preset::with_template_in(templates, target)
        };
        Ok(Self { zip, presets: options.platforms.iter().map(preset).collect::<Result<_>>()? })
    }

    pub fn run(
        self,
        checkout: &Checkout,
        engine: &Engine,
        suites: &[Suite],
        workers: &mut Workers,
        tally: &mut Tally,
    ) -> Result<()> {
        let project = Project::empty()?;
        project.unpack_addon(self.zip)?;
        for name in TEST_FOLDERS {
            project.add_folder(&checkout.tests().join(name), name)?;
        }
        project.add_settings(&format!("{MAIN_SCENE}\n{SETTINGS}"))?;
        project.list_extension()?;

        let preset = Preset::new(REFERENCE, tools::godot::release_template(&engine.program)?);
        let linux = Game::export(checkout, engine, &project, preset, "reference")?;
        workers.run(jobs(&linux, &linux, suites)?, tally)?;
        for file in files::list(&linux.output)? {
            let record = file.with_added_extension(RECORDS.1);
            files::copy(&linux.output.join(file), &project.folder.join(RECORDS.0).join(record))?;
        }

        for preset in self.presets {
            let name = preset.target.to_string();
            let game = Game::export(checkout, engine, &project, preset, &name)?;
            workers.run(jobs(&game, &linux, suites)?, tally)?;
        }
        Ok(())
    }
}

fn jobs<'a>(game: &'a Game, linux: &'a Game, suites: &'a [Suite]) -> Result<Vec<Job<'a>>> {
    let mut jobs = Vec::new();
    for suite in suites {
        let group = Group::of(suite)?;
        if group.runs_in(game) {
            jobs.push(Job::new(Screen::Window, move |launcher, tally| match group {
                Group::Served => game.run_as_client_of(linux, launcher, suite, tally),
                _ => game.run(launcher, suite, tally),
            }));
        }
    }
    Ok(jobs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_zip_or_folder_of_templates_is_named() {
        let options = Options { templates: None, platforms: vec![Target::Web] };
        let refusal = |zip| Plan::new(&options, zip).err().unwrap().to_string();
        assert!(refusal(None).contains("need --zip"));
        assert!(refusal(Some(Path::new("a.zip"))).contains("need --templates"));
    }
}
