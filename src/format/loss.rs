//! This file works out what is lost when a seed is written in each format.

use super::flat::origin_in_reach;
use super::standard::plaintext;
use super::{About, Format, Seed, attached};
use crate::geometry::Point;
use crate::rule::{Board, Edges};

/// Something that a file's format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The file will open as Life.
    Rule,
    /// The file will open on another board, or on none.
    Board,
    /// Cells in a state above 1 are written as alive.
    States,
    /// The pattern will open at another place.
    Position,
    /// The file will open as generation 0.
    Generation,
    /// The name, the author and the comments are left out.
    About,
    /// The marks of History, Super or Investigator are left out, and only the live cells are
    /// written.
    Marks,
    /// The rule file that came with the pattern is left out, and only the rule's name is written.
    RuleFile,
}

impl Loss {
    /// Whether the loss leaves the file with another pattern, which may run differently or not open
    /// at all.
    #[doc(hidden)]
    pub fn is_essential(self) -> bool {
        match self {
            Self::Rule | Self::Board | Self::States | Self::Marks | Self::RuleFile => true,
            Self::Position | Self::Generation | Self::About => false,
        }
    }
}

impl std::fmt::Display for Loss {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(match self {
            Self::Rule => "the rule",
            Self::Board => "the board's edges",
            Self::States => "the states of the cells",
            Self::Position => "the position",
            Self::Generation => "the generation",
            Self::About => "the name and comments",
            Self::Marks => "the marks",
            Self::RuleFile => "the rule file",
        })
    }
}

impl Seed {
    /// Returns what is left out when the seed is written in its style.
    pub(super) fn losses(&self) -> Vec<Loss> {
        let (pattern, rule, style) = (self.snapshot.pattern(), self.snapshot.rule(), &self.style);
        let has_size = style.format == Format::Pairs
            || style.grid.as_ref().is_some_and(|grid| grid.size.is_some());
        let keeps_board = rule.board().is_none_or(|board| {
            has_size && board.edges() == Edges::Dead && board.finite_rect().is_some()
        });
        let origin = style.numbering_origin(rule);
        let has_rule_file = attached::needed_source(self).is_some();
        let (keeps_position, keeps_about) = match style.format {
            Format::Macrocell if has_rule_file => return vec![Loss::RuleFile],
            Format::Rle | Format::Macrocell => return Vec::new(),
            // A numbered board is for people to read, so only losses that change how it would run
            // are reported.
            Format::Board => {
                // The heading gives a board's size and edges, but neither a shift nor which side is
                // twisted.
                let is_plain = |board: Board| {
                    Board::new(board.width(), board.height(), board.edges()) == Ok(board)
                };
                let lost = [
                    (!rule.board().is_none_or(is_plain)).then_some(Loss::Board),
                    has_rule_file.then_some(Loss::RuleFile),
                    pattern.has_dying_cells().then_some(Loss::States),
                ];
                return lost.into_iter().flatten().collect();
            }
            Format::Life105 | Format::Life106 => (
                origin_in_reach(pattern, Point::default()) == Point::default(),
                true,
            ),
            Format::Pairs => (origin_in_reach(pattern, origin.clone()) == origin, false),
            Format::Cells | Format::Grid | Format::Csv => (
                rule.board().is_some() || *self.frame().top_left() == Point::default(),
                style.format == Format::Cells,
            ),
        };
        let keeps_rule = style.format == Format::Life105
            || style.format == Format::Cells && plaintext::holds_rule(self);
        let titled_rule = style.title_rule.clone().unwrap_or_default();
        let keeps_generation = style
            .grid
            .as_ref()
            .is_some_and(|grid| grid.states_generation);
        let names_rule = keeps_rule || rule.on(None) == titled_rule.on(None);
        let kept = [
            (Loss::Rule, names_rule),
            (
                Loss::Board,
                keeps_rule || keeps_board || titled_rule == *rule,
            ),
            (Loss::RuleFile, !(names_rule && has_rule_file)),
            (Loss::States, !pattern.has_dying_cells()),
            (Loss::Position, keeps_position || pattern.is_empty()),
            (
                Loss::Generation,
                keeps_generation || self.snapshot.generation().bits() == 0,
            ),
            (Loss::About, keeps_about || self.about == About::default()),
        ];
        kept.into_iter()
            .filter(|(_, is_kept)| !is_kept)
            .map(|(loss, _)| loss)
            .collect()
    }
}
