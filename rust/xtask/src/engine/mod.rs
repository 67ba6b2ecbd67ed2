//! Runs Godot unattended: with a time limit, its log kept, and apart from the user's settings.

pub mod display;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use crate::checkout::Checkout;
use crate::run::Run;
use crate::tools;
use display::VirtualDisplay;

/// This is ample for software rendering on a busy machine.
pub const DEFAULT_TIMEOUT_SECONDS: u64 = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    Headless,
    /// On a virtual display if there is no real one.
    Window,
}

pub struct Engine {
    pub program: PathBuf,
    pub timeout: Duration,
    settings_folder: PathBuf,
    /// Mesa lets many processes share it.
    driver_cache_folder: PathBuf,
    virtual_display: OnceCell<VirtualDisplay>,
}

impl Engine {
    pub fn new(checkout: &Checkout) -> Result<Self> {
        Ok(Self {
            program: tools::godot::find_or_install()?,
            timeout: Duration::from_secs(DEFAULT_TIMEOUT_SECONDS),
            // The tests have other folders, since they set Mesa up otherwise, so it rejects their
            // cached shaders.
            settings_folder: checkout.output_folder("godot-settings/commands")?,
            driver_cache_folder: checkout.output_folder("godot-settings/driver-cache")?,
            virtual_display: OnceCell::new(),
        })
    }

    /// The same Godot with settings, a `user://` and a virtual display of its own.
    pub fn numbered(&self, checkout: &Checkout, number: usize) -> Result<Self> {
        Ok(Self {
            program: self.program.clone(),
            timeout: self.timeout,
            settings_folder: checkout.output_folder(format!("godot-settings/{number}"))?,
            driver_cache_folder: self.driver_cache_folder.clone(),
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
        self.configure(&mut command, screen)?;
        Ok(command)
    }

    /// For a game that another program starts, such as Wine.
    pub fn configure(&self, command: &mut Command, screen: Screen) -> Result<()> {
        command.args(["--no-header", "--audio-driver", "Dummy"]);
        command.env("GODOT", &self.program).env("GODOT_SILENCE_ROOT_WARNING", "1");
        command.env("MESA_SHADER_CACHE_DIR", &self.driver_cache_folder);
        for variable in SETTINGS_VARIABLES {
            command.env(variable, &self.settings_folder);
        }
        match screen {
            Screen::Headless => command.arg("--headless"),
            Screen::Window => {
                command.arg("--disable-vsync").envs(self.display()?.map(|name| ("DISPLAY", name)))
            }
        };
        Ok(())
    }

    pub fn run(&self, command: &mut Command) -> Result<Run> {
        Run::within(self.timeout, command)
    }

    /// The name of its virtual display, unless there is a real one.
    pub fn display(&self) -> Result<Option<&str>> {
        if display::is_present() {
            return Ok(None);
        }
        if let Some(display) = self.virtual_display.get() {
            return Ok(Some(&display.name));
        }
        let display = VirtualDisplay::start()?;
        Ok(Some(&self.virtual_display.get_or_init(|| display).name))
    }
}

/// These decide where Godot keeps the editor's settings and `user://`, and on Unix its thumbnails.
const SETTINGS_VARIABLES: &[&str] = if cfg!(windows) {
    &["APPDATA"]
} else if cfg!(target_os = "macos") {
    &["HOME"]
} else {
    &["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]
};
