//! Typing into a field of a menu, with a caret and a selection. In a page, a real field does this instead.

use crate::context::Context;
use crate::host::Effect;
use crate::links::MAX_LINK_CHARACTERS;
use crate::screen::TextField;
use powderline_ports::{Stride, TextEdit, UiInput, clusters, reads_right_to_left};
use powderline_view::ui::{Menu, MenuRow, Selection, Viewport};
use std::ops::Range;

/// The most bytes that a field takes. It is past every limit, so a longer text is refused rather than cut short.
const MAX_BYTES: usize = 2 * MAX_LINK_CHARACTERS;
/// A field shows this many clusters round its caret.
const SHOWN_CLUSTERS: usize = 26;
pub const BACKSPACE: char = '\u{8}';
/// Clicks on one place count together while they come within this time.
const MULTIPLE_CLICK_SECONDS: f64 = 0.5;

/// Where the typing is in a field's text. Places are in bytes.
#[derive(Clone, Copy, Default)]
pub struct TextEditor {
    /// Without one, the caret is at the end.
    selection: Option<Selection>,
    /// Where the part that is shown began, last.
    shown_from: Option<usize>,
    click: Option<Click>,
}

#[derive(Clone, Copy)]
struct Click {
    seconds: f64,
    place: usize,
    count: u32,
}

impl TextEditor {
    /// Acts on what has been typed or pasted, and on the keys that edit, in the order in which they came.
    pub fn take_keys(&mut self, text: &mut String, ui_input: &UiInput, context: &mut Context) {
        let mut done = 0;
        for &(typed_before, edit) in &ui_input.edits {
            self.type_in(text, &ui_input.typed[done..typed_before]);
            done = typed_before;
            self.edit(text, edit, context);
        }
        self.type_in(text, &ui_input.typed[done..]);
    }

    /// Acts on the mouse, given the menu as it is shown. Says whether there was a click in the field.
    pub fn take_pointer(
        &mut self,
        text: &str,
        menu: &Menu<()>,
        viewport: &Viewport,
        ui_input: &UiInput,
        context: &Context,
    ) -> bool {
        let drag = ui_input.drag.filter(|(from, to)| from != to && self.click.is_some_and(|click| click.count == 1));
        let Some((from, to)) = ui_input.click.map(|point| (point, point)).or(drag) else { return false };
        let Some(offset) = menu.place_in_field(viewport, from, to, context.text_engine) else { return false };
        let place = self.shown(text).start + offset;
        let extends =
            ui_input.click.is_none() || ui_input.edits.iter().any(|&(_, edit)| edit == TextEdit::SelectToClick);
        let mut selection =
            Selection { anchor: if extends { self.selection(text).anchor } else { place }, caret: place };
        if ui_input.click.is_some() {
            let seconds = context.environment.seconds;
            let earlier =
                self.click.filter(|last| last.place == place && seconds - last.seconds < MULTIPLE_CLICK_SECONDS);
            let count = earlier.map_or(1, |last| last.count + 1);
            self.click = Some(Click { seconds, place, count });
            if count > 1 {
                let stride = if count == 2 { Stride::Word } else { Stride::Line };
                let caret = step(text, place, stride, true);
                selection = Selection { anchor: step(text, caret, stride, false), caret };
            }
        }
        self.select(text, selection);
        ui_input.click.is_some()
    }

    /// Makes the field's row show the typing, and gives the selection within what it shows.
    pub fn show(&self, menu: &mut Menu<()>, field: &TextField) -> Selection {
        let shown = self.shown(&field.text);
        for row in menu.columns.iter_mut().flatten() {
            if let MenuRow::Field { label, value, editing, .. } = row
                && label == field.label
            {
                *value = field.text[shown.clone()].into();
                *editing = true;
            }
        }
        let within = |place: usize| place.clamp(shown.start, shown.end) - shown.start;
        let Selection { anchor, caret } = self.selection(&field.text);
        Selection { anchor: within(anchor), caret: within(caret) }
    }

    /// Puts `typed` in place of the selection.
    fn type_in(&mut self, text: &mut String, typed: &str) {
        if typed.is_empty() {
            return;
        }
        let range = self.selection(text).range();
        let after = text.split_off(range.end);
        text.truncate(range.start);
        // A backspace that comes first takes only the selection.
        let typed = typed.strip_prefix(BACKSPACE).filter(|_| !range.is_empty()).unwrap_or(typed);
        for character in typed.chars() {
            if character == BACKSPACE {
                text.pop();
            } else if text.len() + after.len() < MAX_BYTES {
                text.push(if character.is_control() { ' ' } else { character });
            }
        }
        let caret = text.len();
        text.push_str(&after);
        self.select(text, Selection::at(caret));
    }

    fn edit(&mut self, text: &mut String, edit: TextEdit, context: &mut Context) {
        let selection = self.selection(text);
        let range = selection.range();
        match edit {
            TextEdit::Move { stride, rightwards, selects } => {
                // Home and End go by the order of reading, and the arrows by what is seen.
                let forwards = rightwards != (stride != Stride::Line && reads_right_to_left(text));
                let caret = if stride == Stride::Cluster && !selects && !range.is_empty() {
                    if forwards { range.end } else { range.start }
                } else {
                    step(text, selection.caret, stride, forwards)
                };
                self.select(text, Selection { anchor: if selects { selection.anchor } else { caret }, caret });
            }
            TextEdit::Erase { stride, forwards } if range.is_empty() => {
                self.selection = Some(Selection { anchor: step(text, selection.caret, stride, forwards), ..selection });
                self.erase_selection(text);
            }
            TextEdit::Erase { .. } => self.erase_selection(text),
            TextEdit::SelectAll => self.select(text, Selection { anchor: 0, caret: text.len() }),
            TextEdit::Copy | TextEdit::Cut if !range.is_empty() => {
                context.outbox.ask(Effect::Copy { text: text[range].into(), share: false });
                if edit == TextEdit::Cut {
                    self.erase_selection(text);
                }
            }
            TextEdit::Copy | TextEdit::Cut | TextEdit::SelectToClick => {}
        }
    }

    fn erase_selection(&mut self, text: &mut String) {
        if !self.selection(text).range().is_empty() {
            self.type_in(text, BACKSPACE.encode_utf8(&mut [0]));
        }
    }

    fn selection(&self, text: &str) -> Selection {
        // A page's field may have put other text in its place.
        let fits = |selection: &Selection| text.get(selection.range()).is_some();
        self.selection.filter(fits).unwrap_or(Selection::at(text.len()))
    }

    fn select(&mut self, text: &str, selection: Selection) {
        // What is shown must first be fixed, or it would follow the caret.
        self.shown_from.get_or_insert_with(|| Self::default().shown(text).start);
        self.selection = Some(selection);
        self.shown_from = Some(self.shown(text).start);
    }

    /// The part of the text that is shown. It holds the caret, and moves as little as it can.
    fn shown(&self, text: &str) -> Range<usize> {
        let boundaries = boundaries(text);
        let index = |place: usize| boundaries.partition_point(|&boundary| boundary < place);
        let count = boundaries.len() - 1;
        let caret = index(self.selection(text).caret);
        let first = self.shown_from.map_or(count, index).clamp(caret.saturating_sub(SHOWN_CLUSTERS), caret);
        let first = first.min(count.saturating_sub(SHOWN_CLUSTERS));
        boundaries[first]..boundaries[count.min(first + SHOWN_CLUSTERS)]
    }
}

/// Adds to the end of a field.
pub fn type_into(field: &mut TextField, typed: &str) {
    TextEditor::default().type_in(&mut field.text, typed);
}

/// As much of the end of `text` as a field shows.
pub fn tail(text: &str) -> String {
    text[TextEditor::default().shown(text)].into()
}

/// The start, and the end of each cluster.
fn boundaries(text: &str) -> Vec<usize> {
    let mut boundaries = vec![0];
    for cluster in clusters(text) {
        boundaries.push(boundaries[boundaries.len() - 1] + cluster.len());
    }
    boundaries
}

/// The place one stride on from `from`, or back. A word is whatever lies between ASCII's spaces and punctuation.
fn step(text: &str, from: usize, stride: Stride, forwards: bool) -> usize {
    let mut places = boundaries(text);
    places.retain(|&place| if forwards { place > from } else { place < from });
    if !forwards {
        places.reverse();
    }
    let mut reached = from;
    let mut is_in_word = false;
    for place in places {
        let passed = &text[place.min(reached)..place.max(reached)];
        let is_gap = passed.starts_with(|first: char| first.is_ascii() && !first.is_ascii_alphanumeric());
        if (stride == Stride::Cluster && reached != from) || (stride == Stride::Word && is_in_word && is_gap) {
            break;
        }
        is_in_word |= !is_gap;
        reached = place;
    }
    reached
}
