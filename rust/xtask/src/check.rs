//! `cargo xtask check`.

use anyhow::{Context, Result};
use clap::Args;

use crate::checkout::Checkout;
use crate::cross::CrossCargo;
use crate::target::Target;

#[derive(Args)]
pub struct Options {
    #[arg(default_values = ["web", "web-threads", "android-arm64", "android-x86_64", "ios-arm64"])]
    targets: Vec<Target>,
}

pub fn run(checkout: &Checkout, options: &Options) -> Result<()> {
    for &target in &options.targets {
        let cross = CrossCargo::without_linker(checkout, target)?;
        cross.check_types().with_context(|| format!("checking {target}"))?;
        println!("{target}\n  ok");
    }
    Ok(())
}
