//! macOS, through AppKit. This has been compiled, but never run.

use std::io;
use std::mem::transmute;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use block2::RcBlock;
use dispatch2::DispatchQueue;
use egui::{MouseWheelUnit, Vec2};
use macroquad::miniquad;
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, Bool, Imp, Sel};
use objc2::{MainThreadMarker, MainThreadOnly, sel};
use objc2_app_kit::{
    NSApplication, NSApplicationActivationPolicy, NSApplicationWillTerminateNotification, NSEvent,
    NSEventModifierFlags, NSEventType, NSView, NSWindow,
};
use objc2_foundation::{NSNotificationCenter, NSPoint, NSSize, NSString};

use super::{Failure, PointerState};
use crate::app::shell::dialog_request::Request;
use crate::app::shell::keyboard::KeyDetails;
use crate::app::shell::waker::Waker;

pub const CHARACTER_PRECEDES_KEY: bool = false;

pub struct Window(Retained<NSWindow>);

impl Window {
    pub fn find(_title: &str) -> Result<Self, Failure> {
        // SAFETY: miniquad's view is an `NSView` that lives as long as the window, on this thread.
        let view = unsafe { &*miniquad::window::apple_view().cast::<NSView>() };
        // SAFETY: that is the method's signature.
        unsafe { wake_after::<Bool, 0>(view, sel!(performDragOperation:)) };
        Ok(Self(view.window().ok_or("its view has no window")?))
    }

    /// miniquad sees the request only once an event has ended its wait.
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
        // SAFETY: those are the methods' signatures.
        unsafe {
            wake_after::<Bool, 1>(window.as_ref(), sel!(windowShouldClose:))
                .and(wake_after::<usize, 2>(
                    application.as_ref(),
                    sel!(applicationShouldTerminate:),
                ))
                .is_some()
        }
    }

    pub fn before_sleeping(&self) {}

    pub fn set_title(&self, title: &str) {
        self.0.setTitle(&NSString::from_str(title));
    }

    /// AppKit takes the opening size as points, and keeps the window on the screen.
    pub fn fit_on_screen(&self, _points: Vec2) {
        let least = super::SMALLEST_SIZE;
        self.0
            .setContentMinSize(NSSize::new(least.x.into(), least.y.into()));
    }

    pub fn set_full_screen(&mut self, is_full: bool) {
        miniquad::window::set_fullscreen(is_full);
    }

    /// AppKit reports all of a drag.
    pub fn unreported_pointer(&self) -> Option<PointerState> {
        None
    }

    /// miniquad gives both the character and the key's place.
    pub fn next_key(&self) -> Option<KeyDetails> {
        None
    }

    /// They come through miniquad.
    pub fn dropped_files(&self) -> Vec<PathBuf> {
        Vec::new()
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

/// Makes a frame follow each call of a method that macroquad only takes note of. Each method needs
/// a `SLOT` of its own.
///
/// # Safety
///
/// The method must take one object, and return `R`.
unsafe fn wake_after<R, const SLOT: usize>(object: &AnyObject, selector: Sel) -> Option<()> {
    type Method<R> = unsafe extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject) -> R;
    static ORIGINALS: [OnceLock<Imp>; 3] = [const { OnceLock::new() }; 3];

    unsafe extern "C-unwind" fn wrapper<R, const SLOT: usize>(
        object: *mut AnyObject,
        selector: Sel,
        sender: *mut AnyObject,
    ) -> R {
        // SAFETY: the original has this signature, and gets the arguments that AppKit gave.
        let answer = unsafe {
            transmute::<Imp, Method<R>>(*ORIGINALS[SLOT].wait())(object, selector, sender)
        };
        Waker.wake();
        answer
    }

    let method = object.class().instance_method(selector)?;
    // SAFETY: the wrapper has the method's signature.
    let original =
        unsafe { method.set_implementation(transmute::<Method<R>, Imp>(wrapper::<R, SLOT>)) };
    ORIGINALS[SLOT].set(original).ok()
}

/// A trackpad gives points, and miniquad counts a wheel's notch as ten.
pub fn wheel_delta(reported: Vec2) -> (MouseWheelUnit, Vec2) {
    (MouseWheelUnit::Point, reported * 2.0)
}

/// AppKit may end the process without returning from the window's loop.
pub fn prepare(before_exit: impl Fn() + 'static) {
    let block = RcBlock::new(move |_| before_exit());
    // SAFETY: with no queue, the block runs on the thread that posts, which is this, the main one.
    let observer = unsafe {
        NSNotificationCenter::defaultCenter().addObserverForName_object_queue_usingBlock(
            Some(NSApplicationWillTerminateNotification),
            None,
            None,
            &block,
        )
    };
    // It is needed until the process ends.
    std::mem::forget(observer);
}

pub fn report_failure(message: &str) {
    eprintln!("petri: {message}");
}

pub fn copy(text: String) -> Result<(), Failure> {
    Ok(arboard::Clipboard::new()?.set_text(text)?)
}

/// The system keeps what was copied.
pub fn leave_clipboard() {}

/// Here miniquad's clipboard does nothing.
pub fn is_macroquad_taking_clipboard() -> bool {
    false
}

/// A window cannot be the parent of another process's dialog.
pub fn window_id() -> usize {
    0
}

pub fn dialog_command() -> io::Result<Command> {
    Ok(Command::new(std::env::current_exe()?))
}

pub fn end_dialog_process() -> ! {
    std::process::exit(1)
}

/// rfd keeps the dialog above all windows. This gives it the keyboard, with no icon in the Dock.
pub fn adapt_dialog(dialog: rfd::FileDialog, _request: &Request) -> rfd::FileDialog {
    if let Some(main_thread) = MainThreadMarker::new() {
        let application = NSApplication::sharedApplication(main_thread);
        application.setActivationPolicy(NSApplicationActivationPolicy::Accessory);
        #[expect(deprecated, reason = "its successor needs macOS 14")]
        application.activateIgnoringOtherApps(true);
    }
    dialog
}
