//! The calls that scripts make, written once for every language.
//!
//! Golly's Help/lua.html defines the module `golly`, whose calls are grouped here by subject, one
//! group to a file. `extras` holds the module `petri`.

mod call;
mod cells;
mod clipboard;
mod editing;
mod extras;
mod files;
mod interface;
mod layers;
mod rules;
mod running;
mod settings;
mod viewing;

pub use call::{Api, Call};
pub use extras::petri;

pub fn golly() -> Api {
    let mut api = Api::default();
    cells::add_to(&mut api);
    clipboard::add_to(&mut api);
    editing::add_to(&mut api);
    files::add_to(&mut api);
    interface::add_to(&mut api);
    layers::add_to(&mut api);
    rules::add_to(&mut api);
    running::add_to(&mut api);
    settings::add_to(&mut api);
    viewing::add_to(&mut api);
    api
}
