//! `cargo xtask package`.

pub mod archive;
pub mod uids;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::checkout::Checkout;
use crate::target::Target;
use crate::{files, inspect, release};
use archive::Library;

#[derive(Args)]
pub struct Options {
    /// On Linux: build for Windows, Linux, macOS and the web, and check that every library suits
    /// its oldest system
    #[arg(long)]
    all: bool,
    /// Take the libraries in the addon's bin/ as they are
    #[arg(long)]
    no_build: bool,
}

pub fn run(checkout: &Checkout, options: &Options) -> Result<()> {
    ensure!(!options.all || cfg!(target_os = "linux"), "--all needs Linux");
    match (options.no_build, options.all) {
        (true, _) => {}
        (false, true) => release::build_for(checkout, &Target::PACKAGED)?,
        (false, false) => release::build_for_host(checkout)?,
    }
    let libraries = libraries_in(&checkout.addon(), options.all)?;
    let zip = checkout.root.join("dist").join(archive::FILE_NAME);
    archive::write(&checkout.addon(), &libraries, &zip)?;
    println!("{}", zip.display());
    Ok(())
}

/// Those that the `.gdextension` file names. Anything else in `bin/` is of no use to a game.
fn libraries_in(addon: &Path, is_for_all: bool) -> Result<Vec<Library>> {
    let mut libraries = Vec::new();
    for target in Target::all() {
        let name = target.library_in_addon();
        if !addon.join(&name).is_file() {
            let is_due = is_for_all && Target::PACKAGED.contains(&target);
            ensure!(!is_due, "{name} is missing");
            continue;
        }
        let contents = files::read(&addon.join(&name))?;
        let checked = match is_for_all {
            true => inspect::check(&contents, target).map(drop),
            false => inspect::check_size(&contents),
        };
        checked.with_context(|| format!("checking {name}"))?;
        eprintln!("{name}: {}", inspect::megabytes(&contents));
        libraries.push(Library { name, contents });
    }
    ensure!(!libraries.is_empty(), "{} holds no library", addon.join("bin").display());
    Ok(libraries)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINUX: &str = "bin/libday_night_cycle.x86_64.so";
    const WINDOWS: &str = "bin/day_night_cycle.x86_64.dll";

    fn names_among(sizes: &[(&str, usize)], is_for_all: bool) -> Result<Vec<String>, String> {
        let addon = tempfile::tempdir().unwrap();
        for (name, bytes) in sizes {
            files::write(&addon.path().join(name), vec![0; *bytes]).unwrap();
        }
        let libraries = libraries_in(addon.path(), is_for_all).map_err(|it| format!("{it:#}"))?;
        Ok(libraries.into_iter().map(|it| it.name).collect())
    }

    #[test]
    fn each_named_library_at_hand_is_taken() {
        let names = names_among(&[(LINUX, 1), (WINDOWS, 1), ("bin/~b.dll", 1)], false);
        assert_eq!(names.unwrap(), [LINUX, WINDOWS]);
        assert!(names_among(&[], false).unwrap_err().ends_with("holds no library"));
    }

    #[test]
    fn a_library_over_ten_megabytes_is_named() {
        let error = names_among(&[(LINUX, 1), (WINDOWS, 10_000_001)], false).unwrap_err();
        assert!(error.starts_with(&format!("checking {WINDOWS}: it has 10000001")), "{error}");
    }

    #[test]
    fn a_zip_for_all_refuses_a_missing_or_broken_library() {
        assert_eq!(names_among(&[(WINDOWS, 1)], true).unwrap_err(), format!("{LINUX} is missing"));
        let error = names_among(&[(LINUX, 1)], true).unwrap_err();
        assert!(error.starts_with(&format!("checking {LINUX}: ")), "{error}");
    }
}
