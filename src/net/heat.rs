//! One online race from one seat, across all its epochs.

use crate::accord::{Accord, Contact, SILENCE};
use crate::history::{self, History};
use crate::parcels::Parcels;
use crate::seats::Seats;
use crate::timeline::{Timeline, WINDOW};
use crate::wire::{Beacon, Ending, Opening, Racing, Rank};
use crate::{Millis, RaceStart, RoomNotice};
use powderline_sim::RaceSetup;
use powderline_sim::replay::InputLog;
use powderline_sim::{BuiltGround, Ground, GroundSpec, Input, MAX_RIDERS, RULES_ID, Race};
use std::collections::VecDeque;

/// The local rider may get this many ticks past the last confirmed one. Beyond GGRS's window we predict
/// by ourselves, which carries a race over a change of epoch without a stall.
const OVERRUN: u32 = 75;
/// Our own inputs are kept for this many ticks, to be replayed into the next epoch.
const OWN_INPUTS: usize = 2 * OVERRUN as usize;
/// How often an opening is repeated to somebody who has not entered it.
const OPENING_GAP: Millis = 100;
/// A finished race waits this long for its result to be confirmed before showing it as it is.
const CONFIRMATION_WAIT: Millis = 2 * SILENCE;

const _: () = assert!(OVERRUN > WINDOW);

/// A race between peers.
pub struct Heat {
    start: RaceStart,
    seat: usize,
    setup: RaceSetup,
    place: BuiltGround,
    accord: Accord,
    /// `None` while rejoining.
    timeline: Option<Timeline>,
    /// The tick at which the timeline began.
    first_tick: u32,
    /// The inputs before that tick, and those that led to the state that we offer.
    history: History,
    offered_history: History,
    /// Our latest inputs, up to the timeline's head.
    own_inputs: VecDeque<Input>,
    shown: [Race; 2],
    /// The state that we offer, for as long as we are pledged.
    offered: Option<Race>,
    /// The present epoch, if we opened it, and when each seat was last sent it.
    opening: Option<(Opening, [Millis; MAX_RIDERS])>,
    ending: Option<Ending>,
    /// Whether we have ever vouched for an ending.
    vouched: bool,
    /// When the confirmed state was first seen to be over, or else when the heat began.
    waiting_since: Millis,
    awake: bool,
    overruled: bool,
    stalled_ticks: u32,
    desyncs: u32,
}

/// How a race ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Its final state.
    pub race: Race,
    /// False when players out of reach may have ridden to another result.
    pub confirmed: bool,
}

impl Heat {
    /// With `rejoin`, the race is under way and its state must come from the others. That number must
    /// be random.
    pub(crate) fn new(start: RaceStart, ground: GroundSpec, seat: usize, rejoin: Option<u16>, now: Millis) -> Self {
        let (place, players) = (ground.build(start.settings.seed), start.entrants.len());
        let setup = start.settings.race_setup(ground, start.entrants.iter().map(|entrant| &entrant.profile), seat);
        let (race, everybody) = (setup.start(&place), (0..players).collect());
        Self {
            accord: rejoin.map_or(Accord::founding(start.id, seat, everybody, now), |serial| {
                Accord::rejoining(seat, everybody, serial)
            }),
            timeline: rejoin.is_none().then(|| Timeline::new(race, seat, everybody, players)),
            start,
            seat,
            setup,
            place,
            first_tick: 0,
            history: None,
            offered_history: None,
            own_inputs: VecDeque::new(),
            shown: [race; 2],
            offered: None,
            opening: None,
            ending: None,
            vouched: false,
            waiting_since: now,
            awake: true,
            overruled: false,
            stalled_ticks: 0,
            desyncs: 0,
        }
    }

    /// Who is racing, and on what.
    pub fn start(&self) -> &RaceStart {
        &self.start
    }

    /// Everybody in it, bots too.
    pub fn setup(&self) -> &RaceSetup {
        &self.setup
    }

    /// What it is ridden on.
    pub fn ground(&self) -> &dyn Ground {
        self.place.ground()
    }

    /// The local player's seat.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The previous and the present tick, as best we know them; `None` while rejoining.
    pub fn shown(&self) -> Option<&[Race; 2]> {
        self.timeline.as_ref().map(|_| &self.shown)
    }

    /// The last state that no rollback can change.
    pub fn confirmed(&self) -> Option<&Race> {
        self.offered.as_ref().or(self.timeline.as_ref().map(|timeline| timeline.ledger.latest()))
    }

    /// Ticks in which the local rider had to wait for the others.
    pub fn stalled_ticks(&self) -> u32 {
        self.stalled_ticks
    }

    /// How often the peers have been found to disagree.
    pub fn desyncs(&self) -> u32 {
        self.desyncs
    }

    /// How many ticks of what is shown are guesses.
    pub fn predicted_ticks(&self) -> u32 {
        self.confirmed().map_or(0, |race| self.shown[1].tick().saturating_sub(race.tick()))
    }

    /// The speed at which to run the clock, in thousandths. A peer that is ahead slows, and one that is
    /// behind all the others hurries, so that everybody predicts equally far.
    pub fn pace(&self) -> u32 {
        let ahead = self.timeline.as_ref().map_or(0, Timeline::frames_ahead);
        let limit = if ahead.abs() > 15 { 100 } else { 40 };
        (1000 - ((ahead.abs() - 1).max(0) * 10).min(limit) * ahead.signum()) as u32
    }

    /// Whether the local player crossed the line while out of touch with the others, and that run has given way to
    /// the race that the others rode, in which a bot stood in.
    pub fn was_overruled(&self) -> bool {
        self.overruled
    }

    /// Whether the others have all that they need from us to finish.
    pub fn is_settled(&self) -> bool {
        let roster = self.accord.epoch().map(|epoch| epoch.roster).unwrap_or_default();
        let confirmed = |ending: Option<Ending>| ending.is_some_and(|ending| ending.confirmed);
        confirmed(self.ending) && self.accord.beacons(roster).all(|beacon| confirmed(beacon.ending))
    }

    /// Changes this peer's present state behind the others' backs, to test that it is noticed.
    pub fn corrupt(&mut self, change: impl FnOnce(&mut Race)) {
        if let Some(timeline) = &mut self.timeline {
            timeline.corrupt(change);
        }
    }

    pub(crate) fn outcome(&self, now: Millis) -> Option<Outcome> {
        let race = *self.confirmed().filter(|race| race.is_over())?;
        let confirmed = self.ending.is_some_and(|ending| ending.confirmed);
        (confirmed || now - self.waiting_since >= CONFIRMATION_WAIT).then_some(Outcome { race, confirmed })
    }

    /// The next parcel that the replay needs.
    pub(crate) fn missing(&self, parcels: &Parcels) -> Option<u64> {
        history::missing(self.history, parcels)
    }

    /// Every confirmed input from tick 0, once those that were ridden without us have been fetched.
    pub(crate) fn input_log(&self, parcels: &Parcels) -> Option<InputLog> {
        history::whole(self.history, &self.timeline.as_ref()?.ledger.tape, parcels)
    }

    /// Whether we came to rejoin, and nobody is left to let us in.
    pub(crate) fn is_deserted(&self, now: Millis) -> bool {
        self.timeline.is_none() && !self.accord.hears_a_rider() && now - self.waiting_since > SILENCE
    }

    /// This game has been frozen for long enough that the others have ridden on.
    pub(crate) fn overslept(&mut self) {
        self.awake = false;
    }

    /// Rides one tick, unless the others are too far behind.
    pub(crate) fn tick(&mut self, input: Input) {
        let Some(confirmed) = self.confirmed().filter(|race| !race.is_over()).map(Race::tick) else { return };
        if self.head() - confirmed < OVERRUN {
            self.push(input);
        } else {
            self.stalled_ticks += 1;
        }
        self.advance();
    }

    /// Takes the racing part of a packet, and says whether it could be honest.
    pub(crate) fn receive(&mut self, seat: usize, racing: &Racing, now: Millis, notices: &mut Vec<RoomNotice>) -> bool {
        self.accord.hear(seat, racing.beacon, now);
        if let Some(opening) = racing.opening.as_ref().filter(|opening| self.accord.accepts(opening)) {
            let Some(race) = self.shown[1].restore(&opening.snapshot, self.place.ground()) else { return false };
            self.enter(opening, race, now, notices);
        }
        let ours = self.accord.epoch().is_some_and(|epoch| epoch.id == racing.beacon.epoch && epoch.roster.has(seat));
        match (&mut self.timeline, &racing.inputs) {
            (Some(timeline), Some(run)) if ours => timeline.receive(seat, run),
            _ => true,
        }
    }

    /// Keeps up with who is in the race, and with whether it has ended.
    pub(crate) fn review(
        &mut self,
        contact: Contact,
        now: Millis,
        parcels: &mut Parcels,
        notices: &mut Vec<RoomNotice>,
    ) {
        let desynced = self.find_desync(notices);
        if self.accord.review(contact, desynced, now) {
            self.pledge(parcels);
        }
        if let Some((opening, race)) =
            self.offered.and_then(|race| Some((self.accord.open(&race, self.offered_history, self.head())?, race)))
        {
            self.enter(&opening, race, now, notices);
            self.opening = Some((opening, [0; MAX_RIDERS]));
        }
        if self.confirmed().is_some_and(|race| !race.is_over()) {
            self.waiting_since = now;
        }
        self.vouch();
    }

    /// Whether `seat` should be told something at once.
    pub(crate) fn has_news(&self, seat: usize) -> bool {
        self.timeline.as_ref().is_some_and(|timeline| timeline.has_news(seat))
    }

    pub(crate) fn outgoing(&mut self, seat: usize, now: Millis) -> Racing {
        let member = self.accord.epoch().is_some_and(|epoch| epoch.roster.has(seat));
        let (awaited, head) = (self.accord.awaits_opening(seat), self.head());
        let opening = self.opening.as_mut().filter(|(_, sent)| awaited && now - sent[seat] >= OPENING_GAP).map(
            |(opening, sent)| {
                sent[seat] = now;
                Opening { head, ..opening.clone() }
            },
        );
        Racing {
            race: self.start.id,
            beacon: Beacon { ending: self.ending, ..self.accord.beacon() },
            inputs: self.timeline.as_ref().filter(|_| member).map(|timeline| timeline.outgoing(seat)),
            opening,
        }
    }

    /// The tick up to which we have given inputs.
    fn head(&self) -> u32 {
        self.first_tick + self.timeline.as_ref().map_or(0, Timeline::head)
    }

    fn push(&mut self, input: Input) {
        if self.own_inputs.len() == OWN_INPUTS {
            self.own_inputs.pop_front();
        }
        self.own_inputs.push_back(input);
        self.timeline.iter_mut().for_each(|timeline| timeline.push(input));
    }

    fn advance(&mut self) {
        if let Some(timeline) = &mut self.timeline {
            timeline.advance(self.place.ground());
            self.shown = timeline.newest(self.place.ground());
        }
    }

    /// Whether GGRS's checksums, or the peers' final states, have newly been found to differ.
    fn find_desync(&mut self, notices: &mut Vec<RoomNotice>) -> bool {
        let (Some(timeline), Some(epoch), false) = (&self.timeline, self.accord.epoch(), self.accord.is_pledged())
        else {
            return false;
        };
        let theirs = || {
            self.accord
                .beacons(epoch.roster)
                .filter(|beacon| beacon.epoch == epoch.id)
                .filter_map(|beacon| beacon.ending)
        };
        let desynced =
            timeline.desynced || self.ending.is_some_and(|ours| theirs().any(|ending| ending.hash != ours.hash));
        if desynced {
            self.report_desync(notices);
        }
        desynced
    }

    fn report_desync(&mut self, notices: &mut Vec<RoomNotice>) {
        self.desyncs += 1;
        let details =
            self.timeline.as_ref().map(|timeline| timeline.ledger.report(self.place.ground())).unwrap_or_default();
        notices.push(RoomNotice::Desync(format!(
            "rules: {RULES_ID}\nplan: {:?}\nseat: {}\n{details}",
            self.start.settings, self.seat
        )));
    }

    fn pledge(&mut self, parcels: &mut Parcels) {
        if self.offered.is_none() {
            // Fresh ground, in case it is the cache of chunks that has gone bad.
            self.place = self.setup.build_ground();
            if let Some(Timeline { ledger, .. }) = &self.timeline {
                self.offered = Some(ledger.resimulate(self.place.ground()));
                self.offered_history = history::seal(self.history, &ledger.tape, parcels);
            }
        }
        let rank = self.offered.zip(self.accord.epoch()).map(|(race, epoch)| Rank {
            vouched: self.vouched,
            base: self.accord.base(),
            awake: self.awake,
            size: epoch.roster.count(),
            kept_server: epoch.kept_server,
            seats: epoch.roster.strength().1,
            tick: race.tick(),
        });
        self.accord.pledge(rank);
    }

    fn enter(&mut self, opening: &Opening, race: Race, now: Millis, notices: &mut Vec<RoomNotice>) {
        if let Some(old) = self.accord.epoch().filter(|_| !race.is_over()) {
            let name = |seat: usize| self.start.entrants[seat].profile.name.clone();
            notices.extend((old.roster - opening.roster).iter().map(name).map(RoomNotice::Dropped));
            notices.extend((opening.roster - old.roster).iter().map(name).map(RoomNotice::Returned));
        }
        let finish = |race: &Race| race.runs()[self.seat].finish();
        let own_finish = self.confirmed().and_then(finish);
        self.overruled |= own_finish.is_some() && own_finish != finish(&race) && !opening.previous.has(self.seat);
        // Whoever was riding in the state that prevailed rides the same ticks again, so nobody is wound
        // back. For anybody else, the bot that stood in rides on up to the present.
        let ridden = self.head().checked_sub(race.tick()).map(|ticks| ticks as usize);
        let replay = match ridden.filter(|&ticks| opening.previous.has(self.seat) && ticks <= self.own_inputs.len()) {
            Some(ticks) => Vec::from(self.own_inputs.split_off(self.own_inputs.len() - ticks)),
            None => vec![Input::ABSENT; opening.head.saturating_sub(race.tick()).min(OVERRUN) as usize],
        };
        self.awake |= opening.roster.count() > 1;
        self.accord.enter(opening, &race, now);
        self.timeline = Some(Timeline::new(race, self.seat, opening.roster, self.start.entrants.len()));
        (self.first_tick, self.history, self.offered, self.opening) = (race.tick(), opening.history, None, None);
        self.ending = self.ending.filter(|ending| ending.confirmed && ending.hash == race.checksum());
        self.own_inputs.clear();
        replay.into_iter().filter(|_| !race.is_over()).for_each(|input| self.push(input));
        self.advance();
    }

    /// Vouches for a final state, and confirms it once most of the roster has. Any later group that
    /// speaks for the race then holds one of those who vouched, whose state outranks all others.
    fn vouch(&mut self) {
        let Some(hash) = self.confirmed().filter(|race| race.is_over()).map(Race::checksum) else { return };
        let everybody = (0..self.start.entrants.len()).collect::<Seats>();
        if self.accord.beacons(everybody).any(|beacon| beacon.ending == Some(Ending { hash, confirmed: true })) {
            (self.ending, self.vouched) = (Some(Ending { hash, confirmed: true }), true);
        }
        let Some(epoch) = self.accord.epoch().filter(|_| self.accord.is_established() && !self.accord.is_pledged())
        else {
            return;
        };
        let agrees =
            |beacon: &Beacon| beacon.epoch == epoch.id && beacon.ending.is_some_and(|ending| ending.hash == hash);
        let most = 2 * (1 + self.accord.beacons(epoch.roster).filter(agrees).count() as u32) > epoch.roster.count();
        let confirmed = most || self.ending.is_some_and(|ending| ending.confirmed);
        (self.ending, self.vouched) = (Some(Ending { hash, confirmed }), true);
    }
}
