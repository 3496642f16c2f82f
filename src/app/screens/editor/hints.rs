//! The line over the picture. It tells of a broken rule, or else teaches the first thing that has not yet been done.

use super::state::{EditorScreen, Tab};
use crate::context::Context;
use crate::editor::{THINGS, thing_name};
use crate::text::{capitalised, counted};
use powderline_ports::Device;
use powderline_sim::course::Fault;
use powderline_view::sketch::Grip;
use powderline_view::ui::stopwatch;

/// The first hint is shown until a course has this many sections.
const FIRST_SECTIONS: usize = 3;
const TO_SHARE: &str = "To share, Ride it all without a fall.";

pub fn hint(editor: &EditorScreen, context: &Context) -> String {
    let work = &editor.work;
    let faults = &editor.preview.inspection.faults;
    if let Some(fault) = faults.iter().find(|fault| fault.section == work.chosen.section).or(faults.first()) {
        return describe(fault, faults.len());
    }
    if let Some(hold) = editor.hold.as_ref().filter(|hold| hold.before.is_some()) {
        let settings = editor.settings_of(hold.grip);
        let told: Vec<String> = settings
            .iter()
            .map(|&setting| format!("{} {}", setting.label(), setting.text(work.value(setting))))
            .collect();
        if !matches!(hold.grip, Grip::Land | Grip::Chart) {
            return told.join(", ");
        }
    }
    let is_compact = context.environment.viewport.is_compact();
    let (press, zoom) = if context.device == Device::Touch { ("Tap", "Pinch") } else { ("Click", "Scroll") };
    if let Some(tool) = editor.tool {
        let name = thing_name(THINGS[tool]).to_lowercase();
        let some = if name.ends_with('s') { "a row of" } else { "a" };
        return format!(
            "Each {} on the track adds {some} {name}. Drag the snow to move along. Done puts the tool away.",
            press.to_lowercase()
        );
    }
    if let Some(Err(progress)) = editor.preview.bot_run.outcome {
        return format!("The hard bot gets stuck {} m from the start.", progress.round());
    }
    let has_things = work.draft.sections.iter().any(|section| !section.things().is_empty());
    if editor.proof().is_some() {
        "You have ridden it to the finish, so Share can send it to a friend, with your ghost.".into()
    } else if editor.tab == Tab::Course {
        "The draft is saved as you go. Save file gives you a copy to keep, or to edit as text.".into()
    } else if editor.finish.is_some() {
        "It has changed since your ride. To share it, Ride to the finish again, or Undo.".into()
    } else if work.thing().is_some() {
        let where_to = if is_compact { "under Adjust" } else { "with the arrows" };
        format!("Drag it, or change it {where_to}. Press Test to try it. {TO_SHARE}")
    } else if work.draft.sections.len() < FIRST_SECTIONS {
        let where_from = if is_compact && editor.tab != Tab::Track { " under Track" } else { "" };
        format!("{press} a piece{where_from}, such as Left or Pipe. It is added after the orange section.")
    } else if !editor.has_dragged && !has_things {
        format!("Drag a round knob to bend, bank or widen the orange section. {press} another section to choose it.")
    } else if !has_things {
        let where_from = if is_compact && editor.tab != Tab::Things { "Under Things, choose" } else { "Choose" };
        format!("{where_from} Kicker for a jump, or Rail or Coins, and then {} the track.", press.to_lowercase())
    } else if !editor.has_ridden {
        format!("Press Test to try the orange section. {TO_SHARE}")
    } else {
        format!("Drag the snow to move and turn. {zoom} to zoom. {TO_SHARE}")
    }
}

/// The line over the profile.
pub fn caption(editor: &EditorScreen, context: &Context) -> String {
    let key = if context.environment.viewport.is_compact() { "" } else { "Side view, with the bot's speed  ·  " };
    let mut caption = format!("{key}{} m", editor.work.draft.metres());
    if let (Some(_), Some(Ok(time))) = (editor.preview.design(), editor.preview.bot_run.outcome) {
        caption += &format!("  ·  Hard bot {}", stopwatch(time));
    }
    if let Some(time) = editor.proof().and_then(|run| run.own_result().finish()) {
        caption += &format!("  ·  You {}", stopwatch(time));
    }
    caption
}

/// A file counts its sections from 0, and the editor from 1.
fn describe(fault: &Fault, count: usize) -> String {
    let mut pieces = fault.cause.split("sections[");
    let mut cause = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (index, rest) = piece.split_once(']').unwrap_or_default();
        let rest = rest.split_once(')').map_or(rest, |(_, after_its_metres)| after_its_metres);
        cause += &format!("section {}{rest}", index.parse::<usize>().unwrap_or_default() + 1);
    }
    let cause = cause.trim_end_matches("; a grade lasts until another is given");
    let thing = fault.thing.map_or(String::new(), |thing| format!("{} in ", thing_name(thing)));
    let others = if count > 1 { format!(" ({} in all)", counted(count, "fault")) } else { String::new() };
    capitalised(&format!("{thing}section {}: {cause}{others}. Change it, or Undo.", fault.section + 1))
}
