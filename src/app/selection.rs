//! What the player has chosen to ride next, and the ground that it stands for.

use crate::calendar;
use crate::choices::{RaceChoices, TypedSeed};
use crate::launch::Launch;
use crate::modes::{GroundSource, Mode};
use crate::store::courses::{CourseList, ListedCourse};
use crate::store::{Settings, Store};
use powderline_net::GroundId;
use powderline_sim::{GroundSpec, Length};

/// It begins as the settings have it, but for what a link or a flag has set for this once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    pub mode: &'static Mode,
    pub race: RaceChoices,
    /// The id of the course that is chosen among the stages, unless it is the first.
    pub stage: Option<u64>,
}

/// A ground, with the seed that it is ridden on.
pub struct GroundAndSeed {
    pub seed: TypedSeed,
    pub ground: GroundSpec,
}

impl Selection {
    /// `seed` is for a player who has never chosen one.
    pub fn from_settings(settings: &Settings, seed: TypedSeed) -> Self {
        let race = RaceChoices {
            seed: settings.seed.clone().unwrap_or(seed),
            ground: settings.ground,
            length: settings.length,
            bots: settings.bots,
            level: settings.level,
            close_racing: settings.close_racing,
        };
        Self { mode: settings.mode, race, stage: settings.stage }
    }

    /// Takes whatever `launch` sets.
    pub fn apply(&mut self, launch: &Launch, store: &mut Store) {
        let race = &mut self.race;
        self.mode = launch.mode.unwrap_or(self.mode);
        race.length = launch.length.unwrap_or(race.length);
        race.bots = launch.bots.unwrap_or(race.bots);
        race.level = launch.level.unwrap_or(race.level);
        if let Some(seed) = &launch.seed {
            race.seed = seed.clone();
        }
        if let Some(ground) = &launch.ground {
            race.ground = ground_id(ground);
        }
        if let Some(GroundSpec::Course(design)) = &launch.ground {
            self.stage = Some(design.id());
            store.courses.add(&store.files, design.clone());
        }
    }

    /// Puts into `settings` whatever differs from `before`, which is what the player has just changed.
    pub fn remember_changes(&self, before: &Self, settings: &mut Settings) {
        fn remember<T: PartialEq>(kept: &mut T, before: T, after: T) {
            if before != after {
                *kept = after;
            }
        }
        remember(&mut settings.mode, before.mode, self.mode);
        remember(&mut settings.stage, before.stage, self.stage);
        remember(&mut settings.seed, Some(before.race.seed.clone()), Some(self.race.seed.clone()));
        remember(&mut settings.ground, before.race.ground, self.race.ground);
        remember(&mut settings.length, before.race.length, self.race.length);
        remember(&mut settings.bots, before.race.bots, self.race.bots);
        remember(&mut settings.level, before.race.level, self.race.level);
        remember(&mut settings.close_racing, before.race.close_racing, self.race.close_racing);
    }

    /// Whether [`ground`](Self::ground) needs the courses to have been loaded.
    pub fn needs_courses(&self) -> bool {
        self.mode.ground == GroundSource::Course || !self.race.ground.is_seeded()
    }

    /// The course that is chosen among the stages. If it has been forgotten, that is the first.
    pub fn chosen_course<'a>(&self, courses: &'a CourseList) -> Option<&'a ListedCourse> {
        self.stage.and_then(|id| courses.get(id)).or(courses.all().first())
    }

    /// What the mode is ridden on at this time. A course that has been forgotten gives way to the mountain.
    pub fn ground(&self, courses: &CourseList, unix_time: u64) -> GroundAndSeed {
        let mut seed = self.race.seed.clone();
        let mountain = self.race.ground.mountain(self.race.length);
        let course_or_mountain = |course: Option<&ListedCourse>| {
            course.map_or(mountain.clone(), |course| GroundSpec::Course(course.design.clone()))
        };
        let ground = match (self.mode.ground, self.race.ground) {
            (GroundSource::Derby, _) | (GroundSource::Any, GroundId::Derby) => GroundSpec::Derby,
            (GroundSource::Any, GroundId::Course(id)) => course_or_mountain(courses.get(id)),
            (GroundSource::Mountain | GroundSource::Any, _) => mountain.clone(),
            (GroundSource::Course, _) => course_or_mountain(self.chosen_course(courses)),
            (GroundSource::WholeMountain, _) => self.race.ground.mountain(Length::LONGEST),
            (GroundSource::Park, _) => GroundSpec::Park,
            (GroundSource::Daily, _) => {
                seed = calendar::date(unix_time).parse().expect("a date is a word");
                GroundSpec::Mountain(Length::default())
            }
        };
        GroundAndSeed { seed, ground }
    }
}

/// Names `ground` among the choices.
pub fn ground_id(ground: &GroundSpec) -> GroundId {
    match ground {
        GroundSpec::Mountain(_) | GroundSpec::Park => GroundId::Mountain,
        GroundSpec::OpenSlope(_) => GroundId::OpenSlope,
        GroundSpec::Derby => GroundId::Derby,
        GroundSpec::Course(design) => GroundId::Course(design.id()),
    }
}
