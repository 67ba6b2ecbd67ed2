//! Checks that Godot could load a DLL on a Windows that has nothing else installed.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use object::read::pe::PeFile64;
use object::{Architecture, Object};

pub const ENTRY_SYMBOL: &str = "gdext_rust_init";

/// Parts of Windows 10, as are the API sets.
const SYSTEM_LIBRARIES: &[&str] = &[
    "advapi32.dll",
    "bcryptprimitives.dll",
    "kernel32.dll",
    "msvcrt.dll",
    "ntdll.dll",
    "userenv.dll",
    "ws2_32.dll",
];
const API_SET_PREFIX: &str = "api-ms-win-";

/// Returns the libraries that it imports.
pub fn check(contents: &[u8]) -> Result<Vec<String>> {
    let dll = PeFile64::parse(contents)?;
    ensure!(dll.architecture() == Architecture::X86_64, "it is for {:?}", dll.architecture());
    let text = |name: &[u8]| String::from_utf8_lossy(name).into_owned();
    let (mut exports, mut imports) = (Vec::new(), BTreeSet::new());
    for export in dll.exports()? {
        exports.extend(export?.name().name().map(text));
    }
    for import in dll.imports()? {
        imports.insert(text(import?.library()).to_lowercase());
    }
    let imports = Vec::from_iter(imports);
    judge(&exports, &imports)?;
    Ok(imports)
}

fn judge(exports: &[String], imports: &[String]) -> Result<()> {
    ensure!(exports.iter().any(|name| name == ENTRY_SYMBOL), "it does not export {ENTRY_SYMBOL}");
    for name in imports {
        ensure!(
            SYSTEM_LIBRARIES.contains(&name.as_str()) || name.starts_with(API_SET_PREFIX),
            "it imports {name}, which is not known to be part of Windows"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checkout::Checkout;
    use crate::files;

    #[test]
    fn a_dll_needs_the_entry_symbol_and_no_foreign_library() {
        let judged = |export: &str, import: &str| {
            judge(&[export.into()], &[import.into()]).map_err(|error| error.to_string())
        };
        assert_eq!(judged(ENTRY_SYMBOL, "kernel32.dll"), Ok(()));
        assert!(judged("other", "kernel32.dll").unwrap_err().contains(ENTRY_SYMBOL));
        assert!(judged(ENTRY_SYMBOL, "libgcc_s_seh-1.dll").unwrap_err().contains("libgcc_s"));
        assert!(check(b"\x7fELF").is_err());
    }

    #[test]
    fn the_gdextension_file_names_the_same_symbol_and_dll() {
        let file = Checkout::locate().unwrap().addon().join("day_night_cycle.gdextension");
        for name in [ENTRY_SYMBOL, crate::windows::LIBRARY_IN_ADDON] {
            assert!(files::read_text(&file).unwrap().contains(&format!("\"{name}\"")), "{name}");
        }
    }
}
