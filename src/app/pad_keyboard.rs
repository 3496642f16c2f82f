//! The keyboard on the screen by which a gamepad types. It stands in for the menu while a pad is in use in a field.

use crate::choices::step_index;
use crate::screen::TextField;
use crate::text_editor::{BACKSPACE, tail};
use powderline_ports::{PadInput, UiInput, isolated};
use powderline_view::ui::{Anchor, Menu, MenuRow};

/// Enough for a name, a room's code and a link.
const CHARACTER_ROWS: [&str; 5] = ["1234567890", "abcdefghij", "klmnopqrst", "uvwxyz-.'_", ":/?=&#@!+~"];
const FIRST_LETTER_ROW: usize = 1;

pub struct PadKeyboard {
    row: usize,
    /// The share of the way across, so that the focus keeps its place through rows of fewer keys.
    across: f32,
    /// A word begins with a capital and goes on without, unless this has been asked for the next letter.
    swaps_case: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Character(char),
    Case,
    Delete,
    Clear,
    Done,
}

impl Default for PadKeyboard {
    fn default() -> Self {
        Self { row: FIRST_LETTER_ROW, across: 0.0, swaps_case: false }
    }
}

impl PadKeyboard {
    /// The menu, and the one of its targets that has the focus.
    pub fn menu(&self, field: &TextField, is_unknown_pad: bool) -> (Menu<()>, usize) {
        let label = |key: &Key| match key {
            Key::Character(' ') => "Space".into(),
            Key::Character(character) => character.to_uppercase().collect(),
            Key::Case => if self.is_capital(&field.text) { "Small" } else { "Capital" }.into(),
            Key::Delete => "Delete".into(),
            Key::Clear => "Clear".into(),
            Key::Done => "Done".into(),
        };
        let value = isolated(&(tail(&field.text) + "_"));
        let mut menu_rows = vec![MenuRow::Choice { label: field.label.into(), value, steps: None }];
        let rows = rows();
        for keys in &rows {
            menu_rows.push(match keys[..] {
                [only] => MenuRow::Primary(label(&only), ()),
                _ => MenuRow::Buttons(keys.iter().map(|key| (label(key), ())).collect()),
            });
        }
        let advice = if is_unknown_pad {
            "Jump types, and Boost goes back."
        } else {
            "A types, X deletes and B goes back. Start is Done."
        };
        menu_rows.insert(1, MenuRow::Note(advice.into()));
        let focused = rows[..self.row].iter().map(Vec::len).sum::<usize>() + self.column(&rows[self.row]);
        (Menu { columns: vec![menu_rows], anchor: Anchor::Middle, back: Some(()) }, focused)
    }

    /// Acts on a pad. Gives what it has typed after `text`, or `None` when the typing is done.
    pub fn take(&mut self, text: &str, ui_input: &UiInput) -> Option<String> {
        let rows = rows();
        self.row = step_index(self.row, ui_input.step.y, rows.len());
        let keys = &rows[self.row];
        if ui_input.step.x != 0 {
            let column = (self.column(keys) as i32 + ui_input.step.x).rem_euclid(keys.len() as i32);
            self.across = (column as f32 + 0.5) / keys.len() as f32;
        }
        let is_pressed = |input| ui_input.pad.changes.contains(&(input, true));
        let key = if ui_input.accept {
            keys[self.column(keys)]
        } else if is_pressed(PadInput::X) {
            Key::Delete
        } else if is_pressed(PadInput::START) {
            Key::Done
        } else {
            return Some(String::new());
        };
        let is_capital = self.is_capital(text);
        self.swaps_case = key == Key::Case && !self.swaps_case;
        Some(match key {
            Key::Character(character) if is_capital => character.to_ascii_uppercase().into(),
            Key::Character(character) => character.into(),
            Key::Case => String::new(),
            Key::Delete => BACKSPACE.into(),
            Key::Clear => text.chars().map(|_| BACKSPACE).collect(),
            Key::Done => return None,
        })
    }

    fn column(&self, keys: &[Key]) -> usize {
        (self.across * keys.len() as f32) as usize
    }

    fn is_capital(&self, text: &str) -> bool {
        (text.is_empty() || text.ends_with(' ')) != self.swaps_case
    }
}

fn rows() -> Vec<Vec<Key>> {
    let mut rows = Vec::from(CHARACTER_ROWS.map(|row| row.chars().map(Key::Character).collect()));
    rows.push(vec![Key::Case, Key::Character(' '), Key::Delete, Key::Clear]);
    rows.push(vec![Key::Done]);
    rows
}
