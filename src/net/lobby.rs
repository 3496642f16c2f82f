//! Who is in a room, how they appear, and who is entered for a race.

use crate::{EmoteSignal, Millis, RoomSettings, Route};
use powderline_sim::{Look, LookPart, MAX_RIDERS, Name};
use serde::{Deserialize, Serialize};

/// A race needs this many people.
pub(crate) const MIN_ENTRANTS: usize = 2;

/// One row of the lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Who.
    pub id: PlayerId,
    /// What they say of themself, as far as it holds: the name and the look are those that they will race in, and
    /// they are ready only if they are responding and are ready for the room's present settings.
    pub presence: Presence,
    /// Whether they are being heard from. A frozen page keeps its place in silence.
    pub responding: bool,
    /// How they are reached; `None` for the local player.
    pub route: Option<Route>,
    /// The round trip to them.
    pub ping: Option<Millis>,
    /// Whether they run the room.
    pub is_host: bool,
    /// The confirmed races that they have won in this room.
    pub wins: usize,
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
    /// When their game came in, by the server's clock.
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
    /// Whether they have chosen to watch. They are never entered for a race, and nobody waits for them.
    pub spectating: bool,
    /// The hash of the blob that lists their copy of the room's policy and results; `None` while they catch up.
    pub manifest: Option<u64>,
    /// From a host, the seconds until a race starts without the unready.
    pub countdown: Option<u8>,
    /// Their latest emote.
    pub emote: EmoteSignal,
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

impl Member {
    /// Whether they are ready, have the race's ground and can see it.
    pub fn can_start(&self) -> bool {
        self.presence.ready && self.presence.has_ground && !self.presence.hidden
    }
}

/// How many of the members are not spectating.
pub fn rider_count(members: &[Member]) -> usize {
    members.iter().filter(|member| !member.presence.spectating).count()
}

/// The riders who have first call on the next race's seats. Those who are away get only what is left over.
pub fn seated(members: &[Member]) -> impl Iterator<Item = &Member> {
    let riders = |are_away: bool| {
        members.iter().filter(move |member| !member.presence.spectating && member.presence.away == are_away)
    };
    riders(false).chain(riders(true)).take(MAX_RIDERS)
}

/// The entrants of the next race, if it can start now. The seats go to the earliest of those who are neither away nor
/// spectating, and all of those must be able to start unless the race goes `without_unready`.
pub(crate) fn ready_entrants(members: &[Member], without_unready: bool) -> Option<Vec<Entrant>> {
    let riders = members.iter().filter(|member| !member.presence.away && !member.presence.spectating);
    let seated = riders.filter(|member| member.can_start() || !without_unready).take(MAX_RIDERS);
    let mut entrants = Vec::new();
    for member in seated {
        if !member.can_start() {
            return None;
        }
        let Presence { ticket, profile, .. } = &member.presence;
        entrants.push(Entrant { id: member.id, ticket: *ticket, profile: profile.clone() });
    }
    (entrants.len() >= MIN_ENTRANTS).then_some(entrants)
}

/// Numbers each member who has the name of somebody before them: the second Sam is "Sam 2".
pub(crate) fn make_names_distinct(members: &mut [Member]) {
    for index in 1..members.len() {
        let (earlier, rest) = members.split_at_mut(index);
        let is_free = |name: &Name| earlier.iter().all(|other| other.presence.profile.name != *name);
        let name = &mut rest[0].presence.profile.name;
        if !is_free(name)
            && let Some(free) = (2..=index + 1).filter_map(|number| numbered(name, number)).find(is_free)
        {
            *name = free;
        }
    }
}

fn numbered(name: &Name, number: usize) -> Option<Name> {
    let suffix = format!(" {number}");
    let start: String = name.as_str().chars().take(Name::MAX_CHARACTERS - suffix.len()).collect();
    Name::from_stored(&(start + &suffix)).ok()
}

/// Gives a free house look to each rider whose house look has the jacket of somebody before them. A look of a
/// player's own is never changed.
pub(crate) fn make_looks_distinct(members: &mut [Member]) {
    let mut worn = Vec::new();
    let mut clashing = Vec::new();
    for member in members.iter_mut().filter(|member| !member.presence.spectating) {
        let look = &mut member.presence.profile.look;
        if must_give_way(*look, &worn) {
            clashing.push(look);
        } else {
            worn.push(*look);
        }
    }
    // These come last, so that one who has reloaded does not take the look of somebody who came after them.
    for look in clashing {
        *look = Look::HOUSE.into_iter().find(|&house| !must_give_way(house, &worn)).unwrap_or(*look);
        worn.push(*look);
    }
}

/// Whether `look` is a house look whose jacket is among those `worn`.
pub fn must_give_way(look: Look, worn: &[Look]) -> bool {
    let jacket = look.get(LookPart::Jacket);
    Look::HOUSE.contains(&look) && worn.iter().any(|other| other.get(LookPart::Jacket) == jacket)
}
