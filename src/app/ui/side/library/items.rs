//! What the library lists for a search and a category.

use super::folder_tree::FolderTree;
use super::ranking::{Description, Rank, Search};
use crate::app::editor::UserLibrary;
use crate::catalogue::built_in;
use crate::storage::folders::Entry;

pub const YOURS: &str = "Your stamps and folders";
pub const GOLLYS: &str = "Golly's collection";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    BuiltIn(usize),
    /// These two are by their place among the library's files.
    File(usize),
    Folder(usize),
}

pub fn described<T>(item: Item, entries: &[Entry], judge: impl FnOnce(&Description<'_>) -> T) -> T {
    match item {
        Item::BuiltIn(at) => {
            let (entry, about) = (&built_in()[at], &built_in()[at].seed.about);
            judge(&Description {
                name: &about.name,
                rule: &entry.seed.snapshot.rule().to_string(),
                place: entry.category,
                author: &about.author,
                comments: &about.comments,
            })
        }
        Item::File(at) | Item::Folder(at) => judge(&Description {
            name: &entries[at].name,
            // It is among the comments.
            rule: "",
            place: &entries[at].place,
            author: "",
            comments: &entries[at].words,
        }),
    }
}

/// `chosen` is the category. Of those that match alike, built-in patterns come first.
pub fn listed(
    search: &Search,
    chosen: Option<&str>,
    library: &UserLibrary,
    tree: &FolderTree,
) -> Vec<Item> {
    let is_in = |category| chosen.is_none_or(|chosen| chosen == category);
    let mut ranked = Vec::new();
    for (at, entry) in built_in().iter().enumerate() {
        let rank = described(Item::BuiltIn(at), &[], |pattern| search.rank(pattern));
        if let Some((rank, is_indirect)) = rank.filter(|_| is_in(entry.category)) {
            ranked.push(((rank, false, is_indirect), Item::BuiltIn(at)));
        }
    }
    let entries = library.files();
    let is_wanted = |at: &usize| {
        let is_gollys = library
            .gollys_folder()
            .is_some_and(|folder| entries[*at].path.starts_with(folder));
        // The category's name stands for the top folder.
        let is_repeated = chosen == Some(GOLLYS) && entries[*at].depth == 0;
        is_in(if is_gollys { GOLLYS } else { YOURS }) && !is_repeated
    };
    if search.is_empty() {
        for at in tree.visible(entries).into_iter().filter(is_wanted) {
            let item = match entries[at].files {
                Some(_) => Item::Folder(at),
                None => Item::File(at),
            };
            ranked.push(((Rank::Heading, true, false), item));
        }
    } else {
        let files = (0..entries.len()).filter(|at| entries[*at].files.is_none());
        for item in files.filter(is_wanted).map(Item::File) {
            if let Some((rank, is_indirect)) =
                described(item, entries, |pattern| search.rank(pattern))
            {
                ranked.push(((rank, true, is_indirect), item));
            }
        }
    }
    ranked.sort_by_key(|(order, _)| *order);
    ranked.into_iter().map(|(_, item)| item).collect()
}
