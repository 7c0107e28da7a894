//! The window as the desktop sees it: its title, size and cursor. This file also opens the window,
//! or says in one line why it cannot be opened.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use egui::{CursorIcon, Vec2, vec2};
use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad;
use macroquad::miniquad::conf::{self, Icon, Platform};

use super::{system, waker};

/// The largest size at which the window opens, in points.
const LARGEST_OPENING_SIZE: Vec2 = vec2(8192.0, 8192.0);

static IS_OPEN: AtomicBool = AtomicBool::new(false);

pub struct Window {
    pub system: system::NativeWindow,
    title: String,
    cursor: CursorIcon,
    takes_text: bool,
    is_full_screen: bool,
    /// The window's size, in pixels.
    size: Vec2,
    resized: Instant,
}

/// Opens the window and runs `frames` in it. Returns when `frames` does, or when the window is
/// closed.
pub fn open(points: Option<[f32; 2]>, frames: impl AsyncFnOnce(Window) + 'static) {
    let remembered =
        points.map(|points| Vec2::from(points).clamp(system::SMALLEST_SIZE, LARGEST_OPENING_SIZE));
    let size = remembered.unwrap_or(system::USUAL_SIZE);
    // miniquad does not tell which window is its own, so it is found by its first title.
    let title = format!("Petri {:08x}", fastrand::u32(..));
    let miniquad_conf = conf::Conf {
        window_title: title.clone(),
        window_width: size.x as i32,
        window_height: size.y as i32,
        high_dpi: true,
        icon: icon(),
        platform: Platform {
            blocking_event_loop: true,
            linux_wm_class: "petri",
            ..Platform::default()
        },
        ..conf::Conf::default()
    };
    let update_on = UpdateTrigger {
        key_down: true,
        mouse_down: true,
        mouse_up: true,
        mouse_motion: true,
        mouse_wheel: true,
        touch: true,
        specific_key: None,
    };
    let conf = Conf {
        miniquad_conf,
        update_on: Some(update_on),
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, async move {
        IS_OPEN.store(true, Relaxed);
        match system::NativeWindow::find(&title) {
            Ok(system) => frames(Window::new(system, remembered)).await,
            Err(cause) => fail(&format!("the window cannot be set up: {cause}")),
        }
    });
}

impl Window {
    fn new(system: system::NativeWindow, points: Option<Vec2>) -> Self {
        waker::start(system.frame_requester());
        system.fit_on_screen(points);
        if system.wake_on_close() {
            macroquad::input::prevent_quit();
        }
        // An input method would swallow the letters that are shortcuts.
        miniquad::window::set_ime_enabled(false);
        Self {
            system,
            title: String::new(),
            cursor: CursorIcon::Default,
            takes_text: false,
            is_full_screen: false,
            size: Vec2::ZERO,
            resized: Instant::now(),
        }
    }

    pub fn set_title(&mut self, title: &str) {
        if self.title != title {
            self.title = title.to_owned();
            self.system.set_title(title);
        }
    }

    pub fn set_full_screen(&mut self, is_full: bool) {
        if self.is_full_screen != is_full {
            self.is_full_screen = is_full;
            self.resized = Instant::now();
            self.system.set_full_screen(is_full);
        }
    }

    /// Shows the cursor that egui asks for, and an input method only while a field has the
    /// keyboard.
    pub fn apply(&mut self, output: &egui::PlatformOutput, pixels_per_point: f32) {
        if self.cursor != output.cursor_icon {
            self.cursor = output.cursor_icon;
            miniquad::window::set_mouse_cursor(match self.cursor {
                CursorIcon::Text => miniquad::CursorIcon::Text,
                CursorIcon::Crosshair => miniquad::CursorIcon::Crosshair,
                CursorIcon::Move => miniquad::CursorIcon::Move,
                CursorIcon::PointingHand => miniquad::CursorIcon::Pointer,
                CursorIcon::ResizeHorizontal => miniquad::CursorIcon::EWResize,
                _ => miniquad::CursorIcon::Default,
            });
        }
        if self.takes_text != output.ime.is_some() {
            self.takes_text = output.ime.is_some();
            miniquad::window::set_ime_enabled(self.takes_text);
        }
        if let Some(ime) = &output.ime {
            let caret = ime.cursor_rect.left_top() * pixels_per_point;
            miniquad::window::set_ime_position(caret.x as i32, caret.y as i32);
        }
    }

    /// Returns the files and folders that have been dropped since the last frame.
    pub fn dropped_files(&self) -> Vec<PathBuf> {
        let mut paths = self.system.dropped_files();
        let from_miniquad = macroquad::prelude::get_dropped_files();
        paths.extend(from_miniquad.into_iter().filter_map(|file| file.path));
        paths
    }

    pub fn is_asked_to_close(&self) -> bool {
        macroquad::input::is_quit_requested()
    }

    /// Returns the window's size in points, if it is fit to open at next time. Full screen is not,
    /// and neither is a minimised window, which Windows shrinks to nothing.
    pub fn size_to_remember(&self) -> Option<[f32; 2]> {
        let points = (self.size / miniquad::window::dpi_scale()).round();
        let is_usable = points.max(system::SMALLEST_SIZE) == points;
        (is_usable && !self.is_full_screen).then_some(points.into())
    }

    /// Returns the largest interface scale, to a tenth, that leaves the panels the room that they
    /// need.
    pub fn room_for_scale(&self) -> f32 {
        let points = self.size / miniquad::window::dpi_scale();
        let tenths = (points * 10.0 / system::SMALLEST_SIZE).min_elem().floor();
        (tenths / 10.0).max(1.0)
    }

    /// Returns whether the size has changed in the last moment. Frames must keep coming meanwhile,
    /// as some drivers draw the first frames after a resize at the old size.
    pub fn is_resizing(&mut self) -> bool {
        const SETTLING: Duration = Duration::from_millis(500);
        let size = Vec2::from(miniquad::window::screen_size());
        if size != self.size {
            self.size = size;
            self.resized = Instant::now();
        }
        self.resized.elapsed() < SETTLING
    }
}

/// Returns the window's icon: the 64-pixel picture, and averages of it for the smaller sizes.
fn icon() -> Option<Icon> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(include_bytes!(
        "../../../assets/petri.png"
    )))
    .read_info()
    .ok()?;
    let mut big = [0; 64 * 64 * 4];
    reader.next_frame(&mut big).ok()?;
    let shrunk = |factor: usize, at: usize| {
        let (x, y, channel) = (
            at / 4 % (64 / factor) * factor,
            at / 4 / (64 / factor) * factor,
            at % 4,
        );
        let sum: usize = (0..factor * factor)
            .map(|part| {
                usize::from(big[((y + part / factor) * 64 + x + part % factor) * 4 + channel])
            })
            .sum();
        (sum / (factor * factor)) as u8
    };
    Some(Icon {
        small: std::array::from_fn(|at| shrunk(4, at)),
        medium: std::array::from_fn(|at| shrunk(2, at)),
        big,
    })
}

/// miniquad panics when it cannot start, so a panic before the first frame is turned into advice.
pub fn explain_failure_to_start() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let is_from_miniquad = panic
            .location()
            .is_some_and(|place| place.file().contains("quad"));
        if IS_OPEN.load(Relaxed) || !is_from_miniquad {
            return usual(panic);
        }
        fail(&advice(panic.payload_as_str().unwrap_or_default()));
    }));
}

fn fail(cause: &str) -> ! {
    system::report_failure(&format!(
        "{cause}; `petri run` needs neither a display nor system libraries"
    ));
    std::process::exit(1);
}

fn advice(message: &str) -> String {
    let packages = [
        ("libxkbcommon", "libxkbcommon0"),
        ("libXi", "libxi6"),
        ("libX11", "libx11-6"),
    ];
    match packages.into_iter().find(|(library, _)| message.contains(library)) {
        Some((library, package)) => format!("the window needs {library}: install it (on Debian and Ubuntu, the package {package})"),
        None if message.contains("XOpenDisplay") => "there is no display to open a window on: start Petri from a desktop, or set DISPLAY".to_owned(),
        None if cfg!(not(target_os = "linux")) => "the window needs OpenGL: install the driver for this computer's graphics".to_owned(),
        None => "the window needs OpenGL: install a graphics driver (on Debian and Ubuntu, the packages libgl1 and libgl1-mesa-dri)".to_owned(),
    }
}
