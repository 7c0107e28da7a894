//! Opening the window, or saying in one line why it cannot be.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::conf::{self, Icon, Platform};

static IS_OPEN: AtomicBool = AtomicBool::new(false);

pub fn open(frames: impl Future<Output = ()> + 'static) {
    let miniquad_conf = conf::Conf {
        window_title: "Petri".to_owned(),
        window_width: 1200,
        window_height: 760,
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
    macroquad::Window::from_config(
        Conf {
            miniquad_conf,
            update_on: Some(update_on),
            ..Conf::default()
        },
        async {
            IS_OPEN.store(true, Relaxed);
            frames.await;
        },
    );
}

/// The 64-pixel picture, and averages of it for the smaller sizes.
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
        eprintln!(
            "petri: {}; `petri run` needs neither a display nor system libraries",
            advice(panic.payload_as_str().unwrap_or_default())
        );
        std::process::exit(1);
    }));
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
        None => "the window needs OpenGL: install a graphics driver (on Debian and Ubuntu, the packages libgl1 and libgl1-mesa-dri)".to_owned(),
    }
}

/// A program without a console of its own prints to that of whoever started it, if there is one.
#[cfg(windows)]
pub fn attach_console() {
    const PARENT_PROCESS: u32 = u32::MAX;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn AttachConsole(process: u32) -> i32;
    }
    // SAFETY: it takes a plain number, and fails harmlessly when there is no console.
    unsafe { AttachConsole(PARENT_PROCESS) };
}
