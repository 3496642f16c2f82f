//! The results of a race.

use super::{Action, Context, Lobby, setup};
use crate::app::replays::Filing;
use crate::app::store::shelf::merit;
use crate::app::targets::{MEDAL_NAMES, Targets, figure};
use crate::view::hud::ending_name;
use crate::view::palette::{GOLD, MIST, PAPER, SPECTRE, cloth};
use crate::view::ui::{Anchor, Menu, MenuRow, Person, ordinal, stopwatch};
use crate::view::{RaceView, real};
use powderline_sim::replay::Replay;
use powderline_sim::{CHECKPOINTS, Ending, LookPart, Race, Run};

/// `race` is the final state, and `lobby` the room, if the race was online.
pub fn results(stage: &RaceView, race: &Race, lobby: Option<&Lobby>, context: &Context) -> Menu<Action> {
    let standings = race.standings();
    let mut table = match context.targets.filter(|targets| lobby.is_none() && targets.counts).zip(context.last) {
        Some((targets, replay)) => against_targets(replay, targets),
        None => {
            let people =
                standings.iter().enumerate().map(|(place, &seat)| MenuRow::Person(person(stage, race, place, seat)));
            [MenuRow::Heading(heading(race, stage.focus))].into_iter().chain(people).collect()
        }
    };
    if race.rules().crowd {
        table.insert(
            0,
            MenuRow::Figure {
                value: format!("{:.0}%", real(race.hype(stage.focus).peak) * 100.0),
                label: "Peak hype".into(),
            },
        );
        let winner = standings.first().filter(|&&seat| race.runs()[seat].finish().is_some());
        table.extend(winner.map(|&seat| {
            MenuRow::Note(format!(
                "{} takes the megaphone: “This derby is far too dangerous. Next heat!”",
                stage.riders[seat].name
            ))
        }));
    }
    if lobby.is_some_and(|lobby| !lobby.confirmed) {
        table.push(MenuRow::Note("Unconfirmed: riders out of reach may have seen another finish.".into()));
    }

    let mut rest = facts(stage, race, context);
    let (leave, replay) = (("Leave", Action::Leave), ("Replay", Action::File(Filing::Review)));
    let buttons = |buttons: &[Option<(&str, Action)>]| {
        MenuRow::Buttons(buttons.iter().flatten().map(|&(label, action)| (label.into(), action)).collect())
    };
    let replay = context.last.map(|_| replay);
    match lobby {
        None => {
            let again = if standings.len() > 1 { "Rematch" } else { "Ride again" };
            let challenge =
                context.last.and_then(merit).map(|_| ("Challenge a friend", Action::File(Filing::Challenge)));
            rest.push(MenuRow::Primary(again.into(), Action::Restart));
            rest.extend(replay.map(|_| buttons(&[challenge, replay])));
            rest.push(buttons(&[context.onward, Some(leave)]));
        }
        Some(lobby) => {
            let rematch = MenuRow::Primary(if lobby.is_ready { "Not ready" } else { "Rematch" }.into(), Action::Ready);
            rest.extend([
                MenuRow::Status(lobby.waiting_for()),
                rematch,
                buttons(&[Some(("Lobby", Action::Lobby)), replay, Some(leave)]),
            ]);
            rest.extend(lobby.has_report.then(|| MenuRow::button("Save the desync report", Action::SaveReport)));
        }
    }
    table.extend(if standings.len() <= 4 { std::mem::take(&mut rest) } else { Vec::new() });
    Menu {
        columns: [table, rest].into_iter().filter(|column| !column.is_empty()).collect(),
        anchor: Anchor::Aside,
        back: None,
    }
}

fn heading(race: &Race, seat: usize) -> String {
    let place = race.standings().iter().position(|&other| other == seat).unwrap_or(0);
    match race.runs()[seat].ending() {
        None => "Out of time".into(),
        Some((Ending::Finished, _)) if race.runs().len() > 1 && place == 0 => "You win".into(),
        Some((Ending::Finished, _)) if race.runs().len() > 1 => format!("{} place", ordinal(place)),
        Some((ending, _)) => ending_name(ending).into(),
    }
}

/// A lone run among the ghosts that it raced, and the medals.
fn against_targets(own: &Replay, targets: &Targets) -> Vec<MenuRow<Action>> {
    let medal = targets.medal(own.own_result().finish());
    let ending = own.own_result().ending.map_or("Out of time", |(ending, _)| ending_name(ending));
    let friend = targets.challenger.as_ref().filter(|friend| friend.setup.own().name != own.setup.own().name);
    let feat = match (friend, medal) {
        (Some(friend), _) if merit(own) > merit(friend) => Some("Challenge won".into()),
        (_, Some(medal)) if targets.medal_held().is_none_or(|held| medal < held) => {
            Some(format!("{} medal", MEDAL_NAMES[medal]))
        }
        _ => (targets.is_record(own) && targets.record.is_some()).then(|| "New record".into()),
    };
    let mut runs: Vec<&Replay> = targets.ghosts().chain([own]).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(merit(run)));
    let person = |(place, run): (usize, &&Replay)| {
        let (is_own, entry) = (std::ptr::eq(*run, own), run.setup.own());
        let detail = match is_own {
            true if targets.is_record(own) => "your new best",
            true => "",
            false if !run.is_current() => "ghost, under other rules",
            false => "ghost",
        };
        MenuRow::Person(Person {
            badge: (place + 1).to_string(),
            colour: if is_own { cloth(entry.look, LookPart::Jacket) } else { SPECTRE },
            name: entry.name.to_string(),
            detail: detail.into(),
            status: figure(run),
            status_colour: if place == 0 && merit(run).is_some() { GOLD } else { PAPER },
            own: is_own,
        })
    };
    let heading = MenuRow::Heading(feat.map_or(ending.into(), |feat: String| format!("{ending}: {feat}")));
    [heading].into_iter().chain(runs.iter().enumerate().map(person)).chain(setup::medals(targets, medal)).collect()
}

fn facts(stage: &RaceView, race: &Race, context: &Context) -> Vec<MenuRow<Action>> {
    let (seat, coins) = (stage.focus, stage.ground.coins().len());
    let (run, purse) = (race.runs()[seat], race.riders()[seat].tricks);
    let splits: Vec<String> =
        run.splits().iter().take(CHECKPOINTS - 1).map(|&split| stopwatch(Run::milliseconds(split))).collect();
    let metres = run.progress.floor().max(0) as u32;
    let (factor, unit) = if context.settings.miles { (2.236_94, "mph") } else { (3.6, "km/h") };
    let facts = [
        (race.rules().avalanche)
            .then(|| MenuRow::fact("Score", format!("{metres} m, and {} for tricks", race.score(seat) - metres))),
        (coins > 0)
            .then(|| MenuRow::fact("Coins", format!("{} of {coins}, and {} in all", run.coins(), context.coins))),
        context
            .targets
            .filter(|targets| !context.online && !targets.counts)
            .and_then(|targets| targets.challenger.as_ref())
            .map(|run| MenuRow::fact("To beat", figure(run))),
        (!splits.is_empty()).then(|| MenuRow::fact("Splits", splits.join("  "))),
        (purse.best_points > 0).then(|| MenuRow::fact("Best trick", format!("{}, {}", purse.best, purse.best_points))),
        Some(MenuRow::fact("Top speed", format!("{:.0} {unit}", real(run.top_speed) * factor))),
    ];
    facts.into_iter().flatten().collect()
}

fn person(stage: &RaceView, race: &Race, place: usize, seat: usize) -> Person {
    let (run, character) = (race.runs()[seat], &stage.riders[seat]);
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
        colour: cloth(character.look, LookPart::Jacket),
        name: character.name.to_string(),
        detail: details.into_iter().flatten().collect::<Vec<String>>().join("  ·  "),
        status: run.finish().map_or_else(
            || format!("at {:.0} m", real(run.progress).max(0.0)),
            |time| stopwatch(Run::milliseconds(time)),
        ),
        status_colour: run.finish().map_or(MIST, |_| if place == 0 { GOLD } else { PAPER }),
        own: seat == stage.focus,
    }
}
