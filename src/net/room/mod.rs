//! One player's whole view of a room: its peers, its lobby and its race.

mod post;

use crate::accord::{Contact, SILENCE};
use crate::lobby::{self, Presence};
use crate::parcels::Parcels;
use crate::peer::Peer;
use crate::slope::{self, Courses, GroundId};
use crate::{Heat, Member, Millis, Outcome, PlayerId, Profile, RaceStart, RoomNotice, RoomSettings, Route};
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::InputLog;
use powderline_sim::{GroundSpec, Input, MAX_RIDERS, Rng};
use std::collections::BTreeMap;

/// A longer gap between two updates is this game's own pause, and is not held against the others.
const LONGEST_STEP: Millis = 250;
/// Somebody who has left the server, and has been silent for this long, has gone.
const GONE: Millis = 700;
/// With no server to ask, a silent peer is given this long to come back.
const GONE_WITHOUT_SERVER: Millis = 20_000;
/// Nobody waits for a player who has been hidden or frozen for this long.
const AWAY: Millis = 30_000;
/// Presence and a start are repeated this often.
const REMINDER: Millis = 500;
/// Peers that are remembered at most: a full room, and as many who have just left it.
const MAX_PEERS: usize = 2 * MAX_RIDERS;

/// Bytes for one peer.
#[derive(Clone, Debug)]
pub struct Outgoing {
    /// For whom.
    pub to: PlayerId,
    /// Every route that they should take. One that is closed is simply skipped.
    pub routes: &'static [Route],
    /// A packet.
    pub bytes: Vec<u8>,
}

/// A room, from the moment that the server has given us a seat in it.
pub struct Room {
    id: PlayerId,
    life: u64,
    sequence: u32,
    dice: Rng,
    presence: Presence,
    /// The presence that the others were last told of, and when it changed.
    announced: (Presence, Millis),
    peers: BTreeMap<PlayerId, Peer>,
    heat: Option<Heat>,
    parcels: Parcels,
    courses: Courses,
    /// The ground of a race that we have a seat in, and cannot enter until its course has come.
    awaited: Option<GroundId>,
    /// The last race whose win was counted.
    tallied: Option<u32>,
    contact: Contact,
    asked_at: Millis,
    hidden_since: Option<Millis>,
    notices: Vec<RoomNotice>,
    /// Time as this game has lived it, with its pauses cut out.
    now: Millis,
    clock: Option<Millis>,
}

impl Room {
    /// `since` is the server's clock at our arrival, which also tells this visit from an earlier one.
    pub fn new(id: PlayerId, since: u64, profile: Profile, settings: RoomSettings) -> Self {
        let mut dice = Rng::new(id.0 ^ since);
        let ticket = dice.roll() as u32;
        let presence = Presence {
            profile,
            since,
            settings: settings.checked(),
            has_ground: false,
            ticket,
            ready: false,
            racing: false,
            hidden: false,
            away: false,
            wins: 0,
        };
        Self {
            id,
            life: since,
            sequence: 0,
            dice,
            announced: (presence.clone(), REMINDER),
            presence,
            peers: BTreeMap::new(),
            heat: None,
            parcels: Parcels::default(),
            courses: Courses::default(),
            awaited: None,
            tallied: None,
            contact: Contact::default(),
            asked_at: 0,
            hidden_since: None,
            notices: Vec::new(),
            now: REMINDER,
            clock: None,
        }
    }

    /// The local player.
    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// Everybody in the room, the local player too, in order of arrival.
    pub fn members(&self) -> Vec<Member> {
        let others = self.peers.iter().filter_map(|(&id, peer)| {
            let mut presence = peer.presence.clone()?;
            let responding = peer.silence(self.now) < SILENCE;
            presence.away |= peer.silence(self.now) > AWAY;
            presence.ready &= responding;
            Some(Member { id, presence, responding, route: Some(peer.route(self.now)), ping: peer.ping })
        });
        let own = Member { id: self.id, presence: self.presence.clone(), responding: true, route: None, ping: None };
        let mut members: Vec<Member> = others.chain([own]).collect();
        lobby::arrange(&mut members);
        members
    }

    /// Everybody to whom packets may be sent, with the route in use.
    pub fn routes(&self) -> impl Iterator<Item = (PlayerId, Route)> {
        self.peers.iter().map(|(&id, peer)| (id, peer.route(self.now)))
    }

    /// Whether the local player chooses the settings: the first in, of those who are responding.
    pub fn is_host(&self) -> bool {
        self.members().iter().find(|member| member.responding).is_some_and(|host| host.id == self.id)
    }

    /// What the next race will be run on.
    pub fn settings(&self) -> &RoomSettings {
        &self.presence.settings
    }

    /// Its ground, unless that is a course which has not come, or has failed its checks.
    pub fn ground(&self) -> Option<GroundSpec> {
        self.settings().ground_spec(|name| self.courses.get(name))
    }

    /// Whether the local player is ready for it.
    pub fn is_ready(&self) -> bool {
        self.presence.ready
    }

    /// The race under way, or the last one.
    pub fn heat(&self) -> Option<&Heat> {
        self.heat.as_ref()
    }

    /// The same, for [`Heat::corrupt`].
    pub fn heat_mut(&mut self) -> Option<&mut Heat> {
        self.heat.as_mut()
    }

    /// How that race ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.heat.as_ref()?.outcome(self.now)
    }

    /// Its confirmed inputs from tick 0, unless some that were ridden without us have still to be fetched.
    pub fn input_log(&self) -> Option<InputLog> {
        self.heat.as_ref()?.input_log(&self.parcels)
    }

    /// Whether somebody is fetching something from us.
    pub fn is_serving_blobs(&self) -> bool {
        self.peers.values().any(|peer| peer.request.is_some() || self.now - peer.piece_sent_at < REMINDER)
    }

    /// What has happened since the last call.
    pub fn take_notices(&mut self) -> Vec<RoomNotice> {
        std::mem::take(&mut self.notices)
    }

    /// Changes the settings. Only the host's stands.
    pub fn set_settings(&mut self, settings: RoomSettings) {
        self.presence.settings = settings.checked();
    }

    /// Has a course at hand for this game and the others, should the settings name it.
    pub fn add_course(&mut self, design: &CourseDesign) {
        self.parcels.put(slope::pack(design));
    }

    /// Changes how the local player appears, from the next race on.
    pub fn set_profile(&mut self, profile: Profile) {
        self.presence.profile = profile;
    }

    /// Says whether the local player is ready. It has no effect during a race.
    pub fn set_ready(&mut self, ready: bool) {
        self.presence.ready = ready && !self.is_racing();
    }

    /// Says whether the local player can see the game.
    pub fn set_hidden(&mut self, hidden: bool) {
        self.presence.hidden = hidden;
        self.hidden_since = hidden.then(|| self.hidden_since.unwrap_or(self.now));
    }

    /// The server has seated us, for the first time or again, with these others.
    pub fn server_connected(&mut self, others: impl IntoIterator<Item = PlayerId>) {
        self.contact.connected_at = Some(self.now);
        self.peers.values_mut().for_each(|peer| peer.seated = false);
        others.into_iter().for_each(|id| self.peer_seated(id, true));
    }

    /// The connection to the server has ended.
    pub fn server_lost(&mut self) {
        self.contact.connected_at = None;
    }

    /// The server has been sent a keep-alive. Send another only when this one is answered.
    pub fn server_asked(&mut self) {
        self.asked_at = self.now;
    }

    /// The server has answered that keep-alive.
    pub fn server_answered(&mut self) {
        self.contact.answered = self.asked_at;
    }

    /// The server says that somebody has come, or gone.
    pub fn peer_seated(&mut self, id: PlayerId, seated: bool) {
        if seated && id != self.id && self.peers.len() < MAX_PEERS {
            self.peers.entry(id).or_insert_with(|| Peer::announced(self.now));
        }
        self.peers.entry(id).and_modify(|peer| peer.seated = seated);
    }

    /// Sets the time. Call it first in each update.
    pub fn set_time(&mut self, clock: Millis) {
        let gap = self.clock.replace(clock).map_or(0, |before| clock.saturating_sub(before));
        self.now += gap.min(LONGEST_STEP);
        self.heat.iter_mut().filter(|_| gap > SILENCE).for_each(Heat::overslept);
    }

    /// Rides one tick of the race, if there is one.
    pub fn tick(&mut self, input: Input) {
        self.heat.iter_mut().for_each(|heat| heat.tick(input));
    }

    /// Acts on all that has been received, and gives the packets that are due. Call it last in each update.
    pub fn flush(&mut self) -> Vec<Outgoing> {
        self.forget_the_departed();
        self.review_race();
        self.review_lobby();
        if self.presence != self.announced.0 {
            self.announced = (self.presence.clone(), self.now);
        }
        let peers: Vec<PlayerId> = self.peers.keys().copied().collect();
        peers.into_iter().filter_map(|id| self.write(id)).collect()
    }

    fn is_racing(&self) -> bool {
        self.heat.is_some() && self.outcome().is_none()
    }

    /// Enters a race for which we were ready, or one that we were in before a reload.
    fn join(&mut self, start: RaceStart) {
        let Some(seat) = start.seat(self.id) else { return };
        let called = start.entrants[seat].ticket == self.presence.ticket && !self.is_racing();
        if called || self.heat.is_none() {
            let Some(ground) = start.settings.ground_spec(|name| self.courses.get(name)) else {
                return self.awaited = Some(start.settings.ground);
            };
            let rejoin = (!called).then(|| self.dice.roll() as u16);
            self.presence = Presence {
                ticket: self.dice.roll() as u32,
                ready: false,
                racing: true,
                settings: start.settings.clone(),
                ..self.presence.clone()
            };
            self.heat = Some(Heat::new(start, ground, seat, rejoin, self.now));
        }
    }

    fn forget_the_departed(&mut self) {
        let server = self.contact.connected_at;
        self.peers.retain(|_, peer| {
            let gone = match server {
                // After a restart of the server, the others need a moment to find it again too.
                Some(since) => {
                    !peer.seated
                        && peer.silence(self.now) > GONE
                        && (peer.presence.is_none() || self.now - since > SILENCE)
                }
                None => peer.silence(self.now) > GONE_WITHOUT_SERVER,
            };
            self.notices
                .extend(peer.presence.take_if(|_| gone).map(|presence| RoomNotice::Left(presence.profile.name)));
            !gone
        });
    }

    fn review_race(&mut self) {
        self.heat.take_if(|heat| heat.is_deserted(self.now));
        let Some(heat) = &mut self.heat else { return };
        let seated = |&seat: &usize| self.peers.get(&heat.start().entrants[seat].id).is_some_and(|peer| peer.seated);
        self.contact.seated = (0..heat.start().entrants.len()).filter(seated).collect();
        heat.review(self.contact, self.now, &mut self.parcels, &mut self.notices);
        let (id, seat) = (heat.start().id, heat.seat());
        if let Some(outcome) = self.outcome().filter(|outcome| outcome.confirmed && self.tallied != Some(id)) {
            self.tallied = Some(id);
            self.presence.wins = self.presence.wins.saturating_add((outcome.race.standings()[0] == seat).into());
        }
    }

    /// Asks for the course that is needed, or else for the next part of the replay.
    fn fetch(&mut self) {
        self.awaited.take_if(|_| {
            self.heat.is_some()
                || self.peers.values().all(|peer| peer.presence.as_ref().is_some_and(|other| !other.racing))
        });
        let course =
            self.courses.need(self.awaited.unwrap_or(self.presence.settings.ground), &self.parcels, &mut self.notices);
        self.parcels.want(course.or_else(|| self.heat.as_ref()?.missing(&self.parcels)));
        self.presence.has_ground = self.ground().is_some();
    }

    fn review_lobby(&mut self) {
        self.presence.racing = self.is_racing();
        self.presence.away = self.hidden_since.is_some_and(|since| self.now - since > AWAY);
        let mut members = self.members();
        let Some(host) = members.iter().position(|member| member.responding) else { return };
        self.presence.settings = members[host].presence.settings.clone().checked();
        self.fetch();
        members
            .iter_mut()
            .filter(|member| member.id == self.id)
            .for_each(|own| own.presence.has_ground = self.presence.has_ground);
        let arriving = |peer: &Peer| peer.presence.is_none() && !peer.foreign && peer.silence(self.now) < SILENCE;
        // The race is called by the first of those who will be in it, so that an absent host holds nobody up.
        let caller = members.iter().find(|member| member.presence.ready).is_some_and(|caller| caller.id == self.id);
        if caller && !self.peers.values().any(arriving) {
            members[0].presence.settings = self.presence.settings.clone();
            if let Some(start) = RaceStart::called(&members, self.dice.roll() as u32) {
                self.join(start);
            }
        }
    }
}
