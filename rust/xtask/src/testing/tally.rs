//! Prints results as they come, and sums them up.

use anyhow::{Result, ensure};

use super::verdict::{Outcome, Verdict};

/// A test that fails on every tick would otherwise bury the rest.
const MOST_LINES_SHOWN: usize = 30;

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: Vec<String>,
}

impl Tally {
    pub fn add_suite(&mut self, label: &str, verdict: &Verdict) {
        verdict.tests.iter().for_each(|test| self.add(label, test));
        if !verdict.outside_tests.problems.is_empty() {
            self.add(label, &verdict.outside_tests);
        }
    }

    pub fn add(&mut self, label: &str, outcome: &Outcome) {
        if outcome.problems.is_empty() {
            println!("  ok    {}", outcome.name);
            self.passed += 1;
        } else {
            println!("  FAIL  {}", outcome.name);
            print_lines("", &outcome.problems);
            print_lines("| ", &outcome.output);
            self.failed.push(format!("{label} {}", outcome.name));
        }
    }

    pub fn conclude(&self) -> Result<()> {
        println!();
        self.failed.iter().for_each(|name| println!("FAIL  {name}"));
        println!("{} passed, {} failed", self.passed, self.failed.len());
        ensure!(self.failed.is_empty(), "tests failed");
        ensure!(self.passed > 0, "no test matches");
        Ok(())
    }
}

fn print_lines(margin: &str, lines: &[String]) {
    lines.iter().take(MOST_LINES_SHOWN).for_each(|line| println!("        {margin}{line}"));
    if lines.len() > MOST_LINES_SHOWN {
        println!("        {margin}and {} more lines", lines.len() - MOST_LINES_SHOWN);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn success_takes_a_pass_and_no_failure() {
        assert!(Tally { passed: 1, failed: vec![] }.conclude().is_ok());
        assert!(Tally { passed: 1, failed: vec!["a".into()] }.conclude().is_err());
        assert!(Tally::default().conclude().is_err());
    }
}
