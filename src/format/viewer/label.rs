//! A label is a text that stands at a cell. This file says how one looks, and how its text is
//! spelt inside a command.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use super::number::{Coordinate, rounded};
use super::words::is_gap;
use crate::geometry::Point;
use crate::pattern::Snapshot;
use crate::quote::sanitize;

/// LifeViewer has no escape for these characters, which would end a string, part its words, break
/// its line or end a forum's block of code. Each is written as its full-width twin.
const TWINS: [(&str, &str); 5] = [
    ("\"", "＂"),
    ("{", "｛"),
    ("}", "｝"),
    ("\\n", "＼n"),
    ("[/", "［/"),
];

/// A text that stands at a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The cell on which the first line is centred, at the pattern's start.
    pub cell: Point,
    /// How far the text is from the middle of that cell, in cells.
    pub fraction: [f64; 2],
    /// The side of a cell in pixels at which the text has its stated size.
    pub scale: f64,
    /// The cells by which the label moves in each generation.
    pub track: Option<[f64; 2]>,
    /// The label's look.
    pub style: LabelStyle,
    /// The text as it is spelt between the quotes.
    pub(super) spelling: String,
}

/// What the commands above a label say of its look.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelStyle {
    /// The height of the text in pixels.
    pub size: f64,
    /// Whether the text keeps its size at every zoom.
    pub is_size_fixed: bool,
    /// The opacity, from 0 to 1.
    pub alpha: f64,
    /// The colour, if the author chose one.
    pub colour: Option<[u8; 3]>,
    /// The first and the last generation in which it is shown, and the length of each fade.
    pub times: Option<[u64; 3]>,
}

impl LabelStyle {
    /// The colour that LifeViewer uses until another is chosen.
    pub(super) const USUAL_COLOUR: [u8; 3] = [240, 255, 255];

    /// Returns the commands that lead from another style to this one.
    fn commands_from(&self, other: &Self) -> String {
        let mut out = String::new();
        if (self.size, self.is_size_fixed) != (other.size, other.is_size_fixed) {
            let fixed = if self.is_size_fixed { " FIXED" } else { "" };
            out += &format!(" LABELSIZE {}{fixed}", self.size);
        }
        if self.alpha != other.alpha {
            out += &format!(" LABELALPHA {}", self.alpha);
        }
        if self.colour != other.colour {
            let [red, green, blue] = self.colour.unwrap_or(Self::USUAL_COLOUR);
            out += &format!(" COLOR LABEL {red} {green} {blue}");
        }
        match self.times {
            _ if self.times == other.times => {}
            Some([from, to, fade]) => out += &format!(" LABELT {from} {to} {fade}"),
            None => out += " LABELT ALL",
        }
        out
    }
}

impl Default for LabelStyle {
    fn default() -> Self {
        Self {
            size: 18.0,
            is_size_fixed: false,
            alpha: 1.0,
            colour: None,
            times: None,
        }
    }
}

/// Returns plain text as it is spelt inside a string, where none of it can act as a command.
pub(super) fn spelling_of(text: &str) -> String {
    let spell = |line: &str| {
        let line = sanitize(line).replace('#', "##");
        let line = (TWINS.iter()).fold(line, |line, (plain, twin)| line.replace(plain, twin));
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let lines: Vec<String> = text.trim().lines().map(spell).collect();
    lines.join("\\n")
}

/// Returns what stands between a string's quotes, with one space between its words.
pub(super) fn unquoted(string: &str) -> Option<String> {
    let inner = string.strip_prefix('"')?;
    let words = inner.strip_suffix('"').unwrap_or(inner).split(is_gap);
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    Some(sanitize(&words.join(" ")))
}

impl Label {
    /// The most characters of a label that are drawn.
    pub const MAX_CHARACTERS: usize = 1000;

    /// Makes a label that is as large as usual when a cell takes `scale` pixels.
    pub fn new(cell: Point, scale: f64, text: &str) -> Self {
        Self {
            cell,
            fraction: [0.0; 2],
            scale: rounded(scale.clamp(0.0625, 64.0)),
            track: None,
            style: LabelStyle::default(),
            spelling: spelling_of(text),
        }
    }

    /// Returns the text, in which `#G` and the like are not filled in.
    pub fn text(&self) -> String {
        self.filled_in(usize::MAX, |_| None)
    }

    /// Returns the text to draw over these cells, which are `age` generations past the start.
    pub fn text_over(&self, now: &Snapshot, age: &BigInt, name: &str) -> String {
        self.filled_in(Self::MAX_CHARACTERS, |letter| match letter {
            'G' => Some(age.to_string()),
            'P' => Some(now.live_cells().population().to_string()),
            'R' => Some(now.rule().to_string()),
            'N' => Some(sanitize(name)),
            _ => None,
        })
    }

    fn filled_in(&self, most: usize, value: impl Fn(char) -> Option<String>) -> String {
        let (mut text, mut rest) = (String::new(), self.spelling.chars().peekable());
        while let Some(c) = rest.next().filter(|_| text.len() / 4 < most) {
            match (c, rest.peek().copied()) {
                ('\\', Some('n')) => text.push('\n'),
                ('#', Some('#')) => text.push('#'),
                ('#', Some(letter)) if let Some(value) = value(letter) => text += &value,
                _ => {
                    text.push(c);
                    continue;
                }
            }
            rest.next();
        }
        let text = (TWINS.iter()).fold(text, |text, (plain, twin)| text.replace(twin, plain));
        text.chars().take(most).collect()
    }

    /// Returns the label's cell, and its distance from that cell's middle, at this age.
    pub fn place_at(&self, age: &BigInt) -> (Point, [f64; 2]) {
        let age = age.to_f64().unwrap_or(0.0);
        let track = self.track.unwrap_or_default();
        let away = [0, 1].map(|axis| self.fraction[axis] + track[axis] * age);
        let whole = away.map(|cells| (cells + 0.5).floor());
        let [x, y] = whole.map(|cells| BigInt::from_f64(cells).unwrap_or_default());
        let fraction = [0, 1].map(|axis| away[axis] - whole[axis]);
        (&self.cell + &Point { x, y }, fraction)
    }

    /// Returns the opacity at this age, which is 0 outside the label's generations.
    pub fn opacity_at(&self, age: &BigInt) -> f64 {
        let Some([from, to, fade]) = self.style.times else {
            return self.style.alpha;
        };
        let Some(age) = age.to_u64().filter(|age| (from..=to).contains(age)) else {
            return 0.0;
        };
        let from_an_end = (age - from).min(to - age) as f64;
        self.style.alpha * ((from_an_end + 1.0) / (fade as f64 + 1.0)).min(1.0)
    }

    /// Returns the height of the text when a cell takes `scale` pixels. It grows with the cells,
    /// but stays readable and stops at twice its stated size.
    pub fn size_at(&self, scale: f64) -> f64 {
        const SMALLEST: f64 = 12.0;
        match self.style.is_size_fixed {
            true => self.style.size,
            false => (self.style.size * (scale / self.scale).min(2.0)).max(SMALLEST),
        }
    }

    /// Returns the share of its opacity that the label keeps at this scale. It fades out between a
    /// half and a quarter of its own scale, so that a distant view is not buried in text.
    pub fn presence_at(&self, scale: f64) -> f64 {
        (4.0 * scale / self.scale - 1.0).clamp(0.0, 1.0)
    }

    /// Returns a line of comment that holds the label and leaves the style as it found it.
    pub(super) fn line(&self, is_fixed: bool) -> String {
        let usual = LabelStyle::default();
        format!(
            "[[{} LABEL {} {} {}{} \"{}\"{} ]]",
            self.style.commands_from(&usual),
            Coordinate::new(&self.cell.x, self.fraction[0]),
            Coordinate::new(&self.cell.y, self.fraction[1]),
            rounded(self.scale),
            if is_fixed { " FIXED" } else { "" },
            self.spelling,
            usual.commands_from(&self.style),
        )
    }
}
