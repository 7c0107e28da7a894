//! Taking dropped files, by the XDND protocol. miniquad does not understand the list of URIs that
//! file managers offer, so the window names a proxy, and their messages come here instead.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use x11rb::NONE;
use x11rb::connection::Connection as _;
use x11rb::protocol::xproto::{Atom, AtomEnum, ClientMessageEvent, ConnectionExt as _, Window};

use super::{Failure, Server};

const XDND_VERSION: u32 = 5;

pub struct DropTarget {
    window: Window,
    proxy: Window,
    /// The window that the drag comes from.
    source: Window,
    /// Whether the drag offers files.
    has_files: bool,
}

impl DropTarget {
    pub fn new(server: &Server, window: Window) -> Result<Self, Failure> {
        let (atoms, proxy) = (&server.atoms, server.create_mailbox()?);
        server.set_number(proxy, atoms.XdndAware, AtomEnum::ATOM, XDND_VERSION)?;
        server.set_number(proxy, atoms.XdndProxy, AtomEnum::WINDOW, proxy)?;
        server.set_number(window, atoms.XdndProxy, AtomEnum::WINDOW, proxy)?;
        Ok(Self {
            window,
            proxy,
            source: NONE,
            has_files: false,
        })
    }

    pub fn proxy(&self) -> Window {
        self.proxy
    }

    pub fn answer(&mut self, server: &Server, message: &ClientMessageEvent) -> Result<(), Failure> {
        let atoms = &server.atoms;
        let [source, _, details @ ..] = message.data.as_data32();
        if message.type_ == atoms.XdndEnter {
            // The message has room for three types, and the property has any more.
            let more = server.numbers(source, atoms.XdndTypeList);
            self.source = source;
            self.has_files = details.contains(&atoms.URI_LIST) || more.contains(&atoms.URI_LIST);
        } else if message.type_ == atoms.XdndPosition {
            let status = [
                self.window,
                self.has_files.into(),
                0,
                0,
                self.action(server),
            ];
            self.tell_source(server, atoms.XdndStatus, status)?;
        } else if message.type_ == atoms.XdndDrop {
            let [time, ..] = details;
            server.connection.convert_selection(
                self.proxy,
                atoms.XdndSelection,
                atoms.URI_LIST,
                atoms.XdndSelection,
                time,
            )?;
            server.connection.flush()?;
        }
        Ok(())
    }

    /// Ends a drop and returns its paths. Call it once the source has written the list of files.
    pub fn finish(&self, server: &Server) -> Result<Vec<PathBuf>, Failure> {
        let atoms = &server.atoms;
        let list = server.property(self.proxy, atoms.XdndSelection);
        server
            .connection
            .delete_property(self.proxy, atoms.XdndSelection)?;
        let finished = [
            self.window,
            self.has_files.into(),
            self.action(server),
            0,
            0,
        ];
        self.tell_source(server, atoms.XdndFinished, finished)?;
        Ok(list.map_or(Vec::new(), |list| paths_in(&list.value)))
    }

    fn action(&self, server: &Server) -> Atom {
        if self.has_files {
            server.atoms.XdndActionCopy
        } else {
            NONE
        }
    }

    fn tell_source(&self, server: &Server, kind: Atom, data: [u32; 5]) -> Result<(), Failure> {
        server.send(
            self.source,
            ClientMessageEvent::new(32, self.source, kind, data),
        )
    }
}

/// Returns the paths in a list of URIs. A URI that is not a file's is kept whole, so that the error
/// on opening it can name it.
pub fn paths_in(list: &[u8]) -> Vec<PathBuf> {
    let uris = list
        .split(|byte| b"\r\n\0".contains(byte))
        .filter(|line| !line.is_empty() && !line.starts_with(b"#"));
    uris.map(|uri| {
        let path = match uri.strip_prefix(b"file://") {
            Some(host_and_path) => {
                let slash = host_and_path.iter().position(|&byte| byte == b'/');
                &host_and_path[slash.unwrap_or(0)..]
            }
            None => uri.strip_prefix(b"file:").unwrap_or(uri),
        };
        OsString::from_vec(percent_encoding::percent_decode(path).collect()).into()
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_uris_is_read_as_file_managers_write_it() {
        let list = b"# two\r\nfile:///a%20b/%E6%BB%91.rle\r\nfile://host/c.mc\nfile:/d\r\n\0";
        assert_eq!(
            paths_in(list),
            ["/a b/滑.rle", "/c.mc", "/d"].map(PathBuf::from)
        );
    }
}
