//! One online race, as the local player takes part in it: riding it, or watching.
//!
//! `racer` is a player with a seat, and `spectator` is one without. One who comes back after a reload is the second
//! until their log has caught up, and then the first.

mod audit;
mod membership;
mod quorum;
mod racer;
mod result;
mod roster_choice;
mod spectator;
mod view_change;

pub(crate) use membership::ServerStatus;
pub use result::Outcome;

use crate::log::{ConfirmedLog, answer_request};
use crate::seats::Seats;
use crate::wire::{LogExcerpt, LogRequest, NewEpoch, RaceMessage};
use crate::{Millis, PlayerId, RaceStart, RoomNotice};
use powderline_sim::replay::InputLog;
use powderline_sim::{BuiltGround, Ground, GroundSpec, Input, Name, Race, RaceSetup};
use racer::Racer;
use spectator::Spectator;

/// A race between peers.
pub struct Heat {
    record: RaceRecord,
    role: Role,
    entry: Entry,
    entered_at: Millis,
    /// When the log was last seen not to have reached the end of the race.
    unfinished_at: Millis,
}

/// What riders and spectators alike know of a race.
struct RaceRecord {
    start: RaceStart,
    setup: RaceSetup,
    built_ground: BuiltGround,
    log: ConfirmedLog,
}

enum Role {
    Riding(Box<Racer>),
    Watching(Box<Spectator>),
}

/// How the local player comes into a race.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    AtStart {
        seat: usize,
    },
    /// The race is under way, and its log must come from the others.
    Rejoining {
        seat: usize,
        /// Random, so that it is unlikely to match a vote from before the reload.
        vote_id: u16,
    },
    Watching {
        /// Random, so that spectators ask different riders first.
        first_source: usize,
    },
}

impl Heat {
    pub(crate) fn new(start: RaceStart, ground: GroundSpec, entry: Entry, now: Millis) -> Self {
        let profiles = start.entrants.iter().map(|entrant| &entrant.profile);
        let setup = start.settings.race_setup(ground, profiles, entry.seat().unwrap_or(0));
        let built_ground = setup.build_ground();
        let log = ConfirmedLog::new(setup.start(&built_ground), start.entrants.len());
        let record = RaceRecord { start, setup, built_ground, log };
        let role = match entry {
            Entry::AtStart { seat } => Role::Riding(Box::new(Racer::at_start(&record, seat, now))),
            Entry::Rejoining { seat, .. } => Role::Watching(Box::new(Spectator::new(seat, now))),
            Entry::Watching { first_source } => Role::Watching(Box::new(Spectator::new(first_source, now))),
        };
        Self { record, role, entry, entered_at: now, unfinished_at: now }
    }

    /// Who is racing, and on what.
    pub fn start(&self) -> &RaceStart {
        &self.record.start
    }

    /// Everybody in it, bots too. A spectator sees it from the first seat's side.
    pub fn setup(&self) -> &RaceSetup {
        &self.record.setup
    }

    /// What it is ridden on.
    pub fn ground(&self) -> &dyn Ground {
        self.record.ground()
    }

    /// The local player's seat; `None` for a spectator.
    pub fn seat(&self) -> Option<usize> {
        self.entry.seat()
    }

    /// The previous and the present tick, as best we know them; `None` until a race under way has been caught up with.
    pub fn shown(&self) -> Option<&[Race; 2]> {
        match &self.role {
            Role::Riding(racer) => racer.shown(),
            Role::Watching(spectator) => spectator.shown().filter(|_| self.seat().is_none()),
        }
    }

    /// The last state that no rollback can change, or for a spectator the last that a rider has passed on. A split
    /// that heals still may change it: see [`Outcome::confirmed`].
    pub fn confirmed(&self) -> Option<&Race> {
        self.shown().map(|_| self.record.log.latest())
    }

    /// Ticks in which the picture had to wait for the others.
    pub fn stalled_ticks(&self) -> u32 {
        match &self.role {
            Role::Riding(racer) => racer.stalled_ticks,
            Role::Watching(spectator) => spectator.stalled_ticks,
        }
    }

    /// How often the peers have been found to disagree.
    pub fn desyncs(&self) -> u32 {
        self.racer().map_or(0, |racer| racer.desyncs)
    }

    /// How many ticks of what is shown are guesses.
    pub fn predicted_ticks(&self) -> u32 {
        self.shown().map_or(0, |[_, race]| race.tick().saturating_sub(self.record.log.latest().tick()))
    }

    /// The speed at which to run the clock, in thousandths.
    pub fn pace(&self) -> u32 {
        match &self.role {
            Role::Riding(racer) => racer.pace(),
            Role::Watching(spectator) => spectator.pace(&self.record.log),
        }
    }

    /// Changes this peer's present state behind the others' backs, to test that it is noticed.
    #[cfg(feature = "test-support")]
    pub fn corrupt(&mut self, change: impl FnOnce(&mut Race)) {
        if let Role::Riding(racer) = &mut self.role
            && let Some(session) = &mut racer.session
        {
            session.corrupt(change);
        }
    }

    /// Cheats, to test that it is refused: forces a view change, claims the highest rank, and offers a log with each
    /// tick's inputs changed, and then the state to which they lead.
    #[cfg(feature = "test-support")]
    pub fn forge(&mut self, inputs: impl Fn(u32, &mut powderline_sim::Inputs), state: impl FnOnce(&mut Race)) {
        if let Role::Riding(racer) = &mut self.role {
            racer.forge(&mut self.record, inputs, state);
        }
    }

    pub(crate) fn entered_at(&self) -> Millis {
        self.entered_at
    }

    /// Every confirmed input from tick 0.
    pub(crate) fn input_log(&self) -> Option<InputLog> {
        let ticks = self.confirmed()?.tick();
        Some((0..ticks).map(|tick| self.record.log.inputs().at(tick)).collect())
    }

    /// Whether we came to rejoin or to watch, and no rider is left within reach.
    pub(crate) fn is_abandoned(&self, now: Millis) -> bool {
        match &self.role {
            Role::Riding(racer) => racer.cannot_rejoin(now),
            Role::Watching(spectator) => spectator.has_lost_the_riders(now) && self.final_state().is_none(),
        }
    }

    /// This game has been frozen for long enough that the others have ridden on.
    pub(crate) fn note_freeze(&mut self) {
        if let Role::Riding(racer) = &mut self.role {
            racer.kept_running = false;
        }
    }

    /// Moves on by one tick, unless the others are too far behind.
    pub(crate) fn tick(&mut self, input: Input) {
        match &mut self.role {
            Role::Riding(racer) => racer.tick(&mut self.record, input),
            Role::Watching(spectator) => spectator.tick(&self.record),
        }
    }

    /// Takes the newest message from the player in `seat`, and says whether it could be honest.
    pub(crate) fn receive(&mut self, seat: usize, message: &RaceMessage, ping: Option<Millis>, now: Millis) -> bool {
        match &mut self.role {
            Role::Riding(racer) => racer.receive(&self.record, seat, message, ping, now),
            Role::Watching(spectator) => {
                spectator.receive(seat, message.heartbeat, now);
                true
            }
        }
    }

    /// Takes part of the log of the player in `seat`. Excerpts may come in any order.
    pub(crate) fn receive_excerpt(&mut self, seat: usize, excerpt: &LogExcerpt, now: Millis) {
        match &mut self.role {
            Role::Riding(racer) => racer.receive_excerpt(seat, excerpt),
            Role::Watching(spectator) => spectator.receive_excerpt(&mut self.record.log, seat, excerpt, now),
        }
    }

    /// Keeps up with who is in the race, and with whether it has ended.
    pub(crate) fn update(&mut self, server: ServerStatus, now: Millis, notices: &mut Vec<RoomNotice>) {
        match &mut self.role {
            Role::Riding(racer) => racer.update(&mut self.record, server, now, notices),
            Role::Watching(spectator) => {
                spectator.update(&mut self.record, now);
                if let Entry::Rejoining { seat, vote_id } = self.entry
                    && spectator.has_caught_up(&self.record.log)
                {
                    self.role = Role::Riding(Box::new(Racer::rejoining(&self.record, seat, vote_id, now)));
                }
            }
        }
        if self.final_state().is_none() {
            self.unfinished_at = now;
        }
    }

    /// When there was last something that the player in `seat` should hear at once.
    pub(crate) fn news_at(&self, seat: usize) -> Millis {
        self.racer().map_or(0, |racer| racer.news_at(seat))
    }

    /// What every packet says of the race. `receivers` are the seats of those who will get it.
    pub(crate) fn message_for(&self, receivers: Seats) -> RaceMessage {
        let message = RaceMessage { race_id: self.start().id, ..RaceMessage::default() };
        match &self.role {
            Role::Riding(racer) => RaceMessage {
                awaits_log: racer.is_adopting(),
                heartbeat: Some(racer.heartbeat()),
                inputs: racer.session.as_ref().and_then(|session| session.inputs_for(receivers)),
                ..message
            },
            Role::Watching(spectator) => RaceMessage { awaits_log: !spectator.has_result(), ..message },
        }
    }

    /// The epoch that we began, if `seat` has yet to enter it, with the start of what they lack of its log.
    pub(crate) fn new_epoch_for(&self, seat: usize) -> Option<(NewEpoch, Option<LogExcerpt>)> {
        self.racer()?.new_epoch_for(&self.record.log, seat)
    }

    /// A request for more of the log, and the rider to send it to, if one is due. `ping` is the round trip to one.
    pub(crate) fn log_request_if_due(
        &mut self,
        ping: impl Fn(PlayerId) -> Millis,
        now: Millis,
    ) -> Option<(PlayerId, LogRequest)> {
        let id = |seat: usize| self.record.start.entrants[seat].id;
        let ping = |seat: usize| ping(id(seat));
        let (seat, request) = match &mut self.role {
            Role::Riding(racer) => racer.log_request_if_due(ping, now)?,
            Role::Watching(spectator) => spectator.log_request_if_due(&self.record.log, ping, now)?,
        };
        Some((id(seat), request))
    }

    /// What the sender of `request` lacks of our log. Only a rider answers.
    pub(crate) fn answer(&mut self, request: &LogRequest) -> Vec<LogExcerpt> {
        let Role::Riding(racer) = &self.role else { return Vec::new() };
        let Some(guesses) = racer.overdue_inputs(&self.record.log) else { return Vec::new() };
        self.record.log.with_guesses(guesses, |inputs| answer_request(request, inputs))
    }

    fn racer(&self) -> Option<&Racer> {
        match &self.role {
            Role::Riding(racer) => Some(racer),
            Role::Watching(_) => None,
        }
    }
}

impl RaceRecord {
    fn ground(&self) -> &dyn Ground {
        self.built_ground.ground()
    }

    /// The seats of all the race's entrants.
    fn everybody(&self) -> Seats {
        Seats::first(self.start.entrants.len())
    }

    fn name(&self, seat: usize) -> Name {
        self.start.entrants[seat].profile.name.clone()
    }
}

impl Entry {
    fn seat(self) -> Option<usize> {
        match self {
            Self::AtStart { seat } | Self::Rejoining { seat, .. } => Some(seat),
            Self::Watching { .. } => None,
        }
    }
}
