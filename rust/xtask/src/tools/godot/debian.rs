//! Gets Godot from Debian's packages. Stable Debian has only Godot 3, so this takes a newer suite's
//! build and makes it run on that suite's libraries.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::apt;
use crate::tools::cache::Cache;
use crate::{files, process};

const SUITE: &str = "forky";
/// Mesa draws in software where there is no graphics card.
const PACKAGES: &[&str] = &[
    "godot",
    "godot-template-release",
    "libgl1",
    "libgl1-mesa-dri",
    "libglx-mesa0",
    "libvulkan1",
    "mesa-vulkan-drivers",
    "patchelf",
];
const LAUNCHER: &str = "godot";
const EDITOR: &str = "usr/bin/godot";
const RELEASE_TEMPLATE: &str = "usr/bin/godot-template-release";

pub fn is_this_system() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|release| names_debian(&release))
}

fn names_debian(os_release: &str) -> bool {
    os_release.lines().any(|line| line.replace('"', "") == "ID=debian")
}

pub fn provide(cache: &Cache) -> Result<PathBuf> {
    let folder = cache.provide(&format!("debian-{SUITE}-godot"), |folder| {
        eprintln!("Getting Godot from Debian {SUITE} into {}", folder.display());
        apt::unpack(SUITE, PACKAGES, folder)?;
        let tree = Tree::survey(folder)?;
        tree.bind_godot_to_its_libraries()?;
        tree.write_launcher()
    })?;
    Ok(folder.join(LAUNCHER))
}

/// The export template that came with `launcher`, if that is the one made here.
pub fn release_template(launcher: &Path) -> Option<PathBuf> {
    Some(launcher.with_file_name(RELEASE_TEMPLATE)).filter(|template| template.is_file())
}

/// The unpacked packages.
struct Tree<'a> {
    root: &'a Path,
    libraries: PathBuf,
    loader: PathBuf,
}

impl<'a> Tree<'a> {
    fn survey(root: &'a Path) -> Result<Self> {
        let loader = files::matching(root, "usr/lib/*-linux-*/ld-linux*").pop();
        let loader = loader.context("the packages hold no program loader")?;
        let libraries = loader.parent().context("the loader is in no folder")?.to_owned();
        Ok(Self { root, libraries, loader })
    }

    /// Patches the program, where variables would also reach the system's programs that it starts.
    fn bind_godot_to_its_libraries(&self) -> Result<()> {
        let mut folders = vec![self.libraries.display().to_string()];
        // A library with a search path of its own ignores the program's, and would find the
        // system's.
        for library in files::matching(&self.libraries, "lib*.so*") {
            if library.is_symlink() {
                continue;
            }
            let own_path = self.patchelf(&["--print-rpath"], &library)?;
            if !own_path.is_empty() {
                self.patchelf(&["--remove-rpath"], &library)?;
                let absolute = own_path.split(':').filter(|folder| folder.starts_with('/'));
                folders.extend(absolute.map(|folder| format!("{}{folder}", self.root.display())));
            }
        }
        for godot in [EDITOR, RELEASE_TEMPLATE].map(|program| self.root.join(program)) {
            self.patchelf(&[OsStr::new("--set-interpreter"), self.loader.as_os_str()], &godot)?;
            // Unlike RUNPATH, the older RPATH also serves the drivers that Godot opens later.
            self.patchelf(&["--force-rpath", "--set-rpath", &folders.join(":")], &godot)?;
        }
        Ok(())
    }

    fn patchelf(&self, arguments: &[impl AsRef<OsStr>], file: &Path) -> Result<String> {
        let mut command = Command::new(&self.loader);
        command.arg("--library-path").arg(&self.libraries).arg(self.root.join("usr/bin/patchelf"));
        process::output(command.args(arguments).arg(file))
    }

    /// The system's graphics drivers belong to another C library, so Godot is kept to Mesa's here.
    fn write_launcher(&self) -> Result<()> {
        let libraries = self.libraries.strip_prefix(self.root)?.display();
        let script = format!(
            r#"#!/bin/sh
tree=$(dirname "$(readlink -f "$0")")
: "${{VK_DRIVER_FILES:=$tree/usr/share/vulkan/icd.d}}"
LIBGL_DRIVERS_PATH=$tree/{libraries}/dri
export VK_DRIVER_FILES LIBGL_DRIVERS_PATH
exec "$tree/{EDITOR}" "$@"
"#
        );
        let launcher = self.root.join(LAUNCHER);
        files::write(&launcher, script)?;
        process::run(Command::new("chmod").arg("+x").arg(launcher))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_derivative_is_not_debian() {
        assert!(names_debian("VERSION_ID=\"12\"\nID=debian\n"));
        assert!(!names_debian("ID=ubuntu\nID_LIKE=debian\n"));
    }
}
