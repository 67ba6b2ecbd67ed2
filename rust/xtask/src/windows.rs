//! `cargo xtask windows`: builds for Windows on Linux, and runs the engine-free tests under Wine.

use anyhow::{Context, Result, ensure};

use crate::cargo::EXTENSION_PACKAGE;
use crate::checkout::Checkout;
use crate::cross::CrossCargo;
use crate::target::Target;
use crate::tools::wine::Wine;
use crate::{process, release};

pub fn run(checkout: &Checkout) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this needs Linux: on Windows, run `cargo xtask build`");
    release::build_for(checkout, &[Target::WindowsX86_64])?;

    let (cross, wine) =
        (CrossCargo::new(checkout, Target::WindowsX86_64)?, Wine::new(checkout, None)?);
    let mut test = cross.command(&["test", "--no-fail-fast", "--workspace"])?;
    test.args(["--exclude", EXTENSION_PACKAGE, "--exclude", "xtask", "--", "--format=terse"]);
    test.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", &wine.program);
    process::run(wine.configure(&mut test)).context("testing under Wine")?;

    process::run(&mut cross.command(&["check", "--all-targets", "--package", "xtask"])?)
        .context("checking xtask for Windows")
}
