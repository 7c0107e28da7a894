//! Gives a tab the view and the pace that its post asks for, and describes the tab's own for a
//! reply.

use num_traits::ToPrimitive;
use petri::internal::{Camera, Opening, Post};
use petri::{Point, Rect};

use super::time::playback::Playback;
use super::view::View;
use crate::app::simulation::Speed;
use crate::document::Document;

/// Shows a document that has just been opened. Play is left to the user, whatever the post says.
pub fn show(document: &Document, view: &mut View, playback: &mut Playback) {
    let opening = Post::of(&document.about).opening;
    view.fit_everything(document.now());
    aim(&opening, document, view);
    view.set_track(opening.track);
    if let Some(rate) = opening.rate {
        playback.set_speed(Speed::of_rate(rate));
    }
    if let Some(step) = opening.step {
        playback.set_step(step.into());
    }
}

fn aim(opening: &Opening, document: &Document, view: &mut View) {
    let cells = document.now().pattern().bounds();
    let cells = cells.unwrap_or_else(|| Rect::spanning(&Point::default(), &Point::default()));
    let middle = |start, side: petri::BigInt| (start + &side / 2, f64::from(side.bit(0)) / 2.0);
    let [x, y] = opening.centre.clone();
    let x = x.unwrap_or_else(|| middle(&cells.top_left().x, cells.width()));
    let y = y.unwrap_or_else(|| middle(&cells.top_left().y, cells.height()));
    let centre = Point::new(x.0, y.0);
    if !centre.is_in_reach() {
        return;
    }
    if let Some(scale) = opening.scale {
        let mut camera = Camera::at(centre, scale.log2());
        camera.pan([x.1, y.1].map(|fraction| (fraction - 0.5) * scale));
        view.look_through(camera);
    } else if opening.centre != [None, None] {
        // The box is as large on the far side of the centre, so that every cell is in view.
        let opposite = |cell: &Point| &(&centre + &centre) - &(cell + &Point::new(1, 1));
        let far = Rect::spanning(&opposite(cells.top_left()), &opposite(cells.bottom_right()));
        view.frame(Some(cells.union(&far)));
    } else if document.now().rule().board().is_none() {
        view.frame(document.bounds_with_labels());
    }
}

/// Returns the view and the pace on screen. A view that merely fits the cells, or that of a
/// selection, is left out, so that LifeViewer fits them to its own size.
pub fn current(document: &Document, view: &View, playback: &Playback) -> Opening {
    let speed = playback.speed();
    let is_chosen = speed != Speed::default() || Post::of(&document.about).opening.rate.is_some();
    let mut opening = Opening {
        rate: is_chosen.then(|| speed.rate().unwrap_or(f64::MAX)),
        step: Some(playback.step().to_u64().unwrap_or(u64::MAX)),
        ..Opening::default()
    };
    if !view.is_fitted() && document.selection.is_none() {
        let (camera, scale) = (view.camera(), view.camera().scale());
        let cell = camera.cell_at([0.0; 2]);
        let [right, down] = camera.position_of(&cell).map(|pixels| -pixels / scale);
        opening.centre = [Some((cell.x, right)), Some((cell.y, down))];
        opening.scale = Some(scale);
    }
    opening
}
