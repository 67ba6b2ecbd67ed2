//! `cargo xtask test`.

mod kind;
mod launch;
mod package;
mod platforms;
mod rust;
mod specimens;
mod suite;
mod suite_jobs;
mod tally;
mod verdict;
mod workers;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use crate::cargo::{self, Profile};
use crate::checkout::{ADDON, Checkout};
use crate::engine::{DEFAULT_TIMEOUT_SECONDS, Engine, Screen};
use crate::project::{self, Project};
use kind::Kind;
use specimens::Specimen;
use suite::Suite;
use tally::Tally;
use workers::{Job, Workers};

#[derive(Args)]
pub struct Options {
    /// Run the tests whose full name contains this, as in engine/test_sun::test_noon
    filter: Option<String>,
    /// Run these kinds of test alone
    #[arg(long, value_delimiter = ',', value_name = "KINDS")]
    only: Vec<Kind>,
    /// Run the rust and engine kinds alone, which take a minute or two
    #[arg(long, conflicts_with = "only")]
    quick: bool,
    /// How many suites run at once. By default, one for each processor
    #[arg(long)]
    jobs: Option<NonZeroUsize>,
    /// The time that one suite may take
    #[arg(long, default_value_t = DEFAULT_TIMEOUT_SECONDS)]
    timeout_seconds: u64,
    /// Test the libraries in this zip, in place of a debug library
    #[arg(long, value_name = "FILE")]
    zip: Option<PathBuf>,
    #[command(flatten)]
    platforms: platforms::Options,
}

pub fn run(checkout: &Checkout, options: &Options) -> Result<()> {
    let filter = options.filter.as_deref();
    let kinds = match options.only.as_slice() {
        [] if options.quick => Kind::QUICK.to_vec(),
        [] => Kind::usual(),
        picked => picked.to_vec(),
    };
    let plan_platforms = || platforms::Plan::new(&options.platforms, options.zip.as_deref());
    let plan = kinds.contains(&Kind::Platforms).then(plan_platforms).transpose()?;
    let mut batches = Vec::new();
    for &kind in &kinds {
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
    if !batches.is_empty() || !specimens.is_empty() {
        run_in_godot(checkout, options, batches, &specimens, plan, &mut tally)?;
    }
    tally.conclude()
}

fn run_in_godot(
    checkout: &Checkout,
    options: &Options,
    mut batches: Vec<(Kind, Vec<Suite>)>,
    specimens: &[&Specimen],
    plan: Option<platforms::Plan>,
    tally: &mut Tally,
) -> Result<()> {
    let mut engine = Engine::new(checkout)?;
    engine.timeout = Duration::from_secs(options.timeout_seconds);
    let count = options.jobs.map_or_else(thread::available_parallelism, Ok)?;
    let mut workers = Workers::new(checkout, &engine, count)?;
    // One of these must end within two seconds, so nothing runs beside them.
    if !specimens.is_empty() {
        specimens::run(checkout, &engine, specimens, tally)?;
        tally.print_news();
    }
    if let Some((_, suites)) = batches.extract_if(.., |it| it.0 == Kind::Platforms).next()
        && let Some(plan) = plan
    {
        plan.run(checkout, &engine, &suites, &mut workers, tally)?;
    }
    if batches.is_empty() {
        return Ok(());
    }

    let unpacked = Project::empty()?;
    let library = match &options.zip {
        Some(zip) => {
            unpacked.unpack_addon(zip)?;
            unpacked.folder.join(ADDON).join(project::library_in_addon()?)
        }
        None => cargo::build_library(checkout, Profile::Debug)?,
    };
    let (packaged, others): (Vec<_>, Vec<_>) = batches.iter().partition(|it| it.0 == Kind::Package);
    let projects: Vec<_> = others
        .iter()
        .map(|(kind, _)| suite_jobs::project_for(checkout, *kind))
        .collect::<Result<_>>()?;
    let imports = projects.iter().map(|project| {
        Job::new(Screen::Headless, |launcher, _| {
            project.prepare(checkout, launcher.engine, &library)
        })
    });
    workers.run(imports.collect(), tally)?;

    let mut jobs = Vec::new();
    for ((kind, suites), project) in others.into_iter().zip(&projects) {
        jobs.extend(suites.iter().flat_map(|suite| suite_jobs::of(*kind, project, suite)));
    }
    for (_, suites) in packaged {
        jobs.extend(package::jobs(options.zip.as_deref(), &library, suites));
    }
    workers.run(jobs, tally)
}
