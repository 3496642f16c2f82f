//! A visit to one room: its lobby and its races, with or without a window.

pub use super::clock::Clock;
use super::report::{Net, Report};
use super::screens::Lobby;
use crate::platform::link::{Invite, Link, Privacy};
use crate::platform::{files, system};
use crate::view::RaceView;
use anyhow::{Result, bail};
use powderline_net::{Heat, Outcome, PlayerId, Profile, RaceStart, Room, RoomNotice, RoomSettings};
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::{Replay, ReplayError};
use powderline_sim::{GroundSpec, Input};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Alone in a lobby, the server is looked for for this many ticks: a minute.
const SERVER_PATIENCE: u32 = 3600;
/// The stranger of a quick match is waited for for this many ticks, and then the queue is joined again.
const STRANGER_PATIENCE: u32 = 600;

pub struct Online {
    invite: Invite,
    link: Link,
    /// The race that `paths` are of.
    race: Option<RaceStart>,
    /// The checksum of the last final state whose replay has been taken.
    recorded: Option<u64>,
    /// The last race whose coins have been taken.
    banked: Option<u32>,
    /// How each other entrant was last reached during it.
    paths: BTreeMap<PlayerId, &'static str>,
    /// Whether the player has gone from its results back to the lobby.
    dismissed: bool,
    /// A course that the room is to be given, as soon as there is one.
    brought: Option<Arc<CourseDesign>>,
    desync_report: Option<String>,
    ticks_deserted: u32,
    /// Whether a newer game has been heard from. It does not end a race that is under way.
    outdated: bool,
    /// Ticks left in which the stranger of a quick match may turn up, until they have.
    stranger_due: Option<u32>,
}

impl Online {
    pub fn open(invite: Invite, privacy: Privacy, profile: Profile, plan: RoomSettings) -> Self {
        let link = Link::open(&invite, privacy, profile, plan);
        Self {
            invite,
            link,
            race: None,
            recorded: None,
            banked: None,
            paths: BTreeMap::new(),
            dismissed: false,
            brought: None,
            desync_report: None,
            ticks_deserted: 0,
            outdated: false,
            stranger_due: None,
        }
    }

    /// Receives, rides the ticks that are due, and sends. Returns how many there were, and what to tell
    /// the player. An error ends the visit.
    pub fn advance(
        &mut self,
        now: f64,
        clock: &mut Clock,
        mut input: impl FnMut() -> Input,
    ) -> Result<(u32, Vec<String>)> {
        let milliseconds = (now * 1000.0) as u64;
        self.link.receive(milliseconds)?;
        let ticks = clock.advance(now, self.heat().map_or(1000, Heat::pace));
        let mut notices = Vec::new();
        if let Some(room) = self.link.room_mut() {
            self.brought.take().iter().for_each(|design| room.add_course(design));
            room.set_hidden(system::is_hidden());
            (0..ticks).for_each(|_| room.tick(input()));
            notices = room.take_notices();
        }
        self.link.send(milliseconds);
        self.follow_race();

        let deserted = !self.link.has_server() && self.stage(0.0).is_none() && self.link.paths().next().is_none();
        self.ticks_deserted = if deserted { self.ticks_deserted + ticks } else { 0 };
        if self.ticks_deserted > SERVER_PATIENCE {
            bail!("Lost the server at {}, and it has not come back.", self.invite.home.name());
        }
        for notice in &notices {
            match notice {
                RoomNotice::Outdated => self.outdated = true,
                RoomNotice::Desync(report) => drop(self.desync_report.get_or_insert_with(|| report.clone())),
                _ => {}
            }
        }
        if self.outdated && self.stage(0.0).is_none() {
            bail!("{}", RoomNotice::Outdated);
        }
        let alone = self.link.paths().next().is_none();
        self.stranger_due = self.stranger_due.filter(|_| alone).map(|left| left.saturating_sub(ticks));
        Ok((ticks, notices.iter().filter(|_| !self.invite.queue).map(RoomNotice::to_string).collect()))
    }

    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    pub fn plan(&self) -> Option<RoomSettings> {
        self.link.room().map(Room::settings).cloned()
    }

    pub fn venue(&self) -> Option<GroundSpec> {
        self.link.room()?.ground()
    }

    /// Has a course at hand, should the plan name it.
    pub fn bring(&mut self, design: Option<Arc<CourseDesign>>) {
        self.brought = design.or(self.brought.take());
    }

    /// Says that this is the room of a quick match.
    pub fn expect_stranger(&mut self) {
        self.stranger_due = Some(STRANGER_PATIENCE);
    }

    /// In a quick match, where to go next: from the queue to the pair's room, or back if nobody comes there.
    pub fn next_room(&self) -> Option<Invite> {
        if self.stranger_due == Some(0) {
            return Some(self.invite.home.queue());
        }
        let room = self.link.room().filter(|_| self.invite.queue)?;
        room.routes().next().map(|(stranger, _)| self.invite.home.room_for([room.id(), stranger]))
    }

    /// The race to show, unless the lobby is what to show.
    pub fn stage(&self, between: f32) -> Option<RaceView<'_>> {
        let heat = self.heat().filter(|_| !self.dismissed)?;
        Some(RaceView::new(heat.start().id.into(), heat.setup(), heat.ground(), heat.shown()?, between))
    }

    pub fn result(&self) -> Option<Outcome> {
        self.link.room()?.outcome()
    }

    /// The replay of the race that has ended, once, as soon as all its inputs are here.
    pub fn take_replay(&mut self) -> Option<Result<Replay, ReplayError>> {
        let hash = Some(self.result()?.race.checksum()).filter(|&hash| Some(hash) != self.recorded)?;
        let replay = Replay::record(self.heat()?.setup().clone(), self.link.room()?.input_log()?.iter());
        self.recorded = Some(hash);
        Some(
            replay.and_then(|(replay, _)| {
                (replay.hash == hash).then_some(replay).ok_or(ReplayError::Untrue("final state"))
            }),
        )
    }

    /// The local rider's coins, once, as soon as their run has ended for certain.
    pub fn take_coins(&mut self) -> Option<u32> {
        let heat = self.heat().filter(|heat| Some(heat.start().id) != self.banked)?;
        let race = heat.confirmed().filter(|race| race.is_over() || self.has_finished())?;
        let coins = race.runs()[heat.seat()].coins();
        self.banked = Some(heat.start().id);
        Some(coins)
    }

    /// Whether leaving now would keep a result, or part of a replay, from somebody.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn is_needed(&self) -> bool {
        !self.heat().is_some_and(Heat::is_settled) || self.link.room().is_some_and(Room::is_serving_blobs)
    }

    pub fn report(&self) -> Option<Report> {
        let (outcome, heat) = (self.result()?, self.heat()?);
        let paths = heat.start().entrants.iter().filter_map(|entrant| self.paths.get(&entrant.id).copied()).collect();
        let net =
            Net { stalled_ticks: heat.stalled_ticks(), desyncs: heat.desyncs(), paths, confirmed: outcome.confirmed };
        Some(Report::new(&outcome.race, heat.setup().riders.iter().map(|entry| entry.name.as_str()), Some(net)))
    }

    /// Whether the local rider has crossed the line in a tick that no rollback can change.
    pub fn has_finished(&self) -> bool {
        self.heat().and_then(|heat| heat.confirmed()?.runs()[heat.seat()].finish()).is_some()
    }

    pub fn heat(&self) -> Option<&Heat> {
        self.link.room()?.heat()
    }

    /// From one bar to three, and a word for it.
    pub fn health(&self) -> (u8, String) {
        let ping = self.link.room().and_then(|room| {
            room.members().iter().filter(|member| member.responding).filter_map(|member| member.ping).max()
        });
        let relayed = if self.paths.values().any(|&path| path == "relay") { " relay" } else { "" };
        match (self.heat().map_or(0, Heat::predicted_ticks), ping) {
            (45.., _) => (1, "waiting".into()),
            (_, None) => (1, "alone".into()),
            (guessed, Some(ping)) => (if guessed > 15 { 2 } else { 3 }, format!("{ping} ms{relayed}")),
        }
    }

    pub fn lobby(&self) -> Lobby {
        let room = self.link.room();
        Lobby {
            invite: self.invite.clone(),
            members: room.map(Room::members).unwrap_or_default(),
            paths: self.link.paths().collect(),
            plan: self.plan(),
            is_host: room.is_some_and(Room::is_host),
            is_ready: room.is_some_and(Room::is_ready),
            has_server: self.link.has_server(),
            confirmed: self.result().is_some_and(|outcome| outcome.confirmed),
            has_report: self.desync_report.is_some(),
        }
    }

    pub fn toggle_ready(&mut self) {
        self.link.room_mut().into_iter().for_each(|room| room.set_ready(!room.is_ready()));
    }

    pub fn return_to_lobby(&mut self) {
        self.dismissed = self.result().is_some();
    }

    pub fn set_profile(&mut self, profile: Profile) {
        self.link.set_profile(profile);
    }

    pub fn change_plan(&mut self, change: impl Fn(&mut RoomSettings)) {
        if let Some(room) = self.link.room_mut() {
            let mut plan = room.settings().clone();
            change(&mut plan);
            room.set_settings(plan);
        }
    }

    /// Gives the player the report of a desync, and says what became of it.
    pub fn hand_over_report(&self) -> String {
        match files::hand_over("powderline-desync.txt", self.desync_report.as_deref().unwrap_or_default().as_bytes()) {
            Ok(place) => format!("The report is in {place}. Please attach it to a bug."),
            Err(error) => format!("The report was not saved: {error:#}."),
        }
    }

    fn follow_race(&mut self) {
        let Some(heat) = self.link.room().and_then(Room::heat) else { return };
        let (start, running) = (heat.start(), self.result().is_none());
        if self.race.as_ref() != Some(start) {
            self.race = Some(start.clone());
            (self.dismissed, self.paths) = (false, BTreeMap::new());
        }
        if running {
            self.dismissed = false;
            self.paths.extend(self.link.paths().filter(|(id, _)| start.seat(*id).is_some()));
        }
    }
}
