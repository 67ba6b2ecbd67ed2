//! Libraries for macOS and iOS.

use anyhow::{Context, Result, ensure};
use object::read::macho::{LoadCommandVariant as Command, MachOFile64};
use object::{Endianness, Object, macho};

use super::contents::{Contents, read_native, text};
use crate::target::{SystemVersion, Target};

pub const SYSTEM_LIBRARIES: &[&str] =
    &["/usr/lib/libSystem.B.dylib", "/usr/lib/libcharset.1.dylib", "/usr/lib/libiconv.2.dylib"];

pub fn read(library: &[u8], target: Target) -> Result<Contents> {
    let file = MachOFile64::<Endianness>::parse(library)?;
    let (endian, mut commands) = (file.endian(), file.macho_load_commands()?);
    let (mut oldest, mut install_name, mut is_signed) = (None, String::new(), false);
    while let Some(command) = commands.next()? {
        is_signed |= command.cmd() == macho::LC_CODE_SIGNATURE;
        match command.variant()? {
            Command::BuildVersion(build, ..) => oldest = Some(build.minos.get(endian)),
            Command::VersionMin(minimum) => oldest = Some(minimum.version.get(endian)),
            Command::IdDylib(id) => install_name = text(command.string(endian, id.dylib.name)?),
            _ => {}
        }
    }
    ensure!(install_name.starts_with("@rpath/"), "its install name is {install_name}");
    ensure!(is_signed || target != Target::MacosArm64, "Apple silicon loads only signed code");
    let has_section = |name| file.section_by_name(name).is_some();
    ensure!(
        has_section("__mod_init_func") || has_section("__init_offsets"),
        "the linker dropped the code that registers its classes"
    );
    let oldest = oldest.context("it names no oldest system")?;
    let oldest_system = Some(SystemVersion(oldest.major().into(), oldest.minor().into()));
    let contents = read_native(&file)?;
    let exports = contents.exports.iter().filter_map(|name| name.strip_prefix('_'));
    Ok(Contents { exports: exports.map(String::from).collect(), oldest_system, ..contents })
}
