//! The list of replays, one replay's page, and the bar over one that is being watched.

use super::{Action, Context, Field, Page, mountain_name};
use crate::app::mode::date;
use crate::app::replays::{Filing, Held, Opened};
use crate::app::store::shelf::{self, RECENT, merit};
use crate::app::targets::figure;
use crate::app::viewer::{Viewer, Watching};
use crate::platform::system;
use crate::view::palette::{PAPER, cloth};
use crate::view::ui::{Anchor, Menu, MenuRow, Person, initial, stopwatch};
use powderline_sim::RaceSetup;
use powderline_sim::replay::{Replay, ReplayError};
use powderline_sim::{GroundSpec, LookPart, TERRAIN_ID};

fn button(label: &'static str, action: Filing) -> (&'static str, Action) {
    (label, Action::File(action))
}

/// What was ridden, in a few words.
pub(super) fn title(setup: &RaceSetup) -> String {
    let mountain = mountain_name(setup.seed, setup.word.as_ref());
    match &setup.ground {
        _ if setup.rules.avalanche => format!("{mountain}, endless"),
        GroundSpec::Mountain(length) => format!("{mountain}, {length}"),
        GroundSpec::Derby => format!("Derby {mountain}"),
        GroundSpec::Course(design) => design.name.clone(),
    }
}

pub fn list(context: &Context) -> Vec<Vec<MenuRow<Action>>> {
    let listing = context.listing;
    let tabs = ["Recent", "Records", "Kept"].into_iter().zip(shelf::Row::ALL);
    let tabs = tabs.map(|(label, row)| (label.into(), Action::File(Filing::Show(row)))).collect();
    let mut rows = vec![MenuRow::Heading("Replays".into()), MenuRow::Tabs(tabs, Some(listing.row as usize))];
    rows.extend(
        listing.lines.iter().zip(0..).map(|(held, line)| MenuRow::Item(item(held), Action::File(Filing::Pick(line)))),
    );
    rows.extend(match (listing.page, listing.row) {
        ((_, 0), shelf::Row::Recent) => Some(MenuRow::Note(format!("Your last {RECENT} races will be here."))),
        ((_, 0), shelf::Row::Records) => {
            Some(MenuRow::Note("Your best lone run on each mountain will be here.".into()))
        }
        ((_, 0), shelf::Row::Kept) => Some(MenuRow::Note("Open a replay and press Keep, and it stays here.".into())),
        ((_, 1), _) => None,
        ((page, pages), _) => {
            Some(super::choice("Page", format!("{} of {pages}", page + 1), |way| Action::File(Filing::Turn(way))))
        }
    });
    rows.extend([
        context.field(
            "Open",
            if system::IS_BROWSER { "Paste a link" } else { "Paste a link or a path" }.into(),
            Field::Link,
        ),
        MenuRow::three([
            button("Open a file", Filing::OpenFile),
            button("Export all", Filing::Export),
            ("Back", Action::Back),
        ]),
    ]);
    vec![rows]
}

fn item(Held { replay, name }: &Held) -> Person {
    let (setup, riders) = (&replay.setup, replay.setup.riders.len());
    let details = [
        name.as_ref().and_then(|name| name.split('-').nth(1)?.parse().ok()).map(date),
        (riders > 1).then(|| format!("{riders} riders")),
        (!replay.is_current()).then(|| "other rules".into()),
    ];
    Person {
        badge: initial(&setup.own().name),
        colour: cloth(setup.own().look, LookPart::Jacket),
        name: title(setup),
        detail: details.into_iter().flatten().collect::<Vec<_>>().join("  ·  "),
        status: figure(replay),
        status_colour: PAPER,
        own: false,
    }
}

/// What can be said of a run's truth.
fn standing(replay: &Replay, fault: Option<ReplayError>) -> String {
    let mountain = match replay.terrain == TERRAIN_ID {
        true => "The mountain is the same.",
        false => "The mountain has changed since.",
    };
    match (replay.is_current(), replay.poses.is_empty()) {
        (true, _) => fault.map_or("Checked: riding its inputs again gives this result.".into(), |fault| {
            format!("It does not hold: {fault}.")
        }),
        (false, true) => format!("Ridden under other rules, so there is no ghost, only a result to beat. {mountain}"),
        (false, false) => format!("Ridden under other rules: it can be watched and raced, but not checked. {mountain}"),
    }
}

pub fn one((Held { replay, name }, fault): &Opened, context: &Context) -> Vec<Vec<MenuRow<Action>>> {
    let (setup, shown) = (&replay.setup, !replay.poses.is_empty());
    let theirs = setup.own().name != context.settings.name;
    let mut rows = vec![
        MenuRow::Heading(if theirs { "A challenge" } else { "Your run" }.into()),
        MenuRow::fact("Rider", &setup.own().name),
        MenuRow::fact("Ridden on", title(setup)),
        MenuRow::fact(if setup.rules.avalanche { "Score to beat" } else { "Time to beat" }, figure(replay)),
        MenuRow::Note(standing(replay, *fault)),
    ];
    let watch = button("Watch", Filing::Watch);
    // Riding alone would leave the room.
    if merit(replay).is_some() && !context.online {
        rows.push(MenuRow::Primary(if shown { "Race the ghost" } else { "Ride" }.into(), Action::File(Filing::Race)));
        rows.extend(shown.then(|| MenuRow::pair(watch, button("Challenge", Filing::Challenge))));
    } else if shown {
        rows.push(MenuRow::Primary(watch.0.into(), watch.1));
        rows.extend(merit(replay).map(|_| MenuRow::button("Challenge", Action::File(Filing::Challenge))));
    }
    let lasting = name.as_ref().is_some_and(|name| !name.starts_with(shelf::Row::Recent.prefix()));
    let keep = if lasting { ("Delete", Action::Open(Page::Delete)) } else { button("Keep", Filing::Keep) };
    rows.push(MenuRow::three([button("Save file", Filing::SaveFile), keep, ("Back", Action::Back)]));
    vec![rows]
}

pub fn viewer(viewer: &Viewer) -> Menu<Action> {
    let ((tick, end), stage) = (viewer.ticks(), viewer.stage());
    let [now, whole] = [tick, end].map(|ticks| stopwatch(ticks * 50 / 3));
    let label = format!("{}  ·  {now} / {whole}", stage.riders[stage.focus].name);
    let steps = [-1, 1].map(|way| Action::Watch(Watching::Step(way)));
    let slider = MenuRow::Slider { label, share: tick as f32 / end.max(1) as f32, steps };
    let buttons = [
        Some((if viewer.is_playing() { "Pause" } else { "Play" }.into(), Action::Watch(Watching::Pause))),
        Some((format!("{}%", viewer.pace() / 10), Action::Watch(Watching::Pace))),
        (stage.riders.len() > 1).then(|| ("Rider".into(), Action::Watch(Watching::NextRider))),
        Some(("Back".into(), Action::Back)),
    ];
    let buttons = MenuRow::Tabs(buttons.into_iter().flatten().collect(), None);
    Menu { columns: vec![vec![slider], vec![buttons]], anchor: Anchor::Head, back: Some(Action::Back) }
}
