//! Drawing one frame: the panels get the input, the editor gets their events, the result is
//! painted, and the next frame is scheduled.

use std::sync::Arc;
use std::time::{Duration, Instant};

use petri::BigInt;

use super::input::{Input, Situation};
use super::pace::Pace;
use super::painter::Painter;
use super::services::Shell;
use super::waker::Waker;
use super::window::Window;
use crate::app::editor::Event;
use crate::app::ui::{Panels, Progress};

/// The longest that a frame may work through a burst of input before it paints what it has so far.
const LONGEST_CATCHING_UP: Duration = Duration::from_millis(100);
/// Once a run flat out has shown nothing new for this long, frames come only this often. Drawing
/// the same cells again would take processor time from the run.
const FRAME_WHILE_WAITING: Duration = Duration::from_millis(100);

/// The parts of the shell that exist only while there is a window.
pub struct Frames {
    window: Window,
    input: Input,
    painter: Painter,
    context: egui::Context,
    panels: Panels,
    pace: Pace,
    /// The largest interface scale that fits the window, as the editor was last told.
    room_for_scale: Option<f32>,
    /// The generation on screen, and since when it has been there.
    shown: (BigInt, Instant),
}

impl Frames {
    pub fn new(window: Window) -> Self {
        let context = egui::Context::default();
        context.add_font_provider(Arc::new(super::fonts::fallback));
        // A click is a click however long it is held, or however slow the frame in between.
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        Self {
            window,
            input: Input::new(),
            painter: Painter::new(),
            context,
            panels: Panels::default(),
            pace: Pace::new(),
            room_for_scale: None,
            shown: (BigInt::ZERO, Instant::now()),
        }
    }

    pub fn draw(&mut self, shell: &mut Shell) {
        shell.clipboard.hand_over();
        shell.collect();
        shell.open_dropped(self.window.dropped_files());
        if self.window.is_asked_to_close() {
            shell.ask_to_quit();
        }
        let is_resizing = self.window.is_resizing();
        if !is_resizing && let Some(size) = self.window.size_to_remember() {
            shell.remember_window_size(size);
        }
        let room = self.window.room_for_scale();
        if self.room_for_scale.replace(room) != Some(room) {
            shell.send(Event::RoomForScale(room));
        }
        self.input
            .gather(&self.window.system, &self.situation(shell));
        let began = Instant::now();
        let (mut output, mut has_news) = self.run_panels(shell);
        // Only the last run is painted, so a burst of keys does not take a frame for each.
        while self.input.is_behind() && began.elapsed() < LONGEST_CATCHING_UP {
            shell.collect();
            let (later, has_more_news) = self.run_panels(shell);
            output.append(later);
            has_news |= has_more_news;
        }

        let tab = shell.app.tab();
        let sign = if tab.has_unsaved_work() { "*" } else { "" };
        self.window
            .set_title(&format!("{sign}{} – Petri", shell.app.name_of(tab)));
        self.window
            .set_full_screen(shell.app.layout().is_projecting());
        self.window
            .apply(&output.platform_output, output.pixels_per_point);
        let meshes = self
            .context
            .tessellate(output.shapes, output.pixels_per_point);
        self.painter
            .paint(output.textures_delta, meshes, output.pixels_per_point);

        let is_waiting = self.is_waiting_for_run(shell);
        let is_busy = is_resizing
            || has_news
            || self.input.needs_frame()
            || shell.clipboard.is_holding_back()
            || (shell.app.is_active() && !is_waiting);
        let viewports = output.viewport_output.values();
        let wishes = viewports.map(|viewport| viewport.repaint_delay);
        let wish = wishes
            .chain(is_waiting.then_some(FRAME_WHILE_WAITING))
            .min();
        self.end(if is_busy { Some(Duration::ZERO) } else { wish });
    }

    fn is_waiting_for_run(&mut self, shell: &Shell) -> bool {
        let tab = shell.app.tab();
        let (playback, generation) = (tab.playback(), tab.document().now().generation());
        if self.shown.0 != *generation || !playback.is_playing() {
            self.shown = (generation.clone(), Instant::now());
        }
        playback.speed().rate().is_none()
            && !tab.view().is_zooming()
            && self.shown.1.elapsed() > FRAME_WHILE_WAITING
    }

    /// Gives the panels the next share of the input, and the editor their events. Returns what they
    /// would draw, and whether there were any events.
    fn run_panels(&mut self, shell: &mut Shell) -> (egui::FullOutput, bool) {
        let input = self.input.next(&shell.clipboard, &self.situation(shell));
        let progress = Progress {
            simulation: shell.simulation.progress(),
            jobs: shell.workers.progress(),
        };
        let mut events = Vec::new();
        let mut output = self.context.run_ui(input, |ui| {
            events.extend(self.panels.show(ui, &shell.app, &progress))
        });
        let has_news = !events.is_empty();
        for event in events {
            shell.send(event);
        }
        for command in output.platform_output.commands.drain(..) {
            if let egui::OutputCommand::CopyText(text) = command {
                shell.clipboard.set(text);
            }
        }
        (output, has_news)
    }

    fn situation(&self, shell: &Shell) -> Situation {
        Situation {
            interface_scale: shell.app.layout().interface_scale(shell.app.settings()),
            time: shell.app.time(),
            has_dialog: shell.app.dialog().is_some(),
            is_typing: self.context.text_edit_focused(),
        }
    }

    /// Ends the frame and schedules the next. If `next_frame` is `None`, the loop sleeps until
    /// there is input, and so uses no processor time.
    fn end(&mut self, next_frame: Option<Duration>) {
        self.pace.end_frame(&self.window.system);
        if next_frame == Some(Duration::ZERO) {
            macroquad::miniquad::window::schedule_update();
            return;
        }
        if let Some(delay) = next_frame {
            Waker.wake_after(delay);
        }
        self.window.system.before_sleeping();
    }
}
