//! The work that miniquad and rfd leave undone, which each operating system needs done in its own
//! way. Each system's module has the same items, so the rest of the shell names no system:
//!
//! | item | job |
//! |---|---|
//! | `prepare`, `report_failure` | Prepare for the window, and report that it cannot open. |
//! | `NativeWindow` | Wakes, titles and sizes the window, and gets input that miniquad loses. |
//! | `copy`, `paste`, `leave_clipboard`, `is_macroquad_taking_clipboard` | Use the clipboard. |
//! | `window_id`, `dialog_command`, `show_dialog`, `end_dialog_process` | Run the file dialog. |
//!
//! macroquad's own interface, which cannot be turned off, empties the clipboard in every frame in
//! which it has Ctrl and C or X down. So on X11 and Windows macroquad is kept from seeing those
//! keys together.

use std::path::PathBuf;

use egui::{Pos2, Rect, Vec2, vec2};
use macroquad::miniquad::MouseButton;

use super::dialog_request::{Kind, Request};

#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
mod macos;
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_os = "macos")]
pub use macos::*;
#[cfg(windows)]
pub use windows::*;
#[cfg(target_os = "linux")]
pub use x11::*;

/// The window's least size, in points. In a smaller window the panels would cover each other and
/// the grid.
pub const SMALLEST_SIZE: Vec2 = vec2(640.0, 400.0);

pub type Failure = Box<dyn std::error::Error + Send + Sync>;

pub struct PointerState {
    /// The pointer's position, in the window's pixels.
    pub position: Pos2,
    pub buttons_down: Vec<MouseButton>,
}

/// A movement of the fingers on a trackpad.
#[cfg_attr(
    not(target_os = "macos"),
    expect(dead_code, reason = "the others report a wheel")
)]
pub enum Gesture {
    /// Two fingers have moved together by this many points.
    Swipe(Vec2),
    /// The distance between two fingers has grown by this fraction.
    Pinch(f32),
}

fn show_with_rfd(dialog: rfd::FileDialog, request: &Request) -> Option<PathBuf> {
    // A filter for every file is not understood on all systems, so then there are no filters.
    let extensions = || request.types.iter().flat_map(|kind| &kind.extensions);
    let types = request
        .types
        .iter()
        .filter(|_| extensions().all(|extension| extension != "*"));
    let dialog = types
        .fold(dialog, |dialog, kind| {
            dialog.add_filter(&kind.label, &kind.extensions)
        })
        .set_title(&request.title)
        .set_directory(request.folder());
    match request.kind {
        Kind::File => dialog.pick_file(),
        Kind::Folder => dialog.pick_folder(),
        Kind::Save => dialog.set_file_name(request.file_name()).save_file(),
    }
}

/// Returns the path of a copied file, or else the clipboard's text.
#[cfg(not(target_os = "linux"))]
pub fn paste() -> Option<String> {
    let mut clipboard = arboard::Clipboard::new().ok()?;
    let files = clipboard.get().file_list().unwrap_or_default();
    match files.first().and_then(|file| file.to_str()) {
        Some(path) => Some(path.to_owned()),
        None => clipboard.get_text().ok(),
    }
}

/// The window's size in points if none is remembered, unless the screen is large.
pub const USUAL_SIZE: Vec2 = vec2(1200.0, 760.0);

/// Returns the place, in pixels, for a window of the size `points`. It is centred on `now` and kept
/// wholly on the screen. Without a size, the window takes the usual one, or three quarters of the
/// screen if that is more.
#[cfg_attr(target_os = "macos", expect(dead_code, reason = "AppKit does this"))]
fn placed(points: Option<Vec2>, now: Rect, screen: Rect) -> Rect {
    /// The room in points that is left on each side for the frame and the title bar.
    const MARGIN: Vec2 = vec2(8.0, 32.0);
    let scale = macroquad::miniquad::window::dpi_scale();
    let room = screen.shrink2(MARGIN * scale);
    // One work area may span several monitors, so the width is limited to 16:9 of the height.
    let large =
        (screen.size() * 0.75).min(vec2(screen.height() * 0.75 * 16.0 / 9.0, f32::INFINITY));
    let wanted = points.map_or((USUAL_SIZE * scale).max(large), |points| points * scale);
    let size = wanted.min(room.size()).round();
    let corner = (now.center() - size / 2.0)
        .min(room.max - size)
        .max(room.min);
    Rect::from_min_size(corner.round(), size)
}
