//! A cup's table and its awards, as rows of a menu and as text to copy.

use crate::awards::awards;
use crate::context::Context;
use crate::text::{counted, details};
use powderline_net::{CupEntry, CupProgress, MAX_ROUNDS, POINTS, PlayerId};
use powderline_ports::isolated;
use powderline_sim::{LookPart, MAX_RIDERS};
use powderline_view::palette::{GOLD, PAPER, cloth};
use powderline_view::ui::{Award, MenuRow, Person, Standing, ordinal};

/// People come and go, so a table can outgrow the screen. It then shows the leaders, and the player's own line.
const MAX_LINES: usize = MAX_RIDERS + 2;
/// Beside a longer name, a heading has room for one word.
const SHORT_NAME_CHARACTERS: usize = 10;

/// Where the cup has got to, or who has won it.
pub fn headline(progress: &CupProgress) -> String {
    match progress.table().first() {
        Some(winner) if progress.is_over() && progress.has_every_result() => {
            let name = isolated(winner.latest().name.as_str());
            let is_long = name.as_str().chars().count() > SHORT_NAME_CHARACTERS;
            format!("{name} wins{}", if is_long { "" } else { " the cup" })
        }
        _ => format!("The cup after {} of {}", progress.rounds_ridden, progress.cup.events.len()),
    }
}

pub fn table_row<A>(progress: &CupProgress, own: PlayerId) -> MenuRow<A> {
    let last_round = progress.rounds_ridden.saturating_sub(1);
    let before = progress.table_after(last_round);
    let mut lines = Vec::new();
    for (place, entry) in progress.table().iter().enumerate() {
        let rider = entry.latest();
        let place_before = before.iter().position(|other| other.latest().is_same_rider(rider));
        let person = Person {
            badge: (place + 1).to_string(),
            colour: cloth(rider.look, LookPart::Jacket),
            name: rider.name.to_string(),
            detail: details([
                Some(places(entry, progress.rounds_ridden)),
                rider.player.is_none().then(|| "bot".into()),
            ]),
            status: entry.points.to_string(),
            status_colour: if place == 0 { GOLD } else { PAPER },
            own: rider.player == Some(own),
        };
        lines.push(Standing {
            person,
            gain: entry.place_in(last_round).map_or(String::new(), |place| format!("+{}", POINTS[place])),
            movement: place_before.map_or(0, |before| (before as isize - place as isize) as i8),
        });
    }
    if let Some(own_place) = lines.iter().position(|line| line.person.own).filter(|&place| place >= MAX_LINES) {
        lines.swap(MAX_LINES - 1, own_place);
    }
    lines.truncate(MAX_LINES);
    MenuRow::Table(lines)
}

pub fn awards_row<A>(progress: &CupProgress, context: &Context) -> MenuRow<A> {
    let won = awards(&progress.table(), context.store.settings.miles).into_iter().map(|award| Award {
        title: award.title.into(),
        name: award.winner.name.to_string(),
        colour: cloth(award.winner.look, LookPart::Jacket),
        reason: award.reason,
    });
    MenuRow::Awards(won.collect())
}

/// For pasting into a chat, where columns would not line up.
pub fn as_text(progress: &CupProgress, context: &Context) -> String {
    let table = progress.table();
    let mut lines = vec![format!("Powderline: {}", headline(progress))];
    for (place, entry) in table.iter().enumerate() {
        let points = counted(entry.points as usize, "point");
        let places = places(entry, progress.rounds_ridden);
        lines.push(format!("{}. {}, {points} ({places})", place + 1, isolated(entry.latest().name.as_str())));
    }
    if progress.is_over() {
        lines.push(String::new());
        for award in awards(&table, context.store.settings.miles) {
            lines.push(format!("{}: {}, {}", award.title, isolated(award.winner.name.as_str()), award.reason));
        }
    }
    lines.join("\n")
}

/// Their place in each round, with a dash for one that they missed.
fn places(entry: &CupEntry, rounds: usize) -> String {
    let places = (0..rounds.min(MAX_ROUNDS)).map(|round| entry.place_in(round).map_or("-".into(), ordinal));
    places.collect::<Vec<_>>().join(" ")
}
