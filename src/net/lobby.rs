//! Who is in a room, how they appear, and who is entered for a race.

use crate::{Millis, RoomSettings, Route};
use powderline_sim::{Look, LookPart, MAX_RIDERS, Name};
use serde::{Deserialize, Serialize};

/// A race needs this many people.
pub(crate) const MIN_ENTRANTS: usize = 2;

/// One row of the lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Who.
    pub id: PlayerId,
    /// What they say of themself, as far as it holds: the look is the one that they will race in, and they are ready
    /// only if they are responding and are ready for the room's present settings.
    pub presence: Presence,
    /// Whether they are being heard from. A frozen page keeps its place in silence.
    pub responding: bool,
    /// How they are reached; `None` for the local player.
    pub route: Option<Route>,
    /// The round trip to them.
    pub ping: Option<Millis>,
}

/// Names a player for as long as they keep their seat token, through reconnects and reloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

/// How a player appears to the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// What they are called.
    pub name: Name,
    /// What they wear and ride.
    pub look: Look,
    /// Whether a bot rides for them.
    pub autopilot: bool,
}

/// What a player says of themself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    /// How they appear.
    pub profile: Profile,
    /// When they first came in, by the server's clock. The earliest is the host.
    pub since: u64,
    /// The room's settings as they have them.
    pub settings: RoomSettings,
    /// Whether they have the ground that those name. A course must first be fetched and checked.
    pub has_ground: bool,
    /// Changes with each race that they enter, so that one "ready" starts one race.
    pub ticket: u32,
    /// Whether they are ready for a race with those settings.
    pub ready: bool,
    /// Whether they are in a race that has not ended.
    pub racing: bool,
    /// Whether their page is out of sight. No race starts with them in it until it is back.
    pub hidden: bool,
    /// Whether they have been hidden or silent for so long that races start without them. In a room of two,
    /// [`Room::members`](crate::Room::members) never says so: there is no race without them.
    pub away: bool,
    /// Races won in this room.
    pub wins: u16,
}

/// The announcement of one race.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RaceStart {
    /// Tells it from every other race in the room.
    pub id: u32,
    /// What it is run on.
    pub settings: RoomSettings,
    /// The players, by seat. Bots take the seats after them.
    pub entrants: Vec<Entrant>,
}

/// A player in a race.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// Who.
    pub id: PlayerId,
    /// The ticket with which they were ready.
    pub ticket: u32,
    /// How they appear.
    pub profile: Profile,
}

impl RaceStart {
    /// A player's seat.
    pub fn seat(&self, player: PlayerId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.id == player)
    }

    /// Whether it has a possible number of entrants, and none of them twice.
    pub(crate) fn is_valid(&self) -> bool {
        let are_distinct = self.entrants.iter().enumerate().all(|(seat, entrant)| self.seat(entrant.id) == Some(seat));
        (MIN_ENTRANTS..=MAX_RIDERS).contains(&self.entrants.len()) && are_distinct
    }
}

/// The entrants of the next race, if it can start now: everybody who is not away, once all of them are ready, have
/// its ground and can see it.
pub(crate) fn ready_entrants(members: &[Member]) -> Option<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for Member { id, presence, .. } in members.iter().filter(|member| !member.presence.away) {
        if !presence.ready || !presence.has_ground || presence.hidden {
            return None;
        }
        entrants.push(Entrant { id: *id, ticket: presence.ticket, profile: presence.profile.clone() });
    }
    (MIN_ENTRANTS..=MAX_RIDERS).contains(&entrants.len()).then_some(entrants)
}

/// Gives a free house look to each member whose house look has the jacket of somebody before them. A look of a
/// player's own is never changed.
pub(crate) fn make_looks_distinct(members: &mut [Member]) {
    let mut worn = Vec::new();
    for member in members {
        let look = &mut member.presence.profile.look;
        if must_give_way(*look, &worn) {
            *look = Look::HOUSE.into_iter().find(|&house| !must_give_way(house, &worn)).unwrap_or(*look);
        }
        worn.push(*look);
    }
}

/// Whether `look` is a house look whose jacket is among those `worn`.
pub(crate) fn must_give_way(look: Look, worn: &[Look]) -> bool {
    let jacket = look.get(LookPart::Jacket);
    Look::HOUSE.contains(&look) && worn.iter().any(|other| other.get(LookPart::Jacket) == jacket)
}
