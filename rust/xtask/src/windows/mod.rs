//! `cargo xtask windows`: builds for Windows on Linux, and checks what can be checked there.

mod dll;
mod wine;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo::{self, EXTENSION_PACKAGE};
use crate::checkout::Checkout;
use crate::tools::system;
use crate::{files, process};

const TARGET: &str = "x86_64-pc-windows-gnu";
const LIBRARY_IN_ADDON: &str = "bin/day_night_cycle.x86_64.dll";

pub fn run(checkout: &Checkout) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this needs Linux: on Windows, run `cargo xtask build`");
    let cross = CrossCargo::new(checkout)?;
    let compiler = system::require(&system::MINGW)?;

    let mut build = cross.command(&["build", "--release", "--package", EXTENSION_PACKAGE]);
    let library = files::read(&cargo::library_built_by(&mut build, ".dll")?)?;
    let imports = dll::check(&library).context("checking the DLL")?;
    let destination = checkout.addon().join(LIBRARY_IN_ADDON);
    files::write(&destination, library)?;
    println!("{}\n  exports {}", destination.display(), dll::ENTRY_SYMBOL);
    println!("  imports {}", imports.join(", "));

    let mut test = cross.command(&["test", "--no-fail-fast", "--workspace"]);
    test.args(["--exclude", EXTENSION_PACKAGE, "--exclude", "xtask", "--", "--format=terse"]);
    wine::run_tests_of(&mut test, checkout, &compiler).context("testing under Wine")?;

    process::run(&mut cross.command(&["check", "--all-targets", "--package", "xtask"]))
        .context("checking xtask for Windows")
}

struct CrossCargo<'a> {
    checkout: &'a Checkout,
    /// A toolchain that rustup does not manage may have only the source of the standard library.
    builds_std: bool,
}

impl<'a> CrossCargo<'a> {
    fn new(checkout: &'a Checkout) -> Result<Self> {
        let sysroot = process::output(Command::new("rustc").args(["--print", "sysroot"]))?;
        let has = |part| Path::new(&sysroot).join("lib/rustlib").join(part).is_dir();
        ensure!(
            has(TARGET) || has("src/rust/library"),
            "Rust's library for Windows is missing: run `rustup target add {TARGET}`"
        );
        Ok(Self { checkout, builds_std: !has(TARGET) })
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = cargo::command(self.checkout, arguments);
        command.args(["--target", TARGET]);
        if self.builds_std {
            command.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind");
        }
        command
    }
}
