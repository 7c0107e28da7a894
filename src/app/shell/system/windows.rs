//! The shell's code for Windows. Petri's own window procedure sees each message before miniquad's.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ffi::OsString;
use std::io;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::ptr::{null, null_mut};
use std::time::Duration;

use egui::{MouseWheelUnit, Rect, Vec2, pos2, vec2};
use macroquad::miniquad;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    DEVMODEW, ENUM_CURRENT_SETTINGS, EnumDisplaySettingsW, GetMonitorInfoW,
    MONITOR_DEFAULTTONEAREST, MONITORINFO, MONITORINFOEXW, MonitorFromWindow,
};
use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::System::SystemServices::{MK_LBUTTON, MK_MBUTTON, MK_RBUTTON};
use windows_sys::Win32::System::Threading::{DETACHED_PROCESS, GetCurrentThreadId};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    MAPVK_VK_TO_CHAR, MapVirtualKeyW, ReleaseCapture, SetCapture, VK_CONTROL, VK_PROCESSKEY,
};
use windows_sys::Win32::UI::Shell::{DragFinish, DragQueryFileW, HDROP};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::{Failure, Gesture, PointerState};
use crate::app::shell::dialog_request::Request;
use crate::app::shell::keyboard::KeyDetails;
use crate::app::shell::waker::Waker;

pub const CHARACTER_PRECEDES_KEY: bool = false;

const WM_REQUEST_FRAME: u32 = WM_APP;

// A window procedure is given no context, and runs only on the window's thread.
thread_local! {
    /// The number of pixels to a point. Asking miniquad for it within a message could deadlock.
    static SCALE: Cell<f32> = const { Cell::new(1.0) };
    static WINDOW: Cell<HWND> = const { Cell::new(null_mut()) };
    static MINIQUAD_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
    static KEYS: RefCell<VecDeque<KeyDetails>> = const { RefCell::new(VecDeque::new()) };
    static BEFORE_EXIT: Cell<Option<Box<dyn Fn()>>> = const { Cell::new(None) };
    static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

pub struct NativeWindow {
    handle: HWND,
    /// The window's style and place from before it filled the screen.
    windowed: Option<(i32, Rect)>,
}

impl NativeWindow {
    pub fn find(title: &str) -> Result<Self, Failure> {
        // SAFETY: the title ends in a zero, and outlives the call.
        let window = unsafe { FindWindowW(null(), wide(title).as_ptr()) };
        if window.is_null() {
            return Err(io::Error::last_os_error().into());
        }
        // miniquad leaves itself a pointer here on x86 alone, and without it ignores every message.
        // SAFETY: the call takes only plain numbers.
        if cfg!(target_arch = "aarch64") && unsafe { GetWindowLongPtrW(window, GWLP_USERDATA) } == 0
        {
            return Err("a build for Arm gets no input, so use the one for x86-64".into());
        }
        WINDOW.set(window);
        // SAFETY: the window is this thread's, and what comes back is its former procedure.
        MINIQUAD_PROCEDURE.set(unsafe {
            let former = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as _);
            std::mem::transmute::<isize, WNDPROC>(former as _)
        });
        Ok(Self {
            handle: window,
            windowed: None,
        })
    }

    pub fn frame_requester(&self) -> impl Fn() + Send + use<> {
        let window = self.handle as usize;
        move || {
            // SAFETY: any thread may post, and a window that has gone makes it fail harmlessly.
            unsafe { PostMessageW(window as HWND, WM_REQUEST_FRAME, 0, 0) };
        }
    }

    /// Returns true, since the window procedure asks for a frame on a request to close.
    pub fn wake_on_close(&self) -> bool {
        true
    }

    pub fn before_sleeping(&self) {}

    /// Returns the refresh rate, in hertz, of the display that has most of the window.
    pub fn refresh_rate(&self) -> Option<f64> {
        let mut mode = DEVMODEW {
            dmSize: size_of::<DEVMODEW>() as u16,
            ..DEVMODEW::default()
        };
        let name = self.monitor().szDevice;
        // SAFETY: the name ends in a zero, and the call writes no more than the size given.
        let is_known =
            unsafe { EnumDisplaySettingsW(name.as_ptr(), ENUM_CURRENT_SETTINGS, &mut mode) };
        (is_known != 0).then_some(mode.dmDisplayFrequency.into())
    }

    pub fn set_title(&self, title: &str) {
        // SAFETY: the title ends in a zero, and outlives the call.
        unsafe { SetWindowTextW(self.handle, wide(title).as_ptr()) };
    }

    /// Resizes the window for the display's scale and keeps it on the screen, since miniquad takes
    /// the opening size as pixels.
    pub fn fit_on_screen(&self, points: Option<Vec2>) {
        SCALE.set(miniquad::window::dpi_scale());
        let outer = self.outer_rect();
        let inner = Vec2::from(miniquad::window::screen_size());
        let frame = outer.size() - inner;
        let place = super::placed(points, outer, to_rect(self.monitor().monitorInfo.rcWork));
        self.move_to(place.expand2(frame / 2.0));
    }

    /// Enters or leaves full screen. miniquad's own call would lose the window's size and place.
    pub fn set_full_screen(&mut self, is_full: bool) {
        let (style, place) = if is_full {
            // SAFETY: the call takes only plain numbers.
            let style = unsafe { GetWindowLongW(self.handle, GWL_STYLE) };
            self.windowed = Some((style, self.outer_rect()));
            let frame = (WS_CAPTION | WS_THICKFRAME).cast_signed();
            (
                style & !frame,
                to_rect(self.monitor().monitorInfo.rcMonitor),
            )
        } else if let Some(windowed) = self.windowed.take() {
            windowed
        } else {
            return;
        };
        // SAFETY: the call takes only plain numbers.
        unsafe { SetWindowLongW(self.handle, GWL_STYLE, style) };
        self.move_to(place);
    }

    fn outer_rect(&self) -> Rect {
        let mut rect = RECT::default();
        // SAFETY: the call writes one `RECT`.
        unsafe { GetWindowRect(self.handle, &mut rect) };
        to_rect(rect)
    }

    fn monitor(&self) -> MONITORINFOEXW {
        let mut monitor = MONITORINFOEXW::default();
        monitor.monitorInfo.cbSize = size_of::<MONITORINFOEXW>() as u32;
        // SAFETY: the call writes no more than the size given.
        unsafe {
            GetMonitorInfoW(
                MonitorFromWindow(self.handle, MONITOR_DEFAULTTONEAREST),
                (&raw mut monitor).cast::<MONITORINFO>(),
            )
        };
        monitor
    }

    fn move_to(&self, outer: Rect) {
        let [x, y, width, height] =
            [outer.left(), outer.top(), outer.width(), outer.height()].map(|pixels| pixels as i32);
        let flags = SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED;
        // SAFETY: the call takes only plain numbers.
        unsafe { SetWindowPos(self.handle, null_mut(), x, y, width, height, flags) };
    }

    /// Returns `None`, since the mouse is captured and so a drag outside the window is reported
    /// too.
    pub fn unreported_pointer(&self) -> Option<PointerState> {
        None
    }

    /// Returns the details of the next key press. Call it once for each press that miniquad
    /// reports.
    pub fn next_key(&self) -> Option<KeyDetails> {
        KEYS.with_borrow_mut(VecDeque::pop_front)
    }

    /// Windows reports a trackpad as a wheel.
    pub fn gestures(&self) -> Vec<Gesture> {
        Vec::new()
    }

    pub fn dropped_files(&self) -> Vec<PathBuf> {
        DROPPED.take()
    }
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    word: WPARAM,
    mut long: LPARAM,
) -> LRESULT {
    const SCAN_CODE_BITS: LPARAM = 0x1ff << 16;
    // SAFETY: Windows gives this window, and the arguments that go with each message.
    unsafe {
        match message {
            WM_REQUEST_FRAME => miniquad::window::schedule_update(),
            // macroquad draws no frame for any of these messages.
            WM_PAINT | WM_ACTIVATE | WM_CLOSE | WM_CHAR | WM_IME_COMPOSITION => Waker.wake(),
            WM_GETMINMAXINFO => {
                let least = super::SMALLEST_SIZE * SCALE.get();
                let limit = &mut (*(long as *mut MINMAXINFO)).ptMinTrackSize;
                limit.x = least.x as i32;
                limit.y = least.y as i32;
            }
            // On logging out, the process ends as soon as this returns.
            WM_ENDSESSION if word != 0 => {
                if let Some(before_exit) = BEFORE_EXIT.take() {
                    before_exit();
                }
            }
            // Without the capture, a release outside the window never comes.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => {
                SetCapture(window);
            }
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP
                if word as u32 & (MK_LBUTTON | MK_RBUTTON | MK_MBUTTON) == 0 =>
            {
                ReleaseCapture();
            }
            // An input method has taken this key. miniquad goes by the key's place, and would
            // report it too.
            WM_KEYDOWN if word == WPARAM::from(VK_PROCESSKEY) => {
                return DefWindowProcW(window, message, word, long);
            }
            WM_KEYDOWN | WM_SYSKEYDOWN | WM_KEYUP | WM_SYSKEYUP => {
                if matches!(message, WM_KEYDOWN | WM_SYSKEYDOWN) {
                    KEYS.with_borrow_mut(|keys| keys.push_back(key_details(word as u32)));
                }
                // Without its scan code, Ctrl is an unknown key to macroquad, which then leaves the
                // clipboard alone. It still works as a modifier.
                if word == WPARAM::from(VK_CONTROL) {
                    long &= !SCAN_CODE_BITS;
                }
                Waker.wake();
            }
            // miniquad would read each file at once, and abort on a folder.
            WM_DROPFILES => {
                let paths = take_paths(word as HDROP);
                DROPPED.with_borrow_mut(|dropped| dropped.extend(paths));
                Waker.wake();
                return 0;
            }
            // miniquad would force the input method open, even after the user has closed it.
            WM_SETFOCUS | WM_IME_NOTIFY => return DefWindowProcW(window, message, word, long),
            _ => {}
        }
        CallWindowProcW(MINIQUAD_PROCEDURE.get(), window, message, word, long)
    }
}

/// miniquad names a key by its place on an American keyboard. The virtual key follows the layout,
/// and is a Latin letter on a Russian one too.
fn key_details(virtual_key: u32) -> KeyDetails {
    let letter = char::from_u32(virtual_key).filter(char::is_ascii_uppercase);
    // SAFETY: the call takes only plain numbers.
    let unshifted = char::from_u32(unsafe { MapVirtualKeyW(virtual_key, MAPVK_VK_TO_CHAR) });
    KeyDetails {
        ascii: letter.or(unshifted.filter(char::is_ascii_graphic)),
        accent: None,
    }
}

/// # Safety
///
/// `drop` must come from `WM_DROPFILES`, and is not valid afterwards.
unsafe fn take_paths(drop: HDROP) -> Vec<PathBuf> {
    // SAFETY: each buffer has the length that was asked for, and room for the final zero.
    unsafe {
        let paths = (0..DragQueryFileW(drop, u32::MAX, null_mut(), 0)).map(|index| {
            let length = DragQueryFileW(drop, index, null_mut(), 0);
            let mut path = vec![0; length as usize + 1];
            DragQueryFileW(drop, index, path.as_mut_ptr(), length + 1);
            PathBuf::from(OsString::from_wide(&path[..length as usize]))
        });
        let paths = paths.collect();
        DragFinish(drop);
        paths
    }
}

fn wide(text: &str) -> Vec<u16> {
    text.encode_utf16().chain([0]).collect()
}

fn to_rect(rect: RECT) -> Rect {
    Rect::from_min_max(
        pos2(rect.left as f32, rect.top as f32),
        pos2(rect.right as f32, rect.bottom as f32),
    )
}

/// Converts wheel movement to notches. Windows counts sideways movement the other way from egui.
pub fn wheel_delta(reported: Vec2) -> (MouseWheelUnit, Vec2) {
    let notches = vec2(-reported.x, reported.y) / WHEEL_DELTA as f32;
    (MouseWheelUnit::Line, notches)
}

/// Registers `before_exit`, and closes a console that only Petri is using. Petri is a console
/// program, so that shells wait for a subcommand and get its status. A double click therefore makes
/// a console, which the window has no use for.
pub fn prepare(before_exit: impl Fn() + 'static) {
    BEFORE_EXIT.set(Some(Box::new(before_exit)));
    if processes_on_console() == 1 {
        // SAFETY: Rust's standard streams do without a console.
        unsafe { FreeConsole() };
    }
}

fn processes_on_console() -> u32 {
    // SAFETY: the call writes at most the one number that there is room for.
    unsafe { GetConsoleProcessList(&mut 0, 1) }
}

pub fn report_failure(message: &str) {
    eprintln!("petri: {message}");
    if processes_on_console() == 0 {
        let (text, title) = (
            wide(&format!("Petri cannot start: {message}.")),
            wide("Petri"),
        );
        // SAFETY: both texts end in a zero, and outlive the call.
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}

pub fn copy(text: String) -> Result<(), Failure> {
    Ok(arboard::Clipboard::new()?.set_text(text)?)
}

/// Does nothing, since the system keeps what was copied.
pub fn leave_clipboard() {}

pub fn is_macroquad_taking_clipboard() -> bool {
    false
}

pub fn window_id() -> usize {
    WINDOW.get() as usize
}

pub fn dialog_command() -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.creation_flags(DETACHED_PROCESS);
    Ok(command)
}

pub fn end_dialog_process() -> ! {
    std::process::exit(1)
}

/// Shows the dialog, with Petri's window as its owner so that it stays on top. The owner is set
/// only once the dialog is visible, as the dialog would otherwise disable Petri's window and the
/// Cancel button in it.
pub fn show_dialog(request: &Request) -> io::Result<Option<PathBuf>> {
    /// Returns whether to go on to the thread's next window.
    unsafe extern "system" fn adopt(window: HWND, owner: LPARAM) -> i32 {
        // SAFETY: both calls take only plain numbers.
        unsafe {
            if IsWindowVisible(window) == 0 {
                return true.into();
            }
            SetWindowLongPtrW(window, GWLP_HWNDPARENT, owner as _);
            ADOPTED.set(true);
            false.into()
        }
    }
    thread_local!(static ADOPTED: Cell<bool> = const { Cell::new(false) });

    // SAFETY: the call has no arguments.
    let (thread, owner) = (unsafe { GetCurrentThreadId() }, request.parent as LPARAM);
    std::thread::spawn(move || {
        while !ADOPTED.get() {
            std::thread::sleep(Duration::from_millis(50));
            // SAFETY: `adopt` has the signature that Windows expects.
            unsafe { EnumThreadWindows(thread, Some(adopt), owner) };
        }
    });
    Ok(super::show_with_rfd(rfd::FileDialog::new(), request))
}
