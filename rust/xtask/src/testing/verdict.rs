//! Judges a suite by its log, in which the harness (tests/harness) marks each test with `@@` lines.

use std::cmp::Reverse;

use crate::log::{self, Complaint, PROBE_ATLAS_LEAK};
use crate::run::Run;

/// A test's result, or that of the run around the tests.
#[derive(Debug, Default)]
pub struct Outcome {
    pub name: String,
    pub problems: Vec<String>,
    /// What it logged, apart from the harness's own lines.
    pub output: Vec<String>,
}

#[derive(Debug)]
pub struct Verdict {
    pub tests: Vec<Outcome>,
    pub outside_tests: Outcome,
}

/// The part of the log that belongs to one test, or to none.
#[derive(Default)]
struct Section<'a> {
    outcome: Outcome,
    expected: Vec<(Complaint, &'a str)>,
    /// Any number of errors with one of these may be logged.
    allowed_errors: Vec<&'a str>,
    has_asserted: bool,
}

pub fn judge(run: &Run) -> Verdict {
    let mut tests = Vec::new();
    let mut outside = Section::default();
    let mut current: Option<Section> = None;
    let mut is_finished = false;
    let mut has_drawn_probes = false;

    for line in run.log.lines() {
        if is_finished && has_drawn_probes && line == PROBE_ATLAS_LEAK {
            continue;
        }
        let section = current.as_mut().unwrap_or(&mut outside);
        let Some(mark) = line.strip_prefix("@@ ") else {
            section.outcome.output.push(line.to_owned());
            continue;
        };
        match mark.split_once(' ').unwrap_or((mark, "")) {
            ("asserted", _) => section.has_asserted = true,
            ("expect-error", fragment) => section.expected.push((Complaint::Error, fragment)),
            ("expect-warning", fragment) => section.expected.push((Complaint::Warning, fragment)),
            ("allow-errors", fragment) => section.allowed_errors.push(fragment),
            ("probe-atlas", _) => has_drawn_probes = true,
            ("fail", problem) => section.outcome.problems.push(problem.to_owned()),
            ("begin", name) => {
                tests.extend(current.take().map(Section::cut_short));
                current.insert(Section::default()).outcome.name = name.to_owned();
            }
            ("end", _) => tests.extend(current.take().map(Section::end_test)),
            ("finished", _) => is_finished = true,
            _ => section.outcome.problems.push(format!("unknown harness line: {line}")),
        }
    }
    tests.extend(current.map(Section::cut_short));

    let mut outside_tests = outside.close();
    outside_tests.name = "(outside the tests)".into();
    outside_tests.problems.extend(run.bad_ending.clone());
    if !is_finished {
        outside_tests.problems.push("the suite did not reach its end".into());
    } else if tests.is_empty() {
        outside_tests.problems.push("no test ran".into());
    }
    Verdict { tests, outside_tests }
}

impl Section<'_> {
    fn end_test(self) -> Outcome {
        let checks_something = self.has_asserted || !self.expected.is_empty();
        let mut outcome = self.close();
        if !checks_something && outcome.problems.is_empty() {
            outcome.problems.push("the test asserts nothing".into());
        }
        outcome
    }

    fn cut_short(mut self) -> Outcome {
        self.outcome.problems.push("the test did not reach its end".into());
        self.close()
    }

    /// Pairs each expectation with one complaint. What is left on either side is a problem.
    fn close(mut self) -> Outcome {
        let Outcome { problems, output, .. } = &mut self.outcome;
        let mut complaints: Vec<_> =
            output.iter().filter_map(|line| Some((log::classify(line)?, line))).collect();
        // Longest first, or "month" could take the only line that "month is 13" matches.
        self.expected.sort_by_key(|(_, fragment)| Reverse(fragment.len()));
        for (kind, fragment) in self.expected {
            match complaints.iter().position(|(is, line)| *is == kind && line.contains(fragment)) {
                Some(index) => drop(complaints.remove(index)),
                None => problems.push(format!("missing from the log: {kind:?} \"{fragment}\"")),
            }
        }
        let is_allowed = |line: &str| self.allowed_errors.iter().any(|it| line.contains(it));
        complaints.retain(|(kind, line)| *kind != Complaint::Error || !is_allowed(line));
        problems
            .extend(complaints.iter().map(|(_, line)| format!("unexpected in the log: {line}")));
        self.outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problems_of(log: &str) -> Vec<String> {
        let verdict = judge(&Run { log: log.into(), bad_ending: None });
        verdict.tests.into_iter().chain([verdict.outside_tests]).flat_map(|o| o.problems).collect()
    }

    fn problems_of_test(body: &str) -> Vec<String> {
        problems_of(&format!("@@ begin a\n{body}\n@@ end \n@@ finished \n"))
    }

    #[test]
    fn an_assertion_or_a_met_expectation_passes() {
        for body in [
            "@@ asserted \nsome output",
            "@@ expect-error month\nERROR: month is 13\n   at: set_month",
            "WARNING: no light\n@@ expect-warning light",
            "@@ expect-error day\n@@ expect-error day is 0\nERROR: day is 0\nERROR: day is 32",
        ] {
            assert_eq!(problems_of_test(body), [""; 0], "{body}");
        }
    }

    #[test]
    fn only_the_engines_own_leak_is_excused_and_only_after_probes() {
        let problem_count = |mark: &str, last_line: &str| {
            let log =
                format!("@@ begin a\n@@ {mark} \n@@ asserted \n@@ end \n@@ finished \n{last_line}");
            problems_of(&log).len()
        };
        assert_eq!(problem_count("probe-atlas", PROBE_ATLAS_LEAK), 0);
        assert_eq!(problem_count("probe-atlas", &PROBE_ATLAS_LEAK.replace('7', "8")), 1);
        assert_eq!(problem_count("asserted", PROBE_ATLAS_LEAK), 1);
    }

    #[test]
    fn each_fault_in_a_test_is_named() {
        for (body, expected) in [
            ("", "the test asserts nothing"),
            ("@@ asserted \n@@ fail got 1", "got 1"),
            ("@@ asserted \nWARNING: odd", "unexpected in the log: WARNING: odd"),
            ("@@ expect-error day", "missing from the log: Error \"day\""),
            ("@@ expect-error day\nERROR: day\nERROR: day", "unexpected in the log: ERROR: day"),
            ("@@ asserted \n@@ skip", "unknown harness line: @@ skip"),
        ] {
            assert_eq!(problems_of_test(body), [expected]);
        }
    }

    #[test]
    fn an_expected_error_excuses_no_warning_panic_or_script_error() {
        for line in ["WARNING: day", "ERROR: [panic a.rs:1] day", "SCRIPT ERROR: day"] {
            assert_eq!(
                problems_of_test(&format!("@@ expect-error day\n{line}")).len(),
                2,
                "{line}"
            );
        }
    }

    #[test]
    fn allowing_errors_excuses_those_with_the_text_and_nothing_else() {
        let allowing = "@@ asserted \n@@ allow-errors day\nERROR: day\nERROR: day";
        assert_eq!(problems_of_test(allowing), [""; 0]);
        for line in ["ERROR: month", "WARNING: day", "ERROR: [panic a.rs:1] day"] {
            assert_eq!(problems_of_test(&format!("{allowing}\n{line}")).len(), 1, "{line}");
        }
        assert_eq!(problems_of_test("@@ allow-errors day"), ["the test asserts nothing"]);
    }

    #[test]
    fn an_expectation_ends_with_its_test() {
        let log = "@@ begin a\n@@ expect-error day\n@@ end \nERROR: day\n@@ finished \n";
        assert_eq!(problems_of(log).len(), 2);
    }

    #[test]
    fn a_run_must_hold_a_test_and_reach_its_end() {
        assert_eq!(problems_of(""), ["the suite did not reach its end"]);
        assert_eq!(problems_of("@@ finished \n"), ["no test ran"]);
        let cut = problems_of("@@ begin a\n@@ asserted \n");
        assert_eq!(cut, ["the test did not reach its end", "the suite did not reach its end"]);
    }

    #[test]
    fn a_crash_after_the_last_test_fails() {
        let log = "@@ begin a\n@@ asserted \n@@ end \n@@ finished \n".into();
        let verdict = judge(&Run { log, bad_ending: Some("signal 6".into()) });
        assert_eq!(verdict.outside_tests.problems, ["signal 6"]);
    }
}
