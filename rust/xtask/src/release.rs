//! `cargo xtask build`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::cross::CrossCargo;
use crate::target::Target;
use crate::{files, inspect};

#[derive(Args)]
pub struct Options {
    /// Build for these, and check that each library suits its oldest system. Without it, the
    /// library is for this machine and later systems
    #[arg(long, value_delimiter = ',', value_name = "TARGETS")]
    target: Vec<Target>,
}

pub fn run(checkout: &Checkout, options: &Options) -> Result<()> {
    match options.target.as_slice() {
        [] => build_for_host(checkout),
        targets => build_for(checkout, targets),
    }
}

pub fn build_for_host(checkout: &Checkout) -> Result<()> {
    let library = cargo::build_library(checkout, Profile::Release)?;
    let destination = checkout.addon().join(Target::host()?.library_in_addon());
    files::copy(&library, &destination)?;
    println!("{}", destination.display());
    Ok(())
}

pub fn build_for(checkout: &Checkout, targets: &[Target]) -> Result<()> {
    // A missing tool is named at once, and not after several builds.
    let builders: Vec<_> =
        targets.iter().map(|&target| CrossCargo::new(checkout, target)).collect::<Result<_>>()?;
    for (&target, builder) in targets.iter().zip(builders) {
        install(checkout, builder.build_library()?, target)?;
    }
    Ok(())
}

/// A library that fails its check leaves the addon as it was.
fn install(checkout: &Checkout, built: PathBuf, target: Target) -> Result<()> {
    let library = files::read(&built)?;
    let summary = inspect::check(&library, target)
        .with_context(|| format!("checking {}", built.display()))?;
    let destination = checkout.addon().join(target.library_in_addon());
    files::write(&destination, library)?;
    println!("{}\n  {summary}", destination.display());
    Ok(())
}
