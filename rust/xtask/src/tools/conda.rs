//! Programs from conda-forge.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::cache::Cache;
use crate::process;

const INSTALLERS: &[&str] = &["micromamba", "mamba", "conda"];

/// The folder with the programs of `packages`, which are names and versions.
pub fn provide(packages: &[(&str, &str)]) -> Result<PathBuf> {
    let (name, version) = packages.first().context("no package is named")?;
    let folder = Cache::of_user()?.provide(&format!("{name}-{version}"), |folder| {
        install(packages, folder).with_context(|| format!("getting {name} {version}"))
    })?;
    Ok(folder.join("prefix/bin"))
}

fn install(packages: &[(&str, &str)], folder: &Path) -> Result<()> {
    let installer = INSTALLERS.iter().find_map(|name| which::which(name).ok()).context(
        "micromamba, mamba or conda must be on PATH. Install the first with:\n\n    \
         \"$SHELL\" <(curl -L micro.mamba.pm/install.sh)\n",
    )?;
    let packages: Vec<_> = packages.iter().map(|(name, it)| format!("{name}={it}")).collect();
    eprintln!("Getting {} into {}", packages.join(", "), folder.display());
    let mut command = Command::new(installer);
    command.args(["create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]);
    process::run(command.arg("--prefix").arg(folder.join("prefix")).args(packages))
}
