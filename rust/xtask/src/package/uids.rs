//! The addon's `.uid` files. Without them each project would make up its own ids, and a scene
//! would lose its scripts and shaders on moving to another.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cargo::{self, Profile};
use crate::checkout::{ADDON, Checkout};
use crate::engine::Engine;
use crate::files;
use crate::project::Project;

/// Files that have no room for an id inside them.
const IDENTIFIED_EXTENSIONS: &[&str] = &["gd", "gdextension", "gdshader", "gdshaderinc"];

#[derive(Debug, PartialEq)]
struct Survey {
    missing: Vec<PathBuf>,
    orphaned: Vec<PathBuf>,
}

pub fn check(addon: &Path) -> Result<()> {
    let Survey { missing, orphaned } = survey(addon)?;
    ensure!(missing.is_empty(), "the addon lacks {missing:?}: run `cargo xtask uids`");
    ensure!(orphaned.is_empty(), "no file owns {orphaned:?}: run `cargo xtask uids`");
    Ok(())
}

/// Has Godot make the missing ones, and removes those of files that are gone.
pub fn update(checkout: &Checkout) -> Result<()> {
    let addon = checkout.addon();
    let Survey { missing, orphaned } = survey(&addon)?;
    for file in &orphaned {
        fs::remove_file(addon.join(file))?;
        println!("removed {}", file.display());
    }
    if missing.is_empty() {
        return Ok(());
    }
    let project = Project::empty()?;
    let library = cargo::build_library(checkout, Profile::Debug)?;
    project.prepare(checkout, &Engine::new(checkout)?, &library)?;
    for file in &missing {
        files::copy(&project.folder.join(ADDON).join(file), &addon.join(file))?;
        println!("added {}", file.display());
    }
    Ok(())
}

fn survey(addon: &Path) -> Result<Survey> {
    let all = files::list(addon)?;
    let with = |extensions| all.iter().filter(move |file| files::has_extension(file, extensions));
    let wanted: BTreeSet<_> =
        with(IDENTIFIED_EXTENSIONS).map(|file| file.with_added_extension("uid")).collect();
    let present: BTreeSet<_> = with(&["uid"]).cloned().collect();
    Ok(Survey {
        missing: wanted.difference(&present).cloned().collect(),
        orphaned: present.difference(&wanted).cloned().collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scripts_and_shaders_need_one_each_and_nothing_else_does() {
        let addon = tempfile::tempdir().unwrap();
        for name in ["a.gd", "a.gd.uid", "b.gdshaderinc", "c.tres", "gone.gd.uid"] {
            files::write(&addon.path().join(name), "").unwrap();
        }
        let expected = Survey {
            missing: vec!["b.gdshaderinc.uid".into()],
            orphaned: vec!["gone.gd.uid".into()],
        };
        assert_eq!(survey(addon.path()).unwrap(), expected);
    }
}
