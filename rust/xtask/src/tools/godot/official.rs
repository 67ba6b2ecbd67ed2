//! Gets Godot's official release.

use std::env::consts;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use ureq::Proxy;
use zip::ZipArchive;

use super::search::PROGRAM_IN_BUNDLE;
use crate::tools::cache::Cache;
use crate::tools::download::Site;

const RELEASE: &str = "4.6.3-stable";
const RELEASES_URL: &str = "https://github.com/godotengine/godot/releases/download";
const SUMS: &str = "SHA512-SUMS.txt";

pub fn provide(cache: &Cache) -> Result<PathBuf> {
    let site = Site::new(format!("{RELEASES_URL}/{RELEASE}"), Proxy::try_from_env());
    Edition::for_platform(consts::OS, consts::ARCH)?.provide(cache, &site)
}

struct Edition {
    archive: String,
    /// Its path within the archive.
    program: String,
}

impl Edition {
    fn for_platform(os: &str, architecture: &str) -> Result<Self> {
        let stem = |platform| format!("Godot_v{RELEASE}_{platform}");
        let linux = |stem| Self { archive: format!("{stem}.zip"), program: stem };
        let windows = |stem| Self {
            archive: format!("{stem}.exe.zip"),
            program: format!("{stem}_console.exe"),
        };
        Ok(match (os, architecture) {
            ("linux", "x86_64") => linux(stem("linux.x86_64")),
            ("linux", "aarch64") => linux(stem("linux.arm64")),
            ("windows", "x86_64") => windows(stem("win64")),
            ("windows", "aarch64") => windows(stem("windows_arm64")),
            ("macos", _) => Self {
                archive: stem("macos.universal.zip"),
                program: format!("Godot.app/{PROGRAM_IN_BUNDLE}"),
            },
            _ => bail!("there is no release to download for {os} on {architecture}"),
        })
    }

    fn provide(&self, cache: &Cache, site: &Site) -> Result<PathBuf> {
        let Self { archive, program } = self;
        let folder = cache.provide(archive.trim_end_matches(".zip"), |folder| {
            eprintln!("Getting Godot {RELEASE} into {}", folder.display());
            ZipArchive::new(site.download_checked(archive, SUMS)?)
                .and_then(|mut zip| zip.extract(folder))
                .with_context(|| format!("unpacking {archive}"))?;
            ensure!(folder.join(program).is_file(), "{archive} holds no {program}");
            Ok(())
        })?;
        Ok(folder.join(program))
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;
    use crate::files;
    use crate::tools::download::sha512_hex;
    use crate::tools::loopback::{Page, serve};

    fn edition() -> Edition {
        Edition::for_platform("macos", "aarch64").unwrap()
    }

    /// The sums, then an archive that holds `program`.
    fn release_with(program: &str) -> Vec<Page> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(program, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        zip.write_all(b"the engine").unwrap();
        let archive = Page::new(&edition().archive, zip.finish().unwrap().into_inner());
        let sums = format!("{}  {}\n", sha512_hex(&archive.body[..]).unwrap(), archive.name);
        vec![Page::new(SUMS, sums), archive]
    }

    /// The error from a spoilt release. Nothing of it may stay to spoil the next attempt.
    fn refusal_after(spoil: impl FnOnce(&mut Vec<Page>)) -> String {
        let scratch = tempfile::tempdir().unwrap();
        let cache = Cache { folder: scratch.path().to_owned() };
        let mut pages = release_with(&edition().program);
        spoil(&mut pages);
        let error = edition().provide(&cache, &serve(pages)).unwrap_err();
        assert!(files::matching(&cache.folder, "**/Godot").is_empty());
        assert!(edition().provide(&cache, &serve(release_with(&edition().program))).is_ok());
        format!("{error:#}")
    }

    #[test]
    fn a_good_release_is_unpacked_once_and_can_run() {
        let scratch = tempfile::tempdir().unwrap();
        let cache = Cache { folder: scratch.path().to_owned() };
        let program = edition().provide(&cache, &serve(release_with(&edition().program))).unwrap();
        assert_eq!(files::read_text(&program).unwrap(), "the engine");
        #[cfg(unix)]
        assert!(which::which(&program).is_ok(), "not executable");
        assert_eq!(edition().provide(&cache, &serve(vec![])).unwrap(), program);
    }

    #[test]
    fn a_corrupt_archive_is_refused() {
        let error = refusal_after(|pages| pages[1].body[10] ^= 1);
        assert!(error.contains("is corrupt"), "{error}");
    }

    #[test]
    fn a_truncated_archive_is_refused() {
        let error = refusal_after(|pages| pages[1].body.truncate(40));
        assert!(error.contains(".zip: the transfer broke off"), "{error}");
    }

    #[test]
    fn a_missing_file_is_named() {
        for (index, name) in [SUMS, &edition().archive].into_iter().enumerate() {
            let error = refusal_after(|pages| drop(pages.remove(index)));
            assert!(error.contains(name) && error.ends_with("404"), "{error}");
        }
    }

    #[test]
    fn an_archive_without_a_published_sum_is_refused() {
        let error = refusal_after(|pages| pages[0] = Page::new(SUMS, "00  other.zip"));
        assert!(error.contains("lists no Godot_v"), "{error}");
    }

    #[test]
    fn an_archive_without_the_program_is_refused() {
        let error = refusal_after(|pages| *pages = release_with("README"));
        assert!(error.contains("holds no Godot.app"), "{error}");
    }

    #[test]
    fn a_platform_without_a_release_is_named() {
        let error = Edition::for_platform("freebsd", "x86_64").err().unwrap();
        assert!(error.to_string().contains("freebsd on x86_64"));
    }
}
