//! The rows that tell how a race ended, alone or in a room.

use super::race_options::mountain_row;
use super::rows::note;
use crate::context::Context;
use crate::text::{counted, details, speed};
use powderline_ports::isolated;
use powderline_sim::{CHECKPOINTS, Ending, LookPart, Race, RaceSetup, Run};
use powderline_view::hud::ending_name;
use powderline_view::palette::{GOLD, MIST, PAPER, cloth};
use powderline_view::real;
use powderline_view::ui::{
    Anchor, KMH_PER_METRE_A_SECOND, Menu, MenuRow, Person, Standing, TrailMap, ordinal, stopwatch,
};

/// With more riders or ghosts than this, a small screen has no room for the facts of the player's own run.
const FEW_RIDERS: usize = 4;

/// A race that has ended, seen from its setup's own seat.
pub struct Standings<'a> {
    pub setup: &'a RaceSetup,
    /// Its final state.
    pub race: &'a Race,
    /// How many coins there were to take.
    pub coin_count: usize,
    /// Whether the player only watched, so that no seat is theirs.
    pub is_spectator: bool,
}

impl Standings<'_> {
    /// The whole menu. `table` is the heading and the riders, and `choices` is what can be done next.
    pub fn menu<A>(&self, mut table: Vec<MenuRow<A>>, choices: Vec<MenuRow<A>>, context: &Context) -> Menu<A> {
        if self.setup.rules.crowd {
            self.add_crowd_rows(&mut table);
        }
        let is_long = |row: &MenuRow<A>| matches!(row, MenuRow::Table(lines) if lines.len() > FEW_RIDERS);
        let has_many = self.setup.riders.len() > FEW_RIDERS || table.iter().any(is_long);
        let is_crowded = context.environment.viewport.is_compact() && has_many;
        let mut rest = if self.is_spectator || is_crowded { Vec::new() } else { self.facts(context) };
        let ride_of = Some(self.seat()).filter(|_| !self.is_spectator);
        rest.push(MenuRow::TrailMap(TrailMap { seed: self.setup.seed, ground: self.setup.ground.clone(), ride_of }));
        rest.extend(choices);
        Menu { columns: vec![table, rest], anchor: Anchor::Podium, back: None }
    }

    /// How the player did, in a word or two.
    pub fn verdict(&self) -> String {
        if self.is_spectator {
            return format!("{} wins", isolated(self.setup.riders[self.race.standings()[0]].name.as_str()));
        }
        let place = self.race.standings().iter().position(|&seat| seat == self.seat()).unwrap_or(0);
        let rules = self.setup.rules;
        let run = &self.race.runs()[self.seat()];
        let is_placed = self.setup.riders.len() > 1 && (run.finish().is_some() || rules.knockout || rules.tricks);
        match run.ending() {
            _ if is_placed && place == 0 => "You win".into(),
            _ if is_placed => format!("{} place", ordinal(place)),
            None => "Out of time".into(),
            Some((ending, _)) => ending_name(ending).into(),
        }
    }

    /// The riders, from first to last, each with their seat.
    pub fn riders(&self) -> Vec<(usize, Person)> {
        let standings = self.race.standings().into_iter().enumerate();
        standings.map(|(place, seat)| (seat, self.person(place, seat))).collect()
    }

    fn seat(&self) -> usize {
        self.setup.seat.into()
    }

    fn person(&self, place: usize, seat: usize) -> Person {
        let run = &self.race.runs()[seat];
        let rider = &self.setup.riders[seat];
        let best = self.race.runs().iter().filter_map(Run::finish).min();
        let rules = self.setup.rules;
        let is_behind = place > 0 && !rules.tricks;
        let behind = run.finish().zip(best).filter(|_| is_behind).map(|(time, best)| Run::milliseconds(time - best));
        let colour = if place == 0 { GOLD } else { PAPER };
        let (status, status_colour) = match run.ending() {
            _ if rules.tricks => (self.race.score(seat).to_string(), colour),
            Some((Ending::Survived, _)) => ("Survived".into(), colour),
            Some((Ending::Finished, time)) => (stopwatch(Run::milliseconds(time)), colour),
            _ => (format!("at {:.0} m", real(run.progress).max(0.0)), MIST),
        };
        Person {
            badge: (place + 1).to_string(),
            colour: cloth(rider.look, LookPart::Jacket),
            name: rider.name.to_string(),
            detail: details([
                behind.map(|milliseconds| format!("+{:.3} s", f64::from(milliseconds) / 1000.0)),
                (run.wipeouts > 0).then(|| counted(run.wipeouts as usize, "wipeout")),
                (!rider.human).then(|| "bot".into()),
                run.is_absent().then(|| "out of touch; a bot rode on".into()),
            ]),
            status,
            status_colour,
            own: seat == self.seat() && !self.is_spectator,
        }
    }

    fn add_crowd_rows<A>(&self, table: &mut Vec<MenuRow<A>>) {
        let value = format!("{:.0}%", real(self.race.hype(self.seat()).peak) * 100.0);
        table.insert(0, MenuRow::Figure { value, label: "Peak hype".into() });
        let first = self.race.standings()[0];
        if self.race.runs()[first].finish().is_some() {
            let winner = isolated(self.setup.riders[first].name.as_str());
            table.push(note(format!("{winner} takes the megaphone: “This derby is far too dangerous. Next heat!”")));
        }
    }

    fn facts<A>(&self, context: &Context) -> Vec<MenuRow<A>> {
        let run = &self.race.runs()[self.seat()];
        let tricks = &self.race.riders()[self.seat()].tricks;
        let mut facts = Vec::from_iter(mountain_row(&self.setup.ground));
        if self.setup.rules.is_endless() {
            let metres = run.progress.floor().max(0) as u32;
            let for_tricks = self.race.score(self.seat()) - metres;
            facts.push(MenuRow::fact("Score", format!("{metres} m, and {for_tricks} for tricks")));
        }
        if self.coin_count > 0 {
            let worth = if run.coins() == 0 || context.store.courses.banks_coins(&self.setup.ground) {
                format!("and {} in all", context.store.wallet.coins())
            } else {
                "just for fun".into()
            };
            facts.push(MenuRow::fact("Coins", format!("{} of {}, {worth}", run.coins(), self.coin_count)));
        }
        // The last checkpoint is the finish.
        let splits = run.splits().iter().take(CHECKPOINTS - 1);
        let splits: Vec<String> = splits.map(|&split| stopwatch(Run::milliseconds(split))).collect();
        if !splits.is_empty() {
            facts.push(MenuRow::fact("Splits", splits.join("  ")));
        }
        if tricks.best_points > 0 {
            facts.push(MenuRow::fact("Best trick", format!("{}: {}", tricks.best_points, tricks.best)));
        }
        let top_speed = speed(real(run.top_speed) * KMH_PER_METRE_A_SECOND, context.store.settings.miles);
        facts.push(MenuRow::fact("Top speed", top_speed));
        facts
    }
}

/// `people` are in order, from first to last.
pub fn table_row<A>(people: impl IntoIterator<Item = Person>) -> MenuRow<A> {
    MenuRow::Table(people.into_iter().map(|person| Standing { person, gain: String::new(), movement: 0 }).collect())
}
