//! This file reports a search's progress and its rare finds on standard error.

use std::ops::Range;

use indicatif::{ProgressBar, ProgressStyle};
use petri::internal::Haul;

use crate::catalogue::Names;
use crate::cli::output;
use crate::descriptions::{describe_explosions, describe_growth, is_rare};
use crate::storage::haul::names_for;
use crate::text::{counted, grouped};

const TEMPLATE: &str = "{wide_bar} {percent:>3}%  {msg}, {eta} left";

pub struct Progress {
    /// The progress bar, which is hidden unless standard error is a terminal.
    bar: ProgressBar,
    names: Names,
    soups_before: u64,
    rare_finds: usize,
    has_warned: bool,
}

impl Progress {
    pub fn new(haul: &Haul, soups: &[Range<u64>]) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let total = soups.iter().map(|range| range.end - range.start).sum();
        Self {
            bar: ProgressBar::new(total).with_style(style),
            names: names_for(haul),
            soups_before: haul.searched.soups(),
            rare_finds: 0,
            has_warned: false,
        }
    }

    /// Prints the rare objects and growing patterns in `part` that `haul` does not have yet.
    pub fn announce(&mut self, part: &Haul, haul: &Haul) {
        let mut finds = Vec::new();
        for (species, sightings) in part.objects.iter().chain(&part.escaped) {
            let is_new = !haul.objects.contains_key(species) && !haul.escaped.contains_key(species);
            if is_new && is_rare(species, &haul.rule) {
                let name = self.names.of(&species.apgcode).unwrap_or(&species.apgcode);
                finds.push((format!("{name}, {}", species.describe()), sightings));
            }
        }
        for (name, sightings) in &part.growth {
            if !haul.growth.contains_key(name) {
                finds.push((format!("{}, {name}", describe_growth(name)), sightings));
            }
        }
        finds.dedup_by(|a, b| a.0 == b.0);
        self.rare_finds += finds.len();
        for (find, sightings) in finds {
            if let Some(soup) = sightings.soups.first() {
                self.bar.println(format!("{}: {find}", soup.0));
            }
        }
    }

    pub fn show(&mut self, haul: &Haul) {
        let done = haul.searched.soups() - self.soups_before;
        let rate = (done as f64 / self.bar.elapsed().as_secs_f64()) as u64;
        self.bar.set_position(done);
        self.bar.set_message(format!(
            "{}, {} a second, {}",
            counted(haul.searched.soups(), "soup"),
            grouped(&rate.into()),
            counted(self.rare_finds, "rare find")
        ));
        if !self.has_warned
            && let Some(warning) = describe_explosions(haul)
        {
            self.has_warned = true;
            self.bar.suspend(|| output::note(&haul.rule, &warning));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
