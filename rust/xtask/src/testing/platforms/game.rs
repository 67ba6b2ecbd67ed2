//! An exported game, and how Linux runs it: itself, under Wine, under qemu or in a browser.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use tempfile::TempDir;

use super::browser;
use super::web_server::{self, WebServer};
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen};
use crate::export::Preset;
use crate::files;
use crate::project::Project;
use crate::run::Run;
use crate::target::{System, Target};
use crate::testing::launch::{COMPATIBILITY, FIXED_FPS, Launcher};
use crate::testing::suite::Suite;
use crate::testing::tally::Tally;
use crate::tools::system;
use crate::tools::wine::Wine;

pub const RUNNABLE: [Target; 5] = [
    Target::LinuxX86_64,
    Target::LinuxArm64,
    Target::WindowsX86_64,
    Target::Web,
    Target::WebThreads,
];
/// Where Debian and Ubuntu keep the C library for arm64.
const ARM64_ROOT: &str = "/usr/aarch64-linux-gnu";

/// A folder of tests/platforms.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    /// At a fixed 60 frames a second, and headless outside a browser.
    Clock,
    /// The same, wherever a game has threads.
    Threaded,
    /// The same in a window. Not under qemu, which has no graphics driver.
    Drawn,
    /// In real time.
    Browser,
    /// In real time, in a browser and in a Linux server at once.
    Served,
}

impl Group {
    pub fn of(suite: &Suite) -> Result<Self> {
        Ok(match suite.id.split('/').nth(1) {
            Some("clock") => Self::Clock,
            Some("threaded") => Self::Threaded,
            Some("drawn") => Self::Drawn,
            Some("browser") => Self::Browser,
            Some("served") => Self::Served,
            _ => bail!(
                "{}.gd must be in the folder clock, threaded, drawn, browser or served",
                suite.id
            ),
        })
    }

    pub fn runs_in(self, &Game { target, .. }: &Game) -> bool {
        match self {
            Self::Clock => true,
            Self::Threaded => target != Target::Web,
            Self::Drawn => target != Target::LinuxArm64,
            Self::Browser | Self::Served => target.system() == System::Web,
        }
    }
}

pub struct Game {
    pub target: Target,
    /// The folder for its pictures and records.
    pub output: PathBuf,
    name: String,
    program: PathBuf,
    wine: Option<Wine>,
    folder: TempDir,
}

impl Game {
    pub fn export(
        checkout: &Checkout,
        engine: &Engine,
        project: &Project,
        preset: Preset,
        name: &str,
    ) -> Result<Self> {
        let (target, folder) = (preset.target, tempfile::tempdir()?);
        let preset = Preset {
            include_filter: "*.record, fixtures/*",
            html_shell: "res://platforms/page.html",
            ..preset
        };
        let program = preset.export(engine, project, folder.path())?;
        let start_wine = || Wine::new(checkout, engine.display()?);
        let wine = (target.system() == System::Windows).then(start_wine).transpose()?;
        if let Some(Wine { forwarder, .. }) = &wine {
            files::copy(forwarder, &folder.path().join(forwarder.file_name().unwrap_or_default()))?;
        }
        // An earlier run's record must not stand in for one that this run fails to write.
        let output = Path::new("test-pictures/platforms").join(name);
        files::remove_folder(&checkout.output_folder(&output)?)?;
        let output = checkout.output_folder(output)?;
        Ok(Self { target, output, name: name.into(), program, wine, folder })
    }

    pub fn run(&self, launcher: &Launcher, suite: &Suite, tally: &mut Tally) -> Result<()> {
        let started = Instant::now();
        let run = self.play(launcher.engine, suite, &[])?;
        launcher.count(&run, started, &suite.id, Some(&self.name), tally)
    }

    /// Both run the same suite, and both are judged.
    pub fn run_as_client_of(
        &self,
        server: &Self,
        launcher: &Launcher,
        suite: &Suite,
        tally: &mut Tally,
    ) -> Result<()> {
        let (started, timeout) = (Instant::now(), launcher.engine.timeout);
        let port = [format!("TEST_PORT={}", web_server::free_port()?)];
        let mut serve = server.command(launcher.engine, suite, &port)?;
        let (client_run, server_run) = thread::scope(|scope| {
            let serving = scope.spawn(move || Run::within(timeout, &mut serve));
            (self.play(launcher.engine, suite, &port), serving.join())
        });
        let server_run = server_run.map_err(|_| anyhow!("the server's thread panicked"))??;
        launcher.count(&client_run?, started, &suite.id, Some(&self.name), tally)?;
        let server_name = format!("{}-server", self.name);
        launcher.count(&server_run, started, &suite.id, Some(&server_name), tally)
    }

    fn play(&self, engine: &Engine, suite: &Suite, settings: &[String]) -> Result<Run> {
        if self.target.system() != System::Web {
            return engine.run(&mut self.command(engine, suite, settings)?);
        }
        let server = WebServer::start(self.folder.path(), self.target == Target::WebThreads)?;
        let arguments = self.arguments(suite, settings)?;
        browser::play(&server.address(), &arguments, &self.output, engine.timeout)
    }

    fn command(&self, engine: &Engine, suite: &Suite, settings: &[String]) -> Result<Command> {
        let emulator = match &self.wine {
            Some(wine) => Some(wine.program.clone()),
            None if self.target == Target::LinuxArm64 => {
                Some(system::require(&system::QEMU_ARM64)?)
            }
            None => None,
        };
        let mut command = Command::new(emulator.as_ref().unwrap_or(&self.program));
        command.args(emulator.map(|_| &self.program));
        let is_drawn = Group::of(suite)? == Group::Drawn;
        engine.configure(&mut command, if is_drawn { Screen::Window } else { Screen::Headless })?;
        if is_drawn {
            command.env("TEST_RENDERER", COMPATIBILITY).env("GALLIVM_PERF", "nopt");
        }
        command.args(self.arguments(suite, settings)?).env("TEST_PICTURES", &self.output);
        if let Some(wine) = &self.wine {
            wine.configure(&mut command).env("TEST_PICTURES", Wine::path_of(&self.output));
        } else if self.target == Target::LinuxArm64 && env::var_os("QEMU_LD_PREFIX").is_none() {
            command.env("QEMU_LD_PREFIX", ARM64_ROOT);
        }
        Ok(command)
    }

    fn arguments(&self, suite: &Suite, settings: &[String]) -> Result<Vec<String>> {
        let is_real_time = matches!(Group::of(suite)?, Group::Browser | Group::Served);
        let pace = if is_real_time { &[] } else { FIXED_FPS };
        let for_godot = pace.iter().chain(&["--rendering-method", COMPATIBILITY, "--"]);
        let mut arguments: Vec<_> = for_godot.map(ToString::to_string).collect();
        arguments.push(format!("res://{}.gd", suite.id));
        arguments.push(format!("TEST_PLATFORM={}", self.name));
        arguments.extend(env::var("TEST_SEEDS").map(|count| format!("TEST_SEEDS={count}")));
        arguments.extend(settings.iter().chain(&suite.tests).cloned());
        Ok(arguments)
    }
}
