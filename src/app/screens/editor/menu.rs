//! The editor's tool bar and its panel.

use super::hints::hint;
use super::state::{Action, EditorScreen, TEXTS, Tab};
use crate::context::Context;
use crate::editor::{Edit, PIECES, Setting, THINGS, thing_name};
use crate::screens::rows::field;
use powderline_view::ui::{Anchor, Icon, Menu, MenuRow};

/// A press of Nearer or Further changes the camera's distance by this factor.
pub const ZOOM_STEP: f32 = 1.4;
/// The cells that the settings of a section or a thing always take, so that nothing after them moves.
const SETTING_CELLS: usize = 8;

type Row = MenuRow<Action>;

pub fn menu(editor: &EditorScreen, context: &Context) -> Menu<Action> {
    let tool_bar = [
        ("Leave", Icon::LEAVE, Action::Leave),
        ("Undo", Icon::UNDO, Action::Undo),
        ("Redo", Icon::REDO, Action::Redo),
        ("Test", Icon::TEST, Action::Test),
        ("Ride", Icon::RIDE, Action::Ride),
        ("Share", Icon::SHARE, Action::Share),
    ];
    let around_picture = vec![
        tools(&tool_bar, editor.proof().map(|_| tool_bar.len() - 1)),
        MenuRow::Status(hint(editor, context)),
        tools(&[("Nearer", Icon::NEARER, Action::Zoom(1.0 / ZOOM_STEP))], None),
        tools(&[("Further", Icon::FURTHER, Action::Zoom(ZOOM_STEP))], None),
        tools(&[("Overhead", Icon::OVERHEAD, Action::Overhead)], editor.camera.is_overhead.then_some(0)),
    ];
    let panel = panel(editor, context.environment.viewport.is_compact());
    let back = if editor.tool.is_some() { Action::Tool(None) } else { Action::AskToLeave };
    Menu { columns: vec![around_picture, panel], anchor: Anchor::Workbench, back: Some(back) }
}

fn panel(editor: &EditorScreen, is_compact: bool) -> Vec<Row> {
    let tabs: &[(&str, Tab)] = match is_compact {
        true => &[("Track", Tab::Track), ("Things", Tab::Things), ("Adjust", Tab::Adjust), ("Course", Tab::Course)],
        false => &[("Build", Tab::Track), ("Course", Tab::Course)],
    };
    let chosen = tabs.iter().position(|&(_, tab)| tab == editor.tab).unwrap_or_default();
    let tabs = tabs.iter().map(|&(label, tab)| (label.into(), Action::Tab(tab)));
    let mut rows = vec![MenuRow::Tabs(tabs.collect(), Some(chosen))];
    if editor.tab == Tab::Course {
        rows.extend(course_rows(editor));
        return rows;
    }
    let shows = |tab: Tab| !is_compact || editor.tab == tab;
    if shows(Tab::Track) {
        let pieces: Vec<_> = PIECES
            .iter()
            .enumerate()
            .map(|(index, piece)| (piece.name, piece.icon, Action::Edit(Edit::Add(index))))
            .collect();
        rows.extend(pieces.chunks(THINGS.len()).map(|line| tools(line, None)));
    }
    if shows(Tab::Things) {
        let toggle = |index: usize| Action::Tool(Some(index).filter(|_| editor.tool != Some(index)));
        let tool = |index: usize| (thing_name(THINGS[index]), Icon::of(&THINGS[index]), toggle(index));
        rows.push(tools(&std::array::from_fn::<_, { THINGS.len() }, _>(tool), editor.tool));
        rows.extend([section_cell(editor), thing_cell(editor)]);
        rows.push(if editor.tool.is_some() { MenuRow::button("Add one", Action::Place) } else { MenuRow::Blank });
    }
    let thing = editor.work.thing();
    if shows(Tab::Adjust) {
        let settings = thing.map_or(Setting::OF_SECTION, Setting::of_thing);
        rows.extend(settings.iter().map(|&setting| setting_cell(editor, setting)));
        rows.resize(rows.len() + SETTING_CELLS - settings.len(), MenuRow::Blank);
        rows.push(if thing.is_none() { MenuRow::button("Split", Action::Edit(Edit::Split)) } else { MenuRow::Blank });
    }
    rows.push(match editor.tool {
        Some(_) => MenuRow::button("Done", Action::Tool(None)),
        None if shows(Tab::Things) => MenuRow::Blank,
        None if thing.is_some() => thing_cell(editor),
        None => section_cell(editor),
    });
    rows.push(MenuRow::button("Copy", Action::Edit(Edit::Copy)));
    rows.push(MenuRow::button("Delete", Action::Edit(Edit::Delete)));
    rows
}

fn course_rows(editor: &EditorScreen) -> Vec<Row> {
    let text_row = |index: usize| field(TEXTS[index].0, editor.text(index), Action::Type(index));
    let mut rows: Vec<Row> = (0..TEXTS.len()).map(text_row).collect();
    rows.extend(Setting::OF_COURSE.iter().map(|&setting| setting_cell(editor, setting)));
    rows.push(MenuRow::pair(("Save file", Action::SaveFile), ("Delete draft", Action::DeleteDraft)));
    rows
}

fn tools(tools: &[(&str, Icon, Action)], chosen: Option<usize>) -> Row {
    let buttons = tools.iter().map(|&(label, _, action)| (label.into(), action)).collect();
    MenuRow::Tools(buttons, tools.iter().map(|&(_, icon, _)| icon).collect(), chosen)
}

fn cell(label: &str, value: String, steps: [Action; 2]) -> Row {
    MenuRow::Choice { label: label.into(), value, steps: Some(steps) }
}

fn setting_cell(editor: &EditorScreen, setting: Setting) -> Row {
    cell(setting.label(), setting.text(editor.work.value(setting)), [-1, 1].map(|way| Action::Step(setting, way)))
}

fn section_cell(editor: &EditorScreen) -> Row {
    let value = format!("{} of {}", editor.work.chosen.section + 1, editor.work.draft.sections.len());
    cell("Section", value, [-1, 1].map(Action::Section))
}

fn thing_cell(editor: &EditorScreen) -> Row {
    cell("Thing", editor.work.thing().map_or("Not chosen", thing_name).into(), [-1, 1].map(Action::Thing))
}
