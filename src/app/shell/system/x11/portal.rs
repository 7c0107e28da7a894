//! Asking the session's bus whether the desktop portal has a file dialog. rfd reports a missing
//! portal just as it reports Cancel, so this is settled first. As in rfd, libdbus is loaded only
//! when needed.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::transmute;
use std::ptr::null_mut;

type Object = *mut c_void;
type Name = *const c_char;
type Connect = unsafe extern "C" fn(bus: c_int, error: Object) -> Object;
type NewCall = unsafe extern "C" fn(service: Name, path: Name, interface: Name, Name) -> Object;
type AddArguments = unsafe extern "C" fn(message: Object, first_type: c_int, ...) -> u32;
type Call = unsafe extern "C" fn(bus: Object, message: Object, c_int, error: Object) -> Object;

const SESSION_BUS: c_int = 0;
const STRING: c_int = b's' as c_int;
const NO_MORE: c_int = 0;
/// The time to wait for a reply. It is long because the bus may have to start the portal first.
const PATIENCE_MILLISECONDS: c_int = 10_000;

/// Returns whether the portal has a file dialog. Nothing is freed, as the dialog's process asks
/// once and then ends.
pub fn has_file_dialog() -> bool {
    ask_for_version().is_some_and(|reply| !reply.is_null())
}

/// Asks for the version of the portal's file dialog. The reply is null if there is no such dialog.
fn ask_for_version() -> Option<Object> {
    // SAFETY: these are the functions' signatures in libdbus 1, every name ends in a zero, and each
    // object is checked before it is passed on. A null error means that none is wanted.
    unsafe {
        let library = libc::dlopen(c"libdbus-1.so.3".as_ptr(), libc::RTLD_LAZY);
        let present = |object: Object| (!object.is_null()).then_some(object);
        let library = present(library)?;
        let function = |name: &CStr| present(libc::dlsym(library, name.as_ptr()));
        let connect = transmute::<Object, Connect>(function(c"dbus_bus_get_private")?);
        let new_call = transmute::<Object, NewCall>(function(c"dbus_message_new_method_call")?);
        let add = transmute::<Object, AddArguments>(function(c"dbus_message_append_args")?);
        let call = function(c"dbus_connection_send_with_reply_and_block")?;
        let call = transmute::<Object, Call>(call);

        let bus = present(connect(SESSION_BUS, null_mut()))?;
        let message = present(new_call(
            c"org.freedesktop.portal.Desktop".as_ptr(),
            c"/org/freedesktop/portal/desktop".as_ptr(),
            c"org.freedesktop.DBus.Properties".as_ptr(),
            c"Get".as_ptr(),
        ))?;
        for word in [c"org.freedesktop.portal.FileChooser", c"version"] {
            let word = word.as_ptr();
            add(message, STRING, &raw const word, NO_MORE);
        }
        Some(call(bus, message, PATIENCE_MILLISECONDS, null_mut()))
    }
}
