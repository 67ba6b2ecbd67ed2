//! `cargo xtask build`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::cross::CrossCargo;
use crate::target::{Edition, Target};
use crate::{files, inspect};

#[derive(Args)]
pub struct Options {
    /// Build for these, and check that each library suits its oldest system. Without it, the
    /// library is for this machine and later systems
    #[arg(long, value_delimiter = ',', value_name = "TARGETS")]
    target: Vec<Target>,
    /// Also build the library for export templates that lack some of Godot's classes
    #[arg(long)]
    trimmed: bool,
}

pub fn run(checkout: &Checkout, options: &Options) -> Result<()> {
    match options.target.as_slice() {
        [] => build_for_host(checkout, options.trimmed),
        targets => build_for(checkout, targets, options.trimmed),
    }
}

pub fn build_for_host(checkout: &Checkout, with_trimmed: bool) -> Result<()> {
    let host = Target::host()?;
    for edition in editions(&checkout.addon(), host, with_trimmed) {
        let library = cargo::build_edition(checkout, Profile::Release, host.features(edition))?;
        let destination = checkout.addon().join(host.library_in_addon(edition));
        files::copy(&library, &destination)?;
        println!("{}", destination.display());
    }
    Ok(())
}

pub fn build_for(checkout: &Checkout, targets: &[Target], with_trimmed: bool) -> Result<()> {
    // A missing tool is named at once, and not after several builds.
    let builders: Vec<_> =
        targets.iter().map(|&target| CrossCargo::new(checkout, target)).collect::<Result<_>>()?;
    for (&target, builder) in targets.iter().zip(builders) {
        for edition in editions(&checkout.addon(), target, with_trimmed) {
            install(checkout, builder.build_library(edition)?, target, edition)?;
        }
    }
    Ok(())
}

/// A library that fails its check leaves the addon as it was.
fn install(checkout: &Checkout, built: PathBuf, target: Target, edition: Edition) -> Result<()> {
    let library = files::read(&built)?;
    let summary = inspect::check(&library, target)
        .with_context(|| format!("checking {}", built.display()))?;
    let destination = checkout.addon().join(target.library_in_addon(edition));
    files::write(&destination, library)?;
    println!("{}\n  {summary}", destination.display());
    Ok(())
}

/// A trimmed library that is in the addon already must not fall behind the standard one.
fn editions(addon: &Path, target: Target, with_trimmed: bool) -> Vec<Edition> {
    let is_due = |edition: &Edition| {
        with_trimmed
            || *edition == Edition::Standard
            || addon.join(target.library_in_addon(*edition)).is_file()
    };
    target.editions().iter().copied().filter(is_due).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trimmed_library_is_built_on_request_and_then_kept_current() {
        let (addon, target) = (tempfile::tempdir().unwrap(), Target::LinuxArm64);
        assert_eq!(editions(addon.path(), target, false), [Edition::Standard]);
        assert_eq!(editions(addon.path(), target, true), target.editions());
        files::write(&addon.path().join(target.library_in_addon(Edition::Trimmed)), "").unwrap();
        assert_eq!(editions(addon.path(), target, false), target.editions());
    }
}
