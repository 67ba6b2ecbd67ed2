//! The checker of GitHub workflows.

use std::env::consts;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::cache::Cache;
use crate::process;

const VERSION: &str = "1.7.12";
const INSTALLERS: &[&str] = &["micromamba", "mamba", "conda"];

/// The user's, or else conda-forge's.
pub fn find_or_install() -> Result<PathBuf> {
    if let Ok(program) = which::which("actionlint") {
        return Ok(program);
    }
    let folder = Cache::of_user()?.provide(&format!("actionlint-{VERSION}"), install)?;
    Ok(folder.join(format!("prefix/bin/actionlint{}", consts::EXE_SUFFIX)))
}

fn install(folder: &Path) -> Result<()> {
    let installer = INSTALLERS.iter().find_map(|name| which::which(name).ok());
    let installer = installer.context("actionlint is missing: put it, or micromamba, on PATH")?;
    eprintln!("Getting actionlint {VERSION} into {}", folder.display());
    let mut command = Command::new(installer);
    command.args(["create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]);
    command.arg("--prefix").arg(folder.join("prefix")).arg(format!("actionlint={VERSION}"));
    process::run(&mut command).context("installing actionlint")
}
