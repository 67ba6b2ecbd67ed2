//! Runs a process with a time limit, and keeps what it logs.

use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::{files, log};

/// What a process left behind.
pub struct Run {
    /// Both output streams, in the order written.
    pub log: String,
    /// Set unless the process ended by itself with status 0.
    pub bad_ending: Option<String>,
}

impl Run {
    /// For a script that draws reflection probes in one world.
    pub fn without_probe_atlas_leak(self) -> Self {
        Self { log: self.log.replace(log::PROBE_ATLAS_LEAK, ""), ..self }
    }

    pub fn within(timeout: Duration, command: &mut Command) -> Result<Self> {
        // Not a pipe: a child process that outlives Godot would hold that open.
        let log = NamedTempFile::new()?;
        command
            .stdin(Stdio::null())
            .stdout(log.as_file().try_clone()?)
            .stderr(log.as_file().try_clone()?);
        let mut child = spawn_once_written(command)
            .with_context(|| format!("starting {}", command.get_program().display()))?;
        let bad_ending = match wait_or_kill(&mut child, timeout)? {
            Some(status) if status.success() => None,
            Some(status) => Some(format!("Godot ended with {status}")),
            None => Some(format!("timed out after {} s", timeout.as_secs())),
        };
        Ok(Self { log: files::read_text(log.path())?, bad_ending })
    }

    /// Fails on a bad ending or any complaint in the log, since errors leave Godot's status at 0.
    pub fn require_clean(&self) -> Result<()> {
        let complaint = self.log.lines().find(|line| log::classify(line).is_some());
        let problem = self.bad_ending.as_deref().or(complaint);
        ensure!(problem.is_none(), "{}\n\n{}", problem.unwrap_or_default(), self.log);
        Ok(())
    }
}

fn wait_or_kill(child: &mut Child, timeout: Duration) -> Result<Option<ExitStatus>> {
    let started = Instant::now();
    while started.elapsed() < timeout {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(20));
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

/// A program that was just written can't start while a process that another thread is starting
/// still has the file open.
fn spawn_once_written(command: &mut Command) -> std::io::Result<Child> {
    for _attempt in 0..50 {
        match command.spawn() {
            Err(error) if error.kind() == std::io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(20));
            }
            outcome => return outcome,
        }
    }
    command.spawn()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_clean_only_with_a_quiet_log_and_a_good_ending() {
        let is_clean = |log: &str, bad_ending: Option<&str>| {
            Run { log: log.into(), bad_ending: bad_ending.map(Into::into) }.require_clean().is_ok()
        };
        assert!(is_clean("saved\n", None));
        assert!(!is_clean("saved\nWARNING: odd\n", None));
        assert!(!is_clean("saved\n", Some("timed out")));
    }
}
