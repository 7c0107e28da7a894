//! An export of another generation waits here until the run reaches that generation. If the export
//! cannot be carried out, the user is always told.

use petri::BigInt;
use petri::internal::Film;

use crate::app::editor::shared::context::Context;
use crate::app::editor::{Event, Export, ExportOrder, TabEvent, TabsEvent};
use crate::text::brief;

#[derive(Default)]
pub struct Exports {
    waiting: Option<ExportOrder>,
    film: Film,
    /// The notice which says that the export cannot go on while its tab is hidden.
    reminder: Option<u64>,
}

impl Exports {
    /// Returns the animation settings of the last export that was ordered.
    pub fn film(&self) -> Film {
        self.film
    }

    /// Names the export that waits, as in "The hand-in of generation 100".
    pub fn waiting(&self) -> Option<String> {
        self.waiting.as_ref().map(describe)
    }

    pub fn order(&mut self, order: ExportOrder, context: &mut Context<'_>) {
        self.film = order.film;
        if let Some(earlier) = self.waiting.replace(order) {
            tell_of_dropped(earlier, "another export took its place", context);
        }
    }

    /// Returns the export whose turn has come. `target` is the generation that the run is heading
    /// for.
    pub fn due(
        &mut self,
        shown: &BigInt,
        target: Option<&BigInt>,
        is_visible: bool,
        context: &mut Context<'_>,
    ) -> Option<ExportOrder> {
        let ended = self
            .waiting
            .take_if(|order| target != Some(&order.generation));
        self.remind(is_visible, context);
        let order = ended?;
        if order.generation == *shown {
            return Some(order);
        }
        tell_of_dropped(order, "the run was interrupted on its way there", context);
        None
    }

    fn remind(&mut self, is_visible: bool, context: &mut Context<'_>) {
        let notices = &mut context.window.notices;
        match (self.waiting().filter(|_| !is_visible), self.reminder) {
            (Some(export), None) => {
                let news = format!("{export} waits, because only the tab in view runs.");
                let show = (
                    "Show its tab".to_owned(),
                    Event::Tabs(TabsEvent::Show(context.tab)),
                );
                self.reminder = Some(notices.post(None, news, true, vec![show]));
            }
            (None, Some(reminder)) => {
                notices.dismiss(reminder);
                self.reminder = None;
            }
            _ => {}
        }
    }
}

fn describe(order: &ExportOrder) -> String {
    let what = match order.export {
        Export::Board => "hand-in of",
        _ => "export from",
    };
    format!("The {what} generation {}", brief(&order.generation))
}

fn tell_of_dropped(order: ExportOrder, cause: &str, context: &mut Context<'_>) {
    let warning = format!("{} was not saved: {cause}.", describe(&order));
    let again = ("Try again".to_owned(), TabEvent::ExportAt(order).into());
    context.warn_with(warning, vec![again]);
}
