//! Runs gdtoolkit's programs on the repository's GDScript.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::checkout::{ADDON, Checkout};
use crate::tools::gdtoolkit;
use crate::{files, process};

pub fn run(checkout: &Checkout, program: &str, arguments: &[&str]) -> Result<()> {
    let scripts = own_files(&checkout.root, &["gd"])?;
    ensure!(!scripts.is_empty(), "found no GDScript");
    let mut command = Command::new(gdtoolkit::find_or_install(program)?);
    // The programs look for their settings from the working folder.
    process::run(command.current_dir(&checkout.root).args(arguments).args(scripts))
}

/// Relative to `root`, and without the copies of the addon that are staged into projects.
pub fn own_files(root: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for top in files::matching(root, "*") {
        let name = top.strip_prefix(root)?;
        let is_build_output = top.join("CACHEDIR.TAG").exists() || name == "target";
        if top.is_dir() && !is_build_output && !name.to_string_lossy().starts_with('.') {
            let is_own =
                |it: &PathBuf| files::has_extension(it, extensions) && !it.starts_with(ADDON);
            found.extend(files::list(&top)?.into_iter().filter(is_own).map(|it| name.join(it)));
        }
    }
    Ok(found)
}

/// The scripts under `folder`, relative to it.
pub fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut scripts = files::list(folder)?;
    scripts.retain(|file| files::has_extension(file, &["gd"]));
    Ok(scripts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_scripts_count_but_copies() {
        let root = tempfile::tempdir().unwrap();
        let own = ["addons/day_night_cycle/hud/a.gd", "docs/b.gd", "tests/engine/c.gd"];
        let others =
            ["tests/addons/day_night_cycle/hud/a.gd", "target/scratch/c.gd", "tests/d.tscn"];
        for file in own.iter().chain(&others) {
            files::write(&root.path().join(file), "").unwrap();
        }
        assert_eq!(own_files(root.path(), &["gd"]).unwrap(), own.map(PathBuf::from));
    }
}
