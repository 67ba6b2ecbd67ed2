//! The systems and processors that the library is built for.

use std::env::consts;
use std::fmt;

use anyhow::{Context, Result};
use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
    #[value(name = "linux-x86_64")]
    LinuxX86_64,
    LinuxArm64,
    #[value(name = "windows-x86_64")]
    WindowsX86_64,
    WindowsArm64,
    #[value(name = "macos-x86_64")]
    MacosX86_64,
    MacosArm64,
    Web,
    WebThreads,
    #[value(name = "android-x86_64")]
    AndroidX86_64,
    AndroidArm64,
    IosArm64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Linux,
    Windows,
    Macos,
    Web,
    Android,
    Ios,
}

/// A system's major and minor version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SystemVersion(pub u32, pub u32);

impl Target {
    /// Those that Linux can build with free tools alone.
    pub const PACKAGED: [Self; 7] = [
        Self::WindowsX86_64,
        Self::Web,
        Self::LinuxX86_64,
        Self::WebThreads,
        Self::LinuxArm64,
        Self::MacosX86_64,
        Self::MacosArm64,
    ];

    pub fn host() -> Result<Self> {
        let name = format!("{}-{}", consts::OS, consts::ARCH.replace("aarch64", "arm64"));
        Self::from_str(&name, false).ok().with_context(|| format!("the addon has no {name} build"))
    }

    pub fn system(self) -> System {
        match self {
            Self::LinuxX86_64 | Self::LinuxArm64 => System::Linux,
            Self::WindowsX86_64 | Self::WindowsArm64 => System::Windows,
            Self::MacosX86_64 | Self::MacosArm64 => System::Macos,
            Self::Web | Self::WebThreads => System::Web,
            Self::AndroidX86_64 | Self::AndroidArm64 => System::Android,
            Self::IosArm64 => System::Ios,
        }
    }

    pub fn triple(self) -> &'static str {
        match self {
            Self::LinuxX86_64 => "x86_64-unknown-linux-gnu",
            Self::LinuxArm64 => "aarch64-unknown-linux-gnu",
            Self::WindowsX86_64 => "x86_64-pc-windows-gnu",
            Self::WindowsArm64 => "aarch64-pc-windows-msvc",
            Self::MacosX86_64 => "x86_64-apple-darwin",
            Self::MacosArm64 => "aarch64-apple-darwin",
            Self::Web | Self::WebThreads => "wasm32-unknown-emscripten",
            Self::AndroidX86_64 => "x86_64-linux-android",
            Self::AndroidArm64 => "aarch64-linux-android",
            Self::IosArm64 => "aarch64-apple-ios",
        }
    }

    /// As Rust names it.
    pub fn processor(self) -> &'static str {
        self.triple().split('-').next().unwrap_or_default()
    }

    /// As Godot names it.
    pub fn architecture_tag(self) -> String {
        self.processor().replace("aarch64", "arm64")
    }

    /// The oldest glibc, macOS, iOS or Android interface that Godot 4.4 runs on. Rust itself needs
    /// Windows 10. A browser has no such number.
    pub fn oldest_system(self) -> SystemVersion {
        match self.system() {
            System::Linux => SystemVersion(2, 28),
            System::Windows => SystemVersion(10, 0),
            System::Macos if self == Self::MacosX86_64 => SystemVersion(10, 13),
            System::Macos => SystemVersion(11, 0),
            System::Web => SystemVersion(0, 0),
            System::Android => SystemVersion(21, 0),
            System::Ios => SystemVersion(12, 0),
        }
    }

    /// The Cargo features of the extension, in place of its defaults. `None` keeps those.
    pub fn features(self) -> Option<&'static str> {
        match self {
            Self::Web => Some("web-without-threads"),
            Self::WebThreads => Some("web"),
            _ => None,
        }
    }

    pub fn library_extension(self) -> &'static str {
        match self.system() {
            System::Linux | System::Android => "so",
            System::Windows => "dll",
            System::Macos | System::Ios => "dylib",
            System::Web => "wasm",
        }
    }

    pub fn library_file_name(self) -> String {
        let (prefix, qualifier) = match self.system() {
            System::Linux | System::Macos => ("lib", ""),
            System::Android => ("lib", ".android"),
            System::Ios => ("lib", ".ios"),
            System::Web if self == Self::WebThreads => ("", ".threads"),
            System::Web | System::Windows => ("", ""),
        };
        let (processor, extension) = (self.processor(), self.library_extension());
        format!("{prefix}day_night_cycle{qualifier}.{processor}.{extension}")
    }

    /// Where the `.gdextension` file expects the library, within the addon.
    pub fn library_in_addon(self) -> String {
        format!("bin/{}", self.library_file_name())
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl fmt::Display for SystemVersion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}", self.0, self.1)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::checkout::Checkout;
    use crate::files;

    fn line_for(target: Target) -> String {
        let system = format!("{:?}", target.system()).to_lowercase();
        let mut tags = vec![system, target.architecture_tag()];
        tags.extend((target == Target::WebThreads).then(|| "threads".into()));
        format!("{} = \"{}\"", tags.join("."), target.library_in_addon())
    }

    #[test]
    fn the_gdextension_file_lists_each_library_under_its_tags_and_no_other() {
        let file = Checkout::locate().unwrap().addon().join("day_night_cycle.gdextension");
        let manifest = files::read_text(&file).unwrap();
        let listed = manifest.lines().filter(|line| line.contains("\"bin/")).map(String::from);
        let wanted = Target::all().map(line_for);
        assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(wanted));
    }

    #[test]
    fn no_two_libraries_share_a_path() {
        let paths = Target::all().map(Target::library_in_addon);
        assert_eq!(BTreeSet::from_iter(paths).len(), Target::all().count());
    }

    #[test]
    fn the_host_has_this_systems_kind_of_library() {
        let host = Target::host().unwrap();
        assert_eq!(host.library_extension(), consts::DLL_EXTENSION);
        assert_eq!(host.processor(), consts::ARCH);
    }
}
