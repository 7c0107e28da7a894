//! Finding a command by a few letters of its name.

use super::command::*;
use super::menus::MENUS;

/// What people who come from other programs look for.
const OTHER_NAMES: &[(Command, &str)] = &[
    (Command::Run(RunCommand::Reset), "reset restart"),
    (Command::Run(RunCommand::PlayPause), "start stop generating"),
    (Command::Run(RunCommand::Step), "next generation"),
    (Command::Run(RunCommand::Faster), "speed"),
    (Command::Run(RunCommand::Slower), "speed"),
    (Command::Run(RunCommand::MakeSeed), "set generation zero"),
    (Command::View(ViewCommand::Follow), "auto fit track"),
    (Command::Edit(EditCommand::RandomFill), "soup"),
    (Command::Edit(EditCommand::Delete), "delete"),
    (Command::Cancel, "deselect remove selection"),
    (Command::File(FileCommand::Export(Export::Png)), "png image"),
    (
        Command::File(FileCommand::Export(Export::ViewPng)),
        "png screenshot",
    ),
    (Command::Show(Form::About), "pattern info"),
    (
        Command::Show(Form::Keys),
        "keyboard shortcuts golly preferences",
    ),
    (Command::Set(Preference::LightTheme), "dark colors colours"),
    (Command::Set(Preference::LargerInterface), "text font size"),
    (Command::Set(Preference::SmallerInterface), "text font size"),
    (
        Command::Layout(LayoutCommand::ShowPanel(SidePanel::Rule)),
        "set board torus edges",
    ),
    (Command::Window(WindowCommand::Quit), "exit"),
];

pub struct Found {
    pub command: Command,
    /// Such as "Edit › Selection".
    pub place: String,
}

/// The commands of the menus that have every word, best first. With no words, all of them in order.
pub fn find_commands(words: &str) -> Vec<Found> {
    let wanted = words.trim().to_lowercase();
    let mut ranked = Vec::new();
    for menu in MENUS {
        for group in menu.groups {
            let place = match group.title {
                Some(submenu) => format!("{} › {submenu}", menu.title),
                None => menu.title.to_owned(),
            };
            for entry in group.entries {
                if let Some(rank) = rank(&wanted, entry.command, &place) {
                    let (command, place) = (entry.command, place.clone());
                    ranked.push((rank, Found { command, place }));
                }
            }
        }
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, found)| found).collect()
}

/// The place of the first test that it passes.
fn rank(wanted: &str, command: Command, place: &str) -> Option<usize> {
    let name = command.name().to_lowercase();
    let others = OTHER_NAMES.iter().find(|(known, _)| *known == command);
    let names = format!("{name} {}", others.map_or("", |(_, others)| others));
    let has_words = |text: &str| {
        let starts_a_word = |start| text.split([' ', '(']).any(|word| word.starts_with(start));
        wanted.split_whitespace().all(starts_a_word)
    };
    let tests = [
        name == wanted,
        name.starts_with(wanted),
        has_words(&name),
        has_words(&names),
        has_words(&format!("{names} {}", place.to_lowercase())),
        name.contains(wanted),
    ];
    tests.into_iter().position(|passes| passes)
}
