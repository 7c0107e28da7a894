//! The calls for Golly's options, cursors and colours. Most of these mean nothing in Petri, and are
//! only stored so that a script reads back what it has set.

use petri::internal::Palette;
use petri::{Rgb, State, Theme};

use super::call::Api;
use super::rules::{choose_algorithm, present_algorithm};
use crate::script::algorithm::Algorithm;
use crate::script::array::check_state;
use crate::script::fault::{Fault, Result, within};
use crate::script::session::Session;
use crate::script::value::{Numbers, Text};

const CURSORS: [&str; 6] = ["Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"];

/// The names of the options that are either 0 or 1. The options in the first string start at 0, and
/// those in the second at 1.
const SWITCHES: [&str; 2] = [
    "autofit fullscreen hyperspeed showallstates showcellborders showexact showfiles showhashinfo \
     showicons showlayerbar showoverlay showscripts showtimeline smartscale stacklayers swapcolors \
     syncviews tilelayers",
    "restoreview savexrle showboldlines showeditbar showgrid showpopulation showprogress \
     showscrollbars showstatusbar showtoolbar switchlayers synccursors",
];

/// The numeric options, each with its initial, least and greatest value.
const NUMBERS: [(&str, [i64; 3]); 5] = [
    ("boldspacing", [10, 2, 1000]),
    ("maxdelay", [2000, 0, 5000]),
    ("mindelay", [250, 0, 5000]),
    ("opacity", [80, 1, 100]),
    ("showbuttons", [0, 0, 4]),
];

const BRUSH: &str = "drawingstate";
/// Older scripts choose between QuickLife and HashLife with this option.
const HASHING: &str = "hashing";

pub fn add_to(api: &mut Api) {
    api.add("getoption", |session, name: Text| option(session, &name));
    api.add("setoption", set_option);
    api.add("getcursor", |session, ()| Ok(session.layers.peek().cursor));
    api.add("setcursor", |session, name: Text| {
        let cursor = CURSORS.into_iter().find(|known| *known == &*name);
        let cursor = cursor.ok_or(Fault::Unknown {
            kind: "cursor",
            name: name.0,
        })?;
        let workspace = session.layers.workspace_mut()?;
        Ok(std::mem::replace(&mut workspace.cursor, cursor))
    });
    api.add("getcolor", |session, name: Text| {
        named_colour(session, &name)
    });
    api.add("setcolor", |session, (name, red, green, blue)| {
        let Text(name) = name;
        let old = named_colour(session, &name)?;
        let colour = colour(&[red, green, blue])?.map(i64::from);
        match NamedColour::of(&name)? {
            NamedColour::Dead => set_state_colours(session, Numbers([&[0], &colour[..]].concat()))?,
            NamedColour::Live => set_state_colours(session, Numbers([&[1], &colour[..]].concat()))?,
            NamedColour::Other(name) => drop(session.colours.insert(name.to_owned(), colour)),
        }
        Ok(old)
    });
    api.add("getcolors", state_colours);
    api.add("setcolors", set_state_colours);
}

fn find_option(name: &str) -> Result<(&'static str, [i64; 3])> {
    let name = match name {
        "showpatterns" => "showfiles",
        _ => name,
    };
    let switches = (0..).zip(SWITCHES).flat_map(|(initial, names)| {
        let names = names.split_whitespace();
        names.map(move |name| (name, [initial, 0, 1]))
    });
    let found = switches.chain(NUMBERS).find(|(known, _)| *known == name);
    found.ok_or_else(|| Fault::Unknown {
        kind: "option",
        name: name.to_owned(),
    })
}

fn option(session: &Session, name: &str) -> Result<i64> {
    if name == BRUSH {
        let last = i64::from(session.layers.rule().states()) - 1;
        return Ok(last.min(session.layers.peek().brush.into()));
    }
    if name == HASHING {
        return Ok((present_algorithm(session) == Algorithm::HashLife).into());
    }
    let (name, [initial, ..]) = find_option(name)?;
    Ok(session.settings.get(name).copied().unwrap_or(initial))
}

fn set_option(session: &mut Session, (name, value): (Text, i64)) -> Result<i64> {
    let old = option(session, &name)?;
    if &*name == BRUSH {
        let last = i64::from(session.layers.rule().states()) - 1;
        session.layers.workspace_mut()?.brush = value.clamp(0, last) as State;
    } else if &*name == HASHING {
        match (old, value) {
            (0, 0) | (1, 1..) => {}
            (_, 0) => choose_algorithm(session, Algorithm::QuickLife)?,
            _ => choose_algorithm(session, Algorithm::HashLife)?,
        }
    } else {
        let (name, [_, least, most]) = find_option(&name)?;
        session.settings.insert(name, value.clamp(least, most));
    }
    Ok(old)
}

enum NamedColour<'a> {
    Dead,
    Live,
    /// A colour that Petri does not draw with, and only stores.
    Other(&'a str),
}

impl<'a> NamedColour<'a> {
    fn of(name: &'a str) -> Result<Self> {
        Ok(match name {
            "deadcells" => Self::Dead,
            // A layer's number may follow the name, and Golly now ignores that number.
            _ if name.starts_with("livecells") => Self::Live,
            "border" | "paste" | "select" => Self::Other(name),
            "hashing" => Self::Other(Algorithm::HashLife.name()),
            "nothashing" => Self::Other(Algorithm::QuickLife.name()),
            _ if let Some(algorithm) = Algorithm::named(name) => Self::Other(algorithm.name()),
            _ => {
                return Err(Fault::Unknown {
                    kind: "colour",
                    name: name.to_owned(),
                });
            }
        })
    }
}

fn named_colour(session: &Session, name: &str) -> Result<(i64, i64, i64)> {
    const GREY: [i64; 3] = [128; 3];
    let colour = match NamedColour::of(name)? {
        NamedColour::Dead => palette(session)[0].map(i64::from),
        NamedColour::Live => palette(session)[1].map(i64::from),
        NamedColour::Other(name) => session.colours.get(name).copied().unwrap_or(GREY),
    };
    Ok(colour.into())
}

fn colour(parts: &[i64]) -> Result<Rgb> {
    let part = |at: usize| within("each part of a colour", parts[at], 0, 255);
    Ok([part(0)?, part(1)?, part(2)?].map(|part| part as u8))
}

fn palette(session: &Session) -> Vec<Rgb> {
    let rule = session.layers.rule();
    match &session.layers.peek().layer().content.colours {
        Some(colours) if colours.len() == usize::from(rule.states()) => colours.to_vec(),
        _ => {
            let palette = Palette::of(rule, Theme::Dark);
            let states = 0..rule.states();
            states.map(|state| palette.state(state as State)).collect()
        }
    }
}

/// Returns four numbers for a state: the state, and its red, green and blue. Without a state, or
/// with -1, returns four numbers for every state.
fn state_colours(session: &mut Session, state: Option<i64>) -> Result<Numbers> {
    let wanted = state.filter(|&state| state != -1);
    if let Some(state) = wanted {
        check_state(session.layers.rule(), state)?;
    }
    let mut numbers = Vec::new();
    for (state, colour) in (0..).zip(palette(session)) {
        if wanted.is_none_or(|wanted| wanted == state) {
            numbers.push(state);
            numbers.extend(colour.map(i64::from));
        }
    }
    Ok(Numbers(numbers))
}

/// Sets the colours of states. An empty array restores the usual colours, and six numbers are the
/// ends of a gradient over the live states. Any other array has groups of four: a state, or -1 for
/// all live states, and its red, green and blue.
fn set_state_colours(session: &mut Session, Numbers(numbers): Numbers) -> Result<()> {
    let mut colours = palette(session);
    if numbers.len() == 6 {
        let (first, last) = (colour(&numbers[..3])?, colour(&numbers[3..])?);
        let steps = (colours.len() as f32 - 2.0).max(1.0);
        for (at, colour) in colours[1..].iter_mut().enumerate() {
            let mix = |from: u8, to: u8| {
                f32::from(from) + (f32::from(to) - f32::from(from)) * at as f32 / steps
            };
            *colour = [0, 1, 2].map(|part| mix(first[part], last[part]).round() as u8);
        }
    } else if numbers.len() % 4 == 0 {
        for four in numbers.chunks_exact(4) {
            let colour = colour(&four[1..])?;
            match four[0] {
                -1 => colours[1..].fill(colour),
                state => colours[usize::from(check_state(session.layers.rule(), state)?)] = colour,
            }
        }
    } else {
        let length = "6, or a multiple of 4".to_owned();
        return Err(Fault::Expected {
            what: "the array's length",
            form: length,
        });
    }
    session.layers.content_mut()?.colours = (!numbers.is_empty()).then(|| colours.into());
    Ok(())
}
