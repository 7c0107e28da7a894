//! This file writes macrocell. Equal squares are written once, whether or not the tree shares them.

use rustc_hash::FxHashMap;

use super::{BLOCK_LEVEL, SIGNATURE};
use crate::format::flat::push_line;
use crate::format::{Seed, WriteError};
use crate::pattern::{Cells, LEAF_LEVEL, Node, Quarters};
use crate::rule::RuleKind;

pub(crate) fn write(seed: &Seed, out: &mut String) -> Result<(), WriteError> {
    let snapshot = &seed.snapshot;
    push_line(
        out,
        format_args!("{SIGNATURE} (petri)\n#R {}", snapshot.rule()),
    );
    if snapshot.generation().bits() > 0 {
        push_line(out, format_args!("#G {}", snapshot.generation()));
    }
    seed.about.write(out, ["#C Name: ", "#C Author: ", "#C "]);
    let mut writer = Writer {
        out,
        has_many_states: match snapshot.rule().kind() {
            RuleKind::Block | RuleKind::Ranged => snapshot.rule().states() > 2,
            // Golly needs this form for a rule file, even one of two states.
            RuleKind::Marked | RuleKind::Lookup | RuleKind::Missing => true,
        },
        by_address: FxHashMap::default(),
        by_content: FxHashMap::default(),
    };
    writer.node(snapshot.pattern().root(), snapshot.pattern().level());
    Ok(())
}

#[derive(PartialEq, Eq, Hash)]
enum Content {
    Block([u8; 8]),
    Branch(u32, Quarters<u32>),
}

/// The writer of a tree's lines. Each method returns the number of the line that it wrote or found,
/// or 0 for empty space.
struct Writer<'a> {
    out: &'a mut String,
    has_many_states: bool,
    by_address: FxHashMap<usize, u32>,
    by_content: FxHashMap<Content, u32>,
}

impl Writer<'_> {
    fn node(&mut self, node: &Node, level: u32) -> u32 {
        if let Some(&number) = self.by_address.get(&node.address()) {
            return number;
        }
        let number = match node {
            Node::Empty => 0,
            Node::Leaf(leaf) => self.part(leaf, LEAF_LEVEL, 0, 0),
            Node::Branch(_) => {
                let quarters = node
                    .quarters()
                    .each_ref()
                    .map(|quarter| self.node(quarter, level - 1));
                self.line(Content::Branch(level, quarters))
            }
        };
        self.by_address.insert(node.address(), number);
        number
    }

    fn part(&mut self, cells: &Cells, level: u32, x: usize, y: usize) -> u32 {
        if level == 0 {
            return cells.state(x, y).into();
        } else if level == BLOCK_LEVEL && !self.has_many_states {
            return self.line(Content::Block(std::array::from_fn(|row| {
                (cells.plane(0)[y + row] >> x) as u8
            })));
        }
        let half = 1 << (level - 1);
        let quarters = std::array::from_fn(|at| {
            self.part(cells, level - 1, x + at % 2 * half, y + at / 2 * half)
        });
        self.line(Content::Branch(level, quarters))
    }

    fn line(&mut self, content: Content) -> u32 {
        if matches!(
            content,
            Content::Block([0, 0, 0, 0, 0, 0, 0, 0]) | Content::Branch(_, [0, 0, 0, 0])
        ) {
            return 0;
        }
        let next = self.by_content.len() as u32 + 1;
        *self
            .by_content
            .entry(content)
            .or_insert_with_key(|content| {
                match *content {
                    Content::Branch(level, [nw, ne, sw, se]) => {
                        push_line(self.out, format_args!("{level} {nw} {ne} {sw} {se}"))
                    }
                    Content::Block(rows) => {
                        for &row in &rows[..=rows.iter().rposition(|&row| row != 0).unwrap_or(0)] {
                            self.out.extend(
                                (0..8 - row.leading_zeros())
                                    .map(|x| if row >> x & 1 != 0 { '*' } else { '.' }),
                            );
                            self.out.push('$');
                        }
                        self.out.push('\n');
                    }
                }
                next
            })
    }
}
