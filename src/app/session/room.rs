//! A visit to one room, with or without a window. It joins the room's state to the link that carries its packets.

use super::RoomEntry;
use super::tick_clock::TickClock;
use crate::report::{NetReport, RaceReport};
use anyhow::{Result, bail, ensure};
use powderline_net::{Heat, Millis, PlayerId, Room, RoomNotice, Route};
use powderline_ports::{InternetAccess, Invite, Link, LinkEvent, Network, Privacy, insert_all};
use powderline_sim::replay::{Replay, ReplayError};
use powderline_sim::tuning::ticks;
use powderline_sim::{GroundSpec, Input};
use powderline_view::RaceView;
use std::collections::BTreeMap;
use xxhash_rust::xxh64::xxh64;

/// Alone in a lobby that is in view, the server is looked for for this long.
const SERVER_PATIENCE_TICKS: u32 = ticks(60_000);
/// With more others than this, arrivals are not announced: they would bury the lobby, and all other messages.
const FEW_OTHERS: usize = 3;

pub struct RoomSession {
    invite: Invite,
    link: Box<dyn Link>,
    /// The link's, when that was last taken.
    internet_access: Option<InternetAccess>,
    clock: TickClock,
    /// What the room is opened with, once the server has seated us.
    entry: RoomEntry,
    room: Option<Room>,
    has_server: bool,
    /// Whether anybody else was in the room when we were first seated.
    found_others: bool,
    ticks_deserted: u32,
    /// Whether a newer game has been heard from. It does not end a race that is under way.
    outdated: bool,
    desync_report: Option<String>,
    race: RaceTracking,
}

/// What has been seen of the room's latest race, and taken from it.
#[derive(Default)]
struct RaceTracking {
    id: Option<u32>,
    /// How each other entrant was last reached during it.
    paths: BTreeMap<PlayerId, &'static str>,
    /// The checksum of the final state whose replay has been taken.
    recorded_hash: Option<u64>,
    coins_taken: bool,
}

/// The coins that the local rider took in one race.
pub struct RaceCoins {
    /// The same for this rider in this race after a reload, and for nothing else.
    pub id: u64,
    pub coins: u32,
    pub ground: GroundSpec,
}

impl RoomSession {
    /// Begins to enter a room. Strangers never learn the player's address, and with `hide_address` nobody does.
    pub fn open(network: &mut dyn Network, invite: Invite, hide_address: bool, entry: RoomEntry) -> Self {
        let privacy = if hide_address || invite.is_with_strangers() { Privacy::HideAddress } else { Privacy::Open };
        let link = network.connect(&invite, privacy);
        Self {
            internet_access: link.internet_access(),
            link,
            invite,
            clock: TickClock::new(0.0),
            entry,
            room: None,
            has_server: false,
            found_others: false,
            ticks_deserted: 0,
            outdated: false,
            desync_report: None,
            race: RaceTracking::default(),
        }
    }

    /// Receives, rides the ticks that are due, and sends. Gives what to tell the player. An error ends the visit.
    pub fn advance(&mut self, seconds: f64, hidden: bool, input: &mut dyn FnMut() -> Input) -> Result<Vec<String>> {
        let now = (seconds * 1000.0) as Millis;
        let mut messages = self.receive(now)?;
        let ticks = self.clock.advance(seconds, self.heat().map_or(TickClock::FULL_PACE, Heat::pace));
        let Some(room) = &mut self.room else { return Ok(messages) };
        room.set_hidden(hidden);
        for _ in 0..ticks {
            room.tick(input());
        }
        let packets = room.flush();
        if !self.found_others {
            self.entry.begin_cup(room);
        }
        self.link.send(now, packets, &insert_all(room.routes()));

        for notice in room.take_notices() {
            let is_crowd_noise = matches!(notice, RoomNotice::Arrived(_)) && room.routes().count() > FEW_OTHERS;
            if !is_crowd_noise {
                messages.push(notice.to_string());
            }
            match notice {
                RoomNotice::YouWereRemoved | RoomNotice::Locked => bail!("{notice}"),
                RoomNotice::Outdated => self.outdated = true,
                RoomNotice::Desync(report) if self.desync_report.is_none() => self.desync_report = Some(report),
                _ => {}
            }
        }
        self.track_race();
        self.check_server(hidden, ticks)?;
        Ok(messages)
    }

    /// Fails if the room has a newer game than this. Ask when no race or result would be cut short.
    pub fn ensure_up_to_date(&self) -> Result<()> {
        ensure!(!self.outdated, "{}", RoomNotice::Outdated);
        Ok(())
    }

    pub fn invite(&self) -> &Invite {
        &self.invite
    }

    /// The link to pass on: the one from outside, while the room is open to the internet.
    pub fn invite_link(&self) -> String {
        match &self.internet_access {
            Some(InternetAccess::Open(site)) => Invite { site: site.clone(), ..self.invite.clone() }.link(),
            _ => self.invite.link(),
        }
    }

    /// `None` unless the room's server is inside this game.
    pub fn internet_access(&self) -> Option<&InternetAccess> {
        self.internet_access.as_ref()
    }

    /// Asks the home router for a port, unless that is being done already, or closes the port.
    pub fn open_to_internet(&mut self, open: bool) {
        if !(open && matches!(self.internet_access, Some(InternetAccess::Asking | InternetAccess::Open(_)))) {
            self.link.open_to_internet(open);
            // The same failure again is then news again.
            self.internet_access = Some(InternetAccess::Asking);
        }
    }

    /// How the room stands towards the internet, if that has changed since the last call.
    pub fn take_internet_change(&mut self) -> Option<InternetAccess> {
        let access = self.link.internet_access();
        if access == self.internet_access {
            return None;
        }
        self.internet_access.clone_from(&access);
        access
    }

    /// The room, once the server has seated us.
    pub fn room(&self) -> Option<&Room> {
        self.room.as_ref()
    }

    pub fn room_mut(&mut self) -> Option<&mut Room> {
        self.room.as_mut()
    }

    /// The race under way, or the last one.
    pub fn heat(&self) -> Option<&Heat> {
        self.room()?.heat()
    }

    pub fn has_server(&self) -> bool {
        self.has_server
    }

    /// Whether anybody else was in the room when we were first seated.
    pub fn found_others(&self) -> bool {
        self.found_others
    }

    /// The text for a bug report, if the games have fallen out of step.
    pub fn desync_report(&self) -> Option<&str> {
        self.desync_report.as_deref()
    }

    /// How each peer is reached: `direct`, `turn` or `relay`.
    pub fn paths(&self) -> BTreeMap<PlayerId, &'static str> {
        let path = |(id, route)| match route {
            Route::Relay => (id, "relay"),
            Route::Direct if self.link.uses_turn(id) => (id, "turn"),
            Route::Direct => (id, "direct"),
        };
        insert_all(self.room.iter().flat_map(Room::routes).map(path))
    }

    /// Whether any other rider of the latest race was last reached by the relay.
    pub fn race_is_relayed(&self) -> bool {
        self.race.paths.values().any(|&path| path == "relay")
    }

    /// The latest race at the present moment, unless there is none or we are still rejoining it.
    pub fn view(&self) -> Option<RaceView<'_>> {
        let heat = self.heat()?;
        Some(RaceView::new(heat.start().id.into(), heat.setup(), heat.ground(), heat.shown()?, self.clock.between()))
    }

    /// The local player's seat in the latest race, unless they only watch it.
    pub fn own_seat(&self) -> Option<usize> {
        self.heat()?.seat()
    }

    /// Whether there is a race to be seen that has not ended.
    pub fn is_race_on(&self) -> bool {
        self.view().is_some() && self.room().and_then(Room::outcome).is_none()
    }

    /// Whether the rider in `seat` has crossed the line in a tick that no rollback can change.
    pub fn has_finished(&self, seat: usize) -> bool {
        self.heat().and_then(|heat| heat.confirmed()?.runs()[seat].finish()).is_some()
    }

    /// Whether leaving now would keep a result, or part of a replay, from somebody.
    pub fn is_needed(&self) -> bool {
        !self.heat().is_some_and(Heat::is_settled) || self.room().is_some_and(Room::is_serving_blobs)
    }

    /// The result of the race that has ended.
    pub fn report(&self) -> Option<RaceReport> {
        let outcome = self.room()?.outcome()?;
        let heat = self.heat()?;
        let entrants = heat.start().entrants.iter();
        let net = NetReport {
            stalled_ticks: heat.stalled_ticks(),
            desyncs: heat.desyncs(),
            paths: entrants.filter_map(|entrant| self.race.paths.get(&entrant.id).copied()).collect(),
            confirmed: outcome.confirmed,
        };
        Some(RaceReport { net: Some(net), ..RaceReport::new(heat.setup(), &outcome.race) })
    }

    /// The replay of the race that has ended, once, as soon as all its inputs are here.
    pub fn take_replay(&mut self) -> Option<Result<Replay, ReplayError>> {
        let hash = self.room()?.outcome()?.race.checksum();
        if self.race.recorded_hash == Some(hash) {
            return None;
        }
        let recorded = Replay::record(self.heat()?.setup().clone(), self.room()?.input_log()?.iter());
        self.race.recorded_hash = Some(hash);
        Some(match recorded {
            Ok((replay, _)) if replay.hash == hash => Ok(replay),
            Ok(_) => Err(ReplayError::Untrue("final state")),
            Err(error) => Err(error),
        })
    }

    /// The local rider's coins, once, as soon as their run has ended for certain.
    pub fn take_coins(&mut self) -> Option<RaceCoins> {
        let heat = self.heat().filter(|_| !self.race.coins_taken)?;
        let seat = self.own_seat()?;
        let race = heat.confirmed().filter(|race| race.is_over() || self.has_finished(seat))?;
        let rider_in_race = format!("{} {} {seat}", self.invite.code, heat.start().id);
        let id = xxh64(rider_in_race.as_bytes(), 0);
        let earnings = RaceCoins { id, coins: race.runs()[seat].coins(), ground: heat.setup().ground.clone() };
        self.race.coins_taken = true;
        Some(earnings)
    }

    /// Gives the room all that has arrived, and returns what the server has refused.
    fn receive(&mut self, now: Millis) -> Result<Vec<String>> {
        let mut refusals = Vec::new();
        if let Some(room) = &mut self.room {
            room.set_time(now);
        }
        for event in self.link.receive(now)? {
            if let LinkEvent::Seated { id, since, others } = &event
                && self.room.is_none()
            {
                self.found_others = !others.is_empty();
                self.room = Some(self.entry.open_room(*id, *since));
            }
            let Some(room) = &mut self.room else { continue };
            match event {
                LinkEvent::Seated { others, .. } => {
                    self.has_server = true;
                    room.server_connected(others);
                }
                LinkEvent::ServerLost => {
                    self.has_server = false;
                    room.server_lost();
                }
                LinkEvent::PeerJoined(id) => room.peer_seated(id, true),
                LinkEvent::PeerLeft(id) => room.peer_seated(id, false),
                LinkEvent::Packet { from, route, bytes } => room.receive(from, route, &bytes),
                LinkEvent::KeepAliveSent => room.server_asked(),
                LinkEvent::KeepAliveAnswered => room.server_answered(),
                LinkEvent::Refused(refusal) => refusals.push(refusal.to_string()),
            }
        }
        Ok(refusals)
    }

    fn track_race(&mut self) {
        let Some(room) = &self.room else { return };
        let Some(start) = room.heat().map(Heat::start) else { return };
        if self.race.id != Some(start.id) {
            self.race = RaceTracking { id: Some(start.id), ..RaceTracking::default() };
        }
        if room.outcome().is_none() {
            let paths = self.paths();
            self.race.paths.extend(paths.into_iter().filter(|&(id, _)| start.seat(id).is_some()));
        }
    }

    /// A phone cuts the network of a tab behind another app, so time out of view is not held against the server.
    fn check_server(&mut self, hidden: bool, ticks: u32) -> Result<()> {
        let is_alone = self.room().is_some_and(|room| room.routes().next().is_none());
        let is_deserted = !self.has_server && !hidden && is_alone && self.heat().is_none();
        self.ticks_deserted = if is_deserted { self.ticks_deserted + ticks } else { 0 };
        if self.ticks_deserted > SERVER_PATIENCE_TICKS {
            bail!("Lost the server at {}, and it has not come back.", self.invite.site.name());
        }
        Ok(())
    }
}
