//! A Rust that can compile for a target.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::checkout::Checkout;
use crate::target::{System, Target};
use crate::tools::conda;
use crate::{cargo, process};

/// The web needs unstable options, which change from one version to the next.
const PINNED_VERSION: &str = "1.95.0";

pub struct Toolchain {
    pub cargo: PathBuf,
    /// The folder of the pinned Rust, if that is in use.
    pub programs: Option<PathBuf>,
    builds_std: bool,
}

impl Toolchain {
    /// The user's, if it has the target's standard library or its source. Otherwise the pinned one.
    pub fn find_or_install(target: Target) -> Result<Self> {
        if target.system() == System::Web {
            return Self::pinned().context("getting Rust for the web");
        }
        let triple = target.triple();
        let sysroot = process::output(Command::new("rustc").args(["--print", "sysroot"]))?;
        let has = |part| Path::new(&sysroot).join("lib/rustlib").join(part).is_dir();
        if has(triple) || has("src/rust/library") {
            return Ok(Self { cargo: cargo::program(), programs: None, builds_std: !has(triple) });
        }
        Self::pinned().with_context(|| {
            format!("Rust's library for {target} is missing: run `rustup target add {triple}`")
        })
    }

    fn pinned() -> Result<Self> {
        let programs = conda::provide(&[("rust", PINNED_VERSION), ("rust-src", PINNED_VERSION)])?;
        Ok(Self { cargo: programs.join("cargo"), programs: Some(programs), builds_std: true })
    }

    pub fn configure(
        &self,
        cargo: &mut Command,
        checkout: &Checkout,
        target: Target,
    ) -> Result<()> {
        cargo.env("CARGO", &self.cargo);
        if self.programs.is_some() {
            // Two toolchains would rebuild each other's build scripts.
            cargo.env("CARGO_TARGET_DIR", checkout.output_folder("pinned-rust")?);
            // `cargo run` puts the user's compiler there, which would load in place of this one
            // if they have the same version.
            cargo.env_remove("LD_LIBRARY_PATH");
        }
        if self.builds_std {
            cargo.env("RUSTC_BOOTSTRAP", "1");
            cargo.args(match target.system() {
                System::Web => ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="],
                _ => ["-Zbuild-std=std,panic_unwind", "-Zbuild-std-features=panic-unwind"],
            });
        }
        Ok(())
    }
}

/// Godot's templates for the web are built without exceptions, so a panic there can't unwind.
pub fn flags(target: Target) -> &'static str {
    match target {
        Target::Web => "-Cpanic=abort",
        Target::WebThreads => "-Cpanic=abort -Ctarget-feature=+atomics",
        _ => "",
    }
}
