//! `cargo xtask package`.

pub mod archive;
pub mod uids;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use object::Object;

use crate::checkout::Checkout;
use crate::{files, release};
use archive::Library;

const LARGEST_LIBRARY_BYTES: usize = 6_000_000;

#[derive(Args)]
pub struct Options {
    /// Take the libraries in the addon's bin/ as they are, without building this platform's
    #[arg(long)]
    no_build: bool,
}

pub fn run(checkout: &Checkout, options: &Options) -> Result<()> {
    if !options.no_build {
        release::build(checkout)?;
    }
    let libraries = libraries_in(checkout.addon())?;
    for Library { name, contents } in &libraries {
        eprintln!("{name}: {:.2} MB", contents.len() as f64 / 1e6);
    }
    let zip = checkout.root.join("dist").join(archive::FILE_NAME);
    archive::write(&checkout.addon(), &libraries, &zip)?;
    println!("{}", zip.display());
    Ok(())
}

/// Those that the `.gdextension` file names. Anything else in `bin/` is of no use to a game.
fn libraries_in(addon: PathBuf) -> Result<Vec<Library>> {
    let manifest = files::read_text(&addon.join("day_night_cycle.gdextension"))?;
    let mut libraries = Vec::new();
    for name in manifest.split('"').filter(|text| text.starts_with("bin/")) {
        if addon.join(name).is_file() {
            let contents = files::read(&addon.join(name))?;
            let bytes = contents.len();
            ensure!(
                bytes <= LARGEST_LIBRARY_BYTES,
                "{name} has {bytes} bytes, and a library may have {LARGEST_LIBRARY_BYTES}"
            );
            ensure!(!has_symbols(&contents), "{name} is not stripped");
            libraries.push(Library { name: name.into(), contents });
        }
    }
    ensure!(!libraries.is_empty(), "{} holds no library", addon.join("bin").display());
    Ok(libraries)
}

/// Of a library for Linux or Windows. One for macOS keeps some however it is stripped.
fn has_symbols(library: &[u8]) -> bool {
    object::File::parse(library).is_ok_and(|file| file.symbols().next().is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names_among(sizes: &[(&str, usize)]) -> Result<Vec<String>> {
        let addon = tempfile::tempdir()?;
        let manifest = "a = \"bin/a.so\"\nb = \"bin/b.dll\"\nc = \"bin/c.dylib\"\n";
        files::write(&addon.path().join("day_night_cycle.gdextension"), manifest)?;
        for (name, bytes) in sizes {
            files::write(&addon.path().join(name), vec![0; *bytes])?;
        }
        Ok(libraries_in(addon.path().into())?.into_iter().map(|it| it.name).collect())
    }

    #[test]
    fn each_named_library_at_hand_is_taken() {
        let names = names_among(&[("bin/a.so", 1), ("bin/b.dll", 1), ("bin/~b.dll", 1)]);
        assert_eq!(names.unwrap(), ["bin/a.so", "bin/b.dll"]);
        assert!(names_among(&[]).unwrap_err().to_string().ends_with("holds no library"));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_debug_build_counts_as_not_stripped() {
        assert!(has_symbols(&files::read(&std::env::current_exe().unwrap()).unwrap()));
    }

    #[test]
    fn a_library_over_six_megabytes_is_refused() {
        assert!(names_among(&[("bin/a.so", 6_000_000)]).is_ok());
        let error = names_among(&[("bin/a.so", 1), ("bin/b.dll", 6_000_001)]).unwrap_err();
        assert!(error.to_string().starts_with("bin/b.dll has 6000001 bytes"), "{error}");
    }
}
