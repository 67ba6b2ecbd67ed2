//! Starts a suite's Godot, and judges what it logs.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use super::tally::Tally;
use super::verdict;
use crate::checkout::Checkout;
use crate::engine::Engine;
use crate::files;
use crate::run::Run;

/// The fastest renderer when there is no graphics card.
pub const COMPATIBILITY: &str = "gl_compatibility";
pub const IN_GAME: &[&str] = &["--script", "res://harness/main.gd"];
pub const FIXED_FPS: &[&str] = &["--fixed-fps", "60"];
/// A release template runs no script from the command line.
pub const MAIN_SCENE: &str = "[application]\nrun/main_scene=\"res://package/main.tscn\"";
pub const EDITOR_PLUGIN: &str =
    "[editor_plugins]\nenabled=PackedStringArray(\"res://harness/editor/plugin.cfg\")";

pub struct Launcher<'a> {
    pub checkout: &'a Checkout,
    pub engine: &'a Engine,
}

impl Launcher<'_> {
    /// Picks the renderer, and the folder for the pictures.
    pub fn draw_with(&self, command: &mut Command, renderer: &str, folder: &str) -> Result<()> {
        let pictures = self.checkout.output_folder(Path::new("test-pictures").join(folder))?;
        command.args(["--rendering-method", renderer]);
        // Test pictures are small, so Mesa's software drivers spend longer optimising than drawing.
        command.env("GALLIVM_PERF", "nopt");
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
        let started = Instant::now();
        self.count(&self.engine.run(command)?, started, suite_id, variant, tally)
    }

    /// Counts the results of a run that is over, and keeps its log.
    pub fn count(
        &self,
        run: &Run,
        started: Instant,
        suite_id: &str,
        variant: Option<&str>,
        tally: &mut Tally,
    ) -> Result<()> {
        let label = variant.map_or(suite_id.into(), |variant| format!("{suite_id} [{variant}]"));
        tally.note(&label);
        tally.add_suite(&label, &verdict::judge(run));
        let log_name = format!("{suite_id}.{}.log", variant.unwrap_or("headless"));
        let log = self.checkout.output_folder("test-logs")?.join(log_name);
        files::write(&log, &run.log)?;
        tally.note(&format!("  {:.1} s, {}", started.elapsed().as_secs_f32(), log.display()));
        Ok(())
    }
}
