//! Tells of something that has failed, for as long as it takes to read.

use super::rows::{dialog, heading, note, primary};
use crate::context::Context;
use crate::screen::{HasMenu, Next, Screen};
use crate::text::printable;
use anyhow::Result;
use powderline_view::ui::Menu;

pub struct ErrorScreen {
    message: String,
    /// The room that could not be entered. It stays in the address bar, so that a reload tries it again.
    room: Option<String>,
}

impl ErrorScreen {
    pub fn new(message: &str, room: Option<String>) -> Self {
        Self { message: printable(message), room }
    }
}

impl HasMenu for ErrorScreen {
    type Action = ();

    fn menu(&self, _: &Context) -> Option<Menu<()>> {
        dialog(vec![heading("No luck"), note(&self.message), primary("Back to the menu", ())], ())
    }

    fn act(&mut self, (): (), _: &mut Context) -> Result<Next> {
        Ok(Next::Close)
    }
}

impl Screen for ErrorScreen {
    fn room_in_address(&self) -> Option<String> {
        self.room.clone()
    }

    fn error(&self) -> Option<&str> {
        Some(&self.message)
    }
}
