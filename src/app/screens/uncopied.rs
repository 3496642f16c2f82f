//! Shows a link or a code that could not be put on the clipboard, so that it can be passed on another way.

use super::rows::{dialog, field, heading, note, primary};
use crate::context::Context;
use crate::screen::{HasMenu, Next, Screen, TextField};
use anyhow::Result;
use powderline_view::ui::{Menu, MenuRow};

/// Nobody copies more than this by eye, so only the start of a longer text is shown.
const LONGEST_SHOWN: usize = 200;
const TEXT_FIELD: &str = "Copy it";

pub struct UncopiedScreen {
    text: String,
}

#[derive(Clone, Copy)]
pub enum UncopiedAction {
    Select,
    Save,
    Done,
}

impl UncopiedScreen {
    pub fn new(text: String) -> Self {
        Self { text }
    }
}

impl HasMenu for UncopiedScreen {
    type Action = UncopiedAction;

    fn menu(&self, context: &Context) -> Option<Menu<UncopiedAction>> {
        let start: String = self.text.chars().take(LONGEST_SHOWN).collect();
        let (advice, shown) = if start == self.text {
            ("Here it is.", start)
        } else {
            ("It is too long to show whole, and begins like this.", format!("{start}…"))
        };
        let mut rows =
            vec![heading("Not copied"), note(format!("The clipboard refused it. {advice}")), MenuRow::Link(shown)];
        if context.capabilities.has_elements {
            rows.push(field(TEXT_FIELD, "Press to select it all", UncopiedAction::Select));
        }
        rows.extend([MenuRow::button("Save as a file", UncopiedAction::Save), primary("Done", UncopiedAction::Done)]);
        dialog(rows, UncopiedAction::Done)
    }

    fn act(&mut self, action: UncopiedAction, context: &mut Context) -> Result<Next> {
        let text = self.text.clone();
        match action {
            UncopiedAction::Select => return Ok(Next::Edit(TextField { label: TEXT_FIELD, question: "", text })),
            UncopiedAction::Save => context.outbox.save_file("powderline-link.txt".into(), text.into(), "It is in"),
            UncopiedAction::Done => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}

impl Screen for UncopiedScreen {}
