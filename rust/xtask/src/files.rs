//! File operations that are safe while another run, or Godot, reads the same files.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// The files under `folder`, relative to it and sorted. Hidden folders are left out.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| {
        !(entry.file_type().is_dir() && entry.file_name().to_string_lossy().starts_with('.'))
    }) {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

/// The readable paths under `folder` that match the glob `pattern`, sorted.
pub fn matching(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let pattern = Path::new(&glob::Pattern::escape(&folder.to_string_lossy())).join(pattern);
    glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten().collect()
}

pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted))
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("reading {}", file.display()))
}

pub fn read_text(file: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(file)?).into_owned())
}

/// Replaces `file` in one step, unless it already holds `contents`. A process that has the old file
/// open, as a library for one, keeps the old file.
pub fn write(file: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let contents = contents.as_ref();
    if fs::read(file).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    let replace = || -> Result<()> {
        let folder = file.parent().context("no folder")?;
        fs::create_dir_all(folder)?;
        // Unlike tempfile's own files, one made this way has the usual permissions.
        let mut temporary =
            tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        temporary.write_all(contents)?;
        temporary.persist(file)?;
        Ok(())
    };
    replace().with_context(|| format!("writing {}", file.display()))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, read(from)?)
}

/// Takes hidden files too. Godot tells by a file's time whether it has changed since its import.
pub fn copy_folder_with_times(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else {
            copy(entry.path(), &target)?;
            File::options()
                .write(true)
                .open(target)?
                .set_modified(entry.metadata()?.modified()?)?;
        }
    }
    Ok(())
}

pub fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("removing {}", folder.display()))?;
    }
    Ok(())
}

/// Waits for other runs to let go of `file`, and holds it until the result is dropped.
pub fn lock(file: &Path) -> Result<File> {
    let acquire = || -> Result<File> {
        fs::create_dir_all(file.parent().context("no folder")?)?;
        let lock = File::options().create(true).write(true).truncate(false).open(file)?;
        lock.lock()?;
        Ok(lock)
    };
    acquire().with_context(|| format!("locking {}", file.display()))
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn a_copied_folder_keeps_hidden_files_and_their_times() {
        let folder = tempfile::tempdir().unwrap();
        let [from, to] = ["from", "to"].map(|name| folder.path().join(name));
        let [original, copied] = [&from, &to].map(|root| root.join(".godot/cache"));
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        write(&original, "imported").unwrap();
        File::options().write(true).open(&original).unwrap().set_modified(long_ago).unwrap();

        copy_folder_with_times(&from, &to).unwrap();

        assert_eq!(read_text(&copied).unwrap(), "imported");
        assert_eq!(copied.metadata().unwrap().modified().unwrap(), long_ago);
    }
}
