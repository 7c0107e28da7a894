//! Takes a quick look at a soup, to judge its rule. Unlike a search, it proves nothing.

use super::{LOOK_INTERVAL, SoupRunner};
use crate::engine::{Field, Place};

/// The work, in squares stepped, after which a soup is called restless. It is some twenty times
/// that of an ordinary soup in Life.
const MOST_WORK: usize = 1 << 13;
/// One look in this many seeks ships of any period.
const THOROUGH_LOOKS: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::search) enum Glance {
    /// The soup came to repeat itself.
    Calm,
    /// The soup came to repeat itself, apart from a spaceship that flew from it.
    Spaceship,
    /// The soup was still changing when the work ran out.
    Restless,
}

impl SoupRunner {
    pub(in crate::search) fn glance(&mut self, soup: &[Place]) -> Glance {
        self.load(soup);
        while self.work < MOST_WORK {
            if (0..LOOK_INTERVAL / Field::STEP).any(|_| self.step(Field::STEP).is_err()) {
                break;
            }
            let hash = self.field.list_changes(&mut self.changes);
            if self
                .seen
                .insert(hash, (self.generation, self.fleet.len()))
                .is_some()
            {
                return match self.fleet.len() {
                    0 => Glance::Calm,
                    _ => Glance::Spaceship,
                };
            } else if self
                .generation
                .is_multiple_of(LOOK_INTERVAL * THOROUGH_LOOKS)
            {
                self.lift_all_ships();
            } else {
                self.lift_plain_ships();
            }
        }
        Glance::Restless
    }
}
