//! Keeps the addon's licence files true.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::cargo::{self, EXTENSION_PACKAGE};
use crate::checkout::{ADDON, Checkout};
use crate::target::Target;
use crate::{files, process};

const NOTICES: &str = "THIRD_PARTY_NOTICES.md";

pub fn check(checkout: &Checkout) -> Result<()> {
    let licence = files::read(&checkout.root.join("LICENSE"))?;
    let copy = files::read(&checkout.addon().join("LICENSE"))?;
    ensure!(copy == licence, "{ADDON}/LICENSE differs from LICENSE");

    let mut command = cargo::command(checkout, &["tree", "--package", EXTENSION_PACKAGE]);
    command.args(["--edges", "normal,no-proc-macro", "--prefix", "none", "--no-dedupe"]);
    command.arg("--all-features");
    for target in Target::value_variants() {
        command.args(["--target", target.triple()]);
    }
    let tree = process::output(&mut command)?;
    let missing = unnamed_crates(&tree, &files::read_text(&checkout.addon().join(NOTICES))?);
    ensure!(missing.is_empty(), "{ADDON}/{NOTICES} does not name {missing:?}");
    Ok(())
}

/// In `cargo tree`, a crate from a registry is a bare name and version. Ours also have a path.
fn unnamed_crates<'a>(tree: &'a str, notices: &str) -> BTreeSet<&'a str> {
    tree.lines()
        .filter(|line| !line.contains('(') || line.contains("://"))
        .filter_map(|line| line.split(' ').next())
        .filter(|name| !notices.contains(&format!("`{name}`")))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_foreign_crate_needs_its_whole_name() {
        let tree = "cycle v0.1.0 (/game/cycle)\nserde v1.0.1\nserde_json v1.0.1\n\
                    fork v0.1.0 (https://a.example/fork#1f)";
        assert_eq!(unnamed_crates(tree, "`serde_json`"), ["fork", "serde"].into());
    }
}
