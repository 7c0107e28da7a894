//! Chooses and orders the items that the library lists for a search and a category.

use super::folder_tree::FolderTree;
use super::ranking::{Description, Query, Rank};
use crate::app::editor::UserLibrary;
use crate::catalogue::built_in;
use crate::storage::folders::Entry;

pub const YOURS: &str = "Your stamps and folders";
pub const GOLLYS: &str = "Golly's collection";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    BuiltIn(usize),
    /// A file, by its index among the library's entries. A folder is indexed in the same way.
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
            // A file's rule is among the words that are searched as its comments.
            rule: "",
            place: &entries[at].place,
            author: "",
            comments: &entries[at].words,
        }),
    }
}

/// Returns the items of the `chosen` category that match the search, best first. Among equal
/// matches, built-in patterns come first.
pub fn listed(
    query: &Query,
    chosen: Option<&str>,
    library: &UserLibrary,
    tree: &FolderTree,
) -> Vec<Item> {
    let is_in = |category| chosen.is_none_or(|chosen| chosen == category);
    let mut ranked = Vec::new();
    for (at, entry) in built_in().iter().enumerate() {
        let rank = described(Item::BuiltIn(at), &[], |pattern| query.rank(pattern));
        if let Some((rank, is_indirect)) = rank.filter(|_| is_in(entry.category)) {
            ranked.push(((rank, false, is_indirect), Item::BuiltIn(at)));
        }
    }
    let entries = library.files();
    let is_wanted = |at: &usize| {
        let is_gollys = library
            .gollys_folder()
            .is_some_and(|folder| entries[*at].path.starts_with(folder));
        // Golly's top folder is left out, since the category already has its name.
        let is_repeated = chosen == Some(GOLLYS) && entries[*at].depth == 0;
        is_in(if is_gollys { GOLLYS } else { YOURS }) && !is_repeated
    };
    if query.is_empty() {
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
                described(item, entries, |pattern| query.rank(pattern))
            {
                ranked.push(((rank, true, is_indirect), item));
            }
        }
    }
    ranked.sort_by_key(|(order, _)| *order);
    ranked.into_iter().map(|(_, item)| item).collect()
}
