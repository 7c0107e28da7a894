//! The events of the strip that shows a machine's first damage or a trace.

use crate::document::Timeline;

#[derive(Clone, Debug)]
pub enum DebugEvent {
    /// Looks for damage again, with another working copy.
    Against(Reference),
    LookFurther,
    /// Goes to the generation and the place that the answer names.
    Show,
    Close,
}

/// The working copy against which a machine is judged.
#[derive(Clone, Debug)]
pub enum Reference {
    Nothing,
    LastEdit,
    /// Another tab, with its name.
    Tab(String, Box<Timeline>),
}
