//! gdlint and gdformat, at one version, since each version formats in its own way.

use std::env::consts;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::cache::Cache;
use super::system;
use crate::process;

const VERSION: &str = "4.5.0";
const PYTHON_NAMES: &[&str] = &["python3", "python", "py"];
const PROGRAMS_IN_VENV: &str = if cfg!(windows) { "Scripts" } else { "bin" };

/// The path of the toolkit's program `name`: the user's if it has the version, or else our own.
pub fn find_or_install(name: &str) -> Result<PathBuf> {
    if let Some(program) = which::which(name).ok().filter(|program| has_the_version(program)) {
        return Ok(program);
    }
    let folder = Cache::of_user()?.provide(&format!("gdtoolkit-{VERSION}"), install)?;
    Ok(program_in(&folder, name))
}

fn has_the_version(program: &Path) -> bool {
    Command::new(program).arg("--version").output().is_ok_and(|output| {
        String::from_utf8_lossy(&output.stdout).split_whitespace().last() == Some(VERSION)
    })
}

fn install(folder: &Path) -> Result<()> {
    let python = match find_python() {
        Some(python) => python,
        None => {
            system::install(&system::PYTHON)?;
            find_python().context("gdtoolkit needs Python 3 with its venv module")?
        }
    };
    eprintln!("Getting gdtoolkit {VERSION} into {}", folder.display());
    process::run(Command::new(python).args(["-m", "venv"]).arg(folder))?;
    let mut pip = Command::new(program_in(folder, "python"));
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    process::run(pip.arg(format!("gdtoolkit=={VERSION}"))).context("installing gdtoolkit")
}

/// Debian's Python lacks `ensurepip` until asked, and Windows has a `python` that only opens a shop.
fn find_python() -> Option<PathBuf> {
    PYTHON_NAMES.iter().filter_map(|name| which::which(name).ok()).find(|python| {
        let trial = Command::new(python).args(["-c", "import ensurepip, venv"]).output();
        trial.is_ok_and(|output| output.status.success())
    })
}

fn program_in(venv: &Path, name: &str) -> PathBuf {
    venv.join(PROGRAMS_IN_VENV).join(format!("{name}{}", consts::EXE_SUFFIX))
}
