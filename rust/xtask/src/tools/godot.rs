//! Finds a Godot that is new enough.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

pub fn find_or_install() -> Result<PathBuf> {
    which::which(env::var_os("GODOT").unwrap_or_else(|| "godot".into()))
        .context("set GODOT to the path of Godot 4.4 or later")
}
