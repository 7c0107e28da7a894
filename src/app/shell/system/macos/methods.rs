//! The methods that miniquad's view and delegates lack or get wrong. They are added or replaced at
//! run time, and what they receive waits here for the next frame.

use std::cell::RefCell;
use std::ffi::CStr;
use std::mem::transmute;
use std::path::PathBuf;
use std::sync::OnceLock;

use egui::vec2;
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, Bool, Imp, Sel};
use objc2::{class, msg_send, sel};
use objc2_app_kit::NSEvent;
use objc2_foundation::{NSArray, NSURL};

use crate::app::shell::system::Gesture;
use crate::app::shell::waker::Waker;

/// A method that takes one object.
type Method<R> = unsafe extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject) -> R;

/// miniquad's original methods. Each replacement finds its original at one of the indices below.
static ORIGINALS: [OnceLock<Imp>; 4] = [const { OnceLock::new() }; 4];
const DROP: usize = 0;
const CLOSE: usize = 1;
const TERMINATE: usize = 2;
const SCROLL: usize = 3;

// AppKit calls all of these methods on the main thread.
thread_local! {
    static GESTURES: RefCell<Vec<Gesture>> = const { RefCell::new(Vec::new()) };
    static OPENED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

pub fn take_gestures() -> Vec<Gesture> {
    GESTURES.take()
}

/// Returns the files that Finder or the Dock has asked Petri to open.
pub fn take_opened_files() -> Vec<PathBuf> {
    OPENED.take()
}

pub fn complete_view(view: &AnyObject) {
    // SAFETY: each function has the signature that AppKit gives its method.
    unsafe {
        replace(
            view,
            sel!(performDragOperation:),
            DROP,
            waking::<Bool, DROP>,
        );
        replace(view, sel!(scrollWheel:), SCROLL, scroll);
        add(view, sel!(magnifyWithEvent:), c"v@:@", erased(magnify));
        add(
            view,
            sel!(_wantsKeyDownForEvent:),
            c"c@:@",
            erased(wants_key),
        );
    }
}

/// Makes a request to close or to quit bring a frame. Returns whether that could be done.
pub fn wake_on_close(window_delegate: &AnyObject, application_delegate: &AnyObject) -> bool {
    let (close, quit) = (sel!(windowShouldClose:), sel!(applicationShouldTerminate:));
    // SAFETY: each function has the signature that AppKit gives its method.
    unsafe {
        replace(window_delegate, close, CLOSE, waking::<Bool, CLOSE>)
            && replace(application_delegate, quit, TERMINATE, should_terminate)
    }
}

pub fn accept_files(application_delegate: &AnyObject) {
    type Open = extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject, &NSArray<NSURL>);
    // SAFETY: `Open` is the signature that AppKit gives this method.
    unsafe {
        let method = transmute::<Open, Imp>(open_urls);
        add(
            application_delegate,
            sel!(application:openURLs:),
            c"v@:@@",
            method,
        );
    }
}

extern "C-unwind" fn open_urls(
    _: *mut AnyObject,
    _: Sel,
    _: *mut AnyObject,
    urls: &NSArray<NSURL>,
) {
    let paths = urls.to_vec().into_iter().filter_map(|url| url.path());
    OPENED.with_borrow_mut(|opened| opened.extend(paths.map(|path| path.to_string().into())));
    Waker.wake();
}

/// Answers a request to quit. miniquad cancels every such request, so that the editor can answer in
/// its own time, but that would also cancel logging out. So when the session is ending Petri agrees
/// at once, and keeps its work when AppKit gives notice that the process will end.
unsafe extern "C-unwind" fn should_terminate(
    delegate: *mut AnyObject,
    selector: Sel,
    application: *mut AnyObject,
) -> usize {
    const TERMINATE_NOW: usize = 1;
    if is_session_ending() {
        return TERMINATE_NOW;
    }
    // SAFETY: these are the arguments that AppKit gave.
    unsafe { waking::<usize, TERMINATE>(delegate, selector, application) }
}

/// Logging out, restarting and shutting down send an Apple event that gives a reason to quit.
fn is_session_ending() -> bool {
    const QUIT_REASON: u32 = u32::from_be_bytes(*b"why?");
    // SAFETY: these are the methods' signatures.
    unsafe {
        let manager: Retained<AnyObject> =
            msg_send![class!(NSAppleEventManager), sharedAppleEventManager];
        let event: Option<Retained<AnyObject>> = msg_send![&manager, currentAppleEvent];
        event.is_some_and(|event| {
            let reason: Option<Retained<AnyObject>> =
                msg_send![&event, attributeDescriptorForKeyword: QUIT_REASON];
            reason.is_some()
        })
    }
}

/// Reports scrolling on a trackpad as a gesture, and leaves a wheel to miniquad, which cannot tell
/// the two apart.
unsafe extern "C-unwind" fn scroll(view: *mut AnyObject, selector: Sel, event: *mut AnyObject) {
    // SAFETY: AppKit gives this method an event.
    let scrolling = unsafe { &*event.cast::<NSEvent>() };
    if scrolling.hasPreciseScrollingDeltas() {
        let (x, y) = (scrolling.scrollingDeltaX(), scrolling.scrollingDeltaY());
        report(Gesture::Swipe(vec2(x as f32, y as f32)));
    } else {
        // SAFETY: these are the arguments that AppKit gave.
        unsafe { waking::<(), SCROLL>(view, selector, event) }
    }
}

unsafe extern "C-unwind" fn magnify(_: *mut AnyObject, _: Sel, event: *mut AnyObject) {
    // SAFETY: AppKit gives this method an event.
    let growth = unsafe { &*event.cast::<NSEvent>() }.magnification();
    report(Gesture::Pinch(growth as f32));
}

fn report(gesture: Gesture) {
    GESTURES.with_borrow_mut(|gestures| gestures.push(gesture));
    Waker.wake();
}

/// Unless the view says yes to this, AppKit keeps Ctrl+Tab for moving between controls.
unsafe extern "C-unwind" fn wants_key(_: *mut AnyObject, _: Sel, _: *mut AnyObject) -> Bool {
    Bool::YES
}

/// Calls miniquad's original method and then asks for a frame, since macroquad only records the
/// event and does not draw.
unsafe extern "C-unwind" fn waking<R, const PLACE: usize>(
    object: *mut AnyObject,
    selector: Sel,
    sender: *mut AnyObject,
) -> R {
    // SAFETY: the original has this signature, and gets the arguments that AppKit gave.
    let answer =
        unsafe { transmute::<Imp, Method<R>>(*ORIGINALS[PLACE].wait())(object, selector, sender) };
    Waker.wake();
    answer
}

fn erased<R>(method: Method<R>) -> Imp {
    // SAFETY: both are pointers to functions, and the runtime calls a method by its true signature.
    unsafe { transmute::<Method<R>, Imp>(method) }
}

/// Replaces a method of the object's class, and returns whether the class had such a method.
///
/// # Safety
///
/// `new` must have that method's signature.
unsafe fn replace<R>(object: &AnyObject, selector: Sel, place: usize, new: Method<R>) -> bool {
    object
        .class()
        .instance_method(selector)
        .is_some_and(|method| {
            // SAFETY: the caller vouches for the signature.
            let original = unsafe { method.set_implementation(erased(new)) };
            ORIGINALS[place].set(original).is_ok()
        })
}

/// # Safety
///
/// `method` must have the signature that AppKit expects, and `types` must spell it.
unsafe fn add(object: &AnyObject, selector: Sel, types: &CStr, method: Imp) {
    let class = std::ptr::from_ref(object.class()).cast_mut();
    // SAFETY: the caller vouches for the signature. If the class has the method, nothing changes.
    unsafe { objc2::ffi::class_addMethod(class, selector, method, types.as_ptr()) };
}
