//! A screen for machines that have none.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::tools::system;

pub fn is_present() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// An Xvfb server, stopped when dropped.
pub struct VirtualDisplay {
    /// The value for `DISPLAY`.
    pub name: String,
    server: Child,
}

impl VirtualDisplay {
    pub fn start() -> Result<Self> {
        // With `-displayfd` the server picks a free number and prints it once it is ready.
        let mut server = Command::new(system::require(&system::XVFB)?)
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1600x900x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .context("starting Xvfb")?;
        let output = server.stdout.take().context("Xvfb has no output")?;
        let mut number = String::new();
        BufReader::new(output).read_line(&mut number)?;
        let display = Self { name: format!(":{}", number.trim()), server };
        ensure!(!number.is_empty(), "Xvfb ended at once: run `Xvfb -displayfd 1` to see why");
        Ok(display)
    }
}

impl Drop for VirtualDisplay {
    fn drop(&mut self) {
        // Both fail only if the server has gone already.
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
