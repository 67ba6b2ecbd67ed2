//! Asks a program which Godot it is.

use std::fmt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::run::Run;

pub const MINIMUM: Version = Version { major: 4, minor: 4 };

const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);
/// One of these follows the numbers, which tells Godot's version from another program's.
const STAGES: &[&str] = &["stable", "rc", "beta", "alpha", "dev"];

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Version {
    major: u32,
    minor: u32,
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.major, self.minor)
    }
}

/// Fails unless `program` is a Godot that can load the extension.
pub fn check(program: &Path) -> Result<()> {
    // The status is no guide: Godot 3 prints its version and ends with 255.
    judge(&Run::within(ANSWER_TIMEOUT, Command::new(program).arg("--version"))?.log)
}

fn judge(answer: &str) -> Result<()> {
    let Some(version) = answer.lines().find_map(parse) else {
        let first_line = answer.lines().next().unwrap_or_default();
        bail!("that is not Godot, or does not start: --version gave {first_line:?}");
    };
    ensure!(version >= MINIMUM, "that is Godot {version}, and {MINIMUM} or later is needed");
    Ok(())
}

fn parse(line: &str) -> Option<Version> {
    let mut parts = line.trim().split('.');
    let version =
        Version { major: parts.next()?.parse().ok()?, minor: parts.next()?.parse().ok()? };
    parts.any(|part| STAGES.iter().any(|stage| part.starts_with(stage))).then_some(version)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checkout::Checkout;
    use crate::files;

    #[test]
    fn versions_from_the_minimum_on_pass() {
        for answer in [
            "4.4.stable.official.4c311cbee\r\n",
            "4.6.3.stable.mono.official.35e80b3a8",
            "4.10.dev2.custom_build",
            "WARNING: running as root\n5.0.rc1.official",
        ] {
            assert!(judge(answer).is_ok(), "{answer}");
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (answer, cause) in [
            ("4.3.stable.official.77dcf97d8", "Godot 4.3, and 4.4 or later"),
            ("3.5.2.stable.custom_build", "Godot 3.5, and 4.4 or later"),
            ("11.19.1", "not Godot"),
            ("libX11.so.6: cannot open shared object file", "libX11.so.6"),
            ("", "not Godot"),
        ] {
            assert!(judge(answer).unwrap_err().to_string().contains(cause), "{answer}");
        }
    }

    #[test]
    fn the_minimum_is_that_of_the_extension() {
        let file = Checkout::locate().unwrap().addon().join("day_night_cycle.gdextension");
        let setting = format!("compatibility_minimum = \"{MINIMUM}\"");
        assert!(files::read_text(&file).unwrap().contains(&setting));
    }
}
