//! What the host chooses for a room's next race.

use crate::{CupRound, Profile};
use powderline_sim::course::CourseDesign;
use powderline_sim::{GroundSpec, Length, MAX_RIDERS, Name, Pilot, RaceSetup, Rules, Seed};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What a race is run on, and with which bots.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSettings {
    /// The mountain.
    pub seed: Seed,
    /// The word that the seed was typed as. One that does not give the seed is dropped.
    pub word: Option<Name>,
    /// What is ridden on.
    pub ground: GroundId,
    /// How far, on the mountain.
    pub length: Length,
    /// How many empty seats bots fill, if there are that many.
    pub bots: u8,
    /// How well they ride.
    pub level: Pilot,
    /// Whether tracks and boost help those who are behind.
    pub close_racing: bool,
    /// The round of the room's cup that the race is. The room sets this.
    pub cup: Option<CupRound>,
}

/// Names a ground in few enough bytes for every packet. A course itself is fetched apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum GroundId {
    /// The seed's shaped mountain.
    #[default]
    Mountain,
    /// The seed's derby.
    Derby,
    /// A designed course, by its [`CourseDesign::id`].
    Course(u64),
    /// The seed's open slope.
    OpenSlope,
    /// The seed's park, for a trick contest.
    Park,
    /// The whole of the seed's shaped mountain, for a knockout.
    Knockout,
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
            close_racing: true,
            cup: None,
        }
    }
}

impl RoomSettings {
    /// The ground that these settings name. If that is a course, `find_course` is asked for it by its id.
    pub fn ground_spec(&self, find_course: impl FnOnce(u64) -> Option<Arc<CourseDesign>>) -> Option<GroundSpec> {
        match self.ground {
            GroundId::Mountain | GroundId::OpenSlope => Some(self.ground.mountain(self.length)),
            GroundId::Knockout => Some(GroundSpec::WHOLE_MOUNTAIN),
            GroundId::Park => Some(GroundSpec::Park),
            GroundId::Derby => Some(GroundSpec::Derby),
            GroundId::Course(id) => find_course(id).map(GroundSpec::Course),
        }
    }

    /// The race on `ground` as `seat` sees it: `people` first, and then the bots.
    pub fn race_setup<'a>(
        &self,
        ground: GroundSpec,
        people: impl IntoIterator<Item = &'a Profile>,
        seat: usize,
    ) -> RaceSetup {
        let rules = if self.ground == GroundId::Knockout { Rules::KNOCKOUT } else { ground.race_rules() };
        let mut setup = RaceSetup::new(self.seed, ground, rules.with_close_racing(self.close_racing));
        setup.seat = seat as u8;
        setup.word = self.true_word();
        for profile in people {
            setup = setup.with_player(profile.name.clone(), profile.look);
        }
        setup.with_bots(self.bots, self.level)
    }

    /// How many bots ride beside this many `people`: those asked for, as far as there are seats.
    pub fn bots_that_ride(&self, people: usize) -> usize {
        usize::from(self.bots).min(MAX_RIDERS.saturating_sub(people))
    }

    /// The same settings, less a word that does not give the seed.
    pub(crate) fn without_false_word(self) -> Self {
        Self { word: self.true_word(), ..self }
    }

    fn true_word(&self) -> Option<Name> {
        self.word.clone().filter(|word| word.as_str().parse() == Ok(self.seed))
    }
}

impl GroundId {
    /// The id that stands for `design`.
    pub fn of(design: &CourseDesign) -> Self {
        Self::Course(design.id())
    }

    /// The open slope if this names it, and otherwise the shaped mountain.
    pub fn mountain(self, length: Length) -> GroundSpec {
        if self == Self::OpenSlope { GroundSpec::OpenSlope(length) } else { GroundSpec::Mountain(length) }
    }

    /// Whether the seed shapes the ground.
    pub fn is_seeded(self) -> bool {
        !matches!(self, Self::Course(_))
    }
}
