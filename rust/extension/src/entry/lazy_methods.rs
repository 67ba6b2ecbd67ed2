//! Looks each of the engine's methods up at its first call, on any thread.
//!
//! `godot` looks up every method of the engine as it starts, and gives up if one is missing. So the
//! library would not load in an export template that was compiled without 3D, XR or some module.
//! The crate's own cure, `lazy-function-tables`, ends the game when a second thread calls the engine,
//! as Godot's loader does for a scene with a `SkyStyle`.
//!
//! So `godot` gets a [`Method`] in place of each method bind. It never looks inside a bind, and only
//! hands it to the two functions that call one, which are replaced here too.

use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

use godot::builtin::StringName;
use godot::global::godot_error;
use godot::sys::{self, GodotFfi};

type AnyFunction = unsafe extern "C" fn();
type GetBind = sys::GDExtensionInterfaceClassdbGetMethodBind;
type Call = sys::GDExtensionInterfaceObjectMethodBindCall;
type Ptrcall = sys::GDExtensionInterfaceObjectMethodBindPtrcall;

const GET_BIND: &CStr = c"classdb_get_method_bind";
const CALL: &CStr = c"object_method_bind_call";
const PTRCALL: &CStr = c"object_method_bind_ptrcall";

/// The engine's own versions of the functions that are replaced.
struct EngineFunctions {
    get_proc_address: unsafe extern "C" fn(*const c_char) -> Option<AnyFunction>,
    get_bind: GetBind,
    call: Call,
    ptrcall: Ptrcall,
}

static ENGINE: OnceLock<EngineFunctions> = OnceLock::new();

/// It is never freed, since `godot` calls the engine until the library is unloaded. So its names
/// are not `StringName`s, which the engine would report as leaked.
struct Method {
    class: String,
    name: String,
    hash: i64,
    /// Null until the first call.
    bind: AtomicPtr<c_void>,
}

/// Returns what `godot` must be started with, in place of the engine's function.
pub unsafe fn wrap(
    engines: sys::GDExtensionInterfaceGetProcAddress,
) -> sys::GDExtensionInterfaceGetProcAddress {
    let find = engines?;
    // SAFETY: Godot's interface gives each of these names the type that it is cast to.
    let functions = unsafe {
        EngineFunctions {
            get_proc_address: find,
            get_bind: transmute::<AnyFunction, GetBind>(find(GET_BIND.as_ptr())?),
            call: transmute::<AnyFunction, Call>(find(CALL.as_ptr())?),
            ptrcall: transmute::<AnyFunction, Ptrcall>(find(PTRCALL.as_ptr())?),
        }
    };
    ENGINE.get_or_init(|| functions);
    Some(get_proc_address)
}

unsafe extern "C" fn get_proc_address(name: *const c_char) -> Option<AnyFunction> {
    // SAFETY: The name is a C string, and the caller casts each function back to its own type.
    unsafe {
        match CStr::from_ptr(name) {
            it if it == GET_BIND => Some(transmute::<GetBind, AnyFunction>(note_method)),
            it if it == CALL => Some(transmute::<Call, AnyFunction>(call)),
            it if it == PTRCALL => Some(transmute::<Ptrcall, AnyFunction>(ptrcall)),
            _ => (ENGINE.get()?.get_proc_address)(name),
        }
    }
}

unsafe extern "C" fn note_method(
    class: sys::GDExtensionConstStringNamePtr,
    name: sys::GDExtensionConstStringNamePtr,
    hash: i64,
) -> sys::GDExtensionMethodBindPtr {
    // SAFETY: Both point to names that live until this call returns.
    let [class, name] = [class, name].map(|it| unsafe { (*it.cast::<StringName>()).to_string() });
    Box::into_raw(Box::new(Method { class, name, hash, bind: AtomicPtr::default() })).cast()
}

/// The engine's bind for what [`note_method`] returned. A missing method logs an error.
#[inline]
unsafe fn resolve(
    method: sys::GDExtensionMethodBindPtr,
) -> Option<(&'static EngineFunctions, sys::GDExtensionMethodBindPtr)> {
    // SAFETY: `godot` has no other binds than those from `note_method`.
    let (engine, method) = (ENGINE.get()?, unsafe { &*method.cast::<Method>() });
    let known = method.bind.load(Ordering::Acquire);
    let bind = if known.is_null() { look_up(engine, method) } else { known };
    (!bind.is_null()).then_some((engine, bind.cast_const().cast()))
}

/// Two threads may both do this for one method, and then store the same bind.
#[cold]
fn look_up(engine: &EngineFunctions, Method { class, name, hash, bind }: &Method) -> *mut c_void {
    let names = [class, name].map(StringName::from);
    // SAFETY: Both names outlive the call, and the engine locks its list of classes.
    let found = unsafe { (engine.get_bind)(names[0].sys().cast(), names[1].sys().cast(), *hash) };
    if found.is_null() {
        godot_error!("DayNightCycle: this export template was built without {class}.{name}");
        return ptr::null_mut();
    }
    bind.store(found.cast_mut().cast(), Ordering::Release);
    found.cast_mut().cast()
}

/// A missing method leaves the default value that `godot` has put in `result`.
unsafe extern "C" fn ptrcall(
    method: sys::GDExtensionMethodBindPtr,
    object: sys::GDExtensionObjectPtr,
    arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: The caller's arguments are for this method, and are passed on as they are.
    unsafe {
        if let Some((engine, bind)) = resolve(method) {
            (engine.ptrcall)(bind, object, arguments, result);
        }
    }
}

unsafe extern "C" fn call(
    method: sys::GDExtensionMethodBindPtr,
    object: sys::GDExtensionObjectPtr,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: i64,
    result: sys::GDExtensionUninitializedVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: As in `ptrcall`. `godot` always passes an `error`, and reads no result if it is set.
    unsafe {
        match resolve(method) {
            Some((engine, bind)) => (engine.call)(bind, object, arguments, count, result, error),
            None => (*error).error = sys::GDEXTENSION_CALL_ERROR_INVALID_METHOD,
        }
    }
}
