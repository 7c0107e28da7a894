//! This file changes the commands in a pattern's comments, and leaves every other word as it is.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::label::spelling_of;
use super::number::{Coordinate, rounded};
use super::words::joined;
use super::{Label, Opening, Origins, Placed, Post};
use crate::format::About;
use crate::format::standard::rle;
use crate::geometry::{Point, Rect};
use crate::pattern::Snapshot;

/// A part of the joined text, and the words that replace it.
type Splice = (Range<usize>, String);

/// The most characters in one word of a pasted piece.
const PIECE_COLUMNS: usize = 60;

fn removal(place: &Range<usize>) -> Splice {
    (place.clone(), String::new())
}

fn shifted(position: &[Placed; 2], by: &Point) -> Vec<Splice> {
    if *by == Point::default() {
        return Vec::new();
    }
    let splice = |((place, value), by): (&Placed, &BigInt)| {
        let gap = if place.is_empty() { " " } else { "" };
        (place.clone(), format!("{gap}{}", value.plus(by)))
    };
    position.iter().zip([&by.x, &by.y]).map(splice).collect()
}

impl Post {
    /// Returns the splices that add these amounts to the numbers of X and Y, and of PASTE.
    fn measured_further(&self, view: &Point, paste: &Point) -> Vec<Splice> {
        let pastes = self.places.pastes.iter();
        let mut splices: Vec<Splice> = pastes.flat_map(|place| shifted(place, paste)).collect();
        for (numbers, by) in self.places.view.iter().zip([&view.x, &view.y]) {
            let numbers = numbers.iter().filter(|_| !by.is_zero());
            splices.extend(numbers.map(|(at, value)| (at.clone(), value.plus(by).to_string())));
        }
        splices
    }
}

#[doc(hidden)]
impl About {
    fn splice(&mut self, mut splices: Vec<Splice>) {
        if splices.is_empty() {
            return;
        }
        splices.sort_by_key(|(place, _)| place.start);
        let (old, mut new, mut done) = (joined(self), String::new(), 0);
        for (place, words) in splices {
            new += &old[done..place.start];
            if words.is_empty() && new.ends_with(' ') {
                new.pop();
            }
            new += &words;
            // The line breaks stay, so that each new line can be compared with its old self.
            new.extend(old[place.clone()].matches('\n'));
            done = place.end;
        }
        new += &old[done..];
        let mut lines = old.split('\n').zip(new.split('\n')).map(|(old, new)| {
            let is_emptied = old != new && matches!(new.trim(), "" | "[[ ]]");
            (!is_emptied).then_some(new)
        });
        self.name = lines.next().flatten().unwrap_or("").to_owned();
        self.author = lines.next().flatten().unwrap_or("").to_owned();
        self.comments = lines.flatten().collect::<Vec<_>>().join("\n");
    }

    /// Adds lines of commands where no earlier command can affect them.
    fn add_commands(&mut self, lines: &str, above: Option<usize>) {
        let before_comments = self.name.len() + self.author.len() + 2;
        match above.map(|at| at.saturating_sub(before_comments)) {
            _ if lines.is_empty() => {}
            Some(at) => {
                let start = self.comments[..at].rfind('\n').map_or(0, |end| end + 1);
                self.comments.insert_str(start, &format!("{lines}\n"));
            }
            None if self.comments.is_empty() => self.comments = lines.to_owned(),
            None => self.comments += &format!("\n{lines}"),
        }
    }

    /// Adds labels. They stay at their cells, even if the view tracks.
    pub fn add_labels(&mut self, labels: &[Label]) {
        let post = Post::of(self);
        let is_fixed = post.opening.track.is_some();
        let labels = labels.iter().filter(|label| !label.spelling.is_empty());
        let lines: Vec<String> = labels.map(|label| label.line(is_fixed)).collect();
        self.add_commands(&lines.join("\n"), post.places.first_block);
    }

    /// Gives the label of this index another text. An empty text removes it.
    pub fn set_label_text(&mut self, index: usize, text: &str) {
        let post = Post::of(self);
        let Some(place) = post.places.labels.get(index) else {
            return;
        };
        match spelling_of(text) {
            spelling if spelling.is_empty() => self.splice(vec![removal(&place.whole)]),
            // An unchanged text keeps its spelling, in which `#G` may stand for the generation.
            _ if post.labels[index].text() == text => {}
            spelling => self.splice(vec![(place.text.clone(), format!("\"{spelling}\""))]),
        }
    }

    /// Moves each label of these indices by its own offset.
    pub fn move_labels(&mut self, moves: impl IntoIterator<Item = (usize, Point)>) {
        let places = Post::of(self).places.labels;
        let splices = (moves.into_iter())
            .filter_map(|(index, by)| Some(shifted(&places.get(index)?.position, &by)));
        self.splice(splices.flatten().collect());
    }

    pub fn remove_labels(&mut self, is_unwanted: impl Fn(&Label) -> bool) {
        let post = Post::of(self);
        let labels = post.labels.iter().zip(&post.places.labels);
        let unwanted = labels.filter(|(label, _)| is_unwanted(label));
        self.splice(unwanted.map(|(_, place)| removal(&place.whole)).collect());
    }

    pub fn remove_pastes(&mut self) {
        self.splice(Post::of(self).places.pasting.iter().map(removal).collect());
    }

    /// Moves the labels, the view and the pastes, to go with cells that have all moved.
    pub fn move_commands(&mut self, by: &Point) {
        let post = Post::of(self);
        let mut splices = post.measured_further(by, by);
        let labels = post.places.labels.iter();
        splices.extend(labels.flat_map(|place| shifted(&place.position, by)));
        self.splice(splices);
    }

    /// Converts X, Y and PASTE, so that they mean the same cells from other origins.
    pub(in crate::format) fn measure_from(&mut self, new: Origins) {
        if let Some(old) = self.origins.replace(new.clone()) {
            let (view, paste) = (&old.view - &new.view, &old.paste - &new.paste);
            self.splice(Post::of(self).measured_further(&view, &paste));
        }
    }

    /// Makes the commands suit a pattern that starts `age` generations later. Labels whose time
    /// has passed are removed.
    pub fn start_later(&mut self, age: &BigInt) {
        if *age <= BigInt::ZERO {
            return;
        }
        let passed = age.to_u64().unwrap_or(u64::MAX);
        self.remove_labels(|label| label.style.times.is_some_and(|[_, to, _]| to < passed));
        let post = Post::of(self);
        let stops = post.places.stops.iter().map(|(place, stop)| match *stop {
            stop if stop > passed => (place.clone(), format!("STOP {}", stop - passed)),
            _ => removal(place),
        });
        let times = post.places.times.iter().map(|(place, [from, to, fade])| {
            let [from, to] = [from, to].map(|time| time.saturating_sub(passed));
            (place.clone(), format!("LABELT {from} {to} {fade}"))
        });
        let tracked = (post.labels.iter().zip(&post.places.labels)).flat_map(|(label, place)| {
            shifted(&place.position, &(&label.place_at(age).0 - &label.cell))
        });
        self.splice(stops.chain(times).chain(tracked).collect());
    }

    /// Replaces the opening view and pace with the centre, scale, rate and step of this one.
    pub fn set_opening(&mut self, opening: &Opening) {
        self.splice(Post::of(self).places.opening.iter().map(removal).collect());
        let origin = self.origins.get_or_insert_default().view.clone();
        let mut words = Vec::new();
        let axes = [("X", origin.x), ("Y", origin.y)];
        for ((name, origin), centre) in axes.into_iter().zip(&opening.centre) {
            if let Some((cell, fraction)) = centre {
                let number = Coordinate::new(&(cell - origin), *fraction);
                words.push(format!("{name} {number}"));
            }
        }
        let scale = opening.scale.map(|scale| scale.clamp(1.0 / 32.0, 64.0));
        words.extend(scale.map(|scale| format!("ZOOM {}", rounded(scale))));
        let step = opening.step.filter(|step| *step > 1);
        words.extend(step.map(|step| format!("STEP {}", step.min(64))));
        let rate = opening.rate.map(|rate| rate.clamp(1.0, 3840.0).round());
        let rate = rate.map(|rate| if step.is_some() { rate.min(60.0) } else { rate });
        words.extend(rate.map(|rate| format!("GPS {rate}")));
        if !words.is_empty() {
            // It goes above any `T n`, after which it would describe a later moment.
            let first_block = super::words::split(&joined(self)).first_block;
            self.add_commands(&format!("[[ {} ]]", words.join(" ")), first_block);
        }
    }

    /// Adds pastes, each of which makes a box look as it does in a snapshot, at an age. Returns
    /// false, and adds none, if one is too large to spell.
    pub fn add_pastes(&mut self, pastes: &[(u64, Snapshot, Rect)]) -> bool {
        let origin = self.origins.get_or_insert_default().paste.clone();
        let mut lines = Vec::new();
        for (age, cells, rect) in pastes {
            let Some(piece) = rle::write_piece(cells, rect, PIECE_COLUMNS) else {
                return false;
            };
            let Point { x, y } = rect.top_left() - &origin;
            lines.push(format!(
                "[[ PASTEMODE COPY PASTET {age} PASTE {piece} {x} {y} ]]"
            ));
        }
        let first_block = Post::of(self).places.first_block;
        self.add_commands(&lines.join("\n"), first_block);
        true
    }
}
