//! Noticing the close button. Its message goes to miniquad's connection alone, and macroquad, once
//! told not to quit, draws no frame for it. So Xlib is asked to tell of such messages as it reads them.

use std::ffi::{CStr, c_int, c_void};
use std::mem::transmute;
use std::sync::OnceLock;

use x11rb::protocol::xproto::{Atom, CLIENT_MESSAGE_EVENT};

use crate::app::shell::waker::Waker;

type Display = *mut c_void;
type Decode = unsafe extern "C" fn(Display, event: *mut c_void, wire: *const Atom) -> c_int;
type CurrentDisplay = unsafe extern "C" fn() -> Display;
type SetDecode = unsafe extern "C" fn(Display, kind: c_int, Decode) -> Decode;

/// Xlib's own decoder of client messages, and the type of those from the window manager.
static XLIB: OnceLock<(Decode, Atom)> = OnceLock::new();

/// `None` if miniquad draws with EGL and not GLX, as its connection cannot then be reached.
pub fn wake_on(message_type: Atom) -> Option<()> {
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
    XLIB.set((decode, message_type)).ok()
}

unsafe extern "C" fn watch(display: Display, event: *mut c_void, wire: *const Atom) -> c_int {
    let &(decode, message_type) = XLIB.wait();
    // SAFETY: on the wire an event is eight words, of which a message's type is the third.
    unsafe {
        if wire.add(2).read_unaligned() == message_type {
            Waker.wake();
        }
        decode(display, event, wire)
    }
}

/// A function of a library that miniquad has loaded.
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
