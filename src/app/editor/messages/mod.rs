//! All that passes between the editor and the world. It is plain data, and knows nothing of the
//! parts that send and receive it.

mod analysis;
pub mod console;
mod dialog;
mod effect;
mod event;
mod ids;
mod job;
mod outcome;
mod reading;
mod script;
mod search;
pub mod thumbnail;
mod writing;

pub use analysis::*;
pub use dialog::*;
pub use effect::*;
pub use event::*;
pub use ids::*;
pub use job::*;
pub use outcome::*;
pub use reading::*;
pub use script::*;
pub use search::*;
pub use writing::*;
