//! Takes files that are dropped on the window under X11, by the XDND protocol.
//!
//! miniquad takes only plain paths as text, while file managers offer a list of URIs. So the game's window names a
//! window of ours as its proxy, and a thread answers for that. A source that ignores proxies still reaches miniquad.

use anyhow::{Context, Result, bail};
use std::path::PathBuf;
use url::Url;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
    Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_FROM_PARENT, NONE};

const XDND_VERSION: u32 = 5;
/// The most that is read of a property, in units of four bytes.
const MAX_PROPERTY_WORDS: u32 = 16_384;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware, XdndProxy, XdndEnter, XdndPosition, XdndStatus, XdndDrop, XdndFinished, XdndSelection, XdndTypeList,
        XdndActionCopy,
        uri_list: b"text/uri-list",
    }
}

/// Notes the windows that are made from now on, since miniquad does not say which is the game's.
pub struct WindowWatch {
    connection: RustConnection,
    root: Window,
}

struct DropTarget {
    connection: RustConnection,
    atoms: Atoms,
    game: Window,
    proxy: Window,
    /// The window from which files are being dragged, if any are.
    source: Option<Window>,
}

impl WindowWatch {
    pub fn begin() -> Result<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let watch = Self { root: connection.setup().roots[screen].root, connection };
        watch.listen_for(EventMask::SUBSTRUCTURE_NOTIFY)?;
        Ok(watch)
    }

    /// From now on, takes what is dropped on the one new window of this `class`.
    pub fn take_drops(self, class: &str) -> Result<()> {
        self.listen_for(EventMask::NO_EVENT)?;
        let mut ours = Vec::new();
        while let Some(event) = self.connection.poll_for_event()? {
            if let Event::CreateNotify(made) = event
                && let Ok(names) = read(&self.connection, made.window, AtomEnum::WM_CLASS.into())
                && names.split(|&byte| byte == 0).any(|name| name == class.as_bytes())
            {
                ours.push(made.window);
            }
        }
        let [game] = ours[..] else { bail!("another game has opened its window at the same moment") };

        let Self { connection, root } = self;
        let atoms = Atoms::new(&connection)?.reply()?;
        let proxy = connection.generate_id()?;
        let plain = CreateWindowAux::new();
        connection.create_window(0, proxy, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, COPY_FROM_PARENT, &plain)?;
        connection.change_property32(PropMode::REPLACE, proxy, atoms.XdndAware, AtomEnum::ATOM, &[XDND_VERSION])?;
        // A proxy names itself too, which shows that it is not left over from a crash.
        for window in [proxy, game] {
            connection.change_property32(PropMode::REPLACE, window, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
        }
        let mut target = DropTarget { connection, atoms, game, proxy, source: None };
        std::thread::spawn(move || {
            while let Ok(event) = target.connection.flush().and_then(|()| target.connection.wait_for_event()) {
                // A source may close at any moment, which ends only its own drag.
                let _ = target.handle(event);
            }
        });
        Ok(())
    }

    fn listen_for(&self, events: EventMask) -> Result<()> {
        let attributes = ChangeWindowAttributesAux::new().event_mask(events);
        Ok(self.connection.change_window_attributes(self.root, &attributes)?.check()?)
    }
}

impl DropTarget {
    fn handle(&mut self, event: Event) -> Result<()> {
        match event {
            Event::ClientMessage(message) => self.answer(message.type_, message.data.as_data32()),
            Event::SelectionNotify(_) => {
                let source = self.source.take().context("nothing has been dropped")?;
                let list = read(&self.connection, self.proxy, self.atoms.XdndSelection).unwrap_or_default();
                self.connection.delete_property(self.proxy, self.atoms.XdndSelection)?;
                crate::files::keep_dropped(first_path(&list));
                self.tell(source, self.atoms.XdndFinished, [1, self.atoms.XdndActionCopy, 0, 0])
            }
            _ => Ok(()),
        }
    }

    fn answer(&mut self, kind: Atom, [source, flags, third, fourth, fifth]: [u32; 5]) -> Result<()> {
        let atoms = self.atoms;
        let is_wanted = self.source == Some(source);
        if kind == atoms.XdndEnter {
            // The message has room for three types. This flag says that the source's own list has more.
            let has_more_types = flags & 1 != 0;
            let listed = if has_more_types { read(&self.connection, source, atoms.XdndTypeList)? } else { Vec::new() };
            let has_files = [third, fourth, fifth].contains(&atoms.uri_list)
                || listed.as_chunks().0.contains(&atoms.uri_list.to_ne_bytes());
            self.source = has_files.then_some(source);
        } else if kind == atoms.XdndPosition {
            let action = if is_wanted { atoms.XdndActionCopy } else { NONE };
            self.tell(source, atoms.XdndStatus, [is_wanted.into(), 0, 0, action])?;
        } else if kind == atoms.XdndDrop && is_wanted {
            let (selection, time) = (atoms.XdndSelection, third);
            self.connection.convert_selection(self.proxy, selection, atoms.uri_list, selection, time)?;
        } else if kind == atoms.XdndDrop {
            self.tell(source, atoms.XdndFinished, [0; 4])?;
        }
        Ok(())
    }

    fn tell(&self, source: Window, kind: Atom, [second, third, fourth, fifth]: [u32; 4]) -> Result<()> {
        let message = ClientMessageEvent::new(32, source, kind, [self.game, second, third, fourth, fifth]);
        self.connection.send_event(false, source, EventMask::NO_EVENT, message)?;
        Ok(())
    }
}

fn read(connection: &RustConnection, window: Window, property: Atom) -> Result<Vec<u8>> {
    Ok(connection.get_property(false, window, property, AtomEnum::ANY, 0, MAX_PROPERTY_WORDS)?.reply()?.value)
}

/// The first file in a list of URIs (RFC 2483). Some programs put this computer's name in each.
fn first_path(list: &[u8]) -> Option<PathBuf> {
    let list = String::from_utf8_lossy(list);
    let uri = list.lines().filter_map(|line| Url::parse(line).ok()).find(|uri| uri.scheme() == "file")?;
    Url::parse(&format!("file://{}", uri.path())).ok()?.to_file_path().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_uris_gives_its_first_file_however_that_is_written() {
        let lists = [
            "file:///a/Zo%C3%AB%20b.json\r\nfile:///c\r\n",
            "# note\r\nfile://laptop/a/Zoë b.json",
            "file:/a/Zoë b.json",
        ];
        for list in lists {
            assert_eq!(first_path(list.as_bytes()), Some("/a/Zoë b.json".into()), "{list}");
        }
        assert_eq!(first_path(b"https://example.org/a\r\n"), None);
    }
}
