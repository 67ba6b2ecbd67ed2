//! Where people keep Godot.

use std::env::{self, consts};
use std::path::{Path, PathBuf};

use crate::files;

pub const PROGRAM_IN_BUNDLE: &str = "Contents/MacOS/Godot";

const NAMES_ON_PATH: &[&str] = &["godot", "godot4", "godot-4", "godot-mono", "Godot"];

/// Each place is a variable that names a folder (none for the root), and a pattern within it.
type Place = (Option<&'static str>, &'static str);

const LINUX_PLACES: &[Place] = &[
    (Some("HOME"), ".local/bin/godot"),
    (Some("HOME"), ".local/bin/Godot_v*"),
    (Some("HOME"), "Applications/Godot_v*"),
    (Some("HOME"), ".local/share/Steam/steamapps/common/Godot Engine/godot.*"),
    (Some("HOME"), ".local/share/flatpak/exports/bin/org.godotengine.Godot"),
    (None, "opt/[Gg]odot*/godot"),
    (None, "opt/[Gg]odot*/Godot_v*"),
    (None, "snap/bin/godot*"),
    (None, "var/lib/flatpak/exports/bin/org.godotengine.Godot"),
];

const WINDOWS_PLACES: &[Place] = &[
    (Some("ProgramFiles"), "Godot*/Godot*.exe"),
    (Some("LOCALAPPDATA"), "Programs/Godot*/Godot*.exe"),
    (Some("LOCALAPPDATA"), "Microsoft/WinGet/Packages/GodotEngine.GodotEngine*/Godot*.exe"),
    (Some("USERPROFILE"), "scoop/apps/godot/current/godot*.exe"),
    (Some("ProgramFiles(x86)"), "Steam/steamapps/common/Godot Engine/godot*.exe"),
];

const MACOS_PLACES: &[Place] = &[
    (None, "Applications/Godot*.app/Contents/MacOS/Godot"),
    (Some("HOME"), "Applications/Godot*.app/Contents/MacOS/Godot"),
    (
        Some("HOME"),
        "Library/Application Support/Steam/steamapps/common/Godot Engine/Godot.app/Contents/MacOS/Godot",
    ),
];

/// Files that may be Godot, the likeliest first.
pub fn candidates() -> Vec<PathBuf> {
    let places = match consts::OS {
        "windows" => WINDOWS_PLACES,
        "macos" => MACOS_PLACES,
        _ => LINUX_PLACES,
    };
    let on_path = NAMES_ON_PATH.iter().filter_map(|name| which::which_all(name).ok()).flatten();
    let installed = places.iter().filter_map(|&(variable, pattern)| {
        Some(newest_first(Path::new(&variable.map_or(Some("/".into()), env::var_os)?), pattern))
    });
    on_path.chain(installed.flatten()).collect()
}

/// Names hold the version. This order also puts Windows's `_console.exe` before its silent twin.
fn newest_first(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    files::matching(folder, pattern).into_iter().rev().filter(|path| path.is_file()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_console_program_comes_first() {
        let scratch = tempfile::Builder::new().prefix("odd [name] ").tempdir().unwrap();
        let expected = [
            "Godot 4.6/Godot_v4.6-stable_win64_console.exe",
            "Godot 4.6/Godot_v4.6-stable_win64.exe",
            "Godot 4.3/Godot_v4.3-stable_win64.exe",
        ]
        .map(|file| scratch.path().join(file));
        for file in expected.iter().chain([&scratch.path().join("Godot 4.6/uninstall.exe")]) {
            files::write(file, "").unwrap();
        }
        assert_eq!(newest_first(scratch.path(), WINDOWS_PLACES[0].1), expected);
    }

    #[test]
    fn every_pattern_is_well_formed() {
        for (_, pattern) in [LINUX_PLACES, WINDOWS_PLACES, MACOS_PLACES].concat() {
            assert!(glob::Pattern::new(pattern).is_ok(), "{pattern}");
        }
    }
}
