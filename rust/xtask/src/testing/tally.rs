//! Collects results, prints them, and sums them up.

use anyhow::{Result, ensure};

use super::verdict::{Outcome, Verdict};

/// A test that fails on every tick would otherwise bury the rest.
const MOST_LINES_SHOWN: usize = 30;

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: Vec<String>,
    /// Kept back, so that the lines of suites which run side by side don't mix.
    unprinted: Vec<String>,
}

impl Tally {
    pub fn note(&mut self, line: &str) {
        self.unprinted.push(line.into());
    }

    pub fn print_news(&mut self) {
        for line in self.unprinted.drain(..) {
            println!("{line}");
        }
    }

    /// Prints the results of one job, and counts them in.
    pub fn take_in(&mut self, mut job: Self) {
        job.print_news();
        self.passed += job.passed;
        self.failed.append(&mut job.failed);
    }

    pub fn add_suite(&mut self, label: &str, verdict: &Verdict) {
        for test in &verdict.tests {
            self.add(label, test);
        }
        if !verdict.outside_tests.problems.is_empty() {
            self.add(label, &verdict.outside_tests);
        }
    }

    pub fn add(&mut self, label: &str, outcome: &Outcome) {
        if outcome.problems.is_empty() {
            self.note(&format!("  ok    {}", outcome.name));
            self.passed += 1;
        } else {
            self.note(&format!("  FAIL  {}", outcome.name));
            self.note_lines("", &outcome.problems);
            self.note_lines("| ", &outcome.output);
            self.failed.push(format!("{label} {}", outcome.name));
        }
    }

    pub fn conclude(&self) -> Result<()> {
        println!();
        for name in &self.failed {
            println!("FAIL  {name}");
        }
        println!("{} passed, {} failed", self.passed, self.failed.len());
        ensure!(self.failed.is_empty(), "tests failed");
        ensure!(self.passed > 0, "no test matches");
        Ok(())
    }

    fn note_lines(&mut self, margin: &str, lines: &[String]) {
        for line in lines.iter().take(MOST_LINES_SHOWN) {
            self.note(&format!("        {margin}{line}"));
        }
        if lines.len() > MOST_LINES_SHOWN {
            self.note(&format!(
                "        {margin}and {} more lines",
                lines.len() - MOST_LINES_SHOWN
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn success_takes_a_pass_and_no_failure() {
        let mut total = Tally::default();
        total.take_in(Tally { passed: 1, ..Tally::default() });
        assert!(total.conclude().is_ok());
        total.take_in(Tally { failed: vec!["a".into()], ..Tally::default() });
        assert!(total.conclude().is_err());
        assert!(Tally::default().conclude().is_err());
    }
}
