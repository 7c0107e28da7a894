//! What miniquad and rfd leave undone, done in each system's own way. Each module has the same
//! items, and the rest of the shell names no system:
//!
//! | item | job |
//! |---|---|
//! | `prepare`, `report_failure` | Before the window opens, and if it cannot. |
//! | `NativeWindow` | Waking it, its title and size, and the input that miniquad loses. |
//! | `copy`, `paste`, `leave_clipboard`, `is_macroquad_taking_clipboard` | The clipboard. |
//! | `window_id`, `dialog_command`, `show_dialog`, `end_dialog_process` | The file dialog's process. |
//!
//! macroquad's own interface, which cannot be turned off, empties the clipboard in every frame in
//! which it has Ctrl and C or X down. So on X11 and Windows it is kept from seeing them together.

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

/// In points. In less, the panels would cover each other and the board.
pub const SMALLEST_SIZE: Vec2 = vec2(640.0, 400.0);

pub type Failure = Box<dyn std::error::Error + Send + Sync>;

pub struct PointerState {
    /// In the window's pixels.
    pub position: Pos2,
    pub buttons_down: Vec<MouseButton>,
}

/// What fingers do on a trackpad.
#[cfg_attr(
    not(target_os = "macos"),
    expect(dead_code, reason = "the others report a wheel")
)]
pub enum Gesture {
    /// Two fingers have moved by so many points.
    Swipe(Vec2),
    /// Their distance has grown by this share.
    Pinch(f32),
}

fn show_with_rfd(dialog: rfd::FileDialog, request: &Request) -> Option<PathBuf> {
    let dialog = dialog
        .set_title(&request.title)
        .set_directory(request.folder());
    match request.kind {
        Kind::File => dialog.pick_file(),
        Kind::Folder => dialog.pick_folder(),
        Kind::Save => dialog.set_file_name(request.file_name()).save_file(),
    }
}

/// The path of a copied file, or else the text.
#[cfg(not(target_os = "linux"))]
pub fn paste() -> Option<String> {
    let mut clipboard = arboard::Clipboard::new().ok()?;
    let files = clipboard.get().file_list().unwrap_or_default();
    match files.first().and_then(|file| file.to_str()) {
        Some(path) => Some(path.to_owned()),
        None => clipboard.get_text().ok(),
    }
}

/// The size in points of a window that has none to remember, unless the screen is large.
pub const USUAL_SIZE: Vec2 = vec2(1200.0, 760.0);

/// Centres a window of so many points on where it is now, and keeps it wholly on the screen. With no
/// size given, it takes the usual one, or three quarters of the screen if that is more.
#[cfg_attr(target_os = "macos", expect(dead_code, reason = "AppKit does this"))]
fn placed(points: Option<Vec2>, now: Rect, screen: Rect) -> Rect {
    /// In points, on each side, for the frame and the title bar.
    const MARGIN: Vec2 = vec2(8.0, 32.0);
    let scale = macroquad::miniquad::window::dpi_scale();
    let room = screen.shrink2(MARGIN * scale);
    // One work area may span several monitors, so the width goes by the height.
    let large =
        (screen.size() * 0.75).min(vec2(screen.height() * 0.75 * 16.0 / 9.0, f32::INFINITY));
    let wanted = points.map_or((USUAL_SIZE * scale).max(large), |points| points * scale);
    let size = wanted.min(room.size()).round();
    let corner = (now.center() - size / 2.0)
        .min(room.max - size)
        .max(room.min);
    Rect::from_min_size(corner.round(), size)
}
