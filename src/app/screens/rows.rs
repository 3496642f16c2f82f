//! Shorthand for the menus and the rows that most screens are made of.

use crate::text::counted;
use powderline_ports::isolated;
use powderline_sim::course::CourseDesign;
use powderline_view::ui::{Anchor, Menu, MenuRow};

/// One column in the middle of the screen. Escape asks for `back`.
pub fn dialog<A>(rows: Vec<MenuRow<A>>, back: A) -> Option<Menu<A>> {
    Some(Menu { columns: vec![rows], anchor: Anchor::Middle, back: Some(back) })
}

pub fn heading<A>(text: &str) -> MenuRow<A> {
    MenuRow::Heading(text.into())
}

pub fn note<A>(text: impl Into<String>) -> MenuRow<A> {
    MenuRow::Note(text.into())
}

pub fn primary<A>(label: &str, action: A) -> MenuRow<A> {
    MenuRow::Primary(label.into(), action)
}

/// Those of `buttons` that there are, side by side.
pub fn buttons<'a, A>(buttons: impl IntoIterator<Item = Option<(&'a str, A)>>) -> MenuRow<A> {
    MenuRow::Buttons(buttons.into_iter().flatten().map(|(label, action)| (label.into(), action)).collect())
}

/// A value with arrows. `step` is given -1 for the left one, and 1 for the right.
pub fn choice<A>(label: &str, value: impl ToString, step: impl Fn(i8) -> A) -> MenuRow<A> {
    MenuRow::Choice { label: label.into(), value: value.to_string(), steps: Some([step(-1), step(1)]) }
}

/// A value that is only read, set as a choice is.
pub fn fixed_choice<A>(label: &str, value: impl ToString) -> MenuRow<A> {
    MenuRow::Choice { label: label.into(), value: value.to_string(), steps: None }
}

pub fn field<A>(label: &str, value: impl ToString, action: A) -> MenuRow<A> {
    MenuRow::Field { label: label.into(), value: value.to_string(), editing: false, action }
}

/// How long a course is, who made it, and what they say of it.
pub fn describe_course<A>(design: &CourseDesign) -> MenuRow<A> {
    let author = if design.author.is_empty() { String::new() } else { format!(", by {}", isolated(&design.author)) };
    let coins = counted(design.coin_count() as usize, "coin");
    note(format!("{} m and {coins}{author}. {}", design.metres(), design.description))
}
