//! Unpacks packages of another Debian suite into a folder, without root and apart from the system.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressIterator};
use tempfile::TempDir;

use crate::{files, process};

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

/// Unpacks `packages` with all that they depend on, the C library included.
pub fn unpack(suite: &str, packages: &[&str], destination: &Path) -> Result<()> {
    fs::create_dir_all(destination)?;
    let state = TempDir::with_prefix_in("apt-", destination)?;
    let state = state.path();
    for folder in ["lists/partial", "archives/partial", "empty"] {
        fs::create_dir_all(state.join(folder))?;
    }
    let source = format!("deb [signed-by={KEYRING} target=Packages] {} {suite} main\n", mirror()?);
    files::write(&state.join("sources.list"), source)?;
    files::write(&state.join("status"), "")?;
    files::write(&state.join("apt.conf"), settings(&state.display().to_string()))?;

    eprintln!("  reading the package list");
    apt_get(state, &["update"]).context("reading the package list")?;
    eprintln!("  downloading");
    apt_get(
        state,
        &[&["install", "--download-only", "--no-install-recommends"], packages].concat(),
    )
    .context("downloading the packages")?;
    let archives = files::matching(state, "archives/*.deb");
    eprintln!("  unpacking {} packages", archives.len());
    for archive in archives.iter().progress() {
        process::run(Command::new("dpkg-deb").arg("--extract").arg(archive).arg(destination))?;
    }
    Ok(())
}

/// Read after the system's settings, so that its proxy holds while its hooks and pins do not.
fn settings(state: &str) -> String {
    format!(
        r#"#clear APT::Default-Release;
#clear APT::Update;
APT::Update::Error-Mode "any";
APT::Sandbox::User "";
APT::Status-Fd "1";
Acquire::Retries "3";
Dir::Cache "{state}";
Dir::Cache::Archives "{state}/archives";
Dir::Etc::Preferences "{state}/empty/preferences";
Dir::Etc::PreferencesParts "{state}/empty";
Dir::Etc::SourceList "{state}/sources.list";
Dir::Etc::SourceParts "{state}/empty";
Dir::State "{state}";
Dir::State::Lists "{state}/lists";
Dir::State::status "{state}/status";
"#
    )
}

fn apt_get(state: &Path, arguments: &[&str]) -> Result<()> {
    let mut command = Command::new("apt-get");
    command.arg("--config-file").arg(state.join("apt.conf")).arg("-qq").args(arguments);
    let mut child = command.stdout(Stdio::piped()).spawn().context("starting apt-get")?;
    let bar = ProgressBar::new(100);
    for line in BufReader::new(child.stdout.take().context("apt-get has no output")?).lines() {
        if let Some(percent) = percent_done(&line?) {
            bar.set_position(percent as u64);
        }
    }
    bar.finish_and_clear();
    let status = child.wait()?;
    ensure!(status.success(), "apt-get ended with {status}");
    Ok(())
}

fn percent_done(status_line: &str) -> Option<f32> {
    status_line.strip_prefix("dlstatus:")?.split(':').nth(1)?.parse().ok()
}

fn mirror() -> Result<String> {
    let sources = process::output(Command::new("apt-get").args([
        "indextargets",
        "--no-release-info",
        "--format",
        "$(COMPONENT) $(REPO_URI)",
    ]))?;
    pick_mirror(&sources).map(str::to_owned).context("apt's sources name no Debian mirror")
}

fn pick_mirror(sources: &str) -> Option<&str> {
    sources.lines().filter_map(|line| line.strip_prefix("main ")).find(|address| {
        let last_part = address.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        last_part.contains("debian") && !last_part.contains("security")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mirror_is_debians_main_archive() {
        let others = "main http://a.example/debian-security/\nstable http://b.example/debian/\n\
                      main http://c.example/node/\n";
        assert_eq!(pick_mirror(others), None);
        for mirror in ["http://d.example/debian/", "mirror+file:/etc/apt/mirrors/debian.list/"] {
            assert_eq!(pick_mirror(&format!("{others}main {mirror}\n")), Some(mirror));
        }
    }

    #[test]
    fn progress_comes_from_status_lines_alone() {
        assert_eq!(percent_done("dlstatus:7:12.5000:Retrieving file 7 of 200"), Some(12.5));
        assert_eq!(percent_done("Get:7:12"), None);
    }
}
