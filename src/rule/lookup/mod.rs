//! Lookup rules are any function of the states in a 3x3 block. They are Golly's rule files and von
//! Neumann's automata.
//!
//! `file` splits a rule file into sections, `table` and `transition` read and run a `@TABLE`, and
//! `tree` does the same for a `@TREE`. `xpm` reads `@ICONS`. `von_neumann` needs no file.
//!
//! No table is expanded or compiled, so a small file cannot take a huge amount of memory. The
//! engines remember the answer for each block that they meet, and ask here only about new blocks.

mod file;
mod table;
mod transition;
mod tree;
mod von_neumann;
mod xpm;

use std::hash::{Hash, Hasher};

use super::error::Fault;
use super::{Family, Looks, Neighbourhood, Rule, RuleError, State};
use crate::geometry::Symmetry;
use file::SectionKind;
pub(super) use file::is_name;
pub use file::{DiskFile, MAX_RULE_FILE_BYTES, RuleFile};
use table::Table;
pub use table::{Decision, TableLine};
use tree::Tree;
use von_neumann::Automaton;

/// A function that gives the state at an offset from a cell.
type StateAt<'a> = &'a dyn Fn(i64, i64) -> State;

enum Transitions {
    Table(Table),
    Tree(Tree),
    VonNeumann(Automaton),
}

pub(crate) struct LookupRule {
    pub(super) name: String,
    transitions: Transitions,
    pub(super) looks: Looks,
    pub(super) source: Option<String>,
    /// Whether the rule file came along with a pattern, and so must be saved with it.
    pub(super) travels: bool,
    pub(super) disk_files: Vec<DiskFile>,
}

impl LookupRule {
    pub(super) fn von_neumanns(name: &str) -> Option<Self> {
        let automaton = Automaton::named(name)?;
        Some(Self {
            name: automaton.name().to_owned(),
            transitions: Transitions::VonNeumann(automaton),
            looks: automaton.looks(),
            source: None,
            travels: false,
            disk_files: Vec::new(),
        })
    }

    /// Reads the rule from the table or tree in `file`. Its colours, names and icons come from the
    /// first of `preferred`, `file` and `shared` that has them.
    pub(super) fn read(
        name: &str,
        file: &RuleFile,
        preferred: &[RuleFile],
        shared: Option<&RuleFile>,
    ) -> Result<Self, RuleError> {
        let section = file.transitions().ok_or_else(|| file.lacks_transitions())?;
        let (transitions, states) = if section.kind == SectionKind::Table {
            let table = Table::read(&section)?;
            let states = table.states;
            (Transitions::Table(table), states)
        } else {
            let tree = Tree::read(&section)?;
            let states = tree.states;
            (Transitions::Tree(tree), states)
        };
        let mut source = format!("@RULE {name}\n{}\n", file.body());
        let mut looks = Looks::usual(states);
        for kind in [SectionKind::Colours, SectionKind::Names, SectionKind::Icons] {
            let mut files = preferred.iter().chain([file]).chain(shared);
            let Some(section) = files.find_map(|file| file.last_section(kind)) else {
                continue;
            };
            let lines = section.lines().map(|(_, line)| line);
            match kind {
                SectionKind::Colours => lines.for_each(|line| looks.take_colour_line(line)),
                SectionKind::Names => lines.for_each(|line| looks.take_name_line(line)),
                _ => match xpm::read(&section, states) {
                    Ok(icons) => looks.icons = icons,
                    Err(fault) => looks.icon_fault = Some(fault),
                },
            }
            if !std::ptr::eq(section.file, file) {
                source = format!("{source}\n{}\n", section.text.trim_end());
            }
        }
        // If the transitions are not on disk, the rule cannot be read again, so no file is listed.
        let files = preferred.iter().chain([file]).chain(shared);
        let disk_files = files
            .filter(|_| file.on_disk.is_some())
            .filter_map(|file| file.on_disk.clone())
            .collect();
        let rule = Self {
            name: name.to_owned(),
            transitions,
            looks,
            source: Some(source),
            travels: false,
            disk_files,
        };
        match rule.next_state(&|_, _| 0) {
            0 => Ok(rule),
            state => Err(section.error(0, Fault::EmptySpaceLives(state))),
        }
    }

    pub(super) fn states(&self) -> u16 {
        self.looks.colours.len() as u16
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        match &self.transitions {
            Transitions::Table(table) => table.neighbourhood(),
            Transitions::Tree(tree) => tree.neighbourhood(),
            Transitions::VonNeumann(_) => Neighbourhood::VonNeumann,
        }
    }

    pub(super) fn next_state(&self, state_at: StateAt<'_>) -> State {
        // A state that the rule lacks would be out of its tables' bounds.
        let last = (self.states() - 1) as State;
        let state_at = &|dx, dy| state_at(dx, dy).min(last);
        match &self.transitions {
            Transitions::Table(table) => table.next_state(state_at),
            Transitions::Tree(tree) => tree.next_state(state_at),
            Transitions::VonNeumann(automaton) => automaton.next_state(state_at),
        }
    }
}

impl Rule {
    fn lookup_transitions(&self) -> Option<&Transitions> {
        if let Family::Lookup(rule) = self.family() {
            Some(&rule.transitions)
        } else {
            None
        }
    }

    /// Whether the rule is a `@TABLE`, so that [`decision`](Self::decision) has an answer.
    #[doc(hidden)]
    pub fn is_table(&self) -> bool {
        matches!(self.lookup_transitions(), Some(Transitions::Table(_)))
    }

    /// Says which line of the rule's table decides a cell, given the state at each offset from it.
    /// Returns `None` if the rule is not a table.
    #[doc(hidden)]
    pub fn decision(&self, state_at: impl Fn(i64, i64) -> State) -> Option<Decision<'_>> {
        let Transitions::Table(table) = self.lookup_transitions()? else {
            return None;
        };
        let last = (self.states() - 1) as State;
        Some(table.decision(&|dx, dy| state_at(dx, dy).min(last)))
    }

    /// Returns the function that turns or flips the states that point some way, if Petri knows of
    /// any in this rule. It knows only von Neumann's, since a rule file does not say.
    #[doc(hidden)]
    pub fn state_turner(&self, symmetry: Symmetry) -> Option<impl Fn(State) -> State + use<>> {
        matches!(self.lookup_transitions(), Some(Transitions::VonNeumann(_)))
            .then_some(move |state| von_neumann::turned_state(state, symmetry))
    }
}

/// Only the name and the source are compared, since the rest of the rule follows from them.
impl PartialEq for LookupRule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.source == other.source
    }
}

impl Eq for LookupRule {}

impl Hash for LookupRule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}
