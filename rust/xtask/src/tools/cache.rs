//! The folder of tools that xtask got, which all checkouts share.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;

/// Written last, so that an interrupted install is never taken for a whole one.
const COMPLETE_MARK: &str = ".complete";

pub struct Cache {
    pub folder: PathBuf,
}

impl Cache {
    pub fn of_user() -> Result<Self> {
        let caches = dirs::cache_dir().context("this user has no cache folder")?;
        Ok(Self { folder: caches.join("day-night-cycle") })
    }

    /// The folder of the tool `name`, filled by `install` unless an earlier run did that.
    pub fn provide(
        &self,
        name: &str,
        install: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let folder = self.folder.join(name);
        let _lock = files::lock(&self.folder.join(format!("{name}.lock")))?;
        if !folder.join(COMPLETE_MARK).exists() {
            // The tool is installed in its final place, since installs write their own path into
            // their files.
            files::remove_folder(&folder)?;
            fs::create_dir_all(&folder).with_context(|| format!("making {}", folder.display()))?;
            install(&folder)?;
            files::write(&folder.join(COMPLETE_MARK), "")?;
        }
        Ok(folder)
    }
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn a_failed_install_starts_afresh_and_a_whole_one_is_kept() {
        let scratch = tempfile::tempdir().unwrap();
        let cache = Cache { folder: scratch.path().to_owned() };
        let cut_short = |folder: &Path| {
            files::write(&folder.join("half"), "")?;
            bail!("cut short")
        };
        assert!(cache.provide("tool", cut_short).is_err());

        cache.provide("tool", |folder| files::write(&folder.join("whole"), "")).unwrap();
        let folder = cache.provide("tool", cut_short).unwrap();

        assert_eq!(files::list(&folder).unwrap(), [COMPLETE_MARK, "whole"].map(PathBuf::from));
    }
}
