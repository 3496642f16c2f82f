//! The results of a race.

use super::{Action, Context, Lobby};
use crate::view::palette::{GOLD, MIST, PAPER};
use crate::view::ui::{Anchor, Key, Menu, Person, Row, ordinal, stopwatch};
use crate::view::{Stage, real};
use powderline_sim::{CHECKPOINTS, Race, Run};

/// `race` is the final state, and `lobby` the room, if the race was online.
pub fn results(stage: &Stage, race: &Race, lobby: Option<&Lobby>, context: &Context) -> Menu<Action> {
    let standings = race.standings();
    let (run, purse) = (race.runs()[stage.focus], race.riders()[stage.focus].purse);
    let heading = match standings.iter().position(|&seat| seat == stage.focus) {
        _ if run.finish().is_none() => "Out of time".into(),
        _ if standings.len() == 1 => "Finished".into(),
        Some(0) => "You win".into(),
        place => format!("{} place", ordinal(place.unwrap_or(0))),
    };
    let mut table = vec![Row::Heading(heading)];
    table.extend(standings.iter().enumerate().map(|(place, &seat)| Row::Person(person(stage, race, place, seat))));
    if lobby.is_some_and(|lobby| !lobby.confirmed) {
        table.push(Row::Note("Unconfirmed: riders out of reach may have seen another finish.".into()));
    }

    let fact = |name: &str, value: String| Row::Key(Key(name.into(), value));
    let splits: Vec<String> =
        run.splits().iter().take(CHECKPOINTS - 1).map(|&split| stopwatch(Run::milliseconds(split))).collect();
    let (factor, unit) = if context.settings.miles { (2.236_94, "mph") } else { (3.6, "km/h") };
    let mut rest = vec![
        fact("Splits", if splits.is_empty() { "None".into() } else { splits.join("  ") }),
        fact(
            "Best trick",
            if purse.best_points == 0 { "None".into() } else { format!("{}, {}", purse.best, purse.best_points) },
        ),
        fact("Top speed", format!("{:.0} {unit}", real(run.top_speed) * factor)),
    ];
    let leave = ("Leave", Action::Leave);
    match lobby {
        None => rest.extend([
            Row::Primary("Rematch".into(), Action::Ride),
            Row::pair(("Another mountain", Action::RideAnother), leave),
        ]),
        Some(lobby) => {
            let rematch = Row::Primary(if lobby.is_ready { "Not ready" } else { "Rematch" }.into(), Action::Ready);
            rest.extend([Row::Note(lobby.waiting_for()), rematch, Row::pair(("Lobby", Action::Lobby), leave)]);
            rest.extend(lobby.has_report.then(|| Row::button("Save the desync report", Action::SaveReport)));
        }
    }
    table.extend(if standings.len() <= 4 { std::mem::take(&mut rest) } else { Vec::new() });
    Menu {
        columns: [table, rest].into_iter().filter(|column| !column.is_empty()).collect(),
        anchor: Anchor::Aside,
        back: None,
    }
}

fn person(stage: &Stage, race: &Race, place: usize, seat: usize) -> Person {
    let (run, character) = (race.runs()[seat], &stage.cast[seat]);
    let best = race.runs().iter().filter_map(Run::finish).min();
    let gap = run
        .finish()
        .zip(best)
        .filter(|_| place > 0)
        .map(|(time, best)| format!("+{:.3} s", f64::from(Run::milliseconds(time - best)) / 1000.0));
    let details = [
        gap,
        (run.wipeouts > 0)
            .then(|| format!("{} {}", run.wipeouts, if run.wipeouts == 1 { "wipeout" } else { "wipeouts" })),
        (!character.human).then(|| "bot".into()),
        run.is_absent().then(|| "left; a bot rode on".into()),
    ];
    Person {
        badge: (place + 1).to_string(),
        outfit: character.outfit,
        name: character.name.clone(),
        detail: details.into_iter().flatten().collect::<Vec<String>>().join("  ·  "),
        status: run.finish().map_or_else(
            || format!("at {:.0} m", real(run.progress).max(0.0)),
            |time| stopwatch(Run::milliseconds(time)),
        ),
        status_colour: run.finish().map_or(MIST, |_| if place == 0 { GOLD } else { PAPER }),
        own: seat == stage.focus,
    }
}
