//! One ground's table: the medals, the author, the player and their friends in one order, and which of them are raced.

use crate::ghost_run::{GhostRun, MAX_GHOSTS, PickedGhosts, Role};
use crate::medals::Medal;
use crate::scoring::own_merit;
use crate::store::{Files, ghosts, own_runs};
use crate::targets::Targets;
use glam::Vec3;
use powderline_sim::replay::Replay;
use powderline_sim::{RaceSetup, SharedSort};
use powderline_view::palette::{GHOSTS, MEDALS, SPECTRE};
use std::cmp::Reverse;
use std::rc::Rc;

const _: () = assert!(GHOSTS.len() >= MAX_GHOSTS);

#[derive(Default)]
pub struct GhostTable {
    /// The best first.
    pub rows: Vec<TableRow>,
}

pub struct TableRow {
    pub role: Role,
    pub source: Source,
    /// The colour of its ghost, while it is picked.
    pub picked: Option<Vec3>,
}

#[derive(Clone)]
pub enum Source {
    /// A medal and its milliseconds. Its ghost takes some riding to make, so that waits until it is raced.
    Medal(Medal, u32),
    /// `file` is its name if it is a row that can be removed.
    Run { replay: Rc<Replay>, file: Option<String> },
}

impl GhostTable {
    /// As it is stored now, with nothing picked.
    pub fn read(files: &Files, targets: &Targets) -> Self {
        let mut table = Self::default();
        if let Some(record) = &targets.record {
            table.add_run(Role::Record, record.clone(), None);
        }
        if let Some(run) = &targets.author_run {
            table.add_run(Role::Author, run.clone(), None);
        }
        for (name, row) in ghosts::on_ground(files, targets.record_id) {
            let role = if own_runs::is_marked(files, &row) { Role::Own } else { Role::Friend };
            table.add_run(role, row.into(), Some(name));
        }
        for (medal, time) in Medal::ALL.into_iter().zip(targets.medal_times.iter().flat_map(|times| times.times())) {
            table.rows.push(TableRow { role: Role::Medal(medal), source: Source::Medal(medal, time), picked: None });
        }
        table.rows.order_by_key(|row| Reverse(row.merit()));
        table
    }

    /// Picks the record, the medal to aim for, and then each other rider's best for as long as there is room.
    pub fn pick_usual(&mut self, medal_held: Option<Medal>) {
        let goal = Role::Medal(Medal::after(medal_held).unwrap_or(Medal::Gold));
        for role in [Role::Record, goal, Role::Author, Role::Friend] {
            for index in 0..self.rows.len() {
                let row = &self.rows[index];
                let is_rival = |other: &TableRow| other.picked.is_some() && !other.role.is_own();
                let is_repeat = self.rows.iter().any(|other| is_rival(other) && other.rider() == row.rider());
                if row.role == role && !is_repeat {
                    self.toggle(index);
                }
            }
        }
    }

    /// Picks those of its rows that are picked in `earlier`, in the same colours.
    pub fn pick_as_in(&mut self, earlier: &Self) {
        for row in &mut self.rows {
            let is_same = |other: &&TableRow| {
                other.role == row.role && other.merit() == row.merit() && other.rider() == row.rider()
            };
            row.picked = earlier.rows.iter().find(is_same).and_then(|other| other.picked);
        }
    }

    /// Picks a row or leaves it out, and says whether there was room.
    pub fn toggle(&mut self, index: usize) -> bool {
        if self.rows[index].picked.take().is_some() {
            return true;
        }
        if self.picked_count() == MAX_GHOSTS {
            return false;
        }
        self.rows[index].picked = match self.rows[index].role {
            Role::Medal(medal) => Some(MEDALS[medal as usize]),
            Role::Record => Some(SPECTRE),
            _ => GHOSTS.into_iter().find(|&colour| self.rows.iter().all(|row| row.picked != Some(colour))),
        };
        true
    }

    pub fn picked_count(&self) -> usize {
        self.rows.iter().filter(|row| row.picked.is_some()).count()
    }

    /// The picked ghosts for a ride on `setup`, and the picked medals that no bot is quick enough for.
    pub fn picked_ghosts(&self, setup: &RaceSetup) -> (PickedGhosts, Vec<Medal>) {
        let record = self.rows.iter().find(|row| row.role == Role::Record);
        let mut others = Vec::new();
        let mut unmatched = Vec::new();
        for row in self.rows.iter().filter(|row| row.role != Role::Record) {
            let Some(colour) = row.picked else { continue };
            match row.source.clone() {
                Source::Run { replay, .. } => others.push(GhostRun { replay, role: row.role, colour }),
                Source::Medal(medal, time) => match GhostRun::of_medal(medal, time, setup) {
                    Some(ghost) => others.push(ghost),
                    None => unmatched.push(medal),
                },
            }
        }
        // The one that matters most is the next to be beaten.
        let best = record.and_then(TableRow::merit);
        if let Some(next) = others.iter().rposition(|ghost| own_merit(&ghost.replay) > best) {
            others[..=next].rotate_right(1);
        }
        (PickedGhosts { others, leaves_out_record: record.is_some_and(|row| row.picked.is_none()) }, unmatched)
    }

    /// A run stands once, in the first role that it is found in.
    fn add_run(&mut self, role: Role, replay: Rc<Replay>, file: Option<String>) {
        if !self.rows.iter().filter_map(TableRow::replay).any(|other| ghosts::is_same_run(other, &replay)) {
            self.rows.push(TableRow { role, source: Source::Run { replay, file }, picked: None });
        }
    }
}

impl TableRow {
    /// Its run, unless it is a medal.
    pub fn replay(&self) -> Option<&Replay> {
        match &self.source {
            Source::Medal(..) => None,
            Source::Run { replay, .. } => Some(replay),
        }
    }

    /// Its name in the store, if it can be removed.
    pub fn file(&self) -> Option<&str> {
        match &self.source {
            Source::Medal(..) => None,
            Source::Run { file, .. } => file.as_deref(),
        }
    }

    fn rider(&self) -> Option<&str> {
        self.replay().map(|replay| replay.setup.own().name.as_str())
    }

    fn merit(&self) -> Option<i64> {
        match &self.source {
            Source::Medal(_, milliseconds) => Some(-i64::from(*milliseconds)),
            Source::Run { replay, .. } => own_merit(replay),
        }
    }
}
