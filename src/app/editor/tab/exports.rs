//! Exports of another generation than the one on screen, which have to wait until it is reached.

use petri::BigInt;
use petri::internal::Film;

use crate::app::editor::ExportOrder;

#[derive(Default)]
pub struct Exports {
    waiting: Option<ExportOrder>,
    film: Film,
}

impl Exports {
    /// As last ordered.
    pub fn film(&self) -> Film {
        self.film
    }

    pub(super) fn order(&mut self, order: ExportOrder) {
        self.film = order.film;
        self.waiting = Some(order);
    }

    /// The export whose turn has come. One whose run stopped short is given up.
    pub(super) fn due(&mut self, shown: &BigInt, is_running: bool) -> Option<ExportOrder> {
        let order = self.waiting.take_if(|_| !is_running)?;
        (order.generation == *shown).then_some(order)
    }
}
