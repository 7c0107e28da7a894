//! The shell's code for macOS, which uses AppKit. It has been compiled, but never run.
//!
//! `methods` adds to miniquad's classes the methods that they lack.

mod methods;

use std::io;
use std::path::PathBuf;
use std::process::Command;

use block2::RcBlock;
use dispatch2::DispatchQueue;
use egui::{MouseWheelUnit, Vec2};
use macroquad::miniquad;
use objc2::rc::Retained;
use objc2::runtime::NSObjectProtocol;
use objc2::{MainThreadMarker, MainThreadOnly, sel};
use objc2_app_kit::{
    NSApplication, NSApplicationActivationPolicy, NSApplicationWillFinishLaunchingNotification,
    NSApplicationWillTerminateNotification, NSEvent, NSEventModifierFlags, NSEventType, NSView,
    NSWindow,
};
use objc2_foundation::{NSNotificationCenter, NSNotificationName, NSPoint, NSSize, NSString};

use super::{Failure, Gesture, PointerState};
use crate::app::shell::dialog_request::Request;
use crate::app::shell::keyboard::KeyDetails;

pub const CHARACTER_PRECEDES_KEY: bool = false;

pub struct NativeWindow(Retained<NSWindow>);

impl NativeWindow {
    pub fn find(_title: &str) -> Result<Self, Failure> {
        // SAFETY: miniquad's view is an `NSView` that lives as long as the window, on this thread.
        let view = unsafe { &*miniquad::window::apple_view().cast::<NSView>() };
        methods::complete_view(view);
        Ok(Self(view.window().ok_or("its view has no window")?))
    }

    /// Returns a function that asks for a frame from any thread. It also posts an empty event,
    /// because miniquad sees the request only once an event has ended its wait.
    pub fn frame_requester(&self) -> impl Fn() + Send + use<> {
        || {
            DispatchQueue::main().exec_async(|| {
                miniquad::window::schedule_update();
                post_empty_event();
            })
        }
    }

    /// Makes the close button and Cmd+Q bring a frame. Returns whether that could be done.
    pub fn wake_on_close(&self) -> bool {
        let application = NSApplication::sharedApplication(self.0.mtm());
        let Some((window, application)) = self.0.delegate().zip(application.delegate()) else {
            return false;
        };
        methods::wake_on_close(window.as_ref(), application.as_ref())
    }

    pub fn before_sleeping(&self) {}

    /// Returns the refresh rate of the window's display, in hertz. It is unknown before macOS 12.
    pub fn refresh_rate(&self) -> Option<f64> {
        let screen = self.0.screen()?;
        let tells = screen.respondsToSelector(sel!(maximumFramesPerSecond));
        tells.then(|| screen.maximumFramesPerSecond() as f64)
    }

    pub fn set_title(&self, title: &str) {
        self.0.setTitle(&NSString::from_str(title));
    }

    /// Sets only the window's least size. AppKit already takes the opening size as points, and
    /// keeps the window on the screen.
    pub fn fit_on_screen(&self, _points: Option<Vec2>) {
        let least = super::SMALLEST_SIZE;
        self.0
            .setContentMinSize(NSSize::new(least.x.into(), least.y.into()));
    }

    pub fn set_full_screen(&mut self, is_full: bool) {
        miniquad::window::set_fullscreen(is_full);
    }

    /// Returns `None`, since AppKit reports a drag outside the window too.
    pub fn unreported_pointer(&self) -> Option<PointerState> {
        None
    }

    /// Returns `None`, since miniquad already gives both the character and the key's place.
    pub fn next_key(&self) -> Option<KeyDetails> {
        None
    }

    pub fn gestures(&self) -> Vec<Gesture> {
        methods::take_gestures()
    }

    /// Returns the files opened from Finder and the Dock. Drops on the window come through
    /// miniquad.
    pub fn dropped_files(&self) -> Vec<PathBuf> {
        methods::take_opened_files()
    }
}

fn post_empty_event() {
    let event = NSEvent::otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2(
        NSEventType::ApplicationDefined,
        NSPoint::ZERO,
        NSEventModifierFlags::empty(),
        0.0,
        0,
        None,
        0,
        0,
        0,
    );
    if let Some((event, main_thread)) = event.zip(MainThreadMarker::new()) {
        NSApplication::sharedApplication(main_thread).postEvent_atStart(&event, false);
    }
}

/// miniquad counts a wheel's notch as ten.
pub fn wheel_delta(reported: Vec2) -> (MouseWheelUnit, Vec2) {
    (MouseWheelUnit::Line, reported / 10.0)
}

pub fn prepare(before_exit: impl Fn() + 'static) {
    // SAFETY: AppKit defines both names.
    let (launching, terminating) = unsafe {
        (
            NSApplicationWillFinishLaunchingNotification,
            NSApplicationWillTerminateNotification,
        )
    };
    // AppKit sends the file that Petri was started for before the first frame.
    observe(launching, complete_application);
    // AppKit may end the process without returning from the window's loop.
    observe(terminating, before_exit);
}

fn observe(name: &NSNotificationName, action: impl Fn() + 'static) {
    let block = RcBlock::new(move |_| action());
    // SAFETY: with no queue, the block runs on the thread that posts, which is this, the main one.
    let observer = unsafe {
        NSNotificationCenter::defaultCenter().addObserverForName_object_queue_usingBlock(
            Some(name),
            None,
            None,
            &block,
        )
    };
    // The observer is needed until the process ends.
    std::mem::forget(observer);
}

/// Lets the application open files, and adds Hide and Minimize to miniquad's menu, which has only
/// Quit.
fn complete_application() {
    let Some(main_thread) = MainThreadMarker::new() else {
        return;
    };
    let application = NSApplication::sharedApplication(main_thread);
    if let Some(delegate) = application.delegate() {
        methods::accept_files(delegate.as_ref());
    }
    let Some(menu) = application
        .mainMenu()
        .and_then(|bar| bar.itemAtIndex(0)?.submenu())
    else {
        return;
    };
    for (title, action, key) in [
        ("Minimize", sel!(performMiniaturize:), "m"),
        ("Hide Petri", sel!(hide:), "h"),
    ] {
        let (title, key) = (NSString::from_str(title), NSString::from_str(key));
        // SAFETY: both actions are AppKit's own.
        unsafe {
            menu.insertItemWithTitle_action_keyEquivalent_atIndex(&title, Some(action), &key, 0)
        };
    }
}

pub fn report_failure(message: &str) {
    eprintln!("petri: {message}");
}

pub fn copy(text: String) -> Result<(), Failure> {
    Ok(arboard::Clipboard::new()?.set_text(text)?)
}

/// Does nothing, since the system keeps what was copied.
pub fn leave_clipboard() {}

/// Returns false, since miniquad's clipboard does nothing on macOS.
pub fn is_macroquad_taking_clipboard() -> bool {
    false
}

/// Returns 0, since on macOS a window cannot be the parent of another process's dialog.
pub fn window_id() -> usize {
    0
}

pub fn dialog_command() -> io::Result<Command> {
    Ok(Command::new(std::env::current_exe()?))
}

pub fn end_dialog_process() -> ! {
    std::process::exit(1)
}

/// Shows the dialog, which rfd keeps above all windows. The process is activated so that the dialog
/// has the keyboard, but gets no icon in the Dock.
pub fn show_dialog(request: &Request) -> io::Result<Option<PathBuf>> {
    if let Some(main_thread) = MainThreadMarker::new() {
        let application = NSApplication::sharedApplication(main_thread);
        application.setActivationPolicy(NSApplicationActivationPolicy::Accessory);
        #[expect(deprecated, reason = "its successor needs macOS 14")]
        application.activateIgnoringOtherApps(true);
    }
    Ok(super::show_with_rfd(rfd::FileDialog::new(), request))
}
