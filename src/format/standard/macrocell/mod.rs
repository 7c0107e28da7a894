//! This module reads Golly's macrocell format, which lists the quadtree itself with one node on
//! each line. The tree is never expanded. `write` holds the writer.

mod write;

use crate::format::draft::{Draft, Placement};
use crate::format::flat::TOO_SPREAD;
use crate::format::text::{Line, Source, lines, starts_with_any_case};
use crate::format::{Cause, Format, ReadError};
use crate::geometry::{COORDINATE_BITS, Point};
use crate::pattern::{CENTRE_Y, Cells, LEAF_LEVEL, MAX_LEAVES, Node, Pattern, Quarters};
use crate::rule::State;
pub(crate) use write::write;

pub(crate) const SIGNATURE: &str = "[M2]";
/// The level of the nodes of 8x8 cells, which two-state files spell out cell by cell.
const BLOCK_LEVEL: u32 = 3;
const MAX_LEVEL: u64 = COORDINATE_BITS + 10;
const MAX_NODES: usize = 1 << 25;

/// The node that one line of the file defines. A node smaller than Petri's leaves is kept as the
/// file gives it, until a leaf is built from it.
enum FileNode {
    States(Quarters<State>),
    Block([u8; 8]),
    Small(Quarters<u32>),
    Large(Node),
}

struct FileNodes {
    /// The level and content of each node, indexed by its number in the file. Number 0 is empty
    /// space.
    nodes: Vec<(u32, FileNode)>,
    planes: u64,
}

pub(crate) fn read(source: Source<'_>) -> Result<Draft, ReadError> {
    let mut draft = Draft {
        placement: Placement::At(Point::default()),
        ..Draft::new(Format::Macrocell)
    };
    let mut nodes = FileNodes {
        nodes: vec![(0, FileNode::Large(Node::Empty))],
        planes: 0,
    };
    let mut is_used = vec![true];
    let mut last = None;
    for line in lines(source.text)
        .skip_while(|line| !starts_with_any_case(line.text.trim_start(), SIGNATURE))
        .skip(1)
    {
        let text = line.text.trim_ascii();
        let part = match text.as_bytes().first() {
            None => continue,
            Some(b'#') => {
                take_comment(&mut draft, &line, source)?;
                continue;
            }
            Some(b'0'..=b'9') => numbers(text).and_then(|(level, numbers)| match level {
                1 => {
                    let [nw, ne, sw, se] = numbers.map(|state| {
                        draft.state(state.try_into().unwrap_or(u32::MAX), source.hints)
                    });
                    Ok((1, FileNode::States([nw?, ne?, sw?, se?])))
                }
                _ => {
                    let part = nodes.branch(level, numbers)?;
                    numbers
                        .into_iter()
                        .for_each(|number| is_used[number as usize] = true);
                    Ok((level, part))
                }
            }),
            Some(_) => block(text).map(|rows| (BLOCK_LEVEL, FileNode::Block(rows))),
        };
        nodes.nodes.push(part.map_err(|cause| line.error(cause))?);
        is_used.push(false);
        last = Some(line);
        if nodes.nodes.len().is_multiple_of(1024) {
            source.report_progress(line.offset)?;
        }
        if nodes.nodes.len() > MAX_NODES {
            return Err(line.error(Cause::TooLarge("33 million nodes")));
        }
    }
    // A complete file ends in a root that holds every other node, so only the root is unused.
    if let Some(line) = last.filter(|_| is_used.iter().filter(|&&is_used| !is_used).count() > 1) {
        return Err(line.error(Cause::Expected(
            "a last node that holds all the others: the file is cut short",
        )));
    }
    draft.pattern = nodes.into_pattern();
    Ok(draft)
}

fn take_comment(draft: &mut Draft, line: &Line<'_>, source: Source<'_>) -> Result<(), ReadError> {
    match line.directive() {
        Some(('R' | 'r', rule)) => draft.declare_rule(rule, line, source.hints)?,
        Some(('G' | 'g', generation)) => draft.generation = line.generation(generation)?,
        Some(('N', name)) => draft.about.set_name(name),
        Some(('O', author)) => draft.about.set_author(author),
        Some((' ', text)) if text.starts_with("FRAMES") => {
            return Err(line.error(Cause::OtherKind("a Golly timeline; save one frame of it")));
        }
        Some((_, text)) => draft.about.add_labelled(text),
        None => {}
    }
    Ok(())
}

/// Reads a line that has a level and then four numbers, one for each quarter.
fn numbers(text: &str) -> Result<(u32, Quarters<u64>), Cause> {
    const MALFORMED: Cause = Cause::Expected("a level and four node numbers");
    let mut values = [0u64; 5];
    let mut words = text
        .as_bytes()
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    for value in &mut values {
        for &digit in words.next().ok_or(MALFORMED)? {
            if !digit.is_ascii_digit() {
                return Err(MALFORMED);
            }
            *value = value
                .saturating_mul(10)
                .saturating_add((digit - b'0').into());
        }
    }
    match values {
        [0, ..] => Err(MALFORMED),
        _ if words.next().is_some() => Err(MALFORMED),
        [level, ..] if level > MAX_LEVEL => Err(Cause::TooLarge("1020 levels in a macrocell")),
        [level, nw, ne, sw, se] => Ok((level as u32, [nw, ne, sw, se])),
    }
}

fn block(text: &str) -> Result<[u8; 8], Cause> {
    let (mut rows, mut x, mut y) = ([0; 8], 0, 0);
    for c in text.chars() {
        match c {
            '$' => (x, y) = (0, y + 1),
            '.' => x += 1,
            '*' if x < 8 && y < 8 => {
                rows[y] |= 1 << x;
                x += 1;
            }
            '*' => return Err(Cause::Expected("at most 8 rows of 8 cells")),
            _ => return Err(Cause::Unexpected(c)),
        }
    }
    Ok(rows)
}

impl FileNodes {
    fn branch(&mut self, level: u32, numbers: Quarters<u64>) -> Result<FileNode, Cause> {
        for number in numbers.into_iter().filter(|&number| number != 0) {
            let part = usize::try_from(number)
                .ok()
                .and_then(|at| self.nodes.get(at));
            if part.ok_or(Cause::UndefinedNode(number))?.0 != level - 1 {
                return Err(Cause::WrongLevel(number));
            }
        }
        let numbers = numbers.map(|number| number as u32);
        if level < LEAF_LEVEL {
            return Ok(FileNode::Small(numbers));
        } else if level > LEAF_LEVEL {
            return Ok(FileNode::Large(Node::branch(numbers.map(|number| {
                match &self.nodes[number as usize].1 {
                    FileNode::Large(node) => node.clone(),
                    _ => Node::Empty,
                }
            }))));
        }
        let leaf = self.leaf(&FileNode::Small(numbers), level);
        self.planes += leaf.planes() as u64;
        if self.planes > MAX_LEAVES {
            Err(TOO_SPREAD)
        } else {
            Ok(FileNode::Large(leaf))
        }
    }

    fn leaf(&self, part: &FileNode, level: u32) -> Node {
        let mut cells = Cells::default();
        self.paint(part, level, 0, 0, &mut cells);
        cells.into_node()
    }

    fn paint(&self, part: &FileNode, level: u32, x: usize, y: usize, cells: &mut Cells) {
        match part {
            FileNode::Block(rows) => (y..)
                .zip(rows)
                .for_each(|(y, &row)| cells.paint(y, u64::from(row) << x, 1)),
            FileNode::States(states) => {
                for (at, &state) in states.iter().enumerate().filter(|(_, state)| **state != 0) {
                    cells.paint(y + at / 2, 1 << (x + at % 2), state);
                }
            }
            FileNode::Small(numbers) => {
                let half = 1 << (level - 1);
                for (at, &number) in numbers
                    .iter()
                    .enumerate()
                    .filter(|(_, number)| **number != 0)
                {
                    self.paint(
                        &self.nodes[number as usize].1,
                        level - 1,
                        x + at % 2 * half,
                        y + at / 2 * half,
                        cells,
                    );
                }
            }
            FileNode::Large(_) => {}
        }
    }

    fn into_pattern(mut self) -> Pattern {
        let (level, leaf) = match self.nodes.pop() {
            None | Some((0, _)) => return Pattern::new(),
            Some((level, FileNode::Large(root))) if level > LEAF_LEVEL => {
                return Pattern::from_root(root, level);
            }
            Some((level, FileNode::Large(leaf))) => (level, leaf),
            Some((level, part)) => (level, self.leaf(&part, level)),
        };
        let half = 1i64 << (level - 1);
        let corner = Point::new(-half, CENTRE_Y - half);
        Pattern::new()
            .with_leaves(vec![((0, 0), leaf)])
            .translated(&(&corner - &Point::new(0, CENTRE_Y)))
    }
}
