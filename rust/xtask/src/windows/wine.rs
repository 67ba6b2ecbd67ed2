//! Has cargo run Windows test programs under Wine.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::checkout::Checkout;
use crate::tools::system;
use crate::{files, process};

/// Rust's standard library imports this, which Debian 12's Wine lacks. The older name does the same.
const RANDOM_FORWARDER: &str = "LIBRARY bcryptprimitives.dll
EXPORTS
ProcessPrng = advapi32.SystemFunction036
";

pub fn run_tests_of(cargo: &mut Command, checkout: &Checkout, compiler: &Path) -> Result<()> {
    let wine = system::require(&system::WINE)?;
    let fallbacks = checkout.output_folder("wine/fallbacks")?;
    files::write(&fallbacks.join("forwarder.def"), RANDOM_FORWARDER)?;
    let mut link = Command::new(compiler);
    link.args(["-shared", "forwarder.def", "-o", "bcryptprimitives.dll"]);
    process::run(link.current_dir(&fallbacks))?;

    cargo.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", wine);
    // Wine searches its own libraries before WINEPATH.
    cargo.env("WINEPATH", fallbacks).env("WINEPREFIX", checkout.output_folder("wine/prefix")?);
    // Without these a new prefix offers to download .NET and a browser.
    process::run(cargo.env("WINEDLLOVERRIDES", "mscoree=;mshtml=").env("WINEDEBUG", "fixme-all"))
}
