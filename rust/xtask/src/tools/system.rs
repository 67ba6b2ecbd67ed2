//! Programs that come from the system's package manager.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use crate::process;

/// How each package manager installs, in the order of [`Program::packages`].
const INSTALLERS: [(&str, &str); 4] = [
    ("apt-get", "apt-get update -qq && apt-get install -qq -y --no-install-recommends"),
    ("dnf", "dnf install -y"),
    ("pacman", "pacman -S --needed --noconfirm"),
    ("zypper", "zypper --non-interactive install"),
];

pub struct Program {
    name: &'static str,
    packages: [&'static str; INSTALLERS.len()],
}

pub const XVFB: Program = Program {
    name: "Xvfb",
    packages: ["xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb", "xorg-x11-server-Xvfb"],
};

pub const PYTHON: Program = Program {
    name: "Python 3 with venv",
    packages: ["python3-venv", "python3", "python", "python3"],
};

pub const MINGW: Program = Program {
    name: "x86_64-w64-mingw32-gcc",
    packages: ["gcc-mingw-w64-x86-64-win32", "mingw64-gcc", "mingw-w64-gcc", "mingw64-cross-gcc"],
};

pub const WINE: Program =
    Program { name: "wine", packages: ["wine wine64", "wine", "wine", "wine"] };

pub const QEMU_ARM64: Program = Program {
    name: "qemu-aarch64",
    packages: ["qemu-user libc6-arm64-cross", "qemu-user", "qemu-user", "qemu-linux-user"],
};

pub const CHROMEDRIVER: Program = Program {
    name: "chromedriver",
    packages: ["chromium-driver", "chromedriver chromium", "chromium", "chromedriver"],
};

/// The path of `program`, which is installed first if it is missing.
pub fn require(program: &Program) -> Result<PathBuf> {
    // Workers ask at the same time, and a package manager refuses a second caller.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    which::which(program.name).or_else(|_| {
        install(program)?;
        which::which(program.name).with_context(|| format!("{} is still missing", program.name))
    })
}

/// Installs `program` as root. Anyone else is told the command.
pub fn install(program: &Program) -> Result<()> {
    let name = program.name;
    let script = install_script(program, |manager| which::which(manager).is_ok())
        .with_context(|| format!("{name} is missing: install it and put it on PATH"))?;
    ensure!(is_root(), "{name} is missing. Install it with:\n\n    sudo sh -c '{script}'\n");
    eprintln!("Installing {name}: {script}");
    process::run(Command::new("sh").args(["-c", &script]).env("DEBIAN_FRONTEND", "noninteractive"))
}

fn install_script(program: &Program, is_present: impl Fn(&str) -> bool) -> Option<String> {
    let mut choices = INSTALLERS.iter().zip(program.packages);
    let ((_, installer), packages) = choices.find(|((manager, _), _)| is_present(manager))?;
    Some(format!("{installer} {packages}"))
}

pub fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout.trim_ascii() == b"0")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_suits_the_package_manager_at_hand() {
        let script = install_script(&XVFB, |manager| manager == "dnf");
        assert_eq!(script.as_deref(), Some("dnf install -y xorg-x11-server-Xvfb"));
        assert_eq!(install_script(&XVFB, |_| false), None);
    }
}
