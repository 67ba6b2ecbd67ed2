//! `cargo xtask build`.

use anyhow::Result;

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::{files, project};

pub fn build(checkout: &Checkout) -> Result<()> {
    let destination = checkout.addon().join(project::library_in_addon());
    files::copy(&cargo::build_library(checkout, Profile::Release)?, &destination)?;
    println!("{}", destination.display());
    Ok(())
}
