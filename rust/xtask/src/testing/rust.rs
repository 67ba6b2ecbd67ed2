//! Runs the crates' own tests.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use anyhow::{Context, Result};

use super::tally::Tally;
use crate::cargo::{self, EXTENSION_PACKAGE};
use crate::checkout::Checkout;

pub fn run(checkout: &Checkout, filter: Option<&str>, tally: &mut Tally) -> Result<()> {
    // The extension is tested in the engine. Leaving it out spares a second build of `godot`.
    let arguments = ["test", "--no-fail-fast", "--workspace", "--exclude", EXTENSION_PACKAGE];
    let mut command = cargo::command(checkout, &arguments);
    command.args(["--", "--format=terse"]).args(filter).stdout(Stdio::piped());
    let mut child = command.spawn().context("starting cargo")?;
    for line in BufReader::new(child.stdout.take().context("cargo has no output")?).lines() {
        let line = line?;
        println!("{line}");
        tally.passed += count_passed(&line).unwrap_or(0);
    }
    if !child.wait()?.success() {
        tally.failed.push("rust (see cargo's output above)".into());
    }
    Ok(())
}

fn count_passed(line: &str) -> Option<usize> {
    let (before, _) = line.strip_prefix("test result: ")?.split_once(" passed")?;
    before.rsplit(' ').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_closing_line_counts() {
        assert_eq!(count_passed("test result: ok. 12 passed; 0 failed; 0 ignored"), Some(12));
        assert_eq!(count_passed("3 passed, 0 failed"), None);
    }
}
