//! Typing into a field.

use super::launch::Typed;
use super::screens::{Field, Page};
use super::{App, offer};
use crate::platform::controls::{Device, Gestures};
use crate::platform::link::Invite;
use crate::platform::{files, system};
use anyhow::Result;

/// The most characters that a field takes. A longer text is refused when it is entered, not cut short.
const FIELD_LIMIT: usize = 2 * offer::MAX_LINK;

/// Text that is being typed.
pub(super) struct Editing {
    pub field: Field,
    pub text: String,
}

impl App {
    pub(super) fn begin_editing(&mut self, field: Field) {
        let (question, text) = match field {
            Field::Name => ("Your name", self.store.settings.name.to_string()),
            Field::Seed => ("Any word or number picks a mountain", String::new()),
            Field::Code => ("The room's code, or the whole link", std::mem::take(&mut self.typed_code)),
            Field::Link => ("A challenge link", String::new()),
            Field::Look => ("A look's code", String::new()),
            Field::Key(_) => ("", String::new()),
        };
        if self.controls.device != Device::Touch || matches!(field, Field::Key(_)) {
            if field == Field::Code && self.pages.last() != Some(&Page::Join) {
                self.pages.push(Page::Join);
            }
            self.editing = Some(Editing { field, text });
        } else if let Some(text) = system::ask(question, &text) {
            self.finish_editing(Editing { field, text });
        }
    }

    pub(super) fn edit(&mut self, gestures: &Gestures) {
        let Some(mut editing) = self.editing.take().filter(|_| !gestures.back) else { return };
        if let Field::Key(control) = editing.field {
            let bound = gestures.keys.iter().any(|&key| self.store.settings.keys.bind(control, key));
            self.editing = (!bound && gestures.click.is_none()).then_some(editing);
            return self.keep_settings();
        }
        for character in gestures.typed.chars() {
            match character {
                '\u{8}' => drop(editing.text.pop()),
                _ if editing.text.len() < FIELD_LIMIT => {
                    editing.text.push(if character.is_control() { ' ' } else { character })
                }
                _ => break,
            }
        }
        if !gestures.accept && gestures.click.is_none() {
            self.editing = Some(editing);
        } else if editing.field == Field::Code && !gestures.accept {
            // The click may be on Join, which takes the code, or on Back, which must not.
            self.typed_code = editing.text;
        } else if !editing.text.trim().is_empty() {
            self.finish_editing(editing);
            self.editing.take_if(|_| !gestures.accept);
        }
    }

    /// Takes what was typed or, if it will not do, says why and leaves it to be corrected.
    pub(super) fn finish_editing(&mut self, editing: Editing) {
        if let Err(error) = self.take_text(editing.field, &editing.text) {
            self.toast(format!("That will not do: {error:#}."));
            self.editing = (self.controls.device != Device::Touch).then_some(editing);
        }
        self.settle();
    }

    fn take_text(&mut self, field: Field, text: &str) -> Result<()> {
        match field {
            Field::Name => self.store.settings.name = text.parse()?,
            Field::Seed => {
                let Typed { seed, word } = text.parse()?;
                self.word = word;
                self.change_plan(|plan| plan.seed = seed);
            }
            Field::Look => self.wear_code(text)?,
            Field::Link => self.take_given(&files::resolve(text, offer::MAX_BYTES)?)?,
            Field::Code if offer::is_challenge(text) => self.take_text(Field::Link, text)?,
            Field::Code => {
                let invite = Invite::parse(text, self.home.as_ref())?;
                self.remember_site(&invite.home);
                // A page can reach only its own server.
                let home = self.home.clone().filter(|_| system::IS_BROWSER).unwrap_or(invite.home);
                self.enter(Invite { home, ..invite });
            }
            Field::Key(_) => {}
        }
        Ok(())
    }
}
