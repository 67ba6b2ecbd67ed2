//! Proves the harness in the real engine, on the suites in tests/harness/specimens.

use std::time::Duration;

use anyhow::Result;

use super::launch::{FIXED_FPS, IN_GAME};
use super::tally::Tally;
use super::verdict::{self, Outcome, Verdict};
use crate::checkout::Checkout;
use crate::engine::{Engine, Screen};
use crate::project::Project;
use crate::run::Run;

const LABEL: &str = "harness";
const HANG_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Specimen {
    name: &'static str,
    expected: Expected,
}

enum Expected {
    AllPass,
    /// Every test fails, and the run around them is sound.
    EachFails,
    /// The run as a whole fails, with this in the reason.
    RunFails(&'static str),
}

const SPECIMENS: &[Specimen] = &[
    Specimen { name: "sound", expected: Expected::AllPass },
    Specimen { name: "faulty", expected: Expected::EachFails },
    Specimen { name: "leaking", expected: Expected::RunFails("leaked") },
    Specimen { name: "quitting", expected: Expected::RunFails("did not reach its end") },
    Specimen { name: "hanging", expected: Expected::RunFails("timed out") },
    Specimen { name: "empty", expected: Expected::RunFails("no test_ method") },
    Specimen { name: "uncompilable", expected: Expected::RunFails("does not compile") },
    Specimen { name: "other_renderer", expected: Expected::RunFails("the renderer is") },
];

pub fn find(filter: Option<&str>) -> Vec<&'static Specimen> {
    let filter = filter.unwrap_or_default();
    SPECIMENS.iter().filter(|it| format!("{LABEL}::{}", it.name).contains(filter)).collect()
}

pub fn run(
    checkout: &Checkout,
    engine: &Engine,
    specimens: &[&Specimen],
    tally: &mut Tally,
) -> Result<()> {
    tally.note(LABEL);
    let project = Project::scratch_copy(checkout, &checkout.tests())?;
    for Specimen { name, expected } in specimens {
        let mut command = engine.command(&project.folder, Screen::Headless)?;
        command.args(IN_GAME).args(FIXED_FPS);
        command.arg("--").arg(format!("res://harness/specimens/{name}.gd"));
        let run = match *name {
            "hanging" => Run::within(HANG_TIMEOUT, &mut command)?,
            "other_renderer" => engine.run(command.env("TEST_RENDERER", "none_such"))?,
            _ => engine.run(&mut command)?,
        };
        let problems = expected.surprises(&verdict::judge(&run));
        let output = run.log.lines().map(str::to_owned).collect();
        tally.add(LABEL, &Outcome { name: (*name).into(), problems, output });
    }
    Ok(())
}

impl Expected {
    fn surprises(&self, verdict: &Verdict) -> Vec<String> {
        let run_problems = &verdict.outside_tests.problems;
        let tests_should_pass = match self {
            Self::AllPass => true,
            Self::EachFails => false,
            Self::RunFails(reason) if run_problems.iter().any(|it| it.contains(reason)) => {
                return Vec::new();
            }
            Self::RunFails(reason) => return vec![format!("no \"{reason}\" in {run_problems:?}")],
        };
        verdict
            .tests
            .iter()
            .filter(|test| test.problems.is_empty() != tests_should_pass)
            .map(|test| format!("{} has the problems {:?}", test.name, test.problems))
            .chain(run_problems.iter().cloned())
            .collect()
    }
}
