//! Writes the addon as a zip that unpacks into a project's root.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::uids;
use crate::checkout::ADDON;
use crate::files;

pub const FILE_NAME: &str = concat!("day_night_cycle-", env!("CARGO_PKG_VERSION"), ".zip");
pub const LICENCE_FILES: &[&str] = &["LICENSE", "THIRD_PARTY_NOTICES.md"];
/// Without a second entry at the root, the Asset Library's installer would drop `addons` from every
/// path. The name keeps it from replacing a project's own README.
const README_AT_ROOT: &str = "README-DayNightCycle.md";

/// A library to ship.
pub struct Library {
    /// Its path within the addon.
    pub name: String,
    pub contents: Vec<u8>,
}

/// The files of `addon`, with `libraries` in place of its `bin/`.
pub fn write(addon: &Path, libraries: &[Library], destination: &Path) -> Result<()> {
    uids::check(addon)?;
    for name in LICENCE_FILES {
        ensure!(addon.join(name).is_file(), "{ADDON}/{name} is missing");
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // With a fixed date, the same files make the same zip.
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
    for file in files::list(addon)?.iter().filter(|file| !file.starts_with("bin")) {
        zip.start_file(format!("{ADDON}/{}", file.display()).replace('\\', "/"), options)?;
        zip.write_all(&files::read(&addon.join(file))?)?;
    }
    for Library { name, contents } in libraries {
        zip.start_file(format!("{ADDON}/{name}"), options)?;
        zip.write_all(contents)?;
    }
    zip.start_file(README_AT_ROOT, options)?;
    zip.write_all(&files::read(&addon.join("README.md"))?)?;
    files::write(destination, zip.finish()?.into_inner())
}

#[cfg(test)]
mod tests {
    use zip::ZipArchive;

    use super::*;

    fn entries_for(names: &[&str]) -> Result<Vec<String>> {
        let folder = tempfile::tempdir()?;
        let (addon, zip) = (folder.path().join("addon"), folder.path().join(FILE_NAME));
        names
            .iter()
            .chain(&["README.md"])
            .try_for_each(|name| files::write(&addon.join(name), ""))?;
        write(&addon, &[Library { name: "bin/new.so".into(), contents: vec![] }], &zip)?;
        let unpacked = folder.path().join("project");
        ZipArchive::new(Cursor::new(files::read(&zip)?))?.extract(&unpacked)?;
        assert!(unpacked.join(README_AT_ROOT).is_file());
        let entries = files::list(&unpacked.join(ADDON))?;
        Ok(entries.iter().map(|it| it.display().to_string().replace('\\', "/")).collect())
    }

    #[test]
    fn the_zip_holds_the_addon_with_the_given_libraries_alone() {
        let entries = entries_for(&[LICENCE_FILES, &["bin/old.so", "styles/a.tres"]].concat());
        let [licence, notices] = [LICENCE_FILES[0], LICENCE_FILES[1]];
        assert_eq!(
            entries.unwrap(),
            [licence, "README.md", notices, "bin/new.so", "styles/a.tres"]
        );
    }

    #[test]
    fn a_missing_notice_or_uid_is_named() {
        let refusal = |names: &[&str]| entries_for(names).unwrap_err().to_string();
        assert!(refusal(&["LICENSE"]).ends_with("THIRD_PARTY_NOTICES.md is missing"));
        assert!(refusal(&[LICENCE_FILES, &["a.gd"]].concat()).contains("a.gd.uid"));
    }
}
