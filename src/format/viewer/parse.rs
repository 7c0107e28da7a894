//! This file reads LifeViewer's commands. As in LifeViewer, a command with a bad argument is passed
//! over, and the rest are obeyed.

use std::collections::HashMap;
use std::sync::Arc;

use super::label::unquoted;
use super::number::{Coordinate, real};
use super::paste::{Mode, Piece, Schedule, Written, turn_named};
use super::words::{Word, split};
use super::{Label, LabelPlace, LabelStyle, Origins, Placed, Post};
use crate::geometry::{Point, Symmetry};
use crate::quote::quoted;

const CHANGING_CELLS: [&str; 10] = [
    "PASTE",
    "RANDOMIZE",
    "RANDOMIZE2",
    "KILLGLIDERS",
    "MAXGRIDSIZE",
    "DELETERANGE",
    "XOFFSET",
    "YOFFSET",
    "STARTFROM",
    "REVERSESTART",
];
/// The highest of LifeViewer's rates, in steps a second.
const FULL_RATE: f64 = 60.0;

#[derive(Default)]
struct Parser<'a> {
    words: &'a [Word<'a>],
    next: usize,
    origins: Origins,
    post: Post,
    style: LabelStyle,
    label_track: Option<[f64; 2]>,
    /// The indices of the labels that move with a tracking view.
    tracked: Vec<usize>,
    /// Whether the view commands now describe a later moment or another viewpoint.
    is_past_opening: bool,
    pieces: HashMap<&'a str, Piece>,
    schedule: Schedule,
    mode: Mode,
    delta: Point,
}

pub(super) fn parse(text: &str, origins: &Origins) -> Post {
    let words = split(text);
    let mut parser = Parser {
        words: &words.all,
        origins: origins.clone(),
        ..Parser::default()
    };
    while let Some(word) = parser.take() {
        parser.command(word);
    }
    let mut post = parser.post;
    // Styles that Petri does not know would affect a later label too.
    let is_style = |word: &Word<'_>| {
        word.text.starts_with("LABEL") && word.text != "LABEL" || word.text.starts_with("COLO")
    };
    let is_tidy = !words.is_left_open && !words.all.iter().any(is_style);
    post.places.first_block = words.first_block.filter(|_| !is_tidy);
    if let Some([dx, dy]) = post.opening.track {
        for index in parser.tracked {
            let track = post.labels[index].track.get_or_insert_default();
            *track = [track[0] + dx, track[1] + dy];
        }
    }
    post
}

/// Turns a zoom into pixels to a cell. A negative zoom counts cells to a pixel.
fn scale(word: &str) -> Option<f64> {
    let zoom = real(word)?;
    let scale = if zoom < 0.0 { -1.0 / zoom } else { zoom };
    (1.0 / 33.0..=64.0).contains(&scale).then_some(scale)
}

fn count(word: &str) -> Option<u64> {
    word.parse().ok()
}

fn is_cells(word: &str) -> bool {
    let is_symbol = |byte| matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'o'..=b'y' | b'b' | b'.');
    let data = word.strip_suffix('!').unwrap_or(word);
    data.bytes().all(|byte| is_symbol(byte) || byte == b'$')
}

impl<'a> Parser<'a> {
    fn take(&mut self) -> Option<&'a Word<'a>> {
        let word = self.words.get(self.next)?;
        self.next += 1;
        Some(word)
    }

    /// Takes the next word if `read` accepts it.
    fn argument<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.words.get(self.next)?.text)?;
        self.next += 1;
        Some(value)
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        (self.argument(|word| (word == keyword).then_some(()))).is_some()
    }

    fn within(&mut self, least: f64, most: f64) -> Option<f64> {
        (self.argument(real)).filter(|value| (least..=most).contains(value))
    }

    fn speed(&mut self) -> Option<[f64; 2]> {
        Some([self.within(-8.0, 8.0)?, self.within(-8.0, 8.0)?])
    }

    fn coordinate(&mut self) -> Option<Placed> {
        let value = self.argument(Coordinate::parse)?;
        Some((self.words[self.next - 1].place.clone(), value))
    }

    /// Returns where the last word that was taken ends.
    fn end(&self) -> usize {
        self.words[self.next - 1].place.end
    }

    fn command(&mut self, word: &Word<'_>) -> Option<()> {
        let (name, start) = (word.text, word.place.start);
        if let Some(known) = CHANGING_CELLS.iter().find(|known| **known == name)
            && !self.post.changing.contains(known)
        {
            self.post.changing.push(known);
        }
        match name {
            "LABEL" => self.label(start)?,
            "LABELSIZE" => {
                self.style.size = self.within(4.0, 128.0)?;
                self.style.is_size_fixed = self.keyword("FIXED");
            }
            "LABELALPHA" => self.style.alpha = self.within(0.0, 1.0)?,
            "LABELTRACK" if self.keyword("FIXED") => self.label_track = None,
            "LABELTRACK" => self.label_track = Some(self.speed()?),
            "LABELT" if self.keyword("ALL") => self.style.times = None,
            "LABELT" => {
                let mut number = || self.argument(count);
                let times = [number()?, number()?, number()?];
                self.style.times = Some(times);
                self.post.places.times.push((start..self.end(), times));
            }
            "COLOR" | "COLOUR" if self.keyword("LABEL") => {
                let colour = self.colour()?;
                self.style.colour = (colour != LabelStyle::USUAL_COLOUR).then_some(colour);
            }
            "T" | "PAUSE" | "POI" => self.is_past_opening = true,
            "X" | "Y" | "ZOOM" | "Z" | "GPS" | "STEP" => {
                self.view(name)?;
                if !self.is_past_opening {
                    self.post.places.opening.push(start..self.end());
                }
            }
            "STOP" if self.keyword("OFF") => self.post.opening.stop = None,
            "STOP" => {
                let stop = self.argument(count)?;
                self.post.opening.stop = Some(stop);
                self.post.places.stops.push((start..self.end(), stop));
            }
            "TRACK" | "TRACKLOOP" => {
                if name == "TRACKLOOP" {
                    self.argument(count)?;
                }
                self.post.opening.track = Some(self.speed()?);
            }
            "RLE" | "PASTE" | "PASTET" | "PASTEMODE" | "PASTEDELTA" | "XT" | "YT" => {
                if self.pasting(name).is_none() && self.post.obstacle.is_none() {
                    let last = &self.words[self.next - 1].text;
                    let last = if *last == name { "" } else { last };
                    let words = format!("{name} {}", quoted(last, 30));
                    self.post.obstacle = Some(words.trim_end().to_owned());
                }
                self.post.places.pasting.push(start..self.end());
            }
            // The name of a recipe may stand among the gaps of a PASTET, where it would be missed.
            "RECIPE" => drop(self.post.obstacle.get_or_insert_with(|| name.to_owned())),
            _ => {}
        }
        Some(())
    }

    fn label(&mut self, start: usize) -> Option<()> {
        let position = [self.coordinate()?, self.coordinate()?];
        let scale = self.argument(scale)?;
        let is_fixed = self.keyword("FIXED");
        let spelling = self.argument(unquoted)?;
        let [(x, right), (y, down)] = position.each_ref().map(|(_, value)| value.split());
        self.tracked
            .extend((!is_fixed).then_some(self.post.labels.len()));
        self.post.labels.push(Label {
            cell: Point { x, y },
            fraction: [right, down],
            scale,
            track: self.label_track,
            style: self.style.clone(),
            spelling,
        });
        self.post.places.labels.push(LabelPlace {
            whole: start..self.end(),
            position,
            text: self.words[self.next - 1].place.clone(),
        });
        Some(())
    }

    fn colour(&mut self) -> Option<[u8; 3]> {
        let mut part = || self.argument(|word| word.parse::<u8>().ok());
        if let Some(red) = part() {
            return Some([red, part()?, part()?]);
        }
        let named = self.argument(|word| color::parse_color(&word.to_lowercase()).ok())?;
        let rgba = named.to_alpha_color::<color::Srgb>().to_rgba8();
        Some([rgba.r, rgba.g, rgba.b])
    }

    fn view(&mut self, name: &str) -> Option<()> {
        let mut opening = self.post.opening.clone();
        match name {
            "X" | "Y" => {
                let (axis, placed) = (usize::from(name == "Y"), self.coordinate()?);
                let origin = [&self.origins.view.x, &self.origins.view.y][axis];
                opening.centre[axis] = Some(placed.1.plus(origin).split());
                self.post.places.view[axis].push(placed);
            }
            "GPS" => {
                let rate = self.within(1.0, 64.0 * FULL_RATE)?;
                opening.rate = Some(rate.min(FULL_RATE));
                if rate > FULL_RATE {
                    opening.step = Some((rate / FULL_RATE) as u64);
                }
            }
            "STEP" => {
                let step = self.within(1.0, 64.0)? as u64;
                opening.step = Some(step);
                if step > 1 {
                    opening.rate = Some(FULL_RATE);
                }
            }
            _ => opening.scale = Some(self.argument(scale)?),
        }
        if !self.is_past_opening {
            self.post.opening = opening;
        }
        Some(())
    }

    /// Reads a command that describes pastes. Returns `None` if Petri cannot follow it.
    fn pasting(&mut self, name: &str) -> Option<()> {
        match name {
            "RLE" => {
                let name = self.take()?.text;
                let mut piece = Piece::new(self.cells()?);
                self.placing(&mut piece);
                self.pieces.insert(name, piece);
            }
            "PASTE" => {
                let word = self.words.get(self.next)?.text;
                let mut piece = match self.pieces.get(word).cloned() {
                    Some(piece) => self.take().and(Some(piece))?,
                    None => Piece::new(self.cells()?),
                };
                let position = self.placing(&mut piece);
                self.post.places.pastes.push(position);
                self.post.pastes.push(Written {
                    piece,
                    origin: self.origins.paste.clone(),
                    schedule: self.schedule.clone(),
                    mode: self.mode,
                    delta: self.delta.clone(),
                });
            }
            "PASTET" if self.keyword("EVERY") => {
                self.schedule = Schedule::Every {
                    gap: self.argument(count).filter(|gap| *gap > 0)?,
                    first: self.argument(count).unwrap_or(0),
                    last: self.argument(count),
                };
            }
            "PASTET" => {
                let mut times = vec![self.argument(count)?];
                while let Some(gap) = self.argument(count) {
                    times.push(times.last()?.checked_add(gap)?);
                }
                self.schedule = Schedule::At(times.into());
            }
            "PASTEMODE" => self.mode = Mode::named(self.take()?.text)?,
            "PASTEDELTA" => {
                let mut number = || self.argument(|word| word.parse::<i64>().ok());
                self.delta = Point::new(number()?, number()?);
            }
            _ => return None,
        }
        Some(())
    }

    /// Takes the words of a piece's cells, which run on to the `!` if there is one.
    fn cells(&mut self) -> Option<Arc<str>> {
        let first = self.take()?.text;
        if !is_cells(first) || first == "RANDCELLS" {
            return None;
        }
        let rest = &self.words[self.next..];
        let is_command = |word: &str| word == "RLE" || word.starts_with("PASTE");
        let more = (rest.iter())
            .take_while(|word| !first.ends_with('!') && is_cells(word.text))
            .take_while(|word| !is_command(word.text))
            .position(|word| word.text.ends_with('!'))
            .map_or(0, |last| last + 1);
        self.next += more;
        let texts = rest[..more].iter().map(|word| word.text);
        Some(
            std::iter::once(first)
                .chain(texts)
                .collect::<String>()
                .into(),
        )
    }

    /// Takes the optional position and turn of a piece, and returns the position.
    fn placing(&mut self, piece: &mut Piece) -> [Placed; 2] {
        let position = [(); 2].map(|()| {
            let left_out = (self.end()..self.end(), Coordinate::default());
            self.coordinate().unwrap_or(left_out)
        });
        let [x, y] = position.each_ref().map(|(_, value)| value.split().0);
        let turn = self.argument(turn_named).unwrap_or(Symmetry::IDENTITY);
        piece.moves.push((turn, Point { x, y }));
        position
    }
}
