//! These tests cover labels, and opening and answering forum posts.

use petri::internal::Post;
use petri::{Point, Seed};

use super::support::rig::Rig;
use super::support::screen::Screen;
use crate::app::editor::*;

/// Each post has the cell of its label, counted from the top left of its cells, and the populations
/// that LifeViewer gives in some generations.
type Example = (&'static str, (i64, i64), &'static [(u32, u64)]);

const POSTS: [Example; 4] = [
    (
        "#C [[ RLE g bo$2bo$3o! PASTET EVERY 30 10 70 PASTE g -7 -7 LABEL 1 1 8 \"eater\" ]]|\
         x = 4, y = 4, rule = B3/S23|2o$obo$2bo$2b2o!",
        (1, 1),
        &[(0, 7), (10, 12), (28, 7), (29, 7), (40, 12), (200, 7)],
    ),
    (
        "#CXRLE Pos=10,-7|x = 2, y = 2, rule = B3/S23|2o$2o!|\
         [[ LABEL 11 -6 8 \"block\" PASTET 3 PASTEMODE XOR PASTE 3o$o! 11 -6 ]]",
        (1, 1),
        &[(2, 4), (3, 6), (4, 7), (20, 7)],
    ),
    (
        "#C [[ LABEL 0 0 8 \"middle\" PASTE 2o$o! 4 0 RCW ]]|\
         x = 5, y = 3, rule = B3/S23:T20,20|2o$2o$3b2o!",
        (2, 1),
        &[(0, 9), (1, 10), (5, 8), (40, 6)],
    ),
    (
        "#C [[ PASTET 4 4 PASTEMODE COPY PASTE 3b$3o! 0 0 LABEL -2 3 8 \"rub\" ]]|\
         x = 3, y = 3, rule = B3/S23|b2o$2o$bo!",
        (-2, 3),
        &[(3, 9), (4, 9), (8, 12), (30, 3)],
    ),
];

fn pasted(lines: &str) -> Rig {
    let mut rig = Rig::new();
    rig.clipboard = Some(lines.replace('|', "\n"));
    rig.keys("Ctrl+V");
    rig
}

fn labels(rig: &Rig) -> Vec<String> {
    let labels = rig.tab().labelling().post().labels.iter();
    let labels = labels.map(|label| format!("{},{} {}", label.cell.x, label.cell.y, label.text()));
    labels.collect()
}

fn label_from_corner(rig: &Rig) -> Point {
    let bounds = rig.now().pattern().bounds().unwrap();
    &rig.tab().labelling().post().labels[0].cell - bounds.top_left()
}

fn write_label(rig: &mut Rig, cell: (i64, i64), text: &str) {
    rig.send(Command::from(Tool::Label));
    rig.drag(&[cell]);
    rig.send(TabEvent::SetLabel(text.to_owned()));
    rig.send(Event::Answer(Answer::Cancel));
}

fn reply(rig: &mut Rig) -> Rig {
    rig.send(Command::from(EditCommand::CopyPost));
    pasted(rig.clipboard.as_ref().unwrap())
}

fn assert_populations(rig: &mut Rig, populations: &[(u32, u64)]) {
    rig.send(Command::from(EditCommand::CarryOutPastes));
    assert!(!rig.tab().labelling().post().has_pastes());
    for &(generation, population) in populations {
        rig.go_to(generation);
        assert_eq!(rig.population(), population, "at {generation}");
    }
    rig.go_to(0);
}

#[test]
fn posts_and_their_copies_run_as_in_lifeviewer() {
    for (post, (x, y), populations) in POSTS {
        let mut rig = pasted(post);
        assert_eq!(label_from_corner(&rig), Point::new(x, y));
        assert_populations(&mut reply(&mut rig), populations);
        assert_populations(&mut rig, populations);
        let mut copy = reply(&mut rig);
        assert_eq!(label_from_corner(&copy), label_from_corner(&rig));
        assert_populations(&mut copy, populations);
        rig.keys("Ctrl+Z");
        assert!(rig.tab().labelling().post().has_pastes());
        assert!(!rig.tab().document().timeline.has_later_edits());
    }
}

#[test]
fn a_post_opens_paused_with_its_view_and_pauses_at_its_stop() {
    let commands = "[[ AUTOSTART X 10 Y -2 ZOOM 8 GPS 20 STOP 8 TRACK 1/4 1/4 ]]";
    let mut rig = pasted(&format!("#C {commands}|x = 3, y = 3|bo$2bo$3o!"));
    let corner = |rig: &Rig, x, y| rig.tab().view().camera().position_of(&Point::new(x, y));
    assert_eq!(
        (corner(&rig, 11, -1), corner(&rig, 12, -1)),
        ([0.0; 2], [8.0, 0.0])
    );
    assert!(!rig.tab().playback().is_running());
    assert_eq!(rig.tab().playback().speed().rate(), Some(20.0));
    rig.send(Command::from(RunCommand::PlayPause));
    rig.play(20);
    assert_eq!(rig.now().generation(), &8.into());
    assert!(!rig.tab().playback().is_running());
    assert_eq!(corner(&rig, 13, 1), [0.0; 2]);
    let copy = reply(&mut rig);
    assert_eq!(corner(&copy, 11, -1), [0.0; 2]);
    assert_eq!(copy.tab().labelling().post().opening.stop, None);
    rig.send(Command::from(RunCommand::PlayPause));
    rig.play(4);
    assert_eq!(rig.now().generation(), &12.into());
}

#[test]
fn labels_move_turn_and_are_cut_with_a_selection() {
    let mut rig = Rig::with("ooo o..");
    write_label(&mut rig, (2, 0), "tip");
    write_label(&mut rig, (9, 9), "far");
    rig.select((0, 0), (2, 1));
    rig.keys("Right Right");
    rig.send(Command::from(SelectionCommand::Turn(Turn::FlipX)));
    let kept = rig.kept().unwrap().clone().into_work();
    assert_eq!(Post::of(&kept.about).labels[0].cell, Point::new(2, 0));
    rig.send(Command::from(SelectionCommand::Turn(Turn::Clockwise)));
    rig.keys("Enter");
    let tip = rig.tab().labelling().post().labels[0].cell.clone();
    assert_eq!(rig.now().pattern().state(&tip), 1);
    assert_eq!(rig.now().pattern().row_population(&tip.y), 1.into());
    rig.keys("Ctrl+Z");
    assert_eq!(labels(&rig), ["2,0 tip", "9,9 far"]);
    rig.select((1, 0), (2, 0));
    rig.keys("Ctrl+X");
    assert_eq!(labels(&rig), ["9,9 far"]);
    rig.keys("Ctrl+B Esc");
    rig.send(TabEvent::Shift(Point::new(1, -1)));
    assert_eq!(labels(&rig), ["10,8 far", "3,-1 tip"]);
    write_label(&mut rig, (10, 8), "near");
    write_label(&mut rig, (3, -1), "");
    assert_eq!(labels(&rig), ["10,8 near"]);
}

#[test]
fn a_later_generation_is_saved_with_its_labels_where_they_are() {
    let commands = "[[ TRACK 1/4 1/4 LABEL 1 1 8 \"ship\" ]]";
    let mut rig = pasted(&format!("#C {commands}|x = 3, y = 3|bo$2bo$3o!"));
    rig.go_to(40);
    rig.drag(&[(0, 0)]);
    rig.keys("Ctrl+S");
    rig.choose("later.rle");
    assert!(!rig.tab().has_unsaved_work());
    let seed = Seed::read(rig.text("later.rle").as_bytes()).unwrap().seed;
    assert_eq!(Post::of(&seed.about).labels[0].cell, Point::new(11, 11));
}

#[test]
fn marking_keeps_the_pastes_ahead_and_unmarks_the_second_time() {
    let mut rig = pasted(POSTS[0].0);
    rig.send(Command::from(EditCommand::CarryOutPastes));
    rig.select((0, 0), (3, 0));
    rig.send(Command::from(SelectionCommand::Mark));
    assert_eq!(rig.picture(), "gen 0 at 0,0: 33.. o.o. ..o. ..oo");
    rig.send(Command::from(SelectionCommand::Mark));
    assert_eq!(rig.picture(), "gen 0 at 0,0: oo.. o.o. ..o. ..oo");
    rig.go_to(40);
    assert_eq!(rig.now().rule().to_string(), "LifeHistory");
    assert_eq!(rig.now().live_cells().population(), 12.into());
}

#[test]
fn the_strip_offers_the_pastes_until_they_are_carried_out() {
    let mut screen = Screen::new(pasted(POSTS[0].0), egui::vec2(1024.0, 640.0));
    assert!(screen.text().contains("not obeyed: PASTE") && screen.text().contains("eater"));
    screen.click(&["Carry out the pastes"]);
    assert!(!screen.text().contains("not obeyed"));
}

#[test]
fn going_back_to_the_start_keeps_the_pastes_and_drops_the_users_drawing() {
    let mut rig = pasted(POSTS[0].0);
    rig.send(Command::from(EditCommand::CarryOutPastes));
    rig.go_to(200);
    rig.drag(&[(30, 30)]);
    rig.send(Command::from(RunCommand::Reset));
    assert_populations(&mut reply(&mut rig), POSTS[0].2);
    for (generation, population) in [(40, 12), (200, 7)] {
        rig.go_to(generation);
        assert_eq!(rig.population(), population);
    }
}

#[test]
fn a_cell_that_is_pasted_on_a_trail_is_not_marked() {
    let mut rig = pasted("#C [[ PASTET 1 PASTE o! 0 0 ]]|x = 1, y = 1, rule = LifeHistory|A!");
    rig.send(Command::from(EditCommand::CarryOutPastes));
    rig.go_to(1);
    assert_eq!(rig.picture(), "gen 1 at 0,0: o");
}

#[test]
fn a_post_with_pastes_that_lands_on_other_cells_can_be_opened_instead() {
    let mut rig = Rig::with("ooo");
    rig.clipboard = Some(POSTS[0].0.replace('|', "\n"));
    rig.keys("Ctrl+V");
    let mut screen = Screen::new(rig, egui::vec2(1024.0, 640.0));
    screen.click(&["Open it in a new tab"]);
    assert!(screen.rig.tab().labelling().post().has_pastes());
}
