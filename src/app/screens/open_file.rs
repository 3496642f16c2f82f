//! Asks for a file's path, where there is no picker.

use super::rows::{dialog, field, heading, note};
use crate::context::Context;
use crate::host::Effect;
use crate::screen::{HasMenu, Next, Screen, TextField};
use crate::text_editor::tail;
use anyhow::Result;
use powderline_view::ui::{Menu, MenuRow};

const PATH_FIELD: &str = "Path";

/// Has the player choose a file in whichever way the host can. It then arrives as an event.
pub fn ask_for_file(context: &mut Context) -> Next {
    if context.capabilities.has_file_picker {
        context.outbox.ask(Effect::PickFile);
        return Next::Stay;
    }
    Next::open(OpenFileScreen::default())
}

#[derive(Default)]
struct OpenFileScreen {
    /// What was last tried. It stays, to be corrected if it led nowhere.
    path: String,
    has_asked: bool,
}

#[derive(Clone, Copy)]
enum OpenFileAction {
    Type,
    Back,
}

impl HasMenu for OpenFileScreen {
    type Action = OpenFileAction;

    fn menu(&self, _: &Context) -> Option<Menu<OpenFileAction>> {
        let shown = if self.path.is_empty() { "Press to type".into() } else { tail(&self.path) };
        let rows = vec![
            heading("Open a file"),
            note("Drop it on the window, or type or paste its path."),
            field(PATH_FIELD, shown, OpenFileAction::Type),
            MenuRow::button("Back", OpenFileAction::Back),
        ];
        dialog(rows, OpenFileAction::Back)
    }

    fn act(&mut self, action: OpenFileAction, _: &mut Context) -> Result<Next> {
        Ok(match action {
            OpenFileAction::Type => self.edit(),
            OpenFileAction::Back => Next::Close,
        })
    }
}

impl Screen for OpenFileScreen {
    fn come_to_top(&mut self, _: &mut Context) -> Next {
        if std::mem::replace(&mut self.has_asked, true) { Next::Stay } else { self.edit() }
    }

    fn take_text(&mut self, field: &TextField, context: &mut Context) -> Result<Next> {
        context.outbox.ask(Effect::OpenPathOrLink(field.text.clone()));
        self.leave_text(field, context)
    }

    fn leave_text(&mut self, field: &TextField, _: &mut Context) -> Result<Next> {
        self.path.clone_from(&field.text);
        Ok(Next::Stay)
    }
}

impl OpenFileScreen {
    fn edit(&self) -> Next {
        Next::Edit(TextField { label: PATH_FIELD, question: "The file's path", text: self.path.clone() })
    }
}
