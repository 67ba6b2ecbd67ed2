//! Checks that Godot could load a library on its oldest system, with nothing else installed.

mod contents;
mod elf;
mod mach_o;
mod pe;
mod wasm;

use anyhow::{Result, ensure};
use object::Object;

use crate::target::{System, Target};
use contents::Contents;

const ENTRY_SYMBOL: &str = "gdext_rust_init";
const LARGEST_LIBRARY_BYTES: usize = 10_000_000;

/// Returns a line about the library.
pub fn check(library: &[u8], target: Target) -> Result<String> {
    check_size(library)?;
    let contents = read(library, target)?;
    judge(&contents, target)?;
    let imports = match target.system() {
        System::Web => format!("{} C functions", contents.imports.len()),
        _ => Vec::from_iter(contents.imports).join(", "),
    };
    let oldest = contents.oldest_system.map(|version| format!(", needs version {version}"));
    let (size, oldest) = (megabytes(library), oldest.unwrap_or_default());
    Ok(format!("{size}, exports {ENTRY_SYMBOL}{oldest}, imports {imports}"))
}

/// The part of [`check`] that holds for a library built for its builder's machine too.
pub fn check_size(library: &[u8]) -> Result<()> {
    let bytes = library.len();
    ensure!(
        bytes <= LARGEST_LIBRARY_BYTES,
        "it has {bytes} bytes, and a library may have {LARGEST_LIBRARY_BYTES}"
    );
    ensure!(!has_symbols(library), "it is not stripped");
    Ok(())
}

pub fn megabytes(library: &[u8]) -> String {
    format!("{:.2} MB", library.len() as f64 / 1e6)
}

/// A library for Apple's systems never counts, since it keeps some symbols however it is stripped.
fn has_symbols(library: &[u8]) -> bool {
    object::File::parse(library).is_ok_and(|file| {
        file.format() != object::BinaryFormat::MachO && file.symbols().next().is_some()
    })
}

fn read(library: &[u8], target: Target) -> Result<Contents> {
    match target.system() {
        System::Linux | System::Android => elf::read(library, target),
        System::Windows => pe::read(library),
        System::Macos | System::Ios => mach_o::read(library, target),
        System::Web => wasm::read(library, target),
    }
}

fn judge(contents: &Contents, target: Target) -> Result<()> {
    ensure!(contents.processor == target.processor(), "it is for {}", contents.processor);
    ensure!(contents.exports.contains(ENTRY_SYMBOL), "it does not export {ENTRY_SYMBOL}");
    for name in &contents.imports {
        let is_provided = match target.system() {
            System::Linux => elf::GLIBC.contains(&name.as_str()),
            System::Android => elf::ANDROID.contains(&name.as_str()),
            System::Windows => pe::is_part_of_windows(name),
            System::Macos | System::Ios => mach_o::SYSTEM_LIBRARIES.contains(&name.as_str()),
            System::Web => wasm::is_in_every_template(name),
        };
        ensure!(is_provided, "it imports {name}, which {target} is not known to provide");
    }
    if let Some(needed) = contents.oldest_system {
        let oldest = target.oldest_system();
        ensure!(needed <= oldest, "it needs version {needed} of the system, and not {oldest}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checkout::Checkout;
    use crate::files;

    fn refusal(target: Target, import: &str, alter: impl Fn(&mut Contents)) -> Option<String> {
        let mut contents = Contents {
            processor: target.processor().into(),
            exports: [ENTRY_SYMBOL.into()].into(),
            imports: [import.into()].into(),
            oldest_system: Some(target.oldest_system()),
        };
        alter(&mut contents);
        judge(&contents, target).err().map(|error| error.to_string())
    }

    #[test]
    fn each_fault_is_named_on_each_system() {
        for (target, provided, foreign) in [
            (Target::LinuxArm64, "libc.so.6", "libssl.so.3"),
            (Target::WindowsX86_64, "KERNEL32.dll", "libgcc_s_seh-1.dll"),
            (Target::MacosX86_64, "/usr/lib/libSystem.B.dylib", "@rpath/libstd.dylib"),
            (Target::AndroidArm64, "libc.so", "libc++_shared.so"),
            (Target::Web, "malloc", "invoke_vii"),
        ] {
            assert_eq!(refusal(target, provided, |_| ()), None);
            assert!(refusal(target, foreign, |_| ()).unwrap().contains(foreign));
            let after = |alter: fn(&mut Contents)| refusal(target, provided, alter).unwrap();
            assert!(after(|it| it.exports.clear()).contains(ENTRY_SYMBOL));
            assert_eq!(after(|it| it.processor = "Mips".into()), "it is for Mips");
            let newer = after(|it| it.oldest_system.as_mut().unwrap().1 += 1);
            assert!(newer.starts_with("it needs version"), "{newer}");
        }
    }

    #[test]
    fn what_is_no_library_is_refused() {
        for target in Target::all() {
            assert!(check(b"no library", target).is_err(), "{target}");
        }
    }

    #[test]
    fn a_library_over_ten_megabytes_is_refused() {
        assert!(check_size(&vec![0; 10_000_000]).is_ok());
        let error = check_size(&vec![0; 10_000_001]).unwrap_err();
        assert!(error.to_string().starts_with("it has 10000001 bytes"), "{error}");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_debug_build_counts_as_not_stripped() {
        assert!(has_symbols(&files::read(&std::env::current_exe().unwrap()).unwrap()));
    }

    #[test]
    fn the_gdextension_file_names_the_same_symbol() {
        let file = Checkout::locate().unwrap().addon().join("day_night_cycle.gdextension");
        assert!(files::read_text(&file).unwrap().contains(&format!("\"{ENTRY_SYMBOL}\"")));
    }
}
