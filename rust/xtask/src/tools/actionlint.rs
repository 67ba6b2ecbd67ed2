//! The checker of GitHub workflows.

use std::env::consts;
use std::path::PathBuf;

use anyhow::Result;

use super::conda;

const VERSION: &str = "1.7.12";

/// Finds the user's actionlint, or else installs conda-forge's.
pub fn find_or_install() -> Result<PathBuf> {
    which::which("actionlint").or_else(|_| {
        let programs = conda::provide(&[("actionlint", VERSION)])?;
        Ok(programs.join(format!("actionlint{}", consts::EXE_SUFFIX)))
    })
}
