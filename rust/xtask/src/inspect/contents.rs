//! What a library says of itself.

use std::collections::BTreeSet;

use anyhow::Result;
use object::{Architecture, Object};

use crate::target::SystemVersion;

#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// The processor, as Rust names it.
    pub processor: String,
    pub exports: BTreeSet<String>,
    /// The libraries that it needs. For the web, these are functions.
    pub imports: BTreeSet<String>,
    /// `None` where the format doesn't say.
    pub oldest_system: Option<SystemVersion>,
}

/// The parts that `object` reads alike from each native format.
pub fn read_native<'data>(file: &impl Object<'data>) -> Result<Contents> {
    let processor = match file.architecture() {
        Architecture::X86_64 => "x86_64".into(),
        Architecture::Aarch64 => "aarch64".into(),
        other => format!("{other:?}"),
    };
    let mut contents = Contents { processor, ..Contents::default() };
    for export in file.exports()? {
        contents.exports.extend(export?.name().name().map(text));
    }
    for library in file.import_libraries()? {
        contents.imports.insert(text(library?.name()));
    }
    Ok(contents)
}

pub fn text(name: &[u8]) -> String {
    String::from_utf8_lossy(name).into_owned()
}
