//! Finds what works in the Godot at hand, but not in 4.4, the oldest that the addon supports.

mod api;
mod finding;
mod scripts;
mod shaders;

use anyhow::{Result, ensure};

use super::gdscript::own_files;
use crate::checkout::Checkout;
use crate::files;

/// The tests count too, since the release workflow runs them on that Godot.
pub fn check(checkout: &Checkout) -> Result<()> {
    let read = |extensions| -> Result<(Vec<_>, Vec<_>)> {
        let paths = own_files(&checkout.root, extensions)?;
        ensure!(!paths.is_empty(), "found no file that ends in {extensions:?}");
        let texts = paths.iter().map(|path| files::read_text(&checkout.root.join(path)));
        Ok((texts.collect::<Result<_>>()?, paths))
    };
    let (scripts, script_paths) = read(&["gd"])?;
    let (shaders, shader_paths) = read(&["gdshader", "gdshaderinc"])?;
    // The interface's snapshot and the manual's examples declare names too.
    let (declarations, _) = read(&["gd", "md", "txt"])?;
    let checker = scripts::Checker::new(&declarations)?;
    let findings = scripts.iter().map(|it| checker.check(it)).chain(shaders::check(&shaders)?);
    let mut report = String::new();
    for (path, findings) in script_paths.iter().chain(&shader_paths).zip(findings) {
        for (line, problem) in findings {
            report += &format!("\n{}:{line}: {problem}", path.display());
        }
    }
    ensure!(report.is_empty(), "this would fail in Godot 4.4:{report}");
    Ok(())
}
