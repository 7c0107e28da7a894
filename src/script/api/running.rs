//! The calls that run and reset the pattern, and that get and set its generation and step.

use petri::{BigInt, last_generation};

use super::call::Api;
use crate::script::Step;
use crate::script::fault::{Fault, Result};
use crate::script::session::{ResetState, Session};
use crate::script::value::Text;
use crate::text::grouped;

/// The largest exponent of a step. Even with base 2, such a step reaches the last generation.
const MAX_EXPONENT: i64 = 1000;
/// The most digits that a number may have, which is more than any generation or coordinate needs.
const MAX_DIGITS: usize = 400;

pub fn add_to(api: &mut Api) {
    api.add("run", |session, count: i64| run(session, &count.into()));
    api.add("step", |session, ()| {
        let count = session.layers.content()?.step.generations();
        run(session, &count)
    });
    api.add("reset", reset);
    api.add("setgen", set_generation);
    api.add("getgen", |session, separator: Option<Text>| {
        let now = session.layers.peek().layer().content.now();
        Ok(separated(now.generation(), &separator))
    });
    api.add("getpop", |session, separator: Option<Text>| {
        let population = session.layers.pattern()?.population();
        Ok(separated(&population, &separator))
    });
    api.add("empty", |session, ()| {
        Ok(session.layers.pattern()?.is_empty())
    });
    add_steps(api);
}

fn add_steps(api: &mut Api) {
    let step = |session: &Session| session.layers.peek().layer().content.step;
    api.add("getstep", move |session, ()| Ok(step(session).exponent));
    api.add("getbase", move |session, ()| Ok(step(session).base));
    api.add("setstep", |session, exponent: i64| {
        let exponent = exponent.clamp(-MAX_EXPONENT, MAX_EXPONENT);
        session.layers.content_mut()?.step.exponent = exponent as i32;
        Ok(())
    });
    api.add("setbase", |session, base: i64| {
        let base = base.clamp(2, Step::MAX_BASE.into());
        session.layers.content_mut()?.step.base = base as u32;
        Ok(())
    });
}

/// Formats a number with the first character of `separator`, if there is one, between thousands.
pub fn separated(number: &BigInt, separator: &Option<Text>) -> String {
    match separator.as_ref().and_then(|text| text.chars().next()) {
        None | Some('\0') => number.to_string(),
        Some(separator) => grouped(number).replace(',', &separator.to_string()),
    }
}

/// Parses a whole number, in which anything but a letter may stand between the digits.
pub fn parse_separated(what: &'static str, text: &str) -> Result<BigInt> {
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    if text.contains(char::is_alphabetic) || digits.len() > MAX_DIGITS {
        let form = format!("a whole number of up to {MAX_DIGITS} digits");
        return Err(Fault::Expected { what, form });
    }
    let number: BigInt = digits.parse().unwrap_or_default();
    let is_negative = text.trim_start().starts_with('-');
    Ok(if is_negative { -number } else { number })
}

/// Advances the current layer. An empty layer stays at its generation.
fn run(session: &mut Session, count: &BigInt) -> Result<()> {
    let now = session.layers.content()?.now().clone();
    if *count <= BigInt::ZERO || now.pattern().is_empty() {
        return Ok(());
    }
    if session.layers.content()?.is_at_start() {
        let view = session.view();
        let layer = session.layers.peek().layer();
        session.reset_states.retain(|start| start.layer != layer.id);
        session.reset_states.push(ResetState {
            layer: layer.id,
            selection: layer.content.selection.clone(),
            exponent: layer.content.step.exponent,
            view,
        });
    }
    let (reached, outcome) = session.advance(now, count);
    session.layers.content_mut()?.move_on_to(reached);
    outcome
}

fn reset(session: &mut Session, (): ()) -> Result<()> {
    let layer = session.layers.layer_mut()?;
    if layer.content.is_at_start() {
        return Ok(());
    }
    layer.content.reset();
    let Some(start) = session
        .reset_states
        .iter()
        .find(|start| start.layer == layer.id)
    else {
        return Ok(());
    };
    layer.content.selection = start.selection.clone();
    layer.content.step.exponent = start.exponent;
    let view = start.view.clone();
    session.move_camera(view.camera, view.fitted)
}

/// Renumbers the current generation. A number that starts with + or - is added to the present one.
fn set_generation(session: &mut Session, text: Text) -> Result<()> {
    let content = session.layers.content_mut()?;
    let mut generation = parse_separated("the generation", &text)?;
    if text.trim_start().starts_with(['+', '-']) {
        generation += content.now().generation();
    }
    if generation > last_generation() {
        let most = "2^1000 at most".to_owned();
        return Err(Fault::Expected {
            what: "the generation",
            form: most,
        });
    }
    content.renumber(generation.max(BigInt::ZERO));
    Ok(())
}
