//! Starts Godot the way that each kind of suite needs.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use super::suite::Suite;
use super::tally::Tally;
use super::{Kind, verdict};
use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen};
use crate::files;
use crate::project::Project;

/// The fastest renderer when there is no graphics card.
pub const COMPATIBILITY: &str = "gl_compatibility";
pub const IN_GAME: &[&str] = &["--script", "res://harness/main.gd"];
pub const FIXED_FPS: &[&str] = &["--fixed-fps", "60"];
pub const EDITOR_PLUGIN: &str =
    "[editor_plugins]\nenabled=PackedStringArray(\"res://harness/editor/plugin.cfg\")";
/// Under `addons`, where the demo's strict GDScript warnings do not apply.
const DEMO_SUITES_ROOT: &str = "addons/tests";

pub struct Launcher<'a> {
    pub checkout: &'a Checkout,
    pub engine: &'a Engine,
    library: OnceCell<PathBuf>,
}

impl<'a> Launcher<'a> {
    pub fn new(checkout: &'a Checkout, engine: &'a Engine) -> Self {
        Self { checkout, engine, library: OnceCell::new() }
    }

    /// The debug library, built when first asked for.
    pub fn library(&self) -> Result<&Path> {
        if let Some(library) = self.library.get() {
            return Ok(library);
        }
        let library = cargo::build_library(self.checkout, Profile::Debug)?;
        Ok(self.library.get_or_init(|| library))
    }

    /// Gives each suite a process of its own, so that a leak or a crash points at its cause.
    pub fn run(&self, kind: Kind, suites: &[Suite], tally: &mut Tally) -> Result<()> {
        let renderers: &[_] = match kind {
            Kind::Render => &[Some("forward_plus"), Some("mobile"), Some(COMPATIBILITY)],
            Kind::Editor | Kind::Demo => &[Some(COMPATIBILITY)],
            _ => &[None],
        };
        let imported = self.project_for(kind)?;
        imported.prepare(self.checkout, self.engine, self.library()?)?;
        for suite in suites {
            // The editor saves scenes and settings, which the next suite must not find.
            let own =
                (kind == Kind::Editor).then(|| imported.duplicate(self.checkout)).transpose()?;
            for &renderer in renderers {
                self.run_suite(kind, own.as_ref().unwrap_or(&imported), suite, renderer, tally)?;
            }
        }
        Ok(())
    }

    fn project_for(&self, kind: Kind) -> Result<Project> {
        let tests = self.checkout.tests();
        match kind {
            Kind::Editor => {
                let project = Project::scratch_copy(self.checkout, &tests)?;
                project.add_settings(EDITOR_PLUGIN)?;
                Ok(project)
            }
            Kind::Demo => {
                let project = Project::scratch_copy(self.checkout, &self.checkout.demo())?;
                project.add_folder(&tests.join("harness"), "harness")?;
                project.add_folder(&tests.join("demo"), &format!("{DEMO_SUITES_ROOT}/demo"))?;
                Ok(project)
            }
            _ => Ok(Project::in_place(tests)),
        }
    }

    fn run_suite(
        &self,
        kind: Kind,
        project: &Project,
        suite: &Suite,
        renderer: Option<&str>,
        tally: &mut Tally,
    ) -> Result<()> {
        let screen = if renderer.is_some() { Screen::Window } else { Screen::Headless };
        let mut command = self.engine.command(&project.folder, screen)?;
        match kind {
            Kind::Editor => command.arg("--editor"),
            Kind::Network => command.args(IN_GAME),
            _ => command.args(IN_GAME).args(FIXED_FPS),
        };
        if let Some(renderer) = renderer {
            self.draw_with(&mut command, renderer, renderer)?;
        }
        let script = match kind {
            Kind::Demo => format!("res://{DEMO_SUITES_ROOT}/{}.gd", suite.id),
            _ => format!("res://{}.gd", suite.id),
        };
        command.arg("--").arg(script).args(&suite.tests);
        self.judge(&mut command, &suite.id, renderer, tally)
    }

    /// Picks the renderer, and the folder for the pictures.
    pub fn draw_with(&self, command: &mut Command, renderer: &str, folder: &str) -> Result<()> {
        let pictures = self.checkout.output_folder(Path::new("test-pictures").join(folder))?;
        command.args(["--rendering-method", renderer]);
        command.env("TEST_RENDERER", renderer).env("TEST_PICTURES", pictures);
        Ok(())
    }

    /// Runs a suite's command, counts its results and keeps its log.
    pub fn judge(
        &self,
        command: &mut Command,
        suite_id: &str,
        variant: Option<&str>,
        tally: &mut Tally,
    ) -> Result<()> {
        let label = variant.map_or(suite_id.into(), |variant| format!("{suite_id} [{variant}]"));
        println!("{label}");
        let started = Instant::now();
        let run = self.engine.run(command)?;
        tally.add_suite(&label, &verdict::judge(&run));
        let log_name = format!("{suite_id}.{}.log", variant.unwrap_or("headless"));
        let log = self.checkout.output_folder("test-logs")?.join(log_name);
        files::write(&log, &run.log)?;
        println!("  {:.1} s, {}", started.elapsed().as_secs_f32(), log.display());
        Ok(())
    }
}
