//! Runs Godot unattended: with a time limit, its log kept, and apart from the user's settings.

pub mod display;
pub mod log;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::checkout::Checkout;
use crate::{files, tools};
use display::VirtualDisplay;

/// Ample for software rendering on a busy machine.
pub const DEFAULT_TIMEOUT_SECONDS: u64 = 300;

#[derive(Clone, Copy)]
pub enum Screen {
    Headless,
    /// On a virtual display if there is no real one.
    Window,
}

pub struct Engine {
    pub program: PathBuf,
    pub timeout: Duration,
    settings_folder: PathBuf,
    virtual_display: OnceCell<VirtualDisplay>,
}

impl Engine {
    pub fn new(checkout: &Checkout) -> Result<Self> {
        Ok(Self {
            program: tools::godot::find_or_install()?,
            timeout: Duration::from_secs(DEFAULT_TIMEOUT_SECONDS),
            settings_folder: checkout.output_folder("godot-settings")?,
            virtual_display: OnceCell::new(),
        })
    }

    pub fn command(&self, project: &Path, screen: Screen) -> Result<Command> {
        let mut command = self.command_for(&self.program, screen)?;
        command.arg("--path").arg(project);
        Ok(command)
    }

    /// For Godot itself, or an exported game.
    pub fn command_for(&self, program: &Path, screen: Screen) -> Result<Command> {
        let mut command = Command::new(program);
        command.args(["--no-header", "--audio-driver", "Dummy"]);
        command.env("GODOT", &self.program).env("GODOT_SILENCE_ROOT_WARNING", "1");
        for variable in SETTINGS_VARIABLES {
            command.env(variable, &self.settings_folder);
        }
        match screen {
            Screen::Headless => command.arg("--headless"),
            Screen::Window if display::is_present() => command.arg("--disable-vsync"),
            Screen::Window => command.arg("--disable-vsync").env("DISPLAY", self.display_name()?),
        };
        Ok(command)
    }

    pub fn run(&self, command: &mut Command) -> Result<Run> {
        Run::within(self.timeout, command)
    }

    fn display_name(&self) -> Result<&str> {
        if let Some(display) = self.virtual_display.get() {
            return Ok(&display.name);
        }
        let display = VirtualDisplay::start()?;
        Ok(&self.virtual_display.get_or_init(|| display).name)
    }
}

/// These decide where Godot keeps the editor's settings and `user://`.
const SETTINGS_VARIABLES: &[&str] = if cfg!(windows) {
    &["APPDATA"]
} else if cfg!(target_os = "macos") {
    &["HOME"]
} else {
    &["XDG_CONFIG_HOME", "XDG_DATA_HOME"]
};

/// What a process left behind.
pub struct Run {
    /// Both output streams, in the order written.
    pub log: String,
    /// Set unless the process ended by itself with status 0.
    pub bad_ending: Option<String>,
}

impl Run {
    pub fn within(timeout: Duration, command: &mut Command) -> Result<Self> {
        // Not a pipe: a child process that outlives Godot would hold that open.
        let log = NamedTempFile::new()?;
        let mut child = command
            .stdin(Stdio::null())
            .stdout(log.as_file().try_clone()?)
            .stderr(log.as_file().try_clone()?)
            .spawn()
            .with_context(|| format!("starting {}", command.get_program().display()))?;
        let bad_ending = match wait_or_kill(&mut child, timeout)? {
            Some(status) if status.success() => None,
            Some(status) => Some(format!("Godot ended with {status}")),
            None => Some(format!("timed out after {} s", timeout.as_secs())),
        };
        Ok(Self { log: files::read_text(log.path())?, bad_ending })
    }

    /// Fails on a bad ending or any complaint in the log, since errors leave Godot's status at 0.
    pub fn require_clean(&self) -> Result<()> {
        let complaint = self.log.lines().find(|line| log::classify(line).is_some());
        let problem = self.bad_ending.as_deref().or(complaint);
        ensure!(problem.is_none(), "{}\n\n{}", problem.unwrap_or_default(), self.log);
        Ok(())
    }
}

fn wait_or_kill(child: &mut Child, timeout: Duration) -> Result<Option<ExitStatus>> {
    let started = Instant::now();
    while started.elapsed() < timeout {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(20));
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_clean_only_with_a_quiet_log_and_a_good_ending() {
        let is_clean = |log: &str, bad_ending: Option<&str>| {
            Run { log: log.into(), bad_ending: bad_ending.map(Into::into) }.require_clean().is_ok()
        };
        assert!(is_clean("saved\n", None));
        assert!(!is_clean("saved\nWARNING: odd\n", None));
        assert!(!is_clean("saved\n", Some("timed out")));
    }
}
