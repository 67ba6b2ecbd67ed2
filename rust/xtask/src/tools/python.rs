//! Programs that come as Python packages.

use std::env::consts;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::cache::Cache;
use super::system;
use crate::process;

const PYTHON_NAMES: &[&str] = &["python3", "python", "py"];
const PROGRAMS_IN_VENV: &str = if cfg!(windows) { "Scripts" } else { "bin" };

/// The folder with the programs of `packages`, which are names and versions.
pub fn provide(packages: &[(&str, &str)]) -> Result<PathBuf> {
    let (name, version) = packages.first().context("no package is named")?;
    let folder = Cache::of_user()?.provide(&format!("{name}-{version}"), |folder| {
        install(packages, folder).with_context(|| format!("getting {name} {version}"))
    })?;
    Ok(folder.join(PROGRAMS_IN_VENV))
}

fn install(packages: &[(&str, &str)], folder: &Path) -> Result<()> {
    let python = match find_python() {
        Some(python) => python,
        None => {
            system::install(&system::PYTHON)?;
            find_python().context("that needs Python 3 with its venv module")?
        }
    };
    let packages: Vec<_> = packages.iter().map(|(name, it)| format!("{name}=={it}")).collect();
    eprintln!("Getting {} into {}", packages.join(", "), folder.display());
    process::run(Command::new(python).args(["-m", "venv"]).arg(folder))?;
    let own_python = folder.join(PROGRAMS_IN_VENV).join(format!("python{}", consts::EXE_SUFFIX));
    let mut pip = Command::new(own_python);
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    process::run(pip.args(packages))
}

/// Debian's Python lacks `ensurepip` until asked, and Windows has a `python` that only opens a
/// shop.
fn find_python() -> Option<PathBuf> {
    PYTHON_NAMES.iter().filter_map(|name| which::which(name).ok()).find(|python| {
        let trial = Command::new(python).args(["-c", "import ensurepip, venv"]).output();
        trial.is_ok_and(|output| output.status.success())
    })
}
