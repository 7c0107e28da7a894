//! Changes to a document as pure functions, so that a slow one can run on another thread.

use petri::{
    BigInt, Control, Options, Pattern, Rect, Rule, RunError, Snapshot, Symmetry, Universe,
};

use super::{Blend, Document, Floating, Selection, Soup};
use crate::text::counted;

#[derive(Clone, Debug)]
pub enum Edit {
    Lift,
    Land(Blend),
    /// These three lift the selection first.
    Turn(Symmetry),
    Invert,
    Advance(Options),
    ClearInside,
    ClearOutside,
    Fill(Rect, Soup),
    SetRule(Rule),
}

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("That is too large to fill at random: the limit is 2^30 cells.")]
    SoupTooLarge,
    #[error("That is too far out: cells stay within 2^1010 of the origin.")]
    OutOfReach,
    #[error("The selection could not be advanced: {0}.")]
    Run(#[from] RunError),
}

/// Turned, and put back with its top-left where it was.
pub fn turned_in_place(pattern: &Pattern, rect: &Rect, symmetry: Symmetry) -> Pattern {
    pattern
        .transformed(symmetry)
        .translated(&(rect.top_left() - rect.transformed(symmetry).top_left()))
}

impl Edit {
    pub fn lifts(&self) -> bool {
        matches!(
            self,
            Self::Lift | Self::Turn(_) | Self::Invert | Self::Advance(_)
        )
    }

    /// The changed document, and anything that the user should be told.
    pub fn apply(
        &self,
        mut document: Document,
        control: &Control,
    ) -> Result<(Document, Option<String>), EditError> {
        if self.lifts() && document.floating.is_none() {
            lift(&mut document);
        }
        let now = document.now().clone();
        let mut remark = None;
        match (self, &mut document.floating) {
            (Self::Land(blend), _) => remark = land(&mut document, *blend)?,
            (Self::Turn(symmetry @ (Symmetry::FLIP_X | Symmetry::FLIP_Y)), Some(floating)) => {
                floating.pattern = turned_in_place(&floating.pattern, &floating.rect, *symmetry);
            }
            (Self::Turn(symmetry), Some(floating)) => {
                (floating.pattern, floating.rect) = (
                    floating.pattern.transformed(*symmetry),
                    floating.rect.transformed(*symmetry),
                );
            }
            (Self::Invert, Some(floating)) => {
                floating.pattern = Pattern::filled(&floating.rect, 1).without(&floating.pattern)
            }
            (Self::Advance(options), Some(floating)) => {
                let rule = floating.rule.as_ref().unwrap_or(now.rule()).on(None);
                let alone = Snapshot::new(floating.pattern.clone(), rule)
                    .with_generation(now.generation() % 2);
                let mut universe = Universe::with_options(alone, options.clone());
                universe.advance(&1.into(), control)?;
                floating.pattern = universe.snapshot().pattern().clone();
                floating.rect = floating
                    .pattern
                    .bounds()
                    .map_or(floating.rect.clone(), |bounds| bounds.union(&floating.rect));
            }
            (Self::Lift | Self::Turn(_) | Self::Invert | Self::Advance(_), _) => {}
            (Self::ClearInside, _) => {
                document.set_cells(now.pattern().without(document.chosen().pattern()))
            }
            (Self::ClearOutside, _) => document.set_cells(document.chosen().pattern().clone()),
            (Self::Fill(rect, soup), _) => {
                let cells = soup.pattern(rect).ok_or(EditError::SoupTooLarge)?;
                document.set_cells(
                    now.pattern()
                        .without(&Pattern::filled(rect, 1))
                        .union(&cells),
                );
            }
            (Self::SetRule(rule), _) => {
                let changed = with_rule(&now, rule);
                remark = dropped(now.pattern().population() - changed.pattern().population());
                document.timeline.edit(changed);
            }
        }
        Ok((document, remark))
    }
}

/// A pattern that a new board would cut, but could hold, is moved onto its middle.
pub fn with_rule(snapshot: &Snapshot, rule: &Rule) -> Snapshot {
    let changed = snapshot.with_rule(rule.clone());
    let (Some(board), Some(bounds), None) = (
        rule.board(),
        snapshot.pattern().bounds(),
        snapshot.rule().board(),
    ) else {
        return changed;
    };
    let board = board.rect();
    let would_fit = bounds.width() <= board.width() && bounds.height() <= board.height();
    if would_fit && board.union(&bounds) != board {
        changed.with_pattern(snapshot.pattern().translated(&-&bounds.centre()))
    } else {
        changed
    }
}

fn dropped(count: BigInt) -> Option<String> {
    (count > BigInt::ZERO).then(|| {
        format!(
            "{} dropped: off the board, or in a state that the rule lacks. Undo brings them back.",
            counted(count, "cell")
        )
    })
}

fn lift(document: &mut Document) {
    let (chosen, Some(selection)) = (document.chosen(), document.selection.take()) else {
        return;
    };
    document.floating = Some(Floating::new(chosen.pattern(), &selection.rect, true));
    document.set_cells(document.now().pattern().without(chosen.pattern()));
}

fn land(document: &mut Document, blend: Blend) -> Result<Option<String>, EditError> {
    let Some(floating) = document.floating.take() else {
        return Ok(None);
    };
    let rect = floating.placed_rect();
    if !rect.top_left().is_in_reach() || !rect.bottom_right().is_in_reach() {
        return Err(EditError::OutOfReach);
    }
    if let Some(rule) = floating.rule {
        document.timeline.edit(document.now().with_rule(rule));
    }
    let (now, cells) = (
        document.now().clone(),
        floating.pattern.translated(&floating.offset),
    );
    let kept = now.with_pattern(cells.clone()).pattern().clone();
    document.set_cells(
        match if floating.is_lifted {
            Blend::Add
        } else {
            blend
        } {
            Blend::Add => now.pattern().union(&kept),
            Blend::Replace => now
                .pattern()
                .without(&Pattern::filled(&rect, 1))
                .union(&kept),
            Blend::Toggle => now.pattern().toggled(&kept),
        },
    );
    let has_bystanders = document.now().pattern().cropped(&rect).population() != kept.population();
    document.selection = Some(Selection {
        rect,
        only: has_bystanders.then(|| kept.clone()),
    });
    Ok(dropped(cells.population() - kept.population()))
}
