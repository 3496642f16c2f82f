//! Who is in the room, what they will race, and when they start.

use crate::{GroundId, Millis, PlayerId, Route};
use powderline_sim::RaceSetup;
use powderline_sim::{GroundSpec, Length, Look, LookPart, MAX_RIDERS, Name, Pilot, Seed};
use serde::{Deserialize, Serialize};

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

/// What a race is run on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSettings {
    /// The mountain.
    pub seed: Seed,
    /// The word that the seed was typed as. One that does not give the seed is dropped.
    pub word: Option<Name>,
    /// Which of its grounds.
    pub ground: GroundId,
    /// How far, on the mountain.
    pub length: Length,
    /// How many empty seats bots fill, if there are that many.
    pub bots: u8,
    /// How well they ride.
    pub level: Pilot,
}

/// What a player says of themself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    /// How they appear.
    pub profile: Profile,
    /// When they first came in, by the server's clock. The earliest chooses the settings.
    pub since: u64,
    /// The settings as they have it.
    pub settings: RoomSettings,
    /// Whether they have its course, if it has one.
    pub has_ground: bool,
    /// Changes with each race that they enter, so that one "ready" starts one race.
    pub ticket: u32,
    /// Whether they are ready for the next race.
    pub ready: bool,
    /// Whether they are in a race that has not ended.
    pub racing: bool,
    /// Whether their page is out of sight.
    pub hidden: bool,
    /// Whether their page has been out of sight for so long that nobody waits for them.
    pub away: bool,
    /// Races won in this room.
    pub wins: u16,
}

/// One row of the lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Who.
    pub id: PlayerId,
    /// What they say, in another of the house looks if somebody before them has theirs.
    pub presence: Presence,
    /// Whether they are being heard from. A frozen page keeps its place in silence.
    pub responding: bool,
    /// How they are reached; `None` for the local player.
    pub route: Option<Route>,
    /// The round trip to them.
    pub ping: Option<Millis>,
}

/// One race, as it was called.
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

impl Default for RoomSettings {
    fn default() -> Self {
        Self {
            seed: Seed(0),
            word: None,
            ground: GroundId::Mountain,
            length: Length::default(),
            bots: 0,
            level: Pilot::Medium,
        }
    }
}

impl RoomSettings {
    /// The race on `ground` as `seat` sees it: `people` first, and then the bots.
    pub fn race_setup<'a>(
        &self,
        ground: GroundSpec,
        people: impl IntoIterator<Item = &'a Profile>,
        seat: usize,
    ) -> RaceSetup {
        let rules = ground.race_rules();
        let mut setup =
            RaceSetup { seat: seat as u8, word: self.true_word(), ..RaceSetup::new(self.seed, ground, rules) };
        for profile in people {
            setup = setup.with_player(profile.name.clone(), profile.look);
        }
        setup.with_bots(self.bots, self.level)
    }

    /// How many bots ride beside this many `people`: those asked for, as far as there are seats.
    pub fn bots_that_ride(&self, people: usize) -> usize {
        usize::from(self.bots).min(MAX_RIDERS.saturating_sub(people))
    }

    /// The same settings, without a word that does not give the seed.
    pub(crate) fn checked(self) -> Self {
        Self { word: self.true_word(), ..self }
    }

    fn true_word(&self) -> Option<Name> {
        self.word.clone().filter(|word| word.as_str().parse() == Ok(self.seed))
    }
}

fn clash(a: Look, b: Look) -> bool {
    a.get(LookPart::Jacket) == b.get(LookPart::Jacket)
}

impl RaceStart {
    /// The race that `members` have agreed to, if they all have.
    pub(crate) fn called(members: &[Member], id: u32) -> Option<Self> {
        let settings = members.first()?.presence.settings.clone();
        let awaited = members.iter().filter(|member| member.presence.ready || !member.presence.away);
        let entrants = awaited.map(|Member { id, presence, responding, .. }| {
            let has_ground = presence.has_ground && presence.settings.ground == settings.ground;
            (presence.ready && has_ground && *responding).then(|| Entrant {
                id: *id,
                ticket: presence.ticket,
                profile: presence.profile.clone(),
            })
        });
        let entrants = entrants.collect::<Option<_>>()?;
        let start = Self { id, settings, entrants };
        start.is_sound().then_some(start)
    }

    /// A player's seat.
    pub fn seat(&self, player: PlayerId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.id == player)
    }

    pub(crate) fn is_sound(&self) -> bool {
        let distinct = |(seat, entrant): (usize, &Entrant)| self.seat(entrant.id) == Some(seat);
        (2..=MAX_RIDERS).contains(&self.entrants.len()) && self.entrants.iter().enumerate().all(distinct)
    }
}

/// Puts the members in order of arrival. A look of a player's own is never changed, but a house look
/// whose jacket is taken gives way to a free one.
pub(crate) fn arrange(members: &mut [Member]) {
    members.sort_by_key(|member| (member.presence.since, member.id));
    let mut taken = Vec::new();
    for look in members.iter_mut().map(|member| &mut member.presence.profile.look) {
        let is_free = |look: &Look| !taken.iter().any(|&other| clash(other, *look));
        if Look::HOUSE.contains(look) && !is_free(look) {
            *look = Look::HOUSE.into_iter().find(is_free).unwrap_or(*look);
        }
        taken.push(*look);
    }
}
