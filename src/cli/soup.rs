//! `petri soup` prints the soup that has a given ID. This file also holds the flags for a soup's
//! rule and symmetry, which `petri search` shares.

use std::path::PathBuf;

use petri::internal::SoupSymmetry;
use petri::{Rule, Seed, Snapshot};

use super::{Failure, input, output};
use crate::descriptions::about_soup;

const EXAMPLES: &str = "\
Examples:
  petri soup k_petri42 > soup.rle
  petri soup k_petri42 --symmetry D4_+1 | petri census -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The soup's ID, which Catagolue calls its seed: a search's root, and then a number
    #[arg(value_name = "ID")]
    id: String,
    #[command(flatten)]
    kind: SoupKind,
}

#[derive(clap::Args)]
pub struct SoupKind {
    /// The rule, as in B36/S23, b3s23 or HighLife [default: Life]
    #[arg(long)]
    rule: Option<String>,
    /// Look for rule files here first; then in Petri's own folder and in Golly's
    #[arg(long, value_name = "DIR", value_parser = input::parse_folder)]
    rules: Vec<PathBuf>,
    /// One of Catagolue's twenty, such as C1, C2_4, D4_+1, D8_1 or 8x32
    #[arg(long, default_value = "C1")]
    pub symmetry: SoupSymmetry,
}

impl SoupKind {
    pub fn rule(&self) -> Rule {
        let parse = |text| input::parse_rule(text, &input::rule_folders(&self.rules), None);
        self.rule.as_deref().map(parse).unwrap_or_default()
    }
}

pub fn run(Arguments { id, kind }: Arguments) -> Result<(), Failure> {
    let mut seed = Seed::new(Snapshot::new(kind.symmetry.soup(&id), kind.rule()));
    seed.about = about_soup(&id, kind.symmetry);
    let written = seed.write();
    output::print(
        &written
            .map_err(|error| Failure::Message(error.to_string()))?
            .bytes,
    )
}
