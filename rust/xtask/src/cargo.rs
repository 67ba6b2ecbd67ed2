//! Calls cargo.

use std::env::{self, consts};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::checkout::Checkout;

pub const EXTENSION_PACKAGE: &str = "day_night_cycle";

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
}

pub fn program() -> PathBuf {
    env::var_os("CARGO").unwrap_or_else(|| "cargo".into()).into()
}

pub fn command(checkout: &Checkout, arguments: &[&str]) -> Command {
    command_of(program(), checkout, arguments)
}

/// For another toolchain's cargo, or a program that stands in for it.
pub fn command_of(program: PathBuf, checkout: &Checkout, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).arg("--manifest-path").arg(checkout.root.join("Cargo.toml"));
    // `cargo run` sets these for xtask. Build scripts that watch them would run again on each call.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// Replaces the default features, if there are `features`.
pub fn pick_features(command: &mut Command, features: Option<&str>) {
    if let Some(features) = features {
        command.args(["--no-default-features", "--features", features]);
    }
}

/// Builds the extension for this machine and returns the path of its library.
pub fn build_library(checkout: &Checkout, profile: Profile) -> Result<PathBuf> {
    let profile = match profile {
        Profile::Debug => "dev",
        Profile::Release => "release",
    };
    let mut build =
        command(checkout, &["build", "--package", EXTENSION_PACKAGE, "--profile", profile]);
    library_built_by(&mut build, consts::DLL_SUFFIX)
}

/// Runs a `cargo build` of the extension and returns the path of its file that ends in `suffix`.
pub fn library_built_by(build: &mut Command, suffix: &str) -> Result<PathBuf> {
    let output = build
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit())
        .output()
        .context("starting cargo")?;
    ensure!(output.status.success(), "the extension did not build");
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["target"]["name"] == EXTENSION_PACKAGE)
        .filter_map(|message| message["filenames"].as_array().cloned())
        .flatten()
        .filter_map(|file| file.as_str().map(str::to_owned))
        .find(|file| file.ends_with(suffix))
        .map(PathBuf::from)
        .context("cargo named no library among what it built")
}
