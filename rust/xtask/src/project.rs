//! Makes a Godot project ready to run: the addon staged into it, and its files imported.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::cargo::EXTENSION_PACKAGE;
use crate::checkout::{ADDON, Checkout};
use crate::engine::{Engine, Screen};
use crate::files;
use crate::target::Target;

/// What an import writes beside a file.
const SIDECAR_EXTENSIONS: &[&str] = &["uid", "import"];
const EMPTY_SETTINGS: &str = "config_version=5\n\n[application]\nconfig/name=\"Game\"\n";

pub struct Project {
    pub folder: PathBuf,
    _scratch: Option<TempDir>,
}

/// Where the `.gdextension` file expects this platform's library, within the addon.
pub fn library_in_addon() -> Result<String> {
    Ok(Target::host()?.library_in_addon())
}

impl Project {
    pub fn in_place(folder: PathBuf) -> Self {
        Self { folder, _scratch: None }
    }

    /// A new project outside the checkout, that is deleted when dropped.
    pub fn empty() -> Result<Self> {
        let scratch = TempDir::with_prefix("project-")?;
        files::write(&scratch.path().join("project.godot"), EMPTY_SETTINGS)?;
        Ok(Self { folder: scratch.path().to_owned(), _scratch: Some(scratch) })
    }

    /// A copy of the project in `source`, without its addons, that is deleted when dropped.
    pub fn scratch_copy(checkout: &Checkout, source: &Path) -> Result<Self> {
        let project = Self::scratch(checkout)?;
        project.add_folder(source, "")?;
        Ok(project)
    }

    /// A scratch copy of everything, imports too, so that it needs no import of its own.
    pub fn duplicate(&self, checkout: &Checkout) -> Result<Self> {
        let copy = Self::scratch(checkout)?;
        files::copy_folder_with_times(&self.folder, &copy.folder)?;
        Ok(copy)
    }

    fn scratch(checkout: &Checkout) -> Result<Self> {
        let scratch = TempDir::with_prefix_in("project-", checkout.output_folder("scratch")?)?;
        Ok(Self { folder: scratch.path().to_owned(), _scratch: Some(scratch) })
    }

    pub fn add_folder(&self, source: &Path, destination: &str) -> Result<()> {
        for file in files::list(source)?.iter().filter(|file| !file.starts_with("addons")) {
            files::copy(&source.join(file), &self.folder.join(destination).join(file))?;
        }
        Ok(())
    }

    /// Unpacks the addon from a zip, as a user installs it.
    pub fn unpack_addon(&self, zip: &Path) -> Result<()> {
        let unpack = || anyhow::Ok(ZipArchive::new(File::open(zip)?)?.extract(&self.folder)?);
        unpack().with_context(|| format!("unpacking {}", zip.display()))?;
        ensure!(self.folder.join(ADDON).is_dir(), "{} holds no {ADDON}", zip.display());
        Ok(())
    }

    /// Adds to `project.godot`. The last value of a setting counts.
    pub fn add_settings(&self, settings: &str) -> Result<()> {
        let file = self.folder.join("project.godot");
        files::write(&file, format!("{}\n{settings}\n", files::read_text(&file)?))
    }

    /// Stages the addon with `library` in it, and imports the project if that is due.
    pub fn prepare(&self, checkout: &Checkout, engine: &Engine, library: &Path) -> Result<()> {
        // Godot would wait in its project manager.
        let settings = self.folder.join("project.godot");
        ensure!(settings.is_file(), "{} is missing", settings.display());
        let _lock = files::lock(&self.folder.join(".godot/xtask.lock"))?;
        self.stage_addon(&checkout.addon(), library)?;

        let stamp = self.folder.join(".godot/xtask_imported");
        let digest = self.import_digest()?;
        if fs::read_to_string(&stamp).is_ok_and(|imported| imported == digest) {
            return Ok(());
        }
        let mut import = engine.command(&self.folder, Screen::Headless)?;
        engine
            .run(import.args(["--import", "--quiet"]))?
            .require_clean()
            .context("importing the project")?;
        files::write(&stamp, digest)
    }

    fn stage_addon(&self, addon: &Path, library: &Path) -> Result<()> {
        let staged = self.folder.join(ADDON);
        let mut wanted = files::list(addon)?;
        wanted.retain(|file| !file.starts_with("bin"));
        for file in &wanted {
            files::copy(&addon.join(file), &staged.join(file))?;
        }
        files::copy(library, &staged.join(library_in_addon()?))?;

        for file in files::list(&staged)? {
            let is_sidecar = files::has_extension(&file, SIDECAR_EXTENSIONS);
            let owner = if is_sidecar { file.with_extension("") } else { file.clone() };
            if !file.starts_with("bin") && !wanted.contains(&owner) {
                fs::remove_file(staged.join(file))?;
            }
        }
        self.list_extension()
    }

    /// A game loads only the extensions listed here, and a first import without it aborts.
    pub fn list_extension(&self) -> Result<()> {
        let entry = format!("res://{ADDON}/{EXTENSION_PACKAGE}.gdextension\n");
        files::write(&self.folder.join(".godot/extension_list.cfg"), entry)
    }

    /// Changes with all that an import reads. Of a script, that is only its global class name, so
    /// editing a test costs no import.
    fn import_digest(&self) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        for file in files::list(&self.folder)? {
            let path = self.folder.join(&file);
            if files::has_extension(&file, &["gd"]) {
                let source = files::read_text(&path)?;
                for line in source.lines().filter(|line| line.contains("class_name ")) {
                    (&file, line).hash(&mut hasher);
                }
            } else if !files::has_extension(&file, SIDECAR_EXTENSIONS)
                && !file.starts_with(Path::new(ADDON).join("bin"))
            {
                (&file, files::read(&path)?).hash(&mut hasher);
            }
        }
        Ok(format!("{:x}", hasher.finish()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn staging_drops_what_left_the_addon_and_keeps_import_results() {
        let folder = TempDir::new().unwrap();
        let [addon, library] = ["addon", "library"].map(|name| folder.path().join(name));
        let project = Project::in_place(folder.path().join("project"));
        let staged = project.folder.join(ADDON);
        let in_addon = library_in_addon().unwrap();
        files::write(&library, "debug").unwrap();
        files::write(&addon.join(&in_addon), "release").unwrap();
        files::write(&addon.join("kept.gd"), "new").unwrap();
        for file in ["kept.gd", "kept.gd.uid", "gone.gd", "gone.gd.uid"] {
            files::write(&staged.join(file), "old").unwrap();
        }

        project.stage_addon(&addon, &library).unwrap();

        let expected = [&in_addon, "kept.gd", "kept.gd.uid"].map(PathBuf::from);
        assert_eq!(files::list(&staged).unwrap(), expected);
        assert_eq!(files::read_text(&staged.join("kept.gd")).unwrap(), "new");
        assert_eq!(files::read_text(&staged.join(in_addon)).unwrap(), "debug");
    }

    #[test]
    fn an_import_is_due_after_a_new_class_or_asset_but_not_after_other_code() {
        let folder = TempDir::new().unwrap();
        let project = Project::in_place(folder.path().to_owned());
        let digest_with = |file: &str, contents: &str| {
            files::write(&project.folder.join(file), contents).unwrap();
            project.import_digest().unwrap()
        };
        let first = digest_with("a.gd", "extends Node");
        assert_eq!(digest_with("a.gd", "extends Node3D"), first);
        let with_class = digest_with("a.gd", "class_name A");
        assert_ne!(with_class, first);
        assert_ne!(digest_with("a.svg", "<svg/>"), with_class);
    }
}
