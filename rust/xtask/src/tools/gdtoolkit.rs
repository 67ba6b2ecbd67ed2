//! gdlint and gdformat, at one version, since each version formats in its own way.

use std::env::consts;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::python;

const VERSION: &str = "4.5.0";

/// The path of the toolkit's program `name`: the user's if it has the version, or else our own.
pub fn find_or_install(name: &str) -> Result<PathBuf> {
    if let Some(program) = which::which(name).ok().filter(|program| has_the_version(program)) {
        return Ok(program);
    }
    Ok(python::provide(&[("gdtoolkit", VERSION)])?.join(format!("{name}{}", consts::EXE_SUFFIX)))
}

fn has_the_version(program: &Path) -> bool {
    Command::new(program).arg("--version").output().is_ok_and(|output| {
        String::from_utf8_lossy(&output.stdout).split_whitespace().last() == Some(VERSION)
    })
}
