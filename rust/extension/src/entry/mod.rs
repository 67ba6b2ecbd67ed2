//! The function by which Godot starts the library.

#![expect(unsafe_code, reason = "this is where the library meets the engine's C interface")]

#[cfg(feature = "threads")]
mod lazy_methods;

use godot::prelude::*;
use godot::sys;

struct Library;

#[gdextension(entry_symbol = start_bindings)]
unsafe impl ExtensionLibrary for Library {}

/// The `.gdextension` file names this as its entry symbol.
#[unsafe(no_mangle)]
unsafe extern "C" fn gdext_rust_init(
    get_proc_address: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    // SAFETY: The arguments are the engine's own, and `wrap` keeps the meaning of the first.
    unsafe {
        #[cfg(feature = "threads")]
        let get_proc_address = lazy_methods::wrap(get_proc_address);
        start_bindings(get_proc_address, library, initialization)
    }
}
