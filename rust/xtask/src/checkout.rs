//! Where things are in the repository.

use std::env;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

/// The addon's folder, both in the repository and in a Godot project.
pub const ADDON: &str = "addons/day_night_cycle";

pub struct Checkout {
    pub root: PathBuf,
    target: PathBuf,
}

impl Checkout {
    pub fn locate() -> Result<Self> {
        // Asked at run time first, because checkouts that share a target folder share this program.
        let manifest_folder = env::var_os("CARGO_MANIFEST_DIR")
            .map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
        let root = manifest_folder.ancestors().nth(2).context("xtask is outside a checkout")?;
        let target = match env::var_os("CARGO_TARGET_DIR") {
            Some(folder) => path::absolute(folder)?,
            None => root.join("target"),
        };
        Ok(Self { root: root.to_owned(), target })
    }

    pub fn addon(&self) -> PathBuf {
        self.root.join(ADDON)
    }

    pub fn tests(&self) -> PathBuf {
        self.root.join("tests")
    }

    pub fn demo(&self) -> PathBuf {
        self.root.join("godot_project")
    }

    /// A folder under `target`, made if need be.
    pub fn output_folder(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let folder = self.target.join(name);
        fs::create_dir_all(&folder).with_context(|| format!("making {}", folder.display()))?;
        Ok(folder)
    }
}
