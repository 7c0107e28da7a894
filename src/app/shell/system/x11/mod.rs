//! The shell's code for X11, and so for XWayland.
//!
//! Petri opens connections of its own beside miniquad's. `events`, `messages` and `keys` catch the
//! input that miniquad loses, and `nudger` keeps miniquad's loop from stalling. `selection` and
//! `paste` serve the clipboard, and `dialog` shows the file dialog.

#[allow(unsafe_code)]
mod dialog;
mod drag_and_drop;
mod events;
mod keys;
#[allow(unsafe_code)]
mod messages;
mod nudger;
mod paste;
#[allow(unsafe_code)]
mod portal;
mod selection;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use egui::{MouseWheelUnit, Rect, Vec2, pos2, vec2};
use macroquad::miniquad::MouseButton;
use x11rb::connection::Connection as _;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{
    self, Atom, AtomEnum, ConfigureWindowAux, ConnectionExt as _, CreateWindowAux,
    ENTER_NOTIFY_EVENT, EnterNotifyEvent, EventMask, KeyButMask, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::{Failure, Gesture, PointerState};
use crate::app::shell::keyboard::KeyDetails;
pub use dialog::{dialog_command, end_dialog_process, show_dialog};
use drag_and_drop::DropTarget;
use nudger::Nudger;
pub use paste::paste;
pub use selection::{copy, is_macroquad_taking_clipboard, leave_clipboard};

pub const CHARACTER_PRECEDES_KEY: bool = true;

static WINDOW_ID: AtomicU32 = AtomicU32::new(x11rb::NONE);

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        CLIPBOARD, INCR, TARGETS, UTF8_STRING, TEXT_PLAIN: b"text/plain;charset=utf-8",
        _NET_CLIENT_LIST, _NET_WM_ICON_NAME, _NET_WM_NAME, _NET_WM_PID, _NET_WORKAREA,
        _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN,
        XdndActionCopy, XdndAware, XdndDrop, XdndEnter, XdndFinished, XdndPosition, XdndProxy,
        XdndSelection, XdndStatus, XdndTypeList, URI_LIST: b"text/uri-list",
        WM_PROTOCOLS, _PETRI_NUDGE, _PETRI_PASTE,
    }
}

/// A connection to the X server, with the requests that several of these modules need.
struct Server {
    connection: RustConnection,
    root: xproto::Window,
    atoms: Atoms,
}

impl Server {
    fn connect() -> Result<Self, Failure> {
        let (connection, screen) = x11rb::connect(None)?;
        let atoms = Atoms::new(&connection)?.reply()?;
        Ok(Self {
            root: connection.setup().roots[screen].root,
            connection,
            atoms,
        })
    }

    /// Creates a window that is never shown, for other programs to write to.
    fn create_mailbox(&self) -> Result<xproto::Window, Failure> {
        let window = self.connection.generate_id()?;
        self.connection.create_window(
            x11rb::COPY_DEPTH_FROM_PARENT,
            window,
            self.root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            x11rb::COPY_FROM_PARENT,
            &CreateWindowAux::new(),
        )?;
        Ok(window)
    }

    fn property(&self, window: xproto::Window, name: Atom) -> Option<xproto::GetPropertyReply> {
        let request =
            self.connection
                .get_property(false, window, name, AtomEnum::ANY, 0, u32::MAX / 4);
        request.ok()?.reply().ok()
    }

    /// Returns a property's numbers, or an empty list if the window or the property is not there.
    fn numbers(&self, window: xproto::Window, name: Atom) -> Vec<u32> {
        self.property(window, name)
            .and_then(|property| Some(property.value32()?.collect()))
            .unwrap_or_default()
    }

    fn set_number(
        &self,
        window: xproto::Window,
        name: Atom,
        kind: AtomEnum,
        value: u32,
    ) -> Result<(), Failure> {
        self.connection
            .change_property32(PropMode::REPLACE, window, name, kind, &[value])?;
        Ok(self.connection.flush()?)
    }

    fn set_title(&self, window: xproto::Window, title: &str) -> Result<(), Failure> {
        let atoms = &self.atoms;
        for name in [
            atoms._NET_WM_NAME,
            atoms._NET_WM_ICON_NAME,
            AtomEnum::WM_NAME.into(),
            AtomEnum::WM_ICON_NAME.into(),
        ] {
            self.connection.change_property8(
                PropMode::REPLACE,
                window,
                name,
                atoms.UTF8_STRING,
                title.as_bytes(),
            )?;
        }
        Ok(self.connection.flush()?)
    }

    /// Sends an event to the program that made the window.
    fn send(&self, window: xproto::Window, event: impl Into<[u8; 32]>) -> Result<(), Failure> {
        self.connection
            .send_event(false, window, EventMask::NO_EVENT, event)?;
        Ok(self.connection.flush()?)
    }

    fn select(&self, window: xproto::Window, events: EventMask) -> Result<(), Failure> {
        let attributes = xproto::ChangeWindowAttributesAux::new().event_mask(events);
        let request = self
            .connection
            .change_window_attributes(window, &attributes);
        Ok(request?.check()?)
    }

    /// Finds a window by its title. The search goes level by level, as a program's window is at the
    /// root or just inside the window manager's frame.
    fn window_titled(&self, title: &str) -> Option<xproto::Window> {
        let mut level = vec![self.root];
        while !level.is_empty() {
            level = level
                .iter()
                .filter_map(|&window| self.connection.query_tree(window).ok()?.reply().ok())
                .flat_map(|tree| tree.children)
                .collect();
            // The newest are last.
            let found = level.iter().rfind(|&&window| {
                self.property(window, self.atoms._NET_WM_NAME)
                    .is_some_and(|name| name.value == title.as_bytes())
            });
            if found.is_some() {
                return found.copied();
            }
        }
        None
    }
}

/// Petri's window on X11. Failures to talk to the server are ignored, since miniquad ends the
/// program if the server has gone.
pub struct NativeWindow {
    server: Arc<Server>,
    id: xproto::Window,
    nudger: Nudger,
    keys: keys::KeyWatch,
    dropped: Receiver<PathBuf>,
    sees_messages: bool,
}

impl NativeWindow {
    pub fn find(title: &str) -> Result<Self, Failure> {
        let server = Arc::new(Server::connect()?);
        // The search is repeated, as the window manager may be moving the window into a frame.
        let id = (0..20)
            .find_map(|attempt| {
                std::thread::sleep(Duration::from_millis(attempt * 10));
                server.window_titled(title)
            })
            .ok_or("the X server does not list it")?;
        WINDOW_ID.store(id, Relaxed);
        let pid = server.atoms._NET_WM_PID;
        server.set_number(id, pid, AtomEnum::CARDINAL, std::process::id())?;
        let nudger = Nudger::start(server.clone(), id);
        let (drops, dropped) = channel();
        let drop_target = DropTarget::new(&server, id)?;
        let sees_messages = messages::intercept(server.clone(), drop_target.proxy()).is_some();
        events::watch(server.clone(), id, nudger.clone(), drop_target, drops)?;
        Ok(Self {
            keys: keys::KeyWatch::start(id)?,
            server,
            id,
            nudger,
            dropped,
            sees_messages,
        })
    }

    /// Returns a function that asks for a frame from any thread. miniquad cannot be called from
    /// another thread, so the function fakes the pointer's entry, for which macroquad draws a
    /// frame.
    pub fn frame_requester(&self) -> impl Fn() + Send + use<> {
        let (server, id, nudger) = (self.server.clone(), self.id, self.nudger.clone());
        move || {
            let entry = EnterNotifyEvent {
                response_type: ENTER_NOTIFY_EVENT,
                event: id,
                event_x: -1,
                ..EnterNotifyEvent::default()
            };
            let _ = server.send(id, entry);
            nudger.restart();
        }
    }

    /// Returns whether a request to close brings a frame.
    pub fn wake_on_close(&self) -> bool {
        self.sees_messages
    }

    pub fn before_sleeping(&self) {
        self.nudger.restart();
    }

    /// Returns the refresh rate, in hertz, of the fastest display. On a slower display, the swap of
    /// buffers does the waiting.
    pub fn refresh_rate(&self) -> Option<f64> {
        let connection = &self.server.connection;
        let screen = connection.randr_get_screen_resources_current(self.id);
        let screen = screen.ok()?.reply().ok()?;
        let rates = screen.crtcs.iter().filter_map(|&display| {
            let display = connection.randr_get_crtc_info(display, screen.config_timestamp);
            let in_use = display.ok()?.reply().ok()?.mode;
            let mode = screen.modes.iter().find(|mode| mode.id == in_use)?;
            Some(f64::from(mode.dot_clock) / (f64::from(mode.htotal) * f64::from(mode.vtotal)))
        });
        rates.reduce(f64::max)
    }

    pub fn set_title(&self, title: &str) {
        let _ = self.server.set_title(self.id, title);
    }

    /// Sets the window's least size, resizes it for the display's scale and keeps it on the screen.
    /// miniquad takes the opening size as pixels, and sets no least size.
    pub fn fit_on_screen(&self, points: Option<Vec2>) {
        let least = super::SMALLEST_SIZE * macroquad::miniquad::window::dpi_scale();
        let hints = WmSizeHints {
            min_size: Some((least.x as i32, least.y as i32)),
            ..WmSizeHints::new()
        };
        let _ = hints.set_normal_hints(&self.server.connection, self.id);
        let Some((now, screen)) = self.rect_of(self.id).zip(self.work_area()) else {
            return;
        };
        let place = super::placed(points, now, screen);
        if place.size() != now.size() {
            let change = ConfigureWindowAux::new()
                .x(place.left() as i32)
                .y(place.top() as i32)
                .width(place.width() as u32)
                .height(place.height() as u32);
            let _ = self.server.connection.configure_window(self.id, &change);
            let _ = self.server.connection.flush();
        }
    }

    /// Asks the window manager to enter or leave full screen. miniquad can enter it, but not leave
    /// it.
    pub fn set_full_screen(&mut self, is_full: bool) {
        let Server {
            connection,
            root,
            atoms,
        } = &*self.server;
        let change = [is_full.into(), atoms._NET_WM_STATE_FULLSCREEN, 0, 1, 0];
        let message = xproto::ClientMessageEvent::new(32, self.id, atoms._NET_WM_STATE, change);
        let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let _ = connection.send_event(false, *root, manager, message);
        let _ = connection.flush();
    }

    fn rect_of(&self, window: xproto::Window) -> Option<Rect> {
        let connection = &self.server.connection;
        let size = connection.get_geometry(window).ok()?.reply().ok()?;
        let corner = connection.translate_coordinates(window, self.server.root, 0, 0);
        let corner = corner.ok()?.reply().ok()?;
        Some(Rect::from_min_size(
            pos2(corner.dst_x.into(), corner.dst_y.into()),
            vec2(size.width.into(), size.height.into()),
        ))
    }

    /// Returns the part of the screen that the desktop's panels leave free.
    fn work_area(&self) -> Option<Rect> {
        let server = &self.server;
        match server.numbers(server.root, server.atoms._NET_WORKAREA)[..] {
            [x, y, width, height, ..] => Some(Rect::from_min_size(
                pos2(x as f32, y as f32),
                vec2(width as f32, height as f32),
            )),
            _ => self.rect_of(server.root),
        }
    }

    /// Asks the server for the pointer's state. macroquad releases its grab of the pointer in every
    /// frame, so a drag outside the window is not reported.
    pub fn unreported_pointer(&self) -> Option<PointerState> {
        let pointer = self.server.connection.query_pointer(self.id).ok()?;
        let pointer = pointer.reply().ok()?;
        let buttons = [
            (KeyButMask::BUTTON1, MouseButton::Left),
            (KeyButMask::BUTTON2, MouseButton::Middle),
            (KeyButMask::BUTTON3, MouseButton::Right),
        ];
        Some(PointerState {
            position: pos2(pointer.win_x.into(), pointer.win_y.into()),
            buttons_down: buttons
                .into_iter()
                .filter_map(|(mask, button)| pointer.mask.contains(mask).then_some(button))
                .collect(),
        })
    }

    /// Returns the details of the next key press. Call it once for each press that miniquad
    /// reports.
    pub fn next_key(&self) -> Option<KeyDetails> {
        self.keys.next()
    }

    /// X11 reports a trackpad as a wheel.
    pub fn gestures(&self) -> Vec<Gesture> {
        Vec::new()
    }

    pub fn dropped_files(&self) -> Vec<PathBuf> {
        self.dropped.try_iter().collect()
    }
}

pub fn window_id() -> usize {
    WINDOW_ID.load(Relaxed) as usize
}

pub fn wheel_delta(reported: Vec2) -> (MouseWheelUnit, Vec2) {
    (MouseWheelUnit::Line, reported)
}

/// Does nothing, since on X11 the window's loop always returns before the process ends.
pub fn prepare(_before_exit: impl Fn() + 'static) {}

pub fn report_failure(message: &str) {
    eprintln!("petri: {message}");
}
