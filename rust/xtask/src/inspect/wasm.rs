//! Libraries for the web, which Emscripten calls side modules.

use anyhow::{Result, ensure};
use wasmparser::{Parser, Payload, TypeRef};

use super::contents::Contents;
use crate::target::Target;

/// From the C library, all of which a template with Extensions Support exports. A name that is not
/// there, such as one for C++ exceptions, would fail only when a game first calls it.
const C_FUNCTIONS: &str = "__errno_location abort acos acosf asin asinf atan atan2 atan2f atanf \
    calloc cbrt cbrtf clock_gettime cos cosf exp exp2 exp2f expf fmod fmodf free getcwd getentropy \
    getenv hypot hypotf log log10 log10f log2 log2f logf malloc memcmp posix_memalign pow powf \
    realloc sin sinf strerror_r strlen sysconf tan tanf write writev";
const THREAD_PREFIXES: &[&str] = &["pthread_", "emscripten_futex_", "emscripten_builtin_memalign"];

pub fn read(library: &[u8], target: Target) -> Result<Contents> {
    let mut contents = Contents { processor: "wasm32".into(), ..Contents::default() };
    let (mut is_side_module, mut has_shared_memory) = (false, false);
    for payload in Parser::new(0).parse_all(library) {
        match payload? {
            Payload::CustomSection(section) => is_side_module |= section.name() == "dylink.0",
            Payload::ExportSection(exports) => {
                for export in exports {
                    contents.exports.insert(export?.name.into());
                }
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    let import = import?;
                    match import.ty {
                        TypeRef::Memory(memory) => has_shared_memory = memory.shared,
                        TypeRef::Table(_) => {}
                        TypeRef::Global(_) if import.module == "env" => {}
                        _ => _ = contents.imports.insert(import.name.into()),
                    }
                }
            }
            _ => {}
        }
    }
    ensure!(is_side_module, "it is not a side module");
    let with = if has_shared_memory { "with" } else { "without" };
    ensure!(has_shared_memory == (target == Target::WebThreads), "it was built {with} threads");
    // A side module imports its own exports, so that another module can replace them.
    contents.imports.retain(|name| !contents.exports.contains(name));
    Ok(contents)
}

pub fn is_in_every_template(function: &str) -> bool {
    THREAD_PREFIXES.iter().any(|prefix| function.starts_with(prefix))
        || C_FUNCTIONS.split_whitespace().any(|name| name == function)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &[u8] = b"\0asm\x01\0\0\0";
    const DYLINK: &[u8] = b"\0\x09\x08dylink.0";
    /// The function `env.f`, and the shared memory `env.m`.
    const IMPORTS: &[u8] = b"\x02\x13\x02\x03env\x01f\x00\x00\x03env\x01m\x02\x03\x01\x01";

    #[test]
    fn only_a_side_module_with_the_right_kind_of_memory_is_read() {
        let module = [HEADER, DYLINK, IMPORTS].concat();
        assert_eq!(read(&module, Target::WebThreads).unwrap().imports, ["f".into()].into());
        let refusal = |module| read(module, Target::Web).unwrap_err().to_string();
        assert_eq!(refusal(&module), "it was built with threads");
        assert_eq!(refusal(HEADER), "it is not a side module");
    }
}
