//! One player's side of a room: its state, what the app may ask and tell it, and the order of an update.

mod countdown;
mod deliveries;
mod emotes;
mod hosting;
mod memory;
mod packets;
mod peers;
mod reload_grace;
mod scoring;
mod sending;
mod starting;
mod watching;

pub use countdown::COUNTDOWN_SECONDS;
pub use emotes::{EmoteSignal, Emoted};
pub use memory::RoomMemory;
pub use scoring::CupProgress;

use crate::blob_transfer::BlobTransfer;
use crate::course_cache::CourseCache;
use crate::heat::ServerStatus;
use crate::replica::Replica;
use crate::wire::BlobRequest;
use crate::{
    FAILURE_TIMEOUT, GroundId, Heat, Millis, Outcome, PlayerId, Presence, Profile, RoomNotice, RoomSettings, Route,
};
use countdown::Countdown;
use emotes::EmoteInbox;
use peers::Peer;
use powderline_sim::course::CourseDesign;
use powderline_sim::replay::InputLog;
use powderline_sim::{GroundSpec, Input, Rng};
use reload_grace::ReloadGrace;
use sending::{RESEND_INTERVAL, Uplink};
use std::collections::BTreeMap;

/// A longer gap between two updates is this game's own pause, and is not held against the others.
const LONGEST_STEP: Millis = 250;
/// In a room of three or more, nobody waits for a player who has been hidden or silent for this long.
const AWAY_AFTER: Millis = 30_000;
/// A room's time begins here, so that whatever was "last sent" at time 0 is due at once.
const START_TIME: Millis = RESEND_INTERVAL;

/// A room, from the moment that the server has given us a seat in it.
///
/// Each update calls [`set_time`](Self::set_time), then [`receive`](Self::receive) and [`tick`](Self::tick) as often
/// as is due, and last [`flush`](Self::flush).
pub struct Room {
    id: PlayerId,
    /// The number of the last packet that we sent.
    sequence: u32,
    uplink: Uplink,
    rng: Rng,
    presence: Presence,
    /// The presence that the others are being told of, and when they last had cause to hear it afresh.
    announced: Presence,
    announced_at: Millis,
    hidden_since: Option<Millis>,
    /// Until then, what we know of the others' readiness may be from before a race that they began without us.
    stale_until: Millis,

    peers: BTreeMap<PlayerId, Peer>,
    server: ServerStatus,
    has_been_seated: bool,
    keep_alive_sent_at: Millis,

    heat: Option<Heat>,
    /// The id of the last race in which we had a seat.
    ridden_race: Option<u32>,
    /// The ground of a race that we cannot enter until its course has come.
    awaited_ground: Option<GroundId>,
    /// The id of the last race whose result was kept.
    tallied_race: Option<u32>,
    blobs: BlobTransfer,
    /// What we are fetching, and since when.
    blob_request: Option<BlobRequest>,
    blob_requested_at: Millis,
    courses: CourseCache,

    replica: Replica,
    /// The room as it was before a reload, until we have opened it again.
    recalled: Option<RoomMemory>,
    /// Since when we have been standing in for an absent host.
    standing_in_since: Millis,
    countdown: Countdown,
    reload_grace: ReloadGrace,
    emotes: EmoteInbox,

    notices: Vec<RoomNotice>,
    /// Time as this game has lived it, with its pauses cut out.
    now: Millis,
    /// The time that we were last given.
    clock: Option<Millis>,
}

/// Bytes for one peer or, by the relay alone, for several.
#[derive(Clone, Debug)]
pub struct Outgoing {
    /// For whom.
    pub to: Vec<PlayerId>,
    /// Every route that they should take. One that is closed is simply skipped.
    pub routes: &'static [Route],
    /// A packet.
    pub bytes: Vec<u8>,
}

impl Room {
    /// `since` is the server's clock at our arrival, which also tells this visit from an earlier one.
    pub fn new(id: PlayerId, since: u64, profile: Profile, settings: RoomSettings) -> Self {
        let mut rng = Rng::new(id.0 ^ since);
        let presence = Presence {
            profile,
            since,
            settings: settings.without_false_word(),
            has_ground: false,
            ticket: rng.roll() as u32,
            ready: false,
            racing: false,
            hidden: false,
            away: false,
            spectating: false,
            manifest: None,
            countdown: None,
            emote: EmoteSignal::default(),
        };
        Self {
            id,
            sequence: 0,
            uplink: Uplink::default(),
            rng,
            announced: presence.clone(),
            announced_at: START_TIME,
            presence,
            hidden_since: None,
            stale_until: 0,
            peers: BTreeMap::new(),
            server: ServerStatus::default(),
            has_been_seated: false,
            keep_alive_sent_at: 0,
            heat: None,
            ridden_race: None,
            awaited_ground: None,
            tallied_race: None,
            blobs: BlobTransfer::default(),
            blob_request: None,
            blob_requested_at: 0,
            courses: CourseCache::default(),
            replica: Replica::default(),
            recalled: None,
            standing_in_since: START_TIME,
            countdown: Countdown::default(),
            reload_grace: ReloadGrace::default(),
            emotes: EmoteInbox::default(),
            notices: Vec::new(),
            now: START_TIME,
            clock: None,
        }
    }

    /// The local player.
    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// What the next race will be run on.
    pub fn settings(&self) -> &RoomSettings {
        &self.presence.settings
    }

    /// Its ground, unless that is a course which has not come, or has failed its checks.
    pub fn ground(&self) -> Option<GroundSpec> {
        self.settings().ground_spec(|id| self.courses.get(id))
    }

    /// Whether the local player is ready for it.
    pub fn is_ready(&self) -> bool {
        self.presence.ready
    }

    /// The race under way, or the last one, whether the local player rides it or watches.
    pub fn heat(&self) -> Option<&Heat> {
        self.heat.as_ref()
    }

    /// The same, for [`Heat::corrupt`].
    #[cfg(feature = "test-support")]
    pub fn heat_mut(&mut self) -> Option<&mut Heat> {
        self.heat.as_mut()
    }

    /// How that race ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.heat.as_ref()?.outcome(self.now)
    }

    /// Its confirmed inputs from tick 0, once we have caught up with it.
    pub fn input_log(&self) -> Option<InputLog> {
        self.heat.as_ref()?.input_log()
    }

    /// What has happened since the last call.
    pub fn take_notices(&mut self) -> Vec<RoomNotice> {
        std::mem::take(&mut self.notices)
    }

    /// Changes the settings, if the local player is the host. Every guest who was ready must then say so again.
    pub fn set_settings(&mut self, settings: RoomSettings) {
        if self.is_host() {
            self.presence.settings = self.with_cup_event(settings).without_false_word();
        }
    }

    /// Has a course at hand for this game and the others, should the settings name it.
    pub fn add_course(&mut self, design: &CourseDesign) {
        self.blobs.put(design.pack());
    }

    /// Changes how the local player appears, from the next race on.
    pub fn set_profile(&mut self, profile: Profile) {
        self.presence.profile = profile;
    }

    /// Says whether the local player is ready for a race with the present [`settings`](Self::settings). It has no
    /// effect during a race, for a spectator, or once the host's countdown is at zero.
    pub fn set_ready(&mut self, ready: bool) {
        if !self.is_entry_closed() {
            self.presence.ready = ready && !self.is_racing() && !self.presence.spectating;
        }
    }

    /// Whether the local player has chosen to watch.
    pub fn is_spectating(&self) -> bool {
        self.presence.spectating
    }

    /// Says whether the local player only watches, from the next race on.
    pub fn set_spectating(&mut self, spectating: bool) {
        self.presence.spectating = spectating;
        self.presence.ready &= !spectating;
    }

    /// Says whether the local player's page is out of sight. Their readiness stands, and a race under way goes on.
    pub fn set_hidden(&mut self, hidden: bool) {
        self.presence.hidden = hidden;
        if hidden {
            self.hidden_since.get_or_insert(self.now);
        } else {
            self.hidden_since = None;
        }
    }

    /// Sets the time. Call it first in each update.
    pub fn set_time(&mut self, clock: Millis) {
        let gap = clock.saturating_sub(self.clock.unwrap_or(clock));
        self.clock = Some(clock);
        self.now += gap.min(LONGEST_STEP);
        if gap > FAILURE_TIMEOUT {
            if let Some(heat) = &mut self.heat {
                heat.note_freeze();
            }
            // If we froze while hidden, the others may have been waiting only for us, and have since given up.
            if self.announced.hidden {
                self.distrust_readiness();
            }
        }
    }

    /// Rides one tick of the race, if there is one.
    pub fn tick(&mut self, input: Input) {
        if let Some(heat) = &mut self.heat {
            heat.tick(input);
        }
    }

    /// Acts on all that has been received, and gives the packets that are due. Call it last in each update.
    pub fn flush(&mut self) -> Vec<Outgoing> {
        self.forget_departed_peers();
        self.update_heat();
        self.keep_result();
        self.update_replica();
        self.presence.racing = self.is_racing();
        self.presence.away = self.hidden_since.is_some_and(|since| self.now - since > AWAY_AFTER);
        self.adopt_hosts_settings();
        self.fetch_what_is_missing();
        self.update_countdown();
        self.start_race_if_agreed();
        self.write_packets()
    }

    fn is_racing(&self) -> bool {
        self.heat.as_ref().is_some_and(|heat| heat.seat().is_some() && !heat.has_ended(self.now))
    }

    fn update_heat(&mut self) {
        if self.heat.as_ref().is_some_and(|heat| heat.is_abandoned(self.now)) {
            self.heat = None;
        }
        let Some(heat) = &mut self.heat else { return };
        let seated_peers = self.peers.iter().filter(|(_, peer)| peer.seated);
        self.server.seated = seated_peers.filter_map(|(&id, _)| heat.start().seat(id)).collect();
        heat.update(self.server, self.now, &mut self.notices);
    }

    /// Asks for the news of the room, or else for the course that is needed.
    fn fetch_what_is_missing(&mut self) {
        let nobody_is_racing =
            self.peers.values().all(|peer| peer.presence.as_ref().is_some_and(|presence| !presence.racing));
        if self.is_racing() || self.is_watching() || nobody_is_racing {
            self.awaited_ground = None;
        }
        let ground = self.awaited_ground.unwrap_or(self.presence.settings.ground);
        let missing_course = self.courses.load(ground, &self.blobs, &mut self.notices);
        self.blobs.set_wanted(self.replica.wanted(self.now).or(missing_course));
        let request = self.blobs.request();
        if request.is_some() && request != self.blob_request {
            self.blob_requested_at = self.now;
        }
        self.blob_request = request;
        self.presence.has_ground = self.ground().is_some();
    }
}
