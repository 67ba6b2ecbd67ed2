//! Libraries for Windows.

use anyhow::Result;
use object::read::pe::{ImageOptionalHeader, PeFile64};

use super::contents::{Contents, read_native};
use crate::target::SystemVersion;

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

pub fn read(library: &[u8]) -> Result<Contents> {
    let file = PeFile64::parse(library)?;
    let (contents, header) = (read_native(&file)?, &file.nt_headers().optional_header);
    let stated = [header.major_subsystem_version(), header.minor_subsystem_version()];
    // Linkers state an old version whatever the imports.
    let needs_windows_10 = contents.imports.iter().any(|it| it.contains("bcryptprimitives"));
    let oldest_system = Some(SystemVersion(stated[0].into(), stated[1].into()))
        .max(needs_windows_10.then_some(SystemVersion(10, 0)));
    Ok(Contents { oldest_system, ..contents })
}

pub fn is_part_of_windows(library: &str) -> bool {
    let name = library.to_lowercase();
    SYSTEM_LIBRARIES.contains(&name.as_str()) || name.starts_with(API_SET_PREFIX)
}
