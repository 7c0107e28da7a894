//! Carrying out the editor's jobs. Each call blocks, so the shell gives it a thread.

mod analysis;
mod building;
mod classroom;
mod reading;
mod rules;
mod script;
mod search;
mod writing;

use std::sync::mpsc::Receiver;

use petri::{Control, Options};

use super::editor::{Job, Outcome, ToScript, Update};

/// A job's line to the window.
pub struct Link<'a> {
    pub control: &'a Control,
    /// Tells the editor how the job goes. It waits while the window is far behind.
    pub send: &'a (dyn Fn(Update) + Sync),
    /// What the editor tells the job.
    pub inbox: &'a Receiver<ToScript>,
}

/// `options` is the job's share of the machine. `clipboard` fetches the system clipboard's text, or
/// the path of a copied file.
pub fn run(
    job: Job,
    options: Options,
    link: &Link<'_>,
    clipboard: impl Fn() -> Option<String>,
) -> Outcome {
    let control = link.control;
    match job {
        Job::Load {
            input,
            placing,
            own_text,
            rules_folder,
        } => {
            let own_text = own_text.as_deref();
            reading::load(input, placing, own_text, &rules_folder, control, clipboard)
        }
        Job::FindRule {
            name,
            rules_folder,
            pattern,
        } => rules::find(&name, &rules_folder, pattern.as_deref()),
        Job::Script(job) => script::run(*job, options, link, clipboard),
        Job::Watch(files, rules) => reading::watch(files, rules),
        Job::Recover(slot) => reading::recover(slot, control),
        Job::ListFolders(folders, gollys) => reading::list(&folders, gollys, control),
        Job::Compare(job) => classroom::compare(*job, options, control, clipboard),
        Job::Grade(job) => classroom::grade_folder(*job, options, control),
        Job::Replay(writing) => writing::replay(writing, options, control),
        Job::Import(input) => classroom::import(input, control, clipboard),
        Job::CopyAs(seed, form) => classroom::copy_as(seed, form, options, control),
        Job::Thumbnail(path) => reading::thumbnail(path, control),
        Job::Write(writing) => writing::write(writing, &options, control),
        Job::Copy(seed) => writing::copy(seed),
        Job::SaveStamp(folder, seed) => match writing::save_stamp(&folder, seed) {
            Ok(path) => Outcome::StampSaved(path),
            Err(cause) => Outcome::failed(format!("The stamp was not saved: {cause}.")),
        },
        Job::Edit(document, edit) => match edit.apply(*document, &options, control) {
            Ok(edited) => Outcome::Edited(Box::new(edited)),
            Err(error) => Outcome::failed(error),
        },
        Job::Identify(cells) => analysis::identify(&cells, options, control),
        Job::Census(cells) => analysis::census(&cells, options, control),
        Job::FindPeriod(cells, subject) => analysis::period(&cells, subject, options, control),
        Job::Vary(scene, cell, reach) => building::vary(&scene, &cell, reach, options, control),
        Job::Snap {
            scene,
            piece,
            offset,
        } => building::snap(scene, piece, &offset, options, control),
        Job::FindTracks(scene) => building::trace(&scene, options, control),
        Job::Search(job) => search::search(*job, &options, link),
        Job::Settling(cells) => analysis::settling(&cells, options, control),
        Job::CountChanges {
            base,
            patches,
            generation,
        } => analysis::count_changes(base, &patches, &generation, options, control),
    }
}
