//! `cargo xtask test`.

mod launch;
mod package;
mod rust;
mod specimens;
mod suite;
mod tally;
mod verdict;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::checkout::Checkout;
use crate::engine::{DEFAULT_TIMEOUT_SECONDS, Engine};
use launch::Launcher;
use tally::Tally;

#[derive(Args)]
pub struct Options {
    /// Run the tests whose full name contains this, as in engine/test_sun::test_noon
    filter: Option<String>,
    /// Run these kinds of test alone
    #[arg(long, value_delimiter = ',', value_name = "KINDS")]
    only: Vec<Kind>,
    /// The time that one suite may take
    #[arg(long, default_value_t = DEFAULT_TIMEOUT_SECONDS)]
    timeout_seconds: u64,
    /// The zip for the package tests, in place of one made with the debug library
    #[arg(long, value_name = "FILE")]
    zip: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// The crates' own tests
    Rust,
    /// Faulty suites, which the harness must fail
    Harness,
    /// Headless, at a fixed 60 frames a second
    Engine,
    /// Headless, in real time
    Network,
    /// In a window, on each renderer
    Render,
    /// Inside the editor
    Editor,
    /// In a window, in the demo project
    Demo,
    /// From the zip, in a new project and in a game exported from that
    Package,
}

impl Kind {
    /// The folder of its suites under tests/.
    fn folder(self) -> Option<&'static str> {
        match self {
            Self::Rust | Self::Harness => None,
            Self::Engine => Some("engine"),
            Self::Network => Some("network"),
            Self::Render => Some("render"),
            Self::Editor => Some("editor"),
            Self::Demo => Some("demo"),
            Self::Package => Some("package"),
        }
    }
}

pub fn run(checkout: &Checkout, options: &Options) -> Result<()> {
    let filter = options.filter.as_deref();
    let kinds = if options.only.is_empty() { Kind::value_variants() } else { &options.only };
    let mut batches = Vec::new();
    for &kind in kinds {
        let Some(folder) = kind.folder() else { continue };
        let suites = suite::find(&checkout.tests(), folder, filter)?;
        if !suites.is_empty() {
            batches.push((kind, suites));
        }
    }
    let specimens = if kinds.contains(&Kind::Harness) { specimens::find(filter) } else { vec![] };

    let mut tally = Tally::default();
    if kinds.contains(&Kind::Rust) {
        rust::run(checkout, filter, &mut tally)?;
    }
    if batches.is_empty() && specimens.is_empty() {
        return tally.conclude();
    }
    let mut engine = Engine::new(checkout)?;
    engine.timeout = Duration::from_secs(options.timeout_seconds);
    if !specimens.is_empty() {
        specimens::run(checkout, &engine, &specimens, &mut tally)?;
    }
    let launcher = Launcher::new(checkout, &engine);
    for (kind, suites) in &batches {
        match kind {
            Kind::Package => package::run(&launcher, options.zip.as_deref(), suites, &mut tally)?,
            _ => launcher.run(*kind, suites, &mut tally)?,
        }
    }
    tally.conclude()
}
