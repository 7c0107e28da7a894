//! This file reads the `@ICONS` of a rule file, which names a built-in set or has XPM pictures.

use rustc_hash::FxHashMap;

use super::file::Section;
use crate::rule::RuleError;
use crate::rule::error::Fault;
use crate::rule::icons::{Bitmaps, Figure, Icons};

/// The sides that Golly takes. It skips a block of any other, and so does Petri.
const SIDES: [usize; 3] = [7, 15, 31];

/// A line that is in quotes, as its number in the section and the text between the quotes.
type Quoted<'a> = (usize, &'a str);

/// Returns the section's icons, if it has any.
pub(super) fn read(section: &Section<'_>, states: u16) -> Result<Option<Icons>, RuleError> {
    let mut blocks: Vec<(usize, Vec<Quoted<'_>>)> = Vec::new();
    for (number, line) in section.lines() {
        let line = line.trim();
        if let Some(figures) = built_in(line, states) {
            return Ok(Some(Icons::Figures(figures)));
        } else if line == "XPM" {
            blocks.push((number, Vec::new()));
        } else if let (Some(text), Some((_, strings))) = (line.strip_prefix('"'), blocks.last_mut())
        {
            strings.push((number, text.split('"').next().unwrap_or(text)));
        }
    }
    let mut sizes: Vec<Bitmaps> = Vec::new();
    for (start, strings) in blocks {
        let block = read_block(start, &strings, states)
            .map_err(|(line, wanted)| section.error(line, Fault::Expected(wanted)))?;
        if let Some(block) = block {
            sizes.retain(|earlier| earlier.side != block.side);
            sizes.push(block);
        }
    }
    sizes.sort_by_key(|size| size.side);
    Ok((!sizes.is_empty()).then_some(Icons::Bitmaps(sizes)))
}

fn built_in(name: &str, states: u16) -> Option<Vec<Figure>> {
    let halves = [(true, false), (false, true), (true, true)];
    Some(match name {
        "circles" => vec![Figure::Circle],
        "diamonds" => vec![Figure::Diamond],
        "hexagons" => vec![Figure::Hexagon],
        "triangles" if states == 4 => halves
            .map(|(lower, upper)| Figure::Triangles { lower, upper })
            .to_vec(),
        _ => return None,
    })
}

/// Reads the block whose `XPM` is on the line `start`. The error is a line, and what was expected
/// there.
fn read_block(
    start: usize,
    strings: &[Quoted<'_>],
    states: u16,
) -> Result<Option<Bitmaps>, (usize, &'static str)> {
    const HEADER: &str =
        "the width, the height, the number of colours, and 1 or 2 characters a pixel";
    let (&(first, header), rest) = strings.split_first().ok_or((start, HEADER))?;
    let numbers = header
        .split_whitespace()
        .map_while(|word| word.parse().ok());
    let [side, height, colours, length @ (1 | 2)] = numbers.take(4).collect::<Vec<usize>>()[..]
    else {
        return Err((first, HEADER));
    };
    if !SIDES.contains(&side) {
        return Ok(None);
    } else if height == 0 || height % side != 0 {
        return Err((first, "a height that is a multiple of the width"));
    }
    let height = height.min(side * usize::from(states - 1));
    let (colours, rows) = (rest.split_at_checked(colours))
        .and_then(|(colours, rows)| Some((colours, rows.get(..height)?)))
        .ok_or((first, "as many colours and rows as this line gives"))?;
    let mut palette = FxHashMap::default();
    for &(line, text) in colours {
        let (name, colour) =
            read_colour(text, length).ok_or((line, "a colour, as in A c #FFFFFF"))?;
        palette.insert(name, colour);
    }
    let mut pixels = Vec::with_capacity(side * height);
    for &(line, row) in rows {
        if row.len() != side * length {
            return Err((line, "a row as wide as the icons"));
        }
        for name in row.as_bytes().chunks(length) {
            pixels.push(
                *palette
                    .get(name)
                    .ok_or((line, "only the colours listed above"))?,
            );
        }
    }
    Ok(Some(Bitmaps { side, pixels }))
}

/// Reads a string such as `A c #FF8000`, in which the pixel's name has `length` characters.
fn read_colour(text: &str, length: usize) -> Option<(&[u8], [u8; 3])> {
    let (name, rest) = text.split_at_checked(length)?;
    let digits = rest.split_once('#')?.1.trim_end();
    // Some editors write four digits for each of red, green and blue.
    let step = [2, 4].into_iter().find(|step| digits.len() == 3 * step)?;
    let part = |at: usize| u8::from_str_radix(digits.get(at * step..at * step + 2)?, 16).ok();
    Some((name.as_bytes(), [part(0)?, part(1)?, part(2)?]))
}
