//! The program that links for a target, and its options.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::files;
use crate::target::{System, Target};
use crate::tools::{conda, python, system};

const ZIGBUILD: [(&str, &str); 2] = [("cargo-zigbuild", "0.24.1"), ("ziglang", "0.15.2")];
const EMSCRIPTEN: (&str, &str) = ("emscripten", "4.0.9");
/// The one that comes with that Emscripten is too old for it.
const BINARYEN: (&str, &str) = ("binaryen", "121");
/// Godot loads a side module, and gives it the C library.
const WEB_FLAGS: &str = "-Clink-arg=-sSIDE_MODULE=2 -Zlink-native-libraries=no \
    -Zdefault-visibility=hidden -Cllvm-args=-enable-emscripten-cxx-exceptions=0";

#[derive(Default)]
pub struct Linker {
    /// The program that stands in for `cargo build`, and its name for the target.
    pub zigbuild: Option<(PathBuf, String)>,
    /// A folder for `PATH`.
    pub programs: Option<PathBuf>,
    pub variables: Vec<(String, OsString)>,
    /// The flags to pass to rustc.
    pub flags: String,
}

impl Linker {
    pub fn find_or_install(target: Target) -> Result<Self> {
        match target.system() {
            System::Linux => zig(format!("{}.{}", target.triple(), target.oldest_system())),
            System::Macos => {
                Ok(for_apple(zig(target.triple().into())?, target, "MACOSX_DEPLOYMENT_TARGET"))
            }
            System::Ios => {
                ensure!(cfg!(target_os = "macos"), "that needs a Mac with Xcode");
                Ok(for_apple(Self::default(), target, "IPHONEOS_DEPLOYMENT_TARGET"))
            }
            System::Windows if target == Target::WindowsX86_64 && cfg!(target_os = "linux") => {
                system::require(&system::MINGW).map(|_| Self::default())
            }
            System::Windows => bail!("run `cargo xtask build`, with no target, on such a machine"),
            System::Web => emscripten(target),
            System::Android => {
                let ndk = env::var_os("ANDROID_NDK_HOME");
                android(ndk.context("set ANDROID_NDK_HOME to Google's NDK")?.as_ref(), target)
            }
        }
    }
}

pub fn cargo_variable(target: Target, setting: &str) -> String {
    format!("CARGO_TARGET_{}_{setting}", target.triple().replace('-', "_").to_uppercase())
}

/// Zig brings what it takes to link against any glibc or macOS.
fn zig(target: String) -> Result<Linker> {
    let programs = python::provide(&ZIGBUILD)?;
    let zigbuild = Some((programs.join("cargo-zigbuild"), target));
    Ok(Linker { zigbuild, programs: Some(programs), ..Linker::default() })
}

fn for_apple(linker: Linker, target: Target, version_variable: &str) -> Linker {
    // The install name would be the build folder. The padding leaves room for an export's
    // signature.
    let name = target.library_file_name();
    let flags =
        format!("-Clink-arg=-Wl,-install_name,@rpath/{name} -Clink-arg=-Wl,-headerpad,1000");
    let variables = vec![(version_variable.into(), target.oldest_system().to_string().into())];
    Linker { flags, variables, ..linker }
}

fn emscripten(target: Target) -> Result<Linker> {
    let binaryen = conda::provide(&[BINARYEN])?.join("..");
    let threads = if target == Target::WebThreads { "-Clink-arg=-pthread" } else { "" };
    Ok(Linker {
        programs: Some(conda::provide(&[EMSCRIPTEN])?),
        variables: vec![("EM_BINARYEN_ROOT".into(), binaryen.into())],
        flags: format!("{WEB_FLAGS} {threads}"),
        ..Linker::default()
    })
}

fn android(ndk: &Path, target: Target) -> Result<Linker> {
    let name = format!("{}{}-clang", target.triple(), target.oldest_system().0);
    let script = if cfg!(windows) { ".cmd" } else { "" };
    let found =
        files::matching(ndk, &format!("toolchains/llvm/prebuilt/*/bin/{name}{script}")).pop();
    let clang = found.with_context(|| format!("the NDK in {} has no {name}", ndk.display()))?;
    Ok(Linker {
        variables: vec![(cargo_variable(target, "LINKER"), clang.into())],
        flags: "-Clink-arg=-Wl,-z,max-page-size=16384".into(),
        ..Linker::default()
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn android_links_with_the_ndks_clang_for_its_oldest_interface() {
        let ndk = tempfile::tempdir().unwrap();
        let refusal = android(ndk.path(), Target::AndroidArm64).err().unwrap().to_string();
        assert!(refusal.ends_with("has no aarch64-linux-android21-clang"), "{refusal}");

        let clang = "toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android21-clang";
        files::write(&ndk.path().join(clang), "").unwrap();
        assert_eq!(
            android(ndk.path(), Target::AndroidArm64).unwrap().variables,
            [("CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER".into(), ndk.path().join(clang).into())]
        );
    }
}
