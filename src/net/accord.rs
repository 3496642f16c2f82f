//! Agreeing on who is in the race, with no leader.
//!
//! Each peer says whom it hears, and from that which group it wants. When that is not the group that
//! it is in, it pledges: it confirms nothing more, and offers its state. Once a whole group has pledged
//! alike, the peer with the best state opens a new epoch from it. Departure, rejoin, a split, its
//! healing and a desync are all this one exchange.

use crate::Millis;
use crate::history::History;
use crate::quorum::{Mandate, Quorum};
use crate::seats::Seats;
use crate::wire::{Beacon, Opening, Pledge, Rank};
use powderline_sim::{MAX_RIDERS, Race};

/// A peer who has been silent for this long is raced on without.
pub(crate) const SILENCE: Millis = 2000;
/// A tied side asks the server only this long after it has split off. By then it has told the other
/// side so through the relay, so that one who was only frozen wakes to find that it has been outvoted.
const TIE_DELAY: Millis = 600;

/// One roster's stretch of a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Epoch {
    pub id: u64,
    pub number: u16,
    pub roster: Seats,
    serials: [u16; MAX_RIDERS],
    mandate: Mandate,
    opened_at: Millis,
    /// Whether we have shown that we kept the server through the split that opened it.
    pub kept_server: bool,
}

/// What is known of our connection to the signalling server.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contact {
    /// When the present connection was made.
    pub connected_at: Option<Millis>,
    /// When the last question that it has answered was asked.
    pub answered: Millis,
    /// The seats whose players it has in the room.
    pub seated: Seats,
}

#[derive(Clone, Copy, Default)]
struct Voice {
    beacon: Option<Beacon>,
    heard_at: Option<Millis>,
    /// When they last said that they hear us.
    mutual_at: Option<Millis>,
    /// When the server last had them in the room.
    seated_at: Millis,
}

pub(crate) struct Accord {
    seat: usize,
    everybody: Seats,
    voices: [Voice; MAX_RIDERS],
    /// `None` while rejoining.
    epoch: Option<Epoch>,
    quorum: Quorum,
    heard: Seats,
    want: Seats,
    serial: u16,
    pledge: Option<Pledge>,
}

impl Accord {
    /// At the start of a race, where everybody is taken to be present until they prove silent.
    pub fn founding(race: u32, seat: usize, everybody: Seats, now: Millis) -> Self {
        let voice = Voice { beacon: None, heard_at: Some(now), mutual_at: Some(now), seated_at: now };
        let id = u64::from(race) + 1;
        let epoch = Epoch {
            id,
            number: 1,
            roster: everybody,
            serials: [0; MAX_RIDERS],
            mandate: Mandate::Majority,
            opened_at: now,
            kept_server: false,
        };
        let quorum = Quorum::new(epoch.number, everybody);
        Self {
            voices: [voice; MAX_RIDERS],
            epoch: Some(epoch),
            quorum,
            heard: everybody,
            want: everybody,
            ..Self::rejoining(seat, everybody, 0)
        }
    }

    /// With no memory of the race. `serial` must be unlikely to match one from before the reload.
    pub fn rejoining(seat: usize, everybody: Seats, serial: u16) -> Self {
        let (voices, alone) = ([Voice::default(); MAX_RIDERS], Seats::only(seat));
        Self {
            seat,
            everybody,
            voices,
            epoch: None,
            quorum: Quorum::new(0, everybody),
            heard: alone,
            want: alone,
            serial,
            pledge: None,
        }
    }

    pub fn epoch(&self) -> Option<&Epoch> {
        self.epoch.as_ref()
    }

    pub fn is_pledged(&self) -> bool {
        self.pledge.is_some()
    }

    /// Whether our epoch speaks for the whole race.
    pub fn is_established(&self) -> bool {
        self.epoch.is_some_and(|epoch| epoch.number == self.quorum.base)
    }

    pub fn base(&self) -> u16 {
        self.quorum.base
    }

    /// Whether anybody within reach is riding, and so could let us in.
    pub fn hears_a_rider(&self) -> bool {
        self.beacons(self.heard).any(|beacon| beacon.epoch != 0)
    }

    /// Our beacon, but for its ending.
    pub fn beacon(&self) -> Beacon {
        let epoch = self.epoch.map_or(0, |epoch| epoch.id);
        Beacon {
            epoch,
            base: self.quorum.base,
            heard: self.heard,
            want: self.want,
            serial: self.serial,
            pledge: self.pledge,
            ending: None,
        }
    }

    /// The last beacons of those in `seats`.
    pub fn beacons(&self, seats: Seats) -> impl Iterator<Item = Beacon> {
        (seats - Seats::only(self.seat)).iter().filter_map(|seat| self.voices[seat].beacon)
    }

    pub fn hear(&mut self, seat: usize, beacon: Beacon, now: Millis) {
        let voice = &mut self.voices[seat];
        (voice.beacon, voice.heard_at) = (Some(beacon), Some(now));
        if beacon.heard.has(self.seat) {
            voice.mutual_at = Some(now);
        }
        self.quorum.known_base = self.quorum.known_base.max(beacon.base);
    }

    /// Works out afresh whom we hear and want, and says whether we must make a new pledge.
    pub fn review(&mut self, contact: Contact, desynced: bool, now: Millis) -> bool {
        let recent = |time: fn(&Voice) -> Option<Millis>| {
            let others =
                self.everybody.iter().filter(|&seat| time(&self.voices[seat]).is_some_and(|time| now - time < SILENCE));
            others.chain([self.seat]).collect::<Seats>()
        };
        let (heard, mutual) = (recent(|voice| voice.heard_at), recent(|voice| voice.mutual_at));
        let want = if self.can_race(mutual) {
            mutual
        } else {
            mutual
                .subsets()
                .filter(|&group| self.can_race(group))
                .max_by_key(|group| group.strength())
                .unwrap_or(Seats::only(self.seat))
        };
        self.heard = heard;
        contact.seated.iter().for_each(|seat| self.voices[seat].seated_at = now);
        let changed = std::mem::replace(&mut self.want, want) != want;
        if self.is_pledged() {
            return changed;
        }
        self.try_to_establish(contact);
        desynced
            || self
                .epoch
                .is_none_or(|epoch| epoch.roster != want || !want.iter().all(|seat| self.is_with_us(seat, &epoch)))
    }

    pub fn pledge(&mut self, rank: Option<Rank>) {
        self.serial = self.serial.wrapping_add(1);
        let number = self.epoch.map_or(0, |epoch| epoch.number);
        self.pledge =
            Some(Pledge { rank, number, known_base: self.quorum.known_base, mandate: self.quorum.mandate(self.want) });
    }

    /// The next epoch, from `state`, if the whole group has pledged and ours is its best state.
    pub fn open(&self, state: &Race, history: History, head: u32) -> Option<Opening> {
        let epoch = self.epoch.filter(|_| self.is_pledged())?;
        let mut serials = [0; MAX_RIDERS];
        let mut pledges = Vec::new();
        for seat in self.want.iter() {
            let beacon = if seat == self.seat { self.beacon() } else { self.voices[seat].beacon? };
            let answered = epoch.roster.has(seat) && beacon.serial == epoch.serials[seat];
            serials[seat] = beacon.serial;
            pledges.push((seat, beacon.pledge.filter(|_| beacon.want == self.want && !answered)?));
        }
        let (best, _) = pledges.iter().max_by_key(|&&(seat, pledge)| (pledge.rank, std::cmp::Reverse(seat)))?;
        if *best != self.seat {
            return None;
        }
        // Only those who remember the latest base can judge, and only if nobody knows of a later one.
        let pledges = pledges.iter().map(|(_, pledge)| pledge);
        let latest = pledges.clone().map(|pledge| pledge.known_base).max()?;
        let judges = pledges.clone().filter(|pledge| pledge.rank.is_some_and(|rank| rank.base == latest));
        Some(Opening {
            parent: epoch.id,
            previous: epoch.roster,
            number: pledges.map(|pledge| pledge.number).max()?.max(latest).saturating_add(1),
            roster: self.want,
            serials,
            mandate: judges.map(|pledge| pledge.mandate).min().unwrap_or(Mandate::Minority),
            head,
            snapshot: state.snapshot(),
            history,
        })
    }

    /// Whether `opening` answers the pledge that we stand by.
    pub fn accepts(&self, opening: &Opening) -> bool {
        self.is_pledged() && opening.roster == self.want && opening.serials[self.seat] == self.serial
    }

    pub fn enter(&mut self, opening: &Opening, state: &Race, now: Millis) {
        let Opening { parent, number, roster, serials, mandate, .. } = *opening;
        let identity = postcard::to_allocvec(&(parent, number, roster, serials, state.checksum())).expect("plain data");
        let id = xxhash_rust::xxh64::xxh64(&identity, 0) | 1;
        self.epoch = Some(Epoch { id, number, roster, serials, mandate, opened_at: now, kept_server: false });
        self.pledge = None;
        if mandate != Mandate::Minority {
            self.quorum.attempt(roster);
        }
    }

    /// Whether `seat` has yet to hear that our epoch has answered its pledge.
    pub fn awaits_opening(&self, seat: usize) -> bool {
        let pledged = |epoch: Epoch, beacon: Beacon| beacon.pledge.is_some() && beacon.serial == epoch.serials[seat];
        self.epoch
            .zip(self.voices[seat].beacon)
            .is_some_and(|(epoch, beacon)| epoch.roster.has(seat) && pledged(epoch, beacon))
    }

    /// Whether all of `group` hear one another, and none is set on a better group without us.
    fn can_race(&self, group: Seats) -> bool {
        let others = group - Seats::only(self.seat);
        group.has(self.seat)
            && self.beacons(group).all(|beacon| {
                beacon.heard.covers(others)
                    && (beacon.want.has(self.seat) || group.strength() >= beacon.want.strength())
            })
    }

    fn is_with_us(&self, seat: usize, epoch: &Epoch) -> bool {
        let in_step = |beacon: Beacon| beacon.epoch == epoch.id && beacon.pledge.is_none();
        seat == self.seat || self.voices[seat].beacon.is_none_or(in_step) || self.awaits_opening(seat)
    }

    fn try_to_establish(&mut self, contact: Contact) {
        let Some(epoch) = self.epoch.filter(|_| !self.is_established()) else { return };
        let kept_server = contact.connected_at.is_some_and(|time| time + SILENCE <= epoch.opened_at)
            && contact.answered >= epoch.opened_at + TIE_DELAY;
        self.epoch = Some(Epoch { kept_server: epoch.kept_server || kept_server, ..epoch });
        // The other half may have kept the server too, unless it had left the room before the split.
        let lost = self.quorum.voters() - epoch.roster;
        let wins_tie = kept_server
            && (epoch.roster.strength() > lost.strength()
                || lost.iter().all(|seat| self.voices[seat].seated_at < epoch.opened_at))
            && (self.heard & lost).is_empty()
            && self.quorum.known_base < epoch.number;
        let entitled = epoch.mandate == Mandate::Majority || (epoch.mandate == Mandate::Tie && wins_tie);
        let entered = || self.beacons(epoch.roster).filter(|beacon| beacon.epoch == epoch.id);
        let all_in = entered().count() + 1 == epoch.roster.count() as usize;
        if (entitled && all_in) || entered().any(|beacon| beacon.base == epoch.number) {
            self.quorum.establish(epoch.number, epoch.roster);
        }
    }
}
