//! Finds a Godot that is new enough, or gets one.

mod apt;
mod debian;
mod official;
mod search;
mod version;

use std::env;
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::cache::Cache;
use version::MINIMUM;

pub fn find_or_install() -> Result<PathBuf> {
    if let Some(choice) = env::var_os("GODOT").filter(|choice| !choice.is_empty()) {
        return chosen(&choice).with_context(|| format!("GODOT is {}", choice.display()));
    }
    match search::candidates().into_iter().find(|program| version::check(program).is_ok()) {
        Some(program) => Ok(program),
        None => install().with_context(|| {
            format!("found no Godot {MINIMUM} or later (set GODOT to one), and could not get it")
        }),
    }
}

/// The program that `godot` turns into a release game for this platform.
pub fn release_template(godot: &Path) -> Result<PathBuf> {
    let Some(choice) = env::var_os("GODOT_TEMPLATE").filter(|choice| !choice.is_empty()) else {
        return debian::release_template(godot).context(
            "set GODOT_TEMPLATE to this Godot's release export template, such as \
             linux_release.x86_64 (the editor gets them in Editor > Manage Export Templates)",
        );
    };
    let template = path::absolute(&choice)?;
    ensure!(template.is_file(), "GODOT_TEMPLATE is {}: there is no such file", choice.display());
    Ok(template)
}

/// The user's choice is never replaced by another Godot, which would hide the mistake.
fn chosen(choice: &OsStr) -> Result<PathBuf> {
    let in_bundle = Path::new(choice).join(search::PROGRAM_IN_BUNDLE);
    let program = which::which(choice).or_else(|_| which::which(in_bundle));
    let program = path::absolute(program.ok().context("there is no such program")?)?;
    version::check(&program)?;
    Ok(program)
}

fn install() -> Result<PathBuf> {
    let cache = Cache::of_user()?;
    let program = if debian::is_this_system() {
        debian::provide(&cache)?
    } else {
        official::provide(&cache)?
    };
    version::check(&program).with_context(|| {
        format!("{} is broken (delete {} to retry)", program.display(), cache.folder.display())
    })?;
    Ok(program)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_that_is_no_program_or_another_program_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = |choice: &Path| chosen(choice.as_os_str()).unwrap_err().to_string();
        assert_eq!(refusal(&folder.path().join("godot")), "there is no such program");
        assert_eq!(refusal(folder.path()), "there is no such program");
        assert!(refusal(Path::new(env!("CARGO"))).starts_with("that is not Godot"));
    }
}
