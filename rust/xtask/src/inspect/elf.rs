//! Libraries for Linux and Android.

use anyhow::{Result, ensure};
use object::read::elf::ElfFile64;
use object::{Endianness, ImportFlags, Object, ObjectSegment};

use super::contents::{Contents, read_native, text};
use crate::target::{System, SystemVersion, Target};

pub const GLIBC: &[&str] = &[
    "ld-linux-aarch64.so.1",
    "ld-linux-x86-64.so.2",
    "libc.so.6",
    "libdl.so.2",
    "libm.so.6",
    "libpthread.so.0",
];
pub const ANDROID: &[&str] = &["libc.so", "libdl.so", "liblog.so", "libm.so"];
const ANDROID_PAGE_BYTES: u64 = 16_384;

pub fn read(library: &[u8], target: Target) -> Result<Contents> {
    let file = ElfFile64::<Endianness>::parse(library)?;
    if target.system() == System::Android {
        let alignment = file.segments().map(|segment| segment.align()).min().unwrap_or_default();
        ensure!(alignment >= ANDROID_PAGE_BYTES, "it is aligned to {alignment} bytes, not 16 KB");
    }
    let mut oldest_system = None;
    for import in file.imports()? {
        if let ImportFlags::Elf { version: Some(version), .. } = import?.flags() {
            oldest_system = oldest_system.max(glibc_version(&text(version)));
        }
    }
    Ok(Contents { oldest_system, ..read_native(&file)? })
}

fn glibc_version(symbol_version: &str) -> Option<SystemVersion> {
    let mut numbers = symbol_version.strip_prefix("GLIBC_")?.split('.').map(str::parse);
    Some(SystemVersion(numbers.next()?.ok()?, numbers.next()?.ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers() {
        let versions = ["GLIBC_2.2.5", "GLIBC_2.28", "GLIBC_2.9", "GCC_4.2.0"].map(glibc_version);
        assert_eq!(versions.into_iter().max(), Some(Some(SystemVersion(2, 28))));
    }

    #[test]
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    fn a_linux_program_needs_glibc_and_has_pages_too_small_for_android() {
        let program = crate::files::read(&std::env::current_exe().unwrap()).unwrap();
        let contents = read(&program, Target::LinuxX86_64).unwrap();
        assert!(contents.imports.contains("libc.so.6"), "{contents:?}");
        assert!(contents.oldest_system >= Some(SystemVersion(2, 17)), "{contents:?}");
        let refusal = read(&program, Target::AndroidX86_64).unwrap_err();
        assert_eq!(refusal.to_string(), "it is aligned to 4096 bytes, not 16 KB");
    }
}
