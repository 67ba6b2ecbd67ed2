//! Runs Windows programs on Linux.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::system;
use crate::checkout::Checkout;
use crate::{files, process};

/// Rust's standard library imports this, which Debian 12's Wine lacks. The older name does the
/// same.
const RANDOM_FORWARDER: &str = "LIBRARY bcryptprimitives.dll
EXPORTS
ProcessPrng = advapi32.SystemFunction036
";

pub struct Wine {
    pub program: PathBuf,
    /// A DLL that must be on `WINEPATH`. Godot looks for it only beside the extension's library.
    pub forwarder: PathBuf,
    prefix: PathBuf,
    /// All programs of a prefix must use one.
    display: Option<String>,
}

impl Wine {
    pub fn new(checkout: &Checkout, display: Option<&str>) -> Result<Self> {
        let fallbacks = checkout.output_folder("wine/fallbacks")?;
        files::write(&fallbacks.join("forwarder.def"), RANDOM_FORWARDER)?;
        let mut link = Command::new(system::require(&system::MINGW)?);
        link.args(["-shared", "forwarder.def", "-o", "bcryptprimitives.dll"]);
        process::run(link.current_dir(&fallbacks))?;
        let wine = Self {
            program: system::require(&system::WINE)?,
            forwarder: fallbacks.join("bcryptprimitives.dll"),
            prefix: checkout.output_folder("wine/prefix")?,
            display: display.map(String::from),
        };
        // Two programs that each found the prefix empty would both set it up.
        let mut boot = Command::new(&wine.program);
        process::run(wine.configure(&mut boot).arg("wineboot").env("WINEDEBUG", "-all"))?;
        Ok(wine)
    }

    /// As a Windows program must name it.
    pub fn path_of(file: &Path) -> OsString {
        OsString::from_iter(["Z:".as_ref(), file.as_os_str()])
    }

    pub fn configure<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.envs(self.display.iter().map(|name| ("DISPLAY", name)));
        // Wine searches its own libraries before WINEPATH.
        command.env("WINEPATH", self.forwarder.with_file_name("")).env("WINEPREFIX", &self.prefix);
        // Without these a new prefix offers to download .NET and a browser.
        command.env("WINEDLLOVERRIDES", "mscoree=;mshtml=").env("WINEDEBUG", "fixme-all")
    }
}
