//! All that passes between the editor and the world. It is plain data, and knows nothing of the
//! parts that send and receive it.

mod dialog;
mod effect;
mod event;
mod ids;
mod unsaved;

pub use dialog::*;
pub use effect::*;
pub use event::*;
pub use ids::*;
pub use unsaved::*;
