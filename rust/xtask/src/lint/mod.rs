//! `cargo xtask lint` and `cargo xtask format`.

mod gdscript;
mod imports;
mod notices;
mod oldest_godot;
mod types;

use std::process::Command;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use crate::cargo::{self, EXTENSION_PACKAGE};
use crate::checkout::Checkout;
use crate::package::uids;
use crate::{files, process, tools};

#[derive(Args)]
pub struct Options {
    /// Run these checks alone
    #[arg(long, value_delimiter = ',', value_name = "CHECKS")]
    only: Vec<Check>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Check {
    /// The layout of Rust code
    Rustfmt,
    /// The layout of GDScript
    Gdformat,
    /// The style of GDScript
    Gdlint,
    /// The addon's notices name every crate in the library
    Notices,
    /// No Rust modules import each other in a loop
    Imports,
    /// Each script and shader of the addon has its .uid file
    Uids,
    /// Scripts and shaders use nothing that Godot 4.4 lacks
    Oldest,
    /// The GitHub workflows
    Actionlint,
    /// Rust's lints, with warnings denied
    Clippy,
    /// Godot compiles the addon's and the demo's scripts, and all their declarations have a type
    Types,
}

/// Goes on after a failure, so that one run shows all there is to mend.
pub fn run(checkout: &Checkout, options: &Options) -> Result<()> {
    let checks = if options.only.is_empty() { Check::value_variants() } else { &options.only };
    let mut failed = Vec::new();
    for check in checks {
        let name = format!("{check:?}").to_lowercase();
        println!("{name}");
        let result = match check {
            Check::Rustfmt => rustfmt(checkout, &["--check"]),
            Check::Gdformat => gdscript::run(checkout, "gdformat", &["--check"]),
            Check::Gdlint => gdscript::run(checkout, "gdlint", &[]),
            Check::Notices => notices::check(checkout),
            Check::Imports => imports::check(checkout),
            Check::Uids => uids::check(&checkout.addon()),
            Check::Oldest => oldest_godot::check(checkout),
            Check::Actionlint => actionlint(checkout),
            Check::Clippy => clippy(checkout),
            Check::Types => types::check(checkout),
        };
        match result {
            Ok(()) => println!("  ok"),
            Err(error) => {
                println!("  FAIL  {error:#}");
                failed.push(name);
            }
        }
    }
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(())
}

pub fn format(checkout: &Checkout) -> Result<()> {
    rustfmt(checkout, &[])?;
    gdscript::run(checkout, "gdformat", &[])
}

fn rustfmt(checkout: &Checkout, arguments: &[&str]) -> Result<()> {
    process::run(cargo::command(checkout, &["fmt", "--all"]).args(arguments))
}

fn actionlint(checkout: &Checkout) -> Result<()> {
    let workflows = files::matching(&checkout.root, ".github/workflows/*.yml");
    ensure!(!workflows.is_empty(), "found no workflow");
    process::run(Command::new(tools::actionlint::find_or_install()?).args(workflows))
}

/// In the same two parts as the tests. Cargo then picks the same features, and so shares their
/// build scripts, of which `godot`'s is the slow one.
fn clippy(checkout: &Checkout) -> Result<()> {
    let parts: [&[_]; 2] = [&["--workspace", "--exclude"], &["--package"]];
    let [others, extension] = parts.map(|part| {
        let mut command = cargo::command(checkout, &["clippy", "--all-targets", "--keep-going"]);
        process::run(command.args(part).args([EXTENSION_PACKAGE, "--", "--deny", "warnings"]))
    });
    others.and(extension)
}
