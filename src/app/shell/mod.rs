//! The window itself: the frame loop, and carrying out the editor's effects. Only this folder names
//! macroquad and rfd, and only the main thread calls them.

mod autosaver;
mod clipboard;
mod file_dialog;
mod input;
#[allow(unsafe_code)]
mod painter;
mod services;
#[cfg_attr(windows, allow(unsafe_code))]
mod window;
mod workers;
#[cfg(target_os = "linux")]
mod x11_selection;

use std::cell::RefCell;
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::editor::Dialog;
use super::panels::{Panels, Progress};
use services::Shell;
#[cfg(windows)]
pub use window::attach_console;

const FRAME: Duration = Duration::from_micros(16_400);
/// For frames that only wait for something, such as a file dialog.
const WAITING_FRAME: Duration = Duration::from_millis(50);
/// egui's wishes for a frame further off than this wait for the next input.
const LONGEST_AWAITED: Duration = Duration::from_secs(1);

pub fn run(file: Option<PathBuf>) -> ExitCode {
    window::explain_failure_to_start();
    let shell = Rc::new(RefCell::new(Shell::new(file)));
    let _keep_work_however_this_ends = Closing(shell.clone());
    window::open(async move {
        let mut frames = Frames {
            input: input::Input::new(),
            painter: painter::Painter::new(),
            context: egui::Context::default(),
            panels: Panels::default(),
            last: Instant::now(),
            size: ((0.0, 0.0), Instant::now()),
        };
        while frames.draw(&mut shell.borrow_mut()) {
            macroquad::window::next_frame().await;
        }
        shell.borrow_mut().close();
    });
    ExitCode::SUCCESS
}

struct Closing(Rc<RefCell<Shell>>);

impl Drop for Closing {
    fn drop(&mut self) {
        if let Ok(mut shell) = self.0.try_borrow_mut() {
            shell.close();
        }
    }
}

/// What exists only while there is a window.
struct Frames {
    input: input::Input,
    painter: painter::Painter,
    context: egui::Context,
    panels: Panels,
    last: Instant,
    /// The window's size, and when it became so.
    size: ((f32, f32), Instant),
}

impl Frames {
    /// Returns whether to go on.
    fn draw(&mut self, shell: &mut Shell) -> bool {
        shell.clipboard.hand_over();
        shell.collect();
        let input = self.input.take(
            &self.context,
            shell.editor.settings.interface_scale,
            shell.editor.time,
            &shell.clipboard,
        );
        let progress = Progress {
            simulation: shell.simulation.progress(),
            jobs: shell.workers.progress(),
        };
        let mut events = Vec::new();
        let output = self.context.run_ui(input, |ui| {
            events.extend(self.panels.show(ui, &shell.editor, &progress))
        });
        let has_news = !events.is_empty() || self.input.has_more();
        events.into_iter().for_each(|event| shell.send(event));

        self.input.apply(output.platform_output, &shell.clipboard);
        self.painter.paint(
            output.textures_delta,
            self.context
                .tessellate(output.shapes, output.pixels_per_point),
            output.pixels_per_point,
        );

        // With nothing asked for, the loop sleeps until the next input and costs nothing.
        let wish = output
            .viewport_output
            .values()
            .map(|viewport| viewport.repaint_delay)
            .min()
            .unwrap_or(Duration::MAX);
        let is_moving = self.is_resizing()
            || has_news
            || wish.is_zero()
            || shell.editor.playback.is_running()
            || shell.editor.view.is_zooming();
        let is_waiting = shell.clipboard.is_holding_back()
            || shell.editor.is_active()
            || matches!(shell.editor.dialog, Some(Dialog::Choosing))
            || wish < LONGEST_AWAITED;
        if is_moving || is_waiting {
            macroquad::miniquad::window::schedule_update();
        }
        // Not every display waits for its refresh.
        let frame = if is_waiting && !is_moving && shell.editor.tasks.is_empty() {
            WAITING_FRAME
        } else {
            FRAME
        };
        std::thread::sleep(frame.saturating_sub(self.last.elapsed()));
        self.last = Instant::now();
        !shell.wants_to_quit
    }

    /// Some drivers draw the first frames after a resize at the old size.
    fn is_resizing(&mut self) -> bool {
        const SETTLING: Duration = Duration::from_millis(500);
        let size = macroquad::miniquad::window::screen_size();
        if size != self.size.0 {
            self.size = (size, Instant::now());
        }
        self.size.1.elapsed() < SETTLING
    }
}
