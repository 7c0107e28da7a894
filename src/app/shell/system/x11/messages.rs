//! Intercepting the messages that go only to miniquad's connection. Once told not to quit,
//! macroquad draws no frame for the close button's message, and miniquad refuses a drag of files.
//! So Xlib is asked to show Petri each message as it reads it.

use std::ffi::{CStr, c_int, c_void};
use std::mem::transmute;
use std::sync::{Arc, OnceLock};

use x11rb::protocol::xproto::{CLIENT_MESSAGE_EVENT, ClientMessageEvent, Window};
use x11rb::x11_utils::TryParse;

use super::Server;
use crate::app::shell::waker::Waker;

type Display = *mut c_void;
/// An event as the server sends it.
type Wire = [u8; 32];
type Decode = unsafe extern "C" fn(Display, event: *mut c_void, wire: *const Wire) -> c_int;
type CurrentDisplay = unsafe extern "C" fn() -> Display;
type SetDecode = unsafe extern "C" fn(Display, kind: c_int, Decode) -> Decode;

struct Hook {
    /// Xlib's own decoder of client messages.
    decode: Decode,
    server: Arc<Server>,
    drop_proxy: Window,
}

static HOOK: OnceLock<Hook> = OnceLock::new();

/// Installs the hook. Returns `None` if miniquad draws with EGL and not GLX, as its connection
/// cannot then be reached.
pub fn intercept(server: Arc<Server>, drop_proxy: Window) -> Option<()> {
    let current_display = loaded(c"libGL.so.1", c"glXGetCurrentDisplay")?;
    let set_decode = loaded(c"libX11.so.6", c"XESetWireToEvent")?;
    // SAFETY: these are the functions' signatures, and this is the thread that uses the display.
    let decode = unsafe {
        let display = transmute::<*mut c_void, CurrentDisplay>(current_display)();
        if display.is_null() {
            return None;
        }
        transmute::<*mut c_void, SetDecode>(set_decode)(display, CLIENT_MESSAGE_EVENT.into(), watch)
    };
    HOOK.set(Hook {
        decode,
        server,
        drop_proxy,
    })
    .ok()
}

/// Returns whether Xlib should hand the event on to miniquad.
unsafe extern "C" fn watch(display: Display, event: *mut c_void, wire: *const Wire) -> c_int {
    let hook = HOOK.wait();
    let atoms = &hook.server.atoms;
    // SAFETY: Xlib gives a whole event.
    if let Ok((message, _)) = ClientMessageEvent::try_parse(unsafe { &*wire }) {
        if message.type_ == atoms.WM_PROTOCOLS {
            Waker.wake();
        } else if [atoms.XdndEnter, atoms.XdndPosition, atoms.XdndDrop].contains(&message.type_) {
            // Mutter, which speaks for Wayland programs, ignores the proxy that the window names.
            let _ = hook.server.send(hook.drop_proxy, message);
            return false.into();
        }
    }
    // SAFETY: these are the arguments that Xlib gave.
    unsafe { (hook.decode)(display, event, wire) }
}

/// Looks up a function in a library that miniquad has already loaded.
fn loaded(library: &CStr, name: &CStr) -> Option<*mut c_void> {
    // SAFETY: both names end in a zero, and nothing new is loaded.
    let function = unsafe {
        let library = libc::dlopen(library.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        if library.is_null() {
            return None;
        }
        libc::dlsym(library, name.as_ptr())
    };
    (!function.is_null()).then_some(function)
}
