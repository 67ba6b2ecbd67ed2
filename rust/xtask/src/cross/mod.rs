//! Builds for a [`Target`] in such a way that the library runs on its oldest system.

mod linker;
mod toolchain;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{self, EXTENSION_PACKAGE};
use crate::checkout::Checkout;
use crate::process;
use crate::target::Target;
use linker::Linker;
use toolchain::Toolchain;

/// Cargo, set up for one target. Making it gets the tools that are missing.
pub struct CrossCargo<'a> {
    checkout: &'a Checkout,
    target: Target,
    toolchain: Toolchain,
    linker: Linker,
}

impl<'a> CrossCargo<'a> {
    pub fn new(checkout: &'a Checkout, target: Target) -> Result<Self> {
        let linker = Linker::find_or_install(target)
            .with_context(|| format!("getting a linker for {target}"))?;
        Ok(Self { linker, ..Self::without_linker(checkout, target)? })
    }

    /// Sets up only the compiler, which is enough for a type check.
    pub fn without_linker(checkout: &'a Checkout, target: Target) -> Result<Self> {
        let toolchain = Toolchain::find_or_install(target)?;
        Ok(Self { checkout, target, toolchain, linker: Linker::default() })
    }

    /// Returns the path of the release library.
    pub fn build_library(&self) -> Result<PathBuf> {
        let mut build = match &self.linker.zigbuild {
            Some((program, target)) => self.command_of(program.clone(), &["zigbuild"], target)?,
            None => self.command(&["build"])?,
        };
        build.args(["--release", "--package", EXTENSION_PACKAGE]);
        cargo::pick_features(&mut build, self.target.features());
        cargo::library_built_by(&mut build, self.target.library_extension())
    }

    /// Runs clippy for the target, and fails on a warning too.
    pub fn check_types(&self) -> Result<()> {
        let mut clippy = self.command(&["clippy", "--package", EXTENSION_PACKAGE])?;
        cargo::pick_features(&mut clippy, self.target.features());
        process::run(clippy.args(["--", "--deny", "warnings"]))
    }

    pub fn command(&self, arguments: &[&str]) -> Result<Command> {
        self.command_of(self.toolchain.cargo.clone(), arguments, self.target.triple())
    }

    fn command_of(&self, program: PathBuf, arguments: &[&str], target: &str) -> Result<Command> {
        let mut command = cargo::command_of(program, self.checkout, arguments);
        command.args(["--target", target]);
        self.toolchain.configure(&mut command, self.checkout, self.target)?;
        command.envs(self.linker.variables.iter().cloned());
        let flags = [toolchain::flags(self.target), &self.linker.flags].join(" ");
        command.env(linker::cargo_variable(self.target, "RUSTFLAGS"), flags.trim());
        // Cargo would take these instead of the target's.
        command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        let folders = self.toolchain.programs.iter().chain(&self.linker.programs);
        process::prepend_to_path(&mut command, folders)?;
        Ok(command)
    }
}
