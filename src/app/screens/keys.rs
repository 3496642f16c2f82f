//! Choosing which keys do what.

use super::question::QuestionScreen;
use super::rows::{heading, primary};
use crate::context::Context;
use crate::hints::{control_name, what_to_press};
use crate::screen::{HasMenu, Next, Screen};
use anyhow::Result;
use powderline_ports::{Control, Device, UiInput};
use powderline_view::ui::{Anchor, Menu, MenuRow};

#[derive(Default)]
pub struct KeysScreen {
    /// The control that the next key is for.
    waiting: Option<Control>,
}

#[derive(Clone, Copy)]
pub enum KeysAction {
    Rebind(Control),
    UsualKeys,
    Done,
}

impl HasMenu for KeysScreen {
    type Action = KeysAction;

    fn menu(&self, context: &Context) -> Option<Menu<KeysAction>> {
        let row = |&control: &Control| {
            let editing = self.waiting == Some(control);
            let keys = what_to_press(control, Device::Keyboard, &context.store.settings.keys);
            let value = if editing { "Press a key".into() } else { keys };
            MenuRow::Field { label: control_name(control).into(), value, editing, action: KeysAction::Rebind(control) }
        };
        let (first_half, second_half) = Control::ALL.split_at(Control::ALL.len() / 2);
        let left = [heading("Keys")].into_iter().chain(first_half.iter().map(row)).collect();
        let last_rows = [MenuRow::button("The usual keys", KeysAction::UsualKeys), primary("Done", KeysAction::Done)];
        let right = second_half.iter().map(row).chain(last_rows).collect();
        Some(Menu { columns: vec![left, right], anchor: Anchor::Middle, back: Some(KeysAction::Done) })
    }

    fn act(&mut self, action: KeysAction, context: &mut Context) -> Result<Next> {
        match action {
            KeysAction::Rebind(control) => self.waiting = Some(control),
            KeysAction::UsualKeys if !context.store.settings.keys.has_chosen_keys() => {
                context.say("These are the usual keys.");
            }
            KeysAction::UsualKeys => {
                let question = QuestionScreen::new("The usual keys?", "The keys that you have chosen are forgotten.");
                return Ok(Next::open(question.answer("Reset", |context| {
                    context.store.settings.keys.forget_keys();
                    Ok(Next::Stay)
                })));
            }
            KeysAction::Done => return Ok(Next::Close),
        }
        Ok(Next::Stay)
    }
}

impl Screen for KeysScreen {
    fn intercept(&mut self, ui_input: &UiInput, context: &mut Context) -> Option<Next> {
        let control = self.waiting?;
        if ui_input.click.is_some() {
            self.waiting = None;
            return None;
        }
        if ui_input.back || ui_input.keys.iter().any(|&key| context.store.settings.keys.bind(control, key)) {
            self.waiting = None;
        } else if !ui_input.keys.is_empty() {
            context.say("That key cannot be used. Try a letter, a digit, an arrow, Space or Shift, or press Escape.");
        }
        Some(Next::Stay)
    }
}
