//! Typing into a field of the top screen, by keys, by a pad or through a real element.

use super::ScreenStack;
use crate::context::Context;
use crate::host::Effect;
use crate::pad_keyboard::PadKeyboard;
use crate::screen::{Next, Screen, TextField};
use crate::text_editor::{TextEditor, type_into};
use anyhow::Result;
use powderline_ports::{Device, ElementEvent, UiInput};

impl ScreenStack {
    /// Gives gestures to the field that is being typed into. Enter or a click elsewhere ends the typing, and Escape drops it.
    pub fn type_text(&mut self, ui_input: &UiInput, context: &mut Context) {
        let Some(mut field) = self.typing.take().filter(|_| !ui_input.back) else { return };
        if context.device == Device::Pad {
            return self.type_by_pad(field, ui_input, context);
        }
        self.editor.take_keys(&mut field.text, ui_input, context);
        if ui_input.accept {
            self.submit(field, context);
        } else if !self.point_in(&field, ui_input, context) && ui_input.click.is_some() {
            self.click_away_from(&field, ui_input, context);
        } else {
            self.typing = Some(field);
        }
    }

    /// Takes what has been done to a real element.
    pub fn take_element_event(&mut self, event: ElementEvent, context: &mut Context) {
        if let ElementEvent::Focused(index) = event {
            return self.move_focus(index, context);
        }
        let Some(mut field) = self.typing.take() else { return };
        match event {
            ElementEvent::Edited(text) => {
                field.text.clear();
                type_into(&mut field, &text);
                self.typing = Some(field);
            }
            ElementEvent::Submitted => self.submit(field, context),
            _ => self.click_away_from(&field, &UiInput::default(), context),
        }
    }

    pub(super) fn begin_typing(&mut self, field: TextField) {
        self.typing = Some(field);
        self.editor = TextEditor::default();
        self.pad_keyboard = PadKeyboard::default();
    }

    /// A pad always types at the end.
    fn type_by_pad(&mut self, mut field: TextField, ui_input: &UiInput, context: &mut Context) {
        self.editor = TextEditor::default();
        let Some(typed) = self.pad_keyboard.take(&field.text, ui_input) else { return self.submit(field, context) };
        if ui_input.accept {
            context.outbox.ask(Effect::PlayClick);
        }
        type_into(&mut field, &typed);
        self.typing = Some(field);
    }

    /// Gives the mouse to the field, and says whether there was a click in it.
    fn point_in(&mut self, field: &TextField, ui_input: &UiInput, context: &Context) -> bool {
        let is_pointing = ui_input.click.is_some() || ui_input.drag.is_some();
        let Some(mut menu) = is_pointing.then(|| self.top().any_menu(context)).flatten() else { return false };
        self.editor.show(&mut menu, field);
        let viewport = self.viewport(context);
        self.editor.take_pointer(&field.text, &menu, &viewport, ui_input, context)
    }

    fn submit(&mut self, field: TextField, context: &mut Context) {
        let taken = self.give_text(&field, context, |screen, context| screen.take_text(&field, context));
        match taken {
            Some(next) => self.go(next, context),
            None => self.typing = Some(field),
        }
    }

    /// The click counts too, unless the text has led to another screen.
    fn click_away_from(&mut self, field: &TextField, ui_input: &UiInput, context: &mut Context) {
        match self.give_text(field, context, |screen, context| screen.leave_text(field, context)) {
            None | Some(Next::Stay) => {
                self.work_menu(&UiInput { click: ui_input.click, ..UiInput::default() }, context);
            }
            Some(next) => self.go(next, context),
        }
    }

    /// Gives the top screen a field's text, unless it is blank. `None` says that it was refused, and the player told.
    fn give_text(
        &mut self,
        field: &TextField,
        context: &mut Context,
        give: impl FnOnce(&mut dyn Screen, &mut Context) -> Result<Next>,
    ) -> Option<Next> {
        if field.text.trim().is_empty() {
            return Some(Next::Stay);
        }
        give(self.top_mut(), context).inspect_err(|error| context.say(format!("That will not do: {error:#}."))).ok()
    }
}
