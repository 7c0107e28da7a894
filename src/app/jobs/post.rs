//! This job writes a document as the text of a forum post.

use petri::internal::Opening;

use super::{CopiedText, CopyAs, CopyTextJob, Failure, JobKind, Link, Work};
use crate::document::Document;

#[derive(Clone, Debug)]
pub struct CopyPostJob {
    pub document: Document,
    pub opening: Opening,
}

impl Work for CopyPostJob {
    type Answer = CopiedText;

    fn kind(&self) -> JobKind {
        JobKind::COPYING_TEXT
    }

    fn runs_an_engine(&self) -> bool {
        self.document.timeline.has_later_edits()
    }

    fn run(self, link: &Link<'_>) -> Result<CopiedText, Failure> {
        let post = (self.document).as_post(&self.opening, &link.options, link.control);
        let (seed, form) = (post.map_err(Failure::new)?, CopyAs::Rle);
        let form_name = match self.document.selection {
            Some(_) => "a forum post, with only the selection. Paste it between code tags",
            None => "a forum post. Paste it between code tags",
        };
        Ok(CopiedText {
            form_name: form_name.to_owned(),
            ..CopyTextJob { seed, form }.run(link)?
        })
    }
}
