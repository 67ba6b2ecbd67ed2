//! Runs a program to its end, with its complaints in the user's terminal.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit()).stdin(Stdio::inherit())).map(drop)
}

/// What the program prints, trimmed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("starting {program}"))?;
    ensure!(output.status.success(), "{program} ended with {}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn prepend_to_path<'a>(
    command: &mut Command,
    folders: impl Iterator<Item = &'a PathBuf>,
) -> Result<()> {
    let path = env::var_os("PATH").unwrap_or_default();
    command.env("PATH", env::join_paths(folders.cloned().chain(env::split_paths(&path)))?);
    Ok(())
}
